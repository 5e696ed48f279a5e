//! The fast pipeline: the [plain](super::plain) one's arithmetic, in an order that suits a
//! processor.
//!
//! | The plain pipeline | This one | Why | File |
//! |---|---|---|---|
//! | One vertex at a time | A batch at a time | Vector instructions do up to 16 at once | `vertices.rs` |
//! | Draws each triangle as it comes | Sorts triangles into 64×64 tiles | A tile stays in the cache, and belongs to one thread | `bins.rs` |
//! | Tests one pixel at a time | Tests 4×4 blocks | A block fills the 16 lanes | `blocks.rs` |
//! | Shades a pixel whenever it is the nearest so far | Shades it once, when the nearest is known | Hidden pixels cost almost nothing | `visibility.rs`, `tile.rs` |
//! | Shades one pixel at a time | Packs visible pixels into batches | Lanes stay full, however small the triangles | `shading.rs` |
//! | Loops over lights for each pixel | Loops over pixels for each light | The inner loop has no branches | `lighting.rs`, `texturing.rs` |
//!
//! Every pixel goes through the same operations on the same numbers as in the plain pipeline, so
//! the picture is the same bit for bit, on any instruction set and any number of threads.

pub(super) mod batch;
mod bins;
mod blocks;
mod crew;
mod lighting;
mod shading;
mod texturing;
mod tile;
mod vertices;
mod visibility;

use fearless_simd::{Level, dispatch};
use rayon::ThreadPool;

use super::{CameraError, Frame, Target};
use bins::Bins;
use crew::Crew;
use tile::{Scene, Tile, strips};
use vertices::Vertices;

/// The side of a tile, in pixels.
const TILE: i32 = 64;
const TILE_PIXELS: usize = (TILE * TILE) as usize;

/// The pipeline's threads, and the memory that it reuses. Nothing that one frame leaves in it is
/// read by the next.
pub(super) struct Tiled {
    level: Level,
    crew: Crew,
    vertices: Vertices,
    bins: Bins,
    /// Working memory, one for each thread.
    tiles: Vec<Tile>,
}

impl Tiled {
    pub fn new(level: Level, helpers: Option<ThreadPool>) -> Self {
        Self {
            level,
            crew: Crew::new(helpers),
            vertices: Vertices::default(),
            bins: Bins::default(),
            tiles: Vec::new(),
        }
    }

    pub fn render(&mut self, frame: &Frame, mut target: Target) -> Result<(), CameraError> {
        let Self { level, crew, vertices, bins, tiles } = self;
        let size = target.size();
        let jobs = frame.jobs(size)?;

        vertices.place(*level, crew, &jobs);
        bins.fill(*level, crew, &jobs, vertices, size);

        let scene = Scene { jobs: &jobs, vertices, bins, size, background: frame.background };
        let hands = crew.hands_for(size.area() / 4 + bins.work());
        tiles.resize_with(tiles.len().max(hands), Tile::new);
        crew.share(&mut tiles[..hands], strips(&mut target), |tile, strip| {
            dispatch!(*level, simd => tile.draw_strip(simd, &scene, strip));
        });
        Ok(())
    }
}

/// The first `count` items of a buffer that is kept between frames, and grows if it must.
fn first_of<T: Default>(buffer: &mut Vec<T>, count: usize) -> &mut [T] {
    if buffer.len() < count {
        buffer.resize_with(count, T::default);
    }
    &mut buffer[..count]
}

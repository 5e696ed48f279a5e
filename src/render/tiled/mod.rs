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
//! | Loops over lights for each pixel | Loops over pixels for each light | The inner loop has no branches | `lighting.rs`, `texturing.rs`, `effects.rs` |
//! | Keeps a colour for every sample | Only where an edge crosses the pixel | Most pixels are all one triangle | `paint.rs` |
//! | Reads memory when it needs it | Sends for it beforehand | Other work goes on while it comes | `ahead.rs` |
//!
//! Every pixel goes through the same operations on the same numbers as in the plain pipeline, so
//! the picture is the same bit for bit, on any instruction set and any number of threads.

mod ahead;
pub(super) mod batch;
mod bins;
mod blocks;
mod by_tile;
mod crew;
mod effects;
mod fragments;
mod gather;
mod lighting;
mod paint;
mod profile;
mod reject;
mod shading;
mod sprites;
mod strip;
mod texturing;
mod tile;
mod vertices;
mod visibility;

use fearless_simd::{Level, dispatch};
use rayon::ThreadPool;

pub use profile::{Profile, Stopwatch, TileWork, speedup};
pub use reject::{may_touch, rise};

use super::job::Job;
use super::shadow::{self, ShadowMap};
use super::sprites::Projector;
use super::{CameraError, Frame, Size, Target};
use bins::Bins;
use crew::Crew;
use sprites::Splats;
use strip::strips;
use tile::{Output, Scene, Tile};
use vertices::Vertices;

/// The side of a tile, in pixels.
pub const TILE: i32 = 64;
const TILE_PIXELS: usize = (TILE * TILE) as usize;

/// The pipeline's threads, and the memory that it reuses. Nothing that one frame leaves in it is
/// read by the next.
pub(super) struct Tiled {
    level: Level,
    crew: Crew,
    vertices: Vertices,
    bins: Bins,
    splats: Splats,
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
            splats: Splats::default(),
            tiles: Vec::new(),
        }
    }

    /// Makes the frame's shadow maps, in the memory of the old ones.
    pub fn cast_shadows(&mut self, frame: &Frame, size: Size, maps: &mut Vec<ShadowMap>) {
        shadow::cast(frame, size, maps, |jobs, target| {
            _ = self.pass(jobs, target, Output::Depth, None)
        });
    }

    /// Draws a frame. Without a stopwatch the profile is empty.
    pub fn render(
        &mut self,
        frame: &Frame,
        target: Target,
        maps: &mut Vec<ShadowMap>,
        stopwatch: Option<Stopwatch>,
    ) -> Result<Profile, CameraError> {
        let now = || stopwatch.map_or(0.0, |now| now());
        self.crew.rouse(target.size().area());
        let start = now();
        self.cast_shadows(frame, target.size(), maps);
        let (shadows, jobs) = (now() - start, frame.jobs(target.size(), maps)?);
        self.splats.fill(
            self.level,
            &self.crew,
            &frame.clouds,
            Projector::new(&frame.camera, target.size())?,
            target.size(),
        );
        Ok(Profile {
            shadows,
            ..self.pass(&jobs, target, Output::Color(frame.background, frame.samples), stopwatch)
        })
    }

    /// The three stages. Each is shared among the threads, and ends before the next begins.
    fn pass(
        &mut self,
        jobs: &[Job],
        mut target: Target,
        output: Output,
        stopwatch: Option<Stopwatch>,
    ) -> Profile {
        let Self { level, crew, vertices, bins, splats, tiles } = self;
        let (size, now) = (target.size(), || stopwatch.map_or(0.0, |now| now()));

        let start = now();
        vertices.place(*level, crew, jobs);
        let placed = now();
        bins.fill(*level, crew, jobs, vertices, size);
        let binned = now();

        let splats = (output != Output::Depth).then_some(&*splats);
        let scene = Scene { jobs, vertices, bins, splats, size, output, stopwatch };
        let hands = crew.hands_for(size.area() / 4 + bins.work() + splats.map_or(0, Splats::work));
        tiles.resize_with(tiles.len().max(hands), Tile::new);
        crew.share(&mut tiles[..hands], strips(&mut target), |tile, strip| {
            dispatch!(*level, simd => tile.draw_strip(simd, &scene, strip));
        });

        let mut tiles: Vec<_> = tiles.iter_mut().flat_map(|tile| tile.log.drain(..)).collect();
        tiles.sort_by_key(|work| (work.area.top, work.area.left));
        Profile {
            shadows: 0.0,
            vertices: placed - start,
            bins: binned - placed,
            drawing: now() - binned,
            tiles,
        }
    }
}

/// The first `count` items of a buffer that is kept between frames, and grows if it must.
fn first_of<T: Default>(buffer: &mut Vec<T>, count: usize) -> &mut [T] {
    if buffer.len() < count {
        buffer.resize_with(count, T::default);
    }
    &mut buffer[..count]
}

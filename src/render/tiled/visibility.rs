//! Stage 3: find which triangle is nearest at each pixel of a tile, without shading any.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::batch::{LANES, TRIANGLES};
use super::bins::Entry;
use super::blocks::{BLOCK, BLOCKS, BLOCKS_ACROSS, Points, Setups, lane_places};
use super::tile::Scene;

use super::{TILE, TILE_PIXELS};
use crate::math::Point2;
use crate::render::Rect;

/// What shading needs to know of a triangle.
#[derive(Clone, Copy)]
pub struct Face {
    pub job: u32,
    pub vertices: [u32; 3],
    /// The pixel that its weights are measured from.
    pub origin: Point2<f32>,
    pub clockwise: bool,
}

/// The pixels of one of the [`Fragments::faces`], which end at `end` among the pixels.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub face: u32,
    pub end: u32,
}

/// Pixels that wait to be shaded, listed triangle by triangle.
pub struct Fragments {
    pub faces: Vec<Face>,
    /// One for each face that has any pixels.
    pub runs: Vec<Run>,
    /// Each pixel's index within the tile, `y × TILE + x`. There is room for two tiles' worth, and
    /// a whole vector can be stored after the last.
    pub pixels: Box<[u32; 2 * TILE_PIXELS + LANES]>,
}

impl Fragments {
    pub fn new() -> Self {
        Self { faces: Vec::new(), runs: Vec::new(), pixels: Box::new([0; _]) }
    }
}

/// Packs the pixels of a block that are in `mask` after the first `count`, and returns the new count.
#[inline(always)]
fn append<S: Simd>(pixels: &mut [u32], count: usize, block: usize, mask: mask32x16<S>) -> usize {
    let (lane_x, lane_y) = lane_places(mask.token());
    let (column, row) = (block as i32 % BLOCKS_ACROSS, block as i32 / BLOCKS_ACROSS);
    let indices = (lane_y * TILE + lane_x + (row * TILE + column) * BLOCK).cast_unsigned();
    indices.compress(mask).store_slice(&mut pixels[count..count + LANES]);
    count + mask.to_bitmask().count_ones() as usize
}

/// A block in which a face was, for a time, the nearest at some pixel.
#[derive(Clone, Copy, Default)]
struct Hit {
    face: u32,
    block: u32,
}

#[repr(align(64))]
struct Blocks<T>([[T; LANES]; BLOCKS]);

/// A tile's Z-buffer, and beside it the face that each depth came from.
pub struct Visibility {
    depth: Box<Blocks<f32>>,
    owner: Box<Blocks<u32>>,
    hits: Vec<Hit>,
    batch: Box<Batch>,
}

impl Visibility {
    pub fn new() -> Self {
        let (depth, owner) = (Blocks([[0.0; LANES]; BLOCKS]), Blocks([[0; LANES]; BLOCKS]));
        Self {
            depth: Box::new(depth),
            owner: Box::new(owner),
            hits: Vec::new(),
            batch: Box::default(),
        }
    }

    /// Runs the depth test on a tile's opaque triangles, and lists the pixels that each won.
    #[simd]
    pub fn resolve<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &[Entry],
        won: &mut Fragments,
    ) {
        let (depths, owners) = (&mut self.depth.0, &mut self.owner.0);
        clear(simd, area, depths);
        owners.fill([u32::MAX; LANES]);
        won.faces.clear();

        let mut hit_count = 0;
        for entries in entries.chunks(TRIANGLES) {
            let first = won.faces.len();
            self.batch.load(simd, scene, area, entries, &mut won.faces);
            self.hits.resize(self.hits.len().max(hit_count + TRIANGLES * BLOCKS), Hit::default());
            let hits = &mut self.hits[..];
            for lane in 0..entries.len().min(TRIANGLES) {
                let face = (first + lane) as u32;
                self.batch.setups.walk(
                    simd,
                    lane,
                    area,
                    #[inline(always)]
                    |block, covered, depth| {
                        let old_depth = f32x16::load_array_ref(simd, &depths[block]);
                        let old_owner = u32x16::load_array_ref(simd, &owners[block]);
                        let nearer = covered & depth.simd_lt(old_depth);
                        nearer.select(depth, old_depth).store_array(&mut depths[block]);
                        nearer
                            .select(u32x16::splat(simd, face), old_owner)
                            .store_array(&mut owners[block]);
                        // Always write the hit, and count it only if it is one: no branch to mispredict.
                        hits[hit_count] = Hit { face, block: block as u32 };
                        hit_count += usize::from(nearer.any_true());
                    },
                );
            }
        }
        collect(simd, &self.hits[..hit_count], owners, won);
    }

    /// Lists the pixels where blended triangles are in front of everything opaque, until the list
    /// is full. Returns the triangles that are left.
    #[simd]
    pub fn list_veils<'a, S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &'a [Entry],
        seen: &mut Fragments,
    ) -> &'a [Entry] {
        let Fragments { faces, runs, pixels } = seen;
        faces.clear();
        runs.clear();
        let mut count = 0;
        for face in 0..entries.len() {
            if count > TILE_PIXELS {
                return &entries[face..];
            }
            if face % TRIANGLES == 0 {
                self.batch.load(simd, scene, area, &entries[face..], faces);
            }
            let start = count;
            self.batch.setups.walk(
                simd,
                face % TRIANGLES,
                area,
                #[inline(always)]
                |block, covered, depth| {
                    let nearer =
                        covered & depth.simd_lt(f32x16::load_array_ref(simd, &self.depth.0[block]));
                    count = append(&mut pixels[..], count, block, nearer);
                },
            );
            runs.extend((count > start).then_some(Run { face: face as u32, end: count as u32 }));
        }
        &[]
    }
}

/// Sets every depth infinitely far, except past the picture's edge, where nothing may win.
#[inline(always)]
fn clear<S: Simd>(simd: S, area: Rect, depths: &mut [[f32; LANES]; BLOCKS]) {
    let (far, near) = (f32x16::splat(simd, f32::INFINITY), f32x16::splat(simd, f32::NEG_INFINITY));
    let (lane_x, lane_y) = lane_places(simd);
    for (depth, block) in depths.iter_mut().zip(0..) {
        let (x, y) =
            (lane_x + block % BLOCKS_ACROSS * BLOCK, lane_y + block / BLOCKS_ACROSS * BLOCK);
        (x.simd_lt(area.width()) & y.simd_lt(area.height())).select(far, near).store_array(depth);
    }
}

/// Lists each face's pixels, which are those of its hits that it still owns.
#[simd]
fn collect<S: Simd>(simd: S, hits: &[Hit], owners: &[[u32; LANES]; BLOCKS], won: &mut Fragments) {
    let Fragments { faces, runs, pixels } = won;
    runs.resize(faces.len().min(TILE_PIXELS) + 1, Run::default());

    // A face's hits are consecutive, so each overwrites the current run. The next face moves on to
    // a new run, unless the current one is still empty.
    let (mut count, mut run, mut run_start, mut current) = (0, 0, 0, u32::MAX);
    for &Hit { face, block } in hits {
        let fresh = face != current;
        run += usize::from(fresh & (count > run_start));
        (run_start, current) = (select_unpredictable(fresh, count, run_start), face);
        let block = block as usize % BLOCKS;
        let owned = u32x16::load_array_ref(simd, &owners[block]).simd_eq(face);
        count = append(&mut pixels[..], count, block, owned);
        runs[run] = Run { face, end: count as u32 };
    }
    runs.truncate(run + usize::from(count > run_start));
}

/// A few triangles on their way into a tile.
#[derive(Default)]
struct Batch {
    corners: [Points; 3],
    setups: Setups,
}

impl Batch {
    /// Reads the corners of the first entries, sets them up, and adds them to `faces`.
    #[simd]
    fn load<S: Simd>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &[Entry],
        faces: &mut Vec<Face>,
    ) {
        let entries = &entries[..entries.len().min(TRIANGLES)];
        let mut vertices = [[0; 3]; TRIANGLES];
        for (lane, entry) in entries.iter().enumerate() {
            vertices[lane] = scene.jobs[entry.job as usize].mesh.triangles()[entry.face as usize];
            let projected = scene.vertices.of(entry.job as usize).projected;
            for (corners, index) in self.corners.iter_mut().zip(vertices[lane]) {
                corners.set(lane, projected[index as usize].point);
            }
            if let Some(points) = scene.bins.piece(entry) {
                for (corners, point) in self.corners.iter_mut().zip(points) {
                    corners.set(lane, point);
                }
            }
        }
        self.setups.fill(simd, &self.corners, scene.size, area);
        faces.extend(entries.iter().enumerate().map(|(lane, entry)| {
            let (origin, clockwise) = self.setups.origin_and_winding(lane);
            Face { job: entry.job, vertices: vertices[lane], origin, clockwise }
        }));
    }
}

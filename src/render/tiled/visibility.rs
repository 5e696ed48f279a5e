//! Stage 3: find which triangle is nearest at each pixel of a tile, without shading any.
//!
//! A tile is 16×16 *blocks*, and a block is 4×4 pixels: one for each lane of a vector.

use fearless_simd::{Simd, f32x16, i32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::TILE;
use super::batch::LANES;
use super::bins::{Binned, rise};
use crate::render::Rect;
use crate::render::raster::{Edge, ScreenTriangle};

const BLOCK: i32 = 4;
const BLOCKS_ACROSS: i32 = TILE / BLOCK;
const BLOCKS: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;
/// The number of pixels in a tile.
pub const TILE_PIXELS: usize = BLOCKS * LANES;

/// The column and the row of each lane within its block.
const LANE_X: [i32; LANES] = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
const LANE_Y: [i32; LANES] = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];

/// Pixels that wait to be shaded, listed triangle by triangle.
pub struct Fragments {
    /// Each pixel's index within the tile, `y × TILE + x`. There is room for two tiles' worth, and
    /// a whole vector can be stored after the last.
    pub pixels: Box<[u32; 2 * TILE_PIXELS + LANES]>,
    pub count: usize,
    /// Each triangle that has pixels, and where they end in `pixels`.
    pub runs: Vec<Run>,
}

#[derive(Clone, Copy)]
pub struct Run {
    /// An index into the tile's triangles.
    pub triangle: u32,
    pub end: u32,
}

impl Fragments {
    pub fn new() -> Self {
        Self { pixels: Box::new([0; _]), count: 0, runs: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.runs.clear();
    }
}

/// Packs the pixels of a block that are in `mask` after the first `count`, and returns the new count.
#[inline(always)]
fn append<S: Simd>(pixels: &mut [u32], count: usize, block: usize, mask: mask32x16<S>) -> usize {
    let simd = mask.token();
    let (column, row) = (block as i32 % BLOCKS_ACROSS, block as i32 / BLOCKS_ACROSS);
    let lanes = i32x16::simd_from(simd, LANE_Y) * TILE + i32x16::simd_from(simd, LANE_X);
    let indices = (lanes + (row * TILE + column) * BLOCK).cast_unsigned();
    indices.compress(mask).store_slice(&mut pixels[count..count + LANES]);
    count + mask.to_bitmask().count_ones() as usize
}

/// A block in which a triangle was, for a time, the nearest at some pixel.
#[derive(Clone, Copy, Default)]
struct Hit {
    triangle: u32,
    block: u32,
}

#[repr(align(64))]
struct Blocks<T>([[T; LANES]; BLOCKS]);

/// A tile's Z-buffer, and beside it the triangle that each depth came from.
pub struct Visibility {
    depth: Box<Blocks<f32>>,
    owner: Box<Blocks<u32>>,
    hits: Vec<Hit>,
}

impl Visibility {
    pub fn new() -> Self {
        let (depth, owner) = (Blocks([[0.0; LANES]; BLOCKS]), Blocks([[0; LANES]; BLOCKS]));
        Self { depth: Box::new(depth), owner: Box::new(owner), hits: Vec::new() }
    }

    /// Runs the depth test on a tile's opaque triangles, and lists the pixels that each won.
    #[simd]
    pub fn resolve<S: Simd>(
        &mut self,
        simd: S,
        area: Rect,
        triangles: &[Binned],
        won: &mut Fragments,
    ) {
        let (depths, owners, hits) = (&mut self.depth.0, &mut self.owner.0, &mut self.hits);
        clear(simd, area, depths);
        owners.fill([u32::MAX; LANES]);

        let mut hit_count = 0;
        for (binned, triangle) in triangles.iter().zip(0..) {
            if hits.len() < hit_count + BLOCKS {
                hits.resize(2 * (hit_count + BLOCKS), Hit::default());
            }
            let hits = &mut hits[..];
            walk(
                simd,
                &binned.triangle,
                area,
                #[inline(always)]
                |block, covered, depth| {
                    let old_depth = f32x16::load_array_ref(simd, &depths[block]);
                    let old_owner = u32x16::load_array_ref(simd, &owners[block]);
                    let nearer = covered & depth.simd_lt(old_depth);
                    nearer.select(depth, old_depth).store_array(&mut depths[block]);
                    nearer
                        .select(u32x16::splat(simd, triangle), old_owner)
                        .store_array(&mut owners[block]);
                    // Always write the hit, and count it only if it is one: no branch to mispredict.
                    hits[hit_count] = Hit { triangle, block: block as u32 };
                    hit_count += usize::from(nearer.any_true());
                },
            );
        }

        // A triangle's pixels are those of its hits that it still owns. Its hits are consecutive,
        // so each one overwrites the run until the next triangle starts a new one.
        let Fragments { pixels, runs, .. } = won;
        runs.clear();
        runs.resize(triangles.len().min(TILE_PIXELS) + 2, Run { triangle: 0, end: 0 });
        let (mut count, mut run, mut run_start, mut current) = (0, 0, 0, u32::MAX);
        for &Hit { triangle, block } in &hits[..hit_count] {
            let fresh = triangle != current;
            run += usize::from(fresh & (count > run_start));
            (run_start, current) = (if fresh { count } else { run_start }, triangle);
            let block = block as usize % BLOCKS;
            let owned = u32x16::load_array_ref(simd, &owners[block]).simd_eq(triangle);
            count = append(&mut pixels[..], count, block, owned);
            runs[run] = Run { triangle, end: count as u32 };
        }
        runs.truncate(run + usize::from(count > run_start));
        won.count = count;
    }

    /// Lists the pixels where a blended triangle is in front of everything opaque.
    #[simd]
    pub fn add_veil<S: Simd>(
        &self,
        simd: S,
        area: Rect,
        triangle: u32,
        shape: &ScreenTriangle,
        seen: &mut Fragments,
    ) {
        let (depths, pixels, mut count) = (&self.depth.0, &mut seen.pixels[..], seen.count);
        walk(
            simd,
            shape,
            area,
            #[inline(always)]
            |block, covered, depth| {
                let nearer = covered & depth.simd_lt(f32x16::load_array_ref(simd, &depths[block]));
                count = append(pixels, count, block, nearer);
            },
        );
        if count > seen.count {
            seen.runs.push(Run { triangle, end: count as u32 });
            seen.count = count;
        }
    }
}

/// Sets every depth infinitely far, except past the picture's edge, where nothing may win.
#[inline(always)]
fn clear<S: Simd>(simd: S, area: Rect, depths: &mut [[f32; LANES]; BLOCKS]) {
    let (far, near) = (f32x16::splat(simd, f32::INFINITY), f32x16::splat(simd, f32::NEG_INFINITY));
    for (depth, block) in depths.iter_mut().zip(0..) {
        let x = i32x16::simd_from(simd, LANE_X) + (area.left + block % BLOCKS_ACROSS * BLOCK);
        let y = i32x16::simd_from(simd, LANE_Y) + (area.top + block / BLOCKS_ACROSS * BLOCK);
        (x.simd_lt(area.right) & y.simd_lt(area.bottom)).select(far, near).store_array(depth);
    }
}

/// An edge function within one tile, in 32 bits.
#[derive(Clone, Copy)]
struct TileEdge<S: Simd> {
    edge: Edge,
    /// The value at the tile's top left pixel.
    start: i32,
    /// The values over the tile's first block.
    lanes: i32x16<S>,
}

impl<S: Simd> TileEdge<S> {
    #[inline(always)]
    fn new(simd: S, edge: Edge, area: Rect) -> Self {
        // Steps are at most 2²³, so the function changes by less than 2³⁰ over a tile. If it starts
        // beyond that, it has one sign throughout, and clamping keeps that sign.
        let start = edge.at(area.left, area.top).clamp(-(1 << 30), 1 << 30) as i32;
        let (x, y) = (i32x16::simd_from(simd, LANE_X), i32x16::simd_from(simd, LANE_Y));
        Self { edge, start, lanes: x * edge.per_x + y * edge.per_y + start }
    }

    /// The values over the block in this column and row.
    #[inline(always)]
    fn over(&self, column: i32, row: i32) -> i32x16<S> {
        self.lanes + (column * self.edge.per_x + row * self.edge.per_y) * BLOCK
    }

    /// The greatest value in each of the 16 blocks of a row.
    #[inline(always)]
    fn best_in_row(&self, row: i32) -> i32x16<S> {
        let columns = i32x16::from_fn(self.lanes.simd, |column| column as i32 * BLOCK);
        columns * self.edge.per_x
            + (self.start + row * BLOCK * self.edge.per_y + rise(&self.edge, BLOCK))
    }
}

/// Calls `visit(block, covered, depth)` for each block of the tile that a triangle may touch.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    triangle: &ScreenTriangle,
    area: Rect,
    mut visit: impl FnMut(usize, mask32x16<S>, f32x16<S>),
) {
    let bounds = triangle.bounds().intersect(area);
    let block_of = |pixel: i32| pixel >> BLOCK.ilog2();
    let (left, right) =
        (block_of(bounds.left - area.left), block_of(bounds.right - 1 - area.left) + 1);
    let (top, bottom) =
        (block_of(bounds.top - area.top), block_of(bounds.bottom - 1 - area.top) + 1);

    let [a, b, c] = triangle.edges();
    let (a, b, c) =
        (TileEdge::new(simd, a, area), TileEdge::new(simd, b, area), TileEdge::new(simd, c, area));
    let depths = triangle.depth();
    let lane_x: f32x16<S> = (i32x16::simd_from(simd, LANE_X) + area.left).to_float();
    let lane_y: f32x16<S> = (i32x16::simd_from(simd, LANE_Y) + area.top).to_float();

    for row in top..bottom {
        // For a wide triangle, first test the row's 16 blocks at once, and keep the span that passes.
        let (mut first, mut end) = (left, right);
        if right - left > 4 {
            let best = a.best_in_row(row) | b.best_in_row(row) | c.best_in_row(row);
            let reached = best.simd_ge(0).to_bitmask() as u32;
            first = first.max(reached.trailing_zeros() as i32);
            end = end.min((u32::BITS - reached.leading_zeros()) as i32);
        }

        let (mut e0, mut e1, mut e2) = (a.over(left, row), b.over(left, row), c.over(left, row));
        if first > left && first < end {
            (e0, e1, e2) = (a.over(first, row), b.over(first, row), c.over(first, row));
        }
        let (mut x, y) = (lane_x + (first * BLOCK) as f32, lane_y + (row * BLOCK) as f32);
        for column in first..end {
            // The three are all non-negative exactly when their OR has no sign bit.
            let covered = (e0 | e1 | e2).simd_ge(0);
            visit((row * BLOCKS_ACROSS + column) as usize % BLOCKS, covered, depths.at(x, y));
            e0 += a.edge.per_x * BLOCK;
            e1 += b.edge.per_x * BLOCK;
            e2 += c.edge.per_x * BLOCK;
            x += BLOCK as f32;
        }
    }
}

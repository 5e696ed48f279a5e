//! Coverage and depth, sixteen pixels at a time.
//!
//! A tile is 16×16 *blocks*, and a block is 4×4 pixels: one for each lane of a vector. Moving one
//! block to the right adds the same constant to an edge function in every lane.

use fearless_simd::{Simd, f32x16, i32x16, mask32x16, prelude::*};
use fearless_simd_macros::simd;

use super::TILE;
use super::batch::TRIANGLES;
use super::fragments::SAMPLES;
use super::reject::rise;

use crate::math::{Lanes, Point2};
use crate::render::raster::{Depth, ScreenPoint, ScreenTriangle};
use crate::render::{Rect, Samples, Size, Varying};

pub const BLOCK: i32 = 4;
pub const BLOCKS_ACROSS: i32 = TILE / BLOCK;
pub const BLOCKS: usize = (BLOCKS_ACROSS * BLOCKS_ACROSS) as usize;

/// The column and the row of each lane within its block.
#[inline(always)]
pub fn lane_places<S: Simd>(simd: S) -> (i32x16<S>, i32x16<S>) {
    let columns = [0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3];
    let rows = [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3];
    (columns.simd_into(simd), rows.simd_into(simd))
}

/// The loops here are compiled once for each number of samples, `N`.
const fn samples<const N: usize>() -> Samples {
    if N == 1 { Samples::One } else { Samples::Four }
}

type Row<T> = [T; TRIANGLES];

/// One corner of each of a batch of triangles.
#[derive(Default)]
#[repr(align(64))]
pub struct Points {
    x: Row<i32>,
    y: Row<i32>,
    depth: Row<f32>,
}

impl Points {
    #[inline(always)]
    fn get(&self, lane: usize) -> ScreenPoint {
        ScreenPoint { x: self.x[lane], y: self.y[lane], depth: self.depth[lane] }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, point: ScreenPoint) {
        (self.x[lane], self.y[lane], self.depth[lane]) = (point.x, point.y, point.depth);
    }
}

/// A batch of triangles, ready to be walked in one tile.
#[derive(Default)]
#[repr(align(64))]
pub struct Setups {
    /// Each edge's value at each sample of the tile's top left pixel, and its steps.
    start: [[Row<i32>; SAMPLES]; 3],
    per_x: [Row<i32>; 3],
    per_y: [Row<i32>; 3],
    depth: [Row<f32>; Depth::FLOATS],
    /// The blocks to visit: left, top, right and bottom.
    blocks: [Row<i32>; 4],
    origin: [Row<f32>; 2],
    clockwise: Row<u32>,
    /// The least depth that it can have in the tile.
    nearest: Row<f32>,
    /// If it covers the whole tile, the greatest. Otherwise infinity.
    curtain: Row<f32>,
}

impl Setups {
    /// Sets up the triangles for the tile that covers `area`.
    #[simd]
    pub fn fill<S: Simd, const N: usize>(
        &mut self,
        _: S,
        [a, b, c]: &[Points; 3],
        size: Size,
        area: Rect,
    ) {
        for lane in 0..TRIANGLES {
            let triangle = ScreenTriangle::new([a.get(lane), b.get(lane), c.get(lane)]);
            for sample in 0..N {
                for (k, edge) in triangle.edges(samples::<N>().pattern()[sample]).iter().enumerate()
                {
                    // Steps are at most 2²³, so the function changes by less than 2³⁰ over a tile. If
                    // it starts beyond that, it has one sign throughout, and clamping keeps that sign.
                    self.start[k][sample][lane] =
                        edge.at(area.left, area.top).clamp(-(1 << 30), 1 << 30) as i32;
                    (self.per_x[k][lane], self.per_y[k][lane]) = (edge.per_x, edge.per_y);
                }
            }
            triangle.depth().write(&mut self.depth, lane);

            let bounds = triangle.bounds(samples::<N>()).intersect(size.rect());
            let blocks = bounds.intersect(area).shifted(-area.left, -area.top).in_cells(BLOCK);
            let [left, top, right, bottom] = &mut self.blocks;
            (left[lane], top[lane], right[lane], bottom[lane]) =
                (blocks.left, blocks.top, blocks.right, blocks.bottom);
            bounds.top_left().write(&mut self.origin, lane);
            self.clockwise[lane] = triangle.clockwise.into();
        }
    }

    /// Of the first `count` triangles, a bit for each that may be seen. Whatever is wholly beyond one
    /// that covers the tile cannot be, and `curtain` is the nearest such limit so far.
    #[simd]
    pub fn unhidden<S: Simd, const N: usize>(
        &mut self,
        _: S,
        count: usize,
        area: Rect,
        curtain: &mut f32,
    ) -> u32 {
        // Samples other than the centre are within one pixel of it.
        let (spare, mut bits) = (i32::from(N > 1), 0);
        let [left, top, right, bottom] =
            [area.left - spare, area.top - spare, area.right - 1 + spare, area.bottom - 1 + spare]
                .map(|c| c as f32);
        for lane in 0..TRIANGLES {
            let mut least = 0;
            for k in 0..3 {
                let start =
                    self.start[k][..N].iter().fold(i32::MAX, |least, row| least.min(row[lane]));
                least |= start - rise(-self.per_x[k][lane], -self.per_y[k][lane], TILE);
            }
            // A ramp is highest and lowest at corners.
            let depths = Depth::read(&self.depth, lane);
            let [a, b, c, d] = [
                depths.at(left, top),
                depths.at(right, top),
                depths.at(left, bottom),
                depths.at(right, bottom),
            ];
            self.nearest[lane] = a.at_most(b).at_most(c).at_most(d);
            self.curtain[lane] =
                if least >= 0 { a.at_least(b).at_least(c).at_least(d) } else { f32::INFINITY };
        }
        *curtain =
            self.curtain[..count].iter().fold(*curtain, |nearest, &depth| depth.at_most(nearest));
        for (lane, &nearest) in self.nearest[..count].iter().enumerate() {
            bits |= u32::from(nearest <= *curtain) << lane;
        }
        bits
    }

    /// Where a triangle's weights are measured from, and whether its corners run clockwise.
    #[inline(always)]
    pub fn origin_and_winding(&self, lane: usize) -> (Point2<f32>, bool) {
        (Point2::read(&self.origin, lane), self.clockwise[lane] != 0)
    }

    /// Calls `visit(block, covered, depth)` for each block of the tile that a triangle may touch,
    /// with a mask and a vector of depths for each sample.
    #[inline(always)]
    pub fn walk<S: Simd, const N: usize>(
        &self,
        simd: S,
        lane: usize,
        area: Rect,
        mut visit: impl FnMut(usize, [mask32x16<S>; N], [f32x16<S>; N]),
    ) {
        let [left, top, right, bottom] = &self.blocks;
        let (left, top, right, bottom) = (left[lane], top[lane], right[lane], bottom[lane]);
        let [a, b, c]: [WideEdge<S, N>; 3] =
            [self.edge(simd, 0, lane), self.edge(simd, 1, lane), self.edge(simd, 2, lane)];
        let depths = Depth::read(&self.depth, lane);
        let (lane_x, lane_y) = lane_places(simd);
        let block = |column: i32, row: i32| (row * BLOCKS_ACROSS + column) as usize % BLOCKS;

        if right - left <= 4 {
            // One loop for a narrow triangle, since the end of every loop is a branch to mispredict.
            let (mut column, mut row) = (left, top);
            while row < bottom {
                let (x, y) = (lane_x + column * BLOCK, lane_y + row * BLOCK);
                let changes = [a.change(x, y), b.change(x, y), c.change(x, y)];
                visit(
                    block(column, row),
                    coverage([&a, &b, &c], changes),
                    depths_at(&depths, area, x, y),
                );
                let wraps = column + 1 == right;
                (column, row) = (
                    std::hint::select_unpredictable(wraps, left, column + 1),
                    row + i32::from(wraps),
                );
            }
            return;
        }

        let across = i32x16::from_fn(simd, |column| column as i32 * BLOCK);
        let best = [self.best::<N>(0, lane), self.best::<N>(1, lane), self.best::<N>(2, lane)];
        for row in top..bottom {
            // First test the row's 16 blocks at once, and keep the span that passes.
            let y = i32x16::splat(simd, row * BLOCK);
            let reached = covered(
                a.change(across, y) + best[0],
                b.change(across, y) + best[1],
                c.change(across, y) + best[2],
            );
            let reached = reached.to_bitmask() as u32;
            let first = left.max(reached.trailing_zeros() as i32);
            let end = right.min((u32::BITS - reached.leading_zeros()) as i32);

            let (mut x, y) = (lane_x + first * BLOCK, lane_y + y);
            let (mut e0, mut e1, mut e2) = (a.change(x, y), b.change(x, y), c.change(x, y));
            for column in first..end {
                visit(
                    block(column, row),
                    coverage([&a, &b, &c], [e0, e1, e2]),
                    depths_at(&depths, area, x, y),
                );
                (e0, e1, e2) = (e0 + a.per_x * BLOCK, e1 + b.per_x * BLOCK, e2 + c.per_x * BLOCK);
                x += BLOCK;
            }
        }
    }

    #[inline(always)]
    fn edge<S: Simd, const N: usize>(&self, simd: S, k: usize, lane: usize) -> WideEdge<S, N> {
        let mut start = [0; N];
        for (start, row) in start.iter_mut().zip(&self.start[k]) {
            *start = row[lane];
        }
        WideEdge {
            start,
            per_x: i32x16::splat(simd, self.per_x[k][lane]),
            per_y: i32x16::splat(simd, self.per_y[k][lane]),
        }
    }

    /// The most that an edge function is, at any sample of the tile's first block.
    #[inline(always)]
    fn best<const N: usize>(&self, k: usize, lane: usize) -> i32 {
        let start = self.start[k][..N].iter().fold(i32::MIN, |most, row| most.max(row[lane]));
        start + rise(self.per_x[k][lane], self.per_y[k][lane], BLOCK)
    }
}

/// Three numbers are all non-negative exactly when their OR has no sign bit.
#[inline(always)]
fn covered<S: Simd>(e0: i32x16<S>, e1: i32x16<S>, e2: i32x16<S>) -> mask32x16<S> {
    (e0 | e1 | e2).simd_ge(0)
}

/// The samples of some pixels that are covered, given each edge's [change](WideEdge::change) there.
#[inline(always)]
fn coverage<S: Simd, const N: usize>(
    [a, b, c]: [&WideEdge<S, N>; 3],
    [e0, e1, e2]: [i32x16<S>; 3],
) -> [mask32x16<S>; N] {
    let mut masks = [mask32x16::splat(e0.simd, false); N];
    for (k, mask) in masks.iter_mut().enumerate() {
        *mask = covered(e0 + a.start[k], e1 + b.start[k], e2 + c.start[k]);
    }
    masks
}

/// The depths at the samples of some pixels of the tile that covers `area`.
#[inline(always)]
fn depths_at<S: Simd, const N: usize>(
    depths: &Depth,
    area: Rect,
    x: i32x16<S>,
    y: i32x16<S>,
) -> [f32x16<S>; N] {
    let (x, y): (f32x16<S>, f32x16<S>) = ((x + area.left).to_float(), (y + area.top).to_float());
    let mut found = [x; N];
    for (depth, sample) in found.iter_mut().zip(samples::<N>().pattern()) {
        let (x, y) = sample.of(x, y);
        *depth = depths.at(x, y);
    }
    found
}

/// An edge function within one tile, in every lane.
#[derive(Clone, Copy)]
struct WideEdge<S: Simd, const N: usize> {
    start: [i32; N],
    per_x: i32x16<S>,
    per_y: i32x16<S>,
}

impl<S: Simd, const N: usize> WideEdge<S, N> {
    /// How much more it is at these pixels than at the tile's first.
    #[inline(always)]
    fn change(&self, x: i32x16<S>, y: i32x16<S>) -> i32x16<S> {
        x * self.per_x + y * self.per_y
    }
}

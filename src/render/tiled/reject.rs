//! Ruling out a whole square of pixels, a tile or a block, with one test.

use crate::render::raster::Edge;

/// How much more an edge function with these steps can be anywhere in a square of pixels than at
/// its top left (equation 14.1). It is linear, so its greatest value is at a corner.
#[inline(always)]
pub fn rise(per_x: i32, per_y: i32, side: i32) -> i32 {
    (per_x.max(0) + per_y.max(0)) * (side - 1)
}

/// False if a square of pixels is wholly outside one of a triangle's edges (equation 14.2).
///
/// It never rules out a square that the triangle touches. It may keep one just beyond a corner.
#[inline(always)]
pub fn may_touch(edges: &[Edge; 3], [left, top]: [i32; 2], side: i32) -> bool {
    let best = |edge: &Edge| edge.at(left, top) + i64::from(rise(edge.per_x, edge.per_y, side));
    // Three numbers are all non-negative exactly when their OR has no sign bit.
    best(&edges[0]) | best(&edges[1]) | best(&edges[2]) >= 0
}

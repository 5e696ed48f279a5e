//! Hard. Mark it with `cargo mark 20`, and see it with `--preset grid --set version=my-neighbour-pairs`.
//!
//! Solution: `rasterbook::geometry::grid::neighbour_pairs`
//! Off limits: `Grid`

use std::collections::HashMap;

use rasterbook::prelude::*;

/// The indices of every pair of points that are less than `reach` apart, once each, in any order.
///
/// The points are finite and the reach is positive, but they may be very far apart, or in one place.
/// The last test has 216,000 of them, so do not try every pair. A `HashMap` from cells (equation
/// 20.9) to lists of indices is fast enough.
pub fn neighbour_pairs(points: &[Point3<f32>], reach: f32) -> Vec<[usize; 2]> {
    todo!()
}

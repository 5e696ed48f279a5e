//! Medium. Mark it with `cargo mark 2`, and see it with `--preset lines --set version=my-nearest-on-line`.
//!
//! Solution: `rasterbook::math::line::nearest_point`

use rasterbook::math::dot;
use rasterbook::math::line::Extent;
use rasterbook::prelude::*;

/// The point nearest to `p` of the segment, ray or line from `a` through `b` (equation 2.11).
///
/// `extent` is `Extent::Segment`, `Extent::Ray` or `Extent::Line`. If `a` and `b` are one point,
/// return it.
pub fn nearest_on_line(extent: Extent, [a, b]: [Point3<f32>; 2], p: Point3<f32>) -> Point3<f32> {
    todo!()
}

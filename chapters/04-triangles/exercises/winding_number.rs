//! Hard. Mark it with `cargo mark 4`, and see it with `--preset concave --set version=my-winding-number`.
//!
//! Solution: `rasterbook::math::winding_number`
//! Off limits: `ray_crossing`

use rasterbook::math::{Point2, triangle_area};

/// How many times the polygon goes anticlockwise round `p`, with y up (equation 4.9).
///
/// The last corner is joined to the first. There may be no corners at all, or the same one twice, and
/// corners and whole edges may be level with `p`. If `p` is on an edge, any answer will do.
pub fn winding_number(corners: &[Point2<f32>], p: Point2<f32>) -> i32 {
    todo!()
}

//! Hard. Mark it with `cargo mark 8`, and see it with `--set version=my-box-coverage`.
//!
//! Solution: `rasterbook::render::lines::box_coverage`
//! Off limits: `area_above`

use rasterbook::prelude::*;
use rasterbook::render::lines::Line;

/// The area of the line's rectangle within the square from (x, y) to (x + 1, y + 1).
///
/// `line.corners()` gives the rectangle, clockwise as you see it. Follow equation 8.4, or cut the
/// rectangle by the square's four sides as in chapter 7 and measure what is left. It must be right
/// to 0.0001, at the ends too.
pub fn box_coverage(line: &Line, [x, y]: [i32; 2]) -> f32 {
    todo!()
}

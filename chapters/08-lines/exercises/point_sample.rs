//! Easy. Mark it with `cargo mark 8`, and see it with `--set version=my-point-sample`.
//!
//! Solution: `rasterbook::render::lines::point_sample`
//! Off limits: `coordinates`

use rasterbook::prelude::*;
use rasterbook::render::lines::Line;

/// 1 if the centre of the pixel is in the line's rectangle, and otherwise 0 (equations 8.1 and 8.2).
///
/// The line has a `middle` point, a unit vector `along` it, a `length` and a `width`.
pub fn point_sample(line: &Line, [x, y]: [i32; 2]) -> f32 {
    todo!()
}

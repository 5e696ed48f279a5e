//! Easy. Mark it with `cargo mark 6`, and see it with `--set version=my-viewport`.
//!
//! Solution: `rasterbook::render::camera::viewport`
//! Off limits: `project`, `from_clip`

use rasterbook::prelude::*;

/// Where normalised (x, y) is in the picture, in pixels from its top left corner (equation 6.6).
///
/// `size.width()` and `size.height()` count the pixels. Do not round, and do not clamp.
pub fn viewport(point: Point2<f32>, size: Size) -> Point2<f32> {
    todo!()
}

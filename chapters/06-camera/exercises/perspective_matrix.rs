//! Medium. Mark it with `cargo mark 6`, and see it with `--set version=my-perspective-matrix`.
//!
//! Solution: `rasterbook::render::camera::perspective`
//! Off limits: `projection`, `Perspective3`, `new_perspective`

use rasterbook::prelude::*;

/// The matrix from view space to clip space (equation 6.4). Try to derive it with the book shut.
///
/// `fov` is the whole angle from the picture's bottom to its top, in radians, and `aspect` is width
/// over height. `near` and `far` are positive. `Matrix4::new` takes sixteen numbers, row by row.
pub fn perspective_matrix(fov: f32, aspect: f32, near: f32, far: f32) -> Matrix4<f32> {
    todo!()
}

//! Easy. Mark it with `cargo mark 3`, and see it with `--preset zoo --set version=my-rotation-2d`.
//!
//! Solution: `rasterbook::math::rotation_2d`
//! Off limits: `rotation`, `new_rotation`, `Rotation2`

use rasterbook::math::Matrix3;

/// The matrix on (x, y, 1) that turns the plane anticlockwise about the origin (equations 3.2 and 3.7).
///
/// The angle is in radians. `Matrix3::new` takes nine numbers, row by row.
pub fn rotation_2d(angle: f32) -> Matrix3<f32> {
    todo!()
}

//! Medium. Mark it with `cargo mark 3`, and see it with `--preset pivot --set version=my-scaling-along`.
//!
//! Solution: `rasterbook::math::scaling_along`
//! Off limits: `matrix_of`, `reflection`

use rasterbook::math::{Matrix3, Matrix4, Vector3, affine};

/// The transform that stretches by `factor` along `direction`, and not across it (equations 3.1 and 3.4).
///
/// The direction may have any length. If it is zero, return the identity. `Matrix3::from_columns`
/// and `affine` will put the images of the axes together.
pub fn scaling_along(direction: Vector3<f32>, factor: f32) -> Matrix4<f32> {
    todo!()
}

//! Medium. Mark it with `cargo mark 6`, and see it with `--set version=my-camera-axes`.
//!
//! Solution: `rasterbook::render::camera::camera_axes`
//! Off limits: `axes`, `look_at_rh`, `face_towards`

use rasterbook::prelude::*;
use rasterbook::render::CameraError;

/// The camera's right, up and backward axes `[u, v, n]` (equation 6.1).
///
/// `up` may have any length, and need not be square to the line of sight. Two kinds of camera have
/// no axes: return `CameraError::EyeAtTarget` or `CameraError::UpAlongSight` for them. Rounding can
/// leave a little of a cross product that should be zero, so count a sine below 10⁻⁶ as none.
pub fn camera_axes(
    eye: Point3<f32>,
    target: Point3<f32>,
    up: Vector3<f32>,
) -> Result<[Vector3<f32>; 3], CameraError> {
    todo!()
}

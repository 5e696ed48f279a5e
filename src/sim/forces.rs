//! Forces on one particle, in newtons, in the world frame.

use crate::math::Vector3;

/// The acceleration of free fall at the Earth's surface, with y up.
pub const GRAVITY: Vector3<f32> = Vector3::new(0.0, -9.81, 0.0);

/// The drag of a thick or slow fluid that moves at `wind`: `−c (v − wind)`.
#[inline(always)]
pub fn viscous_drag(velocity: Vector3<f32>, wind: Vector3<f32>, coefficient: f32) -> Vector3<f32> {
    (wind - velocity) * coefficient
}

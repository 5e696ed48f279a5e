//! One transform after another.

use super::{rotation, translation};
use crate::math::{Matrix4, Point3, Vector3};

/// The one matrix that does `first` and then `second` (equation 3.6). This is what nalgebra's
/// `second * first` computes.
///
/// `B A = [B a₀, B a₁, B a₂, B a₃]`, where the `a` are the columns of the first.
pub fn matrix_product(second: &Matrix4<f32>, first: &Matrix4<f32>) -> Matrix4<f32> {
    Matrix4::from_columns(&[0, 1, 2, 3].map(|k| second * first.column(k)))
}

/// The one matrix that takes these steps in the order listed (equation 3.6). No steps give the identity.
///
/// `[A, B, C] ↦ C B A`
pub fn in_order(steps: &[Matrix4<f32>]) -> Matrix4<f32> {
    steps.iter().fold(Matrix4::identity(), |so_far, step| matrix_product(step, &so_far))
}

/// Does round `pivot` what `m` does round the origin (equation 3.8).
///
/// `T(h) M T(−h)`, for the pivot `h`.
pub fn about_pivot(pivot: Point3<f32>, m: &Matrix4<f32>) -> Matrix4<f32> {
    translation(pivot.coords) * m * translation(-pivot.coords)
}

/// Turns about the line through `pivot` along `axis` (equation 3.8).
///
/// ```
/// use rasterbook::math::*;
///
/// let turn = rotation_about(Point3::new(2.0, 1.0, 0.0), Vector3::z(), 90f32.to_radians());
/// let moved = transform_point(&turn, Point3::new(3.0, 1.0, 0.0));
/// assert!((moved - Point3::new(2.0, 2.0, 0.0)).norm() < 1e-6);
/// ```
pub fn rotation_about(pivot: Point3<f32>, axis: Vector3<f32>, angle: f32) -> Matrix4<f32> {
    about_pivot(pivot, &rotation(axis, angle))
}

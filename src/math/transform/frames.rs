//! Frames, and undoing a transform.
//!
//! A *frame* is an origin and three independent axes. The matrix that has them as its columns takes
//! coordinates in the frame to coordinates in the world, and its inverse takes them back.

use super::{affine, axes, cofactors, linear_part, volume_scale};
use crate::math::{Matrix3, Matrix4, Point3, Vector3};

/// The matrix from a frame's coordinates to the world's, in which `origin` and `axes` are given.
pub fn frame_to_world(origin: Point3<f32>, axes: [Vector3<f32>; 3]) -> Matrix4<f32> {
    affine(Matrix3::from_columns(&axes), origin.coords)
}

/// The transform that undoes an affine one (equation 3.10). It is `None` if that flattens space, as
/// far as `f32` can tell, or is not finite.
///
/// `p ↦ L⁻¹ p − L⁻¹ t`, where `t` is the last column, and the rows of `L⁻¹` are `b × c`, `c × a`
/// and `a × b` over the determinant, for the other columns `a`, `b`, `c`.
pub fn affine_inverse(m: &Matrix4<f32>) -> Option<Matrix4<f32>> {
    let determinant = volume_scale(m);
    let linear = cofactors(m).transpose() / determinant;
    let offset = -(linear * m.column(3).xyz().cast::<f64>());
    let inverse = affine(linear.cast(), offset.cast());

    // Perpendicular axes of these lengths would span this volume. Flatness is relative to that.
    let upright: f64 = axes(m).iter().map(Vector3::norm).product();
    let solid = determinant.abs() > f64::from(f32::EPSILON) * upright;
    (solid && inverse.iter().all(|entry| entry.is_finite())).then_some(inverse)
}

/// Undoes a transform whose axes are perpendicular and of length 1 (equation 3.11). For any other
/// it gives a wrong answer: use [`affine_inverse`].
///
/// `p ↦ Rᵀ p − Rᵀ t`
pub fn rigid_inverse(m: &Matrix4<f32>) -> Matrix4<f32> {
    let back = linear_part(m).transpose();
    affine(back, -(back * m.column(3).xyz()))
}

/// Whether a transform only turns and moves: `RᵀR = I` to within `tolerance`, and `det R > 0`
/// (equation 3.11).
pub fn is_rigid_motion(m: &Matrix4<f32>, tolerance: f32) -> bool {
    let r = linear_part(m);
    let error = r.transpose() * r - Matrix3::identity();
    let is_affine =
        m.row(3) == Matrix4::identity().row(3) && m.iter().all(|entry| entry.is_finite());
    is_affine && error.amax() <= tolerance && volume_scale(m) > 0.0
}

/// The matrix from coordinates in frame A to coordinates in frame B (equation 3.12), or `None` if
/// B is flat.
///
/// `B⁻¹ A`
pub fn change_of_frame(
    a_to_world: &Matrix4<f32>,
    b_to_world: &Matrix4<f32>,
) -> Option<Matrix4<f32>> {
    Some(affine_inverse(b_to_world)? * a_to_world)
}

/// Does in the world what `m` describes in a frame's own coordinates (equation 3.12), or `None` if
/// the frame is flat.
///
/// `F M F⁻¹`
pub fn within_frame(frame_to_world: &Matrix4<f32>, m: &Matrix4<f32>) -> Option<Matrix4<f32>> {
    Some(frame_to_world * m * affine_inverse(frame_to_world)?)
}

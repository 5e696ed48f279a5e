//! Stretches, mirrors and shears in any direction.
//!
//! Each measures a vector along one direction, and adds that much of another: `v ↦ v + (n·v) s`.
//! So the plane through the origin that is perpendicular to `n` stays where it is.

use super::matrix_of;
use crate::math::{Matrix4, Vector3, direction_of};

/// Stretches by `factor` along `direction`, and not at all across it (equation 3.4). The direction
/// may have any length. If it is zero, nothing changes.
///
/// `v ↦ v + (k − 1)(n·v) n`, for the unit direction `n` and the factor `k`.
pub fn scaling_along(direction: Vector3<f32>, factor: f32) -> Matrix4<f32> {
    let Some(n) = direction_of(direction) else { return Matrix4::identity() };
    matrix_of(|v| v + n * ((factor - 1.0) * n.dot(&v)))
}

/// The mirror image in the plane through the origin that has this normal (equation 3.4, with
/// `k = −1`). A zero normal changes nothing.
pub fn reflection(normal: Vector3<f32>) -> Matrix4<f32> {
    scaling_along(normal, -1.0)
}

/// Slides layers over each other like a pack of cards (equation 3.5). The layers are perpendicular
/// to `normal`, and the one at height 1 moves by `slide`.
///
/// `v ↦ v + (n·v) s`, for the unit normal `n`. `s` is the part of `slide` that lies in the layers,
/// so volumes are kept. A zero normal changes nothing.
pub fn shearing(normal: Vector3<f32>, slide: Vector3<f32>) -> Matrix4<f32> {
    let Some(n) = direction_of(normal) else { return Matrix4::identity() };
    let s = slide - n * n.dot(&slide);
    matrix_of(|v| v + s * n.dot(&v))
}

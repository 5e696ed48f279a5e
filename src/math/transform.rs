//! Transforms as 4×4 matrices.
//!
//! The columns of a matrix are the images of the x, y and z axes and of the origin. A point is
//! `(x, y, z, 1)` and a vector `(x, y, z, 0)`, so only points feel the last column. A product
//! applies from right to left: `translation(t) * rotation(a, θ) * scaling(s)` scales first.

mod compose;
mod deform;
mod frames;
mod plane;

pub use compose::*;
pub use deform::*;
pub use frames::*;
pub use plane::*;

use super::{Matrix3, Matrix4, Point3, Vector3, Vector4, direction_of};

/// The transform `p ↦ linear p + offset` (equation 3.7).
pub fn affine(linear: Matrix3<f32>, offset: Vector3<f32>) -> Matrix4<f32> {
    let mut matrix = linear.to_homogeneous();
    matrix.set_column(3, &offset.push(1.0));
    matrix
}

/// What an affine transform does to vectors: its first three rows and columns.
pub fn linear_part(m: &Matrix4<f32>) -> Matrix3<f32> {
    m.fixed_view::<3, 3>(0, 0).into()
}

/// The matrix of a linear map, from what it does to the three axes (equation 3.1).
///
/// `M = [F(x) F(y) F(z)]`
pub fn matrix_of(map: impl Fn(Vector3<f32>) -> Vector3<f32>) -> Matrix4<f32> {
    let columns = [Vector3::x(), Vector3::y(), Vector3::z()].map(map);
    affine(Matrix3::from_columns(&columns), Vector3::zeros())
}

/// Moves every point by `offset`.
pub fn translation(offset: Vector3<f32>) -> Matrix4<f32> {
    affine(Matrix3::identity(), offset)
}

/// Stretches each axis by its factor, about the origin.
pub fn scaling(factors: Vector3<f32>) -> Matrix4<f32> {
    affine(Matrix3::from_diagonal(&factors), Vector3::zeros())
}

/// Turns about `axis`, anticlockwise as seen from its tip (equation 3.3). A zero axis turns nothing.
///
/// Rodrigues' formula, for a unit axis `a`: `v ↦ v cos θ + (a × v) sin θ + a (a·v)(1 − cos θ)`.
pub fn rotation(axis: Vector3<f32>, angle: f32) -> Matrix4<f32> {
    let Some(a) = direction_of(axis) else { return Matrix4::identity() };
    let (sin, cos) = angle.sin_cos();
    matrix_of(|v| v * cos + a.cross(&v) * sin + a * a.dot(&v) * (1.0 - cos))
}

/// `M (x, y, z, 1)`, keeping the fourth coordinate that a projection changes (equation 3.7).
#[inline(always)]
pub fn to_homogeneous(m: &Matrix4<f32>, p: Point3<f32>) -> Vector4<f32> {
    let [x_axis, y_axis, z_axis, origin] = m.data.0;
    Vector4::from(x_axis) * p.x
        + Vector4::from(y_axis) * p.y
        + Vector4::from(z_axis) * p.z
        + Vector4::from(origin)
}

/// Where an affine transform takes a point.
#[inline(always)]
pub fn transform_point(m: &Matrix4<f32>, p: Point3<f32>) -> Point3<f32> {
    let moved = to_homogeneous(m, p);
    Point3::new(moved.x, moved.y, moved.z)
}

/// `M v`: where a linear map takes a vector (equation 3.1).
#[inline(always)]
pub fn transform_vector(m: &Matrix3<f32>, v: Vector3<f32>) -> Vector3<f32> {
    let [x_axis, y_axis, z_axis] = m.data.0;
    Vector3::from(x_axis) * v.x + Vector3::from(y_axis) * v.y + Vector3::from(z_axis) * v.z
}

/// The images of the three axes, in `f64` so that products of tiny scales do not vanish.
fn axes(m: &Matrix4<f32>) -> [Vector3<f64>; 3] {
    [0, 1, 2].map(|k| m.column(k).xyz().cast())
}

/// `[b × c, c × a, a × b]` for columns `a`, `b`, `c` (equation 3.10). Each is perpendicular to two
/// of those, and its dot product with the third is the determinant.
fn cofactors(m: &Matrix4<f32>) -> Matrix3<f64> {
    let [a, b, c] = axes(m);
    Matrix3::from_columns(&[b.cross(&c), c.cross(&a), a.cross(&b)])
}

/// The factor by which a transform multiplies volumes: its determinant (equation 3.9). It is
/// negative if the transform [`mirrors`], and zero if it flattens.
///
/// `det M = (a × b)·c`, for columns `a`, `b`, `c`.
pub fn volume_scale(m: &Matrix4<f32>) -> f64 {
    let [a, b, c] = axes(m);
    a.cross(&b).dot(&c)
}

/// Whether the transform turns a right hand into a left: `det M < 0` (equation 3.9).
pub fn mirrors(m: &Matrix4<f32>) -> bool {
    volume_scale(m) < 0.0
}

/// The matrix that keeps normals perpendicular to the surface (equation 3.13). It does not keep
/// their length.
///
/// That is the inverse transpose, `M⁻ᵀ = [b × c, c × a, a × b] / det M` for columns `a`, `b`, `c`.
/// Only the determinant's sign matters to a direction, so a flattening transform works too.
pub fn normal_matrix(m: &Matrix4<f32>) -> Matrix3<f32> {
    let cofactors = cofactors(m);
    let sign = if mirrors(m) { -1.0 } else { 1.0 };
    (cofactors * (sign / cofactors.amax().max(f64::MIN_POSITIVE))).cast()
}

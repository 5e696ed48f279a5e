//! Transforms as 4×4 matrices.
//!
//! The columns of a matrix are the images of the x, y and z axes and of the origin. A point is
//! `(x, y, z, 1)` and a vector `(x, y, z, 0)`, so only points feel the last column. A product
//! applies from right to left: `translation(t) * rotation(a, θ) * scaling(s)` scales first.

use super::{Matrix3, Matrix4, Point3, Vector3, Vector4, direction_of};

/// The transform `p ↦ linear p + offset`.
pub fn affine(linear: Matrix3<f32>, offset: Vector3<f32>) -> Matrix4<f32> {
    let mut matrix = linear.to_homogeneous();
    matrix.set_column(3, &offset.push(1.0));
    matrix
}

/// Moves every point by `offset`.
pub fn translation(offset: Vector3<f32>) -> Matrix4<f32> {
    affine(Matrix3::identity(), offset)
}

/// Stretches each axis by its factor, about the origin.
pub fn scaling(factors: Vector3<f32>) -> Matrix4<f32> {
    affine(Matrix3::from_diagonal(&factors), Vector3::zeros())
}

/// Turns about `axis`, anticlockwise as seen from its tip. A zero axis turns nothing.
///
/// Rodrigues' formula, for a unit axis `a`: `v ↦ v cos θ + (a × v) sin θ + a (a·v)(1 − cos θ)`.
pub fn rotation(axis: Vector3<f32>, angle: f32) -> Matrix4<f32> {
    let Some(a) = direction_of(axis) else { return Matrix4::identity() };
    let (sin, cos) = angle.sin_cos();
    let turn = |v: Vector3<f32>| v * cos + a.cross(&v) * sin + a * a.dot(&v) * (1.0 - cos);
    let columns = [Vector3::x(), Vector3::y(), Vector3::z()].map(turn);
    affine(Matrix3::from_columns(&columns), Vector3::zeros())
}

/// `M (x, y, z, 1)`, keeping the fourth coordinate that a projection changes.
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

/// `M v`: where a linear map takes a vector.
#[inline(always)]
pub fn transform_vector(m: &Matrix3<f32>, v: Vector3<f32>) -> Vector3<f32> {
    let [x_axis, y_axis, z_axis] = m.data.0;
    Vector3::from(x_axis) * v.x + Vector3::from(y_axis) * v.y + Vector3::from(z_axis) * v.z
}

/// The images of the three axes, in `f64` so that products of tiny scales do not vanish.
fn axes(m: &Matrix4<f32>) -> [Vector3<f64>; 3] {
    [0, 1, 2].map(|k| m.column(k).xyz().cast())
}

/// Whether the transform turns a right hand into a left: `det M = (a × b)·c < 0`.
pub fn mirrors(m: &Matrix4<f32>) -> bool {
    let [a, b, c] = axes(m);
    a.cross(&b).dot(&c) < 0.0
}

/// The matrix that keeps normals perpendicular to the surface. It does not keep their length.
///
/// That is the inverse transpose, `M⁻ᵀ = [b × c, c × a, a × b] / det M` for columns `a`, `b`, `c`.
/// Only the determinant's sign matters to a direction, so a flattening transform works too.
pub fn normal_matrix(m: &Matrix4<f32>) -> Matrix3<f32> {
    let [a, b, c] = axes(m);
    let cofactors = Matrix3::from_columns(&[b.cross(&c), c.cross(&a), a.cross(&b)]);
    let sign = if mirrors(m) { -1.0 } else { 1.0 };
    (cofactors * (sign / cofactors.amax().max(f64::MIN_POSITIVE))).cast()
}

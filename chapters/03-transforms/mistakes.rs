//! Wrong ways to build a transform. The laws reject each, and the demo can show each.

use rasterbook::math::{Matrix3, Matrix4, Point3, linear_part, rigid_inverse, translation};

/// Types in the images of the axes one after the other, but `Matrix3::new` takes rows.
#[rustfmt::skip]
pub fn rows_for_columns(angle: f32) -> Matrix3<f32> {
    let (sin, cos) = angle.sin_cos();
    Matrix3::new(
         cos, sin, 0.0,
        -sin, cos, 0.0,
         0.0, 0.0, 1.0,
    )
}

/// `A * B * C`, in which C is next to the point and so acts first.
pub fn left_to_right(steps: &[Matrix4<f32>]) -> Matrix4<f32> {
    steps.iter().product()
}

/// "Move the pivot to the origin, transform, move back", written from left to right.
pub fn pivot_backwards(pivot: Point3<f32>, m: &Matrix4<f32>) -> Matrix4<f32> {
    translation(-pivot.coords) * m * translation(pivot.coords)
}

/// Uses the short cut for rotations on a transform that may stretch or shear.
pub fn always_transpose(m: &Matrix4<f32>) -> Option<Matrix4<f32>> {
    Some(rigid_inverse(m))
}

/// Treats a normal as an arrow that is fixed in the material.
pub fn normals_as_vectors(m: &Matrix4<f32>) -> Matrix3<f32> {
    linear_part(m)
}

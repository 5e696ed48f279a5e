//! Transforms of the plane, as 3×3 matrices on `(x, y, 1)`.
//!
//! They are those of space with the row and the column for z struck out. [`to_plane`] and
//! [`from_plane`] go between the two, so whatever can be built in space can be built here:
//!
//! ```
//! use rasterbook::math::*;
//!
//! let mirror = to_plane(&reflection(Vector3::new(1.0, -1.0, 0.0)));
//! let both = translation_2d(Vector2::new(10.0, 0.0)) * mirror;
//! assert!((transform_point_2d(&both, Point2::new(1.0, 2.0)) - Point2::new(12.0, 1.0)).norm() < 1e-5);
//! ```

use crate::math::{Matrix3, Matrix4, Point2, Vector2};

/// The transform of the plane that takes the two axes and the origin to these (equation 3.7).
pub fn affine_2d([x_axis, y_axis]: [Vector2<f32>; 2], origin: Point2<f32>) -> Matrix3<f32> {
    Matrix3::from_columns(&[x_axis.push(0.0), y_axis.push(0.0), origin.coords.push(1.0)])
}

/// Moves every point of the plane by `offset`.
pub fn translation_2d(offset: Vector2<f32>) -> Matrix3<f32> {
    affine_2d([Vector2::x(), Vector2::y()], offset.into())
}

/// Stretches each axis of the plane by its factor, about the origin.
pub fn scaling_2d(factors: Vector2<f32>) -> Matrix3<f32> {
    Matrix3::from_diagonal(&factors.push(1.0))
}

/// Turns the plane about the origin, from x towards y (equation 3.2).
///
/// `x ↦ (cos θ, sin θ)` and `y ↦ (−sin θ, cos θ)`
pub fn rotation_2d(angle: f32) -> Matrix3<f32> {
    let (sin, cos) = angle.sin_cos();
    affine_2d([Vector2::new(cos, sin), Vector2::new(-sin, cos)], Point2::origin())
}

/// Where an affine transform of the plane takes a point.
pub fn transform_point_2d(m: &Matrix3<f32>, p: Point2<f32>) -> Point2<f32> {
    (m * p.coords.push(1.0)).xy().into()
}

/// Where it takes a vector, which no translation moves.
pub fn transform_vector_2d(m: &Matrix3<f32>, v: Vector2<f32>) -> Vector2<f32> {
    (m * v.push(0.0)).xy()
}

/// What a transform of space does to the plane z = 0, as seen along z.
pub fn to_plane(m: &Matrix4<f32>) -> Matrix3<f32> {
    m.remove_row(2).remove_column(2)
}

/// The transform of space that does this to x and y, and leaves z alone.
pub fn from_plane(m: &Matrix3<f32>) -> Matrix4<f32> {
    let mut space = m.insert_row(2, 0.0).insert_column(2, 0.0);
    space.m33 = 1.0;
    space
}

//! Wrong ways to build a camera. The laws reject each, and the demo can show each.

use rasterbook::math::{Matrix3, affine};
use rasterbook::prelude::*;
use rasterbook::render::{CameraError, camera};

/// Takes the cross product of two unit vectors to be a unit vector. Its length is the sine of
/// the angle between them.
pub fn short_axes(
    eye: Point3<f32>,
    target: Point3<f32>,
    up: Vector3<f32>,
) -> Result<[Vector3<f32>; 3], CameraError> {
    let [.., n] = camera::camera_axes(eye, target, up)?;
    let u = up.cross(&n) / up.norm();
    Ok([u, n.cross(&u), n])
}

/// Applies the camera's own rotation to the world, where it should undo it.
pub fn untransposed(eye: Point3<f32>, axes: [Vector3<f32>; 3]) -> Matrix4<f32> {
    let turn = Matrix3::from_columns(&axes);
    affine(turn, -(turn * eye.coords))
}

/// Passes z through unchanged, forgetting that it too will be divided by `w = −z`.
pub fn flat_depth(fov: f32, aspect: f32, near: f32, far: f32) -> Matrix4<f32> {
    let mut matrix = camera::perspective(fov, aspect, near, far);
    (matrix.m33, matrix.m34) = (1.0, 0.0);
    matrix
}

/// Scales x as it scales y, which is right only for a square picture.
pub fn no_aspect(fov: f32, _aspect: f32, near: f32, far: f32) -> Matrix4<f32> {
    camera::perspective(fov, 1.0, near, far)
}

/// Treats y as it treats x.
pub fn rows_upwards(point: Point2<f32>, size: Size) -> Point2<f32> {
    Point2::new(
        (1.0 + point.x) / 2.0 * size.width() as f32,
        (1.0 + point.y) / 2.0 * size.height() as f32,
    )
}

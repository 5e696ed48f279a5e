//! From clip space to the picture, and back.
//!
//! ```text
//! clip space ──÷ w──▶ normalised coordinates ──viewport──▶ pixels
//!
//!        (−1, 1) ┌───────┐ (1, 1)        (0, 0) ┌───────────┐
//!                │   +   │                      │     +     │
//!       (−1, −1) └───────┘ (1, −1)              └───────────┘ (width, height)
//! ```
//!
//! The rasterizer does both steps at once and snaps the result, in
//! [`ScreenPoint::from_clip`](crate::render::raster::ScreenPoint::from_clip).

use crate::math::{Matrix4, Point2, Point3, Vector4};
use crate::render::Size;

/// The normalised coordinates of a point of clip space (equation 6.5).
///
/// `(x/w, y/w, z/w)`
///
/// What the camera sees has each from −1 to 1. The result is `None` unless `w > 0` and it is finite:
/// a point level with the eye or behind it has no place in the picture.
pub fn normalised(clip: Vector4<f32>) -> Option<Point3<f32>> {
    let point = Point3::from(clip.xyz() / clip.w);
    (clip.w > 0.0 && point.iter().all(|c| c.is_finite())).then_some(point)
}

/// Where normalised `(x, y)` is in a picture, in pixels from its top left corner (equation 6.6).
///
/// `((1 + x) width/2, (1 − y) height/2)`
pub fn viewport(point: Point2<f32>, size: Size) -> Point2<f32> {
    let x = (1.0 + point.x) / 2.0 * size.width() as f32;
    let y = (1.0 - point.y) / 2.0 * size.height() as f32;
    Point2::new(x, y)
}

/// The point of the world that appears at `place`, in pixels, with this `depth` (equation 6.7).
///
/// `(q_x, q_y, q_z) / q_w`, where `q = world_to_clip⁻¹ (x, y, depth, 1)` for normalised `x` and `y`.
///
/// It is `None` if the matrix has no inverse, or the point is not finite.
pub fn unproject(
    world_to_clip: &Matrix4<f32>,
    size: Size,
    place: Point2<f32>,
    depth: f32,
) -> Option<Point3<f32>> {
    let x = 2.0 * place.x / size.width() as f32 - 1.0;
    let y = 1.0 - 2.0 * place.y / size.height() as f32;
    // f64, because far away q_w is a small difference of large numbers.
    let q = world_to_clip.cast::<f64>().try_inverse()? * Vector4::new(x, y, depth, 1.0).cast();
    let point = Point3::from((q.xyz() / q.w).cast::<f32>());
    point.iter().all(|c| c.is_finite()).then_some(point)
}

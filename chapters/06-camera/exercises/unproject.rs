//! Hard. Mark it with `cargo mark 6`, and see it with `--set version=my-unproject`.
//!
//! Solution: `rasterbook::render::camera::unproject`
//! Off limits: `Frustum`, `unproject_point`

use rasterbook::prelude::*;

/// The point of the world that appears at `place`, in pixels, with this `depth` (equation 6.7).
///
/// Run the whole journey backwards, for either kind of lens. `try_inverse` inverts a matrix. Return
/// `None` if there is no inverse, or if the point is infinitely far away. The demo draws the frustum
/// from your answers at the picture's corners.
pub fn unproject(
    world_to_clip: &Matrix4<f32>,
    size: Size,
    place: Point2<f32>,
    depth: f32,
) -> Option<Point3<f32>> {
    todo!()
}

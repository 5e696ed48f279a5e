//! Hard. Mark it with `cargo mark 10`, and see it with `--preset glint --set version=my-sphere-glint`.
//!
//! Solution: `rasterbook::geometry::sphere_glint`

use rasterbook::prelude::*;

/// The point of a sphere that mirrors `lamp` into `eye` (equation 10.8), to a thousandth of its radius.
///
/// Return `None` if either is inside the sphere, or the sphere stands between them. The lamp may be
/// very near the surface, or in the same place as the eye.
pub fn sphere_glint(
    center: Point3<f32>,
    radius: f32,
    lamp: Point3<f32>,
    eye: Point3<f32>,
) -> Option<Point3<f32>> {
    todo!()
}

//! Medium. Mark it with `cargo mark 5`, and see it with
//! `--preset normals --set version=my-corner-normals`.
//!
//! Solution: `rasterbook::geometry::corner_normals`
//! Off limits: `with_made_normals`

use rasterbook::geometry::face_normal;
use rasterbook::math::angle_between;
use rasterbook::prelude::*;

/// A unit normal for each corner of each triangle (equation 5.6).
///
/// Sum over the faces that have a corner at the same *position*, whatever its index, but leave out
/// those whose normal is more than `crease` radians from this triangle's. A triangle with no area
/// adds nothing to its neighbours, and its own normals may be anything.
pub fn corner_normals(
    positions: &[Point3<f32>],
    triangles: &[[u32; 3]],
    crease: f32,
) -> Vec<[Vector3<f32>; 3]> {
    todo!()
}

//! Hard. Mark it with `cargo mark 13`, and see it with `--preset tangents --set version=my-triangle-tangents`.
//!
//! Solution: `rasterbook::render::relief::tangents`

use rasterbook::prelude::*;

/// The unit vectors in a triangle's plane along which u grows while v stays, and along which v
/// grows while u stays (equation 13.2). The texture may be mirrored or slanted on it.
///
/// If the texture coordinates have no area, return two zero vectors.
pub fn triangle_tangents(positions: [Point3<f32>; 3], uvs: [Vector2<f32>; 3]) -> [Vector3<f32>; 2] {
    todo!()
}

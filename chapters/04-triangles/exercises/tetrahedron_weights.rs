//! Medium. Mark it with `cargo mark 4`, and see it with
//! `--preset tetrahedron --set version=my-tetrahedron-weights`.
//!
//! Solution: `rasterbook::math::tetrahedron_weights`
//! Off limits: `tetrahedron_volume`, `affine_inverse`, `try_inverse`

use rasterbook::math::Point3;

/// The weights of the four corners in `p`, or `None` if they lie in one plane (equation 4.10).
///
/// Mind the signs: swapping two corners of a tetrahedron negates its volume.
pub fn tetrahedron_weights([a, b, c, d]: [Point3<f32>; 4], p: Point3<f32>) -> Option<[f32; 4]> {
    todo!()
}

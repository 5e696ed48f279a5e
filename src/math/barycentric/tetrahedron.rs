//! Weights in a tetrahedron: the triangle's, with volumes in place of areas.

use super::shares_of;
use crate::math::Point3;

/// The volume of a tetrahedron (equation 4.10). It is positive if `a`, `b`, `c` run anticlockwise
/// as seen from `d`.
///
/// `((b − a) × (c − a))·(d − a) / 6`
pub fn tetrahedron_volume([a, b, c, d]: [Point3<f32>; 4]) -> f32 {
    (b - a).cross(&(c - a)).dot(&(d - a)) / 6.0
}

/// The four weights of `p` in a tetrahedron (equation 4.10). It is `None` if the corners lie in one
/// plane, as far as `f32` can tell, or if anything is not finite.
///
/// A corner's weight is the signed volume with `p` in that corner's place, over the whole volume.
pub fn tetrahedron_weights(corners: [Point3<f32>; 4], p: Point3<f32>) -> Option<[f32; 4]> {
    let parts = [0, 1, 2, 3].map(|k| {
        let mut part = corners;
        part[k] = p;
        tetrahedron_volume(part)
    });
    let edges: f32 = corners[1..].iter().map(|corner| (corner - corners[0]).norm()).product();
    shares_of(parts, tetrahedron_volume(corners), f32::EPSILON * edges)
}

/// Whether `p` is in a tetrahedron or on its surface: none of its weights is negative.
pub fn tetrahedron_contains(corners: [Point3<f32>; 4], p: Point3<f32>) -> bool {
    tetrahedron_weights(corners, p).is_some_and(|weights| weights.iter().all(|&share| share >= 0.0))
}

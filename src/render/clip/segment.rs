//! Clipping a line: two ways to find the part of a segment that is inside a [`Volume`].
//!
//! [`cohen_sutherland`] moves the ends, and [`liang_barsky`] narrows a range of the parameter `t`
//! in `a + t (b − a)`.

use super::{Volume, is_point};
use crate::math::Vector4;

/// The ends of the part of a segment that is inside, in their order. It is `None` if there is no
/// such part, or if an end is [not a point](is_point).
///
/// For each plane that has one end outside it, that end moves to the
/// [crossing](super::Plane::crossing). A plane that has both outside it leaves nothing.
pub fn cohen_sutherland(volume: &Volume, ends: [Vector4<f32>; 2]) -> Option<[Vector4<f32>; 2]> {
    ends.into_iter().all(is_point).then_some(())?;
    if volume.outcode(ends[0]) | volume.outcode(ends[1]) == 0 {
        return Some(ends);
    }
    let [mut a, mut b] = ends.map(|end| end.cast::<f64>());
    for plane in volume.planes() {
        match (plane.distance(&a) < 0.0, plane.distance(&b) < 0.0) {
            (true, true) => return None,
            (true, false) => a = plane.crossing(&a, &b),
            (false, true) => b = plane.crossing(&a, &b),
            (false, false) => {}
        }
    }
    Some([a.cast(), b.cast()])
}

/// The first and last `t`, from 0 to 1, for which `a + t (b − a)` is inside (equation 7.4). It is
/// `None` if there are none, or if an end is [not a point](is_point).
///
/// The same two numbers give any attribute at the new ends.
pub fn liang_barsky(volume: &Volume, ends: [Vector4<f32>; 2]) -> Option<[f64; 2]> {
    ends.into_iter().all(is_point).then_some(())?;
    let (mut enters, mut leaves) = (0.0f64, 1.0f64);
    for plane in volume.planes() {
        let [d_a, d_b] = ends.map(|end| plane.distance(&end.cast()));
        match (d_a < 0.0, d_b < 0.0) {
            (true, true) => return None,
            (true, false) => enters = enters.max(d_a / (d_a - d_b)),
            (false, true) => leaves = leaves.min(d_a / (d_a - d_b)),
            (false, false) => {}
        }
    }
    (enters <= leaves).then_some([enters, leaves])
}

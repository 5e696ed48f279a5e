//! Lengths, directions and angles.

use super::{Lanes, Vector3};

/// The vector of length 1 that points the way `v` does. The zero vector stays zero. The
/// length is squared on the way, so it must be between about 10⁻¹⁸ and 10¹⁸.
///
/// `v / ‖v‖`
#[inline(always)]
pub fn unit(v: Vector3<f32>) -> Vector3<f32> {
    v * (1.0 / v.dot(&v).at_least(f32::MIN_POSITIVE).sqrt())
}

/// Like [`unit()`] for a vector of any size, or `None` if it is zero or not finite.
pub fn direction_of(v: Vector3<f32>) -> Option<Vector3<f32>> {
    // Dividing by the largest component first keeps the squares from overflowing or vanishing.
    let scaled = v / v.amax();
    scaled.iter().all(|c| c.is_finite()).then(|| unit(scaled))
}

/// The mirror image of the direction `l` about the unit normal `n`. Both point away from the
/// surface, and so does the result.
///
/// `r = 2 (n·l) n − l`
#[inline(always)]
pub fn reflect(l: Vector3<f32>, n: Vector3<f32>) -> Vector3<f32> {
    n * (2.0 * n.dot(&l)) - l
}

/// The angle between two vectors, from 0 to π.
///
/// `θ = atan2(‖a × b‖, a·b)`, which unlike `acos` stays accurate near 0 and π.
pub fn angle_between(a: Vector3<f32>, b: Vector3<f32>) -> f32 {
    a.cross(&b).norm().atan2(a.dot(&b))
}

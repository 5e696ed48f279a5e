//! Lengths, directions, angles, and the two products of vectors.
//!
//! [`length`], [`dot`] and [`cross`] spell out what nalgebra's `v.norm()`, `a.dot(&b)` and
//! `a.cross(&b)` do. Use whichever reads better.

use super::{Lanes, Vector3};

/// The length of a vector, by Pythagoras (equation 2.1).
///
/// `‖v‖ = √(x² + y² + z²)`
#[inline(always)]
pub fn length(v: Vector3<f32>) -> f32 {
    dot(v, v).sqrt()
}

/// The dot product (equation 2.2). It is positive if the angle θ between the vectors is acute.
///
/// `a·b = aₓbₓ + a_y b_y + a_z b_z = ‖a‖ ‖b‖ cos θ`
#[inline(always)]
pub fn dot(a: Vector3<f32>, b: Vector3<f32>) -> f32 {
    a.x * b.x + a.y * b.y + a.z * b.z
}

/// The cross product (equation 2.4): perpendicular to both vectors by the right-hand rule, and as
/// long as their parallelogram is large.
///
/// `‖a × b‖ = ‖a‖ ‖b‖ sin θ`
#[inline(always)]
pub fn cross(a: Vector3<f32>, b: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
}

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

/// The part of `v` along `axis`, which is its *projection*, and the part across (equation 2.3).
/// The axis may have any length. It gives `None` if the axis has no direction.
///
/// `along = (v·u) u` with `u = axis / ‖axis‖`, and `across = v − along`
pub fn split_along(v: Vector3<f32>, axis: Vector3<f32>) -> Option<[Vector3<f32>; 2]> {
    let u = direction_of(axis)?;
    let along = u * dot(v, u);
    Some([along, v - along])
}

/// The mirror image of the direction `l` about the unit normal `n` (equation 10.4). Both point away
/// from the surface, and so does the result.
///
/// `r = 2 (n·l) n − l`
#[inline(always)]
pub fn reflect(l: Vector3<f32>, n: Vector3<f32>) -> Vector3<f32> {
    n * (2.0 * n.dot(&l)) - l
}

/// The angle between two vectors, from 0 to π (equation 2.6).
///
/// `θ = atan2(‖a × b‖, a·b)`, which unlike `acos` stays accurate near 0 and π.
pub fn angle_between(a: Vector3<f32>, b: Vector3<f32>) -> f32 {
    a.cross(&b).norm().atan2(a.dot(&b))
}

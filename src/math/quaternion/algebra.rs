//! The arithmetic of quaternions of any length, and of the complex numbers that they extend.

use super::{Quaternion, UnitQuaternion};
use crate::math::{Vector2, Vector3, Vector4, cross, dot};

/// Turns a vector of the plane anticlockwise, by multiplying complex numbers (equation 15.4).
///
/// `e^(iθ) (x + iy) = (x cos θ − y sin θ) + i (x sin θ + y cos θ)`
#[inline]
pub fn turn_in_plane(v: Vector2<f32>, angle: f32) -> Vector2<f32> {
    let (sin, cos) = angle.sin_cos();
    Vector2::new(v.x * cos - v.y * sin, v.x * sin + v.y * cos)
}

/// The sum, part by part, as `p + q` gives it. It does not combine rotations: [`product`] does.
#[inline(always)]
pub fn sum(p: Quaternion<f32>, q: Quaternion<f32>) -> Quaternion<f32> {
    Quaternion::from(p.coords + q.coords)
}

/// Hamilton's product `p q` (equation 15.5), which follows from `i² = j² = k² = ijk = −1`.
///
/// `(s, u)(t, v) = (s t − u·v, s v + t u + u × v)`
#[inline(always)]
pub fn product(p: Quaternion<f32>, q: Quaternion<f32>) -> Quaternion<f32> {
    // Multiplying by i, j or k only shuffles the parts of q and changes signs. The order is x, y, z, w.
    let iq = Vector4::new(q.w, -q.k, q.j, -q.i);
    let jq = Vector4::new(q.k, q.w, -q.i, -q.j);
    let kq = Vector4::new(-q.j, q.i, q.w, -q.k);
    Quaternion::from((q.coords * p.w + iq * p.i) + (jq * p.j + kq * p.k))
}

/// The conjugate (equation 15.6).
///
/// `(w, u)* = (w, −u)`
#[inline(always)]
pub fn conjugate(q: Quaternion<f32>) -> Quaternion<f32> {
    Quaternion::new(q.w, -q.i, -q.j, -q.k)
}

/// The dot product of two quaternions as vectors of four numbers. For rotations it is the cosine
/// of half the turn from one to the other.
#[inline(always)]
pub fn inner(p: Quaternion<f32>, q: Quaternion<f32>) -> f32 {
    (p.i * q.i + p.k * q.k) + (p.j * q.j + p.w * q.w)
}

/// The norm, or length (equation 15.6).
///
/// `‖q‖ = √(q q*) = √(w² + x² + y² + z²)`
#[inline(always)]
pub fn norm(q: Quaternion<f32>) -> f32 {
    inner(q, q).sqrt()
}

/// `‖q‖²`, if it is safe to divide by.
#[inline(always)]
fn divisor(q: Quaternion<f32>) -> Option<f32> {
    Some(inner(q, q)).filter(|squared| (f32::MIN_POSITIVE..=f32::MAX).contains(squared))
}

/// The quaternion whose product with `q` is 1, on either side (equation 15.6). It gives `None`
/// unless the length of `q` is between about 10⁻¹⁹ and 10¹⁹.
///
/// `q⁻¹ = q* / ‖q‖²`
#[inline(always)]
pub fn inverse(q: Quaternion<f32>) -> Option<Quaternion<f32>> {
    let squared = divisor(q)?;
    Some(q.coords.component_div(&Vector4::new(-squared, -squared, -squared, squared)).into())
}

/// The rotation `q / ‖q‖`. It gives `None` where [`inverse`] does.
#[inline(always)]
pub fn normalize(q: Quaternion<f32>) -> Option<UnitQuaternion<f32>> {
    Some(UnitQuaternion::new_unchecked(q / divisor(q)?.sqrt()))
}

/// `q v q*` as two products, `q v = (s, t)` and then `(s, t) q*`, with `v` as the quaternion `(0, v)` (equation 15.7). It turns `v`, and
/// stretches it by `‖q‖²`. For a rotation, [`rotate`](super::rotate) does the same with less work.
#[inline(always)]
pub fn sandwich(q: Quaternion<f32>, v: Vector3<f32>) -> Vector3<f32> {
    let (w, u) = (q.w, q.imag());
    let (s, t) = (-dot(u, v), v * w + cross(u, v));
    t * w - u * s + cross(u, t)
}

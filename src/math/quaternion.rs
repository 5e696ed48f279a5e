//! Quaternions, and rotations as quaternions of length 1.
//!
//! A quaternion `w + xi + yj + zk` is written `(w, u)`, with the *scalar part* `w` and the *vector
//! part* `u = (x, y, z)`. The types are nalgebra's. `Quaternion::new` takes `w` first, but `coords`
//! stores it last.
//!
//! ```
//! use rasterbook::math::{Vector3, quaternion::*};
//!
//! let quarter = from_axis_angle(Vector3::z(), 90_f32.to_radians());
//! assert!((rotate(quarter, Vector3::x()) - Vector3::y()).norm() < 1e-6);
//! let eighth = slerp(UnitQuaternion::identity(), quarter, 0.5);
//! assert!(angle_apart(compose(eighth, eighth), quarter) < 1e-6);
//! ```

mod algebra;
mod blend;
mod matrix;

pub use algebra::*;
pub use blend::*;
pub use matrix::*;
pub use nalgebra::{Quaternion, UnitQuaternion};

use super::{Vector3, cross, direction_of, dot, length, unit};

/// Whether a vector can be divided by its [`length`] as it stands. If not, it needs [`direction_of`].
#[inline(always)]
fn is_moderate(v: Vector3<f32>) -> bool {
    (1e-30..1e30).contains(&dot(v, v))
}

/// The turn by `angle` about `axis`, anticlockwise as seen from its tip (equation 15.7). The axis
/// may have any length. One that is zero or not finite turns nothing.
///
/// `q = (cos(θ/2), a sin(θ/2))`, for the unit axis `a`
#[inline(always)]
pub fn from_axis_angle(axis: Vector3<f32>, angle: f32) -> UnitQuaternion<f32> {
    let (sin, cos) = (angle / 2.0).sin_cos();
    let a = if is_moderate(axis) { Some(axis / length(axis)) } else { direction_of(axis) };
    let Some(a) = a else { return UnitQuaternion::identity() };
    UnitQuaternion::new_unchecked(Quaternion::from_parts(cos, a * sin))
}

/// The unit axis of a rotation, and its angle from 0 to π (equation 15.9). If there is no turn then
/// any axis would do, and it gives x.
///
/// `θ = 2 atan(‖u‖ / w)` and `a = u / ‖u‖`, for whichever of `q` and `−q` has `w ≥ 0`
#[inline]
pub fn to_axis_angle(q: UnitQuaternion<f32>) -> (Vector3<f32>, f32) {
    let (w, u) = (q.w.abs(), q.imag() * 1_f32.copysign(q.w));
    let sin = length(u);
    if sin < 1e-18 {
        return (Vector3::x(), 0.0);
    }
    (u / sin, 2.0 * (sin / w).atan())
}

/// Where the rotation `q = (w, u)` takes a vector (equation 15.8).
///
/// `q v q* = v + w t + u × t`, with `t = 2 u × v`
#[inline(always)]
pub fn rotate(q: UnitQuaternion<f32>, v: Vector3<f32>) -> Vector3<f32> {
    let (w, u) = (q.w, q.imag());
    let t = cross(u, v) * 2.0;
    t * w + cross(u, t) + v
}

/// The rotation that does `first` and then `second`, both about fixed axes: their [`product`].
/// Rounding builds up in the length, so [`normalize`] a rotation that is composed over and over.
#[inline(always)]
pub fn compose(second: UnitQuaternion<f32>, first: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(product(*second, *first))
}

/// The rotation that undoes `q`. At length 1 the [`inverse`] is the [`conjugate`].
#[inline(always)]
pub fn inverse_rotation(q: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(conjugate(*q))
}

/// The angle of the shortest turn from one orientation to another, from 0 to π.
#[inline]
pub fn angle_apart(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>) -> f32 {
    to_axis_angle(compose(b, inverse_rotation(a))).1
}

/// The shortest turn that takes the direction of `from` to that of `to` (equation 15.10). Opposite
/// vectors give a half turn about some perpendicular axis. If either has no direction, nothing turns.
///
/// `q = (1 + a·b, a × b)` scaled to length 1, for the unit directions `a` and `b`
#[inline(always)]
pub fn between(from: Vector3<f32>, to: Vector3<f32>) -> UnitQuaternion<f32> {
    if is_moderate(from) && is_moderate(to) {
        return between_units(from / length(from), to / length(to));
    }
    // Passing copies on leaves `from` and `to` in registers for the usual case above.
    let direction = |v: Vector3<f32>| direction_of(Vector3::new(v.x, v.y, v.z));
    let directions = direction(from).zip(direction(to));
    directions.map_or(UnitQuaternion::identity(), |(a, b)| between_units(a, b))
}

/// [`between`] for unit vectors (equation 15.10).
#[inline(always)]
fn between_units(a: Vector3<f32>, b: Vector3<f32>) -> UnitQuaternion<f32> {
    // With h = a + b, 1 + a·b = h·h / 2 and a × b = a × h. These keep their digits as b nears −a.
    let h = a + b;
    let q = Quaternion::from_parts(dot(h, h) / 2.0, cross(a, h));
    if q.w < 1e-12 {
        let aside = if a.x.abs() < 0.5 { Vector3::x() } else { Vector3::y() };
        return UnitQuaternion::new_unchecked(Quaternion::from_imag(unit(cross(a, aside))));
    }
    UnitQuaternion::new_unchecked(q / norm(q))
}

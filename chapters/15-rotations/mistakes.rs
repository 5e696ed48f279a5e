//! Wrong ways to turn. The laws reject each, and the demo can show each.

use rasterbook::math::euler::{self, Order};
use rasterbook::math::quaternion::{self, Quaternion, UnitQuaternion};
use rasterbook::math::{Matrix3, Vector3};

/// Reads α from the last column and γ from the first row. In gimbal lock all four entries are
/// rounding error, and nothing makes the two angles agree.
pub fn separate_angles(order: Order, m: &Matrix3<f32>) -> [f32; 3] {
    let ([i, j, k], hand) = (order.indices(), order.handedness());
    let alpha = hand * (-m[(j, k)]).atan2(m[(k, k)]);
    let gamma = hand * (-m[(i, j)]).atan2(m[(i, i)]);
    [alpha, euler::from_matrix(order, m)[1], gamma]
}

/// Has `v × u` for `u × v`, which makes `ij = −k` and gives `q p` for `p q`.
pub fn swapped_product(p: Quaternion<f32>, q: Quaternion<f32>) -> Quaternion<f32> {
    let (s, u, t, v) = (p.w, p.imag(), q.w, q.imag());
    Quaternion::from_parts(s * t - u.dot(&v), v * s + u * t + v.cross(&u))
}

/// `(cos θ, a sin θ)`, by analogy with the plane. But `q v q*` uses the angle twice.
pub fn full_angle(axis: Vector3<f32>, angle: f32) -> UnitQuaternion<f32> {
    quaternion::from_axis_angle(axis, 2.0 * angle)
}

/// Takes `w` from the trace and divides by it, however small it is.
pub fn trace_only(m: &Matrix3<f32>) -> UnitQuaternion<f32> {
    let w = (1.0 + m.trace()).max(1e-12).sqrt() / 2.0;
    let u = Vector3::new(m.m32 - m.m23, m.m13 - m.m31, m.m21 - m.m12) / (4.0 * w);
    UnitQuaternion::new_normalize(Quaternion::from_parts(w, u))
}

/// Goes from `a` to `b` on the sphere of quaternions, even when `−b` is nearer.
pub fn long_way(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>, t: f32) -> UnitQuaternion<f32> {
    let omega = a.dot(&b).clamp(-1.0, 1.0).acos();
    quaternion::normalize(*a * ((1.0 - t) * omega).sin() + *b * (t * omega).sin()).unwrap_or(a)
}

//! The orientations between two others.

use super::{Quaternion, UnitQuaternion, inner, norm};

/// Whichever of `q` and `−q` is nearer to `near`. Both are the same rotation.
#[inline(always)]
pub fn same_side(q: UnitQuaternion<f32>, near: UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(*q * 1_f32.copysign(inner(*q, *near)))
}

/// The orientation a fraction `t` of the way along the chord from `a` to `b`, by the shorter way
/// (equation 15.13). It follows the path of [`slerp`] for less work, but hurries in the middle.
///
/// `(1 − t) a + t b`, scaled to length 1
#[inline]
pub fn nlerp(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>, t: f32) -> UnitQuaternion<f32> {
    let on_chord = *a * (1.0 - t) + *same_side(b, a) * t;
    UnitQuaternion::new_unchecked(on_chord / norm(on_chord))
}

/// The orientation a fraction `t` of the way from `a` to `b`, turning at a steady rate about one
/// axis, by the shorter way (equation 15.14). Outside 0 to 1 the turn carries on.
///
/// `a cos tΩ + c sin tΩ`, where `cos Ω = a·b` and `c = (b − a cos Ω) / sin Ω`
#[inline(always)]
pub fn slerp(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>, t: f32) -> UnitQuaternion<f32> {
    let cos = inner(*a, *b).abs();
    let across: Quaternion<f32> = *same_side(b, a) - *a * cos;
    let sin = norm(across);
    if sin == 0.0 {
        return a;
    }
    // The cosine of a small angle has lost its digits, and may even have been rounded past 1.
    let omega = if cos < 0.99 { cos.acos() } else { sin.asin() };
    let (sin_t, cos_t) = (t * omega).sin_cos();
    UnitQuaternion::new_unchecked(*a * cos_t + across * (sin_t / sin))
}

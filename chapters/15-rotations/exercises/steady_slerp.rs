//! Medium. Mark it with `cargo mark 15`, and see it with
//! `--preset race --set version=my-steady-slerp`.
//!
//! Solution: `rasterbook::math::quaternion::slerp`
//! Off limits: `try_slerp`, `powf`

use rasterbook::math::quaternion::{UnitQuaternion, inner, norm};

/// The orientation a fraction `t` of the way from `a` to `b`, at a steady rate and by the shorter
/// way (equation 15.14). `t` is from 0 to 1.
///
/// `*a` is a plain quaternion that can be scaled and added, and `UnitQuaternion::new_normalize`
/// goes back. Expect `b` to be `a`, or `−a`, or a hair away from either.
pub fn steady_slerp(a: UnitQuaternion<f32>, b: UnitQuaternion<f32>, t: f32) -> UnitQuaternion<f32> {
    todo!()
}

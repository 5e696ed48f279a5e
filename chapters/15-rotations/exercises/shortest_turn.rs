//! Hard. Mark it with `cargo mark 15`, and see it with `--set version=my-shortest-turn` in
//! `--preset aim` and `--preset trips`.
//!
//! Solution: `rasterbook::math::quaternion::between`
//! Off limits: `rotation_between`, `rotation_between_axis`, `scaled_rotation_between`

use rasterbook::math::quaternion::{Quaternion, UnitQuaternion};
use rasterbook::math::{Vector3, cross, direction_of, dot};

/// The shortest turn that takes the direction of `from` to that of `to` (equation 15.10).
///
/// The vectors have any length. If either is zero, turn nothing. If they are opposite, any half
/// turn that works will do. The hard part is *nearly* opposite, where you must still land within
/// 0.0001 radians of the target.
pub fn shortest_turn(from: Vector3<f32>, to: Vector3<f32>) -> UnitQuaternion<f32> {
    todo!()
}

//! Medium. Mark it with `cargo mark 19`, and see it with
//! `--preset jelly --set version=my-spring-force`.
//!
//! Solution: `rasterbook::sim::springs::spring_force`

use rasterbook::prelude::*;
use rasterbook::sim::springs::Gains;

/// The force on end `a` of a damped spring whose rest length is `rest` (equation 19.1).
///
/// `offset` is `b − a`, and `velocity` is `v_b − v_a`. If the ends coincide, return zero.
pub fn spring_force(
    gains: Gains,
    rest: f32,
    offset: Vector3<f32>,
    velocity: Vector3<f32>,
) -> Vector3<f32> {
    todo!()
}

//! Wrong springs. The laws reject each, and the demo can show each.

use rasterbook::prelude::*;
use rasterbook::sim::springs::{self, Bend, Gains};

/// Takes the spring's sign from the force on `a`, and the damper's from the force on `b`.
pub fn damper_sign(
    gains: Gains,
    rest: f32,
    offset: Vector3<f32>,
    velocity: Vector3<f32>,
) -> Vector3<f32> {
    springs::spring_force(gains, rest, offset, -velocity)
}

/// Resists all relative motion, and not only the part that changes the length.
pub fn whole_velocity(
    gains: Gains,
    rest: f32,
    offset: Vector3<f32>,
    velocity: Vector3<f32>,
) -> Vector3<f32> {
    springs::spring_force(gains, rest, offset, Vector3::zeros()) + velocity * gains.damping
}

/// `k (θ − θ_d) − c (θ̇ − θ̇_d)`: only one of the two minus signs.
pub fn pushes_away(gains: Gains, now: [f32; 2], target: [f32; 2]) -> f32 {
    gains.stiffness * (now[0] - target[0]) - gains.damping * (now[1] - target[1])
}

/// Pushes the wings, and forgets that they push back on the edge.
pub fn wings_only(corners: [Point3<f32>; 4]) -> Option<Bend> {
    let mut bend = springs::hinge_bend(corners)?;
    bend.gradient[..2].fill(Vector3::zeros());
    Some(bend)
}

/// The limit of an undamped spring, in the belief that a damper can only help.
pub fn damping_is_safe(lambda: f64, _gamma: f64) -> f64 {
    2.0 / lambda.sqrt()
}

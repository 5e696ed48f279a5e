//! Wrong ways to move things. The laws reject each, and the demo can show each.

use rasterbook::math::Vector3;
use rasterbook::sim::integrate::{State, Unsolved};

use super::{Field, Particle};

/// Divides by the distance squared, and forgets that the offset is itself a distance long.
pub fn long_direction(offset: Vector3<f64>, strength: f64, softening: f64) -> Vector3<f64> {
    offset * strength / (offset.norm_squared() + softening * softening).max(1e-30)
}

/// The right two lines, in the wrong order.
pub fn old_velocity(motion: &mut Particle, h: f64, acceleration: Field<Vector3<f64>>) {
    let a = acceleration(motion);
    motion.position += h * motion.velocity;
    motion.velocity += h * a;
}

/// The school formulas for a constant acceleration, used when it is not constant.
pub fn stale_kick(motion: &mut Particle, h: f64, acceleration: Field<Vector3<f64>>) {
    let a = acceleration(motion);
    motion.position += h * motion.velocity + 0.5 * h * h * a;
    motion.velocity += h * a;
}

/// Weighs the slopes 1, 1, 1, 1 and not 1, 2, 2, 1.
pub fn even_weights(y: &mut Particle, h: f64, f: Field<Particle>) {
    let k1 = f(y);
    let k2 = f(&y.plus(&k1, h / 2.0));
    let k3 = f(&y.plus(&k2, h / 2.0));
    let k4 = f(&y.plus(&k3, h));
    [k1, k2, k3, k4].iter().for_each(|k| y.add_scaled(k, h / 4.0));
}

/// Feeds each guess back into the equation, which multiplies its error by h²k/m.
pub fn fixed_point(
    motion: &mut Particle,
    h: f64,
    acceleration: Field<Vector3<f64>>,
) -> Result<(), Unsolved> {
    let start = *motion;
    for _ in 0..8 {
        motion.velocity = start.velocity + h * acceleration(motion);
        motion.position = start.position + h * motion.velocity;
    }
    Ok(())
}

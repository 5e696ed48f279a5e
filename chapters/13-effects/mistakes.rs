//! Wrong effects. The laws reject each, and the demo can show each.

use std::f32::consts::TAU;

use rasterbook::prelude::*;
use rasterbook::render::environment::panorama_uv;

/// Loses the minus signs.
pub fn uphill_normal(slopes: Vector2<f32>) -> Vector3<f32> {
    unit(slopes.push(1.0))
}

/// Takes any two directions in the triangle's plane, without asking the texture coordinates.
pub fn first_side([a, b, c]: [Point3<f32>; 3], _: [Vector2<f32>; 3]) -> [Vector3<f32>; 2] {
    [unit(b - a), unit((b - a).cross(&(c - a)).cross(&(b - a)))]
}

/// The arctangent of a quotient, which spans only half a turn.
pub fn half_turn(direction: Vector3<f32>) -> Vector2<f32> {
    Vector2::new(0.5 + (direction.x / -direction.z).atan() / TAU, panorama_uv(direction).y)
}

/// Filters the shadow map like a picture, and then tests once.
pub fn mixed_depths(stored: [f32; 4], depth: f32, s: f32, t: f32) -> f32 {
    let [a, b, c, d] = stored.map(|depth| depth.min(1.0));
    f32::from(lerp(lerp(a, b, s), lerp(c, d, s), t) >= depth)
}

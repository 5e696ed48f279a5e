//! Wrong ways to work with curves. The laws reject each, and the demo can show each.

use rasterbook::math::curve::{self, ArcLength, Cubic};
use rasterbook::math::{Point2, Vector2};

/// Counts one route to each control point, where there are C(n, i).
pub fn no_binomial(n: u8, i: u8, u: f32) -> f32 {
    u.powi(i.into()) * (1.0 - u).powi(i32::from(n) - i32::from(i))
}

/// Asks about the straight line between each curve's ends, which does not hold the curve.
pub fn chords_only(a: Cubic<2>, b: Cubic<2>) -> bool {
    curve::hulls_apart([a[0], a[0], a[3], a[3]], [b[0], b[0], b[3], b[3]])
}

/// Takes the handle to be the tangent, when it is a third of it.
pub fn whole_tangent([p0, p1]: [Point2<f32>; 2], [v0, v1]: [Vector2<f32>; 2], h: f32) -> Cubic<2> {
    [p0, p0 + v0 * h, p1 - v1 * h, p1]
}

/// Right only for a leg that takes one second.
pub fn no_duration([p0, p1]: [Point2<f32>; 2], [v0, v1]: [Vector2<f32>; 2], _: f32) -> Cubic<2> {
    [p0, p0 + v0 / 3.0, p1 - v1 / 3.0, p1]
}

/// Supposes that half of the length is reached at u = ½.
pub fn parameter_as_distance(table: &ArcLength, distance: f32) -> f32 {
    if table.total() > 0.0 { distance / table.total() } else { 0.0 }
}

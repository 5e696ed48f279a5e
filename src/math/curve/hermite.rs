//! The Hermite form: a cubic given by where it starts and ends, and by its velocity at each.

use super::{Cubic, Point, Vector};

/// The control points of the cubic that goes from `p₀` to `p₁` in `duration` seconds, leaving with
/// the velocity `v₀` and arriving with `v₁` (equation 16.8).
///
/// `p₀, p₀ + h v₀/3, p₁ − h v₁/3, p₁`, where `h` is the duration
pub fn hermite_to_bezier<const D: usize>(
    [p0, p1]: [Point<D>; 2],
    [v0, v1]: [Vector<D>; 2],
    duration: f32,
) -> Cubic<D> {
    [p0, p0 + v0 * (duration / 3.0), p1 - v1 * (duration / 3.0), p1]
}

/// The point of that cubic when a share `u` of its duration `h` has passed (equation 16.9).
///
/// `p = p₀ + (3u² − 2u³)(p₁ − p₀) + h u(1 − u)² v₀ − h u²(1 − u) v₁`
pub fn hermite<const D: usize>(
    [p0, p1]: [Point<D>; 2],
    [v0, v1]: [Vector<D>; 2],
    duration: f32,
    u: f32,
) -> Point<D> {
    let eased = super::between(p0, p1, u * u * (3.0 - 2.0 * u));
    eased + (v0 * (1.0 - u) - v1 * u) * (duration * u * (1.0 - u))
}

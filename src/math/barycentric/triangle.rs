//! From a point to its weights in a triangle, and whether it is inside.
//!
//! ```text
//!         c            Each corner's weight is the share of the area that lies opposite it:
//!        /|\           λ₀ for a, λ₁ for b and λ₂ for c. Outside the triangle an area is
//!       / | \          turned over, and its weight is negative.
//!      /λ₁p λ₀\
//!     / / λ₂ \ \
//!    a ───────── b
//! ```
//!
//! A triangle whose corners lie on one line is *degenerate*. It has no weights and holds no point.
//! The same goes for one so thin that its area is lost in rounding, and for anything not finite.
//! Lengths are raised to the fourth power in space, so there they must be from about 10⁻⁹ to 10⁹.

use super::{point_at_weights, shares_of};
use crate::math::{Point2, Point3};

/// The area of a triangle, which is negative if it runs clockwise with y up (equation 4.2).
///
/// `(uₓ vᵧ − uᵧ vₓ) / 2`, for `u = b − a` and `v = c − a`.
pub fn triangle_area([a, b, c]: [Point2<f32>; 3]) -> f32 {
    let (u, v) = (b - a, c - a);
    (u.x * v.y - u.y * v.x) / 2.0
}

/// The weights of `p` in a triangle of the plane (equation 4.3), or `None` if that is degenerate.
///
/// `λ₀ = [p b c] / [a b c]`, and likewise round the triangle, where brackets are signed areas.
///
/// ```
/// use rasterbook::math::{Point2, weights_by_areas};
///
/// let triangle = [[1.0, 1.0], [7.0, 3.0], [3.0, 5.0]].map(Point2::from);
/// assert_eq!(weights_by_areas(triangle, Point2::new(4.0, 3.0)), Some([0.3, 0.4, 0.3]));
/// ```
pub fn weights_by_areas([a, b, c]: [Point2<f32>; 3], p: Point2<f32>) -> Option<[f32; 3]> {
    // With `p` first, two triangles that share an edge get exactly opposite areas for it.
    let parts = [[p, b, c], [p, c, a], [p, a, b]].map(triangle_area);

    // The area is a difference of two products, and carries the rounding of both.
    let (u, v) = (b - a, c - a);
    let noise = f32::EPSILON * ((u.x * v.y).abs() + (u.y * v.x).abs());
    shares_of(parts, triangle_area([a, b, c]), noise)
}

/// Whether `p` is in a triangle or on its border, whichever way it winds (equation 4.4).
pub fn triangle_contains(triangle: [Point2<f32>; 3], p: Point2<f32>) -> bool {
    weights_by_areas(triangle, p).is_some_and(|weights| weights.iter().all(|&share| share >= 0.0))
}

/// The weights of the point of a triangle's plane that is nearest to `p` (equation 4.5). It is
/// `None` if the angle at `a` is within about 0.001 of 0 or π, where no digit could be trusted.
///
/// `s = ((v·v)(w·u) − (u·v)(w·v)) / D` and `t = ((u·u)(w·v) − (u·v)(w·u)) / D`, where
/// `D = (u·u)(v·v) − (u·v)²`, and `u`, `v` and `w` run from `a` to `b`, `c` and `p`.
pub fn weights_by_dots([a, b, c]: [Point3<f32>; 3], p: Point3<f32>) -> Option<[f32; 3]> {
    let (u, v, w) = (b - a, c - a, p - a);
    let (uu, uv, vv) = (u.dot(&u), u.dot(&v), v.dot(&v));
    let (wu, wv) = (w.dot(&u), w.dot(&v));
    let noise = 8.0 * f32::EPSILON * uu * vv;
    let [s, t] = shares_of([vv * wu - uv * wv, uu * wv - uv * wu], uu * vv - uv * uv, noise)?;
    Some([1.0 - s - t, s, t])
}

/// The same weights as [`weights_by_dots`], but from areas, which keep their accuracy on far thinner
/// triangles (equation 4.6).
///
/// `λ₀ = n·((b − p) × (c − p)) / n·n`, and likewise round the triangle, for `n = (b − a) × (c − a)`.
pub fn weights_by_areas_3d([a, b, c]: [Point3<f32>; 3], p: Point3<f32>) -> Option<[f32; 3]> {
    let (u, v) = (b - a, c - a);
    let n = u.cross(&v);
    let parts = [(b, c), (c, a), (a, b)].map(|(from, to)| n.dot(&(from - p).cross(&(to - p))));
    let noise = (4.0 * f32::EPSILON).powi(2) * u.dot(&u) * v.dot(&v);
    shares_of(parts, n.dot(&n), noise)
}

/// Whether `p` is over a triangle in space, and no farther than `tolerance` from its plane
/// (equation 4.7).
pub fn triangle_contains_3d(triangle: [Point3<f32>; 3], p: Point3<f32>, tolerance: f32) -> bool {
    weights_by_areas_3d(triangle, p).is_some_and(|weights| {
        let height = (p - point_at_weights(triangle, weights)).norm();
        weights.iter().all(|&share| share >= 0.0) && height <= tolerance
    })
}

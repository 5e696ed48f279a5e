//! Bézier curves: `N` control points make a curve of degree `n = N − 1`, as `u` runs from 0 to 1.
//!
//! ```text
//!      b₁ ·───────· b₂      The curve leaves b₀ towards b₁,
//!        ╱ ╭─────╮ ╲        arrives at b₃ from b₂,
//!       ╱╭─╯     ╰─╮╲       and stays among the four.
//!   b₀ ●╯           ╰● b₃
//! ```
//!
//! The control points are an array, so nothing is allocated, and an empty list does not compile.

use super::{Point, Vector};

/// The point a share `u` of the way from `a` to `b`. Unlike [`lerp`](crate::math::lerp), it gives
/// exactly `b` at `u = 1`, so curves that share an end meet without a crack.
#[inline(always)]
pub fn between<const D: usize>(a: Point<D>, b: Point<D>, u: f32) -> Point<D> {
    a * (1.0 - u) + b.coords * u
}

/// One round of de Casteljau's construction (equation 16.3): each point but the last moves a share
/// `u` of the way to the next.
///
/// `bᵢ ← (1 − u) bᵢ + u bᵢ₊₁`
#[inline(always)]
pub fn casteljau_round<const D: usize>(points: &mut [Point<D>], u: f32) {
    for i in 1..points.len() {
        points[i - 1] = between(points[i - 1], points[i], u);
    }
}

/// The point of a Bézier curve at `u`, by rounds of interpolation until one point is left (equation
/// 16.3). Outside 0 to 1 it follows the same polynomial.
#[inline]
pub fn de_casteljau<const D: usize, const N: usize>(mut points: [Point<D>; N], u: f32) -> Point<D> {
    const { assert!(N > 0, "a curve needs a control point") };
    for count in (2..=N).rev() {
        casteljau_round(&mut points[..count], u);
    }
    points[0]
}

/// Bernstein's weight for control point `i` of a curve of degree `n` (equation 16.4). It is 0 if
/// `i > n`.
///
/// `Bᵢⁿ(u) = C(n, i) uⁱ (1 − u)ⁿ⁻ⁱ`
pub fn bernstein(n: u8, i: u8, u: f32) -> f32 {
    let Some(rest) = n.checked_sub(i) else { return 0.0 };
    let routes: f64 = (0..i).map(|k| f64::from(n - k) / f64::from(k + 1)).product();
    let u = f64::from(u);
    (routes * u.powi(i.into()) * (1.0 - u).powi(rest.into())) as f32
}

/// The derivative of a Bézier curve with respect to `u` (equation 16.5). It is a Bézier curve too,
/// whose control points are the steps between these. Divide by a duration to get a velocity.
///
/// `b′(u) = n Σ Bᵢⁿ⁻¹(u) (bᵢ₊₁ − bᵢ)`
pub fn bezier_tangent<const D: usize, const N: usize>(
    mut points: [Point<D>; N],
    u: f32,
) -> Vector<D> {
    if N < 2 {
        return Vector::zeros();
    }
    for i in 1..N {
        points[i - 1] = (points[i] - points[i - 1]).into();
    }
    for count in (2..N).rev() {
        casteljau_round(&mut points[..count], u);
    }
    points[0].coords * (N - 1) as f32
}

/// The control points of the part of a curve before `u`, and of the part after (equation 16.6).
/// Both run the way that the curve does.
///
/// They are the first point of each round of the construction, and the last.
pub fn split_bezier<const D: usize, const N: usize>(
    mut points: [Point<D>; N],
    u: f32,
) -> [[Point<D>; N]; 2] {
    let mut before = points;
    for round in 1..N {
        // A round leaves its last point behind, just where the second part wants it.
        casteljau_round(&mut points[..=N - round], u);
        before[round] = points[0];
    }
    [before, points]
}

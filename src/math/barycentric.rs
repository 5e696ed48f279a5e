//! Weighted means of corners, and the regions that they fill.
//!
//! Every point of a triangle is `λ₀ p₀ + λ₁ p₁ + λ₂ p₂` for one set of *barycentric weights*, or
//! shares, that sum to 1.
//!
//! The same weights mix anything else that is known at the corners: a colour, a normal,
//! a texture coordinate.

mod polygon;
mod tetrahedron;
mod triangle;

use std::ops::{Add, Mul, Sub};

pub use polygon::*;
pub use tetrahedron::*;
pub use triangle::*;

use super::Point3;

/// The value a fraction `t` of the way from `a` to `b`.
///
/// `a + t (b − a)`
#[inline(always)]
pub fn lerp<T>(a: T, b: T, t: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    a + (b - a) * t
}

/// The value inside a triangle, from its values at the corners and the barycentric weights.
///
/// `λ₀ a₀ + λ₁ a₁ + λ₂ a₂` (equation 4.1)
#[inline(always)]
pub fn interpolate<T, W>([a0, a1, a2]: [T; 3], [share0, share1, share2]: [W; 3]) -> T
where
    T: Add<Output = T> + Mul<W, Output = T>,
{
    a0 * share0 + a1 * share1 + a2 * share2
}

/// The point that has these weights in a triangle (equation 4.1). They should sum to 1.
pub fn point_at_weights(triangle: [Point3<f32>; 3], weights: [f32; 3]) -> Point3<f32> {
    interpolate(triangle.map(|corner| corner.coords), weights).into()
}

/// Each part over the whole. It is `None` if the whole is no larger than the `noise` that rounding
/// may have left in it, or if anything is not finite.
fn shares_of<const N: usize>(parts: [f32; N], whole: f32, noise: f32) -> Option<[f32; N]> {
    let shares = parts.map(|part| part / whole);
    let sound = whole.abs() > noise && whole.is_normal();
    (sound && shares.iter().all(|share| share.is_finite())).then_some(shares)
}

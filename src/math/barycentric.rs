//! Weighted means of two and of three things.
//!
//! Every point of a triangle is `λ₀ p₀ + λ₁ p₁ + λ₂ p₂` for one set of *barycentric weights*, or
//! shares, that sum to 1.
//!
//! The same weights mix anything else that is known at the corners: a colour, a normal,
//! a texture coordinate.

use std::ops::{Add, Mul, Sub};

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
/// `λ₀ a₀ + λ₁ a₁ + λ₂ a₂`
#[inline(always)]
pub fn interpolate<T, W>([a0, a1, a2]: [T; 3], [share0, share1, share2]: [W; 3]) -> T
where
    T: Add<Output = T> + Mul<W, Output = T>,
{
    a0 * share0 + a1 * share1 + a2 * share2
}

//! Powers, logarithms and sines that a compiler can vectorise.
//!
//! `f32::powf`, `sin` and their kin are calls into the system's maths library, one number at a
//! time, and a single such call keeps a whole shader loop scalar. These stand-ins use only
//! arithmetic and bit operations. Each reduces its argument to a short interval and evaluates a
//! polynomial there, fitted for the least worst-case error. They also give the same bits on every
//! platform.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI, TAU};

use super::Lanes;

/// Between 2²³ and 2²⁴ the floats are exactly the integers, so adding 1.5 × 2²³ rounds.
const ROUNDER: f32 = 12_582_912.0;

/// The integer nearest to `x`, for `|x| ≤ 2²²`. (`as i32` saturates, which does not vectorise.)
#[inline(always)]
pub fn round_to_int(x: f32) -> i32 {
    (x + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32
}

/// `c₀ + c₁ x + c₂ x² + …`, for at least two coefficients.
///
/// The even and the odd terms are summed apart, each by Horner's rule in `x²`, so that a processor
/// can work on both at once.
#[inline(always)]
pub fn polynomial<const N: usize>(x: f32, coefficients: [f32; N]) -> f32 {
    let mut sums = [0.0; 2];
    for k in (0..N).rev() {
        sums[k % 2] =
            if k + 2 < N { sums[k % 2] * (x * x) + coefficients[k] } else { coefficients[k] };
    }
    sums[0] + x * sums[1]
}

/// `log₂ x` for `x > 10⁻³⁷`, to within 5 × 10⁻⁵.
///
/// A float stores `x = 2ᵉ m`. With `m` taken from √½ to √2, `log₂ x = e + log₂ m`.
#[inline(always)]
pub fn log2(x: f32) -> f32 {
    let e = (x.to_bits().wrapping_sub(FRAC_1_SQRT_2.to_bits()) as i32) >> 23;
    let f = f32::from_bits(x.to_bits().wrapping_sub((e << 23) as u32)) - 1.0;
    e as f32 + f * polynomial(f, [1.442_655_8, -0.720_462_4, 0.484_648_3, -0.392_461_6, 0.261_17])
}

/// `2ˣ` (equation 14.3), to within 2 parts in 10⁴, with `x` held between −60 and 60.
///
/// With `n` the integer nearest to `x`, `2ˣ = 2ⁿ 2ˣ⁻ⁿ`, and `2ⁿ` is a change of exponent bits. The
/// limit keeps later products clear of subnormal numbers, which are slow.
#[inline(always)]
pub fn exp2(x: f32) -> f32 {
    let x = x.within(-60.0, 60.0);
    let n = round_to_int(x);
    let fraction = polynomial(x - n as f32, [1.0, 0.693_282_9, 0.242_210_97, 0.055_008_93]);
    f32::from_bits(fraction.to_bits().wrapping_add((n << 23) as u32))
}

/// `max(0, x)ʸ`, as `2^(y log₂ x)`. For `0 ≤ x ≤ 1` and `y ≥ 0` it is within 2 × 10⁻⁴.
#[inline(always)]
pub fn pow(x: f32, y: f32) -> f32 {
    let power = exp2(y * log2(x));
    if x > 0.0 { power } else { 0.0 }
}

/// The sine, to within 10⁻⁵ for angles up to 50 radians. The error grows with the angle.
#[inline(always)]
pub fn sin(angle: f32) -> f32 {
    // Count in turns, drop the whole ones, and fold the rest into the quarter turn about zero.
    let turns = angle * (1.0 / TAU);
    let t = turns - ((turns + ROUNDER) - ROUNDER);
    let t = t.at_most(0.5 - t).at_least(-0.5 - t);
    t * polynomial(t * t, [6.283_164, -41.337_143, 81.340_77, -70.993_43])
}

/// The cosine, as accurate as [`sin`].
#[inline(always)]
pub fn cos(angle: f32) -> f32 {
    sin(angle + FRAC_PI_2)
}

/// The angle from the x axis to (x, y), from −π to π, to within 10⁻⁵. It is 0 for (0, 0).
#[inline(always)]
pub fn atan2(y: f32, x: f32) -> f32 {
    const ARCTANGENT: [f32; 6] =
        [0.999_977_2, -0.332_622_8, 0.193_540_36, -0.116_426_43, 0.052_647_293, -0.011_719_113];
    // Fold into the first eighth of the circle, and unfold the answer.
    let t = x.abs().at_most(y.abs()) / x.abs().at_least(y.abs()).at_least(f32::MIN_POSITIVE);
    let angle = t * polynomial(t * t, ARCTANGENT);
    let angle = if y.abs() > x.abs() { FRAC_PI_2 - angle } else { angle };
    (if x < 0.0 { PI - angle } else { angle }).copysign(y)
}

/// Φ(x): the area to the left of `x` under the bell curve of standard deviation 1, to within 10⁻⁴.
/// It is constant beyond ±4.
#[inline(always)]
pub fn normal_cdf(x: f32) -> f32 {
    const AREA: [f32; 8] = [
        1.595_39,
        -4.235_224,
        9.896_83,
        -17.173_775,
        21.146_458,
        -17.200_26,
        8.167_879,
        -1.697_352,
    ];
    let u = x.within(-4.0, 4.0) / 4.0;
    0.5 + u * polynomial(u * u, AREA)
}

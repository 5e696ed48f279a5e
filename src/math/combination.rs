//! Weighted sums: linear, affine and convex combinations.
//!
//! Vectors may be summed with any weights. Points may be summed only with weights that add up to 1,
//! since any other sum depends on where the origin happens to be.

use super::{Point3, Vector3};

/// How far rounding may take a sum of weights from 1, as a share of the sum of their sizes.
const SLACK: f32 = 1e-5;

/// What some weights make. Each kind is a special case of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    /// Any weights.
    Linear,
    /// They sum to 1, so they can mix points.
    Affine,
    /// They sum to 1 and none is negative, so the result lies among the points.
    Convex,
}

impl Combination {
    /// The most special kind that these weights are (equation 2.10).
    pub fn of(weights: impl IntoIterator<Item = f32>) -> Self {
        let (mut sum, mut size, mut negative) = (0.0, 0.0, false);
        for weight in weights {
            (sum, size, negative) = (sum + weight, size + weight.abs(), negative || weight < 0.0);
        }
        // Huge weights are not allowed a slack so large that any sum would do.
        match ((sum - 1.0f32).abs() <= (SLACK * size).min(0.01), negative) {
            (false, _) => Self::Linear,
            (true, true) => Self::Affine,
            (true, false) => Self::Convex,
        }
    }
}

/// The sum of some vectors, each times its weight (equation 2.7).
///
/// `Σ wᵢ vᵢ`
pub fn linear_combination(terms: impl IntoIterator<Item = (f32, Vector3<f32>)>) -> Vector3<f32> {
    terms.into_iter().map(|(weight, v)| v * weight).sum()
}

/// The weighted mean of some points (equation 2.10), or `None` unless the weights sum to 1.
///
/// `Σ wᵢ pᵢ = p₀ + Σ wᵢ (pᵢ − p₀)`
pub fn affine_combination(terms: &[(f32, Point3<f32>)]) -> Option<Point3<f32>> {
    if Combination::of(terms.iter().map(|&(weight, _)| weight)) == Combination::Linear {
        return None;
    }
    // Any origin gives the same point, and a near one loses fewer digits.
    let (_, origin) = *terms.first()?;
    Some(origin + linear_combination(terms.iter().map(|&(weight, p)| (weight, p - origin))))
}

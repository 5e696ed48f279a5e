//! Stability: whether a method's errors die away or multiply.
//!
//! On a damped spring every method's step is a 2×2 matrix acting on (x, v). The method is stable
//! if neither eigenvalue is longer than 1.

use nalgebra::Matrix2;

use super::{Method, Motion};
use crate::math::Vector2;

/// The length of a matrix's longer eigenvalue: in the long run, what it multiplies a vector by.
///
/// The eigenvalues are the roots of `μ² − T μ + D`, for trace `T` and determinant `D`.
pub fn spectral_radius(matrix: Matrix2<f64>) -> f64 {
    let half_trace = (matrix.m11 + matrix.m22) / 2.0;
    let determinant = matrix.m11 * matrix.m22 - matrix.m12 * matrix.m21;
    let discriminant = half_trace * half_trace - determinant;
    // Complex roots are mirror images, so each one's length is the root of their product.
    if discriminant < 0.0 { determinant.sqrt() } else { half_trace.abs() + discriminant.sqrt() }
}

/// What each step multiplies a spring's swing by, in the long run (equation 18.11). The method is
/// stable where this is at most 1.
///
/// `stiffness` is `h² k/m` and `damping` is `h c/m`. The matrix comes from running the method.
pub fn growth(method: Method, stiffness: f64, damping: f64) -> f64 {
    // Two springs at once: one is pulled aside and the other is struck.
    let mut pair = Motion { position: Vector2::<f64>::x(), velocity: Vector2::y() };
    method.step(&mut pair, 1.0, |now| -stiffness * now.position - damping * now.velocity);
    spectral_radius(Matrix2::from_columns(&[pair.position, pair.velocity]))
}

/// The `stiffness` and `damping` of the spring that moves as `e^(λt)`, given `hλ = real + i imaginary`.
/// [`growth`] over this plane draws a method's stability region.
pub fn spring_at(real: f64, imaginary: f64) -> (f64, f64) {
    (real * real + imaginary * imaginary, -2.0 * real)
}

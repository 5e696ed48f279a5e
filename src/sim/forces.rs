//! Forces on one particle, in newtons, in the world frame.
//!
//! ```
//! use rasterbook::math::Vector3;
//! use rasterbook::sim::forces::{GRAVITY, viscous_drag};
//!
//! // A falling drop gathers speed until its drag bears its weight, at v = m g / c.
//! let (mass, coefficient, mut velocity) = (0.002, 0.004, Vector3::zeros());
//! for _ in 0..1000 {
//!     let force = GRAVITY * mass + viscous_drag(velocity, Vector3::zeros(), coefficient);
//!     velocity += force / mass * 0.01;
//! }
//! assert!((velocity - GRAVITY * mass / coefficient).norm() < 1e-3);
//! ```

use crate::math::Vector3;

mod bodies;

pub use bodies::{Bodies, BodiesError, Body};

/// Newton's constant of gravitation, in N m²/kg².
pub const G: f64 = 6.674e-11;

/// The acceleration of free fall at the Earth's surface, with y up.
pub const GRAVITY: Vector3<f32> = Vector3::new(0.0, -9.81, 0.0);

/// The drag of a thick or slow fluid that moves at `wind`: `−c (v − wind)` (equation 18.2).
#[inline(always)]
pub fn viscous_drag(velocity: Vector3<f32>, wind: Vector3<f32>, coefficient: f32) -> Vector3<f32> {
    (wind - velocity) * coefficient
}

/// The pull on a body from another that is at `offset` from it (equation 18.1).
///
/// `F = G m₁ m₂ d / (‖d‖² + ε²)^(3/2)`
///
/// `strength` is `G m₁ m₂`; give `G m₂` to get an acceleration. A `softening` length `ε` of zero is
/// Newton's law, and a larger one tames close passes. Coincident bodies have no direction to pull
/// in, and feel nothing. It is in `f64` because the Sun's mass times the Earth's overflows `f32`.
#[inline(always)]
pub fn gravitation(offset: Vector3<f64>, strength: f64, softening: f64) -> Vector3<f64> {
    let square = offset.norm_squared() + softening * softening;
    let cube = square * square.sqrt();
    if cube == 0.0 { Vector3::zeros() } else { offset / cube * strength }
}

/// The potential energy whose downhill slope is [`gravitation`]: `−G m₁ m₂ / √(‖d‖² + ε²)`.
/// Coincident bodies with no softening have none.
pub fn gravitational_energy(offset: Vector3<f64>, strength: f64, softening: f64) -> f64 {
    let square = offset.norm_squared() + softening * softening;
    if square == 0.0 { 0.0 } else { -strength / square.sqrt() }
}

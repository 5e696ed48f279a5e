//! Scattering: turning even random numbers into values, places and directions.
//!
//! The recipe is always the same. Find the share of the whole that lies below some value, set that
//! equal to a random number from 0 to 1, and solve for the value.

use std::f32::consts::TAU;

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;

use crate::math::{Vector3, fast};

/// A direction within `half_angle` of +y, spread evenly over that cap of the unit sphere if `u` and
/// `v` are spread evenly from 0 to 1 (equation 20.4). An angle of π gives the whole sphere.
///
/// `cos θ = 1 − u (1 − cos α)` from the axis, and `φ = 2πv` round it.
pub fn cone_direction(half_angle: f32, [u, v]: [f32; 2]) -> Vector3<f32> {
    // 1 − cos α = 2 sin²(α/2), which keeps its digits in a narrow cone.
    let sine = fast::sin(half_angle / 2.0);
    let drop = (2.0 * u * sine * sine).min(2.0);
    let out = (drop * (2.0 - drop)).sqrt();
    Vector3::new(out * fast::cos(TAU * v), 1.0 - drop, out * fast::sin(TAU * v))
}

/// An evenly spread point of the unit disc in the plane y = 0 (equation 20.3).
///
/// `r = √u` and `φ = 2πv`
pub fn disc_point([u, v]: [f32; 2]) -> Vector3<f32> {
    Vector3::new(fast::cos(TAU * v), 0.0, fast::sin(TAU * v)) * u.sqrt()
}

/// An evenly spread point of the unit ball: any direction, and `r = ∛w` (equation 20.3).
pub fn ball_point([u, v, w]: [f32; 3]) -> Vector3<f32> {
    cone_direction(TAU / 2.0, [u, v]) * fast::pow(w, 1.0 / 3.0)
}

/// How one attribute varies from particle to particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// Always the same.
    Exactly(f32),
    /// Any value within `reach` of the mean is as likely as any other.
    Uniform {
        /// The middle of the range.
        mean: f32,
        /// Half of its width.
        reach: f32,
    },
    /// A bell: 68% are within one deviation of the mean, and no value is impossible.
    Gaussian {
        /// The top of the bell.
        mean: f32,
        /// The standard deviation, σ.
        deviation: f32,
    },
}

impl Spread {
    /// Short for [`Spread::Uniform`].
    pub const fn around(mean: f32, reach: f32) -> Self {
        Self::Uniform { mean, reach }
    }

    /// The average value.
    pub fn mean(self) -> f32 {
        let (Self::Exactly(mean) | Self::Uniform { mean, .. } | Self::Gaussian { mean, .. }) = self;
        mean
    }

    /// One value.
    pub fn sample(self, rng: &mut impl Rng) -> f32 {
        match self {
            Self::Exactly(value) => value,
            Self::Uniform { mean, reach } => mean + reach * (2.0 * rng.random::<f32>() - 1.0),
            Self::Gaussian { mean, deviation } => {
                mean + deviation * rng.sample::<f32, _>(StandardNormal)
            }
        }
    }
}

/// Where particles are born, round the origin. Sizes are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Region {
    /// At the origin itself.
    Point,
    /// Evenly over a disc of this radius, in the plane y = 0.
    Disc(f32),
    /// Evenly through a ball of this radius.
    Ball(f32),
    /// Evenly through a box that reaches this far each way along each axis.
    Block(Vector3<f32>),
    /// In a Gaussian cloud with this deviation along each axis.
    Cloud(Vector3<f32>),
}

impl Region {
    /// One place, as an offset from the origin.
    pub fn sample(self, rng: &mut impl Rng) -> Vector3<f32> {
        match self {
            Self::Point => Vector3::zeros(),
            Self::Disc(radius) => disc_point(rng.random()) * radius,
            Self::Ball(radius) => ball_point(rng.random()) * radius,
            Self::Block(reach) => reach.map(|reach| Spread::around(0.0, reach).sample(rng)),
            Self::Cloud(deviations) => {
                deviations.map(|deviation| Spread::Gaussian { mean: 0.0, deviation }.sample(rng))
            }
        }
    }
}

//! Motions that have a formula, to hold an integrator against.
//!
//! They call the system's sines and exponentials, whose last bit may differ between platforms.

use std::f64::consts::{PI, TAU};

use super::Motion;
use crate::math::Vector3;

/// A mass on a spring with a damper: `m a = −k x − c v`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Oscillator {
    /// `k / m`
    stiffness: f64,
    /// `c / m`
    damping: f64,
}

impl Oscillator {
    /// There is none unless the mass is positive, the others are not negative, and all are finite.
    pub fn new(mass: f64, stiffness: f64, damping: f64) -> Option<Self> {
        let (stiffness, damping) = (stiffness / mass, damping / mass);
        let usable = [mass, stiffness, damping].iter().all(|x| (0.0..f64::INFINITY).contains(x));
        usable.then_some(Self { stiffness, damping })
    }

    /// Newton's second law, for an integrator.
    pub fn acceleration(&self, motion: &Motion<f64>) -> f64 {
        -self.stiffness * motion.position - self.damping * motion.velocity
    }

    /// The energy for each kilogram: `½ v² + ½ (k/m) x²`.
    pub fn energy(&self, &Motion { position: x, velocity: v }: &Motion<f64>) -> f64 {
        0.5 * (v * v + self.stiffness * x * x)
    }

    /// Its state `t` seconds after `start` (equation 18.13).
    ///
    /// `x = e^(−γt) (x₀ cos Ωt + (v₀ + γ x₀) sin(Ωt)/Ω)`, with `γ = c/2m` and `Ω² = k/m − γ²`.
    pub fn after(&self, start: Motion<f64>, t: f64) -> Motion<f64> {
        let gamma = self.damping / 2.0;
        let square = self.stiffness - gamma * gamma;
        let (omega, decay) = (square.abs().sqrt(), (-gamma * t).exp());
        let (cosine, sine) = if square > 0.0 {
            (decay * (omega * t).cos(), decay * (omega * t).sin() / omega)
        } else if square == 0.0 {
            (decay, decay * t)
        } else {
            // cosh and sinh, with the decay taken inside so that nothing overflows.
            let slow = (-self.stiffness / (gamma + omega) * t).exp();
            let gap = -(-2.0 * omega * t).exp_m1();
            (slow * (1.0 - gap / 2.0), slow * gap / (2.0 * omega))
        };
        let Motion { position: x, velocity: v } = start;
        Motion {
            position: x * cosine + (v + gamma * x) * sine,
            velocity: v * cosine - (self.stiffness * x + gamma * v) * sine,
        }
    }
}

/// The ellipse that a planet follows round a sun that is fixed at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// From the ellipse's centre to its point nearest the sun, and to the point a quarter further.
    axes: [Vector3<f64>; 2],
    eccentricity: f64,
    /// The mean anomaly at the start, and its rate.
    phase: f64,
    rate: f64,
}

impl Orbit {
    /// The orbit through `start`, where `strength` is `G` times the sun's mass. There is none if the
    /// planet escapes, falls straight in, or starts on the sun.
    pub fn new(strength: f64, start: Motion<Vector3<f64>>) -> Option<Self> {
        let Motion { position: x, velocity: v } = start;
        // The energy fixes the long half-axis, a, and that fixes the period.
        let a = 1.0 / (2.0 / x.norm() - v.norm_squared() / strength);
        let rate = (strength / (a * a * a)).sqrt();

        // The distance is a (1 − e cos E). That and its rate of change give e and E.
        let near = x.norm() / a;
        let (e_cos, e_sin) = (1.0 - near, x.dot(&v) / (rate * a * a));
        let (e, anomaly) = (e_cos.hypot(e_sin), e_sin.atan2(e_cos));

        // Solve the two lines of `at_anomaly` for the axes.
        let ((sin, cos), w) = (anomaly.sin_cos(), v * near / rate);
        let axes = [(x * cos - w * sin) / near, (x * sin + w * (cos - e)) / near];
        let bound = strength > 0.0 && rate.is_normal() && e < 1.0 - 1e-12;
        bound.then_some(Self { axes, eccentricity: e, phase: anomaly - e_sin, rate })
    }

    /// The time of one circuit.
    pub fn period(&self) -> f64 {
        TAU / self.rate
    }

    /// From 0 for a circle towards 1 for a needle.
    pub fn eccentricity(&self) -> f64 {
        self.eccentricity
    }

    /// The mean anomaly `M`, an angle that grows steadily, `t` seconds after the start.
    pub fn mean_anomaly(&self, t: f64) -> f64 {
        self.phase + self.rate * t
    }

    /// The planet's state at the eccentric anomaly `E`: `x = (cos E − e) A + sin E B`.
    pub fn at_anomaly(&self, anomaly: f64) -> Motion<Vector3<f64>> {
        let ([a, b], e, (sin, cos)) = (self.axes, self.eccentricity, anomaly.sin_cos());
        Motion {
            position: a * (cos - e) + b * sin,
            velocity: (b * cos - a * sin) * (self.rate / (1.0 - e * cos)),
        }
    }

    /// The planet's state `t` seconds after the start, if that is finite.
    pub fn after(&self, t: f64) -> Option<Motion<Vector3<f64>>> {
        eccentric_anomaly(self.mean_anomaly(t), self.eccentricity).map(|at| self.at_anomaly(at))
    }
}

/// Solves Kepler's equation `E − e sin E = M` for `E` (equation 18.14). There is no answer unless
/// `M` is finite and `0 ≤ e < 1`.
pub fn eccentric_anomaly(mean: f64, e: f64) -> Option<f64> {
    (mean.is_finite() && (0.0..1.0).contains(&e)).then_some(())?;
    // The left side only rises, and the answer is within e of M. Newton's method can be thrown far
    // by a flat stretch, so whenever it leaves what is known, halve that instead.
    let (mut low, mut high, mut anomaly) = (mean - e, mean + e, mean);
    for _ in 0..100 {
        let excess = anomaly - e * anomaly.sin() - mean;
        if excess.abs() <= 2.0 * f64::EPSILON * anomaly.abs() {
            break;
        }
        *(if excess > 0.0 { &mut high } else { &mut low }) = anomaly;
        let next = anomaly - excess / (1.0 - e * anomaly.cos());
        anomaly = if low < next && next < high { next } else { low.midpoint(high) };
    }
    Some(anomaly)
}

/// The period of a pendulum that is let go at `amplitude` radians from hanging. There is none
/// unless the length and gravity are positive and the amplitude is less than half a turn.
///
/// `T = 2π √(L/g) / agm(1, cos(θ/2))`, where the arithmetic-geometric mean `agm` is the number
/// that two others close in on when they are replaced again and again by those two means.
pub fn pendulum_period(length: f64, gravity: f64, amplitude: f64) -> Option<f64> {
    let (mut a, mut b) = (1.0, (amplitude / 2.0).cos());
    for _ in 0..12 {
        (a, b) = ((a + b) / 2.0, f64::sqrt(a * b));
    }
    let period = TAU * (length / gravity).sqrt() / a;
    (length > 0.0 && amplitude.abs() < PI && period.is_normal()).then_some(period)
}

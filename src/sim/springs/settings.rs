//! What a body is made of, and how short its steps must therefore be.

use super::{BodyError, Gains};
use crate::math::Vector3;
use crate::sim::forces::GRAVITY;
use crate::sim::integrate::Method;

/// A body's material, its surroundings and its integrator. Any may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodySettings {
    /// Of the whole body, in kilograms. The particles share it equally.
    pub mass: f32,
    /// Of each spring along the surface.
    pub gains: Gains,
    /// The share of those gains that goes to whatever keeps the shape: hinges, braces and struts.
    pub firmness: f32,
    /// The acceleration of free fall.
    pub gravity: Vector3<f32>,
    /// The velocity of the air.
    pub wind: Vector3<f32>,
    /// The air's pull on each kilogram for each m/s, in 1/s.
    pub drag: f32,
    /// Coulomb's `μ` against obstacles.
    pub friction: f32,
    /// How far particles keep from obstacles, so that corners do not show between them.
    pub thickness: f32,
    /// Whether each particle stays as near to its nearest pin as it is in the rest shape.
    pub tethers: bool,
    /// The integrator. Only the default is sure to be stable.
    pub method: Method,
    /// The most substeps that a step may take. This bounds its time.
    pub budget: u32,
    /// Whether to keep to the stability bound. If not, each step takes exactly `budget` substeps,
    /// with the gains as they are.
    pub guard: bool,
    /// A body that is not sure to be stable has blown up once its particles move this fast, as a
    /// root mean square about their mean velocity.
    pub top_speed: f32,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            mass: 1.0,
            gains: Gains { stiffness: 200.0, damping: 0.01 },
            firmness: 0.05,
            gravity: GRAVITY,
            wind: Vector3::zeros(),
            drag: 0.5,
            friction: 0.5,
            thickness: 0.01,
            tethers: true,
            method: Method::SemiImplicit,
            budget: 64,
            guard: true,
            top_speed: 30.0,
        }
    }
}

/// The step beyond which semi-implicit Euler blows up on a damped spring (equation 19.5). It is
/// infinite if there is neither spring nor damper.
///
/// `h² λ + 2 h γ < 4`, and so `h < 4 / (γ + √(γ² + 4λ))`, where `λ = k/m` and `γ = c/m`.
pub fn longest_stable_step(lambda: f64, gamma: f64) -> f64 {
    4.0 / (gamma + (gamma * gamma + 4.0 * lambda).sqrt())
}

/// The share of the longest stable step that is used. The bound is for small motions.
const MARGIN: f64 = 0.85;

/// How one step is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plan {
    /// How many equal parts it is cut into.
    pub substeps: u32,
    /// The gains in use: less than those asked for, if the budget is too small for them. A body with
    /// hinges is given a little more damping, which vanishes as the substeps shorten.
    pub gains: Gains,
    /// The drag in use, likewise.
    pub drag: f32,
    /// `h² λ + 2 h γ` for the fastest motion that the body could have. Under 4 is safe.
    pub demand: f64,
}

impl BodySettings {
    /// Refuses whatever has no physical meaning.
    pub(super) fn check(&self) -> Result<(), BodyError> {
        let amounts = [
            ("the stiffness", self.gains.stiffness),
            ("the damping", self.gains.damping),
            ("the firmness", self.firmness),
            ("the drag", self.drag),
            ("the friction", self.friction),
            ("the thickness", self.thickness),
            ("the size of gravity", self.gravity.norm()),
            ("the speed of the wind", self.wind.norm()),
        ];
        if !(self.mass > 0.0 && self.mass.is_normal()) {
            return Err(BodyError::Mass(self.mass));
        }
        let bad = amounts.into_iter().find(|(_, value)| !(0.0..f32::INFINITY).contains(value));
        bad.map_or(Ok(()), |(name, value)| Err(BodyError::Amount { name, value }))
    }

    /// Cuts `dt` into as few substeps as are stable, and if the budget is too small for that, softens
    /// the body until it is enough (equation 19.6).
    ///
    /// `λ ≤ 2 D k / m` and `γ ≤ 2 D c / m + drag`
    ///
    /// `D` is the `load`: the most springs that meet at one particle, each counted by its share.
    pub(super) fn plan(
        &self,
        dt: f64,
        load: f64,
        particles: usize,
        hinged: bool,
        longest: fn(f64, f64) -> f64,
    ) -> Plan {
        let per_gain = 2.0 * load * particles as f64 / f64::from(self.mass);
        // A hinge whose triangle is crushed and springs back can gain a little energy, so a body with
        // hinges gets `h k / 2` more damping. That takes as much of the room as the stiffness does.
        let steadied = hinged && self.guard;
        let lambda = per_gain * f64::from(self.gains.stiffness) * if steadied { 2.0 } else { 1.0 };
        let gamma = per_gain * f64::from(self.gains.damping) + f64::from(self.drag);
        let (needed, budget) =
            ((dt / (MARGIN * longest(lambda, gamma))).ceil(), self.budget.max(1));
        let substeps = if self.guard { (needed as u32).clamp(1, budget) } else { budget };

        let h = dt / f64::from(substeps);
        let asked = [h * h * lambda, 2.0 * h * gamma];
        let mut given = asked;
        if self.guard && needed > f64::from(budget) {
            // If both want more than there is, the dampers get a third.
            let room = 4.0 * MARGIN * MARGIN;
            given[1] = asked[1].min((room - asked[0]).max(room / 3.0));
            given[0] = asked[0].min(room - given[1]);
        }
        let held = |value: f32, k: usize| {
            if given[k] < asked[k] {
                (f64::from(value) * given[k] / asked[k]) as f32
            } else {
                value
            }
        };
        let stiffness = held(self.gains.stiffness, 0);
        let extra = if steadied { stiffness * (h / 2.0) as f32 } else { 0.0 };
        let gains = Gains { stiffness, damping: held(self.gains.damping, 1) + extra };
        // Thick dampers must not crowd out the air, which asks for little.
        let drag = held(self.drag, 1).max(self.drag.min((0.1 / h) as f32));
        Plan { substeps, gains, drag, demand: given[0] + given[1] }
    }
}

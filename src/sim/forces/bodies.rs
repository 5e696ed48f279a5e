//! Point masses that attract each other, and the totals that they keep.

use super::{gravitation, gravitational_energy};
use crate::math::{Point3, Vector3};
use crate::sim::integrate::{Method, Motion, State};

/// A point mass, in the world frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// In kilograms.
    pub mass: f64,
    /// Where it is.
    pub position: Point3<f64>,
    /// How fast that changes.
    pub velocity: Vector3<f64>,
}

/// Why [`Bodies`] could not be made or stepped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BodiesError {
    /// The body at this index has no usable mass.
    #[error("the mass of body {0} must be positive and finite")]
    Mass(usize),
    /// The body at this index is nowhere, or the step would have left it so.
    #[error("the position or velocity of body {0} is not finite")]
    NotFinite(usize),
    /// The constant of gravitation or the softening is unusable.
    #[error("the constant of gravitation and the softening must be finite and not negative")]
    Constants,
}

/// Bodies under their own gravity and no other force. A step costs the square of their number.
#[derive(Clone, Debug, PartialEq)]
pub struct Bodies {
    masses: Vec<f64>,
    motion: Motion<Vec<Vector3<f64>>>,
    constant: f64,
    softening: f64,
}

impl Bodies {
    /// `constant` is [`G`](super::G) in SI units. For `softening`, see [`gravitation`].
    pub fn new(bodies: &[Body], constant: f64, softening: f64) -> Result<Self, BodiesError> {
        if let Some(k) = bodies.iter().position(|body| body.mass <= 0.0 || !body.mass.is_finite()) {
            return Err(BodiesError::Mass(k));
        }
        if ![constant, softening].iter().all(|value| (0.0..f64::INFINITY).contains(value)) {
            return Err(BodiesError::Constants);
        }
        let motion = finite(Motion {
            position: bodies.iter().map(|body| body.position.coords).collect(),
            velocity: bodies.iter().map(|body| body.velocity).collect(),
        })?;
        let masses = bodies.iter().map(|body| body.mass).collect();
        Ok(Self { masses, motion, constant, softening })
    }

    /// Each body as it is now.
    pub fn iter(&self) -> impl Iterator<Item = Body> {
        self.masses.iter().enumerate().map(|(k, &mass)| Body {
            mass,
            position: self.motion.position[k].into(),
            velocity: self.motion.velocity[k],
        })
    }

    /// Advances by `h` seconds. On an error nothing has moved.
    pub fn step(&mut self, method: Method, h: f64) -> Result<(), BodiesError> {
        let mut next = self.motion.clone();
        method.step(&mut next, h, |motion| self.accelerations(&motion.position));
        self.motion = finite(next)?;
        Ok(())
    }

    /// Each pair once, with its `G m₁ m₂`.
    fn pairs(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        (0..self.masses.len()).flat_map(move |i| {
            (0..i).map(move |j| (i, j, self.constant * self.masses[i] * self.masses[j]))
        })
    }

    fn accelerations(&self, positions: &[Vector3<f64>]) -> Vec<Vector3<f64>> {
        let mut accelerations = vec![Vector3::zeros(); positions.len()];
        for (i, j, strength) in self.pairs() {
            // One force, used twice: the third law. Dividing by the mass is the second.
            let force = gravitation(positions[j] - positions[i], strength, self.softening);
            accelerations[i] += force / self.masses[i];
            accelerations[j] -= force / self.masses[j];
        }
        accelerations
    }

    /// The total momentum (equation 18.3): `P = Σ m v`.
    pub fn momentum(&self) -> Vector3<f64> {
        self.iter().map(|body| body.velocity * body.mass).sum()
    }

    /// The total angular momentum about the origin: `L = Σ m x × v`.
    pub fn angular_momentum(&self) -> Vector3<f64> {
        self.iter().map(|body| body.position.coords.cross(&body.velocity) * body.mass).sum()
    }

    /// The mean of the positions, weighted by mass, if there are any.
    pub fn center_of_mass(&self) -> Option<Point3<f64>> {
        let moment: Vector3<f64> = self.iter().map(|body| body.position.coords * body.mass).sum();
        (!self.masses.is_empty()).then(|| (moment / self.masses.iter().sum::<f64>()).into())
    }

    /// Kinetic and potential energy together.
    pub fn energy(&self) -> f64 {
        let at = &self.motion.position;
        let kinetic = self.iter().map(|body| 0.5 * body.mass * body.velocity.norm_squared());
        let potential = self
            .pairs()
            .map(|(i, j, strength)| gravitational_energy(at[j] - at[i], strength, self.softening));
        kinetic.chain(potential).sum()
    }
}

fn finite<T: State>(motion: Motion<Vec<T>>) -> Result<Motion<Vec<T>>, BodiesError> {
    let mut bodies = motion.position.iter().zip(&motion.velocity);
    match bodies.position(|(x, v)| !(x.inner(x) + v.inner(v)).is_finite()) {
        Some(k) => Err(BodiesError::NotFinite(k)),
        None => Ok(motion),
    }
}

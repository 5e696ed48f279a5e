//! A flexible body: its particles, the ways to hold them, and what can be measured of them.

use std::collections::BTreeMap;

use super::batches::{Field, Link, Springs, get, set};
use super::hinge::Hinge;
use super::{BodySettings, Obstacle, Plan};
use crate::geometry::Mesh;
use crate::math::{Point3, Vector3, length};
use crate::sim::integrate::Motion;

/// Why a body cannot be made, or cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum BodyError {
    /// There are no vertices.
    #[error("a body needs at least one vertex")]
    Empty,
    /// A sheet is too small or too large.
    #[error("a sheet has from 2 to 2048 particles each way, not {columns} by {rows}")]
    Grid {
        /// How many were asked for across.
        columns: u32,
        /// And how many up.
        rows: u32,
    },
    /// A place or a velocity is not a number, or is too large to square.
    #[error("coordinates must be numbers within ±1e9, and {0:?} are not")]
    Wild([f32; 3]),
    /// An index is out of range.
    #[error("there is no particle {0}")]
    NoParticle(usize),
    /// The mass is not a positive number.
    #[error("the mass must be positive and finite, not {0}")]
    Mass(f32),
    /// Another setting is negative, or not finite.
    #[error("{name} must be finite and not negative, but is {value}")]
    Amount {
        /// Which.
        name: &'static str,
        /// Its value.
        value: f32,
    },
    /// The motion grew without bound. The body is left in a state that is still finite.
    #[error("the body blew up")]
    BlownUp,
}

impl BodyError {
    pub(super) fn check_place(place: Point3<f32>) -> Result<(), Self> {
        if place.iter().all(|c| c.abs() <= 1e9) { Ok(()) } else { Err(Self::Wild(place.into())) }
    }
}

/// Particles of equal mass, joined by springs. Make one with [`cloth`](Self::cloth),
/// [`jelly`](Self::jelly), [`sheet`](Self::sheet) or [`chain`](Self::chain), and call
/// [`step`](Self::step).
#[derive(Clone, Debug)]
pub struct SoftBody {
    /// What it is made of, and how it is stepped.
    pub settings: BodySettings,
    /// What it can land on.
    pub obstacles: Vec<Obstacle>,
    pub(super) motion: Motion<Field>,
    /// 1 for a particle that can move, and 0 for a pin or a spare lane.
    pub(super) free: Vec<f32>,
    pub(super) rest: Vec<Point3<f32>>,
    pub(super) skin: Springs,
    pub(super) braces: Springs,
    pub(super) hinges: Vec<Hinge>,
    /// The most load on one particle from the skin, and from what keeps the shape.
    pub(super) loads: [f32; 2],
    pub(super) anchors: BTreeMap<usize, Point3<f32>>,
    /// Each tethered particle and its pin, or `None` if the pins have changed since.
    pub(super) nearest_pins: Option<Vec<[usize; 2]>>,
    pub(super) plan: Plan,
    pub(super) mesh: Mesh,
    pub(super) particle_of: Vec<u32>,
}

impl SoftBody {
    /// An anchor is as strong as this many of the body's springs.
    pub(super) const ANCHOR: f32 = 2.0;

    /// The mesh that it was made from, as the last step left it, with smooth normals.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// For each vertex of the mesh, its particle.
    pub fn particle_of(&self) -> &[u32] {
        &self.particle_of
    }

    /// Where each particle is.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Point3<f32>> {
        (0..self.rest.len()).map(|k| get(&self.motion.position, k).into())
    }

    /// How fast each moves.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vector3<f32>> {
        (0..self.rest.len()).map(|k| get(&self.motion.velocity, k))
    }

    /// The mass of each.
    pub fn particle_mass(&self) -> f32 {
        self.settings.mass / self.rest.len() as f32
    }

    /// How the last step was taken.
    pub fn plan(&self) -> Plan {
        self.plan
    }

    /// Puts a particle somewhere, with some velocity. A pinned one stays still there.
    pub fn place(
        &mut self,
        particle: usize,
        place: Point3<f32>,
        velocity: Vector3<f32>,
    ) -> Result<(), BodyError> {
        self.check(particle, place)?;
        BodyError::check_place(velocity.into())?;
        set(&mut self.motion.position, particle, place.coords);
        set(&mut self.motion.velocity, particle, velocity * self.free[particle]);
        Ok(())
    }

    /// Fixes a particle at a place. Pin it again to move it.
    pub fn pin(&mut self, particle: usize, place: Point3<f32>) -> Result<(), BodyError> {
        self.place(particle, place, Vector3::zeros())?;
        self.set_free(particle, 0.0);
        Ok(())
    }

    /// Draws a particle towards a target with a virtual spring of zero length, until it is released.
    pub fn grab(&mut self, particle: usize, target: Point3<f32>) -> Result<(), BodyError> {
        self.check(particle, target)?;
        self.anchors.insert(particle, target);
        Ok(())
    }

    /// Lets go of a particle, if it was pinned or grabbed.
    pub fn release(&mut self, particle: usize) {
        self.anchors.remove(&particle);
        if particle < self.rest.len() {
            self.set_free(particle, 1.0);
        }
    }

    fn set_free(&mut self, particle: usize, free: f32) {
        if std::mem::replace(&mut self.free[particle], free) != free {
            self.nearest_pins = None;
        }
    }

    fn check(&self, particle: usize, place: Point3<f32>) -> Result<(), BodyError> {
        self.rest.get(particle).ok_or(BodyError::NoParticle(particle))?;
        BodyError::check_place(place)
    }

    /// `Σ m v`, and `Σ x × m v` about the origin. Forces within the body change neither.
    pub fn momenta(&self) -> [Vector3<f64>; 2] {
        let mut sums = [Vector3::zeros(); 2];
        for (x, v) in self.positions().zip(self.velocities()) {
            sums[0] += v.cast::<f64>();
            sums[1] += x.coords.cast::<f64>().cross(&v.cast());
        }
        sums.map(|sum| sum * f64::from(self.particle_mass()))
    }

    /// The energy of its motion, of its springs and hinges, and of its height above the origin, in
    /// joules. The springs have the gains of the last step.
    pub fn energies(&self) -> [f64; 3] {
        let gains = if self.plan.substeps == 0 { self.settings.gains } else { self.plan.gains };
        let (mass, firm) = (f64::from(self.particle_mass()), gains.scaled(self.settings.firmness));
        let stored = |springs: &Springs, stiffness: f32| -> f64 {
            let square =
                |link: &Link| f64::from(link.share) * f64::from(self.extension(link)).powi(2);
            0.5 * f64::from(stiffness) * springs.links.iter().map(square).sum::<f64>()
        };
        let folded = self.hinges.iter().map(|hinge| {
            f64::from(
                hinge.energy(firm, hinge.corners.map(|k| get(&self.motion.position, k).into())),
            )
        });
        [
            0.5 * mass * self.velocities().map(|v| v.cast::<f64>().norm_squared()).sum::<f64>(),
            stored(&self.skin, gains.stiffness)
                + stored(&self.braces, firm.stiffness)
                + folded.sum::<f64>(),
            -mass
                * self
                    .positions()
                    .map(|x| f64::from(x.coords.dot(&self.settings.gravity)))
                    .sum::<f64>(),
        ]
    }

    /// The most that any spring of the surface is stretched, as a fraction of its rest length.
    pub fn stretch(&self) -> f32 {
        let links = self.skin.links.iter().filter(|link| link.rest > 0.0);
        links.map(|link| self.extension(link) / link.rest).fold(0.0, f32::max)
    }

    fn extension(&self, &Link { ends: [a, b], rest, .. }: &Link) -> f32 {
        length(get(&self.motion.position, b) - get(&self.motion.position, a)) - rest
    }

    pub(super) fn move_mesh(&mut self) {
        let places: Vec<_> = self.positions().collect();
        self.mesh.follow(&places, &self.particle_of);
    }
}

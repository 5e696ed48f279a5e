//! Forces that need only one particle: the unary forces, and those of the environment.

use fearless_simd::dispatch;

use super::BATCH;
use super::batch::{Columns, add_force};
use crate::math::{Lanes, Point3, Vector3, cross, dot, fast, simd_level};
use crate::sim::forces::{GRAVITY, viscous_drag};
use crate::sim::integrate::Motion;

/// Something that pushes each particle, whatever the others do. To write your own, implement
/// [`on`](Self::on) and mark it `#[inline(always)]`: it is then run on many particles at once.
pub trait Force: Send + Sync {
    /// The force on one particle, in newtons, in the world frame.
    fn on(&self, position: Point3<f32>, velocity: Vector3<f32>, mass: f32) -> Vector3<f32>;

    /// Adds the force on each particle of a batch to its total.
    fn accumulate(&self, motion: &Motion<Columns>, mass: &[f32; BATCH], total: &mut Columns) {
        dispatch!(simd_level(), simd => add_force(simd, self, motion, mass, total));
    }
}

/// Weight, `m g`, for this acceleration of free fall. Point it upwards for hot gas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gravity(pub Vector3<f32>);

impl Gravity {
    /// At the Earth's surface.
    pub const EARTH: Self = Self(GRAVITY);
}

impl Force for Gravity {
    #[inline(always)]
    fn on(&self, _: Point3<f32>, _: Vector3<f32>, mass: f32) -> Vector3<f32> {
        self.0 * mass
    }
}

/// The drag of air that moves as one: `c (wind − v)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// `c`, in kilograms a second.
    pub coefficient: f32,
    /// The air's velocity.
    pub wind: Vector3<f32>,
}

impl Force for Drag {
    #[inline(always)]
    fn on(&self, _: Point3<f32>, velocity: Vector3<f32>, _: f32) -> Vector3<f32> {
        viscous_drag(velocity, self.wind, self.coefficient)
    }
}

/// An inverse-square pull, softened so that it stays finite: `m k r / (r² + ε²)^(3/2)`, where `r`
/// runs from the particle to the centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attractor {
    /// Where it pulls to.
    pub center: Point3<f32>,
    /// `k`, in m³/s². A negative one pushes.
    pub strength: f32,
    /// `ε`, the distance within which the pull fades.
    pub softening: f32,
}

impl Force for Attractor {
    #[inline(always)]
    fn on(&self, position: Point3<f32>, _: Vector3<f32>, mass: f32) -> Vector3<f32> {
        let r = self.center - position;
        let square = (dot(r, r) + self.softening * self.softening).at_least(1e-12);
        r * (mass * self.strength / (square * square.sqrt()))
    }
}

/// The drag of air that swirls round a line (equation 20.6).
///
/// `wind = (ω × r − s r) / (1 + r²/b²)`, where `r` runs squarely from the line to the particle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vortex {
    /// A point of the line.
    pub center: Point3<f32>,
    /// `ω`: along the line, and as long as the core's radians a second. With zero there is no line,
    /// and `r` runs from the centre.
    pub spin: Vector3<f32>,
    /// `b`, the radius of the core, where the wind is fastest.
    pub core: f32,
    /// `s`, how strongly the air is drawn in, per second.
    pub suction: f32,
    /// The drag coefficient, in kilograms a second.
    pub coefficient: f32,
}

impl Force for Vortex {
    #[inline(always)]
    fn on(&self, position: Point3<f32>, velocity: Vector3<f32>, _: f32) -> Vector3<f32> {
        let (offset, spin) = (position - self.center, self.spin);
        let r = offset - spin * (dot(offset, spin) / dot(spin, spin).at_least(1e-12));
        let fade = 1.0 + dot(r, r) / (self.core * self.core).at_least(1e-12);
        viscous_drag(velocity, (cross(spin, r) - r * self.suction) / fade, self.coefficient)
    }
}

/// A stirring push, made of sine waves. No component depends on its own coordinate, so it has no
/// sinks for particles to collect in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eddies {
    /// The height of each wave, as an acceleration.
    pub strength: f32,
    /// Radians of wave in each metre.
    pub wavenumber: f32,
    /// How far the pattern has moved. Change it steadily to make flames lick.
    pub shift: Vector3<f32>,
}

impl Force for Eddies {
    #[inline(always)]
    fn on(&self, position: Point3<f32>, _: Vector3<f32>, mass: f32) -> Vector3<f32> {
        let p = (position - self.shift) * self.wavenumber;
        // Unequal wavelengths keep the pattern from repeating soon.
        let x = fast::sin(p.y) + fast::sin(1.7 * p.z + 0.6 * p.y);
        let y = fast::sin(p.z) + fast::sin(1.3 * p.x + 0.8 * p.z);
        let z = fast::sin(p.x) + fast::sin(1.1 * p.y + 1.5 * p.x);
        Vector3::new(x, y, z) * (mass * self.strength)
    }
}

/// A ball that pushes particles out, harder the deeper they are: `m k (radius − d)` along its
/// normal, at a distance `d` from its centre. At the very centre there is no normal and no push.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// Its centre.
    pub center: Point3<f32>,
    /// Where the push begins. Make it a little more than the ball that you draw.
    pub radius: f32,
    /// `k`, per second squared. Keep `k h²` under 1.
    pub stiffness: f32,
}

impl Force for Obstacle {
    #[inline(always)]
    fn on(&self, position: Point3<f32>, _: Vector3<f32>, mass: f32) -> Vector3<f32> {
        let out = position - self.center;
        let distance = dot(out, out).sqrt().at_least(1e-12);
        out * (mass * self.stiffness * (self.radius - distance).at_least(0.0) / distance)
    }
}

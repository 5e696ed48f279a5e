//! Generation: how many particles are born, and what each is like.

use std::f32::consts::PI;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::{Particle, ParticleError, Pool, Region, Spread, check_step, cone_direction};
use crate::math::{Point3, Vector3, cross, direction_of, unit};

/// How many particles are born in a step of `h` seconds (equation 20.1).
///
/// `w = owed + h max(0, rate + variation (2u − 1))`. Then `⌊w⌋` are born, and the rest is owed.
///
/// `rate` and `variation` are in births a second, and `u` is random from 0 to 1.
pub fn birth_count(owed: &mut f32, rate: f32, variation: f32, u: f32, h: f32) -> usize {
    let wanted = *owed + h * (rate + variation * (2.0 * u - 1.0)).max(0.0);
    *owed = if wanted.is_finite() { wanted.fract() } else { 0.0 };
    wanted as usize
}

/// The area in pixels of a ball that is straight ahead (equation 20.2). Multiply it by births a
/// second for each pixel to get an emitter's rate.
///
/// `A = π f² r² / (d² − r²)`, and at most `screen`, the area of the whole picture.
///
/// `d` is the distance from the eye to its centre, and `f` the pixels that one metre spans when it
/// is one metre away.
pub fn screen_area(radius: f32, distance: f32, focal: f32, screen: f32) -> f32 {
    let tangent_squared = distance * distance - radius * radius;
    if tangent_squared <= 0.0 {
        return screen;
    }
    (PI * (focal * radius).powi(2) / tangent_squared).min(screen)
}

/// A recipe for new particles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Emitter {
    /// The middle of the region.
    pub position: Point3<f32>,
    /// Where it points, at any length. The region's y axis is turned to match. Zero means up.
    pub axis: Vector3<f32>,
    /// Where they are born.
    pub region: Region,
    /// The most that they stray from the axis, in radians.
    pub cone: f32,
    /// Their speed, in metres a second.
    pub speed: Spread,
    /// The emitter's own velocity, which they inherit.
    pub velocity: Vector3<f32>,
    /// Their mass. None gets less than a tenth of the mean, since a bell's tail reaches below zero.
    pub mass: Spread,
    /// Their life span, in seconds.
    pub life: Spread,
    /// Their radius.
    pub size: Spread,
    /// Their [`Particle::tag`].
    pub tag: u32,
}

impl Default for Emitter {
    /// Straight up from the origin at 1 m/s, to live for a second.
    fn default() -> Self {
        Self {
            position: Point3::origin(),
            axis: Vector3::y(),
            region: Region::Point,
            cone: 0.0,
            speed: Spread::Exactly(1.0),
            velocity: Vector3::zeros(),
            mass: Spread::Exactly(1.0),
            life: Spread::Exactly(1.0),
            size: Spread::Exactly(0.02),
            tag: 0,
        }
    }
}

impl Emitter {
    /// A particle that was born at some moment in the last `h` seconds, and has coasted since. Were
    /// they all born at the end of a step, a jet would come out in slices. For a burst, pass 0.
    pub fn sample(&self, rng: &mut impl Rng, h: f32) -> Particle {
        let heading = cone_direction(self.cone, rng.random());
        self.launch(heading, rng, h)
    }

    /// The same with a heading of your own, in a frame whose y is the emitter's axis.
    pub fn launch(&self, heading: Vector3<f32>, rng: &mut impl Rng, h: f32) -> Particle {
        let y = direction_of(self.axis).unwrap_or(Vector3::y());
        let x = unit(cross(y, if y.z.abs() < 0.9 { Vector3::z() } else { Vector3::y() }));
        let turned = |v: Vector3<f32>| x * v.x + y * v.y + cross(x, y) * v.z;

        let velocity = self.velocity + turned(heading) * self.speed.sample(rng);
        let age = h * rng.random::<f32>();
        Particle {
            position: self.position + turned(self.region.sample(rng)) + velocity * age,
            velocity,
            mass: self.mass.sample(rng).max(self.mass.mean() / 10.0),
            age,
            life: self.life.sample(rng),
            size: self.size.sample(rng).abs(),
            tag: self.tag,
        }
    }
}

/// An emitter that runs: it has a rate, and seeded random numbers of its own.
#[derive(Clone, Debug)]
pub struct Source {
    /// What it makes.
    pub emitter: Emitter,
    /// The mean number of births a second.
    pub rate: f32,
    /// The most by which the rate strays from that, each way.
    pub variation: f32,
    owed: f32,
    rng: Xoshiro256PlusPlus,
}

impl Source {
    /// A steady source. The same seed gives the same particles.
    pub fn new(emitter: Emitter, rate: f32, seed: u64) -> Self {
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Self { emitter, rate, variation: 0.0, owed: 0.0, rng }
    }

    /// Adds the births of the last `h` seconds, and says how many the pool had room for.
    pub fn emit(&mut self, pool: &mut Pool, h: f32) -> Result<usize, ParticleError> {
        check_step(h)?;
        let count = birth_count(&mut self.owed, self.rate, self.variation, self.rng.random(), h);
        pool.add((0..count).map(|_| self.emitter.sample(&mut self.rng, h)))
    }

    /// Adds `count` particles at one instant, and says how many the pool had room for.
    pub fn burst(&mut self, pool: &mut Pool, count: usize) -> Result<usize, ParticleError> {
        pool.add((0..count).map(|_| self.emitter.sample(&mut self.rng, 0.0)))
    }
}

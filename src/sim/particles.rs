//! Particle systems: many short-lived points that together look like water, fire or smoke.
//!
//! An [`Emitter`] makes [`Particle`]s, a [`Pool`] keeps them and steps them through a [`World`] of
//! [`Force`]s, and a [`Look`] says how each should be drawn.
//!
//! ```
//! use rasterbook::sim::particles::{Emitter, Floor, Gravity, Pool, Source, Spread, World};
//!
//! let jet = Emitter { speed: Spread::around(5.0, 0.5), cone: 0.2, ..Emitter::default() };
//! let mut source = Source::new(jet, 600.0, 1);
//! let world = World { floor: Some(Floor::level(0.0)), ..World::default() }.with(Gravity::EARTH);
//! let mut pool = Pool::new(10_000);
//! for _ in 0..30 {
//!     pool.step(&world, 1.0 / 60.0)?;
//!     source.emit(&mut pool, 1.0 / 60.0)?;
//! }
//! assert_eq!(pool.len(), 300);
//! # Ok::<(), rasterbook::sim::particles::ParticleError>(())
//! ```

mod batch;
mod emitter;
mod fields;
mod look;
mod pairs;
mod pool;
mod scatter;
mod world;

pub use batch::{BATCH, Batch, Columns};
pub use emitter::{Emitter, Source, birth_count, screen_area};
pub use fields::{Attractor, Drag, Eddies, Force, Gravity, Obstacle, Vortex};
pub use look::{Appearance, Cue, Gradient, Look};
pub use pairs::PairForce;
pub use pool::Pool;
pub use scatter::{Region, Spread, ball_point, cone_direction, disc_point};
pub use world::{Floor, World, advance_particle};

use crate::math::{Point3, Vector3};

/// A point with mass, and a clock that runs out. It is in the world frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Particle {
    /// Where it is.
    pub position: Point3<f32>,
    /// How fast that changes.
    pub velocity: Vector3<f32>,
    /// In kilograms.
    pub mass: f32,
    /// Seconds since its birth.
    pub age: f32,
    /// The age at which it dies. It may be infinite.
    pub life: f32,
    /// Its radius in metres, for drawing only.
    pub size: f32,
    /// Any number of yours, such as which [`Look`] it has.
    pub tag: u32,
}

impl Default for Particle {
    /// One kilogram, at rest at the origin, that never dies.
    fn default() -> Self {
        let (position, velocity) = (Point3::origin(), Vector3::zeros());
        Self { position, velocity, mass: 1.0, age: 0.0, life: f32::INFINITY, size: 0.02, tag: 0 }
    }
}

impl Particle {
    /// Whether its position and velocity are finite.
    pub fn is_finite(&self) -> bool {
        self.position.iter().chain(&self.velocity).all(|c| c.is_finite())
    }
}

/// Why particles could not be added or stepped.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum ParticleError {
    /// A mass that is zero, negative or not finite.
    #[error("a particle's mass must be positive and finite, and this is {0}")]
    Mass(f32),
    /// An attribute that is not a number.
    #[error(
        "a particle needs a finite position, velocity, age and size, and a life that is a number"
    )]
    NotFinite,
    /// A step that is negative or not finite.
    #[error("a step must be finite and not negative, and this is {0} s")]
    Step(f32),
    /// A pair force whose reach is not a usable length.
    #[error("a pair force's reach must be positive and finite, and this is {0} m")]
    Reach(f32),
    /// Some particles ceased to be finite. They have been removed, and the rest have been stepped.
    #[error("{0} particles blew up: a force is not finite, or is too stiff for the step")]
    BlewUp(usize),
}

/// Refuses a step that runs backwards or has no end.
fn check_step(h: f32) -> Result<(), ParticleError> {
    if h >= 0.0 && h.is_finite() { Ok(()) } else { Err(ParticleError::Step(h)) }
}

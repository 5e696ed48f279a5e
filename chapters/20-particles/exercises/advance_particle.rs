//! Medium. Mark it with `cargo mark 20`, and see it with `--preset fountain --set version=my-advance-particle`.
//!
//! Solution: `rasterbook::sim::particles::advance_particle`
//! Off limits: `Pool`

use rasterbook::prelude::*;
use rasterbook::sim::particles::{Particle, World};

/// The particle `h` seconds later, or `None` if its age has reached its life span (equation 20.5).
///
/// Each of `world.forces` gives its force by `on(position, velocity, mass)`. Any integrator of
/// chapter 18 will do. If there is a `world.floor`, finish with its `bounce`, or with equation 20.7.
pub fn advance_particle(particle: Particle, world: &World, h: f32) -> Option<Particle> {
    todo!()
}

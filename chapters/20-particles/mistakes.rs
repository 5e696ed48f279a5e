//! Wrong ways to run particles. The laws reject each, and the demo can show each.

use std::f32::consts::TAU;

use rasterbook::geometry::grid::{cell_of, neighbour_pairs};
use rasterbook::math::{Point3, Vector3};
use rasterbook::sim::particles::{Particle, World, advance_particle};

/// Uses `u` where the formula wants a number from −1 to 1, which adds half the variation to the mean.
pub fn lopsided_count(owed: &mut f32, rate: f32, variation: f32, u: f32, h: f32) -> usize {
    let wanted = *owed + h * (rate + variation * u);
    *owed = wanted.fract();
    wanted as usize
}

/// Gives the small rings near the axis as many directions as the large ones at the rim.
pub fn even_angle(half_angle: f32, [u, v]: [f32; 2]) -> Vector3<f32> {
    let (theta, phi) = (u * half_angle, TAU * v);
    Vector3::new(theta.sin() * phi.cos(), theta.cos(), theta.sin() * phi.sin())
}

/// Takes one frame off the life at each step, with lives that were tuned at 60 frames a second.
pub fn life_in_frames(particle: Particle, world: &World, h: f32) -> Option<Particle> {
    let moved = advance_particle(Particle { life: f32::INFINITY, ..particle }, world, h)?;
    let age = particle.age + 1.0 / 60.0;
    (age < particle.life).then_some(Particle { age, life: particle.life, ..moved })
}

/// Writes `state = derivative` for `state += h × derivative`.
pub fn stored_derivative(particle: Particle, world: &World, h: f32) -> Option<Particle> {
    let Particle { position, velocity, mass, .. } = particle;
    let total: Vector3<f32> = world.forces.iter().map(|f| f.on(position, velocity, mass)).sum();
    let next = Particle { position: velocity.into(), velocity: total / mass, ..particle };
    (next.age + h < next.life).then_some(Particle { age: next.age + h, ..next })
}

/// Finds only the neighbours that share a cell.
pub fn own_cell(points: &[Point3<f32>], reach: f32) -> Vec<[usize; 2]> {
    let mut pairs = neighbour_pairs(points, reach);
    pairs.retain(|&[a, b]| cell_of(points[a], reach) == cell_of(points[b], reach));
    pairs
}

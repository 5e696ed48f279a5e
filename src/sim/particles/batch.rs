//! Batches: the step of [`advance_particle`](super::advance_particle), on many particles at once.
//!
//! A batch is small enough to stay in the nearest cache while every force, the integrator and the
//! floor pass over it, so each particle comes from memory once a step.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::world::settled;
use super::{Force, World};
use crate::math::{Point3, Vector3};
use crate::sim::integrate::Motion;

/// The number of particles in a [`Batch`].
pub const BATCH: usize = 128;

/// A vector for each particle of a batch: all the x, then all the y, then all the z.
pub type Columns = [[f32; BATCH]; 3];

/// All that a step needs of [`BATCH`] particles, one array for each number.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub struct Batch {
    /// Their masses.
    pub mass: [f32; BATCH],
    /// Their positions and velocities.
    pub motion: Motion<Columns>,
    /// Their ages.
    pub age: [f32; BATCH],
    /// Their life spans.
    pub life: [f32; BATCH],
}

impl Batch {
    pub(super) const EMPTY: Self = Self {
        mass: [1.0; BATCH],
        motion: Motion { position: [[0.0; BATCH]; 3], velocity: [[0.0; BATCH]; 3] },
        age: [0.0; BATCH],
        life: [f32::INFINITY; BATCH],
    };
}

/// Whether a batch must be searched for particles to remove.
#[derive(Clone, Copy, Debug)]
pub(super) struct Toll {
    /// Some lane has reached its life span.
    pub expired: bool,
    /// Some lane may not be finite.
    pub spoilt: bool,
}

#[inline(always)]
pub(super) fn read(columns: &Columns, lane: usize) -> Vector3<f32> {
    Vector3::new(columns[0][lane], columns[1][lane], columns[2][lane])
}

#[inline(always)]
pub(super) fn write(columns: &mut Columns, lane: usize, v: Vector3<f32>) {
    (columns[0][lane], columns[1][lane], columns[2][lane]) = (v.x, v.y, v.z);
}

/// The loop that makes one force's formula wide.
#[simd]
pub(super) fn add_force<S: Simd, F: Force + ?Sized>(
    _: S,
    force: &F,
    motion: &Motion<Columns>,
    mass: &[f32; BATCH],
    total: &mut Columns,
) {
    for (lane, &mass) in mass.iter().enumerate() {
        let (position, velocity) = (read(&motion.position, lane), read(&motion.velocity, lane));
        write(total, lane, read(total, lane) + force.on(position.into(), velocity, mass));
    }
}

/// Steps a batch, given the pair forces on it. It says what became of its particles.
#[simd]
pub(super) fn step<S: Simd>(
    _: S,
    batch: &mut Batch,
    world: &World,
    pairs: Option<&Columns>,
    h: f32,
) -> Toll {
    let mass = &batch.mass;
    world.method.step(
        &mut batch.motion,
        h.into(),
        #[inline(always)]
        |now| {
            let mut total = [[0.0; BATCH]; 3];
            if let Some(pairs) = pairs {
                total = *pairs;
            }
            for force in &world.forces {
                force.accumulate(now, mass, &mut total);
            }
            for (lane, mass) in mass.iter().enumerate() {
                let acceleration = read(&total, lane) * (1.0 / mass);
                write(&mut total, lane, acceleration);
            }
            total
        },
    );
    match world.floor {
        Some(floor) => finish(
            batch,
            h,
            #[inline(always)]
            |position, velocity| floor.bounce(position, velocity),
        ),
        None => finish(batch, h, |position, velocity| (position, velocity)),
    }
}

/// Bounces and ages a batch, and says what became of its particles.
#[inline(always)]
fn finish(
    Batch { motion, age, life, .. }: &mut Batch,
    h: f32,
    bounce: impl Fn(Point3<f32>, Vector3<f32>) -> (Point3<f32>, Vector3<f32>),
) -> Toll {
    let (mut young, mut finite) = (0, 0);
    for lane in 0..BATCH {
        let (p, v) = bounce(read(&motion.position, lane).into(), read(&motion.velocity, lane));
        write(&mut motion.position, lane, p.coords);
        write(&mut motion.velocity, lane, settled(v));
        age[lane] += h;
        // One NaN or infinity spoils the sum.
        let sum = p.x + p.y + p.z + v.x + v.y + v.z;
        young += u32::from(age[lane] < life[lane]);
        finite += u32::from(sum.abs() < f32::INFINITY);
    }
    Toll { expired: young < BATCH as u32, spoilt: finite < BATCH as u32 }
}

//! The pool: room for a fixed number of particles, with the living packed at the front.

use fearless_simd::dispatch;
use rayon::prelude::*;

use super::batch::{self, Toll, read, write};
use super::{BATCH, Batch, Columns, Particle, ParticleError, World, check_step};
use crate::math::simd_level;

/// Fewer batches than this are not worth waking a thread for.
const BATCHES_PER_TASK: usize = 128;

/// Living particles, up to some limit. The places of the dead are used again, so once it has been
/// full, births allocate nothing. A death changes the order.
#[derive(Clone, Debug)]
pub struct Pool {
    capacity: usize,
    batches: Vec<Batch>,
    /// Each living particle's size and tag, which a step never reads.
    labels: Vec<(f32, u32)>,
    /// What the last step did to each batch.
    tolls: Vec<Toll>,
    dead: Vec<Particle>,
}

impl Pool {
    /// An empty pool with room for `capacity` particles.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, batches: vec![], labels: vec![], tolls: vec![], dead: vec![] }
    }

    /// The number that are alive.
    pub fn len(&self) -> usize {
        self.labels.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty()
    }

    /// The most that it holds.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    /// Particle `k`, or `None` if there are not so many.
    #[inline(always)]
    pub fn get(&self, k: usize) -> Option<Particle> {
        let &(size, tag) = self.labels.get(k)?;
        let (Batch { motion, mass, age, life }, lane) = (&self.batches[k / BATCH], k % BATCH);
        let (position, velocity) =
            (read(&motion.position, lane).into(), read(&motion.velocity, lane));
        let (mass, age, life) = (mass[lane], age[lane], life[lane]);
        Some(Particle { position, velocity, mass, age, life, size, tag })
    }

    /// Every living particle.
    pub fn iter(&self) -> impl Iterator<Item = Particle> {
        (0..self.len()).filter_map(|k| self.get(k))
    }

    /// Those that died of age in the last step, as they ended. A rocket's stars are born from these.
    pub fn dead(&self) -> &[Particle] {
        &self.dead
    }

    /// The arrays themselves, for a pass of your own. Lanes after the last particle hold leftovers.
    pub fn batches_mut(&mut self) -> &mut [Batch] {
        let used = self.len().div_ceil(BATCH);
        &mut self.batches[..used]
    }

    /// Adds particles until the pool is full, and says how many it took. It stops with an error at
    /// the first that is not sound.
    pub fn add(&mut self, new: impl IntoIterator<Item = Particle>) -> Result<usize, ParticleError> {
        let before = self.len();
        for particle in new.into_iter().take(self.capacity - before) {
            let Particle { mass, age, life, size, .. } = particle;
            if !(mass.is_normal() && mass > 0.0) {
                return Err(ParticleError::Mass(mass));
            }
            if !(particle.is_finite() && age.is_finite() && size.is_finite()) || life.is_nan() {
                return Err(ParticleError::NotFinite);
            }
            if self.len() == self.batches.len() * BATCH {
                self.batches.push(Batch::EMPTY);
            }
            self.labels.push((size, particle.tag));
            self.set(self.len() - 1, particle);
        }
        Ok(self.len() - before)
    }

    fn set(&mut self, k: usize, particle: Particle) {
        let (Batch { motion, mass, age, life }, lane) = (&mut self.batches[k / BATCH], k % BATCH);
        write(&mut motion.position, lane, particle.position.coords);
        write(&mut motion.velocity, lane, particle.velocity);
        (mass[lane], age[lane], life[lane]) = (particle.mass, particle.age, particle.life);
        self.labels[k] = (particle.size, particle.tag);
    }

    /// Takes particle `k` out, by moving the last into its place.
    pub fn remove(&mut self, k: usize) -> Option<Particle> {
        let removed = self.get(k)?;
        self.set(k, self.get(self.len() - 1)?);
        self.labels.pop();
        Some(removed)
    }

    /// Advances every particle by `h` seconds, and removes the dead.
    pub fn step(&mut self, world: &World, h: f32) -> Result<(), ParticleError> {
        check_step(h)?;
        let (pairs, level) = (self.pair_forces(world)?, simd_level());
        let mut tolls = std::mem::take(&mut self.tolls);
        (self.batches_mut().par_iter_mut().enumerate().with_min_len(BATCHES_PER_TASK))
            .map(
                |(k, own)| dispatch!(level, simd => batch::step(simd, own, world, pairs.get(k), h)),
            )
            .collect_into_vec(&mut tolls);

        // Go backwards, so that whichever fills a gap has been looked at already.
        self.dead.clear();
        let mut lost = 0;
        for (batch, toll) in tolls.iter().enumerate().rev().filter(|(_, t)| t.expired || t.spoilt) {
            for lane in (0..BATCH).rev() {
                let (Batch { age, life, .. }, k) = (&self.batches[batch], batch * BATCH + lane);
                let expired = age[lane] >= life[lane];
                if (expired || toll.spoilt)
                    && let Some(particle) = self.get(k)
                    && (expired || !particle.is_finite())
                {
                    lost += self.bury(k, particle);
                }
            }
        }
        self.tolls = tolls;
        if lost == 0 { Ok(()) } else { Err(ParticleError::BlewUp(lost)) }
    }

    /// A step by a rule of your own, one particle at a time. Those for which it gives `None` die.
    pub fn step_by(
        &mut self,
        mut rule: impl FnMut(Particle) -> Option<Particle>,
    ) -> Result<(), ParticleError> {
        self.dead.clear();
        let mut lost = 0;
        for k in (0..self.len()).rev() {
            let Some(particle) = self.get(k) else { continue };
            match rule(particle) {
                Some(next) if next.is_finite() => self.set(k, next),
                next => lost += self.bury(k, next.unwrap_or(particle)),
            }
        }
        if lost == 0 { Ok(()) } else { Err(ParticleError::BlewUp(lost)) }
    }

    /// Removes particle `k`, which ended as `last`. It gives 1 if that blew up, and 0 if it died.
    fn bury(&mut self, k: usize, last: Particle) -> usize {
        self.remove(k);
        self.dead.extend(last.is_finite().then_some(last));
        usize::from(!last.is_finite())
    }

    /// The pair forces on each batch. The list is empty if the world has none.
    fn pair_forces(&self, world: &World) -> Result<Vec<Columns>, ParticleError> {
        let Some(pairs) = world.pairs else { return Ok(Vec::new()) };
        let points: Vec<_> = self.iter().map(|particle| particle.position).collect();
        let totals = pairs.totals(&points).ok_or(ParticleError::Reach(pairs.reach))?;
        let mut columns = vec![[[0.0; BATCH]; 3]; self.len().div_ceil(BATCH)];
        for (k, total) in totals.into_iter().enumerate() {
            write(&mut columns[k / BATCH], k % BATCH, total);
        }
        Ok(columns)
    }
}

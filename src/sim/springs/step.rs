//! Stepping a body: forces, then the integrator, then tethers and obstacles, many times over.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::batches::{Field, LANES, add, get, lanes, load, set, store};
use super::limits::{from_box, from_plane, from_sphere};
use super::{
    Bend, BodyError, BodySettings, Gains, Obstacle, SoftBody, anchor_force, longest_stable_step,
    slide, spring_force, tether,
};
use crate::math::{Lanes, Point3, Vector3, dot, length, simd_level};
use crate::sim::forces::viscous_drag;
use crate::sim::integrate::{Method, Motion};

/// Formulas of your own for [`SoftBody::step_with`]. Each that is `None` is the library's.
#[derive(Clone, Copy, Debug, Default)]
#[expect(
    clippy::type_complexity,
    reason = "each is the signature of the function that it replaces"
)]
pub struct Formulas {
    /// In place of [`spring_force`].
    pub spring_force: Option<fn(Gains, f32, Vector3<f32>, Vector3<f32>) -> Vector3<f32>>,
    /// In place of [`pd_control`](super::pd_control), in the hinges.
    pub pd_control: Option<fn(Gains, [f32; 2], [f32; 2]) -> f32>,
    /// In place of [`hinge_bend`](super::hinge_bend).
    pub hinge_bend: Option<fn([Point3<f32>; 4]) -> Option<Bend>>,
    /// In place of [`longest_stable_step`].
    pub longest_stable_step: Option<fn(f64, f64) -> f64>,
}

/// For each particle, where its pin is and how far from there it may go.
struct Tethers {
    pins: Field,
    reach: Vec<f32>,
}

impl SoftBody {
    /// Advances by `dt` seconds, in at most `settings.budget` substeps. It fails if a setting has no
    /// meaning, or if the body blows up, which it does not with the default method and guard.
    pub fn step(&mut self, dt: f32) -> Result<(), BodyError> {
        self.step_with(dt, &Formulas::default())
    }

    /// The same with some formulas replaced.
    pub fn step_with(&mut self, dt: f32, formulas: &Formulas) -> Result<(), BodyError> {
        let settings = self.settings;
        settings.check()?;
        if !(0.0..f32::INFINITY).contains(&dt) {
            return Err(BodyError::Amount { name: "the step", value: dt });
        }
        // An anchor has one end on the body, where a spring has two.
        let load = self.loads[0] + settings.firmness * self.loads[1] + Self::ANCHOR / 2.0;
        let longest = formulas.longest_stable_step.unwrap_or(longest_stable_step);
        self.plan = settings.plan(
            dt.into(),
            load.into(),
            self.rest.len(),
            !self.hinges.is_empty(),
            longest,
        );
        let sure = settings.method == Method::SemiImplicit
            && self.plan.demand < 4.0
            && matches!(
                formulas,
                Formulas { spring_force: None, pd_control: None, hinge_bend: None, .. }
            );

        let (tethers, mut motion, mut calm) = (self.tethers(), self.motion.clone(), true);
        for _ in 0..self.plan.substeps {
            let h = dt / self.plan.substeps as f32;
            dispatch!(simd_level(), simd => substep(simd, self, &mut motion, h, tethers.as_ref(), formulas));
            calm = sure || self.agitation(&motion) <= f64::from(settings.top_speed);
            if !calm {
                break;
            }
        }
        let finite =
            motion.position.iter().chain(&motion.velocity).flatten().all(|c| c.abs() < 1e18);
        if finite {
            self.motion = motion;
            self.move_mesh();
        }
        if finite && calm { Ok(()) } else { Err(BodyError::BlownUp) }
    }

    /// The root mean square of the particles' velocities about their mean.
    fn agitation(&self, motion: &Motion<Field>) -> f64 {
        let count = self.rest.len() as f64;
        let variance = |values: &Vec<f32>| {
            let values = values.iter().map(|&v| f64::from(v));
            let (sum, squares) =
                values.fold((0.0, 0.0), |(sum, squares), v| (sum + v, squares + v * v));
            (squares - sum * sum / count).abs() / count
        };
        motion.velocity.iter().map(variance).sum::<f64>().sqrt()
    }

    fn tethers(&mut self) -> Option<Tethers> {
        if !self.settings.tethers {
            return None;
        }
        let pairs = self.nearest_pins.take().unwrap_or_else(|| self.find_nearest_pins());
        let tethers = (!pairs.is_empty()).then(|| {
            let mut tethers =
                Tethers { pins: self.zeros(), reach: vec![f32::INFINITY; self.free.len()] };
            for &[particle, pin] in &pairs {
                set(&mut tethers.pins, particle, get(&self.motion.position, pin));
                tethers.reach[particle] = length(self.rest[particle] - self.rest[pin]);
            }
            tethers
        });
        self.nearest_pins = Some(pairs);
        tethers
    }

    /// Spreads each pin along the springs, nearest first, so that a loose piece is tied to none.
    fn find_nearest_pins(&self) -> Vec<[usize; 2]> {
        let mut neighbours = vec![Vec::new(); self.rest.len()];
        for [a, b] in self.skin.links.iter().chain(&self.braces.links).map(|link| link.ends) {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        // The bits of a distance sort as it does, and their complement puts the least on top.
        let entry =
            |k: usize, pin: usize| (!length(self.rest[k] - self.rest[pin]).to_bits(), k, pin);
        let pins = (0..self.rest.len()).filter(|&k| self.free[k] == 0.0);
        let mut waiting: std::collections::BinaryHeap<_> =
            pins.map(|pin| entry(pin, pin)).collect();
        let (mut seen, mut pairs) = (vec![false; self.rest.len()], Vec::new());
        while let Some((_, particle, pin)) = waiting.pop() {
            if !std::mem::replace(&mut seen[particle], true) {
                pairs.extend((self.free[particle] > 0.0).then_some([particle, pin]));
                waiting.extend(
                    neighbours[particle].iter().filter(|&&k| !seen[k]).map(|&k| entry(k, pin)),
                );
            }
        }
        pairs
    }

    fn zeros(&self) -> Field {
        [0, 1, 2].map(|_| vec![0.0; self.free.len()])
    }
}

#[simd]
fn substep<S: Simd>(
    simd: S,
    body: &SoftBody,
    motion: &mut Motion<Field>,
    h: f32,
    tethers: Option<&Tethers>,
    formulas: &Formulas,
) {
    body.settings
        .method
        .step(motion, h.into(), |motion| acceleration(simd, body, motion, formulas));
    if let Some(Tethers { pins, reach }) = tethers {
        for first in (0..reach.len()).step_by(LANES) {
            let (mut x, mut v) = (load(&motion.position, first), load(&motion.velocity, first));
            let (pins, reach) = (load(pins, first), lanes(reach, first));
            for (lane, &reach) in reach.iter().enumerate() {
                let (place, velocity) = (get(&x, lane), get(&v, lane));
                let offset = place - get(&pins, lane);
                let [held, velocity] = tether(offset, velocity, reach);
                set(&mut x, lane, place + (held - offset));
                set(&mut v, lane, velocity);
            }
            store(&mut motion.position, first, &x);
            store(&mut motion.velocity, first, &v);
        }
    }
    for &obstacle in &body.obstacles {
        match obstacle {
            Obstacle::Plane(plane) => collide(
                body,
                motion,
                h,
                #[inline(always)]
                |p| from_plane(plane, p),
            ),
            Obstacle::Sphere { center, radius } => collide(
                body,
                motion,
                h,
                #[inline(always)]
                |p| from_sphere(center, radius, p),
            ),
            Obstacle::Box(bounds) => collide(
                body,
                motion,
                h,
                #[inline(always)]
                |p| from_box(bounds, p),
            ),
        }
    }
}

#[simd]
fn acceleration<S: Simd>(
    _: S,
    body: &SoftBody,
    motion: &Motion<Field>,
    formulas: &Formulas,
) -> Field {
    let BodySettings { firmness, gravity, wind, .. } = body.settings;
    // Gains for each kilogram make accelerations of the forces.
    let gains = body.plan.gains.scaled(1.0 / body.particle_mass());
    let (firm, drag, mut sums) = (gains.scaled(firmness), body.plan.drag, body.zeros());
    for (springs, gains) in [(&body.skin, gains), (&body.braces, firm)] {
        // Only a formula that is known here can be inlined, and so run in lanes.
        match formulas.spring_force {
            None => springs.pull(gains, motion, &mut sums, spring_force),
            Some(other) => springs.pull(gains, motion, &mut sums, other),
        }
    }
    for hinge in &body.hinges {
        let (mut places, mut velocities) = ([Point3::origin(); 4], [Vector3::zeros(); 4]);
        for (k, &corner) in hinge.corners.iter().enumerate() {
            (places[k].coords, velocities[k]) =
                (get(&motion.position, corner), get(&motion.velocity, corner));
        }
        if let Some(forces) = hinge.forces(firm, places, velocities, formulas) {
            for (&corner, force) in hinge.corners.iter().zip(forces) {
                add(&mut sums, corner, force);
            }
        }
    }
    for (&particle, target) in &body.anchors {
        let (offset, velocity) =
            (target.coords - get(&motion.position, particle), get(&motion.velocity, particle));
        add(&mut sums, particle, anchor_force(gains.scaled(SoftBody::ANCHOR), offset, velocity));
    }
    for first in (0..body.free.len()).step_by(LANES) {
        let (mut block, v) = (load(&sums, first), load(&motion.velocity, first));
        for (lane, &free) in lanes(&body.free, first).iter().enumerate() {
            let total = get(&block, lane) + gravity + viscous_drag(get(&v, lane), wind, drag);
            set(&mut block, lane, total * free);
        }
        store(&mut sums, first, &block);
    }
    sums
}

/// Lifts each particle that has entered an obstacle back to its surface, and lets it [`slide`].
#[inline(always)]
fn collide(
    body: &SoftBody,
    motion: &mut Motion<Field>,
    h: f32,
    distance: impl Fn(Point3<f32>) -> (f32, Vector3<f32>),
) {
    let BodySettings { thickness, friction, .. } = body.settings;
    for first in (0..body.free.len()).step_by(LANES) {
        let (mut x, mut v) = (load(&motion.position, first), load(&motion.velocity, first));
        for (lane, &free) in lanes(&body.free, first).iter().enumerate() {
            let (place, velocity) = (get(&x, lane), get(&v, lane));
            let (distance, normal) = distance(place.into());
            let depth = (thickness - distance).at_least(0.0) * free;
            let touching = if depth > 0.0 { 1.0 } else { 0.0 };
            let change = (slide(velocity, normal, friction) - velocity) * touching;
            // Take back the slip that friction has stopped, or cloth would creep down any slope.
            let slip = (change - normal * dot(change, normal)) * h;
            set(&mut x, lane, place + normal * depth + slip);
            set(&mut v, lane, velocity + change);
        }
        store(&mut motion.position, first, &x);
        store(&mut motion.velocity, first, &v);
    }
}

//! One step of a world, from the broad phase to sleep.

use rayon::prelude::*;

use super::contact::Contact;
use super::joint::Kind;
use super::narrow::{NarrowPhase, Stride, Strides, margin};
use super::region::FEWEST_TO_SPLIT;
use super::sharing::share;
use super::solver::Step;
use super::spot::Spot;
use super::{Body, LARGEST, World, WorldError, sleep};
use crate::geometry::{Bounds, Ray};
use crate::math::{Vector3, length};
use crate::sim::collision::{Pose, cast_ray};

/// The longest step, in seconds. A longer time is cut into several.
const LONGEST_STEP: f32 = 1.0 / 60.0;
/// The room in a loose box, as a share of its body's outer radius.
const ROOM: f32 = 0.1;
/// The share of its spin that a gripped body loses in a second, as it would to fingers.
const GRIP_DRAG: f32 = 4.0;

impl World {
    /// Moves everything on by `dt` seconds, from 0.00001 to 10. Keep that the same from call to
    /// call: a sixtieth is usual. A world of many bodies uses the threads of `rayon`'s current pool.
    ///
    /// What was [pushed](Self::push) is spent even if the step fails. So after a bad force the next
    /// step goes ahead, as it does after a bad body is mended or [removed](Self::remove).
    pub fn step(&mut self, dt: f32) -> Result<(), WorldError> {
        let outcome = self.check(dt).and_then(|()| self.advance_in_parts(dt));
        for body in self.loaded.drain(..) {
            self.bodies[body as usize].load = Default::default();
        }
        outcome
    }

    /// Whether all that the caller can have changed since the last step makes sense.
    fn check(&self, dt: f32) -> Result<(), WorldError> {
        let require = |holds: bool, rule| holds.then_some(()).ok_or(WorldError::Setting(rule));
        require((1e-5..=10.0).contains(&dt), "a step must be from 0.00001 to 10 seconds")?;
        require(
            self.gravity.iter().all(|g| g.abs() <= LARGEST),
            "gravity must be finite, and not vast",
        )?;
        require(
            (1..=64).contains(&self.technique.substeps),
            "there must be from 1 to 64 substeps",
        )?;
        let changed =
            self.disturbed.iter().map(|&index| (index as usize, &self.bodies[index as usize]));
        changed.filter(|(_, body)| !body.removed).try_for_each(|(index, body)| body.check(index))
    }

    fn advance_in_parts(&mut self, dt: f32) -> Result<(), WorldError> {
        let steps = (dt / LONGEST_STEP - 1e-3).ceil().max(1.0);
        let run = |world: &mut Self| (0..steps as u32).try_for_each(|_| world.advance(dt / steps));
        // Crossing to the pool's threads once is cheaper than doing so for every sweep.
        let is_large = self.bodies.len() >= FEWEST_TO_SPLIT && rayon::current_num_threads() > 1;
        if is_large { rayon::scope(|_| run(self)) } else { run(self) }
    }

    /// One step that is short enough to take whole.
    fn advance(&mut self, dt: f32) -> Result<(), WorldError> {
        if std::mem::replace(&mut self.felt_gravity, self.gravity) != self.gravity
            || !self.technique.sleep
        {
            let sleepers = (0..).zip(&self.bodies).filter(|(_, body)| body.is_asleep());
            self.disturbed.extend(sleepers.map(|(index, _)| index));
        }
        self.wake();
        if !self.bodies.iter().any(|body| body.is_awake()) {
            return Ok(());
        }

        self.find_contacts(dt)?;
        self.rescale_impulses(dt / self.technique.substeps as f32);
        for tie in self.joints.iter().flatten().filter(|tie| tie.kind == Kind::Grip) {
            self.bodies[tie.link().1 as usize].rigid.angular_momentum *= 1.0 - GRIP_DRAG * dt;
            self.disturbed.push(tie.link().1);
        }

        let joints = self.joints.iter_mut().flatten();
        self.solver.solve(Step {
            joints: joints.filter(|tie| self.bodies[tie.link().1 as usize].is_awake()).collect(),
            bodies: &mut self.bodies,
            strides: &mut self.strides,
            contacts: &mut self.contacts,
            seating: &mut self.seating,
            technique: &self.technique,
            gravity: self.gravity,
            dt,
        });
        self.keep_out_of_scenery()?;

        let touching = self
            .contacts
            .iter()
            .map(|contact| (Some(contact.pair.bodies[0]), contact.pair.bodies[1]));
        let links = touching.chain(self.joints.iter().flatten().map(|tie| tie.link()));
        if self.technique.sleep && sleep::settle(&mut self.bodies, &mut self.strides, links, dt) {
            self.seating.steps_left = 0;
        }
        Ok(())
    }

    /// Finds every contact that the step may need.
    fn find_contacts(&mut self, dt: f32) -> Result<(), WorldError> {
        let fall = length(self.gravity) * dt * dt;
        self.survey(fall, |body, pose, strides| {
            *pose = body.pose();
            strides.next = Stride::of(body, body.rigid.velocity * dt, body.rigid.spin() * dt);
            strides.is_new = true;
        })?;
        self.wake_neighbours();

        // A body that is about to be struck will not go where it is heading, so it looks round again.
        // The blow may send it any way, so its jolt counts as swing, which widens its reach all round.
        let mut jolts = vec![0.0_f32; self.bodies.len()];
        for contact in self.contacts.iter().filter(|_| self.technique.look_ahead) {
            let [a, b] = contact.pair.bodies.map(|body| body as usize);
            let jolt = contact.jolt(self.strides[b].next.travel - self.strides[a].next.travel);
            (jolts[a], jolts[b]) = (jolts[a].max(jolt), jolts[b].max(jolt));
        }
        let mut any = false;
        for ((body, strides), jolt) in self.bodies.iter().zip(&mut self.strides).zip(jolts) {
            strides.is_new =
                jolt > fall && body.is_awake() && jolt > margin(body.shape.radii()[0], fall);
            strides.last = Stride::default();
            strides.next.swing += if strides.is_new { jolt } else { 0.0 };
            any |= strides.is_new;
        }
        if any {
            self.survey(fall, |_, _, _| ())?;
            self.wake_neighbours();
        }
        Ok(())
    }

    /// Lets each body that is awake `plan` its stride. Then come the broad phase and the narrow.
    fn survey(
        &mut self,
        fall: f32,
        plan: impl Fn(&Body, &mut Pose, &mut Strides) + Sync,
    ) -> Result<(), WorldError> {
        let each = (&self.bodies, &mut self.poses, &mut self.strides).into_par_iter().enumerate();
        let strays = each.with_min_len(share()).filter_map(|(index, (body, pose, strides))| {
            body.is_awake().then(|| plan(body, pose, strides))?;
            let (Stride { travel, swing }, [inner, outer]) =
                (strides.is_new.then_some(strides.next)?, body.shape.radii());
            let needs = body.shape.part(0).bounds(pose).swept(travel, swing + margin(inner, fall));
            // A new box has room on every side, and for a little more of the same motion.
            let loose =
                || needs.swept((travel * 2.0).cap_magnitude(4.0 * ROOM * outer), ROOM * outer);
            (!self.broad.holds(index, &needs)).then(|| (index, loose()))
        });
        for (index, loose) in strays.collect::<Vec<_>>() {
            self.broad.follow(index, loose);
        }

        let has_changed = self.broad.has_changed();
        if has_changed {
            let (known, most) = (self.near.len(), 1_000_000 + 100 * self.bodies.len());
            self.broad.update(
                &self.bodies,
                &mut self.near,
                most.saturating_sub(self.contacts.len()),
            )?;
            let is_hinged = |[a, b]: [u32; 2]| self.hinged.contains_key(&[a.min(b), a.max(b)]);
            self.near.extract_if(known.., |pair| is_hinged(pair.bodies)).for_each(drop);
        }

        let Self { bodies, poses, strides, technique, broad, .. } = self;
        NarrowPhase {
            bodies,
            poses,
            strides,
            technique,
            changed: has_changed.then_some(broad),
            fall,
        }
        .update(&mut self.near, &mut self.contacts);
        Ok(())
    }

    fn wake(&mut self) {
        if sleep::wake(&mut self.bodies, &self.disturbed) {
            self.seating.steps_left = 0;
        }
        self.disturbed.clear();
    }

    /// Wakes each sleeper that something awake has come to touch.
    fn wake_neighbours(&mut self) {
        if self.bodies.iter().any(|body| body.is_asleep()) {
            for Contact { pair, .. } in &self.contacts {
                let [a, b] = pair.bodies.map(|body| &self.bodies[body as usize]);
                if !a.fixed && a.is_asleep() != b.is_asleep() {
                    self.disturbed.push(pair.bodies[usize::from(b.is_asleep())]);
                }
            }
            self.wake();
        }
    }

    /// The impulses that are kept are those of one substep, so they follow its length `h`.
    fn rescale_impulses(&mut self, h: f32) {
        let scale =
            h / std::mem::replace(&mut self.substep, h) * f32::from(self.technique.warm_start);
        if scale != 1.0 {
            for row in self.contacts.iter_mut().flat_map(|contact| &mut contact.spots) {
                let spot @ Spot { pressed, rubbed, .. } = Spot::from_row(*row);
                *row = Spot { pressed: pressed * scale, rubbed: rubbed.map(|f| f * scale), ..spot }
                    .row();
            }
            self.joints.iter_mut().flatten().for_each(|tie| tie.impulse *= scale);
        }
    }

    /// Looking ahead cannot foresee a blow that is passed along, or a body that is crushed by a far
    /// heavier one. So as a last resort, no body's centre may enter anything fixed.
    fn keep_out_of_scenery(&mut self) -> Result<(), WorldError> {
        for index in 0..self.bodies.len() {
            let (body, travel) = (&self.bodies[index], self.strides[index].last.travel);
            let (radius, distance) = (body.shape.radii()[0], length(travel));
            // One that creeps in must first overlap deeply.
            let is_squeezed = self.solver.overlap_with_scenery(index) > 0.4 * radius;
            if !body.is_awake() || (distance < 0.3 * radius && !is_squeezed) || distance == 0.0 {
                continue;
            }
            // A body that has blown up has not moved a small distance.
            if distance.is_nan() || distance > LARGEST {
                return Err(WorldError::BlownUp(index));
            }
            let ray = Ray { origin: body.rigid.position - travel, direction: travel / distance };
            let (clearance, mut allowed) = (0.2 * radius, distance);
            let path = Bounds { min: ray.origin, max: ray.origin }.swept(travel, clearance);
            self.broad.scenery_in(&path, |wall, part| {
                let strike = cast_ray(&ray, &self.bodies[wall].shape.part(part), &self.poses[wall]);
                allowed = strike.map_or(allowed, |strike| allowed.min(strike.distance - clearance));
            });
            if allowed < distance && self.technique.look_ahead {
                self.bodies[index].rigid.position = ray.at(allowed.max(0.0));
                self.strides[index].last = Stride { travel: Vector3::zeros(), ..Stride::JUMP };
            }
        }
        Ok(())
    }
}

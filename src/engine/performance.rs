//! Motion capture on a stage: a figure, a floor and lights, whatever the file's units.
//!
//! To follow the figure, the stage keeps it at the origin and slides the floor the other way. So the
//! camera stands still, and can be orbited like any other.

use super::tiled_floor;
use crate::anim::figure::figure;
use crate::anim::motion::Motion;
use crate::anim::skeleton::{Rigid, forward_kinematics};
use crate::anim::skin::Skin;
use crate::geometry::{Bounds, Mesh};
use crate::math::{Matrix4, Point3, Vector3, scaling, translation};

/// About how many frames are looked at to find the figure's size and the floor.
const SURVEYED: usize = 200;

/// A motion with a body, scaled to fit a ball of radius 1 about the origin.
#[derive(Clone, Debug)]
pub struct Performance {
    /// What is played.
    pub motion: Motion,
    /// Its body.
    pub skin: Skin,
    /// Stage units for one of the file's.
    scale: f32,
    /// The floor's height, in the file's units.
    ground: f32,
}

impl Performance {
    /// Gives a motion a body, and finds its size and its floor. Up is y.
    pub fn new(motion: Motion) -> Self {
        // Some files give the bones' lengths only in their frames.
        let unturned: Vec<_> =
            motion.frame(0).iter().map(|joint| Rigid::at(joint.position.coords)).collect();
        let skin = figure(motion.skeleton(), &unturned);

        // A few vertices in a few frames are enough.
        let vertices = skin.mesh().positions().iter().zip(skin.weights());
        let marks: Vec<_> = vertices.step_by(7 + 2 * (skin.weights().len() / 4000)).collect();
        let bind = forward_kinematics(motion.skeleton(), &unturned);
        let (mut radius, mut lowest) = (0.0_f32, Vec::new());
        for k in (0..motion.frames().max(1)).step_by(1 + motion.frames() / SURVEYED) {
            let world = forward_kinematics(motion.skeleton(), &motion.frame(k));
            let places = marks.iter().map(|&(&mark, weights)| {
                let joint = weights[0].0 as usize;
                world[joint].apply(mark - bind[joint].position.coords)
            });
            if let Some(bounds) = Bounds::of(places) {
                radius = radius.max((bounds.max - bounds.min).max() / 2.0);
                lowest.push(bounds.min.y);
            }
        }
        // One stray frame must not lower the floor.
        lowest.sort_by(f32::total_cmp);
        let ground = lowest.get(lowest.len() / 10).copied().unwrap_or(0.0);
        Self { motion, skin, scale: if radius.is_normal() { 1.0 / radius } else { 1.0 }, ground }
    }

    /// The time within the motion after playing for `time` seconds. At its end it starts again.
    fn within(&self, time: f64) -> f64 {
        let duration = self.motion.duration();
        if self.motion.is_cycle() || duration == 0.0 || time <= duration {
            time
        } else {
            time % duration
        }
    }

    /// The pose after playing for `time` seconds.
    pub fn pose(&self, time: f64) -> Vec<Rigid> {
        self.motion.pose_at(self.within(time))
    }

    /// From the file's frame to the stage's, after playing for `time` seconds. It follows the middle
    /// of the figure, averaged over a second so that the picture does not bob with each step.
    pub fn placement(&self, time: f64) -> Matrix4<f32> {
        let middle = |seconds: f64| {
            let pose = self.motion.pose_at(self.within(time) + seconds);
            let world = forward_kinematics(self.motion.skeleton(), &pose);
            let bounds = Bounds::of(world.iter().map(|joint| joint.position));
            bounds.map_or(Vector3::zeros(), |bounds| bounds.center().coords)
        };
        // However fast it goes, the figure may stray only so far.
        let now = middle(0.0);
        let lag: Vector3<f32> = (-4..=4).map(|k| (middle(0.12 * f64::from(k)) - now) / 9.0).sum();
        let focus = now + lag.cap_magnitude(0.25 / self.scale);
        scaling(Vector3::repeat(self.scale)) * translation(-focus)
    }

    /// The floor, in the stage's frame, for some [`placement`](Self::placement).
    pub fn floor(&self, placement: &Matrix4<f32>) -> Mesh {
        tiled_floor(Point3::new(
            placement.m14,
            placement.m24 + self.scale * self.ground,
            placement.m34,
        ))
    }
}

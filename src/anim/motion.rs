//! Recorded motion: a skeleton, and a row of numbers for each frame.

use std::f32::consts::TAU;

use super::skeleton::{Joint, Rigid, Skeleton};
use crate::math::quaternion::{compose, from_axis_angle, slerp};
use crate::math::{Vector3, lerp};

/// What one number of a frame does to its joint. The axes x, y and z are 0, 1 and 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// It stands in place of the joint's offset along this axis.
    Position(usize),
    /// It turns the joint about this axis, as the channels before it have left that axis.
    Rotation(usize),
}

/// A skeleton's poses at equal steps of time. [`load_bvh`](crate::io::load_bvh) reads one.
///
/// ```
/// use rasterbook::anim::motion::{Channel, Motion};
/// use rasterbook::anim::skeleton::{Joint, Skeleton};
/// use rasterbook::math::Vector3;
///
/// // One joint, whose height is given every half second.
/// let hips = Joint { name: "hips".into(), parent: None, offset: Vector3::zeros() };
/// let (skeleton, channels) = (Skeleton::new(vec![hips]).unwrap(), vec![(0, Channel::Position(1))]);
/// let hop = Motion::new(skeleton, channels, vec![1.0, 2.0, 1.0], 0.5).unwrap();
/// assert_eq!(hop.pose_at(0.25)[0].position.y, 1.5);
///
/// // It ends as it began, so it goes on.
/// assert_eq!(hop.pose_at(10.5)[0].position.y, 2.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    skeleton: Skeleton,
    channels: Vec<(usize, Channel)>,
    values: Vec<f32>,
    frame_time: f64,
}

impl Motion {
    /// `channels` gives the joint and the meaning of each number in a frame, and `values` holds the
    /// frames one after another, with angles in radians. It gives `None` unless the joints and axes
    /// exist, the frames are whole and finite, and `frame_time` is positive.
    pub fn new(
        skeleton: Skeleton,
        channels: Vec<(usize, Channel)>,
        values: Vec<f32>,
        frame_time: f64,
    ) -> Option<Self> {
        let exists = |&(joint, Channel::Position(axis) | Channel::Rotation(axis)): &_| -> bool {
            skeleton.joints().len() > joint && axis < 3
        };
        let sound = channels.iter().all(exists)
            && values.len().is_multiple_of(channels.len())
            && values.iter().all(|value| value.is_finite())
            && frame_time.is_normal()
            && frame_time > 0.0;
        sound.then_some(Self { skeleton, channels, values, frame_time })
    }

    /// The same motion with y up, if it was recorded with z up: each `(x, y, z)` becomes `(x, z, −y)`.
    pub fn with_z_as_up(&self) -> Self {
        let turn = |joint: &Joint| {
            let offset = Vector3::new(joint.offset.x, joint.offset.z, -joint.offset.y);
            Joint { offset, ..joint.clone() }
        };
        let joints = self.skeleton.joints().iter().map(turn).collect();
        let skeleton = Skeleton::new(joints).expect("turning keeps the offsets finite");
        let mut turned = Self { skeleton, ..self.clone() };
        for (column, (_, channel)) in turned.channels.iter_mut().enumerate() {
            let (Channel::Position(axis) | Channel::Rotation(axis)) = channel;
            if *axis == 1 {
                let values = turned.values.iter_mut().skip(column).step_by(self.channels.len());
                values.for_each(|value| *value = -*value);
            }
            *axis = [0, 2, 1][*axis];
        }
        turned
    }

    /// What moves.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// How many frames there are.
    pub fn frames(&self) -> usize {
        self.values.len() / self.channels.len().max(1)
    }

    /// The seconds from the first frame to the last.
    pub fn duration(&self) -> f64 {
        self.frames().saturating_sub(1) as f64 * self.frame_time
    }

    /// The numbers of frame `k`, or of the last if there are not so many.
    fn row(&self, k: usize) -> &[f32] {
        let k = k.min(self.frames().saturating_sub(1));
        self.values.chunks(self.channels.len().max(1)).nth(k).unwrap_or_default()
    }

    /// The pose in frame `k`, or in the last if there are not so many (equation 17.8).
    ///
    /// `q = q₁ q₂ q₃`, for a joint's rotation channels in the order in which they are listed.
    pub fn frame(&self, k: usize) -> Vec<Rigid> {
        let mut pose = self.skeleton.rest_pose();
        for (&(joint, channel), &value) in self.channels.iter().zip(self.row(k)) {
            let Rigid { rotation, position } = &mut pose[joint];
            match channel {
                Channel::Position(axis) => position[axis] = value,
                Channel::Rotation(axis) => {
                    *rotation = compose(*rotation, from_axis_angle(Vector3::ith(axis, 1.0), value))
                }
            }
        }
        pose
    }

    /// Whether the last frame repeats the first, but for where on the ground the roots stand.
    pub fn is_cycle(&self) -> bool {
        let ends = self.row(0).iter().zip(self.row(usize::MAX));
        let repeats = |(&(joint, channel), (first, last)): (&(usize, Channel), (&f32, &f32))| {
            let gap = (last - first).abs();
            match channel {
                Channel::Rotation(_) => (gap % TAU).min(TAU - gap % TAU) < 1e-3,
                Channel::Position(0 | 2) if self.skeleton.joints()[joint].parent.is_none() => true,
                Channel::Position(_) => gap <= 1e-3 * first.abs(),
            }
        };
        self.frames() > 1 && self.channels.iter().zip(ends).all(repeats)
    }

    /// The pose at any time, in seconds, blended from the frames on each side. A
    /// [cycle](Self::is_cycle) goes on for ever, each lap from where the last ended. Any other motion
    /// stands still beyond its ends.
    pub fn pose_at(&self, time: f64) -> Vec<Rigid> {
        let time = if time.is_finite() { time } else { 0.0 };
        let laps = if self.is_cycle() { (time / self.duration()).floor() } else { 0.0 };
        let place = (time - laps * self.duration()).max(0.0).min(self.duration()) / self.frame_time;
        let (k, share) = (place as usize, place.fract() as f32);

        let mut pose = self.frame(k);
        for (joint, next) in pose.iter_mut().zip(self.frame(k + 1)) {
            joint.rotation = slerp(joint.rotation, next.rotation, share);
            joint.position = lerp(joint.position.coords, next.position.coords, share).into();
        }
        let ends = self.row(0).iter().zip(self.row(usize::MAX));
        for (&(joint, channel), (first, last)) in self.channels.iter().zip(ends) {
            if let Channel::Position(axis @ (0 | 2)) = channel
                && self.skeleton.joints()[joint].parent.is_none()
            {
                pose[joint].position[axis] += (laps * f64::from(last - first)) as f32;
            }
        }
        pose
    }
}

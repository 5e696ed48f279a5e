//! Keyframes: a few poses at given times, and a rule for all the poses in between.
//!
//! ```
//! use rasterbook::anim::keyframes::{Interpolation, Keyframes, Pose};
//!
//! let keys = [(0.0, Pose::at([0.0, 0.0, 0.0])), (2.0, Pose::at([4.0, 2.0, 0.0]))];
//! let flight = Keyframes::new(keys, Interpolation::Linear)?;
//! assert_eq!(flight.at(0.5), Pose::at([1.0, 0.5, 0.0]));
//! let model_to_world = flight.looped(2.5).matrix();
//! # Ok::<(), rasterbook::math::curve::CurveError>(())
//! ```

use nalgebra::UnitQuaternion;

use crate::math::curve::{CurveError, Nodes, Spline, between};
use crate::math::quaternion::{slerp, to_matrix};
use crate::math::{Matrix3, Matrix4, Point3, Vector3, affine, lerp};

/// Where something is, which way it faces, and how large it is. These are kept apart because a
/// blend of two rotation matrices is not a rotation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where its origin is in the world.
    pub position: Point3<f32>,
    /// The turn from its own axes to the world's.
    pub rotation: UnitQuaternion<f32>,
    /// Its stretch along each of its own axes.
    pub scale: Vector3<f32>,
}

impl Pose {
    /// At a place, neither turned nor stretched.
    pub fn at(position: impl Into<Point3<f32>>) -> Self {
        let (rotation, scale) = (UnitQuaternion::identity(), Vector3::repeat(1.0));
        Self { position: position.into(), rotation, scale }
    }

    /// The transform from the model to the world: scale, then turn, then move.
    pub fn matrix(&self) -> Matrix4<f32> {
        affine(to_matrix(self.rotation) * Matrix3::from_diagonal(&self.scale), self.position.coords)
    }
}

/// How to get from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// Keep the whole pose until the next key.
    Step,
    /// Move in a straight line.
    Linear,
    /// Move along [`Spline::catmull_rom`].
    #[default]
    CatmullRom,
    /// Move along [`Spline::natural`].
    Natural,
}

impl Interpolation {
    /// All four, from the roughest to the smoothest.
    pub const ALL: [Self; 4] = [Self::Step, Self::Linear, Self::CatmullRom, Self::Natural];
}

/// A pose for every time, from a list of keys.
///
/// Unless it steps, the rotation turns steadily from each key to the next by the shorter way, so
/// keys must be less than half a turn apart. The scale changes linearly, and so cannot overshoot
/// through zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Keyframes {
    path: Spline<3>,
    poses: Vec<Pose>,
    interpolation: Interpolation,
}

impl Keyframes {
    /// Checks a list of (time, pose). There must be a key, all must be finite, and the times must
    /// increase: keys that are repeated or out of order are an error, and are not sorted.
    pub fn new(
        keys: impl IntoIterator<Item = (f32, Pose)>,
        interpolation: Interpolation,
    ) -> Result<Self, CurveError> {
        let (times, poses): (Vec<f32>, Vec<Pose>) = keys.into_iter().unzip();
        let nodes = Nodes::new(times.into_iter().zip(poses.iter().map(|pose| pose.position)))?;
        let broken =
            |pose: &Pose| pose.rotation.coords.iter().chain(&pose.scale).any(|c| !c.is_finite());
        if let Some(i) = poses.iter().position(broken) {
            return Err(CurveError::NotFinite(i));
        }
        let path = match interpolation {
            Interpolation::Natural => Spline::natural(nodes),
            _ => Spline::catmull_rom(nodes),
        }?;
        Ok(Self { path, poses, interpolation })
    }

    /// Each key's time and pose.
    pub fn keys(&self) -> impl Iterator<Item = (f32, Pose)> {
        self.path.nodes().times().iter().copied().zip(self.poses.iter().copied())
    }

    /// The times of the first key and the last.
    pub fn span(&self) -> [f32; 2] {
        self.path.nodes().span()
    }

    /// The pose at a time (equation 16.16). The first key holds before the span, and for NaN, and
    /// the last holds after it.
    pub fn at(&self, time: f32) -> Pose {
        let (ends, u) = self.path.nodes().locate(time);
        let [from, to] = ends.map(|i| self.poses[i]);
        let position = match self.interpolation {
            Interpolation::Step => return if u < 1.0 { from } else { to },
            Interpolation::Linear => between(from.position, to.position, u),
            Interpolation::CatmullRom | Interpolation::Natural => self.path.at(time),
        };
        let rotation = slerp(from.rotation, to.rotation, u);
        Pose { position, rotation, scale: lerp(from.scale, to.scale, u) }
    }

    /// The pose at a time, if the span repeats for ever. Make the last key the same as the first,
    /// or the pose will jump. The velocity may jump there even so.
    pub fn looped(&self, time: f32) -> Pose {
        let [start, end] = self.span();
        self.at(start + (time - start).rem_euclid(end - start))
    }
}

//! Skeletons: trees of joints, each placed in the frame of its parent.
//!
//! A *pose* gives each joint's place in its parent's frame. [`forward_kinematics`] turns that into
//! each joint's place in the world.
//!
//! ```
//! use rasterbook::anim::skeleton::{Joint, Skeleton, forward_kinematics};
//! use rasterbook::math::quaternion::from_axis_angle;
//! use rasterbook::math::{Point3, Vector3};
//!
//! let joint = |name: &str, parent, x| Joint { name: name.into(), parent, offset: Vector3::x() * x };
//! let joints =
//!     vec![joint("shoulder", None, 0.0), joint("elbow", Some(0), 3.0), joint("hand", Some(1), 2.0)];
//! let arm = Skeleton::new(joints).unwrap();
//!
//! let mut pose = arm.rest_pose();
//! pose[1].rotation = from_axis_angle(Vector3::z(), 90_f32.to_radians());
//! let hand = forward_kinematics(&arm, &pose)[2].position;
//! assert!((hand - Point3::new(3.0, 2.0, 0.0)).norm() < 1e-5);
//! ```

use nalgebra::UnitQuaternion;

use crate::math::quaternion::{compose, inverse_rotation, rotate};
use crate::math::{Matrix4, Point3, Vector3, matrix_of, translation};

/// A turn and then a move: where one frame stands in another. The default does neither.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rigid {
    /// The turn, `q`.
    pub rotation: UnitQuaternion<f32>,
    /// Where the frame's origin is, `t`.
    pub position: Point3<f32>,
}

impl Rigid {
    /// A move without a turn.
    pub fn at(offset: Vector3<f32>) -> Self {
        Self { position: offset.into(), ..Self::default() }
    }

    /// Where a point of the inner frame is in the outer: `q p q* + t`.
    pub fn apply(&self, point: Point3<f32>) -> Point3<f32> {
        self.position + rotate(self.rotation, point.coords)
    }

    /// The way back, from the outer frame to the inner.
    pub fn inverse(&self) -> Self {
        let rotation = inverse_rotation(self.rotation);
        Self { rotation, position: rotate(rotation, -self.position.coords).into() }
    }

    /// The same transform as a matrix.
    pub fn matrix(&self) -> Matrix4<f32> {
        translation(self.position.coords) * matrix_of(|v| rotate(self.rotation, v))
    }
}

/// A child's place in the world, from its parent's and its own in the parent's frame (equation 17.1).
///
/// `Q = Q_parent q`, and `T = T_parent + Q_parent t Q_parent*`
pub fn attach(parent: Rigid, local: Rigid) -> Rigid {
    Rigid {
        rotation: compose(parent.rotation, local.rotation),
        position: parent.apply(local.position),
    }
}

/// One joint of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
pub struct Joint {
    /// What it is called.
    pub name: String,
    /// The index of the joint that carries it, or `None` for a root.
    pub parent: Option<usize>,
    /// Where it rests, in its parent's frame.
    pub offset: Vector3<f32>,
}

/// Joints in an order that has every parent before its children, and so has no cycles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
}

impl Skeleton {
    /// `None` if a joint does not come after its parent, or an offset is not finite.
    pub fn new(joints: Vec<Joint>) -> Option<Self> {
        let sound = |(index, joint): (usize, &Joint)| {
            joint.parent.is_none_or(|parent| parent < index)
                && joint.offset.iter().all(|c| c.is_finite())
        };
        joints.iter().enumerate().all(sound).then_some(Self { joints })
    }

    /// Its joints, parents first.
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The index of the first joint of that name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// The `[parent, child]` at the ends of each bone.
    pub fn bones(&self) -> impl DoubleEndedIterator<Item = [usize; 2]> {
        self.joints.iter().enumerate().filter_map(|(child, joint)| Some([joint.parent?, child]))
    }

    /// The pose in which no joint is turned.
    pub fn rest_pose(&self) -> Vec<Rigid> {
        self.joints.iter().map(|joint| Rigid::at(joint.offset)).collect()
    }
}

/// Every joint's place in the world (equation 17.1). Joints that a short `pose` leaves out are at rest.
pub fn forward_kinematics(skeleton: &Skeleton, pose: &[Rigid]) -> Vec<Rigid> {
    let mut world: Vec<Rigid> = Vec::with_capacity(skeleton.joints.len());
    for (index, joint) in skeleton.joints.iter().enumerate() {
        let local = pose.get(index).copied().unwrap_or(Rigid::at(joint.offset));
        // A parent comes before its children, so its place is already known.
        world.push(joint.parent.map_or(local, |parent| attach(world[parent], local)));
    }
    world
}

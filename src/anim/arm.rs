//! Arms: chains of hinges that end in a hand.
//!
//! A hinge has one angle, so a pose of an arm is a list of numbers that a solver can adjust. A ball
//! joint is three hinges with no offset between them.

use super::skeleton::{Rigid, attach};
use crate::math::quaternion::{from_axis_angle, rotate};
use crate::math::{Point3, Vector3, cross, direction_of, length};

/// A joint that turns about one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hinge {
    /// Where it is, in the frame of the hinge before it. The first is in the world's.
    pub offset: Vector3<f32>,
    /// What it turns about, in that frame. With a zero axis it turns nothing.
    pub axis: Vector3<f32>,
    /// The least and the greatest angle that the solvers may give it.
    pub limits: [f32; 2],
}

impl Hinge {
    /// A hinge without limits.
    pub fn new(offset: impl Into<Vector3<f32>>, axis: impl Into<Vector3<f32>>) -> Self {
        Self { offset: offset.into(), axis: axis.into(), limits: [-f32::INFINITY, f32::INFINITY] }
    }

    /// The same hinge, kept between two angles.
    pub fn limited(self, least: f32, greatest: f32) -> Self {
        Self { limits: [least, greatest], ..self }
    }

    /// An angle moved to within the limits. If they are the wrong way round, the second wins.
    pub fn allow(&self, angle: f32) -> f32 {
        angle.max(self.limits[0]).min(self.limits[1])
    }
}

/// A chain of hinges.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    /// From the shoulder outwards.
    pub hinges: Vec<Hinge>,
    /// Where the hand is, in the last hinge's frame.
    pub hand: Vector3<f32>,
}

/// An arm at some angles, in the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Placed {
    /// Each hinge's frame, after its own turn.
    pub frames: Vec<Rigid>,
    /// Each hinge's unit axis, or zero if it has none.
    pub axes: Vec<Vector3<f32>>,
    /// Where the hand is.
    pub hand: Point3<f32>,
}

impl Arm {
    /// Links of these lengths in a row along x, hinged about z.
    pub fn flat(lengths: &[f32]) -> Self {
        let (mut hinges, mut link) = (Vec::new(), Vector3::zeros());
        for &length in lengths {
            hinges.push(Hinge::new(link, Vector3::z()));
            link = Vector3::x() * length;
        }
        Self { hinges, hand: link }
    }

    /// The sum of its links: the hand is never farther than this from the first hinge.
    pub fn reach(&self) -> f32 {
        self.hinges.iter().skip(1).map(|hinge| length(hinge.offset)).sum::<f32>()
            + length(self.hand)
    }

    /// Forward kinematics along the chain (equation 17.1). Missing angles are zero.
    pub fn place(&self, angles: &[f32]) -> Placed {
        let (mut frame, mut frames, mut axes) = (Rigid::default(), Vec::new(), Vec::new());
        for (hinge, &angle) in self.hinges.iter().zip(angles.iter().chain(std::iter::repeat(&0.0)))
        {
            let rotation = from_axis_angle(hinge.axis, angle);
            frame = attach(frame, Rigid { rotation, position: hinge.offset.into() });
            frames.push(frame);
            axes.push(rotate(frame.rotation, direction_of(hinge.axis).unwrap_or_default()));
        }
        Placed { frames, axes, hand: frame.apply(self.hand.into()) }
    }
}

/// The Jacobian's columns: the hand's velocity for each hinge that turns at one radian a second
/// (equation 17.4).
///
/// `∂h/∂θᵢ = aᵢ × (h − pᵢ)`, for a hand `h` and a hinge at `pᵢ` with axis `aᵢ`, all in the world.
pub fn jacobian(arm: &Placed) -> Vec<Vector3<f32>> {
    let hinges = arm.axes.iter().zip(&arm.frames);
    hinges.map(|(&axis, frame)| cross(axis, arm.hand - frame.position)).collect()
}

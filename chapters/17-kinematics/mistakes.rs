//! Wrong ways to pose a body. The laws reject each, and the demo can show each.

use std::f32::consts::PI;

use rasterbook::anim::inverse;
use rasterbook::anim::skeleton::{Rigid, Skeleton, attach};
use rasterbook::prelude::*;

/// Adds each offset as though it were given in the world's frame, and not in the parent's.
pub fn unturned_offset(skeleton: &Skeleton, pose: &[Rigid]) -> Vec<Rigid> {
    let mut world = pose.to_vec();
    for [parent, child] in skeleton.bones() {
        let position = world[parent].position + pose[child].position.coords;
        world[child] = Rigid { position, ..attach(world[parent], pose[child]) };
    }
    world
}

/// Takes the law of cosines' angle, between the links, for the turn from one to the other.
pub fn inner_angle(a: f32, b: f32, target: Point2<f32>) -> Option<[[f32; 2]; 2]> {
    let poses = inverse::two_links(a, b, target)?;
    Some(poses.map(|[shoulder, elbow]| [shoulder, PI.copysign(elbow) - elbow]))
}

/// What `acos` of a dot product gives: how far to turn, but not which way.
pub fn unsigned_turn(axis: Vector3<f32>, hand: Vector3<f32>, target: Vector3<f32>) -> f32 {
    inverse::ccd_turn(axis, hand, target).abs()
}

/// The pseudo-inverse, which is what the damped step becomes as the damping vanishes.
pub fn no_damping(columns: &[Vector3<f32>], error: Vector3<f32>, _damping: f32) -> Vec<f32> {
    inverse::damped_step(columns, error, 1e-5)
}

/// Applies the joint's transform to a vertex that was never brought into the joint's frame.
pub fn no_inverse_bind(world: Rigid, _bind: Rigid) -> Matrix4<f32> {
    world.matrix()
}

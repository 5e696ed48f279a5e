//! Easy. Mark it with `cargo mark 17`, and see it with `--preset walk --set version=my-forward-kinematics`.
//!
//! Solution: `rasterbook::anim::skeleton::forward_kinematics`
//! Off limits: `attach`

use rasterbook::anim::skeleton::{Rigid, Skeleton};
use rasterbook::math::quaternion::{compose, rotate};

/// Every joint's place in the world, given its place in its parent's frame (equation 17.1).
///
/// `pose` has an entry for each of `skeleton.joints()`, and a parent always comes before its
/// children. A root's parent is the world, and there may be several roots.
///
/// A joint's `parent` is an index, or `None`. A `Rigid` has a `rotation` and a `position`, which is
/// a point. `compose(p, q)` is the product `p q`, and `rotate(q, v)` turns a vector.
pub fn forward_kinematics(skeleton: &Skeleton, pose: &[Rigid]) -> Vec<Rigid> {
    todo!()
}

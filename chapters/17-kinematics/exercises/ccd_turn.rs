//! Medium. Mark it with `cargo mark 17`, and see it with `--preset reach --set version=my-ccd-turn`.
//!
//! Solution: `rasterbook::anim::inverse::ccd_turn`

use rasterbook::prelude::*;

/// The turn about a unit `axis` that brings `hand` nearest to `target` (equation 17.3).
///
/// Both are measured from the hinge, and neither need be at right angles to the axis. If one lies
/// along it, any finite answer will do.
pub fn ccd_turn(axis: Vector3<f32>, hand: Vector3<f32>, target: Vector3<f32>) -> f32 {
    todo!()
}

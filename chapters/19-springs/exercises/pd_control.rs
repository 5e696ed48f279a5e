//! Easy. Mark it with `cargo mark 19`, and see it with
//! `--preset servo --set version=my-pd-control`.
//!
//! Solution: `rasterbook::sim::springs::pd_control`

use rasterbook::sim::springs::Gains;

/// The torque that brings an angle and its rate to those of a target (equation 19.3).
///
/// `gains` has a `stiffness` and a `damping`. The target may be moving.
pub fn pd_control(gains: Gains, [angle, rate]: [f32; 2], [target, target_rate]: [f32; 2]) -> f32 {
    todo!()
}

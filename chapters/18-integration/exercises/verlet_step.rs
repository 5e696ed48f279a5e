//! Medium. Mark it with `cargo mark 18`, and see it with
//! `--preset orbits --set version=my-verlet-step`.
//!
//! Solution: `rasterbook::sim::integrate::verlet`
//! Off limits: `Method`

use rasterbook::prelude::*;
use rasterbook::sim::integrate::Motion;

/// Advances a `position` and a `velocity` by `h` seconds (equation 18.7).
///
/// A step of `-h` must undo it exactly.
pub fn verlet_step(
    motion: &mut Motion<Vector3<f64>>,
    h: f64,
    acceleration: impl Fn(&Motion<Vector3<f64>>) -> Vector3<f64>,
) {
    todo!()
}

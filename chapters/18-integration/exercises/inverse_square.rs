//! Easy. Mark it with `cargo mark 18`, and see it with
//! `--preset orbits --set version=my-inverse-square`.
//!
//! Solution: `rasterbook::sim::forces::gravitation`

use rasterbook::prelude::*;

/// The pull on a body from another that is at `offset` from it (equation 18.1).
///
/// `strength` is G m₁ m₂, and `softening` is ε. Bodies in the same place feel nothing.
pub fn inverse_square(offset: Vector3<f64>, strength: f64, softening: f64) -> Vector3<f64> {
    todo!()
}

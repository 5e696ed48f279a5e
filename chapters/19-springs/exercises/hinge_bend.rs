//! Hard. Mark it with `cargo mark 19`, and see it with
//! `--preset hinge --set version=my-hinge-bend`.
//!
//! Solution: `rasterbook::sim::springs::hinge_bend`

use rasterbook::prelude::*;
use rasterbook::sim::springs::Bend;

/// The angle between triangles `abc` and `bad`, and its gradient at each corner (equation 19.4).
///
/// The angle runs from −π to π. It is 0 when they are flat, and positive when `c` and `d` are lifted
/// towards the front of `abc`. Return `None` if either triangle has no area.
pub fn hinge_bend([a, b, c, d]: [Point3<f32>; 4]) -> Option<Bend> {
    todo!()
}

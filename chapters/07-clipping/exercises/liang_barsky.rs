//! Medium. Mark it with `cargo mark 7`, and see it with `--preset line --set version=my-liang-barsky`.
//!
//! Solution: `rasterbook::render::clip::liang_barsky`
//! Off limits: `cohen_sutherland`

use rasterbook::prelude::*;
use rasterbook::render::clip::Volume;

/// The first and last t, from 0 to 1, for which `a + t (b − a)` is inside, if any (equation 7.4).
///
/// `volume.planes()` gives the six planes, and `plane.distance(&a.cast())` is negative outside one.
/// Think about a line that is parallel to a plane, and one whose ends are the same point.
pub fn liang_barsky(volume: &Volume, [a, b]: [Vector4<f32>; 2]) -> Option<[f64; 2]> {
    todo!()
}

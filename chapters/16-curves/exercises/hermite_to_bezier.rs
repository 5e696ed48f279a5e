//! Easy. Mark it with `cargo mark 16`, and see it with
//! `--preset spline --set version=my-hermite-to-bezier`.
//!
//! Solution: `rasterbook::math::curve::hermite_to_bezier`

use rasterbook::prelude::*;

/// The control points of the cubic that goes from `p0` to `p1` in `duration` seconds, leaving with
/// the velocity `v0` and arriving with `v1` (equation 16.8).
pub fn hermite_to_bezier(
    [p0, p1]: [Point2<f32>; 2],
    [v0, v1]: [Vector2<f32>; 2],
    duration: f32,
) -> [Point2<f32>; 4] {
    todo!()
}

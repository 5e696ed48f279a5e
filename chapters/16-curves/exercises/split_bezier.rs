//! Medium. Mark it with `cargo mark 16`, and see it with
//! `--preset split --set version=my-split-bezier`.
//!
//! Solution: `rasterbook::math::curve::split_bezier`
//! Off limits: `casteljau_round`, `de_casteljau`

use rasterbook::math::curve::between;
use rasterbook::prelude::*;

/// The control points of the part of a cubic before `u`, and of the part after (equation 16.6).
/// Both must run the way that the curve does.
///
/// `between(a, b, u)` is the point a share `u` of the way from `a` to `b`.
pub fn split_bezier(points: [Point2<f32>; 4], u: f32) -> [[Point2<f32>; 4]; 2] {
    todo!()
}

//! Easy. Mark it with `cargo mark 2`, and see it with `--preset dot --set version=my-split-along`.
//!
//! Solution: `rasterbook::math::split_along`

use rasterbook::math::dot;
use rasterbook::prelude::*;

/// The part of `v` along `axis`, and the part across it (equation 2.3).
///
/// The axis may have any length. If it is zero, return `None`.
pub fn split_along(v: Vector3<f32>, axis: Vector3<f32>) -> Option<[Vector3<f32>; 2]> {
    todo!()
}

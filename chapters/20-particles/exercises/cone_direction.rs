//! Medium. Mark it with `cargo mark 20`, and see it with `--preset scatter --set version=my-cone-direction`.
//!
//! Solution: `rasterbook::sim::particles::cone_direction`

use rasterbook::prelude::*;

/// A unit vector within `half_angle` of +y (equation 20.4). The angle is from 0 to π.
///
/// `u` and `v` are random from 0 to 1. Use them as you like, so long as equal areas of the cap get
/// equal shares of the directions.
pub fn cone_direction(half_angle: f32, [u, v]: [f32; 2]) -> Vector3<f32> {
    todo!()
}

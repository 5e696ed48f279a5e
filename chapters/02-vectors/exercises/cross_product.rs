//! Easy. Mark it with `cargo mark 2`, and see it with `--set version=my-cross-product`.
//!
//! Solution: `rasterbook::math::cross`

use rasterbook::prelude::*;

/// The cross product `a × b` (equation 2.4), from the components `a.x`, `a.y` and so on.
///
/// Try to write it from the cycle x → y → z → x, without looking. `Vector3::new` takes three numbers.
pub fn cross_product(a: Vector3<f32>, b: Vector3<f32>) -> Vector3<f32> {
    todo!()
}

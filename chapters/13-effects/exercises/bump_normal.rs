//! Easy. Mark it with `cargo mark 13`, and see it with `--set version=my-bump-normal`.
//!
//! Solution: `rasterbook::render::relief::bump_normal`

use rasterbook::prelude::*;

/// The unit normal of a height field that rises by `slopes.x` for each unit of x, and by `slopes.y`
/// for each unit of y. Height is along z (equation 13.1).
pub fn bump_normal(slopes: Vector2<f32>) -> Vector3<f32> {
    todo!()
}

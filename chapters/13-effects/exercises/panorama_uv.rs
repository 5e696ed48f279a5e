//! Medium. Mark it with `cargo mark 13`, and see it with `--set version=my-panorama-uv`.
//!
//! Solution: `rasterbook::render::environment::panorama_uv`

use rasterbook::prelude::*;

/// Where a panorama shows a direction of any length (equation 13.5). Its middle is −z, +x is to the
/// right of that, and v = 1 is straight up.
pub fn panorama_uv(direction: Vector3<f32>) -> Vector2<f32> {
    todo!()
}

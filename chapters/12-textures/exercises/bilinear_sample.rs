//! Medium. Mark it with `cargo mark 12`, and see it with `--preset texels --set version=my-bilinear-sample`.
//!
//! Solution: `rasterbook::render::texture::bilinear`
//! Off limits: `bilerp`, `Sampler`

use rasterbook::prelude::*;

/// The mix of the four texels whose centres surround `uv` (equation 12.7).
///
/// `texel(i, j)` is the colour in column `i` and row `j` from the bottom left, of a picture
/// `size.width()` by `size.height()`. It does the wrapping, so ask it for any column or row.
/// `uv` may be negative: think what `as i32` does then.
pub fn bilinear_sample(texel: &dyn Fn(i32, i32) -> Rgb, size: Size, uv: Vector2<f32>) -> Rgb {
    todo!()
}

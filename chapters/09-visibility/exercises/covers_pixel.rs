//! Hard. Mark it with `cargo mark 9`, and see it with `--preset ties --set version=my-covers-pixel`.
//!
//! Solution: `rasterbook::render::raster::covers`
//! Off limits: `ScreenTriangle`, `Edge`, `edge_function`

use rasterbook::render::raster::{PIXEL, ScreenPoint};

/// Whether a triangle of either winding covers the centre of pixel (x, y), under the top-left rule
/// (equations 9.1 and 9.2). A triangle with no area covers nothing.
///
/// A corner's `x` and `y` are in 256ths of a pixel, and may be 16384 pixels away: mind the overflow.
pub fn covers_pixel([a, b, c]: [ScreenPoint; 3], [x, y]: [i32; 2]) -> bool {
    todo!()
}

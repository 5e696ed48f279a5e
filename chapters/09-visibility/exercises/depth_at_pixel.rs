//! Medium. Mark it with `cargo mark 9`, and see it with `--set version=my-depth-at-pixel`.
//!
//! Solution: `rasterbook::render::raster::depth_at`
//! Off limits: `ScreenTriangle`

use rasterbook::render::raster::{PIXEL, ScreenPoint, edge_function};

/// The depth of a triangle of either winding, at the centre of a pixel that it covers.
///
/// A corner's `x` and `y` are in 256ths of a pixel. Follow equation 9.4, or weigh the corners' depths
/// by the edge functions.
pub fn depth_at_pixel([a, b, c]: [ScreenPoint; 3], [x, y]: [i32; 2]) -> f32 {
    todo!()
}

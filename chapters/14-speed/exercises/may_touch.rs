//! Medium. Mark it with `cargo mark 14`, and see it with `--preset blocks --set version=my-may-touch`.
//!
//! Solution: `rasterbook::render::tiled::may_touch`
//! Off limits: `rise`

use rasterbook::render::raster::Edge;

/// Whether a triangle may cover any pixel of the square whose top left pixel is (`left`, `top`).
///
/// It must be true if it does, and false if one edge is negative at every pixel (equation 14.2). An
/// edge has `at(x, y)`, `per_x` and `per_y`. Do not loop over the pixels.
pub fn may_touch(edges: &[Edge; 3], [left, top]: [i32; 2], side: i32) -> bool {
    todo!()
}

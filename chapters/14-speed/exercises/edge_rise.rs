//! Easy. Mark it with `cargo mark 14`, and see it with `--preset blocks --set version=my-edge-rise`.
//!
//! Solution: `rasterbook::render::tiled::rise`

/// The most by which an edge function, anywhere in a square of `side` × `side` pixels, exceeds its
/// value at the top left one (equation 14.1). It changes by `per_x` a column and `per_y` a row.
pub fn edge_rise(per_x: i32, per_y: i32, side: i32) -> i32 {
    todo!()
}

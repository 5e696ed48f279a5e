//! Easy. Mark it with `cargo mark 9`, and see it with `--preset overdraw --set version=my-faces-eye`.
//!
//! Solution: `rasterbook::render::raster::faces_eye`

use rasterbook::prelude::*;

/// Whether the eye sees the triangle's front, from which its corners run anticlockwise (equation 9.3).
pub fn faces_eye([a, b, c]: [Point3<f32>; 3], eye: Point3<f32>) -> bool {
    todo!()
}

//! Medium. Mark it with `cargo mark 8`, and see it with `--set version=my-gaussian-coverage`.
//!
//! Solution: `rasterbook::render::lines::gaussian_coverage`

use rasterbook::math::fast::normal_cdf;
use rasterbook::render::lines::{Line, SIGMA};

/// The integral over the line's rectangle of a bell centred on the pixel (equation 8.6).
///
/// `line.coordinates(pixel)` gives (s, t), and `normal_cdf` is Φ.
pub fn gaussian_coverage(line: &Line, pixel: [i32; 2]) -> f32 {
    todo!()
}

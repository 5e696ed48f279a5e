//! Easy. Mark it with `cargo mark 9`, and see it with `--preset samples --set version=my-resolve-samples`.
//!
//! Solution: `rasterbook::render::samples::resolve`

use rasterbook::prelude::*;

/// A pixel's light from that of its samples (equation 9.5). There is at least one, and some may be
/// brighter than white. An `Rgb` has the fields `r`, `g` and `b`.
pub fn resolve_samples(samples: &[Rgb]) -> Rgb {
    todo!()
}

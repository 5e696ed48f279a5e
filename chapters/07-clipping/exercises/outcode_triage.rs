//! Easy. Mark it with `cargo mark 7`, and see it with `--preset guard --set version=my-outcode-triage`.
//!
//! Solution: `rasterbook::render::clip::triage`

use rasterbook::prelude::*;
use rasterbook::render::clip::{Fate, Volume};

/// `Fate::Discard`, `Fate::Draw` or `Fate::Clip`, for a shape with these corners (equation 7.2).
///
/// `Volume::VIEW.outcode(p)` has a bit for each plane of the view that `p` is outside, and
/// `band.outcode(p)` likewise for the guard band. Each of the two tests needs a different one.
pub fn outcode_triage(band: &Volume, corners: &[Vector4<f32>]) -> Fate {
    todo!()
}

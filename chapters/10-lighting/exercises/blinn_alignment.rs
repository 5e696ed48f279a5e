//! Medium. Mark it with `cargo mark 10`, and see it with
//! `--preset sunset --set version=my-blinn-alignment`.
//!
//! Solution: `rasterbook::render::light::blinn_alignment`
//! Off limits: `unit`

use rasterbook::prelude::*;
use rasterbook::render::light::{Incident, Surface};

/// The cosine between the normal and the halfway vector, or 0 on the unlit side (equation 10.6).
///
/// A negative cosine may be returned as it is, or as 0. One arrangement of the light and the eye has
/// no halfway vector: find it, and return 0 there, since a NaN would spoil the pixel.
pub fn blinn_alignment(surface: &Surface, light: Incident) -> f32 {
    todo!()
}

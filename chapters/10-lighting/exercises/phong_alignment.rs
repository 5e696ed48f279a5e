//! Easy. Mark it with `cargo mark 10`, and see it with `--set version=my-phong-alignment`.
//!
//! Solution: `rasterbook::render::light::phong_alignment`
//! Off limits: `reflect`

use rasterbook::prelude::*;
use rasterbook::render::light::{Incident, Surface};

/// The cosine between the mirror direction and the eye, or 0 on the unlit side (equation 10.4).
///
/// `surface.normal` is N, `surface.to_eye` is V, and `light.towards` is L. A negative cosine may be
/// returned as it is, or as 0.
pub fn phong_alignment(surface: &Surface, light: Incident) -> f32 {
    todo!()
}

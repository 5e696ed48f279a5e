//! Easy. Mark it with `cargo mark 11`, and see it with
//! `--set method=gouraud --set version=my-gouraud-shade`.
//!
//! Solution: `rasterbook::render::shading::gouraud`
//! Off limits: `interpolate`

use rasterbook::prelude::*;
use rasterbook::render::shading::{Corners, LightAt};

/// The Gouraud-shaded colour at the point where the corners have these shares (equation 11.2).
///
/// Each corner is `(position, normal)`, and `light(position, normal)` is the lighting formula.
/// Colours can be added, and multiplied by a number: `color * share`.
pub fn gouraud_shade(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    todo!()
}

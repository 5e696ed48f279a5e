//! Easy. Mark it with `cargo mark 11`, and see it with
//! `--set method=flat --set version=my-flat-shade`.
//!
//! Solution: `rasterbook::render::shading::flat`
//! Off limits: `facet`, `face_normal`

use rasterbook::prelude::*;
use rasterbook::render::shading::{Corners, LightAt};

/// The flat-shaded colour of a triangle (equation 11.1). You will not need all the arguments.
///
/// Each corner is `(position, normal)`, and they run anticlockwise as seen from the front.
/// `light(position, normal)` wants a unit normal. Points cannot be added, but their `coords` can.
pub fn flat_shade(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    todo!()
}

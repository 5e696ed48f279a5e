//! Medium. Mark it with `cargo mark 11`, and see it with `--set version=my-phong-shade`.
//!
//! Solution: `rasterbook::render::shading::phong`
//! Off limits: `interpolate`

use rasterbook::prelude::*;
use rasterbook::render::shading::{Corners, LightAt};

/// The Phong-shaded colour at the point where the corners have these shares (equation 11.3).
///
/// Each corner is `(position, normal)`, and `light(position, normal)` wants a unit normal. Normals
/// that cancel have no direction: then any colour will do, so long as it is not NaN.
pub fn phong_shade(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    todo!()
}

//! Easy. Mark it with `cargo mark 10`, and see it with `--set version=my-diffuse-term`.
//!
//! Solution: `rasterbook::render::light::diffuse_term`

use rasterbook::prelude::*;
use rasterbook::render::light::Incident;

/// The share of a light that a white matte surface scatters (equation 10.1).
///
/// `normal` is N, `light.towards` is L, and `light.strength` is s.
pub fn diffuse_term(normal: Vector3<f32>, light: Incident) -> f32 {
    todo!()
}

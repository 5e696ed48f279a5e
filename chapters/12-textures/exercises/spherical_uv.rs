//! Easy. Mark it with `cargo mark 12`, and see it with `--set version=my-spherical-uv`.
//!
//! Solution: `rasterbook::render::mapping::spherical`
//! Off limits: `cylindrical`

use std::f32::consts::{PI, TAU};

use rasterbook::prelude::*;

/// The (u, v) of a point by its longitude and latitude, each from 0 to 1 (equation 12.4).
///
/// The point may be at any distance from the origin but zero. On the seam u may be 0 or 1, and at
/// a pole anything from 0 to 1.
pub fn spherical_uv(p: Point3<f32>) -> Vector2<f32> {
    todo!()
}

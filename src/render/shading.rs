//! Flat, Gouraud and Phong shading of one point of one triangle, under any lighting formula.
//!
//! The pipelines do this for the frame's own lights, and keep what a triangle's pixels have in
//! common: see [`Shading`](crate::render::Shading). These three are the definitions that they are
//! tested against, and serve for a formula of your own. All places and normals are in the world.
//!
//! ```
//! use rasterbook::prelude::*;
//! use rasterbook::render::shading::{gouraud, phong};
//!
//! // A highlight straight ahead, and a triangle whose corners all lean away from it.
//! let glint = |_, normal: Vector3<f32>| Rgb::gray(normal.z.powi(100));
//! let corners = [[0.3, 0.0], [-0.15, 0.26], [-0.15, -0.26]]
//!     .map(|[x, y]| (Point3::new(x, y, 0.0), unit(Vector3::new(x, y, 1.0))));
//! assert!(gouraud(corners, [1.0 / 3.0; 3], &glint).r < 0.02);
//! assert!(phong(corners, [1.0 / 3.0; 3], &glint).r > 0.99);
//! ```

use std::f32::consts::FRAC_PI_2;

use crate::math::{Point3, Vector3, interpolate, unit};
use crate::render::Rgb;
use crate::render::light::facet;

/// Each corner's position and unit normal, anticlockwise as seen from the triangle's front.
pub type Corners = [(Point3<f32>, Vector3<f32>); 3];

/// A lighting formula: the light that leaves a position with a *unit* normal for the eye.
pub type LightAt<'a> = &'a dyn Fn(Point3<f32>, Vector3<f32>) -> Rgb;

/// Lights the centroid with the face's own normal, whatever the shares (equation 11.1).
///
/// `I((p₀ + p₁ + p₂)/3, unit((p₁ − p₀) × (p₂ − p₀)))`
///
/// A triangle without area is lit with a zero normal.
pub fn flat(corners: Corners, _shares: [f32; 3], light: LightAt) -> Rgb {
    let (centroid, normal) = facet(corners.map(|(position, _)| position), false);
    light(centroid, unit(normal))
}

/// Lights the corners, and mixes the light by their `shares` λ (equation 11.2).
///
/// `Σ λᵢ I(pᵢ, nᵢ)`
pub fn gouraud(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    interpolate(corners.map(|(position, normal)| light(position, normal)), shares)
}

/// Mixes the corners by their `shares` λ, and lights the result (equation 11.3).
///
/// `I(Σ λᵢ pᵢ, unit(Σ λᵢ nᵢ))`
///
/// Where the normals cancel, it is lit with a zero normal.
pub fn phong(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    let position = interpolate(corners.map(|(position, _)| position.coords), shares);
    let normal = interpolate(corners.map(|(_, normal)| normal), shares);
    light(position.into(), unit(normal))
}

/// How far the outline of a round thing of this `radius` falls inside the true circle, if it has so
/// many equal `sides` (equation 11.4). No shading mends that. It is `None` for fewer than three.
///
/// `r (1 − cos(π/m))` for `m` sides, worked out as `2 r sin²(π/2m)`, which does not cancel.
pub fn outline_gap(radius: f32, sides: u32) -> Option<f32> {
    (sides >= 3).then(|| 2.0 * radius * (FRAC_PI_2 / sides as f32).sin().powi(2))
}

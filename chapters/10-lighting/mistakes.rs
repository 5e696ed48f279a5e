//! Wrong ways to light a point. The laws reject each, and the demo can show each.

use rasterbook::math::reflect;
use rasterbook::prelude::*;
use rasterbook::render::light::{Incident, PointLight, SpotLight, Surface};

/// Lets the cosine go negative. With one light the screen hides it, by showing all below 0 as black.
pub fn no_clamp(normal: Vector3<f32>, light: Incident) -> f32 {
    light.strength * normal.dot(&light.towards)
}

/// Uses the whole vector to the lamp as L, so that every cosine is multiplied by the distance.
pub fn long_l(lamp: &PointLight, point: Point3<f32>) -> Incident {
    Incident { towards: lamp.position - point, ..lamp.incident(point) }
}

/// Tests `cos φ ≥ cutoff`, where it should be `cos φ ≥ cos cutoff`.
pub fn angle_for_cosine(spot: &SpotLight, ray: Incident) -> Incident {
    let cutoff = fast::atan2((1.0 - spot.cos_cutoff.powi(2)).sqrt(), spot.cos_cutoff);
    SpotLight { cos_cutoff: cutoff, ..*spot }.narrow(ray)
}

/// Never asks which side the light is on. R·V can be near 1 with the light just below the horizon.
pub fn light_leak(surface: &Surface, light: Incident) -> f32 {
    reflect(light.towards, surface.normal).dot(&surface.to_eye)
}

/// Takes "halfway" to be (L + V)/2, which has the right direction and the wrong length.
pub fn short_half(surface: &Surface, light: Incident) -> f32 {
    let cosine = surface.normal.dot(&((light.towards + surface.to_eye) / 2.0));
    if surface.normal.dot(&light.towards) > 0.0 { cosine } else { 0.0 }
}

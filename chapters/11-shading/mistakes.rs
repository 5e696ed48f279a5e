//! Wrong ways to shade. The laws reject each, and the demo can show each.

use rasterbook::geometry::face_normal;
use rasterbook::math::interpolate;
use rasterbook::prelude::*;
use rasterbook::render::shading::{self, Corners, LightAt};
use rasterbook::render::twist;

/// Takes (p₂ − p₀) × (p₁ − p₀), which points into the model.
pub fn inward_normal([a, b, c]: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    shading::flat([a, c, b], shares, light)
}

/// Lights all three corners with the face's normal, which the next face does not share.
pub fn face_normals(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    let normal = face_normal(corners.map(|(position, _)| position));
    shading::gouraud(corners.map(|(position, _)| (position, normal)), shares, light)
}

/// Uses the mixed normal as it is.
pub fn short_normal(corners: Corners, shares: [f32; 3], light: LightAt) -> Rgb {
    let position = interpolate(corners.map(|(position, _)| position.coords), shares);
    light(position.into(), interpolate(corners.map(|(_, normal)| normal), shares))
}

/// Moves the position, and keeps the normal of the surface as it was.
pub fn stale_normal(vertex: Vertex, rate: f32) -> Vertex {
    Vertex { normal: vertex.normal, ..twist(vertex, rate) }
}

/// Turns the normal with its layer, as if the layers above and below turned by the same angle.
pub fn turned_normal(vertex: Vertex, rate: f32) -> Vertex {
    let turn = rotation(Vector3::y(), rate * vertex.position.y);
    Vertex { normal: turn.transform_vector(&vertex.normal), ..twist(vertex, rate) }
}

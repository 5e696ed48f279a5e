//! A map of space onto itself, for use in a vertex function.

use crate::math::{Vector3, fast, unit};
use crate::render::Vertex;

/// Turns a vertex about the model's y axis by `rate` radians for each unit of its height, and gives
/// it the unit normal of the twisted surface (equation 11.5). A zero normal stays zero.
///
/// `p′ = R p` and `n′ = unit(R (n − rate (z nₓ − x n_z) ŷ))`, where `R` turns by `rate × y`.
#[inline(always)]
pub fn twist(vertex: Vertex, rate: f32) -> Vertex {
    let (p, n) = (vertex.position.coords, vertex.normal);
    let (sin, cos) = (fast::sin(rate * p.y), fast::cos(rate * p.y));
    let turn = |v: Vector3<f32>| Vector3::new(v.x * cos + v.z * sin, v.y, v.z * cos - v.x * sin);
    // Each layer slides over the one below, which tips the normal up or down.
    let tipped = Vector3::new(n.x, n.y - rate * (p.z * n.x - p.x * n.z), n.z);
    Vertex { position: turn(p).into(), normal: unit(turn(tipped)), ..vertex }
}

//! Hard. Mark it with `cargo mark 11`, and see it with `--preset shader --set version=my-twist-vertex`.
//!
//! Solution: `rasterbook::render::twist`

use rasterbook::prelude::*;

/// The vertex turned about the y axis by `rate × y` radians, with the unit normal of the twisted
/// surface. Its other fields stay as they are. A positive angle takes z towards x.
///
/// Follow equation 11.5, or find the normal without it: take two short steps along the surface,
/// twist the ends of both, and cross them. It must be right to 0.005.
pub fn twist_vertex(vertex: Vertex, rate: f32) -> Vertex {
    todo!()
}

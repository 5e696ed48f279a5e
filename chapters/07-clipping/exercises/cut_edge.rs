//! Hard. Mark it with `cargo mark 7`, and see it with `--preset seams --set version=my-cut-edge`.
//!
//! Solution: `rasterbook::render::clip::cut_edge`
//! Off limits: `crossing`

use rasterbook::prelude::*;
use rasterbook::render::clip::{ClipVertex, Plane};

/// The corner where an edge crosses a plane, with its texture coordinate (equations 7.3 and 7.5).
///
/// `plane.distance(&a.clip)` is negative for exactly one of the ends, and either may have a `w` that
/// is zero or negative. Swapping the ends must not change a single bit of the answer.
/// A corner's `clip` is in `f64`, and its texture coordinate, `value`, is in `f32`.
pub fn cut_edge(
    plane: &Plane,
    a: &ClipVertex<Vector2<f32>>,
    b: &ClipVertex<Vector2<f32>>,
) -> ClipVertex<Vector2<f32>> {
    todo!()
}

//! Medium. Mark it with `cargo mark 5`, and see it with `--set version=my-edges-around`.
//!
//! Solution: `rasterbook::geometry::edges_around`
//! Off limits: `leaving`

use rasterbook::geometry::Edge;

/// The numbers of the edges that meet at `vertex`, anticlockwise, starting with `first` (equation 5.4).
///
/// An edge has `from` and `to`, and its `left` and `right` each have `face`, `before` and `after`.
/// You may trust the table, and that `first` touches the vertex. Follow the wings: do not search.
pub fn edges_around(edges: &[Edge], vertex: u32, first: u32) -> Vec<u32> {
    todo!()
}

//! Hard. Mark it with `cargo mark 5`, and see it with `--preset flip --set version=my-flip-edge`.
//!
//! Solution: `rasterbook::geometry::flip_edge`

use rasterbook::geometry::{Edge, HOLE, TopologyError, edges_around};

/// Turns an edge to be the other diagonal of its two faces, and mends every wing that this spoils.
///
/// The edge may end up pointing either way, and either new face may have either old number. Leave
/// the table alone and return `Boundary(edge)` if a side is a `HOLE`, or `Doubled(edge)` if the two
/// far corners are one vertex, or are joined already.
pub fn flip_edge(edges: &mut [Edge], edge: u32) -> Result<(), TopologyError> {
    todo!()
}

//! Easy. Mark it with `cargo mark 5`, and see it with `--set version=my-unique-edges`.
//!
//! Solution: `rasterbook::geometry::unique_edges`

/// Every edge of the triangles exactly once, in any order and either way round.
///
/// The mesh need not be closed, and an edge may have any number of faces. Pass over a triangle that
/// repeats a vertex, such as `[4, 4, 7]`.
pub fn unique_edges(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    todo!()
}

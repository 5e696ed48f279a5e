//! The edges of a mesh, which its index buffer only implies, and Euler's count.
//!
//! A triangle has three *sides*, each with a direction. An *edge* has none, and is shared by all
//! the sides that join the same two vertices.

use super::Mesh;

/// Whether a triangle has three different vertices. One that repeats a vertex is not a face.
pub(super) fn is_face(&[a, b, c]: &[u32; 3]) -> bool {
    a != b && b != c && c != a
}

/// A triangle's sides, each from one corner to the next.
pub(crate) fn sides([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Every side, as its edge (lower index first) and its number, sorted so that those of one edge are
/// together. Side `3f + k` runs from corner `k` of triangle `f` to the next.
pub(crate) fn sides_by_edge(triangles: impl Iterator<Item = [u32; 3]>) -> Vec<([u32; 2], usize)> {
    let edges = triangles.flat_map(sides).map(|[a, b]| [a.min(b), a.max(b)]);
    let mut all: Vec<_> = edges.zip(0..).collect();
    all.sort_unstable();
    all
}

/// Every edge once, with its lower index first, in order: the lines of a wireframe (equation 5.1).
/// A triangle that repeats a vertex is passed over.
pub fn unique_edges(triangles: &[[u32; 3]]) -> Vec<[u32; 2]> {
    let faces = triangles.iter().copied().filter(is_face);
    let mut edges: Vec<_> = faces.flat_map(sides).map(|[a, b]| [a.min(b), a.max(b)]).collect();
    edges.sort_unstable();
    edges.dedup();
    edges
}

/// How many vertices, edges and faces a mesh has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// V: the vertices that some face uses.
    pub vertices: usize,
    /// E.
    pub edges: usize,
    /// F: the triangles that have three different vertices.
    pub faces: usize,
}

impl Counts {
    /// Counts by index, so [`weld`](super::weld) the mesh first if it has seams.
    pub fn of(mesh: &Mesh) -> Self {
        let edges = unique_edges(mesh.triangles());
        let mut used = vec![false; mesh.positions().len()];
        edges.as_flattened().iter().for_each(|&vertex| used[vertex as usize] = true);
        Self {
            vertices: used.into_iter().filter(|&used| used).count(),
            edges: edges.len(),
            faces: mesh.triangles().iter().copied().filter(is_face).count(),
        }
    }

    /// The Euler characteristic, `χ = V − E + F` (equation 5.2).
    ///
    /// A surface in one piece, with `g` handles and `b` holes, has `χ = 2 − 2g − b`.
    pub fn euler_characteristic(&self) -> i64 {
        self.vertices as i64 - self.edges as i64 + self.faces as i64
    }
}

//! The vertex-vertex structure: each vertex's neighbours, and no faces.

use super::lists::Lists;
use super::{Mesh, unique_edges};

/// For each vertex of a mesh, those that an edge joins it to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VertexVertex {
    neighbours: Lists,
}

impl VertexVertex {
    /// Any mesh will do. A triangle that repeats a vertex is passed over.
    pub fn new(mesh: &Mesh) -> Self {
        let edges = unique_edges(mesh.triangles());
        let both_ways = edges.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]);
        Self { neighbours: Lists::new(mesh.positions().len(), both_ways.collect()) }
    }

    /// A vertex's neighbours, in rising order. One that is unused or does not exist has none.
    pub fn neighbours(&self, vertex: u32) -> &[u32] {
        self.neighbours.of(vertex)
    }

    /// The loops of three edges through a vertex: the nearest that this structure comes to faces.
    ///
    /// Every face at the vertex is among them, but in no particular winding, and so is any
    /// triangular hole or waist.
    pub fn loops_of_three(&self, vertex: u32) -> Vec<[u32; 3]> {
        let (near, mut loops) = (self.neighbours(vertex), Vec::new());
        for &b in near {
            // Search the longer list, so that a vertex with very many neighbours is never scanned.
            let mut lists = [near, self.neighbours(b)];
            lists.sort_by_key(|list| list.len());
            let shared = lists[0].iter().filter(|&&c| b < c && lists[1].binary_search(&c).is_ok());
            loops.extend(shared.map(|&c| [vertex, b, c]));
        }
        loops
    }

    /// The memory that its indices take: `V + 1 + 2E` of 4 bytes (equation 5.5).
    pub fn bytes(&self) -> usize {
        self.neighbours.bytes()
    }
}

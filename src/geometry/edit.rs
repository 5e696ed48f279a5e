//! Editing a surface through its winged edges. Each edit rewrites a fixed number of records.
//!
//! ```text
//!       b                 b                 b
//!     ╱ ↑ ╲             ╱   ╲             ╱ ↑ ╲
//!    c  │  d           c ←─── d          c─ m ─d
//!     ╲ │ ╱             ╲   ╱             ╲ ↑ ╱
//!       a                 a                 a
//!    before            flipped            split
//! ```

use super::wings::{Edge, HOLE, edges_around, join, sew};
use super::{TopologyError, WingedEdge};

/// Turns an edge to be the other diagonal of its two faces, in a table of edges alone. See
/// [`WingedEdge::flip`], which also keeps the ways into the table right.
///
/// On an error the table is unchanged.
pub fn flip_edge(edges: &mut [Edge], edge: u32) -> Result<(), TopologyError> {
    let get = |at: u32| edges.get(at as usize).copied().ok_or(TopologyError::NoSuchEdge(at));
    let Edge { from: a, to: b, left, right } = get(edge)?;
    if left.face == HOLE || right.face == HOLE {
        return Err(TopologyError::Boundary(edge));
    }
    // Name the four outer edges and the two far corners before anything changes.
    let [bc, ca, ad, db] = [left.after, left.before, right.after, right.before];
    let [c, d] = [get(ca)?.other_end(a), get(ad)?.other_end(a)];
    get(bc).and(get(db))?;
    let reaches_d = |&at: &u32| edges[at as usize].other_end(c) == d;
    if c == d || edges_around(edges, c, ca).iter().any(reaches_d) {
        return Err(TopologyError::Doubled(edge));
    }

    edges[edge as usize] = Edge::loose(d, c);
    sew(edges, left.face, [d, c, a], [edge, ca, ad]);
    sew(edges, right.face, [c, d, b], [edge, db, bc]);
    Ok(())
}

impl WingedEdge {
    /// Turns an edge to be the other diagonal of its two faces. Nothing is renumbered.
    ///
    /// It is refused on a boundary, and where the other diagonal is an edge already. Positions are
    /// not consulted: if the two faces make a dart, the new ones overlap.
    pub fn flip(&mut self, edge: u32) -> Result<(), TopologyError> {
        let Edge { from, to, left, right } = self.edge(edge)?;
        flip_edge(&mut self.edges, edge)?;
        // The old ends have lost this edge, and each face has lost one of its others.
        self.vertex_edge[from as usize] = left.before;
        self.vertex_edge[to as usize] = left.after;
        self.face_edge[left.face as usize] = edge;
        self.face_edge[right.face as usize] = edge;
        Ok(())
    }

    /// Puts a new vertex in the middle of an edge, cuts each of its faces in two, and returns that
    /// vertex. The edge keeps its first half, and all that is new is numbered after the old.
    ///
    /// It is refused only for two triangles back to back, which have the same far corner.
    pub fn split(&mut self, edge: u32) -> Result<u32, TopologyError> {
        let old = self.edge(edge)?;
        let Edge { from: a, to: b, left, right } = old;
        let far = |at: u32| self.edges[at as usize].other_end(a);
        let (c, d) = (far(left.before), far(right.after));
        if c == d && !old.is_boundary() {
            return Err(TopologyError::Doubled(edge));
        }

        let (m, half) = (self.positions.len() as u32, self.edges.len() as u32);
        let [p, q] = [a, b].map(|end| self.positions[end as usize]);
        self.positions.push(p * 0.5 + q.coords * 0.5);
        self.vertex_edge.push(half);
        self.vertex_edge[b as usize] = half;
        self.edges[edge as usize].to = m;
        self.edges.push(Edge { from: m, ..old });

        // Each side runs from `start` to m by `first`, and on to `end` by `second`.
        for (wing, [start, end, far], [first, second]) in
            [(left, [a, b, c], [edge, half]), (right, [b, a, d], [half, edge])]
        {
            if wing.face == HOLE {
                join(&mut self.edges, wing.before, start, first);
                join(&mut self.edges, first, m, second);
                join(&mut self.edges, second, end, wing.after);
            } else {
                let (cut, new_face) = (self.edges.len() as u32, self.face_edge.len() as u32);
                self.edges.push(Edge::loose(m, far));
                self.face_edge.push(cut);
                self.face_edge[wing.face as usize] = cut;
                sew(&mut self.edges, wing.face, [start, m, far], [first, cut, wing.before]);
                sew(&mut self.edges, new_face, [m, end, far], [second, wing.after, cut]);
            }
        }
        Ok(m)
    }

    fn edge(&self, edge: u32) -> Result<Edge, TopologyError> {
        self.edges.get(edge as usize).copied().ok_or(TopologyError::NoSuchEdge(edge))
    }
}

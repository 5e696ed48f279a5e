//! One winged edge, and the walk round a vertex. Seen from the front of the surface:
//!
//! ```text
//!     left.after  ╲   ╱  right.before
//!                  to
//!       left.face   ↑   right.face
//!                 from
//!    left.before  ╱   ╲  right.after
//! ```
//!
//! Each face runs anticlockwise, so the left one goes up the edge and the right one comes down it.

/// In place of a face: there is none on this side. The wings then lead round the hole's rim.
pub const HOLE: u32 = u32::MAX;

/// One side of an [`Edge`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wing {
    /// The face on this side, or [`HOLE`].
    pub face: u32,
    /// The edge before this one, going anticlockwise round that face.
    pub before: u32,
    /// The edge after it.
    pub after: u32,
}

/// Two vertices, two faces and four edges. The direction is arbitrary, but says which side is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The vertex at its tail.
    pub from: u32,
    /// The vertex at its head.
    pub to: u32,
    /// The side whose face runs from `from` to `to`.
    pub left: Wing,
    /// The side whose face runs back.
    pub right: Wing,
}

impl Edge {
    /// An edge that is not yet joined to anything.
    pub(super) fn loose(from: u32, to: u32) -> Self {
        let wing = Wing { face: HOLE, before: 0, after: 0 };
        Self { from, to, left: wing, right: wing }
    }

    /// The end that is not `vertex`.
    pub fn other_end(&self, vertex: u32) -> u32 {
        if vertex == self.from { self.to } else { self.from }
    }

    /// The side that is on your left as you leave `vertex` along this edge (equation 5.4).
    pub fn leaving(&self, vertex: u32) -> Wing {
        if vertex == self.from { self.left } else { self.right }
    }

    /// [`leaving`](Self::leaving), to write to.
    pub fn leaving_mut(&mut self, vertex: u32) -> &mut Wing {
        if vertex == self.from { &mut self.left } else { &mut self.right }
    }

    /// Whether it is on the rim of a hole.
    pub fn is_boundary(&self) -> bool {
        self.left.face == HOLE || self.right.face == HOLE
    }
}

/// The edges that meet at `vertex`, anticlockwise, starting with `first` (equation 5.4).
///
/// There are none if `first` does not touch the vertex, or the table never leads back to it.
pub fn edges_around(edges: &[Edge], vertex: u32, first: u32) -> Vec<u32> {
    let touches = |edge: &&Edge| edge.from == vertex || edge.to == vertex;
    let (mut ring, mut at) = (Vec::new(), first);
    while let Some(edge) = edges.get(at as usize).filter(touches) {
        ring.push(at);
        // The face on our left came into the vertex by the next edge round.
        at = edge.leaving(vertex).before;
        if at == first {
            return ring;
        } else if ring.len() > edges.len() {
            break;
        }
    }
    Vec::new()
}

/// Records that a face, or a hole, comes into `vertex` by one edge and goes out by another
/// (equation 5.3).
pub(super) fn join(edges: &mut [Edge], into: u32, vertex: u32, out: u32) {
    let previous = edges[into as usize].other_end(vertex);
    edges[into as usize].leaving_mut(previous).after = out;
    edges[out as usize].leaving_mut(vertex).before = into;
}

/// Writes the three wings that look into a face (equation 5.3). Edge `sides[k]` leaves vertex
/// `corners[k]`.
pub(super) fn sew(edges: &mut [Edge], face: u32, corners: [u32; 3], sides: [u32; 3]) {
    for k in 0..3 {
        let wing = Wing { face, before: sides[(k + 2) % 3], after: sides[(k + 1) % 3] };
        *edges[sides[k] as usize].leaving_mut(corners[k]) = wing;
    }
}

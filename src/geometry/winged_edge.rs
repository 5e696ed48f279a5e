//! The winged-edge structure: a table of [`Edge`]s, and a way into it from each vertex and face.
//!
//! Every record has a fixed size, and every step to a neighbour is one look-up. The price is that
//! the mesh must be a *surface*: two faces at most on each edge, one fan of faces at each vertex,
//! and one side that is the front.

use super::Mesh;
use super::edges::{is_face, sides, sides_by_edge};
use super::wings::{Edge, HOLE, edges_around, join, sew};
use crate::math::Point3;

/// Why a mesh has no winged edges, or an edit was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TopologyError {
    /// This triangle does not have three different vertices.
    #[error("triangle {0} uses one vertex twice: welding the mesh removes such triangles")]
    RepeatedVertex(u32),
    /// The edge between these vertices has more than two faces.
    #[error("more than two faces share the edge from vertex {0} to {1}, so this is not a surface")]
    CrowdedEdge(u32, u32),
    /// These neighbouring triangles disagree about which side is the front.
    #[error("triangles {0} and {1} run the same way along their edge, so one is back to front")]
    Winding(u32, u32),
    /// The faces at this vertex make more than one fan.
    #[error("separate fans of faces touch at vertex {0}, so this is not a surface")]
    PinchedVertex(u32),
    /// No edge has this number.
    #[error("there is no edge {0}")]
    NoSuchEdge(u32),
    /// This edge has only one face.
    #[error("edge {0} is on a boundary, and a flip needs a face on each side")]
    Boundary(u32),
    /// The edit would make an edge that exists already, or one from a vertex to itself.
    #[error("editing edge {0} would join two vertices twice, or one to itself")]
    Doubled(u32),
}

/// A surface that can be walked and edited. Its vertices and faces are numbered as the mesh's were.
///
/// ```
/// use rasterbook::geometry::{WingedEdge, shapes, weld};
///
/// let mut cube = WingedEdge::new(&weld(&shapes::cube()).mesh)?;
/// assert_eq!(cube.edges().len(), 18);
/// let middle = cube.split(0)?;
/// assert_eq!(cube.neighbours(middle).len(), 4);
/// assert_eq!(cube.to_mesh().triangles().len(), 14);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct WingedEdge {
    pub(super) positions: Vec<Point3<f32>>,
    pub(super) edges: Vec<Edge>,
    /// One edge of each vertex, or [`UNUSED`].
    pub(super) vertex_edge: Vec<u32>,
    /// One edge of each face.
    pub(super) face_edge: Vec<u32>,
}

/// The edge of a vertex that no face uses.
const UNUSED: u32 = u32::MAX;

impl WingedEdge {
    /// Holes, separate pieces and unused vertices are all allowed. Edges are numbered in the order
    /// of [`unique_edges`](super::unique_edges). The time is that of sorting the triangles' sides.
    pub fn new(mesh: &Mesh) -> Result<Self, TopologyError> {
        let (mut edges, edges_of_face) = match_sides(mesh.triangles())?;
        let mut vertex_edge = vec![UNUSED; mesh.positions().len()];
        for ((&corners, &sides), face) in mesh.triangles().iter().zip(&edges_of_face).zip(0..) {
            sew(&mut edges, face, corners, sides);
            (0..3).for_each(|k| vertex_edge[corners[k] as usize] = sides[k]);
        }

        // A hole is always on the right, so it runs along each edge from `to` to `from`.
        let rim: Vec<_> = (0..).zip(edges.clone()).filter(|(_, edge)| edge.is_boundary()).collect();
        let mut onwards = vec![UNUSED; vertex_edge.len()];
        for &(index, Edge { to, .. }) in &rim {
            if std::mem::replace(&mut onwards[to as usize], index) != UNUSED {
                return Err(TopologyError::PinchedVertex(to));
            }
        }
        for (index, Edge { from, .. }) in rim {
            join(&mut edges, index, from, onwards[from as usize]);
        }

        // One walk round a vertex must find all its edges.
        let mut degrees = vec![0; vertex_edge.len()];
        edges.iter().flat_map(|edge| [edge.from, edge.to]).for_each(|v| degrees[v as usize] += 1);
        let face_edge = edges_of_face.iter().map(|sides| sides[0]).collect();
        let built = Self { positions: mesh.positions().to_vec(), edges, vertex_edge, face_edge };
        match (0..).zip(degrees).find(|&(vertex, degree)| built.edges_at(vertex).len() != degree) {
            Some((vertex, _)) => Err(TopologyError::PinchedVertex(vertex)),
            None => Ok(built),
        }
    }

    /// Where each vertex is.
    pub fn positions(&self) -> &[Point3<f32>] {
        &self.positions
    }

    /// The same, to move them.
    ///
    /// ```
    /// use rasterbook::geometry::{WingedEdge, shapes};
    ///
    /// let mut ball = WingedEdge::new(&shapes::icosphere(1))?;
    /// ball.positions_mut()[0] *= 2.0;
    /// assert!((ball.to_mesh().positions()[0].coords.norm() - 2.0).abs() < 1e-5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn positions_mut(&mut self) -> &mut [Point3<f32>] {
        &mut self.positions
    }

    /// The table of edges.
    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    /// The edges at a vertex, anticlockwise. One that is unused or does not exist has none.
    pub fn edges_at(&self, vertex: u32) -> Vec<u32> {
        let first = self.vertex_edge.get(vertex as usize).copied().unwrap_or(UNUSED);
        edges_around(&self.edges, vertex, first)
    }

    /// A vertex's neighbours, anticlockwise.
    pub fn neighbours(&self, vertex: u32) -> Vec<u32> {
        let edges = self.edges_at(vertex).into_iter();
        edges.map(|edge| self.edges[edge as usize].other_end(vertex)).collect()
    }

    /// The faces at a vertex, anticlockwise.
    pub fn faces_at(&self, vertex: u32) -> Vec<u32> {
        let edges = self.edges_at(vertex).into_iter();
        let faces = edges.map(|edge| self.edges[edge as usize].leaving(vertex).face);
        faces.filter(|&face| face != HOLE).collect()
    }

    /// A face's corners, anticlockwise, and the edge that leaves each.
    pub fn face(&self, face: u32) -> Option<([u32; 3], [u32; 3])> {
        let first = *self.face_edge.get(face as usize)?;
        let edge = self.edges[first as usize];
        let a = if edge.left.face == face { edge.from } else { edge.to };
        let (b, wing) = (edge.other_end(a), edge.leaving(a));
        let c = self.edges[wing.after as usize].other_end(b);
        Some(([a, b, c], [first, wing.after, wing.before]))
    }

    /// The face across each side of this one, but for sides on a boundary.
    pub fn faces_beside(&self, face: u32) -> Vec<u32> {
        let sides = self.face(face).into_iter().flat_map(|(_, sides)| sides);
        let both = sides.map(|side| self.edges[side as usize]).flat_map(|e| [e.left, e.right]);
        both.map(|wing| wing.face).filter(|&other| other != face && other != HOLE).collect()
    }

    /// The vertices round each hole, in the order that a face would need to fill it.
    pub fn holes(&self) -> Vec<Vec<u32>> {
        let (mut seen, mut holes) = (vec![false; self.edges.len()], Vec::new());
        for (mut at, edge) in self.edges.iter().enumerate().filter(|(_, e)| e.is_boundary()) {
            let mut vertex = if edge.left.face == HOLE { edge.from } else { edge.to };
            let mut rim = Vec::new();
            while !std::mem::replace(&mut seen[at], true) {
                rim.push(vertex);
                let edge = self.edges[at];
                (at, vertex) = (edge.leaving(vertex).after as usize, edge.other_end(vertex));
            }
            holes.extend((!rim.is_empty()).then_some(rim));
        }
        holes
    }

    /// The surface as a mesh of positions and triangles, for drawing.
    pub fn to_mesh(&self) -> Mesh {
        let triangles = (0..).map_while(|face| self.face(face)).map(|(corners, _)| corners);
        Mesh {
            positions: self.positions.clone(),
            triangles: triangles.collect(),
            ..Mesh::default()
        }
    }

    /// The memory that its indices take: `V + F + 8E` of 4 bytes (equation 5.5).
    pub fn bytes(&self) -> usize {
        size_of_val(&self.edges[..])
            + size_of_val(&self.vertex_edge[..])
            + size_of_val(&self.face_edge[..])
    }
}

/// Pairs off the triangles' sides. Returns the edges, still loose, and the three of each triangle.
fn match_sides(triangles: &[[u32; 3]]) -> Result<(Vec<Edge>, Vec<[u32; 3]>), TopologyError> {
    if let Some(triangle) = triangles.iter().position(|triangle| !is_face(triangle)) {
        return Err(TopologyError::RepeatedVertex(triangle as u32));
    }
    let all = sides_by_edge(triangles.iter().copied());
    let way = |side: usize| sides(triangles[side / 3])[side % 3];

    let (mut edges, mut edges_of_face) = (Vec::new(), vec![[0; 3]; triangles.len()]);
    for shared in all.chunk_by(|one, other| one.0 == other.0) {
        match *shared {
            [([a, b], ..), _, _, ..] => return Err(TopologyError::CrowdedEdge(a, b)),
            [(_, one), (_, other)] if way(one) == way(other) => {
                return Err(TopologyError::Winding((one / 3) as u32, (other / 3) as u32));
            }
            _ => {}
        }
        for &(_, side) in shared {
            edges_of_face.as_flattened_mut()[side] = edges.len() as u32;
        }
        let [from, to] = way(shared[0].1);
        edges.push(Edge::loose(from, to));
    }
    Ok((edges, edges_of_face))
}

//! The face-vertex structure: the index buffer, and its inverse.

use super::Mesh;
use super::edges::{is_face, sides};
use super::lists::Lists;

/// Each face's vertices, and each vertex's faces. Faces are numbered as the mesh's triangles are.
///
/// A vertex or face that does not exist has nothing next to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaceVertex {
    triangles: Vec<[u32; 3]>,
    faces: Lists,
}

impl FaceVertex {
    /// Any mesh will do. A triangle that repeats a vertex keeps its number, but is not a face.
    pub fn new(mesh: &Mesh) -> Self {
        let faces = mesh.triangles().iter().zip(0..).filter(|(triangle, _)| is_face(triangle));
        let corners = faces.flat_map(|(triangle, face)| triangle.map(|vertex| (vertex, face)));
        let faces = Lists::new(mesh.positions().len(), corners.collect());
        Self { triangles: mesh.triangles().to_vec(), faces }
    }

    /// A face's vertices, anticlockwise.
    pub fn corners(&self, face: u32) -> Option<[u32; 3]> {
        self.triangles.get(face as usize).copied().filter(is_face)
    }

    /// The faces that meet at a vertex, in rising order.
    pub fn faces_at(&self, vertex: u32) -> &[u32] {
        self.faces.of(vertex)
    }

    /// A vertex's neighbours, in rising order: the other corners of its faces.
    pub fn neighbours(&self, vertex: u32) -> Vec<u32> {
        let corners = self.faces_at(vertex).iter().flat_map(|&face| self.triangles[face as usize]);
        let mut others: Vec<u32> = corners.filter(|&corner| corner != vertex).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// The faces on the edge between two vertices, in rising order. There is one on a boundary,
    /// there are two inside a surface, and more where the mesh is not a surface.
    pub fn faces_on(&self, [a, b]: [u32; 2]) -> Vec<u32> {
        // Search from the end that has fewer faces.
        let [a, b] = if self.faces_at(a).len() <= self.faces_at(b).len() { [a, b] } else { [b, a] };
        let has_both = |face: &u32| a != b && self.triangles[*face as usize].contains(&b);
        self.faces_at(a).iter().copied().filter(has_both).collect()
    }

    /// The other faces that share an edge with this one, in rising order.
    pub fn faces_beside(&self, face: u32) -> Vec<u32> {
        let sides = self.corners(face).into_iter().flat_map(sides);
        let mut others: Vec<u32> =
            sides.flat_map(|side| self.faces_on(side)).filter(|&other| other != face).collect();
        others.sort_unstable();
        others.dedup();
        others
    }

    /// The memory that its indices take: `V + 1 + 6F` of 4 bytes (equation 5.5).
    pub fn bytes(&self) -> usize {
        size_of_val(&self.triangles[..]) + self.faces.bytes()
    }
}

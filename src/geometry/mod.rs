//! Shapes: indexed triangle meshes, their adjacency, normals and bounds, rays, and generated models.
//!
//! A [`Mesh`] is all that drawing needs. To ask what is next to what, [`weld`] it, and build one of
//! these from it:
//!
//! | Structure | Stores | Takes |
//! |---|---|---|
//! | [`VertexVertex`] | Each vertex's neighbours | Any mesh |
//! | [`FaceVertex`] | Each face's vertices, and each vertex's faces | Any mesh |
//! | [`WingedEdge`] | Each edge's ends, faces and four neighbouring edges. It can be edited | A surface, with or without holes |

mod bounds;
mod edges;
mod edit;
mod face_vertex;
mod glint;
pub mod grid;
mod lists;
mod mesh;
mod normals;
mod pick;
mod polygon;
mod ray;
pub mod shapes;
mod teapot;
mod vertex_vertex;
mod weld;
mod winged_edge;
mod wings;

pub use bounds::Bounds;
pub use edges::{Counts, unique_edges};
pub(crate) use edges::{sides, sides_by_edge};
pub use edit::flip_edge;
pub use face_vertex::FaceVertex;
pub use glint::sphere_glint;
pub use mesh::{Mesh, MeshError};
pub use normals::{corner_normals, face_normal};
pub use polygon::triangulate;
pub use ray::Ray;
pub use vertex_vertex::VertexVertex;
pub use weld::{Welded, weld, weld_within};
pub use winged_edge::{TopologyError, WingedEdge};
pub use wings::{Edge, HOLE, Wing, edges_around};

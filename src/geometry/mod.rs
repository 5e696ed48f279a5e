//! Shapes: indexed triangle meshes, their normals and bounds, rays, and generated models.

mod bounds;
mod mesh;
mod normals;
mod polygon;
mod ray;
pub mod shapes;
mod teapot;

pub use bounds::Bounds;
pub use mesh::{Mesh, MeshError};
pub use normals::{corner_normals, face_normal};
pub use polygon::triangulate;
pub use ray::Ray;

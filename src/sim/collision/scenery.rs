//! Scenery: any mesh, as triangles that know their neighbours.

use super::{ShapeError, Triangle};
use crate::geometry::{Mesh, sides_by_edge, weld};
use crate::math::{Vector3, cross, unit};

#[derive(Debug, PartialEq)]
pub struct Scenery {
    pub mesh: Mesh,
    /// For each side of each triangle, the direction into its neighbour.
    beyond: Vec<[Vector3<f32>; 3]>,
}

impl Scenery {
    /// Leaves out the triangles that have no area.
    pub fn new(mesh: &Mesh) -> Result<Self, ShapeError> {
        ShapeError::check_points(mesh.positions())?;
        let mut mesh = mesh.clone();
        mesh.triangles.retain(|corners| {
            let [a, b, c] = corners.map(|index| mesh.positions[index as usize]);
            cross(b - a, c - a).norm() > (1e-6 * (b - a).norm() * (c - a).norm()).max(1e-12)
        });
        if mesh.triangles.is_empty() {
            return Err(ShapeError::Empty);
        }

        let vertex_of = weld(&mesh).vertex_of;
        let all = sides_by_edge(
            mesh.triangles.iter().map(|corners| corners.map(|k| vertex_of[k as usize])),
        );
        let inward = |side: usize| {
            let [a, b, c] = [0, 1, 2]
                .map(|k| mesh.positions[mesh.triangles[side / 3][(side + k) % 3] as usize]);
            unit(cross(unit(cross(b - a, c - a)), b - a))
        };
        let mut beyond = vec![[Vector3::zeros(); 3]; mesh.triangles.len()];
        for shared in all.chunk_by(|a, b| a.0 == b.0) {
            if let [(_, one), (_, other)] = *shared {
                (beyond[one / 3][one % 3], beyond[other / 3][other % 3]) =
                    (inward(other), inward(one));
            }
        }
        Ok(Self { mesh, beyond })
    }

    #[inline]
    pub fn triangle(&self, index: usize) -> Triangle {
        let mut triangle =
            Triangle::new(self.mesh.triangles[index].map(|k| self.mesh.positions[k as usize]));
        triangle.beyond = self.beyond[index];
        triangle
    }
}

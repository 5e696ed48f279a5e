//! Linear blend skinning: a mesh that bends with a skeleton.
//!
//! The mesh is made round the skeleton in one pose, the *bind pose*. Each vertex names the joints
//! that carry it, and goes to a weighted mean of the places to which they would take it.
//!
//! ```
//! use rasterbook::anim::skeleton::Rigid;
//! use rasterbook::anim::skin::Skin;
//! use rasterbook::prelude::*;
//!
//! // One vertex goes with each of two joints, and the third is shared equally.
//! let mesh = Mesh::new([[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [1.0, 1.0, 0.0]], [[0, 1, 2]])?;
//! let weights = [0.0, 1.0, 0.5].map(|w| [(0, 1.0 - w), (1, w), (0, 0.0), (0, 0.0)]);
//! let bind = [Rigid::default(), Rigid::at(Vector3::new(2.0, 0.0, 0.0))];
//! let skin = Skin::new(mesh, weights.into(), bind.into()).ok_or("bad weights")?;
//!
//! let bent = skin.pose(&[bind[0], Rigid::at(Vector3::new(2.0, 0.0, 4.0))]);
//! assert!(bent.positions().iter().map(|p| p.z).eq([0.0, 4.0, 2.0]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::skeleton::{Rigid, attach};
use crate::geometry::Mesh;
use crate::math::{Matrix4, linear_part, transform_point, transform_vector, unit};

/// Up to four joints, each with its weight. Spare places have a weight of zero.
pub type Weights = [(u32, f32); 4];

/// Takes a point from where it was bound to where one joint has carried it (equation 17.6).
///
/// `S = W B⁻¹`, for the joint's place in the world now, `W`, and in the bind pose, `B`.
pub fn skinning_matrix(world: Rigid, bind: Rigid) -> Matrix4<f32> {
    attach(world, bind.inverse()).matrix()
}

/// A mesh that is bound to some joints.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    pub(super) mesh: Mesh,
    pub(super) weights: Vec<Weights>,
    pub(super) bind: Vec<Rigid>,
}

impl Skin {
    /// Binds a mesh to joints that stand at `bind` in the world, and scales each vertex's weights to
    /// sum to 1. It gives `None` unless every vertex has weights, none negative and not all zero, on
    /// joints that exist.
    pub fn new(mesh: Mesh, mut weights: Vec<Weights>, bind: Vec<Rigid>) -> Option<Self> {
        for weights in &mut weights {
            let total: f32 = weights.iter().map(|(_, weight)| weight).sum();
            let sound =
                |&(joint, weight): &(u32, f32)| weight >= 0.0 && (joint as usize) < bind.len();
            (total.is_normal() && weights.iter().all(sound)).then_some(())?;
            weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        }
        (weights.len() == mesh.positions().len()).then_some(Self { mesh, weights, bind })
    }

    /// The mesh in the bind pose.
    pub fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    /// Each vertex's weights.
    pub fn weights(&self) -> &[Weights] {
        &self.weights
    }

    /// The mesh when the joints stand at `world`. Those that it leaves out stay as they were bound.
    pub fn pose(&self, world: &[Rigid]) -> Mesh {
        self.pose_by(world, skinning_matrix)
    }

    /// [`pose`](Self::pose), with any function in place of [`skinning_matrix`] (equation 17.7).
    ///
    /// `v' = (Σ wⱼ Sⱼ) v`
    pub fn pose_by(&self, world: &[Rigid], matrix: fn(Rigid, Rigid) -> Matrix4<f32>) -> Mesh {
        let matrices: Vec<_> = (self.bind.iter().enumerate())
            .map(|(joint, bind)| matrix(*world.get(joint).unwrap_or(bind), *bind))
            .collect();
        let mut mesh = self.mesh.clone();
        for (vertex, weights) in self.weights.iter().enumerate() {
            let blend: Matrix4<f32> =
                weights.iter().map(|&(joint, weight)| matrices[joint as usize] * weight).sum();
            mesh.positions[vertex] = transform_point(&blend, mesh.positions[vertex]);
            // The blend is nearly a rotation, so it will do for normals too.
            if let Some(normal) = mesh.normals.get_mut(vertex) {
                *normal = unit(transform_vector(&linear_part(&blend), *normal));
            }
        }
        mesh
    }
}

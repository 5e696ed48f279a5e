//! Normals of faces, and smooth normals for a mesh that came without any.

use std::collections::HashMap;

use super::Mesh;
use super::weld::first_with_same_position;
use crate::math::{Point3, Vector3, angle_between, direction_of};

/// The unit normal on a triangle's front, or zero if it has no area.
///
/// `(b − a) × (c − a)`, normalised.
pub fn face_normal([a, b, c]: [Point3<f32>; 3]) -> Vector3<f32> {
    // In f64 the products neither vanish nor overflow, whatever the model's scale.
    let normal = (b - a).cast::<f64>().cross(&(c - a).cast());
    normal.try_normalize(0.0).unwrap_or_default().cast()
}

/// A face that touches some position.
#[derive(Clone, Copy)]
struct Touch {
    normal: Vector3<f32>,
    angle: f32,
}

/// Where more faces than this meet, as at the tip of a fine cone, each is compared with an even
/// sample of the others, so that the work stays linear.
const MOST_COMPARED: usize = 256;

/// A smooth normal for each corner of each triangle (equation 5.6).
///
/// `N = Σ θᵢ nᵢ`, normalised, over the faces that share the corner's position, where `nᵢ` is a
/// face's normal and `θᵢ` its angle there. Weighting by angle makes the result independent of how
/// a surface was cut into triangles. Faces that meet the corner's own at more than `crease`
/// radians are left out, so that the edges of a box stay sharp.
pub fn corner_normals(
    positions: &[Point3<f32>],
    triangles: &[[u32; 3]],
    crease: f32,
) -> Vec<[Vector3<f32>; 3]> {
    let points = |triangle: usize| triangles[triangle].map(|index| positions[index as usize]);
    let faces: Vec<_> = (0..triangles.len()).map(|t| face_normal(points(t))).collect();
    let touch = |corner: usize| {
        let (p, k) = (points(corner / 3), corner % 3);
        let side = |to: usize| direction_of(p[to % 3] - p[k]).unwrap_or_default();
        Touch { normal: faces[corner / 3], angle: angle_between(side(k + 1), side(k + 2)) }
    };

    // Sort the corners so that those at one position stand together, across UV seams too.
    let place = first_with_same_position(positions);
    let mut corners: Vec<(u32, u32)> = (triangles.as_flattened().iter().zip(0..))
        .map(|(&vertex, corner)| (place[vertex as usize], corner))
        .collect();
    corners.sort_unstable();

    // The margin keeps faces that meet at exactly the crease angle from falling either way.
    let least_cosine = crease.cos() - 1e-5;
    let mut normals = vec![[Vector3::zeros(); 3]; triangles.len()];
    let mut touches = Vec::new();
    for meeting in corners.chunk_by(|a, b| a.0 == b.0) {
        let sample = meeting.iter().step_by(meeting.len().div_ceil(MOST_COMPARED));
        touches.clear();
        touches.extend(sample.map(|&(_, corner)| touch(corner as usize)));
        for &(_, corner) in meeting {
            let own = faces[corner as usize / 3];
            let smooth = touches.iter().filter(|other| other.normal.dot(&own) >= least_cosine);
            let sum = smooth.map(|other| other.normal * other.angle).sum();
            normals.as_flattened_mut()[corner as usize] = direction_of(sum).unwrap_or(own);
        }
    }
    normals
}

impl Mesh {
    /// This mesh with normals made by [`corner_normals`], in place of any that it had. A vertex on a
    /// crease becomes one for each side, and vertices that no triangle uses are dropped.
    pub fn with_made_normals(&self, crease: f32) -> Self {
        let normals = corner_normals(&self.positions, &self.triangles, crease);
        let (mut mesh, mut vertex_of) = (Self::default(), HashMap::new());
        for (corners, normals) in self.triangles.iter().zip(normals) {
            let triangle = [0, 1, 2].map(|k| {
                let (old, normal) = (corners[k] as usize, normals[k]);
                *vertex_of.entry((old, normal.data.0[0].map(f32::to_bits))).or_insert_with(|| {
                    mesh.positions.push(self.positions[old]);
                    mesh.normals.push(normal);
                    mesh.uvs.extend(self.uvs.get(old));
                    mesh.colors.extend(self.colors.get(old));
                    mesh.positions.len() as u32 - 1
                })
            });
            mesh.triangles.push(triangle);
        }
        mesh
    }
}

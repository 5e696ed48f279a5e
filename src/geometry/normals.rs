//! Normals of faces, and smooth normals for a mesh that came without any.

use std::collections::HashMap;

use rayon::prelude::*;

use super::Mesh;
use super::lists::Lists;
use super::weld::first_with_same_position;
use crate::math::{Point3, Vector3};

/// The unit normal on a triangle's front, or zero if it has no area.
///
/// `(b − a) × (c − a)`, normalised.
pub fn face_normal([a, b, c]: [Point3<f32>; 3]) -> Vector3<f32> {
    // In f64 the products neither vanish nor overflow, whatever the model's scale.
    let normal = (b - a).cast::<f64>().cross(&(c - a).cast());
    normal.try_normalize(0.0).unwrap_or_default().cast()
}

/// A triangle's normal, and its angle at each corner.
struct Face {
    normal: Vector3<f32>,
    angles: [f32; 3],
}

impl Face {
    fn new(points @ [a, b, c]: [Point3<f32>; 3]) -> Self {
        // θ = atan2(‖u × v‖, u·v), and the first is twice the area at every corner.
        let [ab, bc, ca] = [b - a, c - b, a - c].map(|side| side.cast::<f64>());
        let area = ab.cross(&bc).norm().max(f64::MIN_POSITIVE);
        let angle = |dot: f64| 1_f32.atan2((dot / area) as f32);
        Self {
            normal: face_normal(points),
            angles: [-ab.dot(&ca), -bc.dot(&ab), -ca.dot(&bc)].map(angle),
        }
    }
}

/// How many triangles a thread takes at a time.
const SHARE: usize = 4096;

/// Where more faces than this meet, as at the tip of a fine cone, each is compared with an even
/// sample of the others, so that the work stays linear.
const MOST_COMPARED: usize = 256;

/// A smooth normal for each corner of each triangle (equation 5.6).
///
/// `N = Σ θᵢ nᵢ`, normalised, over the faces that share the corner's position, where `nᵢ` is a
/// face's normal and `θᵢ` its angle there. Weighting by angle makes the result independent of how
/// a surface was cut into triangles. Faces that meet the corner's own at more than `crease`
/// radians are left out, so that the edges of a box stay sharp.
///
/// # Panics
/// If a triangle names a position that does not exist.
pub fn corner_normals(
    positions: &[Point3<f32>],
    triangles: &[[u32; 3]],
    crease: f32,
) -> Vec<[Vector3<f32>; 3]> {
    let face = |corners: &[u32; 3]| Face::new(corners.map(|index| positions[index as usize]));
    // List the corners that stand at each position, across UV seams too.
    let meetings = || {
        let place = first_with_same_position(positions);
        let places: Vec<_> =
            triangles.as_flattened().iter().map(|&vertex| place[vertex as usize]).collect();
        (Lists::of_items(positions.len(), &places), places)
    };
    let (faces, (meetings, places)): (Vec<_>, _) =
        rayon::join(|| triangles.par_iter().with_min_len(SHARE).map(face).collect(), meetings);

    // The margin keeps faces that meet at exactly the crease angle from falling either way.
    let least_cosine = crease.cos() - 1e-5;
    let smooth = |corner: usize| {
        let (own, meeting) = (faces[corner / 3].normal, meetings.of(places[corner]));
        let mut sum = Vector3::zeros();
        for &other in meeting.iter().step_by(meeting.len().div_ceil(MOST_COMPARED)) {
            let Face { normal, angles } = &faces[other as usize / 3];
            if normal.dot(&own) >= least_cosine {
                sum += normal * angles[other as usize % 3];
            }
        }
        sum.try_normalize(1e-18).unwrap_or(own)
    };
    let each = (0..triangles.len()).into_par_iter().with_min_len(SHARE);
    each.map(|t| [smooth(3 * t), smooth(3 * t + 1), smooth(3 * t + 2)]).collect()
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

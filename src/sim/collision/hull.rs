//! Convex hulls: boxes, and the shape of cling film stretched round any points.

use std::collections::BTreeMap;

use super::wrap::{MOST_CORNERS, wrap};
use super::{Edge, Face, Polyhedron, ShapeError};
use crate::geometry::{Bounds, Mesh, sides};
use crate::math::curve::convex_hull;
use crate::math::{Point2, Point3, Vector3, cross, dot, unit};
use crate::sim::rigid::{MassProperties, Solid, tetrahedron_moments};

/// Triangles make one face if they are in one plane to within this share of the hull's radius.
const COPLANAR: f32 = 3e-5;

/// A convex solid. The origin of its own frame is its centre of mass.
#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    corners: Vec<Point3<f32>>,
    faces: Vec<Face>,
    rings: Vec<u32>,
    edges: Vec<Edge>,
    pub(super) half: Option<Vector3<f32>>,
    pub(super) center: Point3<f32>,
    pub(super) radii: [f32; 2],
    /// Measured once, for all the bodies that share it. A box has a formula instead.
    solid: Option<Solid>,
}

impl Hull {
    /// The most corners that a hull keeps. A rounder model loses those that stand out least.
    pub const MOST_CORNERS: usize = MOST_CORNERS;

    /// The smallest convex solid that holds the points. Those within about 1/100,000 of its width
    /// of every face count as in it, so the sharp rim of a very thin hull may be a little short.
    pub fn of(points: &[Point3<f32>]) -> Result<Self, ShapeError> {
        ShapeError::check_points(points)?;
        let triangles = wrap(points).ok_or(ShapeError::Flat)?;
        let surface = Mesh { positions: points.into(), triangles, ..Mesh::default() };
        let center = MassProperties::mesh(&surface, 1.0)?.center;
        let points: Vec<_> = points.iter().map(|p| p - center.coords).collect();
        let hull = Self::of_triangles(&points, &surface.triangles);
        ShapeError::check_length("size", 2.0 * hull.radii[0])?;
        Ok(Self { center, solid: hull.measure(), ..hull })
    }

    /// The solid between its corners, as they are after being moved to its own frame and rounded.
    fn measure(&self) -> Option<Solid> {
        let (positions, triangles) = (self.corners.clone(), wrap(&self.corners)?);
        Solid::of(&Mesh { positions, triangles, ..Mesh::default() }, tetrahedron_moments).ok()
    }

    /// Its mass and inertia in its own frame.
    pub(super) fn mass_properties(&self, density: f32) -> Result<MassProperties, ShapeError> {
        if let Some(half) = self.half {
            return Ok(MassProperties::cuboid(half * 2.0, density)?);
        }
        let solid = self.solid.ok_or(ShapeError::Flat)?.at_density(density)?;
        Ok(MassProperties { center: Point3::origin(), ..solid })
    }

    /// A box with these lengths along x, y and z.
    pub fn cuboid(size: Vector3<f32>) -> Result<Self, ShapeError> {
        size.iter().try_for_each(|&side| ShapeError::check_length("size", side))?;
        let half = size / 2.0;
        // Built as a cube and then stretched, so that no box is too thin. No normal changes.
        let cube = Bounds { min: [-1.0; 3].into(), max: [1.0; 3].into() }.corners();
        let mut hull = Self::of_triangles(&cube, &wrap(&cube).ok_or(ShapeError::Flat)?);
        hull.corners.iter_mut().for_each(|corner| corner.coords.component_mul_assign(&half));
        hull.faces.iter_mut().for_each(|face| face.offset = face.normal.abs().dot(&half));
        Ok(Self { half: Some(half), radii: [half.min(), half.norm()], ..hull })
    }

    /// Joins the triangles of a closed convex surface into faces.
    fn of_triangles(points: &[Point3<f32>], triangles: &[[u32; 3]]) -> Self {
        let at = |index: u32| points[index as usize];
        let area = |k: usize| {
            let [a, b, c] = triangles[k].map(|index| at(index).cast::<f64>());
            (b - a).cross(&(c - a))
        };
        let outer =
            triangles.as_flattened().iter().map(|&k| at(k).coords.norm()).fold(0.0, f32::max);
        let owners =
            triangles.iter().enumerate().flat_map(|(k, &t)| sides(t).map(|side| (side, k)));
        let owner: BTreeMap<[u32; 2], usize> = owners.collect();

        // The largest triangle that is left has the most reliable normal, so it starts the next face.
        let mut seeds: Vec<_> = (0..triangles.len()).collect();
        seeds.sort_by(|&a, &b| area(b).norm_squared().total_cmp(&area(a).norm_squared()));
        let mut face_of = vec![usize::MAX; triangles.len()];
        let (mut faces, mut rings) = (Vec::new(), Vec::new());
        for seed in seeds {
            if face_of[seed] != usize::MAX {
                continue;
            }
            let normal = area(seed).normalize().cast::<f32>();
            let offset = dot(normal, at(triangles[seed][0]).coords);
            let is_level = |k: u32| (dot(normal, at(k).coords) - offset).abs() <= COPLANAR * outer;
            let (mut open, mut members) = (vec![seed], Vec::new());
            face_of[seed] = faces.len();
            while let Some(k) = open.pop() {
                members.extend(triangles[k]);
                for next in sides(triangles[k]).map(|[a, b]| owner[&[b, a]]) {
                    if face_of[next] == usize::MAX && triangles[next].into_iter().all(is_level) {
                        face_of[next] = faces.len();
                        open.push(next);
                    }
                }
            }
            let start = rings.len() as u32;
            rings.extend(outline(&members, points, normal));
            faces.push(Face { normal, offset, ring: start..rings.len() as u32 });
        }

        // Keep only the points that the triangles use.
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        let rank = |index: u32| used.partition_point(|&other| other < index) as u32;
        let edges = owner.iter().filter_map(|(&[a, b], &k)| {
            let (left, right, along) = (face_of[k], face_of[owner[&[b, a]]], unit(at(b) - at(a)));
            let wings = [cross(faces[left].normal, along), cross(along, faces[right].normal)];
            (left < right).then(|| Edge { ends: [rank(a), rank(b)], wings })
        });
        Self {
            corners: used.iter().map(|&index| at(index)).collect(),
            rings: rings.into_iter().map(rank).collect(),
            edges: edges.collect(),
            half: None,
            solid: None,
            center: Point3::origin(),
            radii: [faces.iter().map(|face| face.offset).fold(outer, f32::min), outer],
            faces,
        }
    }

    /// Its corners, faces and edges.
    #[inline(always)]
    pub fn polyhedron(&self) -> Polyhedron<'_> {
        let Self { corners, faces, rings, edges, half, .. } = self;
        Polyhedron { corners, faces, edges, rings, half: *half }
    }

    /// Its surface in its own frame, with flat faces.
    pub fn mesh(&self) -> Mesh {
        let mut mesh = Mesh::default();
        for face in &self.faces {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(self.polyhedron().ring(face));
            mesh.normals.resize(mesh.positions.len(), face.normal);
            let fan = (first + 2..mesh.positions.len() as u32).map(|k| [first, k - 1, k]);
            mesh.triangles.extend(fan);
        }
        mesh
    }
}

/// Those of some points in a plane that are corners of their outline, anticlockwise about `normal`.
fn outline(members: &[u32], points: &[Point3<f32>], normal: Vector3<f32>) -> Vec<u32> {
    // Seen along the axis that is nearest to the normal, from the front.
    let axis = normal.iamax();
    let flat = |&index: &u32| {
        let p = points[index as usize];
        Point2::new(p[(axis + 1) % 3], p[(axis + 2) % 3] * normal[axis].signum())
    };
    let corners = convex_hull(&members.iter().map(flat).collect::<Vec<_>>());
    corners
        .iter()
        .filter_map(|&corner| members.iter().find(|k| flat(k) == corner))
        .copied()
        .collect()
}

//! Texture coordinates for a mesh that has none.
//!
//! Put the picture on a simple shape round the model (a sheet, a tube or a ball), and let each
//! vertex take the (u, v) of the point that it faces. The formulas work in the *map's frame*, in
//! which that shape just fits the cube [−1, 1]³, its axis is y, and the picture's middle faces +z.
//!
//! ```
//! use rasterbook::prelude::*;
//! use rasterbook::render::mapping::{Mapping, fit};
//!
//! let teapot = shapes::teapot(16);
//! let wrapped = Mapping::Cylindrical.apply(&teapot, &fit(&teapot));
//! assert_eq!(wrapped.uvs().len(), wrapped.positions().len());
//! ```

use std::collections::HashMap;
use std::f32::consts::{PI, TAU};

use crate::geometry::Mesh;
use crate::math::{
    Matrix4, Point3, Vector2, Vector3, interpolate, scaling, transform_point, translation, unit,
};

/// A slide projector that shines along z (equation 12.3).
///
/// `u = (x + 1)/2`, `v = (y + 1)/2`
pub fn planar(p: Point3<f32>) -> Vector2<f32> {
    Vector2::new(p.x + 1.0, p.y + 1.0) / 2.0
}

/// A label round a tin (equation 12.3). Its two ends meet behind, towards −z.
///
/// `u = ½ + atan2(x, z)/2π`, `v = (y + 1)/2`
pub fn cylindrical(p: Point3<f32>) -> Vector2<f32> {
    Vector2::new(0.5 + p.x.atan2(p.z) / TAU, planar(p).y)
}

/// Longitude and latitude, of a point at any distance from the origin (equation 12.4).
///
/// `u = ½ + atan2(x, z)/2π`, `v = ½ + atan2(y, √(x² + z²))/π`
pub fn spherical(p: Point3<f32>) -> Vector2<f32> {
    Vector2::new(cylindrical(p).x, 0.5 + p.y.atan2(p.x.hypot(p.z)) / PI)
}

/// The u of a triangle's corners, made fit to interpolate (equation 12.5). Each comes as a fraction
/// of a turn from 0 to 1, or as `None` for a corner on the axis, which has no angle.
///
/// Some results are over 1, so read the texture with [`Wrap::Repeat`](super::Wrap::Repeat) along u.
pub fn mend_seam(us: [Option<f32>; 3]) -> [f32; 3] {
    // Corners over half a turn apart are nearer the other way round, across the seam.
    let most = us.into_iter().flatten().fold(0.0, f32::max);
    let us = us.map(|u| u.map(|u| if most - u > 0.5 { u + 1.0 } else { u }));

    // A pole is at every longitude, so it may as well be at that of its neighbours.
    let known = us.iter().flatten();
    let mean = known.clone().sum::<f32>() / known.count().max(1) as f32;
    us.map(|u| u.unwrap_or(mean))
}

/// A formula from the map's frame to (u, v), such as [`spherical`].
pub type Projector = fn(Point3<f32>) -> Vector2<f32>;

/// A rule such as [`mend_seam`].
pub type Mender = fn([Option<f32>; 3]) -> [f32; 3];

/// The shape that carries the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mapping {
    /// [`planar`]
    Planar,
    /// [`cylindrical`]
    Cylindrical,
    /// [`spherical`]
    Spherical,
}

impl Mapping {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Planar, Self::Cylindrical, Self::Spherical];

    /// The same surface with this mapping's texture coordinates, whole at the seam and the poles.
    /// `model_to_map` places it in the map's frame: see [`fit`].
    pub fn apply(self, mesh: &Mesh, model_to_map: &Matrix4<f32>) -> Mesh {
        match self {
            Self::Planar => Mesh {
                uvs: (mesh.positions.iter().map(|&p| planar(transform_point(model_to_map, p))))
                    .collect(),
                ..mesh.clone()
            },
            Self::Cylindrical => wrap_round(mesh, model_to_map, cylindrical, mend_seam),
            Self::Spherical => wrap_round(mesh, model_to_map, spherical, mend_seam),
        }
    }
}

/// The transform that takes a mesh's bounding box to the cube [−1, 1]³. A side of no length is not
/// scaled, and an empty mesh gives the identity.
pub fn fit(mesh: &Mesh) -> Matrix4<f32> {
    mesh.bounds().map_or(Matrix4::identity(), |bounds| {
        let half = bounds.max - bounds.center();
        scaling(half.map(|half| if half.is_normal() { 1.0 / half } else { 1.0 }))
            * translation(-bounds.center().coords)
    })
}

/// A point is on the axis if it is within this fraction of its triangle's reach from it.
const ON_AXIS: f32 = 1e-4;

/// The same surface with the texture coordinates of any `projector` whose u goes once round the y
/// axis of the map's frame.
///
/// A triangle that the axis passes through is first cut there. A vertex is copied only where its
/// triangles need different coordinates, and one that no triangle uses is left out.
pub fn wrap_round(
    mesh: &Mesh,
    model_to_map: &Matrix4<f32>,
    projector: Projector,
    mend: Mender,
) -> Mesh {
    let mesh = cut_at_axis(mesh, model_to_map);
    let (mut wrapped, mut copies) = (Mesh::default(), HashMap::new());
    for indices in &mesh.triangles {
        let points = in_map(&mesh, model_to_map, indices);
        let (uvs, poles) = (points.map(projector), on_axis(points));
        let us = mend([0, 1, 2].map(|k| (!poles[k]).then_some(uvs[k].x)));
        let triangle = [0, 1, 2].map(|k| {
            let old = indices[k] as usize;
            *copies.entry((old, us[k].to_bits())).or_insert_with(|| {
                wrapped.positions.push(mesh.positions[old]);
                wrapped.normals.extend(mesh.normals.get(old));
                wrapped.colors.extend(mesh.colors.get(old));
                wrapped.uvs.push(Vector2::new(us[k], uvs[k].y));
                wrapped.positions.len() as u32 - 1
            })
        });
        wrapped.triangles.push(triangle);
    }
    wrapped
}

fn in_map(mesh: &Mesh, model_to_map: &Matrix4<f32>, indices: &[u32; 3]) -> [Point3<f32>; 3] {
    indices.map(|index| transform_point(model_to_map, mesh.positions[index as usize]))
}

/// Which corners of a triangle are on the y axis.
fn on_axis(points: [Point3<f32>; 3]) -> [bool; 3] {
    let radii = points.map(|p| p.x.hypot(p.z));
    let reach = radii.into_iter().fold(0.0, f32::max);
    radii.map(|radius| radius <= ON_AXIS * reach)
}

/// The shares of the point where the y axis passes through a triangle, unless that is a corner.
fn pierced(points: [Point3<f32>; 3]) -> Option<[f32; 3]> {
    // Seen from above, each share is the area between the axis and the opposite side.
    let [a, b, c] = points.map(|p| Vector2::new(p.x, p.z).cast::<f64>());
    let areas = Vector3::new(b.perp(&c), c.perp(&a), a.perp(&b));
    // A triangle that is edge on from above, to within rounding, has no one such point.
    let open = areas.sum().abs() > 1e-6 * (a.norm_squared() + b.norm_squared() + c.norm_squared());
    let shares = (areas / areas.sum()).map(|share| if share.abs() < 1e-6 { 0.0 } else { share });
    (open && shares.min() >= 0.0 && on_axis(points) == [false; 3])
        .then(|| (shares / shares.sum()).cast().into())
}

/// A triangle that surrounds the axis holds every longitude, which no three values of u can say.
/// So each becomes a fan round a new vertex on the axis.
fn cut_at_axis(mesh: &Mesh, model_to_map: &Matrix4<f32>) -> Mesh {
    let mut cut = Mesh { uvs: Vec::new(), triangles: Vec::new(), ..mesh.clone() };
    for indices in &mesh.triangles {
        let Some(shares) = pierced(in_map(mesh, model_to_map, indices)) else {
            cut.triangles.push(*indices);
            continue;
        };
        let (old, pole) = (indices.map(|index| index as usize), cut.positions.len() as u32);
        cut.positions.push(interpolate(old.map(|k| mesh.positions[k].coords), shares).into());
        if !mesh.normals.is_empty() {
            cut.normals.push(unit(interpolate(old.map(|k| mesh.normals[k]), shares)));
        }
        if !mesh.colors.is_empty() {
            cut.colors.push(interpolate(old.map(|k| mesh.colors[k]), shares));
        }
        let sides = (0..3).filter(|&k| shares[k] > 0.0);
        cut.triangles.extend(sides.map(|k| [pole, indices[(k + 1) % 3], indices[(k + 2) % 3]]));
    }
    cut
}

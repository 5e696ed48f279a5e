//! Meshes made from formulas. Each has normals, and all but the icosphere have texture coordinates.
//!
//! ```
//! use rasterbook::prelude::*;
//!
//! // A ball of radius 1, on a plinth that is 3 wide and 1 high.
//! let plinth = translation(Vector3::y() * -1.5) * scaling(Vector3::new(3.0, 1.0, 3.0));
//! let mut statue = shapes::sphere(32);
//! statue.append(shapes::cube().transformed(&plinth));
//!
//! let bounds = statue.bounds().unwrap();
//! assert_eq!(bounds.max - bounds.min, Vector3::repeat(3.0));
//! ```

use std::f32::consts::{PI, TAU};

use super::edges::sides;
pub use super::teapot::teapot;
use super::{Mesh, unique_edges};
use crate::math::{Point3, Vector2, Vector3};

/// One point of a parametric surface.
#[derive(Clone, Copy, Debug)]
pub struct SurfacePoint {
    /// Where it is.
    pub position: Point3<f32>,
    /// The unit normal there.
    pub normal: Vector3<f32>,
    /// The texture coordinate there.
    pub uv: Vector2<f32>,
}

/// Samples `at(u, v)` on a grid of cells over the unit square. Seen from the front, `u` runs to
/// the right and `v` upwards. There is always at least one cell each way.
pub fn surface(columns: u32, rows: u32, at: impl Fn(f32, f32) -> SurfacePoint) -> Mesh {
    let (columns, rows) = (columns.max(1), rows.max(1));
    let mut mesh = Mesh::default();
    for row in 0..=rows {
        for column in 0..=columns {
            let point = at(column as f32 / columns as f32, row as f32 / rows as f32);
            mesh.positions.push(point.position);
            mesh.normals.push(point.normal);
            mesh.uvs.push(point.uv);
        }
    }
    for row in 0..rows {
        for column in 0..columns {
            let below = row * (columns + 1) + column;
            let above = below + columns + 1;
            mesh.triangles.extend([[below, below + 1, above + 1], [below, above + 1, above]]);
        }
    }
    mesh
}

/// The sine and cosine of a fraction of a turn. A whole turn gives exactly what none does, so
/// that closed surfaces have no crack at the seam.
pub(super) fn turn(fraction: f32) -> (f32, f32) {
    (TAU * fraction.fract()).sin_cos()
}

/// A square of side 1, facing along `normal`, centred at `center`.
fn square(center: Point3<f32>, normal: Vector3<f32>, up: Vector3<f32>) -> Mesh {
    let right = up.cross(&normal);
    surface(1, 1, |u, v| SurfacePoint {
        position: center + right * (u - 0.5) + up * (v - 0.5),
        normal,
        uv: Vector2::new(u, v),
    })
}

/// A level square of side 1 about the origin, facing up.
pub fn floor() -> Mesh {
    square(Point3::origin(), Vector3::y(), -Vector3::z())
}

/// A cube of side 1 about the origin, with the whole texture on each face.
pub fn cube() -> Mesh {
    let (x, y, z) = (Vector3::x(), Vector3::y(), Vector3::z());
    let mut mesh = Mesh::default();
    for (normal, up) in [(x, y), (-x, y), (z, y), (-z, y), (y, -z), (-y, z)] {
        mesh.append(square(Point3::from(normal * 0.5), normal, up));
    }
    mesh
}

/// A sphere of radius 1 about the origin, with `segments` cells round its equator.
pub fn sphere(segments: u32) -> Mesh {
    surface(segments.max(3), (segments / 2).max(2), |u, v| {
        let (sin, cos) = turn(u);
        let radius = (PI * v.min(1.0 - v)).sin();
        let normal = Vector3::new(radius * sin, -(PI * v).cos(), radius * cos);
        SurfacePoint { position: normal.into(), normal, uv: Vector2::new(u, v) }
    })
}

/// A ring of radius 1 about the y axis, whose tube has radius `thickness`.
pub fn torus(thickness: f32, segments: u32) -> Mesh {
    surface(segments.max(3), (segments / 2).max(3), |u, v| {
        let ((sin, cos), (rise, spread)) = (turn(u), turn(v));
        let outwards = Vector3::new(sin, 0.0, cos);
        let normal = outwards * spread + Vector3::y() * rise;
        let position = Point3::from(outwards + normal * thickness);
        SurfacePoint { position, normal, uv: Vector2::new(u, v) }
    })
}

/// A sphere of radius 1 about the origin, of nearly equal triangles and with no seam.
///
/// It is an icosahedron whose faces are each cut in four, `levels` times over, and so it has
/// `20 × 4^levels` of them. More than 8 levels are taken as 8.
pub fn icosphere(levels: u32) -> Mesh {
    // Two poles, and between them a zigzag of ten vertices at heights of ±1/√5.
    let zigzag = (0..10).map(|k| {
        let (sin, cos) = turn(k as f32 / 10.0);
        Vector3::new(2.0 * sin, if k % 2 == 0 { 1.0 } else { -1.0 }, 2.0 * cos).normalize()
    });
    let mut normals: Vec<_> = zigzag.chain([Vector3::y(), -Vector3::y()]).collect();
    let mut triangles = Vec::new();
    for k in [0, 2, 4, 6, 8] {
        let [a, b, c, d] = [k, k + 1, k + 2, k + 3].map(|vertex| vertex % 10);
        triangles.extend([[10, a, c], [a, b, c], [c, b, d], [11, d, b]]);
    }

    for _ in 0..levels.min(8) {
        // One new vertex for each edge, which the faces on both sides share.
        let (edges, first) = (unique_edges(&triangles), normals.len());
        for &[a, b] in &edges {
            normals.push((normals[a as usize] + normals[b as usize]).normalize());
        }
        let middle = |[a, b]: [u32; 2]| {
            (first + edges.partition_point(|&edge| edge < [a.min(b), a.max(b)])) as u32
        };
        let quarters = |[a, b, c]: [u32; 3]| {
            let [ab, bc, ca] = sides([a, b, c]).map(middle);
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        triangles = triangles.into_iter().flat_map(quarters).collect();
    }
    let positions = normals.iter().map(|&normal| normal.into()).collect();
    Mesh { positions, normals, triangles, ..Mesh::default() }
}

//! The book's own teapot: outlines turned on a lathe, and two bent tubes.
//!
//! Its texture is laid out in bands, from the bottom: the body for v up to 0.6, the lid up to 0.8,
//! the spout up to 0.9 and the handle above that. The two tubes lie along u, which keeps their texels
//! roughly square.

use super::Mesh;
use super::shapes::{SurfacePoint, surface, turn};
use crate::math::curve::{bezier_tangent, de_casteljau};
use crate::math::{Point3, Vector2, Vector3, lerp, unit};

/// A cubic Bézier curve in the xy plane, by its four control points.
type Curve = [[f32; 2]; 4];

/// A curve of (radius, height) to be turned about the y axis, the band of the texture that it
/// wears, and its rows for every 16 segments round.
struct Outline(Curve, [f32; 2], f32);

const OUTLINES: [Outline; 8] = [
    // The base, the foot, the belly, the shoulder and the rim.
    Outline([[0.0, 0.0], [0.2, 0.0], [0.4, 0.0], [0.56, 0.0]], [0.02, 0.02], 0.0),
    Outline([[0.56, 0.0], [0.6, 0.04], [0.5, 0.06], [0.5, 0.13]], [0.015, 0.04], 2.0),
    Outline([[0.5, 0.13], [0.8, 0.22], [1.0, 0.46], [1.0, 0.76]], [0.04, 0.31], 3.0),
    Outline([[1.0, 0.76], [1.0, 1.06], [0.78, 1.3], [0.48, 1.38]], [0.31, 0.57], 3.0),
    Outline([[0.48, 1.38], [0.47, 1.44], [0.6, 1.5], [0.46, 1.5]], [0.57, 0.595], 2.0),
    // The lid, the stem of its knob, and the knob.
    Outline([[0.46, 1.5], [0.42, 1.62], [0.2, 1.66], [0.07, 1.69]], [0.605, 0.755], 2.0),
    Outline([[0.07, 1.69], [0.02, 1.72], [0.13, 1.75], [0.13, 1.82]], [0.77, 0.77], 2.0),
    Outline([[0.13, 1.82], [0.13, 1.9], [0.04, 1.93], [0.0, 1.95]], [0.77, 0.77], 2.0),
];
const SPOUT: Curve = [[0.78, 0.55], [1.48, 0.52], [1.12, 1.2], [1.62, 1.42]];
const HANDLE: Curve = [[-0.76, 1.12], [-1.7, 1.72], [-1.85, 0.52], [-0.8, 0.42]];

/// The point of a curve at `t`, and its unit tangent.
fn along(curve: Curve, t: f32) -> (Vector3<f32>, Vector3<f32>) {
    let points = curve.map(|[x, y]| Point3::new(x, y, 0.0));
    (de_casteljau(points, t).coords, unit(bezier_tangent(points, t)))
}

fn rows(per_sixteen: f32, segments: u32) -> u32 {
    (per_sixteen * segments as f32 / 16.0).round() as u32
}

fn lathe(&Outline(curve, [bottom, top], share): &Outline, segments: u32) -> Mesh {
    surface(segments, rows(share, segments), |u, v| {
        let ((point, tangent), (sin, cos)) = (along(curve, v), turn(u));
        SurfacePoint {
            position: Point3::new(point.x * sin, point.y, point.x * cos),
            normal: Vector3::new(tangent.y * sin, -tangent.x, tangent.y * cos),
            // A whole turn of the texture round the narrow knob would blur it into other bands.
            uv: Vector2::new(if bottom == top { 0.5 } else { u }, lerp(bottom, top, v)),
        }
    })
}

/// A tube round `curve`. `outline(v)` gives the place along the curve and the radius there.
fn tube(curve: Curve, band: f32, [around, rows]: [u32; 2], outline: fn(f32) -> [f32; 2]) -> Mesh {
    surface(around, rows, |u, v| {
        let (sin, cos) = turn(u);
        let ring = |v: f32| {
            let [t, radius] = outline(v.clamp(0.0, 1.0));
            let (center, tangent) = along(curve, t);
            let side = tangent.cross(&Vector3::z());
            let outwards = Vector3::z() * cos + side * sin;
            (center + outwards * radius, side * cos - Vector3::z() * sin)
        };
        let (position, round) = ring(v);
        let onwards = ring(v + 1e-3).0 - ring(v - 1e-3).0;
        SurfacePoint {
            position: position.into(),
            normal: unit(round.cross(&onwards)),
            uv: Vector2::new(0.05 + 0.3 * outline(v)[0], band + lerp(0.02, 0.08, u)),
        }
    })
}

/// A teapot about 2 high and 3.3 from handle to spout, standing on the origin. `segments` is the
/// number of cells round its body, at least 6.
pub fn teapot(segments: u32) -> Mesh {
    let segments = segments.max(6);
    let around = (segments / 2).max(4);
    let length = rows(8.0, segments).max(4);
    let mut mesh = Mesh::default();
    for outline in &OUTLINES {
        mesh.append(lathe(outline, segments));
    }
    // The spout tapers to a lip, and a hollow closes it.
    mesh.append(tube(SPOUT, 0.8, [around, length], |v| [v, 0.075 + 0.22 * (1.0 - v).powf(2.2)]));
    mesh.append(tube(SPOUT, 0.8, [around, 1], |v| [1.0 - 0.05 * v, 0.075 * (1.0 - v)]));
    mesh.append(tube(HANDLE, 0.9, [around, length], |v| [v, 0.065 + 0.12 * (v - 0.5).powi(2)]));
    mesh
}

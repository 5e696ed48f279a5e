//! Wrong ways to work with vectors. The laws reject each, and the demo can show each.

use rasterbook::math::basis::{dimension, independent};
use rasterbook::math::line::{Extent, nearest_point};
use rasterbook::math::{Point3, Vector3, dot};

type Vector = Vector3<f32>;

/// Uses the formula for a unit axis on an axis of any length.
pub fn unit_assumed(v: Vector, axis: Vector) -> Option<[Vector; 2]> {
    let along = axis * dot(v, axis);
    (axis != Vector::zeros()).then_some([along, v - along])
}

/// Takes the other two axes in alphabetical order for every component. For y it must be z, then x.
pub fn middle_sign(a: Vector, b: Vector) -> Vector {
    Vector::new(a.y * b.z - a.z * b.y, a.x * b.z - a.z * b.x, a.x * b.y - a.y * b.x)
}

/// Counts each vector that is parallel to no earlier one. That is enough only for two vectors.
pub fn not_parallel(vectors: &[Vector]) -> usize {
    let is_new =
        |&k: &usize| vectors[..k].iter().all(|&v| dimension(&[v, vectors[k]]) > dimension(&[v]));
    (0..vectors.len()).filter(|&k| vectors[k] != Vector::zeros()).filter(is_new).count().min(3)
}

/// Projects on each axis in turn, as if the other two were perpendicular to it.
pub fn projected_coordinates(basis: [Vector; 3], v: Vector) -> Option<[f32; 3]> {
    independent(&basis).then(|| basis.map(|axis| dot(v, axis) / dot(axis, axis)))
}

/// Forgets that a segment or a ray stops.
pub fn endless(_: Extent, ends: [Point3<f32>; 2], p: Point3<f32>) -> Point3<f32> {
    nearest_point(Extent::Line, ends, p)
}

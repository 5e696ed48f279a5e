//! Cutting a polygon, convex or not, into triangles.

use crate::math::{Point3, Vector3};

/// Triangles that cover a roughly flat polygon and wind as it does, as indices into `corners`.
pub fn triangulate(corners: &[Point3<f32>]) -> Vec<[usize; 3]> {
    let count = corners.len();
    let fan = || (2..count).map(|k| [0, k - 1, k]);
    if count <= 3 {
        return fan().collect();
    }

    // Twice the area of each triangle, as a vector along its normal. Their sum is the polygon's.
    let point = |k: usize| (corners[k] - corners[0]).cast::<f64>();
    let area = |[a, b, c]: [usize; 3]| (point(b) - point(a)).cross(&(point(c) - point(a)));
    let normal: Vector3<f64> = fan().map(area).sum();

    // A fan from the first corner serves unless one of its triangles is turned over.
    if fan().all(|triangle| area(triangle).dot(&normal) >= 0.0) {
        return fan().collect();
    }

    // Otherwise look along the axis nearest to the normal, and clip ears in the plane.
    let axis = normal.iamax();
    let flat = (0..count).map(|k| [point(k)[(axis + 1) % 3], point(k)[(axis + 2) % 3]]);
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut indices);
    let wound = |&[a, b, c]: &[usize; 3]| {
        if area([a, b, c]).dot(&normal) < 0.0 { [a, c, b] } else { [a, b, c] }
    };
    indices.as_chunks().0.iter().map(wound).collect()
}

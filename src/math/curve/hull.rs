//! Convex hulls in the plane: the shape of a rubber band stretched round some points.

use super::{Cubic, finite};
use crate::math::{Point2, Vector2, Vector4, triangle_area};

/// The corners of the convex hull of those points that are finite, anticlockwise. Points on one
/// line give its two ends, and points at one place give that place.
pub fn convex_hull(points: &[Point2<f32>]) -> Vec<Point2<f32>> {
    // Adding zero turns −0 into 0, which `total_cmp` would tell apart.
    let sound = points.iter().filter(|p| finite(&p.coords));
    let mut sorted: Vec<_> = sound.map(|p| p + Vector2::zeros()).collect();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    sorted.dedup();
    if sorted.len() < 3 {
        return sorted;
    }
    // Go right along the bottom and back along the top, dropping corners that do not turn left.
    let mut hull = Vec::new();
    for _ in 0..2 {
        let start = hull.len();
        for &p in &sorted {
            while matches!(hull[start..], [.., a, b] if triangle_area([a, b, p]) <= 0.0) {
                hull.pop();
            }
            hull.push(p);
        }
        hull.pop();
        sorted.reverse();
    }
    hull
}

/// Whether a line parts the control points of one cubic from those of another, by more than
/// rounding could explain (equation 16.7). If so, the curves cannot meet.
///
/// `max m·aᵢ < min m·bⱼ` for some direction `m`
pub fn hulls_apart(a: Cubic<2>, b: Cubic<2>) -> bool {
    let rounding =
        4.0 * f32::EPSILON * a.iter().chain(&b).map(|p| p.coords.amax()).fold(0.0, f32::max);
    let parts = |n: Vector2<f32>| {
        let [a, b] = [a, b].map(|points| Vector4::from(points.map(|p| n.dot(&p.coords))));
        (b.min() - a.max()).max(a.min() - b.max()) > rounding * n.abs().sum()
    };
    // If any line parts two hulls, one along an edge does, and each edge joins two control points.
    // The axes settle most cases sooner, and those in which all eight points lie on one line.
    let edges = [(0, 3), (0, 1), (1, 2), (2, 3), (0, 2), (1, 3)];
    let mut steps = edges.iter().flat_map(|&(i, j)| [a[j] - a[i], b[j] - b[i]]);
    parts(Vector2::x()) || parts(Vector2::y()) || steps.any(|d| parts(Vector2::new(-d.y, d.x)))
}

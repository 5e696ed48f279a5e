//! Regions of the plane with any number of corners.
//!
//! A polygon is its corners in order, and the last is joined to the first. It is *convex* if it
//! holds the whole segment between any two of its points. To cut one into triangles, see
//! [`triangulate`](crate::geometry::triangulate).

use super::triangle_area;
use crate::math::{Point2, Vector2};

/// Each item with the next, and the last with the first.
fn round<T: Copy>(items: &[T]) -> impl Iterator<Item = (T, T)> {
    items.iter().copied().zip(items.iter().copied().cycle().skip(1))
}

/// The area of a polygon, which is negative if it runs clockwise with y up: the sum of the signed
/// areas (equation 4.2) from one corner to every edge.
pub fn polygon_area(corners: &[Point2<f32>]) -> f32 {
    round(corners).map(|(from, to)| triangle_area([corners[0], from, to])).sum()
}

/// Whether a polygon is convex: it always turns the same way, and goes round just once. Repeated
/// corners and straight ones are allowed. One with no area is not convex.
pub fn polygon_is_convex(corners: &[Point2<f32>]) -> bool {
    let edges = round(corners).map(|(from, to)| to.cast::<f64>() - from.cast::<f64>());
    let edges: Vec<_> = edges.filter(|edge| *edge != Vector2::zeros()).collect();
    let turns: Vec<f64> = round(&edges).map(|(u, v)| u.perp(&v).atan2(u.dot(&v))).collect();

    // A five-pointed star always turns the same way too, but through 4π.
    let total: f64 = turns.iter().sum();
    let onward = |turn: &f64| turn * total >= 0.0 && turn.abs() < std::f64::consts::PI;
    (total.abs() / std::f64::consts::TAU).round() == 1.0 && turns.iter().all(onward)
}

/// Whether `p` is on the inner side of every edge, or on it (equation 4.8). For a convex polygon of
/// either winding that means inside. For a concave one it is only a part of the inside.
pub fn convex_polygon_contains(corners: &[Point2<f32>], p: Point2<f32>) -> bool {
    let area = polygon_area(corners);
    area != 0.0
        && round(corners).all(|(from, to)| triangle_area([p, from, to]) * area.signum() >= 0.0)
}

/// What one edge adds to a winding number (equation 4.9): 1 if it goes up across the ray from `p`
/// to the right, −1 if it goes down across it, and otherwise 0.
pub fn ray_crossing(from: Point2<f32>, to: Point2<f32>, p: Point2<f32>) -> i32 {
    // A corner that is level with the ray counts as below it, for both of its edges alike.
    let side = triangle_area([p, from, to]);
    match (from.y > p.y, to.y > p.y) {
        (false, true) if side > 0.0 => 1,
        (true, false) if side < 0.0 => -1,
        _ => 0,
    }
}

/// How many times a polygon goes anticlockwise round `p`, with y up (equation 4.9). A point on an
/// edge gets the number of one side or the other.
pub fn winding_number(corners: &[Point2<f32>], p: Point2<f32>) -> i32 {
    round(corners).map(|(from, to)| ray_crossing(from, to, p)).sum()
}

/// Whether `p` is in a polygon of any shape, even one that crosses itself: its
/// [`winding_number`] is not zero.
pub fn polygon_contains(corners: &[Point2<f32>], p: Point2<f32>) -> bool {
    winding_number(corners, p) != 0
}

//! Wrong ways to place a point. The laws reject each, and the demo can show each.

use rasterbook::math::{Point2, Point3, triangle_area, weights_by_areas, weights_by_dots};

/// Takes areas to be positive, as they were at school.
pub fn unsigned_areas(triangle: [Point2<f32>; 3], p: Point2<f32>) -> Option<[f32; 3]> {
    weights_by_areas(triangle, p).map(|weights| weights.map(f32::abs))
}

/// Checks `s` and `t` each by itself, and forgets `s + t ≤ 1`.
pub fn parallelogram(triangle: [Point2<f32>; 3], p: Point2<f32>) -> bool {
    weights_by_areas(triangle, p)
        .is_some_and(|[_, s, t]| (0.0..=1.0).contains(&s) && (0.0..=1.0).contains(&t))
}

/// Finds each coordinate by its own projection, as if the two edges were perpendicular.
pub fn edge_by_edge([a, b, c]: [Point3<f32>; 3], p: Point3<f32>) -> Option<[f32; 3]> {
    weights_by_dots([a, b, c], p)?;
    let [s, t] = [b - a, c - a].map(|edge| (p - a).dot(&edge) / edge.dot(&edge));
    Some([1.0 - s - t, s, t])
}

/// Trusts the weights, which belong to the point's shadow on the plane.
pub fn shadow_only(triangle: [Point3<f32>; 3], p: Point3<f32>, _tolerance: f32) -> bool {
    weights_by_dots(triangle, p).is_some_and(|weights| weights.iter().all(|&share| share >= 0.0))
}

/// Lets every edge own both its ends.
pub fn corner_twice(corners: &[Point2<f32>], p: Point2<f32>) -> i32 {
    let crossing = |(&from, &to): (&Point2<f32>, &Point2<f32>)| {
        let side = triangle_area([p, from, to]);
        let up = from.y < to.y && (from.y..=to.y).contains(&p.y) && side > 0.0;
        let down = from.y > to.y && (to.y..=from.y).contains(&p.y) && side < 0.0;
        i32::from(up) - i32::from(down)
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).map(crossing).sum()
}

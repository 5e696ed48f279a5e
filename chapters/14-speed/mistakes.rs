//! Short cuts that give wrong pictures. The laws reject each, and the demo can show each.

use rasterbook::render::raster::Edge;

/// Always takes the bottom right corner for the greatest.
pub fn far_corner(per_x: i32, per_y: i32, side: i32) -> i32 {
    (per_x + per_y) * (side - 1)
}

/// Keeps a square only if one of its four corners is in the triangle.
pub fn any_corner_inside(edges: &[Edge; 3], [left, top]: [i32; 2], side: i32) -> bool {
    let corners = [(0, 0), (side - 1, 0), (0, side - 1), (side - 1, side - 1)];
    corners.iter().any(|(x, y)| edges.iter().all(|edge| edge.at(left + x, top + y) >= 0))
}

/// Five terms of the series for `e^(x ln 2)`, without first reducing `x`.
pub fn plain_series(x: f32) -> f32 {
    let y = x * std::f32::consts::LN_2;
    1.0 + y * (1.0 + y / 2.0 * (1.0 + y / 3.0 * (1.0 + y / 4.0)))
}

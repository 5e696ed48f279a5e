//! Wrong ways to decide what is seen. The laws reject each, and the demo can show each.

use rasterbook::prelude::*;
use rasterbook::render::raster::{PIXEL, ScreenPoint, edge_function};

/// The three edge functions at a pixel's centre, positive inside.
fn edges([a, b, c]: [ScreenPoint; 3], pixel: [i32; 2]) -> [i64; 3] {
    let ([x, y], sign) =
        (pixel.map(|c| c * PIXEL + PIXEL / 2), edge_function(a, b, c.x, c.y).signum());
    [(b, c), (c, a), (a, b)].map(|(from, to)| sign * edge_function(from, to, x, y))
}

/// `E ≥ 0` on every edge, with no rule for ties.
pub fn closed_edges(corners: [ScreenPoint; 3], pixel: [i32; 2]) -> bool {
    let edges = edges(corners, pixel);
    edges.iter().all(|&edge| edge >= 0) && edges != [0; 3]
}

/// `E > 0` on every edge.
pub fn open_edges(corners: [ScreenPoint; 3], pixel: [i32; 2]) -> bool {
    edges(corners, pixel).iter().all(|&edge| edge > 0)
}

/// Compares the normal with the direction from the scene's middle to the eye, for every triangle.
pub fn one_view_direction([a, b, c]: [Point3<f32>; 3], eye: Point3<f32>) -> bool {
    (b - a).cross(&(c - a)).dot(&eye.coords) > 0.0
}

/// The depth of the centroid everywhere, which is what sorting triangles amounts to.
pub fn one_depth(corners: [ScreenPoint; 3], _: [i32; 2]) -> f32 {
    corners.iter().map(|corner| corner.depth).sum::<f32>() / 3.0
}

/// Averages the samples after they are encoded for the screen.
pub fn srgb_mean(samples: &[Rgb]) -> Rgb {
    let level = |k: usize| {
        samples.iter().map(|light| usize::from(light.to_srgb().to_be_bytes()[k])).sum::<usize>()
            / samples.len()
    };
    Rgb::from_srgb(u32::from_be_bytes([0, 1, 2, 3].map(|k| level(k) as u8)))
}

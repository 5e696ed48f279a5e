//! Wrong ways to texture. The laws reject each, and the demo can show each.

use std::f32::consts::TAU;

use rasterbook::prelude::*;
use rasterbook::render::{mapping, texture, weights};

/// Uses the screen's shares as they are.
pub fn affine(b: [f32; 3], w: [f32; 3]) -> Option<[f32; 3]> {
    w.iter().all(|&w| w > 0.0).then_some(b)
}

/// Weighs each corner by its w. That is the way back, from the surface to the screen.
pub fn times_w(b: [f32; 3], w: [f32; 3]) -> Option<[f32; 3]> {
    weights::perspective_shares(b, w.map(|w| 1.0 / w))
}

/// Takes the longitude from x/z, which is the same for a point and its opposite.
pub fn half_turn(p: Point3<f32>) -> Vector2<f32> {
    Vector2::new(0.5 + (p.x / p.z).atan() / TAU, mapping::spherical(p).y)
}

/// Leaves each corner the u of its vertex, and a pole the ½ that `atan2(0, 0) = 0` leads to.
pub fn open_seam(us: [Option<f32>; 3]) -> [f32; 3] {
    us.map(|u| u.unwrap_or(0.5))
}

/// Takes texel (i, j) to be at the point (i, j), which is its corner and not its centre.
pub fn corner_texels(texel: &dyn Fn(i32, i32) -> Rgb, size: Size, uv: Vector2<f32>) -> Rgb {
    let half = Vector2::new(0.5 / size.width() as f32, 0.5 / size.height() as f32);
    texture::bilinear(texel, size, uv + half)
}

/// Measures the step to the next column, and forgets the step to the next row.
pub fn width_only([u_x, _]: [f32; 2], [v_x, _]: [f32; 2], size: Size) -> f32 {
    texture::footprint([u_x, 0.0], [v_x, 0.0], size)
}

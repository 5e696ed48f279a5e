//! Wrong ways to draw a line. The laws reject each, and the demo can show each.

use rasterbook::math::Vector2;
use rasterbook::render::lines::{self, Line, SIGMA};

/// Tests the point (x, y), which is the pixel's top left corner and not its centre.
pub fn corner_sample(line: &Line, pixel: [i32; 2]) -> f32 {
    lines::point_sample(&Line { middle: line.middle + Vector2::repeat(0.5), ..*line }, pixel)
}

/// One pixel in each column, even when there are more rows than columns to cross.
pub fn always_along_x(from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
    let (run, rise) = (to[0] - from[0], to[1] - from[1]);
    let drop = |k: i32| (rise as f32 * k as f32 / run.abs().max(1) as f32).round() as i32;
    (0..=run.abs()).map(|k| [from[0] + k * run.signum(), from[1] + drop(k)]).collect()
}

/// Moves to the next row only when the line is a whole pixel away, which truncates where it
/// should round.
pub fn late_step(from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    (0..=steps)
        .map(|k| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * k / steps.max(1)))
        .collect()
}

/// Gives each column `width` of ink, where a slanting line crosses it for `width / cos θ`.
pub fn upright_width(line: &Line, pixel: [i32; 2]) -> f32 {
    lines::box_coverage(&Line { width: line.width * line.along.amax(), ..*line }, pixel)
}

/// Takes the height of the bell at the line, instead of its volume over the rectangle.
pub fn bell_height(line: &Line, pixel: [i32; 2]) -> f32 {
    let (s, t) = line.coordinates(pixel);
    let distance = t.hypot((s.abs() - line.length / 2.0).max(0.0));
    (-distance * distance / (2.0 * SIGMA * SIGMA)).exp()
}

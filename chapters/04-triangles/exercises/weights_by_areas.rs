//! Easy. Mark it with `cargo mark 4`, and see it with `--set version=my-weights-by-areas`.
//!
//! Solution: `rasterbook::math::weights_by_areas`
//! Off limits: `triangle_area`, `weights_by_areas_3d`, `weights_by_dots`

use rasterbook::math::Point2;

/// The weights of `a`, `b` and `c` in `p`, or `None` if they lie on one line (equations 4.2 and 4.3).
///
/// The triangle may wind either way and be of any size, and `p` may be outside it.
pub fn weights_by_areas([a, b, c]: [Point2<f32>; 3], p: Point2<f32>) -> Option<[f32; 3]> {
    todo!()
}

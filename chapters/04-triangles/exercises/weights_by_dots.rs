//! Medium. Mark it with `cargo mark 4`, and see it with `--preset shadow --set version=my-weights-by-dots`.
//!
//! Solution: `rasterbook::math::weights_by_dots`
//! Off limits: `weights_by_areas_3d`

use rasterbook::math::Point3;

/// The weights of the point of the triangle's plane that is nearest to `p`, or `None` if the corners
/// lie on one line (equation 4.5).
///
/// When it passes, see with `--preset sliver` how thin a triangle it can bear.
pub fn weights_by_dots([a, b, c]: [Point3<f32>; 3], p: Point3<f32>) -> Option<[f32; 3]> {
    todo!()
}

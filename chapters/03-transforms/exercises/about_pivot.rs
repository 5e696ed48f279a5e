//! Easy. Mark it with `cargo mark 3`, and see it with `--preset pivot --set version=my-about-pivot`.
//!
//! Solution: `rasterbook::math::about_pivot`
//! Off limits: `within_frame`

use rasterbook::math::{Matrix4, Point3, translation};

/// The transform that does round `pivot` what `m` does round the origin (equation 3.8).
///
/// `pivot.coords` is the vector from the origin to the pivot, and `*` multiplies matrices.
pub fn about_pivot(pivot: Point3<f32>, m: &Matrix4<f32>) -> Matrix4<f32> {
    todo!()
}

//! Medium. Mark it with `cargo mark 13`, and see it with `--preset map --set version=my-lit-share`.
//!
//! Solution: `rasterbook::render::shadow::lit_share`

/// The share of a light that reaches a point at `depth` (equation 13.6).
///
/// `stored` has the shadow map's depths at the upper left, upper right, lower left and lower right,
/// and any may be infinite. The point is `s` of the way to the right, and `t` of the way down.
pub fn lit_share(stored: [f32; 4], depth: f32, s: f32, t: f32) -> f32 {
    todo!()
}

//! Easy. Mark it with `cargo mark 1`, and see it with `--preset easing --set version=my-easing-share`.
//!
//! Solution: `rasterbook::engine::easing_share`

/// The share of the gap to its goal that a follower closes in `dt` seconds (equation 1.6).
///
/// Neither number is negative. `x.exp()` is e to the power x.
pub fn easing_share(rate: f32, dt: f32) -> f32 {
    todo!()
}

//! Medium. Mark it with `cargo mark 19`, and see it with
//! `--preset treacle --set version=my-stable-step`.
//!
//! Solution: `rasterbook::sim::springs::longest_stable_step`

/// The step at which semi-implicit Euler starts to blow up (equation 19.5).
///
/// `lambda` is k/m and `gamma` is c/m. Either may be zero, but not both.
pub fn longest_stable_step(lambda: f64, gamma: f64) -> f64 {
    todo!()
}

//! Easy. Mark it with `cargo mark 16`, and see it with
//! `--preset wiggle --set version=my-lagrange-weight`.
//!
//! Solution: `rasterbook::math::curve::lagrange_weight`

/// The weight of node `i` at time `t` (equation 16.1). The times may be in any order.
///
/// Give `None` if there is no node `i`, or if another node has the same time as it.
pub fn lagrange_weight(times: &[f32], i: usize, t: f32) -> Option<f32> {
    todo!()
}

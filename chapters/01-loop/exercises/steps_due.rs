//! Medium. Mark it with `cargo mark 1`, and see it with `--set version=my-steps-due`.
//!
//! Solution: `rasterbook::engine::steps_due`
//! Off limits: `Clock`

/// How many whole steps `saved` seconds pay for, and the seconds left over (equation 1.4).
///
/// `step` is positive. The two results must agree even when rounding is against you: in `f64`,
/// `1.0 / 0.1` is 10, and yet `1.0 % 0.1` is nearly 0.1.
pub fn steps_due(saved: f64, step: f64) -> (u32, f64) {
    todo!()
}

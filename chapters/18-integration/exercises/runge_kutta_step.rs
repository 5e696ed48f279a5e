//! Medium. Mark it with `cargo mark 18`, and see it with
//! `--preset order --set version=my-runge-kutta-step`.
//!
//! Solution: `rasterbook::sim::integrate::runge_kutta`
//! Off limits: `Method`

use rasterbook::sim::integrate::State;

/// Advances any state by `h` seconds, given its rate of change `f` (equation 18.9).
///
/// All that you can do with a state is `y.plus(&k, factor)` and `y.add_scaled(&k, factor)`. Any
/// method of fourth order with four slopes will pass.
pub fn runge_kutta_step<Y: State>(y: &mut Y, h: f64, f: impl Fn(&Y) -> Y) {
    todo!()
}

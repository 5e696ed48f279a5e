//! Smooth motion at any frame rate: drawing between two steps, and easing towards a goal.

use std::ops::{Add, Mul, Sub};

use crate::math::lerp;

/// Something that changes in steps, with the value that it had one step earlier.
///
/// With a [`Clock`](super::Clock), this is the whole of a game loop's timing:
///
/// ```
/// use rasterbook::engine::{Clock, Interpolated};
///
/// let (mut clock, mut place) = (Clock::new(25), Interpolated::new(0.0f32));
/// for elapsed in [0.025, 0.025, 0.025, 0.025] {
///     for _ in 0..clock.advance(elapsed) {
///         place.push(place.current + 2.0 * clock.step() as f32);
///     }
/// }
/// // At 2 m/s for 0.1 s, and drawn one step of 0.04 s late.
/// assert!((place.at(clock.between_steps()) - 0.12).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Interpolated<T> {
    /// The value before the last step.
    pub previous: T,
    /// The value after it.
    pub current: T,
}

impl<T> Interpolated<T>
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    /// A value at rest. Use it after a jump to a new place too, so that nothing is drawn on the way.
    pub fn new(value: T) -> Self {
        Self { previous: value, current: value }
    }

    /// Records the result of a step.
    pub fn push(&mut self, next: T) {
        self.previous = std::mem::replace(&mut self.current, next);
    }

    /// What to draw when real time is a fraction `α` of the way to the next step (equation 1.5).
    ///
    /// `previous + α (current − previous)`
    pub fn at(&self, alpha: f32) -> T {
        lerp(self.previous, self.current, alpha)
    }
}

/// The share of the gap to its goal that a follower should close in `dt` seconds (equation 1.6).
///
/// `1 − e^(−rate × dt)`
///
/// The gap shrinks by a factor of e every `1 / rate` seconds, however that time is cut up. A rate
/// or a time that is not positive closes nothing.
pub fn easing_share(rate: f32, dt: f32) -> f32 {
    // `exp_m1` is e^x − 1, without the loss of digits in taking 1 from a number that is nearly 1.
    if rate > 0.0 && dt > 0.0 { -(-rate * dt).exp_m1() } else { 0.0 }
}

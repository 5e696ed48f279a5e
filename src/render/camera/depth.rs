//! How a perspective camera shares out its depths.
//!
//! Depth runs from −1 at the near plane to 1 at the far plane, but not evenly: it follows `1/d`, so
//! half of it is spent before twice the near distance.
//!
//! ```text
//! eye   near                                                    far
//!  o     ||||| | |  |   |     |         |                        |     equal steps of depth
//! ```

/// The gap between neighbouring `f32` depths from ½ to 1, where all far things are.
pub const F32_STEP: f64 = 1.0 / (1 << 24) as f64;

/// The distances that a perspective camera sees. The arithmetic is in `f64`, so that it can say
/// what `f32` loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthRange {
    near: f64,
    far: f64,
}

impl DepthRange {
    /// `None` unless `0 < near < far`. `far` may be infinite.
    pub fn new(near: f64, far: f64) -> Option<Self> {
        (0.0 < near && near < far).then_some(Self { near, far })
    }

    /// How much `1/d` falls from the near plane to the far.
    fn span(&self) -> f64 {
        1.0 / self.near - 1.0 / self.far
    }

    /// The depth of a point at `distance` ahead of the eye (equation 6.8).
    ///
    /// `2 (1/near − 1/d) / (1/near − 1/far) − 1`
    pub fn depth(&self, distance: f64) -> f64 {
        2.0 * (1.0 / self.near - 1.0 / distance) / self.span() - 1.0
    }

    /// The distance ahead of the eye that has this depth. It undoes [`depth`](Self::depth).
    pub fn distance(&self, depth: f64) -> f64 {
        1.0 / (1.0 / self.near - (depth + 1.0) / 2.0 * self.span())
    }

    /// How far a point at `distance` must move to change its depth by a small `step` (equation 6.9).
    /// Surfaces that are closer together than this may get the same depth.
    ///
    /// `Δd = step × d²/2 × (1/near − 1/far)`
    ///
    /// `step` is [`F32_STEP`] for this crate's Z-buffer, and `2 / 2ᵇ` for one of `b`-bit integers.
    pub fn resolution(&self, distance: f64, step: f64) -> f64 {
        step * distance * distance / 2.0 * self.span()
    }
}

//! Lines, rays and segments: the points `a + t (b − a)`, for three ranges of `t`.
//!
//! ```text
//!  - - - - - a ━━━━━━━━━━━ b ───────────▶
//!    t < 0       0 ≤ t ≤ 1       t > 1
//! ```

use super::{Point3, direction_of, dot};

/// How much of the straight path through two points `a` and `b` is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// From `a` to `b`: `0 ≤ t ≤ 1`.
    Segment,
    /// From `a`, through `b` and on for ever: `t ≥ 0`.
    Ray,
    /// All of it.
    Line,
}

impl Extent {
    /// All three, from the least to the most.
    pub const ALL: [Self; 3] = [Self::Segment, Self::Ray, Self::Line];

    /// The allowed value of `t` that is nearest to this one (equation 2.11).
    pub fn clamp(self, t: f32) -> f32 {
        match self {
            Self::Segment => t.clamp(0.0, 1.0),
            Self::Ray => t.max(0.0),
            Self::Line => t,
        }
    }
}

/// The point of a line, ray or segment that is nearest to `p` (equation 2.11). If `a` and `b` are
/// one point, that is the answer.
///
/// `a + t (b − a)`, with `t = (p − a)·(b − a) / (b − a)·(b − a)` clamped to the extent
pub fn nearest_point(extent: Extent, [a, b]: [Point3<f32>; 2], p: Point3<f32>) -> Point3<f32> {
    // With a unit vector in both products, no length is squared and so none overflows.
    let Some(u) = direction_of(b - a) else { return a };
    a + (b - a) * extent.clamp(dot(p - a, u) / dot(b - a, u))
}

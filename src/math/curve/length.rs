//! Arc length: how far along a curve each value of its parameter is, and the reverse.

use super::{CurveError, Point, finite};
use crate::math::lerp;

/// A table of distances along a curve, at evenly spaced values of its parameter.
///
/// ```
/// use rasterbook::math::Point2;
/// use rasterbook::math::curve::ArcLength;
///
/// // This covers a quarter of its length in the first half of its time.
/// let table = ArcLength::new(|u| Point2::new(8.0 * u * u, 0.0), [0.0, 1.0], 64)?;
/// assert_eq!((table.total(), table.parameter_at(2.0)), (8.0, 0.5));
/// # Ok::<(), rasterbook::math::curve::CurveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ArcLength {
    span: [f32; 2],
    distances: Vec<f32>,
}

impl ArcLength {
    /// Measures a curve over a span of its parameter, as so many chords, or one if that is 0
    /// (equation 16.14). Chords fall short, by a quarter as much each time that they are doubled.
    ///
    /// `sₖ = sₖ₋₁ + ‖p(uₖ) − p(uₖ₋₁)‖`
    pub fn new<const D: usize>(
        curve: impl Fn(f32) -> Point<D>,
        span: [f32; 2],
        chords: u16,
    ) -> Result<Self, CurveError> {
        if span[1] < span[0] {
            return Err(CurveError::OutOfOrder(1));
        }
        let (chords, mut distances) = (chords.max(1), Vec::new());
        let (mut before, mut distance) = (curve(span[0]), 0.0);
        for k in 0..=chords {
            let u = span[0] + (span[1] - span[0]) * (f32::from(k) / f32::from(chords));
            let point = curve(u);
            distance += (point - before).cast::<f64>().norm();
            if !(u.is_finite() && finite(&point.coords) && (distance as f32).is_finite()) {
                return Err(CurveError::NotFinite(k.into()));
            }
            distances.push(distance as f32);
            before = point;
        }
        Ok(Self { span, distances })
    }

    /// The whole length.
    pub fn total(&self) -> f32 {
        self.distances[self.distances.len() - 1]
    }

    /// The distance from the start to a value of the parameter, which is kept within the span.
    pub fn distance_at(&self, parameter: f32) -> f32 {
        let ([start, end], chords) = (self.span, self.distances.len() - 1);
        let share = (parameter - start) / (end - start);
        let place = if share > 0.0 { share.min(1.0) * chords as f32 } else { 0.0 };
        let k = (place as usize).min(chords - 1);
        lerp(self.distances[k], self.distances[k + 1], place - k as f32)
    }

    /// The first value of the parameter that is so far from the start (equation 16.15). A distance
    /// beyond either end counts as that end, and NaN as the start.
    ///
    /// `u = uₖ + (uₖ₊₁ − uₖ)(s − sₖ) / (sₖ₊₁ − sₖ)`, where `sₖ < s ≤ sₖ₊₁`
    pub fn parameter_at(&self, distance: f32) -> f32 {
        let s = distance.max(0.0).min(self.total());
        let Some(k) = self.distances.partition_point(|&sk| sk < s).checked_sub(1) else {
            return self.span[0];
        };
        let share = (s - self.distances[k]) / (self.distances[k + 1] - self.distances[k]);
        let chords = (self.distances.len() - 1) as f32;
        lerp(self.span[0], self.span[1], (k as f32 + share) / chords)
    }
}

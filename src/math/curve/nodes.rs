//! Nodes: the places that a curve must pass, each with its time.

use super::{CurveError, Point, Vector, finite};

/// At least one point, at times that increase. All its numbers are finite.
///
/// Two nodes may be at one place, but not at one time.
#[derive(Clone, Debug, PartialEq)]
pub struct Nodes<const D: usize> {
    times: Vec<f32>,
    points: Vec<Point<D>>,
}

impl<const D: usize> Nodes<D> {
    /// Checks a list of (time, point). The error names the first entry that is at fault.
    pub fn new(
        nodes: impl IntoIterator<Item = (f32, impl Into<Point<D>>)>,
    ) -> Result<Self, CurveError> {
        let (times, points) = nodes.into_iter().map(|(time, point)| (time, point.into())).unzip();
        let nodes = Self { times, points };
        (0..nodes.times.len()).try_for_each(|i| nodes.check(i))?;
        if nodes.times.is_empty() { Err(CurveError::Empty) } else { Ok(nodes) }
    }

    fn check(&self, i: usize) -> Result<(), CurveError> {
        if !self.times[i].is_finite() || !finite(&self.points[i].coords) {
            return Err(CurveError::NotFinite(i));
        }
        match i.checked_sub(1).and_then(|before| self.leg(before)) {
            Some((0.0, _)) => Err(CurveError::RepeatedTime(i)),
            Some((..0.0, _)) => Err(CurveError::OutOfOrder(i)),
            Some((h, d)) if !h.is_finite() || !finite(&d) => Err(CurveError::NotFinite(i)),
            _ => Ok(()),
        }
    }

    /// The times, in order.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// The points, in the same order.
    pub fn points(&self) -> &[Point<D>] {
        &self.points
    }

    /// The first time and the last.
    pub fn span(&self) -> [f32; 2] {
        [self.times[0], self.times[self.times.len() - 1]]
    }

    /// The duration `hᵢ` from node `i` to the next, and the mean velocity `dᵢ = (pᵢ₊₁ − pᵢ) / hᵢ`.
    /// It gives `None` if there is no next.
    pub fn leg(&self, i: usize) -> Option<(f32, Vector<D>)> {
        let h = self.times.get(i.checked_add(1)?)? - self.times[i];
        Some((h, (self.points[i + 1] - self.points[i]) / h))
    }

    /// The nodes before and after a time, and the share of the way between them (equation 16.13).
    ///
    /// `u = (t − tᵢ) / (tᵢ₊₁ − tᵢ)`
    ///
    /// A time outside the [`span`](Self::span) counts as the nearer end, and NaN as the start. With
    /// only one node, that is both before and after.
    pub fn locate(&self, time: f32) -> ([usize; 2], f32) {
        let last = self.times.len() - 1;
        if last == 0 {
            return ([0, 0], 0.0);
        }
        let next = self.times.partition_point(|&t| t <= time).clamp(1, last);
        let (from, to) = (self.times[next - 1], self.times[next]);
        ([next - 1, next], (time.max(from).min(to) - from) / (to - from))
    }
}

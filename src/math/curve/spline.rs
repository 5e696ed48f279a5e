//! Cubic splines: one cubic from each node to the next, with one velocity at each node.

use super::{
    Cubic, CurveError, Nodes, Point, Vector, bezier_tangent, finite, hermite, hermite_to_bezier,
};

/// Catmull and Rom's velocities: at each node, that of the parabola through it and its two
/// neighbours (equation 16.11). An end takes the mean velocity of its one leg.
///
/// `vᵢ = (hᵢ dᵢ₋₁ + hᵢ₋₁ dᵢ) / (hᵢ₋₁ + hᵢ)`, with `h` and `d` from [`Nodes::leg`]
pub fn catmull_rom_velocities<const D: usize>(nodes: &Nodes<D>) -> Vec<Vector<D>> {
    let velocity = |i: usize| match (i.checked_sub(1).and_then(|i| nodes.leg(i)), nodes.leg(i)) {
        (Some((h0, d0)), Some((h1, d1))) => d0 * (h1 / (h0 + h1)) + d1 * (h0 / (h0 + h1)),
        (Some((_, d)), None) | (None, Some((_, d))) => d,
        (None, None) => Vector::zeros(),
    };
    (0..nodes.times().len()).map(velocity).collect()
}

/// The velocities that make the acceleration continuous at every node, and zero at both ends
/// (equation 16.12). A single node has velocity zero.
///
/// `wᵢ₋₁ vᵢ₋₁ + 2(wᵢ₋₁ + wᵢ) vᵢ + wᵢ vᵢ₊₁ = 3(wᵢ₋₁ dᵢ₋₁ + wᵢ dᵢ)`
///
/// `w = 1/h` and `d` come from [`Nodes::leg`], and `w` is 0 beyond the ends.
pub fn natural_velocities<const D: usize>(nodes: &Nodes<D>) -> Vec<Vector<D>> {
    let (count, zero) = (nodes.times().len(), Vector::zeros());
    if count == 1 {
        return vec![zero];
    }
    // Forwards: each row, less a multiple of the one before, becomes vᵢ + share × vᵢ₊₁ = rest.
    let (mut shares, mut velocities) = (Vec::with_capacity(count), Vec::with_capacity(count));
    let (mut w0, mut d0, mut share, mut rest) = (0.0, zero, 0.0, zero);
    for i in 0..count {
        let (w1, d1) = nodes.leg(i).map_or((0.0, zero), |(h, d)| (1.0 / h, d));
        let pivot = 2.0 * (w0 + w1) - w0 * share;
        (share, rest) = (w1 / pivot, ((d0 * w0 + d1 * w1) * 3.0 - rest * w0) / pivot);
        shares.push(share);
        velocities.push(rest);
        (w0, d0) = (w1, d1);
    }
    // Backwards: the last row has one unknown, and each answer solves the row before.
    for i in (1..count).rev() {
        let known = velocities[i];
        velocities[i - 1] -= known * shares[i - 1];
    }
    velocities
}

/// A motion through some nodes whose velocity never jumps between the first and the last. Before
/// and after those it stands still.
#[derive(Clone, Debug, PartialEq)]
pub struct Spline<const D: usize> {
    nodes: Nodes<D>,
    velocities: Vec<Vector<D>>,
}

impl<const D: usize> Spline<D> {
    /// The spline with these velocities, one for each node. It is C¹.
    pub fn new(nodes: Nodes<D>, velocities: Vec<Vector<D>>) -> Result<Self, CurveError> {
        let count = nodes.times().len();
        if velocities.len() != count {
            return Err(CurveError::Unmatched { nodes: count, velocities: velocities.len() });
        }
        let spline = Self { nodes, velocities };
        let broken = spline.velocities.iter().position(|v| !finite(v)).or_else(|| {
            spline.cubics().position(|(cubic, _)| cubic.iter().any(|p| !finite(&p.coords)))
        });
        broken.map_or(Ok(spline), |i| Err(CurveError::NotFinite(i)))
    }

    /// The Catmull–Rom spline. It is C¹, and moving a node changes only two legs on each side.
    pub fn catmull_rom(nodes: Nodes<D>) -> Result<Self, CurveError> {
        let velocities = catmull_rom_velocities(&nodes);
        Self::new(nodes, velocities)
    }

    /// The natural spline. It is C², and moving a node changes all of it a little.
    pub fn natural(nodes: Nodes<D>) -> Result<Self, CurveError> {
        let velocities = natural_velocities(&nodes);
        Self::new(nodes, velocities)
    }

    /// The nodes that it passes through.
    pub fn nodes(&self) -> &Nodes<D> {
        &self.nodes
    }

    /// Its velocity at each node.
    pub fn velocities(&self) -> &[Vector<D>] {
        &self.velocities
    }

    /// The ends of a leg, their velocities, and its duration.
    fn leg(&self, ends: [usize; 2]) -> ([Point<D>; 2], [Vector<D>; 2], f32) {
        let [from, to] = ends.map(|i| self.nodes.times()[i]);
        (ends.map(|i| self.nodes.points()[i]), ends.map(|i| self.velocities[i]), to - from)
    }

    /// Each leg as a Bézier curve, with its duration.
    pub fn cubics(&self) -> impl Iterator<Item = (Cubic<D>, f32)> {
        let legs = (1..self.velocities.len()).map(|i| self.leg([i - 1, i]));
        legs.map(|(points, velocities, h)| (hermite_to_bezier(points, velocities, h), h))
    }

    /// Where it is at a time. NaN counts as the start.
    pub fn at(&self, time: f32) -> Point<D> {
        let (ends, u) = self.nodes.locate(time);
        let (points, velocities, h) = self.leg(ends);
        hermite(points, velocities, h, u)
    }

    /// Its velocity at a time, which is zero outside the nodes' span.
    pub fn velocity_at(&self, time: f32) -> Vector<D> {
        let ([start, end], (ends, u)) = (self.nodes.span(), self.nodes.locate(time));
        if start == end || !(start..=end).contains(&time) {
            return Vector::zeros();
        }
        let (points, velocities, h) = self.leg(ends);
        bezier_tangent(hermite_to_bezier(points, velocities, h), u) / h
    }
}

//! Lagrange's polynomial: the one of least degree that passes through all the nodes.

use std::f32::consts::PI;

use super::{Nodes, Point, Vector};

/// The weight of node `i` at time `t`: 1 at its own time, and 0 at each of the others (equation
/// 16.1). It gives `None` if there is no such node, or if another has the same time.
///
/// `Lᵢ(t) = Π (t − tⱼ) / (tᵢ − tⱼ)`, over every `j` but `i`
pub fn lagrange_weight(times: &[f32], i: usize, t: f32) -> Option<f32> {
    let own = *times.get(i)?;
    // The product may pass through sizes that an `f32` cannot hold, on its way to a modest one.
    let mut weight = 1.0f64;
    for (_, &other) in times.iter().enumerate().filter(|&(j, _)| j != i) {
        if other == own {
            return None;
        }
        weight *= f64::from(t - other) / f64::from(own - other);
    }
    Some(weight as f32)
}

/// The point at time `t` of the polynomial through all the nodes (equation 16.1). With many evenly
/// spaced nodes it swings wildly: use [`chebyshev_times`], or a [`Spline`](super::Spline).
///
/// `p(t) = Σ Lᵢ(t) pᵢ`
pub fn lagrange<const D: usize>(nodes: &Nodes<D>, t: f32) -> Point<D> {
    let term = |(i, p): (usize, &Point<D>)| Some(p.coords * lagrange_weight(nodes.times(), i, t)?);
    nodes.points().iter().enumerate().filter_map(term).sum::<Vector<D>>().into()
}

/// `count` times from −1 to 1, crowded towards the ends so as to keep a polynomial from swinging
/// (equation 16.2). A single time is 0.
///
/// `tᵢ = −cos(π i / n)`, with `n = count − 1`
pub fn chebyshev_times(count: usize) -> Vec<f32> {
    let time = |i: usize| -(PI * i as f32 / (count - 1) as f32).cos();
    if count == 1 { vec![0.0] } else { (0..count).map(time).collect() }
}

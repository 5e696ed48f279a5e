//! Joins: how smoothly one cubic hands over to the next.

use super::{Cubic, Point, Vector, finite, split_bezier};

/// How far two directions, velocities or accelerations may differ, as a share of their size.
const SLACK: f32 = 1e-3;

/// The kinds of join, from the roughest to the smoothest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Join {
    /// The ends do not meet.
    Gap,
    /// They meet, perhaps at a corner.
    C0,
    /// They point the same way too, but the speed jumps.
    G1,
    /// They have the same velocity.
    C1,
    /// They have the same velocity and acceleration.
    C2,
}

impl Join {
    /// The join between two cubics that take these durations (equation 16.10), allowing for
    /// rounding. It gives `None` unless both durations are positive and everything is finite.
    ///
    /// C¹ needs `(a₃ − a₂) / hₐ = (b₁ − b₀) / h_b`, and C² also needs
    /// `(a₃ − 2a₂ + a₁) / hₐ² = (b₂ − 2b₁ + b₀) / h_b²`.
    pub fn of<const D: usize>(a: Cubic<D>, b: Cubic<D>, [ha, hb]: [f32; 2]) -> Option<Self> {
        let (arriving, leaving) = ((a[3] - a[2]) / ha, (b[1] - b[0]) / hb);
        let bends = [(arriving - (a[2] - a[1]) / ha) / ha, ((b[2] - b[1]) / hb - leaving) / hb];
        let sound = a.iter().chain(&b).all(|p| finite(&p.coords)) && bends.iter().all(finite);
        (sound && ha > 0.0 && hb > 0.0 && (ha + hb).is_finite()).then_some(())?;

        let rounding =
            8.0 * f32::EPSILON * a.iter().chain(&b).map(|p| p.coords.amax()).fold(0.0, f32::max);
        let same = |x: Vector<D>, y: Vector<D>, floor: f32| {
            (x - y).amax() <= floor + SLACK * x.amax().max(y.amax())
        };
        // Where a handle has no length, the next control point gives the direction.
        let heading = |steps: [Vector<D>; 3]| steps.iter().find_map(|v| v.try_normalize(rounding));
        let (inward, outward) =
            (heading([2, 1, 0].map(|i| a[3] - a[i])), heading([1, 2, 3].map(|i| b[i] - b[0])));
        let h = ha.min(hb);
        Some(if (a[3] - b[0]).amax() > rounding {
            Self::Gap
        } else if same(arriving, leaving, rounding / h) {
            if same(bends[0], bends[1], rounding / h / h) { Self::C2 } else { Self::C1 }
        } else if inward.zip(outward).is_some_and(|(x, y)| same(x, y, 0.0)) {
            Self::G1
        } else {
            Self::C0
        })
    }
}

/// The first three control points of a cubic that follows `a` with a C² join, and takes `ratio`
/// times as long. The first two alone make the join C¹.
///
/// They belong to `a`'s own polynomial, carried on from `u = 1` to `u = 1 + ratio`.
pub fn continuation<const D: usize>([a0, a1, a2, a3]: Cubic<D>, ratio: f32) -> [Point<D>; 3] {
    let [[b0, b1, b2, _], _] = split_bezier([a3, a2, a1, a0], -ratio);
    [b0, b1, b2]
}

//! Where two cubics cross: halve both, and forget the pairs of halves whose hulls are apart.

use super::{Cubic, CurveError, finite, hulls_apart, split_bezier};

/// Pieces are halved until they are this share of the larger curve's size.
const FINEST: f32 = 1.0 / 16384.0;
/// Enough halvings to get there, however unevenly a cubic moves.
const ROUNDS: usize = 18;
/// A crossing keeps a few pairs alive and a touch some hundreds. More than this is a shared stretch.
const MOST_PAIRS: usize = 2048;
/// Pairs that are this near in both parameters belong to one meeting.
const NEAR: f32 = 1e-3;

/// A part of a flat cubic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    /// Its own control points.
    pub points: Cubic<2>,
    /// The whole curve's parameter at its start and at its end.
    pub range: [f32; 2],
}

impl Piece {
    /// All of a curve.
    pub fn whole(points: Cubic<2>) -> Self {
        Self { points, range: [0.0, 1.0] }
    }

    /// How far its control points reach from the first, along either axis.
    fn size(&self) -> f32 {
        self.points.iter().map(|p| (p - self.points[0]).amax()).fold(0.0, f32::max)
    }

    /// Its two halves, or only itself if it is no larger than `finest`.
    fn halves(self, finest: f32) -> impl Iterator<Item = Self> {
        let ([from, to], [first, second]) = (self.range, split_bezier(self.points, 0.5));
        let middle = (from + to) / 2.0;
        let (first, second) = (
            Self { points: first, range: [from, middle] },
            Self { points: second, range: [middle, to] },
        );
        let parts =
            if self.size() > finest { [Some(first), Some(second)] } else { [Some(self), None] };
        parts.into_iter().flatten()
    }
}

/// One round of the search: halves each piece that is larger than `finest`, and keeps the pairs
/// that are not `apart`. [`crossings`] passes [`hulls_apart`].
pub fn refine_pairs(
    pairs: &[[Piece; 2]],
    finest: f32,
    apart: fn(Cubic<2>, Cubic<2>) -> bool,
) -> Vec<[Piece; 2]> {
    let mut kept = Vec::new();
    for &[a, b] in pairs {
        for a in a.halves(finest) {
            kept.extend(b.halves(finest).filter(|b| !apart(a.points, b.points)).map(|b| [a, b]));
        }
    }
    kept
}

/// The parameters `[u, v]` at which `a(u) = b(v)`, in order of `u`. The two points agree to about
/// 1/5000 of the larger curve's size.
///
/// Meetings that are closer than 0.001 in both parameters count as one. Where curves only touch,
/// rounding decides whether they meet. Curves that share more than a few hundredths of their length
/// give [`CurveError::Overlap`], and a shorter shared stretch counts as one meeting.
pub fn crossings(a: Cubic<2>, b: Cubic<2>) -> Result<Vec<[f32; 2]>, CurveError> {
    if let Some(i) = a.iter().chain(&b).position(|p| !finite(&p.coords)) {
        return Err(CurveError::NotFinite(i));
    }
    // Far from the origin, rounding would be coarser than the finest pieces.
    let [a, b] = [a, b].map(|cubic| Piece::whole(cubic.map(|p| p - a[0].coords)));
    let (mut pairs, finest) = (vec![[a, b]], FINEST * a.size().max(b.size()));
    for _ in 0..ROUNDS {
        pairs = refine_pairs(&pairs, finest, hulls_apart);
        if pairs.len() > MOST_PAIRS {
            return Err(CurveError::Overlap);
        }
    }

    // Neighbouring pairs have found the same meeting, so grow one pair of ranges round them.
    pairs.sort_by(|p, q| p[0].range[0].total_cmp(&q[0].range[0]));
    let mut meetings: Vec<[[f32; 2]; 2]> = Vec::new();
    for mut ranges in pairs.iter().map(|pair| pair.map(|piece| piece.range)) {
        meetings.retain(|other| {
            let near =
                |k: usize| ranges[k][0] <= other[k][1] + NEAR && other[k][0] <= ranges[k][1] + NEAR;
            let same = near(0) && near(1);
            if same {
                ranges =
                    [0, 1].map(|k| [ranges[k][0].min(other[k][0]), ranges[k][1].max(other[k][1])]);
            }
            !same
        });
        meetings.push(ranges);
    }
    let mut middles: Vec<_> =
        meetings.iter().map(|ranges| ranges.map(|[from, to]| (from + to) / 2.0)).collect();
    middles.sort_by(|p, q| p[0].total_cmp(&q[0]));
    Ok(middles)
}

//! Forces between particles that are near each other.

use rayon::prelude::*;

use crate::geometry::grid::Grid;
use crate::math::{Lanes, Point3, Vector3, dot};

/// A push at close quarters and a pull farther out, which fade to nothing at the reach.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairForce {
    /// `R`, the distance from which two particles ignore each other.
    pub reach: f32,
    /// `A`, in newtons.
    pub repulsion: f32,
    /// `B`, in newtons. Two particles rest at a distance of `R (1 − B/A)`.
    pub attraction: f32,
}

impl PairForce {
    /// The force on a particle that is at `offset` from another (equation 20.8).
    ///
    /// `f = (A q² − B q) offset / d`, where `d = ‖offset‖` and `q = max(0, 1 − d/R)`.
    ///
    /// Two particles in one place have no line between them, and exert no force.
    #[inline(always)]
    pub fn between(&self, offset: Vector3<f32>) -> Vector3<f32> {
        let distance = dot(offset, offset).sqrt().at_least(1e-20);
        let q = (1.0 - distance * (1.0 / self.reach)).at_least(0.0);
        offset * ((self.repulsion * q - self.attraction) * q / distance)
    }

    /// The energy that two particles store at some distance: `R (A q³/3 − B q²/2)`.
    pub fn energy(&self, distance: f32) -> f32 {
        let q = (1.0 - distance / self.reach).max(0.0);
        self.reach * q * q * (self.repulsion * q / 3.0 - self.attraction / 2.0)
    }

    /// The total force on each point from all the others, or `None` if a [`Grid`] refuses the reach.
    ///
    /// Each point sums its own neighbours. That finds every force twice, but no two threads write
    /// to one total, so the order of each sum is fixed.
    pub fn totals(&self, points: &[Point3<f32>]) -> Option<Vec<Vector3<f32>>> {
        let grid = Grid::new(points, self.reach)?;
        let mut sums: Vec<_> = grid.points().map(|(k, point)| (k, point.coords)).collect();
        sums.par_iter_mut().with_min_len(512).for_each(|(_, slot)| {
            let mut sum = Vector3::zeros();
            grid.near(Point3::from(*slot), |_, offset| sum += self.between(offset));
            *slot = sum;
        });
        let mut totals = vec![Vector3::zeros(); points.len()];
        sums.into_iter().for_each(|(k, sum)| totals[k] = sum);
        Some(totals)
    }
}

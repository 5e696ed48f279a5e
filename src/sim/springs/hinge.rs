//! Angular springs between faces.
//!
//! Two triangles that share an edge make a *hinge*. The corners off the edge are its *wings*.
//!
//! ```text
//!       c
//!     ╱   ╲
//!    a ─── b     lifting c or d towards you increases the angle
//!     ╲   ╱
//!       d
//! ```

use std::f32::consts::{PI, TAU};

use super::{Formulas, Gains, pd_control};
use crate::math::{Point3, Vector3, cross, dot, length};

/// How far a hinge is folded, and how each corner changes that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bend {
    /// `θ`, from −π to π. It is 0 when flat, and positive when the wings are lifted towards the
    /// front of triangle `abc`.
    pub angle: f32,
    /// For each of `a`, `b`, `c` and `d`, the vector `g` such that moving it by a small `δ` adds
    /// `g·δ` to the angle. A torque `τ` puts the force `τ g` on it.
    pub gradient: [Vector3<f32>; 4],
}

/// The bend of the hinge with edge `ab` and wings `c` and `d` (equation 19.4), or `None` if a
/// triangle has no area.
///
/// `g_c = n_c / h_c`, `g_d = n_d / h_d`, `g_b = −t_c g_c − t_d g_d`, `g_a = −g_b − g_c − g_d`
///
/// For each wing, `n` is its face's unit normal, `h` its distance from the edge's line, and `t` how
/// far along the edge it stands, from 0 at `a` to 1 at `b`.
#[inline(always)]
pub fn hinge_bend([a, b, c, d]: [Point3<f32>; 4]) -> Option<Bend> {
    let (edge, span) = (b - a, length(b - a));
    // Each of these is as long as span × h.
    let (normal_c, normal_d) = (cross(edge, c - a), cross(d - a, edge));
    let (square_c, square_d) = (dot(normal_c, normal_c), dot(normal_d, normal_d));
    if !(square_c.is_normal() && square_d.is_normal()) {
        return None;
    }
    let angle = (dot(cross(normal_d, normal_c), edge) / span).atan2(dot(normal_c, normal_d));
    let (g_c, g_d) = (normal_c * (span / square_c), normal_d * (span / square_d));
    let along = |wing: Point3<f32>| dot(wing - a, edge) / (span * span);
    let g_b = -g_c * along(c) - g_d * along(d);
    Some(Bend { angle, gradient: [-g_b - g_c - g_d, g_b, g_c, g_d] })
}

impl Bend {
    /// `Σ ‖g‖²`: the stiffness that the corners feel, in N/m, for each N·m per radian.
    fn leverage(&self) -> f32 {
        self.gradient.iter().map(|&g| dot(g, g)).sum()
    }
}

/// One angular spring of a body.
#[derive(Clone, Debug)]
pub(super) struct Hinge {
    pub corners: [usize; 4],
    /// Its share of the body's gains.
    pub share: f32,
    rest_angle: f32,
    rest_leverage: f32,
}

impl Hinge {
    /// What a hinge adds to the load on each corner. It is at most twice as stiff as a spring (see
    /// `torque_gains`) but has one gradient where a spring has two ends, which makes 1. As much
    /// again allows for the gradient's turning as the hinge folds.
    pub const LOAD: f32 = 2.0;

    pub fn at_rest(corners: [usize; 4], places: &[Point3<f32>]) -> Option<Self> {
        let bend = hinge_bend(corners.map(|corner| places[corner]))?;
        let (rest_angle, rest_leverage) = (bend.angle, bend.leverage());
        rest_leverage.is_normal().then_some(Self { corners, share: 1.0, rest_angle, rest_leverage })
    }

    /// Turns a spring's gains into a hinge's. A thin triangle is a short lever, which makes huge
    /// forces of a small torque, so its hinge is weakened to match: even if it became thin just now.
    fn torque_gains(&self, gains: Gains, bend: &Bend) -> Gains {
        gains.scaled(self.share / self.rest_leverage.max(0.5 * bend.leverage()))
    }

    /// The rest angle, give or take a turn, that is nearest to `angle`.
    fn target(&self, angle: f32) -> f32 {
        let error = angle - self.rest_angle;
        self.rest_angle + if error.abs() > PI { TAU.copysign(error) } else { 0.0 }
    }

    /// The force on each corner.
    #[inline(always)]
    pub fn forces(
        &self,
        gains: Gains,
        places: [Point3<f32>; 4],
        velocities: [Vector3<f32>; 4],
        formulas: &Formulas,
    ) -> Option<[Vector3<f32>; 4]> {
        let bend = formulas.hinge_bend.map_or_else(|| hinge_bend(places), |other| other(places))?;
        let rate = bend.gradient.iter().zip(velocities).map(|(&g, v)| dot(g, v)).sum();
        let (gains, target) = (self.torque_gains(gains, &bend), self.target(bend.angle));
        let torque =
            formulas.pd_control.unwrap_or(pd_control)(gains, [bend.angle, rate], [target, 0.0]);
        Some(bend.gradient.map(|g| g * torque))
    }

    /// `½ k (θ − θ₀)²`
    pub fn energy(&self, gains: Gains, places: [Point3<f32>; 4]) -> f32 {
        hinge_bend(places).map_or(0.0, |bend| {
            let error = bend.angle - self.target(bend.angle);
            0.5 * self.torque_gains(gains, &bend).stiffness * error * error
        })
    }
}

//! Springs, and flexible bodies made of them: cloth, jelly and chains.
//!
//! A *spring* pushes back in proportion to how far it is from rest, and its *damper* in proportion
//! to how fast that is changing. A [`SoftBody`] is many equal particles, joined by springs.
//!
//! ```
//! use rasterbook::prelude::*;
//! use rasterbook::sim::springs::{Obstacle, SoftBody};
//!
//! let mut cloth = SoftBody::sheet(20, 20, |u, v| Point3::new(u - 0.5, 0.5, 0.5 - v))?;
//! cloth.obstacles.push(Obstacle::Sphere { center: Point3::origin(), radius: 0.3 });
//! for _ in 0..30 {
//!     cloth.step(1.0 / 60.0)?;
//! }
//! // `cloth.mesh()` is ready to draw.
//! assert!(cloth.positions().all(|p| p.coords.norm() >= 0.3));
//! # Ok::<(), rasterbook::sim::springs::BodyError>(())
//! ```

mod batches;
mod body;
mod hinge;
mod limits;
mod making;
mod settings;
mod step;

pub use body::{BodyError, SoftBody};
pub use hinge::{Bend, hinge_bend};
pub use limits::{Obstacle, slide, tether};
pub use settings::{BodySettings, Plan, longest_stable_step};
pub use step::Formulas;

use crate::math::{Lanes, Vector3, dot, length};

/// How hard a spring and its damper push.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gains {
    /// `k`, in N/m, or for an angle in N·m per radian.
    pub stiffness: f32,
    /// `c`, in N·s/m, or for an angle in N·m·s per radian.
    pub damping: f32,
}

impl Gains {
    /// The gains that bring this mass, or moment of inertia, to rest soonest without overshooting:
    /// `c = 2√(km)`. A negative product gives no damping.
    pub fn critical(stiffness: f32, mass: f32) -> Self {
        Self { stiffness, damping: 2.0 * (stiffness * mass).max(0.0).sqrt() }
    }

    /// Both gains, multiplied by `share`.
    #[inline(always)]
    pub fn scaled(self, share: f32) -> Self {
        Self { stiffness: self.stiffness * share, damping: self.damping * share }
    }
}

/// The force on end `a` of a damped spring (equation 19.1). End `b` gets the opposite.
///
/// `f = [k (L − L₀) + c (v_b − v_a)·d] d`
///
/// `offset` is `b − a`, of length `L` and direction `d`; `velocity` is `v_b − v_a`; `rest` is `L₀`.
/// Ends that coincide have no direction, and feel no force.
#[inline(always)]
pub fn spring_force(
    gains: Gains,
    rest: f32,
    offset: Vector3<f32>,
    velocity: Vector3<f32>,
) -> Vector3<f32> {
    let length = length(offset);
    let direction = offset * (1.0 / length.at_least(1e-18));
    let tension = gains.stiffness * (length - rest) + gains.damping * dot(velocity, direction);
    direction * tension
}

/// The force of a virtual spring of zero length, from a particle to a still target (equation 19.2).
///
/// `f = k (target − x) − c v`, where `offset` is `target − x`.
pub fn anchor_force(gains: Gains, offset: Vector3<f32>, velocity: Vector3<f32>) -> Vector3<f32> {
    offset * gains.stiffness - velocity * gains.damping
}

/// The torque of a proportional-derivative controller (equation 19.3). Each pair is an angle and its
/// rate. With a target that stands still, this is an angular spring.
///
/// `τ = −k (θ − θ_d) − c (θ̇ − θ̇_d)`
#[inline(always)]
pub fn pd_control(gains: Gains, [angle, rate]: [f32; 2], [target, target_rate]: [f32; 2]) -> f32 {
    -gains.stiffness * (angle - target) - gains.damping * (rate - target_rate)
}

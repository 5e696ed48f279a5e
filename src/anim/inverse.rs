//! Inverse kinematics: angles that bring a hand to a target.
//!
//! There may be none, a few or infinitely many. [`two_links`] has a formula for its own case. For
//! any other [`Arm`], [`solve`] improves the present angles until they will do.
//!
//! ```
//! use rasterbook::anim::{arm::Arm, inverse::{Method, solve}};
//!
//! let (arm, mut angles) = (Arm::flat(&[1.0, 1.0, 0.5]), [0.3; 3]);
//! let miss = solve(&arm, &mut angles, [1.0, 1.5, 0.0].into(), Method::Damped(0.2), 1e-4, 100);
//! assert!(miss.is_some_and(|miss| miss <= 1e-4));
//! ```

use std::f32::consts::TAU;

use super::arm::{Arm, jacobian};
use crate::math::quaternion::{from_axis_angle, rotate};
use crate::math::{Matrix3, Point2, Point3, Vector3, cross, dot, length};

/// The two `[shoulder, elbow]` that bring links of lengths `a` and `b` from the origin to `target`,
/// or as near as they can get (equation 17.2). The first has `elbow ≥ 0`.
///
/// `cos θ₂ = (x² + y² − a² − b²) / 2ab`, and `θ₁ = atan2(y, x) − atan2(b sin θ₂, a + b cos θ₂)`
///
/// It gives `None` unless the lengths are positive and everything is finite.
pub fn two_links(a: f32, b: f32, target: Point2<f32>) -> Option<[[f32; 2]; 2]> {
    let [a, b, x, y] = [a, b, target.x, target.y].map(f64::from);
    if !(a > 0.0 && b > 0.0 && (a + b + x + y).is_finite()) {
        return None;
    }
    // Beyond ±1 the target is out of reach, and the nearest pose is straight or folded flat.
    let bend = ((x * x + y * y - a * a - b * b) / (2.0 * a * b)).clamp(-1.0, 1.0).acos();
    Some([bend, -bend].map(|elbow| {
        let shoulder = y.atan2(x) - (b * elbow.sin()).atan2(a + b * elbow.cos());
        [shoulder as f32, elbow as f32]
    }))
}

/// The turn about a unit `axis` that brings the hand nearest to the target (equation 17.3). `hand`
/// and `target` are measured from the hinge. If either is on the axis, no turn helps, and it is 0.
///
/// `φ = atan2(a·(u × v), u·v)`, where `u` and `v` are their parts across the axis `a`.
pub fn ccd_turn(axis: Vector3<f32>, hand: Vector3<f32>, target: Vector3<f32>) -> f32 {
    let [u, v] = [hand, target].map(|w| w - axis * dot(axis, w));
    // What rounding leaves of a vector along the axis points anywhere.
    let across = length(u) > 1e-5 * length(hand) && length(v) > 1e-5 * length(target);
    if across { dot(axis, cross(u, v)).atan2(dot(u, v)) } else { 0.0 }
}

/// A function like [`ccd_turn`].
pub type Turn = fn(Vector3<f32>, Vector3<f32>, Vector3<f32>) -> f32;

/// One sweep of cyclic coordinate descent: from the wrist to the shoulder, each hinge in turn does
/// the best that its limits allow. `turn` is usually [`ccd_turn`].
pub fn ccd_sweep(arm: &Arm, angles: &mut [f32], target: Point3<f32>, turn: Turn) {
    let placed = arm.place(angles);
    let mut hand = placed.hand;
    for (i, (hinge, angle)) in arm.hinges.iter().zip(angles).enumerate().rev() {
        let (pivot, axis) = (placed.frames[i].position, placed.axes[i]);
        let best = *angle + turn(axis, hand - pivot, target - pivot);
        if best.is_finite() {
            // A limit may bar the short way round and leave the long way open.
            let choices = [best, best - TAU, best + TAU].map(|choice| hinge.allow(choice));
            let better = |a: f32, b: f32| (b - best).cos() > (a - best).cos() + 1e-6;
            let new = choices.into_iter().fold(choices[0], |a, b| if better(a, b) { b } else { a });
            // The hinges that are still to come have not moved, so only the hand needs updating.
            hand = pivot + rotate(from_axis_angle(axis, new - *angle), hand - pivot);
            *angle = new;
        }
    }
}

/// The changes of angle that best cancel `error` without being large (equation 17.5).
///
/// `Δθ = Jᵀ (J Jᵀ + λ² I)⁻¹ e`, for the [`jacobian`] `J` and a `damping` `λ`, which is a length.
///
/// If that has no finite answer, as may happen without damping, every change is zero.
pub fn damped_step(columns: &[Vector3<f32>], error: Vector3<f32>, damping: f32) -> Vec<f32> {
    // J Jᵀ is 3 × 3 however long the arm. It squares the columns, so it needs the digits of f64.
    let mut matrix = Matrix3::identity() * f64::from(damping).powi(2);
    for column in columns {
        matrix += column.cast::<f64>() * column.cast::<f64>().transpose();
    }
    let pull = matrix.cholesky().map(|factors| factors.solve(&error.cast::<f64>()));
    let pull = pull.filter(|pull| pull.iter().all(|c| c.is_finite())).unwrap_or_default();
    columns.iter().map(|column| column.cast::<f64>().dot(&pull) as f32).collect()
}

/// A function like [`damped_step`].
pub type Step = fn(&[Vector3<f32>], Vector3<f32>, f32) -> Vec<f32>;

/// The share of an arm's reach over which its Jacobian is trusted.
const TRUSTED: f32 = 0.15;

/// Moves all the hinges at once, within their limits. `step` is usually [`damped_step`].
pub fn damped_move(arm: &Arm, angles: &mut [f32], target: Point3<f32>, damping: f32, step: Step) {
    let placed = arm.place(angles);
    let error = (target - placed.hand).cap_magnitude(TRUSTED * arm.reach());
    let mut columns = jacobian(&placed);
    let mut changes = step(&columns, error, damping);

    // A hinge that is pressed against its limit cannot help, so ask the others again without it.
    for _ in 0..columns.len() {
        let mut hinges = arm.hinges.iter().zip(&*angles).zip(&changes);
        let pressed = hinges.position(|((hinge, &angle), &change)| {
            (change < 0.0 && angle <= hinge.limits[0]) || (change > 0.0 && angle >= hinge.limits[1])
        });
        let Some(i) = pressed else { break };
        columns[i] = Vector3::zeros();
        changes = step(&columns, error, damping);
    }
    for ((hinge, angle), change) in arm.hinges.iter().zip(angles).zip(changes) {
        if change.is_finite() {
            *angle = hinge.allow(*angle + change);
        }
    }
}

/// How [`solve`] improves a pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// By [`ccd_sweep`].
    Ccd,
    /// By [`damped_move`], with this damping. A fifth of the arm's reach is a good start.
    Damped(f32),
}

/// Improves `angles` until the hand is within `tolerance` of the target, at most `iterations` times.
/// It leaves the best pose that it met, and returns by how much that misses.
///
/// It gives `None`, and changes nothing, unless there is one angle for each hinge and everything
/// is finite.
pub fn solve(
    arm: &Arm,
    angles: &mut [f32],
    target: Point3<f32>,
    method: Method,
    tolerance: f32,
    iterations: u32,
) -> Option<f32> {
    let miss = |angles: &[f32]| length(target - arm.place(angles).hand);
    let finite = angles.iter().all(|angle| angle.is_finite()) && miss(angles).is_finite();
    (finite && angles.len() == arm.hinges.len()).then_some(())?;
    arm.hinges.iter().zip(&mut *angles).for_each(|(hinge, angle)| *angle = hinge.allow(*angle));

    let (mut trial, mut least) = (angles.to_vec(), miss(angles));
    for _ in 0..iterations {
        if least <= tolerance {
            break;
        }
        match method {
            Method::Ccd => ccd_sweep(arm, &mut trial, target, ccd_turn),
            Method::Damped(damping) => damped_move(arm, &mut trial, target, damping, damped_step),
        }
        let now = miss(&trial);
        if now < least {
            least = now;
            angles.copy_from_slice(&trial);
        }
    }
    Some(least)
}

//! Implicit Euler: following the slope at the *end* of the step, which means solving for that end.
//!
//! Newton's method makes the equation linear, and the linear one is solved by trying directions, so
//! no matrix is ever stored and the caller supplies no derivatives.

use super::{Motion, State};

/// The most corrections in a step, and the most directions in a correction.
const CORRECTIONS: usize = 60;
const DIRECTIONS: usize = 50;
/// A correction may do worse than the last, but must beat one of this many before it.
const PATIENCE: usize = 6;

/// An implicit step found no end whose slope leads back to its start. Try a shorter step.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the implicit step was not solved: its equation is out by {residual:.3e}")]
pub struct Unsolved {
    /// The length of `y′ − y − h f(y′)` at the best guess. It is not finite if `f` was not.
    pub residual: f64,
}

/// Solves `y′ = y + h f(y′)` and moves there (equation 18.12). Nothing that should decay can grow,
/// however long the step.
///
/// On an error `y` is the best guess that was found. If `f(y)` is not finite then neither is `y`,
/// as with any other method.
///
/// ```
/// use rasterbook::sim::integrate::implicit_euler;
///
/// // An explicit step would land on −998.
/// let mut y = 1.0_f64;
/// implicit_euler(&mut y, 1.0, |y| -999.0 * y)?;
/// assert!((y - 0.001).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn implicit_euler<Y: State>(
    y: &mut Y,
    h: f64,
    mut f: impl FnMut(&Y) -> Y,
) -> Result<(), Unsolved> {
    newton(y, h, 0.0, &mut f)
}

/// [`implicit_euler`] for a [`Motion`]. Putting `x′ = x + h v′` into `v′ = v + h a(x′, v′)` leaves
/// half as many unknowns, all in one unit.
pub fn implicit_motion<T: State>(
    motion: &mut Motion<T>,
    h: f64,
    mut acceleration: impl FnMut(&Motion<T>) -> T,
) -> Result<(), Unsolved> {
    let Motion { position, velocity } = motion;
    // A change of velocity is felt only if it survives being added to the position.
    let scale = length(position) / h.abs();
    let outcome = newton(velocity, h, scale, &mut |v: &T| {
        acceleration(&Motion { position: position.plus(v, h), velocity: v.clone() })
    });
    position.add_scaled(velocity, h);
    outcome
}

fn length<Y: State>(y: &Y) -> f64 {
    y.inner(y).sqrt()
}

fn scaled<Y: State>(y: &Y, factor: f64) -> Y {
    y.plus(y, -1.0).plus(y, factor)
}

/// Drives the residual `r(z) = z − y − h f(z)` to zero. `scale` is the size of any other numbers
/// that `f` adds its argument to.
fn newton<Y: State>(
    y: &mut Y,
    h: f64,
    scale: f64,
    f: &mut dyn FnMut(&Y) -> Y,
) -> Result<(), Unsolved> {
    let start = y.clone();
    let mut residual_at = |z: &Y| z.plus(&start, -1.0).plus(&f(z), -h);
    let (mut guess, mut residual) = (start.clone(), residual_at(&start));
    let mut least = length(&residual);
    if !least.is_finite() {
        y.add_scaled(&residual, -1.0);
        return Err(Unsolved { residual: least });
    }

    let mut recent = [least; PATIENCE];
    for round in 0..CORRECTIONS {
        if least <= Y::EPSILON * length(y) {
            return Ok(());
        }

        // Near the guess the residual is linear, and a nudge each way gives its slope along `d`.
        let size = scale + length(&start) + length(&guess);
        let nudge = Y::EPSILON.sqrt() * (1.0 + size);
        let (correction, solved) = solve_linear(&residual, |d| {
            let ahead = residual_at(&guess.plus(d, nudge));
            scaled(&ahead.plus(&residual_at(&guess.plus(d, -nudge)), -1.0), 0.5 / nudge)
        });
        if solved && length(&correction) <= 64.0 * Y::EPSILON * size {
            *y = guess.plus(&correction, -1.0);
            return Ok(());
        }

        // Far from the answer a whole correction may overshoot, so halve it until it helps.
        let bar = recent.into_iter().fold(0.0, f64::max);
        let better = (0..20).find_map(|halvings| {
            let trial = guess.plus(&correction, -1.0 / f64::from(1 << halvings));
            let residual = residual_at(&trial);
            (length(&residual) < bar).then_some((trial, residual))
        });
        let Some(better) = better else { break };
        (guess, residual) = better;
        let error = length(&residual);
        recent[round % PATIENCE] = error;
        if error < least {
            (*y, least) = (guess.clone(), error);
        }
    }
    Err(Unsolved { residual: least })
}

/// The `x` that brings the linear map `apply` nearest to `target`, and whether that is near enough.
///
/// It gathers directions whose images are perpendicular and of length 1. The right amount of each
/// is then one dot product. This is a form of the generalised minimal residual method.
fn solve_linear<Y: State>(target: &Y, mut apply: impl FnMut(&Y) -> Y) -> (Y, bool) {
    let (mut x, mut rest) = (scaled(target, 0.0), target.clone());
    let mut found: Vec<(Y, Y)> = Vec::new();
    let mut direction = scaled(target, 1.0 / length(target));
    for _ in 0..DIRECTIONS {
        let mut image = apply(&direction);
        for (old_direction, old_image) in &found {
            let overlap = image.inner(old_image);
            image.add_scaled(old_image, -overlap);
            direction.add_scaled(old_direction, -overlap);
        }
        let factor = 1.0 / length(&image);
        if !factor.is_normal() {
            break;
        }
        let (along, image) = (scaled(&direction, factor), scaled(&image, factor));
        let amount = rest.inner(&image);
        x.add_scaled(&along, amount);
        rest.add_scaled(&image, -amount);
        if length(&rest) <= Y::EPSILON.sqrt().sqrt() * length(target) {
            return (x, true);
        }
        direction = image.clone();
        found.push((along, image));
    }
    (x, false)
}

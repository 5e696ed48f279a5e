//! Integrators: stepping a state forward in time, given its rate of change.
//!
//! Each is written once, over any [`State`]: one number, one particle, or a whole cloth.

use nalgebra::SVector;

pub mod exact;
mod implicit;
pub mod stability;

pub use implicit::{Unsolved, implicit_euler, implicit_motion};

/// Something that can be added and scaled. Its rate of change has the same type.
pub trait State: Clone {
    /// The relative rounding error of its numbers.
    const EPSILON: f64 = f64::EPSILON;

    /// `self += factor × other`
    fn add_scaled(&mut self, other: &Self, factor: f64);

    /// `self + factor × other`
    #[inline(always)]
    fn plus(&self, other: &Self, factor: f64) -> Self {
        let mut sum = self.clone();
        sum.add_scaled(other, factor);
        sum
    }

    /// The dot product of all its numbers with all the other's. Only [`implicit_euler`] needs it,
    /// and that reports [`Unsolved`] for a state that leaves it out.
    fn inner(&self, other: &Self) -> f64 {
        let _ = other;
        f64::NAN
    }
}

impl State for f64 {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor;
    }

    fn inner(&self, other: &Self) -> f64 {
        self * other
    }
}

impl State for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor as f32;
    }

    fn inner(&self, other: &Self) -> f64 {
        f64::from(*self) * f64::from(*other)
    }
}

impl<T: State, const N: usize> State for [T; N] {
    const EPSILON: f64 = T::EPSILON;

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.add_scaled(other, factor));
    }

    fn inner(&self, other: &Self) -> f64 {
        self.iter().zip(other).map(|(own, other)| own.inner(other)).sum()
    }
}

impl<T: State> State for Vec<T> {
    const EPSILON: f64 = T::EPSILON;

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.add_scaled(other, factor));
    }

    fn inner(&self, other: &Self) -> f64 {
        self.iter().zip(other).map(|(own, other)| own.inner(other)).sum()
    }
}

impl<T: State + nalgebra::Scalar, const N: usize> State for SVector<T, N> {
    const EPSILON: f64 = T::EPSILON;

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.data.0.add_scaled(&other.data.0, factor);
    }

    fn inner(&self, other: &Self) -> f64 {
        self.data.0.inner(&other.data.0)
    }
}

/// The state of something that obeys Newton's second law.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion<T> {
    /// Where it is, from the origin.
    pub position: T,
    /// How fast that changes.
    pub velocity: T,
}

impl<T: State> State for Motion<T> {
    const EPSILON: f64 = T::EPSILON;

    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.position.add_scaled(&other.position, factor);
        self.velocity.add_scaled(&other.velocity, factor);
    }

    fn inner(&self, other: &Self) -> f64 {
        self.position.inner(&other.position) + self.velocity.inner(&other.velocity)
    }
}

/// Follows the slope at the start of the step (equation 18.4): `y += h f(y)`.
///
/// `f` gives the rate of change of the state `y`, and `h` is the step in seconds.
#[inline(always)]
pub fn explicit_euler<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let slope = f(y);
    y.add_scaled(&slope, h);
}

/// Follows the slope half-way through the step (equation 18.8): `y += h f(y + ½ h f(y))`.
#[inline(always)]
pub fn midpoint<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let middle = y.plus(&f(y), h / 2.0);
    y.add_scaled(&f(&middle), h);
}

/// The classical Runge–Kutta method, RK4 (equation 18.9): `y += h (k₁ + 2k₂ + 2k₃ + k₄) / 6`.
#[inline(always)]
pub fn runge_kutta<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let k1 = f(y);
    let k2 = f(&y.plus(&k1, h / 2.0));
    let k3 = f(&y.plus(&k2, h / 2.0));
    let k4 = f(&y.plus(&k3, h));
    y.add_scaled(&k1.plus(&k2, 2.0).plus(&k3, 2.0).plus(&k4, 1.0), h / 6.0);
}

/// `v += h a`, and then `x += h v` with the new `v` (equation 18.5).
#[inline(always)]
pub fn semi_implicit_euler<T: State>(
    motion: &mut Motion<T>,
    h: f64,
    mut acceleration: impl FnMut(&Motion<T>) -> T,
) {
    let a = acceleration(motion);
    motion.velocity.add_scaled(&a, h);
    motion.position.add_scaled(&motion.velocity, h);
}

/// `x += h v + ½ h² a` and `v += h a`: exact while `a` is constant (equation 18.6).
#[inline(always)]
pub fn average_velocity<T: State>(
    motion: &mut Motion<T>,
    h: f64,
    mut acceleration: impl FnMut(&Motion<T>) -> T,
) {
    let a = acceleration(motion);
    motion.velocity.add_scaled(&a, h / 2.0);
    motion.position.add_scaled(&motion.velocity, h);
    motion.velocity.add_scaled(&a, h / 2.0);
}

/// Half a kick, a drift, and half a kick with the new acceleration (equation 18.7).
///
/// It is of second order if the acceleration depends on position alone, and of first with drag.
#[inline(always)]
pub fn verlet<T: State>(
    motion: &mut Motion<T>,
    h: f64,
    mut acceleration: impl FnMut(&Motion<T>) -> T,
) {
    let a = acceleration(motion);
    motion.velocity.add_scaled(&a, h / 2.0);
    motion.position.add_scaled(&motion.velocity, h);
    let a = acceleration(motion);
    motion.velocity.add_scaled(&a, h / 2.0);
}

/// A way to step a [`Motion`].
///
/// ```
/// use rasterbook::sim::integrate::{Method, Motion};
///
/// // A spring with x″ = −x is back at x = 1 after 2π seconds.
/// let error = |method: Method| {
///     let mut motion = Motion { position: 1.0_f64, velocity: 0.0 };
///     for _ in 0..100 {
///         method.step(&mut motion, std::f64::consts::TAU / 100.0, |now| -now.position);
///     }
///     (motion.position - 1.0).abs()
/// };
/// assert!(error(Method::Explicit) > 0.1 && error(Method::Rk4) < 1e-6);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// [`explicit_euler`]
    Explicit,
    /// [`semi_implicit_euler`]
    #[default]
    SemiImplicit,
    /// [`average_velocity`]
    AverageVelocity,
    /// [`verlet`]
    Verlet,
    /// [`midpoint`]
    Midpoint,
    /// [`runge_kutta`]
    Rk4,
    /// [`implicit_motion`]
    Implicit,
}

impl Method {
    /// Every method.
    pub const ALL: [Self; 7] = [
        Self::Explicit,
        Self::SemiImplicit,
        Self::AverageVelocity,
        Self::Verlet,
        Self::Midpoint,
        Self::Rk4,
        Self::Implicit,
    ];

    /// Halving the step divides the error at a given time by 2 to this power, for a smooth force
    /// that depends on position alone.
    pub const fn order(self) -> u32 {
        match self {
            Self::Explicit | Self::SemiImplicit | Self::AverageVelocity | Self::Implicit => 1,
            Self::Verlet | Self::Midpoint => 2,
            Self::Rk4 => 4,
        }
    }

    /// Advances a motion by `h` seconds.
    ///
    /// If the implicit method cannot solve its equation, it takes the nearest that it came. Call
    /// [`implicit_motion`] to be told of that.
    #[inline(always)]
    pub fn step<T: State>(
        self,
        motion: &mut Motion<T>,
        h: f64,
        mut acceleration: impl FnMut(&Motion<T>) -> T,
    ) {
        let rate = |motion: &Motion<T>| Motion {
            position: motion.velocity.clone(),
            velocity: acceleration(motion),
        };
        match self {
            Self::Explicit => explicit_euler(motion, h, rate),
            Self::Midpoint => midpoint(motion, h, rate),
            Self::Rk4 => runge_kutta(motion, h, rate),
            Self::SemiImplicit => semi_implicit_euler(motion, h, acceleration),
            Self::AverageVelocity => average_velocity(motion, h, acceleration),
            Self::Verlet => verlet(motion, h, acceleration),
            Self::Implicit => implicit_motion(motion, h, acceleration).unwrap_or(()),
        }
    }
}

/// The order of convergence that two errors show, the second with half the step (equation 18.10):
/// `p = log₂(coarse / fine)`. There is none unless both are positive and finite.
pub fn measured_order(coarse: f64, fine: f64) -> Option<f64> {
    Some(coarse.log2() - fine.log2()).filter(|order| order.is_finite())
}

//! Integrators: stepping a state forward in time, given its rate of change.
//!
//! Each is written once, over any [`State`]: one number, one particle, or a whole cloth.

use nalgebra::SVector;

/// Something that can be added and scaled. Its rate of change has the same type.
pub trait State: Clone {
    /// `self += factor × other`
    fn add_scaled(&mut self, other: &Self, factor: f64);

    /// `self + factor × other`
    #[inline(always)]
    fn plus(&self, other: &Self, factor: f64) -> Self {
        let mut sum = self.clone();
        sum.add_scaled(other, factor);
        sum
    }
}

impl State for f64 {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor;
    }
}

impl State for f32 {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        *self += other * factor as f32;
    }
}

impl<T: State, const N: usize> State for [T; N] {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.add_scaled(other, factor));
    }
}

impl<T: State> State for Vec<T> {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.add_scaled(other, factor));
    }
}

impl<T: State + nalgebra::Scalar, const N: usize> State for SVector<T, N> {
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.data.0.add_scaled(&other.data.0, factor);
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
    #[inline(always)]
    fn add_scaled(&mut self, other: &Self, factor: f64) {
        self.position.add_scaled(&other.position, factor);
        self.velocity.add_scaled(&other.velocity, factor);
    }
}

/// `y += h f(y)`
#[inline(always)]
pub fn explicit_euler<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let slope = f(y);
    y.add_scaled(&slope, h);
}

/// `y += h f(y + ½ h f(y))`
#[inline(always)]
pub fn midpoint<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let middle = y.plus(&f(y), h / 2.0);
    y.add_scaled(&f(&middle), h);
}

/// `y += h (k₁ + 2k₂ + 2k₃ + k₄) / 6`
#[inline(always)]
pub fn runge_kutta<Y: State>(y: &mut Y, h: f64, mut f: impl FnMut(&Y) -> Y) {
    let k1 = f(y);
    let k2 = f(&y.plus(&k1, h / 2.0));
    let k3 = f(&y.plus(&k2, h / 2.0));
    let k4 = f(&y.plus(&k3, h));
    y.add_scaled(&k1.plus(&k2, 2.0).plus(&k3, 2.0).plus(&k4, 1.0), h / 6.0);
}

/// `v += h a`, and then `x += h v` with the new `v`.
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

/// `x += h v + ½ h² a` and `v += h a`: exact while `a` is constant.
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

/// Half a kick, a drift, and half a kick with the new acceleration.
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
}

impl Method {
    /// Advances a motion by `h` seconds.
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
        }
    }
}

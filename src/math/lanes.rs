//! One number, or sixteen side by side.
//!
//! A vector instruction applies one operation to several *lanes* at once. The few formulas that
//! are evaluated at every pixel of a triangle, or at every contact, are written over [`Lanes`], so
//! that a plain loop can call them on one `f32` and a fast loop on sixteen. When you read them, take
//! `T` to be `f32`.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{Simd, f32x16, prelude::*};

/// Arithmetic that means the same on one `f32` and on each lane of a vector.
pub trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// The constant `value`, in as many lanes as `self` has.
    fn constant(self, value: f32) -> Self;
    /// The larger of the two. Unlike `f32::max` it is one instruction. NaN gives `floor`.
    fn at_least(self, floor: Self) -> Self;
    /// The smaller of the two. NaN gives `ceiling`.
    fn at_most(self, ceiling: Self) -> Self;
    /// `1 / self`
    fn reciprocal(self) -> Self;
    /// The square root, exactly rounded.
    fn root(self) -> Self;
    /// `if self > 0 { then } else { otherwise }`
    fn if_positive(self, then: Self, otherwise: Self) -> Self;
    /// Whether any lane is above zero.
    fn any_positive(self) -> bool;

    /// The nearest value from `low` to `high`. NaN gives `low`.
    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(self.constant(low)).at_most(self.constant(high))
    }
}

impl Lanes for f32 {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        value
    }
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        if self > floor { self } else { floor }
    }
    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        if self < ceiling { self } else { ceiling }
    }
    #[inline(always)]
    fn reciprocal(self) -> Self {
        1.0 / self
    }
    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        if self > 0.0 { then } else { otherwise }
    }
    #[inline(always)]
    fn any_positive(self) -> bool {
        self > 0.0
    }
}

/// On x86-64 the instruction for `max` is exactly `if a > b { a } else { b }`, even for NaN and −0.
const MAX_IS_A_CHOICE: bool = cfg!(target_arch = "x86_64");

impl<S: Simd> Lanes for f32x16<S> {
    #[inline(always)]
    fn constant(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }
    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        if MAX_IS_A_CHOICE { self.max(floor) } else { self.simd_gt(floor).select(self, floor) }
    }
    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        if MAX_IS_A_CHOICE {
            self.min(ceiling)
        } else {
            self.simd_lt(ceiling).select(self, ceiling)
        }
    }
    #[inline(always)]
    fn reciprocal(self) -> Self {
        self.constant(1.0) / self
    }
    #[inline(always)]
    fn root(self) -> Self {
        self.sqrt()
    }
    #[inline(always)]
    fn if_positive(self, then: Self, otherwise: Self) -> Self {
        self.simd_gt(self.constant(0.0)).select(then, otherwise)
    }
    #[inline(always)]
    fn any_positive(self) -> bool {
        self.simd_gt(self.constant(0.0)).any_true()
    }
}

/// A quantity that changes at a steady rate across the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ramp {
    /// The value at (0, 0).
    pub start: f32,
    /// The change for each unit of x.
    pub per_x: f32,
    /// The change for each unit of y.
    pub per_y: f32,
}

impl Ramp {
    /// `start + x per_x + y per_y`
    #[inline(always)]
    pub fn at<T: Lanes>(&self, x: T, y: T) -> T {
        y * self.per_y + self.start + x * self.per_x
    }
}

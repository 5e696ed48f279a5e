//! Euler angles: an orientation as three turns about coordinate axes.
//!
//! Three angles mean nothing without their [`Order`]. Here they are always listed as the matrices
//! are written, so `Order::Yxz` with `[α, β, γ]` is `R_y(α) R_x(β) R_z(γ)`. Read from the left,
//! each turn is about the body's own axis, where the turns before have left it. Read from the
//! right, each is about a fixed axis of the world.
//!
//! ```
//! use rasterbook::math::euler::{Order, freedom, from_matrix, to_matrix};
//!
//! let [yaw, pitch, roll] = from_matrix(Order::Yxz, &to_matrix(Order::Yxz, [0.3, -0.2, 1.0]));
//! assert!((yaw - 0.3).abs() + (pitch + 0.2).abs() + (roll - 1.0).abs() < 1e-5);
//!
//! // Pitched to the vertical, yaw and roll turn about the same axis.
//! assert!(freedom(Order::Yxz, [0.3, 90_f32.to_radians(), 1.0]) < 1e-5);
//! ```

use super::basis::triple_product;
use super::quaternion::{Quaternion, UnitQuaternion, compose, from_axis_angle, rotate};
use super::{Matrix3, Vector3, linear_part, rotation};

/// The axes of the three turns, from the outer gimbal to the inner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// `R_x R_y R_z`
    Xyz,
    /// `R_x R_z R_y`
    Xzy,
    /// `R_y R_x R_z`: yaw, pitch and roll, for a body that lies along z with y up.
    Yxz,
    /// `R_y R_z R_x`
    Yzx,
    /// `R_z R_x R_y`
    Zxy,
    /// `R_z R_y R_x`
    Zyx,
}

impl Order {
    /// Every order of three different axes.
    pub const ALL: [Self; 6] = [Self::Xyz, Self::Xzy, Self::Yxz, Self::Yzx, Self::Zxy, Self::Zyx];

    /// The outer, middle and inner axes, counting x as 0, y as 1 and z as 2.
    #[inline(always)]
    pub const fn indices(self) -> [usize; 3] {
        match self {
            Self::Xyz => [0, 1, 2],
            Self::Xzy => [0, 2, 1],
            Self::Yxz => [1, 0, 2],
            Self::Yzx => [1, 2, 0],
            Self::Zxy => [2, 0, 1],
            Self::Zyx => [2, 1, 0],
        }
    }

    /// 1 if the three axes are right-handed in this order, as x, y and z are, and otherwise −1.
    #[inline(always)]
    pub const fn handedness(self) -> f32 {
        if matches!(self, Self::Xyz | Self::Yzx | Self::Zxy) { 1.0 } else { -1.0 }
    }

    /// The outer, middle and inner axes when every angle is zero.
    pub fn axes(self) -> [Vector3<f32>; 3] {
        self.indices().map(|k| Vector3::ith(k, 1.0))
    }
}

/// The matrix of three Euler angles (equation 15.1).
///
/// `R = R₁(α) R₂(β) R₃(γ)`, about the outer, middle and inner axes
pub fn to_matrix(order: Order, angles: [f32; 3]) -> Matrix3<f32> {
    let axes = order.axes();
    let [outer, middle, inner] = [0, 1, 2].map(|k| linear_part(&rotation(axes[k], angles[k])));
    outer * middle * inner
}

/// The orientations of the outer, middle and inner gimbals. Each carries the next, and the inner
/// one carries the body.
#[inline]
pub fn gimbals(order: Order, [alpha, beta, gamma]: [f32; 3]) -> [UnitQuaternion<f32>; 3] {
    let [first, second, third] = order.axes();
    let outer = from_axis_angle(first, alpha);
    let middle = compose(outer, from_axis_angle(second, beta));
    [outer, middle, compose(middle, from_axis_angle(third, gamma))]
}

/// The quaternion of three Euler angles: the product of equation 15.1, in quaternions and multiplied out.
#[inline(always)]
pub fn to_quaternion(order: Order, [alpha, beta, gamma]: [f32; 3]) -> UnitQuaternion<f32> {
    let (s1, c1) = (alpha / 2.0).sin_cos();
    let (s2, c2) = (beta / 2.0).sin_cos();
    let (s3, c3) = (gamma / 2.0).sin_cos();
    let ([outer, middle, inner], hand) = (order.indices(), order.handedness());
    let mut u = Vector3::zeros();
    u[outer] = s1 * c2 * c3 + hand * c1 * s2 * s3;
    u[middle] = c1 * s2 * c3 - hand * s1 * c2 * s3;
    u[inner] = c1 * c2 * s3 + hand * s1 * s2 * c3;
    UnitQuaternion::new_unchecked(Quaternion::from_parts(c1 * c2 * c3 - hand * s1 * s2 * s3, u))
}

/// The axes in the world about which each angle now turns the body.
pub fn gimbal_axes(order: Order, angles: [f32; 3]) -> [Vector3<f32>; 3] {
    let (rings, axes) = (gimbals(order, angles), order.axes());
    [0, 1, 2].map(|k| rotate(rings[k], axes[k]))
}

/// The volume of the box on the three [`gimbal_axes`] (equation 15.2): 1 when they are
/// perpendicular, and 0 in *gimbal lock*, when they lie in a plane.
///
/// `|[a₁, a₂, a₃]| = |cos β|`
pub fn freedom(order: Order, angles: [f32; 3]) -> f32 {
    let [outer, middle, inner] = gimbal_axes(order, angles);
    triple_product(outer, middle, inner).abs()
}

/// Euler angles of a rotation matrix (equation 15.3), with β from −π/2 to π/2 and the others from
/// −π to π. In gimbal lock the matrix fixes only `α + γ` or `α − γ`, and this takes α to be 0.
///
/// For `Order::Xyz`: `α = atan2(−r₂₃, r₃₃)`, `β = atan2(r₁₃, √(r₂₃² + r₃₃²))` and
/// `γ = atan2(r₂₁ cos α + r₃₁ sin α, r₂₂ cos α + r₃₂ sin α)`
#[inline]
pub fn from_matrix(order: Order, m: &Matrix3<f32>) -> [f32; 3] {
    // Rename the axes to x, y and z. If that makes them left-handed, every angle changes sign.
    let axis = order.indices();
    let r = |row: usize, column: usize| m[(axis[row - 1], axis[column - 1])];

    let cos_beta = (r(2, 3) * r(2, 3) + r(3, 3) * r(3, 3)).sqrt();
    let locked = cos_beta < 1e-6;
    let (sin, cos) = if locked { (0.0, 1.0) } else { (-r(2, 3) / cos_beta, r(3, 3) / cos_beta) };
    let alpha = sin.atan2(cos);
    let beta = r(1, 3).atan2(cos_beta);
    // Found from what is left once α is undone, γ makes up for any error in α.
    let gamma = (r(2, 1) * cos + r(3, 1) * sin).atan2(r(2, 2) * cos + r(3, 2) * sin);
    [alpha, beta, gamma].map(|angle| angle * order.handedness())
}

/// Euler angles of a quaternion, by way of its matrix: see [`from_matrix`].
#[inline]
pub fn from_quaternion(order: Order, q: UnitQuaternion<f32>) -> [f32; 3] {
    from_matrix(order, &super::quaternion::to_matrix(q))
}

/// The orientation a fraction `t` of the way from `a` to `b` if each Euler angle changes at a steady
/// rate, by its own shorter way. The body takes a detour that depends on the order:
/// [`slerp`](super::quaternion::slerp) does not.
pub fn blend(order: Order, a: [f32; 3], b: [f32; 3], t: f32) -> UnitQuaternion<f32> {
    use std::f32::consts::{PI, TAU};
    to_quaternion(order, [0, 1, 2].map(|k| a[k] + t * ((b[k] - a[k] + PI).rem_euclid(TAU) - PI)))
}

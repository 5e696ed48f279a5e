//! Values that vary across a triangle.
//!
//! The pipelines treat such a value as a short list of floats, and interpolate each. The tiled
//! pipeline keeps many values in one table, a row for each float and a column (a *lane*) for each
//! vertex or pixel, because vector instructions want like numbers side by side:
//!
//! ```text
//!          lane 0   1   2   3  …
//! row 0:        x₀  x₁  x₂  x₃
//! row 1:        y₀  y₁  y₂  y₃
//! row 2:        z₀  z₁  z₂  z₃
//! ```

use super::{Rgb, Rgba};
use crate::math::{Point2, Point3, Ramp, Vector2, Vector3, Vector4, interpolate};

/// The most floats that a shader's own varying may hold.
pub(super) const MAX_FLOATS: usize = 16;

/// Something that a vertex function hands to the pixel function: `()`, an `f32`, a point, a vector,
/// a colour, a tuple of these, or a struct of them named in [`varying!`](crate::varying).
pub trait Varying: Copy {
    /// How many floats it holds.
    const FLOATS: usize;
    /// Reads one from column `lane` of the first rows of a table.
    fn read<const N: usize>(rows: &[[f32; N]], lane: usize) -> Self;
    /// Writes it there.
    fn write<const N: usize>(self, rows: &mut [[f32; N]], lane: usize);
}

/// One varying as a table of one column.
pub(super) type Floats = [[f32; 1]; MAX_FLOATS];

/// A value as its floats.
pub(super) fn to_floats(value: impl Varying) -> Floats {
    let mut floats = Floats::default();
    value.write(&mut floats, 0);
    floats
}

/// [`interpolate`]s each float of the corners' values.
pub(super) fn mix_floats(corners: [Floats; 3], shares: [f32; 3]) -> Floats {
    std::array::from_fn(|row| [interpolate(corners.map(|floats| floats[row][0]), shares)])
}

/// [`interpolate`]s any varying.
pub(super) fn mix<T: Varying>(corners: [T; 3], shares: [f32; 3]) -> T {
    T::read(&mix_floats(corners.map(to_floats), shares), 0)
}

/// Makes a struct a [`Varying`](crate::render::Varying). List all its fields:
///
/// ```
/// use rasterbook::prelude::*;
///
/// #[derive(Clone, Copy)]
/// struct Wave {
///     height: f32,
///     normal: Vector3<f32>,
/// }
/// varying!(Wave { height: f32, normal: Vector3<f32> });
///
/// assert_eq!(Wave::FLOATS, 4);
/// ```
#[macro_export]
macro_rules! varying {
    ($name:ty { $($field:ident: $type:ty),+ $(,)? }) => {
        impl $crate::render::Varying for $name {
            $crate::varying!(@body [$($field: $type),+] (Self { $($field),+ }) (Self { $($field),+ }));
        }
    };
    (@body [$($field:ident: $type:ty),+] ($build:expr) ($parts:pat)) => {
        const FLOATS: usize = 0 $(+ <$type as $crate::render::Varying>::FLOATS)+;

        #[inline(always)]
        fn read<const N: usize>(_rest: &[[f32; N]], lane: usize) -> Self {
            $(
                let $field = <$type as $crate::render::Varying>::read(_rest, lane);
                let _rest = &_rest[<$type as $crate::render::Varying>::FLOATS..];
            )+
            $build
        }

        #[inline(always)]
        fn write<const N: usize>(self, _rest: &mut [[f32; N]], lane: usize) {
            let $parts = self;
            $(
                $crate::render::Varying::write($field, _rest, lane);
                let _rest = &mut _rest[<$type as $crate::render::Varying>::FLOATS..];
            )+
        }
    };
}

impl Varying for () {
    const FLOATS: usize = 0;
    #[inline(always)]
    fn read<const N: usize>(_: &[[f32; N]], _: usize) {}
    #[inline(always)]
    fn write<const N: usize>(self, _: &mut [[f32; N]], _: usize) {}
}

impl Varying for f32 {
    const FLOATS: usize = 1;
    #[inline(always)]
    fn read<const N: usize>(rows: &[[f32; N]], lane: usize) -> Self {
        rows[0][lane]
    }
    #[inline(always)]
    fn write<const N: usize>(self, rows: &mut [[f32; N]], lane: usize) {
        rows[0][lane] = self;
    }
}

macro_rules! coordinates {
    ($($type:ident($($c:ident $row:literal),+)),+) => {$(
        impl Varying for $type<f32> {
            const FLOATS: usize = [$($row),+].len();
            #[inline(always)]
            fn read<const N: usize>(rows: &[[f32; N]], lane: usize) -> Self {
                Self::new($(rows[$row][lane]),+)
            }
            #[inline(always)]
            fn write<const N: usize>(self, rows: &mut [[f32; N]], lane: usize) {
                $(rows[$row][lane] = self.$c;)+
            }
        }
    )+};
}
coordinates!(
    Point2(x 0, y 1), Point3(x 0, y 1, z 2),
    Vector2(x 0, y 1), Vector3(x 0, y 1, z 2), Vector4(x 0, y 1, z 2, w 3)
);

varying!(Ramp { start: f32, per_x: f32, per_y: f32 });
varying!(Rgb { r: f32, g: f32, b: f32 });
varying!(Rgba { rgb: Rgb, alpha: f32 });

impl<A: Varying, B: Varying> Varying for (A, B) {
    varying!(@body [a: A, b: B] ((a, b)) ((a, b)));
}

impl<A: Varying, B: Varying, C: Varying> Varying for (A, B, C) {
    varying!(@body [a: A, b: B, c: C] ((a, b, c)) ((a, b, c)));
}

impl<T: Varying> Varying for [T; 3] {
    varying!(@body [a: T, b: T, c: T] ([a, b, c]) ([a, b, c]));
}

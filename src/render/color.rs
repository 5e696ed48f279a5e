//! Colour as amounts of light, and as the bytes that a screen shows.
//!
//! Lighting, filtering and blending all add and scale light, so they work on *linear* values:
//! twice the number is twice the energy. Screens and image files hold *sRGB* instead, a curve that
//! spends more of its 256 levels on the darks, where the eye is keener. Half the light of white is
//! sRGB 188, not 128. Colours are decoded on the way in and encoded once, on the way out.

use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use crate::math::fast::{polynomial, round_to_int};
use crate::math::{Lanes, Vector3, Vector4};

/// Linear light. 1 is the screen's brightest, and larger values are kept until the last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgb {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
}

/// Linear light with an opacity. The colour is not multiplied by it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rgba {
    /// The colour.
    pub rgb: Rgb,
    /// From 0 (clear) to 1 (opaque).
    pub alpha: f32,
}

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self::gray(0.0);
    /// The screen's brightest.
    pub const WHITE: Self = Self::gray(1.0);

    /// A colour from its three linear channels.
    #[inline(always)]
    pub const fn new(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b }
    }

    /// The same amount in each channel.
    #[inline(always)]
    pub const fn gray(level: f32) -> Self {
        Self::new(level, level, level)
    }

    /// This colour with an opacity.
    #[inline(always)]
    pub const fn with_alpha(self, alpha: f32) -> Rgba {
        Rgba { rgb: self, alpha }
    }

    /// This colour, fully opaque.
    #[inline(always)]
    pub const fn opaque(self) -> Rgba {
        self.with_alpha(1.0)
    }

    /// How bright the colour looks: `0.2126 r + 0.7152 g + 0.0722 b`.
    #[inline(always)]
    pub fn luminance(self) -> f32 {
        0.2126 * self.r + 0.7152 * self.g + 0.0722 * self.b
    }

    /// Decodes an sRGB pixel, `0xRRGGBB`. The top byte is ignored.
    pub fn from_srgb(pixel: u32) -> Self {
        let [_, r, g, b] = pixel.to_be_bytes();
        Self::new(decode_srgb(r), decode_srgb(g), decode_srgb(b))
    }

    /// Encodes as an opaque sRGB pixel, `0xFFRRGGBB`.
    #[inline(always)]
    pub fn to_srgb(self) -> u32 {
        0xFF00_0000 | encode_srgb(self.r) << 16 | encode_srgb(self.g) << 8 | encode_srgb(self.b)
    }
}

/// The light that an sRGB level stands for (equation 1.2). With `s = level / 255`:
///
/// `s / 12.92` up to `s = 0.04045`, and `((s + 0.055) / 1.055)^2.4` above.
pub fn decode_srgb(level: u8) -> f32 {
    srgb_table()[usize::from(level)]
}

/// [`decode_srgb`] of every level.
pub(super) fn srgb_table() -> &'static [f32; 256] {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| {
            let s = level as f64 / 255.0;
            (if s <= 0.04045 { s / 12.92 } else { ((s + 0.055) / 1.055).powf(2.4) }) as f32
        })
    });
    &TABLE
}

/// The sRGB level, from 0 to 255, for an amount of light `c` (equation 1.3). NaN gives 0.
///
/// `255 × 12.92 c` up to `c = 0.0031308`, and `255 (1.055 c^(1/2.4) − 0.055)` above.
///
/// The power is nearly a square root, so a polynomial in `√c` follows it to a tenth of a level.
#[inline(always)]
pub fn encode_srgb(c: f32) -> u32 {
    const CURVE: [f32; 6] =
        [-10.227_951, 387.077_48, -357.697_94, 518.052_2, -414.033_78, 131.912_61];
    let c = c.within(0.0, 1.0);
    let curved = polynomial(c.sqrt(), CURVE);
    round_to_int(if c <= 0.003_130_8 { c * (255.0 * 12.92) } else { curved }) as u32
}

/// How a new colour joins what is already at its pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Blend {
    /// It replaces it, and hides whatever is drawn behind it later.
    #[default]
    Opaque,
    /// Like a leaf on a card: opaque where `α ≥ ½`, and not there at all elsewhere.
    Cutout,
    /// It veils it, like gauze: `α source + (1 − α) behind`.
    Alpha,
    /// It adds to it, like a flame: `α source + behind`.
    Additive,
}

impl Blend {
    /// The light at a pixel after `source` is drawn over `behind` (equations 8.5 and 13.8).
    #[inline(always)]
    pub fn apply(self, source: Rgba, behind: Rgb) -> Rgb {
        let alpha = source.alpha.within(0.0, 1.0);
        match self {
            Self::Opaque | Self::Cutout => {
                if self.hides(alpha) {
                    source.rgb
                } else {
                    behind
                }
            }
            Self::Alpha => source.rgb * alpha + behind * (1.0 - alpha),
            Self::Additive => source.rgb * alpha + behind,
        }
    }

    /// Whether a colour of this opacity hides what is behind it, and so leaves its depth.
    #[inline(always)]
    pub fn hides(self, alpha: f32) -> bool {
        (self == Self::Opaque) | (self == Self::Cutout) & (alpha >= 0.5)
    }

    /// When it is drawn: first the opaque, then the cut-outs, then whatever mixes with them.
    #[inline(always)]
    pub fn pass(self) -> u8 {
        match self {
            Self::Opaque => 0,
            Self::Cutout => 1,
            Self::Alpha | Self::Additive => 2,
        }
    }
}

/// Arithmetic on colours goes channel by channel.
macro_rules! channel_by_channel {
    ($($trait:ident $method:ident $op:tt),*) => {$(
        impl $trait for Rgb {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.r $op other.r, self.g $op other.g, self.b $op other.b)
            }
        }
        impl $trait for Rgba {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                (self.rgb $op other.rgb).with_alpha(self.alpha $op other.alpha)
            }
        }
    )*};
}
channel_by_channel!(Add add +, Sub sub -, Mul mul *);

impl Mul<f32> for Rgb {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self::gray(factor)
    }
}

impl Mul<f32> for Rgba {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        (self.rgb * factor).with_alpha(self.alpha * factor)
    }
}

impl From<[f32; 3]> for Rgb {
    #[inline(always)]
    fn from([r, g, b]: [f32; 3]) -> Self {
        Self::new(r, g, b)
    }
}

impl From<Vector3<f32>> for Rgb {
    #[inline(always)]
    fn from(v: Vector3<f32>) -> Self {
        Self::new(v.x, v.y, v.z)
    }
}

impl From<Rgb> for Rgba {
    #[inline(always)]
    fn from(rgb: Rgb) -> Self {
        rgb.opaque()
    }
}

impl From<Vector4<f32>> for Rgba {
    #[inline(always)]
    fn from(v: Vector4<f32>) -> Self {
        Rgb::new(v.x, v.y, v.z).with_alpha(v.w)
    }
}

impl From<Rgba> for Vector4<f32> {
    #[inline(always)]
    fn from(Rgba { rgb, alpha }: Rgba) -> Self {
        Self::new(rgb.r, rgb.g, rgb.b, alpha)
    }
}

impl From<Rgb> for Vector4<f32> {
    #[inline(always)]
    fn from(rgb: Rgb) -> Self {
        rgb.opaque().into()
    }
}

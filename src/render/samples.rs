//! Multisampling: testing coverage and depth at several points of each pixel.
//!
//! Each *sample* keeps its own depth and colour, and the pixel ends as their mean. A triangle is
//! still shaded only once in each pixel, at the centre, so edges are smoothed for far less than
//! the cost of a larger picture.
//!
//! ```text
//! · 0 · ·      No two of the four share a row or a column, so an edge that is
//! · · · 1      nearly level or upright, where steps show most, crosses them
//! 2 · · ·      one at a time.
//! · · 3 ·
//! ```

use super::Rgb;
use super::raster::PIXEL;
use crate::math::Lanes;

/// A point of a pixel, in 256ths of a pixel from its centre. y runs downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    /// To the right.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Sample {
    /// The pixel's centre.
    pub const CENTER: Self = Self { x: 0, y: 0 };

    /// Where this sample of pixel (x, y) is, counted so that centres are whole numbers.
    #[inline(always)]
    pub fn of<T: Lanes>(self, x: T, y: T) -> (T, T) {
        // Subtracting the negation lets a compiler drop the centre's zeros. It must keep `+ 0.0`.
        (x - (-self.x) as f32 / PIXEL as f32, y - (-self.y) as f32 / PIXEL as f32)
    }
}

/// How many samples each pixel has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Samples {
    /// The centre alone. Edges have steps.
    #[default]
    One,
    /// Four, on a turned grid.
    Four,
}

impl Samples {
    /// Every kind.
    pub const ALL: [Self; 2] = [Self::One, Self::Four];

    /// Where they are.
    #[inline(always)]
    pub const fn pattern(self) -> &'static [Sample] {
        match self {
            Self::One => &[Sample::CENTER],
            Self::Four => &[
                Sample { x: -32, y: -96 },
                Sample { x: 96, y: -32 },
                Sample { x: -96, y: 32 },
                Sample { x: 32, y: 96 },
            ],
        }
    }

    /// The farthest that any is from the centre along an axis, in 256ths of a pixel.
    #[inline(always)]
    pub const fn reach(self) -> i32 {
        match self {
            Self::One => 0,
            Self::Four => 96,
        }
    }
}

/// A pixel's light from that of its samples (equation 9.5): their mean, in linear light.
///
/// Each is first cut to what the screen can show. Otherwise one sample of a lamp ten times as
/// bright as white would whiten its whole pixel, and the steps would be back.
#[inline(always)]
pub fn resolve(samples: &[Rgb]) -> Rgb {
    let mut sum = Rgb::BLACK;
    for Rgb { r, g, b } in samples {
        sum = sum + Rgb::new(r.within(0.0, 1.0), g.within(0.0, 1.0), b.within(0.0, 1.0));
    }
    sum * (1.0 / samples.len() as f32)
}

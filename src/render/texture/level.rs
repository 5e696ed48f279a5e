//! How a texture is stored: its texels, one level of its mipmap, and making the next level.

use super::{Wrap, bilerp};
use crate::math::fast::round_to_int;
use crate::math::{Lanes, Vector2};
use crate::render::{Image, Rgb, Size};

/// A colour in 32 bits: the square root of each channel's linear light, in ten bits.
///
/// Filters must average linear light. Like sRGB, a root spends its levels where the eye needs
/// them, and keeps every 8-bit sRGB value apart; unlike sRGB, one multiplication decodes it.
pub type Texel = u32;
const TEXEL_MAX: u32 = 1023;
const TEXEL_SCALE: Rgb = {
    let scale = 1.0 / (TEXEL_MAX * TEXEL_MAX) as f32;
    Rgb::new(scale / (1u64 << 40) as f32, scale / (1 << 20) as f32, scale)
};

pub(super) fn encode(light: Rgb) -> Texel {
    let root = |c: f32| round_to_int(c.within(0.0, 1.0).sqrt() * TEXEL_MAX as f32) as u32;
    root(light.r) << 20 | root(light.g) << 10 | root(light.b)
}

/// A texel's linear light, over [`TEXEL_SCALE`]. Each root is left where it is, which saves a shift.
#[inline(always)]
fn squares(texel: Texel) -> Rgb {
    let root = |shift: u32| (texel & TEXEL_MAX << shift) as i32 as f32;
    let roots = Rgb::new(root(20), root(10), root(0));
    roots * roots
}

/// A texel's linear light.
#[inline(always)]
pub fn decode(texel: Texel) -> Rgb {
    squares(texel) * TEXEL_SCALE
}

/// [`bilerp`] for four texels as they are stored.
#[inline(always)]
pub fn mix_four(lower: [Texel; 2], upper: [Texel; 2], s: f32, t: f32) -> Rgb {
    let lower = [squares(lower[0]), squares(lower[1])];
    let upper = [squares(upper[0]), squares(upper[1])];
    bilerp(lower, upper, s, t) * TEXEL_SCALE
}

/// The columns in one ribbon of a [`Level`], and how far apart its rows are.
const RIBBON: u32 = 8;
pub const STRIDE: u32 = RIBBON + 1;

/// One picture of a mipmap. Its rows run from the bottom, and a border of one texel copies the
/// opposite edges.
///
/// In whole rows, a step upwards would be a leap in memory. So the picture is cut into upright
/// *ribbons*, which are stored one after another. Each repeats the first column of the next, so that
/// the four texels round any coordinate are in one ribbon.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) size: Size,
    pub texels: Vec<Texel>,
}

/// A coordinate's place among four texels.
pub struct Place {
    /// The index of the one at the lower left.
    pub index: u32,
    /// How far the coordinate is from its centre towards the next column, from 0 to 1.
    pub s: f32,
    /// And towards the next row.
    pub t: f32,
}

impl Level {
    pub(super) fn from_fn(size: Size, texel: impl Fn(u32, u32) -> Texel) -> Self {
        let (width, height) = (size.width(), size.height());
        let mut level = Self {
            size,
            texels: vec![0; (width / RIBBON + 1) as usize * ((height + 2) * STRIDE) as usize],
        };
        // A band of rows at a time, so that both the reading and the writing stay in the cache.
        let mut band = Vec::new();
        for first in (0..height + 2).step_by(16) {
            band.clear();
            for row in first..(first + 16).min(height + 2) {
                let (y, start) = ((row + height - 1) % height, band.len());
                band.push(texel(width - 1, y));
                band.extend((0..width).map(|x| texel(x, y)));
                band.extend([band[start + 1]; RIBBON as usize]);
            }
            for column in (0..=width).step_by(RIBBON as usize) {
                let start = level.index(column, first) as usize;
                let rows = band.chunks_exact((width + STRIDE) as usize);
                for (to, row) in level.texels[start..].chunks_exact_mut(STRIDE as usize).zip(rows) {
                    to.copy_from_slice(&row[column as usize..][..STRIDE as usize]);
                }
            }
        }
        level
    }

    pub(super) fn of(image: &Image, convert: impl Fn(u32) -> Texel) -> Self {
        Self::from_fn(image.size(), |x, y| convert(image.pixel(x, image.size().height() - 1 - y)))
    }

    /// The texel in column `x` and row `y`, counted from the picture's bottom left.
    pub(super) fn texel(&self, x: u32, y: u32) -> Rgb {
        decode(self.texels[(self.index(x, y) + STRIDE + 1) as usize])
    }

    /// Where a column and a row, counted from the border's corner, are in `texels`.
    #[inline(always)]
    fn index(&self, column: u32, row: u32) -> u32 {
        let rows_before = (column / RIBBON).wrapping_mul(self.size.height() + 2).wrapping_add(row);
        rows_before.wrapping_mul(STRIDE).wrapping_add(column % RIBBON)
    }

    /// The texel at (x, y), counted from the border's corner, and what is left over.
    #[inline(always)]
    fn split(&self, x: f32, y: f32) -> Place {
        let (column, row) = (x.floor(), y.floor());
        let index = self.index(round_to_int(column) as u32, round_to_int(row) as u32);
        Place { index, s: x - column, t: y - row }
    }

    /// A [folded](Wrap::fold) coordinate in texels, from the picture's bottom left.
    #[inline(always)]
    fn in_texels(&self, uv: Vector2<f32>, [across, up]: [Wrap; 2]) -> (f32, f32) {
        let along = |c: f32, side: u32, wrap: Wrap| {
            (c * side as f32).within(wrap.margin(), side as f32 - wrap.margin())
        };
        (along(uv.x, self.size.width(), across), along(uv.y, self.size.height(), up))
    }

    /// The index of the texel that holds `uv`.
    #[inline(always)]
    pub fn containing(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> u32 {
        let (x, y) = self.in_texels(uv, wrap);
        self.split(x, y).index.wrapping_add(STRIDE + 1)
    }

    /// The four texel centres round `uv`. Centres are half a texel in, and the border adds one.
    #[inline(always)]
    pub fn surrounding(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Place {
        let (x, y) = self.in_texels(uv, wrap);
        self.split(x + 0.5, y + 0.5)
    }

    pub(super) fn nearest(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Rgb {
        decode(self.texels[self.containing(uv, wrap) as usize])
    }

    pub(super) fn bilinear(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Rgb {
        let Place { index, s, t } = self.surrounding(uv, wrap);
        let pair = |first: u32| [self.texels[first as usize], self.texels[first as usize + 1]];
        mix_four(pair(index), pair(index + STRIDE), s, t)
    }

    /// The next level, half as wide and high. Each new texel is the mean of 2×2 old ones.
    fn halved(&self) -> Option<Self> {
        let size = Size::clamped(self.size.width() / 2, self.size.height() / 2);
        (size != self.size).then(|| {
            let columns = shares(self.size.width(), size.width());
            let rows = shares(self.size.height(), size.height());
            Self::from_fn(size, |x, y| {
                let mut mean = Rgb::BLACK;
                for &(row, height) in &rows[y as usize] {
                    for &(column, width) in &columns[x as usize] {
                        mean = mean + self.texel(column, row) * (width * height);
                    }
                }
                encode(mean)
            })
        })
    }

    /// This level and all the smaller ones, down to one texel.
    pub(super) fn mipmap(self) -> Vec<Self> {
        std::iter::successors(Some(self), Self::halved).collect()
    }
}

/// For each of `new` texels along a side, the `old` ones that it is made of, and their shares.
///
/// These are the two on either side of its centre. Along an even side that is half of each; along
/// an odd one the centres drift, and the nearer texel gets more, as in graphics drivers.
fn shares(old: u32, new: u32) -> Vec<Vec<(u32, f32)>> {
    if old == 3 {
        // Here the rule would keep the middle texel alone.
        return vec![(0..3).map(|texel| (texel, 1.0 / 3.0)).collect()];
    }
    let pair = |k: u32| {
        let center = (f64::from(k) + 0.5) * f64::from(old) / f64::from(new) - 0.5;
        let (before, past) = (center as u32, center.fract() as f32);
        vec![(before, 1.0 - past), (before + 1, past)]
    };
    (0..new).map(pair).collect()
}

//! Textures: pictures that are looked up by a coordinate (u, v).
//!
//! (0, 0) is the bottom left and (1, 1) the top right, and a [`Wrap`] says what lies beyond. The
//! texture's own pixels are called *texels*. They seldom line up with the screen's, so a
//! [`Filter`] decides what lies between them, and what to do when one pixel spans many.

use super::{Image, Rgb, Rgba, Size};
use crate::math::fast::{log2, round_to_int};
use crate::math::{Lanes, Vector2, lerp};

/// How texels are combined into one colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// The one texel that the coordinate is in. Blocky up close, and it sparkles far away.
    Nearest,
    /// A mix of the four nearest texels. Smooth up close, but it still sparkles.
    Bilinear,
    /// Bilinear in the two mipmap levels whose texels are nearest to a pixel in size, mixed.
    #[default]
    Trilinear,
}

impl Filter {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Nearest, Self::Bilinear, Self::Trilinear];
}

/// A colour in 32 bits: the square root of each channel's linear light, in ten bits.
///
/// Filters must average linear light. Like sRGB, a root spends its levels where the eye needs
/// them, and keeps every 8-bit sRGB value apart; unlike sRGB, one multiplication decodes it.
pub(super) type Texel = u32;
const TEXEL_MAX: u32 = 1023;
const TEXEL_SCALE: f32 = 1.0 / (TEXEL_MAX * TEXEL_MAX) as f32;

fn encode(light: Rgb) -> Texel {
    let root = |c: f32| round_to_int(c.within(0.0, 1.0).sqrt() * TEXEL_MAX as f32) as u32;
    root(light.r) << 20 | root(light.g) << 10 | root(light.b)
}

/// A texel's linear light, over [`TEXEL_SCALE`].
#[inline(always)]
fn squares(texel: Texel) -> Rgb {
    let root = |shift: u32| (texel >> shift & TEXEL_MAX) as i32 as f32;
    let roots = Rgb::new(root(20), root(10), root(0));
    roots * roots
}

/// A texel's linear light.
#[inline(always)]
pub(super) fn decode(texel: Texel) -> Rgb {
    squares(texel) * TEXEL_SCALE
}

/// Mixes four texels, the lower pair and the upper pair: along each row by `s`, then between the
/// rows by `t`.
#[inline(always)]
pub(super) fn mix_four(lower: [Texel; 2], upper: [Texel; 2], s: f32, t: f32) -> Rgb {
    let lower = lerp(squares(lower[0]), squares(lower[1]), s);
    let upper = lerp(squares(upper[0]), squares(upper[1]), s);
    lerp(lower, upper, t) * TEXEL_SCALE
}

/// What a texture shows beyond its edges, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    /// The picture again.
    #[default]
    Repeat,
    /// Its last texels, drawn out.
    Clamp,
    /// The picture backwards, then forwards, so that every join matches.
    Mirror,
}

impl Wrap {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Repeat, Self::Clamp, Self::Mirror];

    /// The coordinate from 0 to 1 that shows the same as `u`. NaN gives 0.
    #[inline(always)]
    pub fn fold(self, u: f32) -> f32 {
        let folded = match self {
            Self::Repeat => u - u.floor(),
            Self::Clamp => u,
            Self::Mirror => (u - 2.0 * (0.5 * u + 0.5).floor()).abs(),
        };
        folded.within(0.0, 1.0)
    }

    /// How many texels a filter stays from the edge, so as not to mix in the opposite one.
    #[inline(always)]
    fn margin(self) -> f32 {
        if self == Self::Repeat { 0.0 } else { 0.5 }
    }
}

/// One picture of a mipmap. Its rows run from the bottom, and a border of one texel copies the
/// opposite edges, so that the four texels round any coordinate are neighbours in memory.
#[derive(Clone, Debug)]
pub(super) struct Level {
    size: Size,
    pub texels: Vec<Texel>,
}

/// A coordinate's place among four texels.
pub(super) struct Place {
    /// The index of the one at the lower left.
    pub index: u32,
    /// How far the coordinate is from its centre towards the next column, from 0 to 1.
    pub s: f32,
    /// And towards the next row.
    pub t: f32,
}

impl Level {
    fn from_fn(size: Size, texel: impl Fn(u32, u32) -> Texel) -> Self {
        let (width, height) = (size.width(), size.height());
        let mut texels = Vec::with_capacity((width as usize + 2) * (height as usize + 2));
        for y in [height - 1].into_iter().chain(0..height).chain([0]) {
            texels.push(texel(width - 1, y));
            texels.extend((0..width).map(|x| texel(x, y)));
            texels.push(texel(0, y));
        }
        Self { size, texels }
    }

    fn of(image: &Image, convert: impl Fn(u32) -> Texel) -> Self {
        Self::from_fn(image.size(), |x, y| convert(image.pixel(x, image.size().height() - 1 - y)))
    }

    /// How far apart the rows are in `texels`.
    #[inline(always)]
    pub fn stride(&self) -> u32 {
        self.size.width() + 2
    }

    /// The texel at (x, y), counted from the border's corner, and what is left over.
    #[inline(always)]
    fn split(&self, x: f32, y: f32) -> Place {
        let (column, row) = (x.floor(), y.floor());
        let index = (round_to_int(row) as u32).wrapping_mul(self.stride());
        Place { index: index.wrapping_add(round_to_int(column) as u32), s: x - column, t: y - row }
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
        self.split(x, y).index.wrapping_add(self.stride() + 1)
    }

    /// The four texel centres round `uv`. Centres are half a texel in, and the border adds one.
    #[inline(always)]
    pub fn surrounding(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Place {
        let (x, y) = self.in_texels(uv, wrap);
        self.split(x + 0.5, y + 0.5)
    }

    fn nearest(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Rgb {
        decode(self.texels[self.containing(uv, wrap) as usize])
    }

    fn bilinear(&self, uv: Vector2<f32>, wrap: [Wrap; 2]) -> Rgb {
        let Place { index, s, t } = self.surrounding(uv, wrap);
        let pair = |first: u32| [self.texels[first as usize], self.texels[first as usize + 1]];
        mix_four(pair(index), pair(index + self.stride()), s, t)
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
                        let texel = self.texels[((row + 1) * self.stride() + column + 1) as usize];
                        mean = mean + decode(texel) * (width * height);
                    }
                }
                encode(mean)
            })
        })
    }

    /// This level and all the smaller ones, down to one texel.
    fn mipmap(self) -> Vec<Self> {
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

/// A picture made ready for filtering, with its *mipmap*: copies at half, a quarter, an eighth of
/// the size, and so on. It may have any width and height.
#[derive(Clone, Debug)]
pub struct Texture {
    /// The colour times the opacity, so that a filter gives no say to texels that cannot be seen.
    pub(super) color: Vec<Level>,
    /// The opacity as a grey picture, unless it is 1 everywhere.
    pub(super) opacity: Option<Vec<Level>>,
}

impl Texture {
    /// From an sRGB image, with its opacity. Where that is 0, the colour is lost.
    pub fn new(image: &Image) -> Self {
        if image.pixels().iter().all(|pixel| pixel >> 24 == 0xFF) {
            return Self::opaque(image);
        }
        let alpha = |pixel: u32| (pixel >> 24) as f32 / 255.0;
        Self {
            color: Level::of(image, |pixel| encode(Rgb::from_srgb(pixel) * alpha(pixel))).mipmap(),
            opacity: Some(Level::of(image, |pixel| encode(Rgb::gray(alpha(pixel)))).mipmap()),
        }
    }

    /// From the colours of an sRGB image, whatever their opacity.
    pub fn opaque(image: &Image) -> Self {
        let roots: [Texel; 256] = std::array::from_fn(|level| encode(Rgb::from_srgb(level as u32)));
        let root = |pixel: u32, shift: u32| roots[(pixel >> shift & 0xFF) as usize];
        let color =
            Level::of(image, |pixel| root(pixel, 16) << 20 | root(pixel, 8) << 10 | root(pixel, 0));
        Self { color: color.mipmap(), opacity: None }
    }

    /// The width and height in texels.
    #[inline(always)]
    pub fn size(&self) -> Size {
        self.color[0].size
    }

    /// Whether every texel is opaque.
    pub fn is_opaque(&self) -> bool {
        self.opacity.is_none()
    }
}

/// The square of a pixel's size in texels: the longer of its two sides, given how u and v change
/// along x and y of the screen.
#[inline(always)]
pub fn footprint<T: Lanes>([u_x, u_y]: [T; 2], [v_x, v_y]: [T; 2], size: Size) -> T {
    let (width, height) = (size.width() as f32, size.height() as f32);
    let (s_x, t_x, s_y, t_y) = (u_x * width, v_x * height, u_y * width, v_y * height);
    (s_x * s_x + t_x * t_x).at_least(s_y * s_y + t_y * t_y)
}

/// The mipmap level, of `levels`, whose texels are one pixel across: `log₂ √footprint`.
#[inline(always)]
pub fn level_of_detail(footprint: f32, levels: usize) -> f32 {
    (0.5 * log2(footprint.at_least(1.0))).at_most((levels - 1) as f32)
}

/// The share of `level` in a trilinear sample: `max(0, 1 − |detail − level|)`. Only the two levels
/// on either side of `detail` have any.
#[inline(always)]
pub fn level_share(detail: f32, level: usize) -> f32 {
    (1.0 - (detail - level as f32).abs()).at_least(0.0)
}

/// The colour itself, from the colour times its opacity.
#[inline(always)]
pub fn unweighted(weighted: Rgb, alpha: f32) -> Rgba {
    (weighted * (1.0 / alpha.at_least(1e-6))).with_alpha(alpha)
}

/// A texture, and how to read it.
#[derive(Clone, Copy, Debug)]
pub struct Sampler<'a> {
    /// What to read.
    pub texture: &'a Texture,
    /// How to read it.
    pub filter: Filter,
    /// What lies beyond its edges, along u and along v.
    pub wrap: [Wrap; 2],
}

impl<'a> Sampler<'a> {
    /// Trilinear and repeating.
    pub fn new(texture: &'a Texture) -> Self {
        Self { texture, filter: Filter::default(), wrap: [Wrap::default(); 2] }
    }

    /// The same with another filter.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The same with another wrap, along both axes.
    pub fn wrap(self, wrap: Wrap) -> Self {
        Self { wrap: [wrap; 2], ..self }
    }

    /// The colour at `uv`, for a pixel with this [`footprint`].
    pub fn sample(&self, uv: Vector2<f32>, footprint: f32) -> Rgba {
        let wrap = self.wrap;
        let uv = Vector2::new(wrap[0].fold(uv.x), wrap[1].fold(uv.y));
        let filtered = |levels: &[Level]| match self.filter {
            Filter::Nearest => levels[0].nearest(uv, wrap),
            Filter::Bilinear => levels[0].bilinear(uv, wrap),
            Filter::Trilinear => {
                let detail = level_of_detail(footprint, levels.len());
                (detail.floor() as usize..=detail.ceil() as usize).fold(Rgb::BLACK, |sum, level| {
                    sum + levels[level].bilinear(uv, wrap) * level_share(detail, level)
                })
            }
        };
        let color = filtered(&self.texture.color);
        self.texture
            .opacity
            .as_deref()
            .map_or(color.opaque(), |levels| unweighted(color, filtered(levels).r))
    }
}

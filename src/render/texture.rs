//! Textures: pictures that are looked up by a coordinate (u, v).
//!
//! (0, 0) is the bottom left and (1, 1) the top right, and a [`Wrap`] says what lies beyond. The
//! texture's own pixels are called *texels*. They seldom line up with the screen's, so a
//! [`Filter`] decides what lies between them, and what to do when one pixel spans many.

mod level;

use level::encode;
pub(super) use level::{Level, Place, STRIDE, Texel, decode, mix_four};

use super::{Image, Rgb, Rgba, Size};
use crate::math::fast::log2;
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

    /// The coordinate from 0 to 1 that shows the same as `u` (equation 12.6). NaN gives 0.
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

    /// From linear values between 0 and 1, at each texel (x, y) counted from the top left.
    pub fn from_fn(size: Size, value: impl Fn(u32, u32) -> Rgb) -> Self {
        let color = Level::from_fn(size, |x, y| encode(value(x, size.height() - 1 - y)));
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

    /// The pictures of its mipmap, from the full size down to one texel. They are opaque: a
    /// see-through texture is shown over black.
    pub fn levels(&self) -> impl ExactSizeIterator<Item = Image> {
        self.color.iter().map(|level| {
            let top = level.size.height() - 1;
            Image::from_fn(level.size, |x, y| level.texel(x, top - y).to_srgb())
        })
    }
}

/// Mixes four colours, a lower pair and an upper pair: along each row by `s`, then between the
/// rows by `t` (equation 12.7).
///
/// `(1 − s)(1 − t) c₀₀ + s (1 − t) c₁₀ + (1 − s) t c₀₁ + s t c₁₁`
#[inline(always)]
pub fn bilerp(lower: [Rgb; 2], upper: [Rgb; 2], s: f32, t: f32) -> Rgb {
    lerp(lerp(lower[0], lower[1], s), lerp(upper[0], upper[1], s), t)
}

/// [`Filter::Bilinear`] for texels that are not in a [`Texture`], such as computed ones (equation
/// 12.7).
///
/// `texel(i, j)` is the colour in column `i` and row `j` of a picture of this `size`, counted from
/// the bottom left. It is asked beyond the edges too, so it decides the wrap.
pub fn bilinear(texel: &dyn Fn(i32, i32) -> Rgb, size: Size, uv: Vector2<f32>) -> Rgb {
    // Measure from the centre of texel (0, 0), which is half a texel in.
    let (x, y) = (uv.x * size.width() as f32 - 0.5, uv.y * size.height() as f32 - 0.5);
    let (i, j) = (x.floor() as i32, y.floor() as i32);
    let row = |j| [texel(i, j), texel(i.saturating_add(1), j)];
    let past = |c: f32| (c - c.floor()).within(0.0, 1.0);
    bilerp(row(j), row(j.saturating_add(1)), past(x), past(y))
}

/// The square of a pixel's size in texels: the longer of its two sides, given how u and v change
/// along x and y of the screen (equation 12.9).
#[inline(always)]
pub fn footprint<T: Lanes>([u_x, u_y]: [T; 2], [v_x, v_y]: [T; 2], size: Size) -> T {
    let (width, height) = (size.width() as f32, size.height() as f32);
    let (s_x, t_x, s_y, t_y) = (u_x * width, v_x * height, u_y * width, v_y * height);
    (s_x * s_x + t_x * t_x).at_least(s_y * s_y + t_y * t_y)
}

/// The mipmap level, of `levels`, whose texels are one pixel across: `log₂ √footprint`
/// (equation 12.9).
#[inline(always)]
pub fn level_of_detail(footprint: f32, levels: usize) -> f32 {
    (0.5 * log2(footprint.at_least(1.0))).at_most((levels - 1) as f32)
}

/// The share of `level` in a trilinear sample: `max(0, 1 − |detail − level|)`. Only the two levels
/// on either side of `detail` have any (equation 12.10).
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

    /// The colour at `uv`, for a pixel with this [`footprint`] (equation 12.10).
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

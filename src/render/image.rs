//! The framebuffer: rows of 8-bit sRGB pixels.
//!
//! Pixel (0, 0) is at the top left. Pixel (x, y) is the square from x to x + 1 and y to y + 1, and
//! is sampled at its centre.

use std::fmt;
use std::str::FromStr;

use crate::math::Point2;

/// Why a width and a height do not make an image.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is zero or too long.
    #[error("size {0}x{1} is out of range: each side must be from 1 to {max}", max = Size::MAX_SIDE)]
    OutOfRange(u64, u64),
    /// Some text is not a size.
    #[error("`{0}` is not a size: write width and height like 1280x720")]
    Unreadable(String),
}

/// The width and height of an image, each from 1 to [`Size::MAX_SIDE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The longest side of an image or a texture.
    pub const MAX_SIDE: u32 = 16384;

    /// Checks a width and a height.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        let allowed = 1..=Self::MAX_SIDE;
        if allowed.contains(&width) && allowed.contains(&height) {
            Ok(Self { width, height })
        } else {
            Err(SizeError::OutOfRange(width.into(), height.into()))
        }
    }

    /// The allowed size nearest to a width and a height.
    pub fn clamped(width: u32, height: u32) -> Self {
        Self { width: width.clamp(1, Self::MAX_SIDE), height: height.clamp(1, Self::MAX_SIDE) }
    }

    /// The number of columns.
    #[inline(always)]
    pub fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline(always)]
    pub fn height(self) -> u32 {
        self.height
    }

    /// The number of pixels.
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Width over height.
    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    /// All the pixels of an image of this size.
    #[inline(always)]
    pub fn rect(self) -> Rect {
        Rect { left: 0, top: 0, right: self.width as i32, bottom: self.height as i32 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let sides = text.split_once(['x', 'X', '×']);
        let sides = sides.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
        let (width, height): (u64, u64) = sides.ok_or(SizeError::Unreadable(text.into()))?;
        let narrow = |side: u64| u32::try_from(side).unwrap_or(u32::MAX);
        Self::new(narrow(width), narrow(height)).map_err(|_| SizeError::OutOfRange(width, height))
    }
}

/// The pixels with `left ≤ x < right` and `top ≤ y < bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// One past the last column.
    pub right: i32,
    /// One past the last row.
    pub bottom: i32,
}

/// The pixels left between panes.
const GAP: i32 = 2;

impl Rect {
    /// Whether it holds no pixel.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        (self.left >= self.right) | (self.top >= self.bottom)
    }

    /// The number of columns.
    #[inline(always)]
    pub fn width(self) -> i32 {
        self.right - self.left
    }

    /// The number of rows.
    #[inline(always)]
    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    /// The column and the row of its first pixel.
    #[inline(always)]
    pub fn top_left(self) -> Point2<f32> {
        Point2::new(self.left as f32, self.top as f32)
    }

    /// The same rectangle, moved right by `x` and down by `y`.
    #[inline(always)]
    pub fn shifted(self, x: i32, y: i32) -> Self {
        Self {
            left: self.left + x,
            top: self.top + y,
            right: self.right + x,
            bottom: self.bottom + y,
        }
    }

    /// The top `share` of it, and the rest after a thin gap.
    pub fn split_rows(self, share: f32) -> (Self, Self) {
        let cut = self.top + (self.height() as f32 * share).round() as i32;
        (Self { bottom: cut, ..self }, Self { top: cut + GAP, ..self })
    }

    /// The left `share` of it, and the rest after a thin gap.
    pub fn split_columns(self, share: f32) -> (Self, Self) {
        let cut = self.left + (self.width() as f32 * share).round() as i32;
        (Self { right: cut, ..self }, Self { left: cut + GAP, ..self })
    }

    /// It in `count` equal columns, with thin gaps between them.
    pub fn columns(self, count: i32) -> impl Iterator<Item = Self> {
        let start = move |k: i32| self.left + (self.width() + GAP) * k / count;
        (0..count).map(move |k| Self { left: start(k), right: start(k + 1) - GAP, ..self })
    }

    /// It in equal cells, row by row, with thin gaps between them.
    pub fn grid(self, columns: i32, rows: i32) -> impl Iterator<Item = Self> {
        let start = move |k: i32| self.top + (self.height() + GAP) * k / rows;
        (0..rows).flat_map(move |k| {
            Self { top: start(k), bottom: start(k + 1) - GAP, ..self }.columns(columns)
        })
    }

    /// It without a border of `margin` pixels.
    pub fn inset(self, margin: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self {
            left: left + margin,
            top: top + margin,
            right: right - margin,
            bottom: bottom - margin,
        }
    }

    /// Whether it holds pixel (x, y).
    #[inline(always)]
    pub fn contains(self, x: i32, y: i32) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// The pixels that are in both.
    #[inline(always)]
    pub fn intersect(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The cells that it touches, of a grid whose `side` is a power of two.
    #[inline(always)]
    pub(super) fn in_cells(self, side: i32) -> Self {
        let cell = |pixel: i32| pixel >> side.ilog2();
        Self {
            left: cell(self.left),
            top: cell(self.top),
            right: cell(self.right - 1) + 1,
            bottom: cell(self.bottom - 1) + 1,
        }
    }

    /// Every (x, y), row by row.
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32)> {
        (self.top..self.bottom).flat_map(move |y| (self.left..self.right).map(move |x| (x, y)))
    }
}

/// A picture in memory. Each pixel is `0xAARRGGBB` in sRGB, and rows run from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    size: Size,
    pixels: Vec<u32>,
}

impl Image {
    /// An opaque black image.
    pub fn new(size: Size) -> Self {
        Self { size, pixels: vec![0xFF00_0000; size.area()] }
    }

    /// An image whose pixel (x, y) is `pixel(x, y)`.
    pub fn from_fn(size: Size, mut pixel: impl FnMut(u32, u32) -> u32) -> Self {
        let mut pixels = Vec::with_capacity(size.area());
        for y in 0..size.height {
            pixels.extend((0..size.width).map(|x| pixel(x, y)));
        }
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// All the pixels, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// All the pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// The pixel in column `x` and row `y` (equation 1.1).
    ///
    /// # Panics
    /// If that is outside the image.
    pub fn pixel(&self, x: u32, y: u32) -> u32 {
        self.pixels[(y * self.size.width) as usize..][..self.size.width as usize][x as usize]
    }

    /// Copies `other` in with its top left at (`left`, `top`), changing only pixels `within`.
    pub fn paste(&mut self, other: &Self, left: i32, top: i32, within: Rect) {
        let rect =
            other.size.rect().shifted(left, top).intersect(within).intersect(self.size.rect());
        let Some(mut region) = self.region(rect) else { return };
        let rows = other.pixels.chunks(other.size.width as usize).skip((rect.top - top) as usize);
        for (to, from) in region.rows().zip(rows) {
            to.copy_from_slice(&from[(rect.left - left) as usize..][..to.len()]);
        }
    }

    /// The part of `rect` that lies in the image, to draw into, or `None` if there is none.
    pub fn region(&mut self, rect: Rect) -> Option<Target<'_>> {
        let rect = rect.intersect(self.size.rect());
        if rect.is_empty() {
            return None;
        }
        let size = Size::clamped(rect.width() as u32, rect.height() as u32);
        let stride = self.size.width as usize;
        let pixels = &mut self.pixels[rect.top as usize * stride + rect.left as usize..];
        Some(Target { size, stride, pixels })
    }
}

/// The pixels that a frame is drawn into: a whole [`Image`], or a [region](Image::region) of one.
#[derive(Debug)]
pub struct Target<'a> {
    size: Size,
    stride: usize,
    pixels: &'a mut [u32],
}

impl Target<'_> {
    /// Its width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels from its top left on, and how far apart its rows are among them.
    #[inline(always)]
    pub(super) fn memory(&mut self) -> (&mut [u32], usize) {
        (self.pixels, self.stride)
    }

    /// Its rows, from the top.
    pub fn rows(&mut self) -> impl Iterator<Item = &mut [u32]> {
        let Size { width, height } = self.size;
        let rows = self.pixels.chunks_mut(self.stride).take(height as usize);
        rows.map(move |row| &mut row[..width as usize])
    }
}

impl<'a> From<&'a mut Image> for Target<'a> {
    fn from(image: &'a mut Image) -> Self {
        Self { size: image.size, stride: image.size.width as usize, pixels: &mut image.pixels }
    }
}

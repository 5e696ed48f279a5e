//! The framebuffer: rows of 8-bit sRGB pixels.
//!
//! Pixel (0, 0) is at the top left. Pixel (x, y) is the square from x to x + 1 and y to y + 1, and
//! is sampled at its centre.

mod rect;
mod size;

pub use self::rect::Rect;
pub use self::size::{Size, SizeError};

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

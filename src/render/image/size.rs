//! The width and height of a picture.

use std::fmt;
use std::str::FromStr;

use super::Rect;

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
    pub(super) width: u32,
    pub(super) height: u32,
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

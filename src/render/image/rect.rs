//! Rectangles of pixels, and cutting one into panes.

use crate::math::Point2;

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
    pub(in crate::render) fn in_cells(self, side: i32) -> Self {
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

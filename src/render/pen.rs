//! Drawing the [lines](super::lines) of a flat picture into an image.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::color::srgb_table;
use super::lines::{Line, SIGMA, box_coverage, bresenham, gaussian_coverage, point_sample};
use super::{Blend, Rect, Rgb, Rgba, Target, Varying};
use crate::math::{Point2, simd_level};

/// How a line becomes pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LineMethod {
    /// [`point_sample`]: jagged.
    Point,
    /// [`bresenham`]: jagged, and always one pixel wide.
    Bresenham,
    /// [`box_coverage`]: smooth and sharp.
    #[default]
    Box,
    /// [`gaussian_coverage`]: smoothest, and a little soft.
    Gaussian,
}

impl LineMethod {
    /// Every kind.
    pub const ALL: [Self; 4] = [Self::Point, Self::Bresenham, Self::Box, Self::Gaussian];

    /// How far outside a line a pixel's centre can be and still get some of it.
    pub fn reach(self) -> f32 {
        match self {
            Self::Point | Self::Bresenham => 0.01,
            Self::Box => std::f32::consts::FRAC_1_SQRT_2,
            Self::Gaussian => 3.5 * SIGMA,
        }
    }

    /// The line to give [`draw_line`] for a point. That is a square, [`Line::dot`], except that
    /// Bresenham's method would join the square's ends in a dash. It gets a line of no length, and
    /// so lights the one pixel that holds the centre.
    pub fn dot(self, center: impl Into<Point2<f32>>, width: f32) -> Line {
        Line::dot(center, if self == Self::Bresenham { 0.0 } else { width })
    }
}

/// Blends a line into an image, in linear light. Whatever is outside the image, or not finite, is
/// left out.
///
/// ```
/// use rasterbook::prelude::*;
/// use rasterbook::render::{LineMethod, draw_line, lines::Line};
///
/// let mut image = Image::new(Size::new(8, 8)?);
/// draw_line(&mut image, &Line::new([0.0, 4.0], [8.0, 4.0], 1.0), Rgb::WHITE.opaque(), LineMethod::Box);
/// // The line runs between two rows, and each gets half its light.
/// assert_eq!([image.pixel(3, 3), image.pixel(3, 4)], [Rgb::gray(0.5).to_srgb(); 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw_line<'a>(target: impl Into<Target<'a>>, line: &Line, color: Rgba, method: LineMethod) {
    draw(&mut target.into(), line, color, method);
}

fn draw(target: &mut Target, line: &Line, color: Rgba, method: LineMethod) {
    dispatch!(simd_level(), simd => stroke(simd, target, line, color, method));
}

/// The number of pixels that are blended together.
const BATCH: usize = 32;
/// The number that join the wait together.
const GROUP: usize = 8;

/// Pixels that wait to be blended.
#[repr(align(64))]
struct Waiting {
    /// Their x and their y. There is room for a group after a batch.
    places: [[i32; BATCH + 2 * GROUP]; 2],
    count: usize,
}

#[simd]
fn stroke<S: Simd>(simd: S, target: &mut Target, line: &Line, color: Rgba, method: LineMethod) {
    let (bounds, mut waiting) = (target.size().rect(), Waiting { places: [[0; _]; 2], count: 0 });
    let (major, minor) = line.axes();
    let mut add = |step: i32, span: Range<i32>| {
        // Write a whole group, and count only the part of it that is in the span.
        for first in span.clone().step_by(GROUP) {
            let lanes = waiting.count % BATCH..waiting.count % BATCH + GROUP;
            waiting.places[major][lanes.clone()].fill(step);
            waiting.places[minor][lanes]
                .iter_mut()
                .zip(first..)
                .for_each(|(place, other)| *place = other);
            waiting.count += GROUP.min((span.end - first) as usize);
            if waiting.count >= BATCH {
                blend(simd, target, &waiting, line, color, method);
                waiting.places.iter_mut().for_each(|row| row.copy_within(BATCH..BATCH + GROUP, 0));
                waiting.count -= BATCH;
            }
        }
    };
    if method == LineMethod::Bresenham {
        let pixels =
            ends_near(line, bounds).map(|[from, to]| bresenham(from, to)).unwrap_or_default();
        pixels
            .into_iter()
            .filter(|&[x, y]| bounds.contains(x, y))
            .for_each(|pixel| add(pixel[major], pixel[minor]..pixel[minor] + 1));
    } else {
        line.near_spans(method.reach(), bounds, add);
    }
    if waiting.count > 0 {
        blend(simd, target, &waiting, line, color, method);
    }
}

/// The pixels that hold a line's ends, after cutting off what is far outside the picture.
fn ends_near(line: &Line, bounds: Rect) -> Option<[[i32; 2]; 2]> {
    let (radius, to_origin) =
        (2.0 * (bounds.right + bounds.bottom) as f32, Point2::origin() - line.middle);
    let nearest = to_origin.dot(&line.along);
    let (from, to) =
        ((nearest - radius).max(-line.length / 2.0), (nearest + radius).min(line.length / 2.0));
    // An end on a pixel's border must not slip across it by rounding.
    let pixel =
        |s: f32| (line.middle + line.along * s).coords.data.0[0].map(|c| (c + 1e-3).floor() as i32);
    let near =
        from <= to && line.length.is_finite() && to_origin.dot(&line.across()).abs() < radius;
    near.then(|| [pixel(from), pixel(to)])
}

/// Reading and writing scattered pixels have loops of their own, so that the rest is vectorised.
#[simd]
fn blend<S: Simd>(
    _: S,
    target: &mut Target,
    waiting: &Waiting,
    line: &Line,
    color: Rgba,
    method: LineMethod,
) {
    let (Waiting { places: [x, y], count }, line, table) = (waiting, *line, srgb_table());
    let (pixels, stride) = target.memory();
    let (mut indices, mut behind) = ([0; BATCH], [[0.0; BATCH]; 3]);
    for (lane, index) in indices.iter_mut().enumerate() {
        *index = y[lane] as u32 * stride as u32 + x[lane] as u32;
    }
    let indices = &indices[..BATCH.min(*count)];
    for (lane, &index) in indices.iter().enumerate() {
        let [_, r, g, b] = pixels[index as usize].to_be_bytes();
        Rgb::new(table[usize::from(r)], table[usize::from(g)], table[usize::from(b)])
            .write(&mut behind, lane);
    }

    let mut coverage = [1.0; BATCH];
    match method {
        LineMethod::Bresenham => {}
        LineMethod::Point => cover(&mut coverage, waiting, &line, point_sample),
        LineMethod::Box => cover(&mut coverage, waiting, &line, box_coverage),
        LineMethod::Gaussian => cover(&mut coverage, waiting, &line, gaussian_coverage),
    }

    let mut blended = [0; BATCH];
    for (lane, blended) in blended.iter_mut().enumerate() {
        let source = color.rgb.with_alpha(color.alpha * coverage[lane]);
        *blended = Blend::Alpha.apply(source, Rgb::read(&behind, lane)).to_srgb();
    }
    for (&index, color) in indices.iter().zip(blended) {
        pixels[index as usize] = color;
    }
}

#[inline(always)]
fn cover(
    coverage: &mut [f32; BATCH],
    waiting: &Waiting,
    line: &Line,
    formula: fn(&Line, [i32; 2]) -> f32,
) {
    for (lane, coverage) in coverage.iter_mut().enumerate() {
        *coverage = formula(line, [waiting.places[0][lane], waiting.places[1][lane]]);
    }
}

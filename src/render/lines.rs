//! Lines in a flat picture, four ways.
//!
//! A line that can be seen has a width, so it is a rectangle. A pixel must then answer one
//! question: how much of the line is here?
//!
//! | Method | Answer |
//! |---|---|
//! | [`point_sample`] | All of it if the pixel's centre is in the rectangle, and otherwise none |
//! | [`bresenham`] | One pixel for each step along the longer axis, whatever the width |
//! | [`box_coverage`] | The area of the rectangle within the pixel's square |
//! | [`gaussian_coverage`] | The rectangle's share of a bell that is centred on the pixel |
//!
//! Coordinates are in pixels, with y downwards. Pixel (x, y) has its centre at (x + ½, y + ½).

use std::ops::Range;

use super::Rect;
use crate::math::fast::{normal_cdf, round_to_int};
use crate::math::{Lanes, Point2, Vector2};

/// The standard deviation of the Gaussian filter, in pixels.
pub const SIGMA: f32 = 0.5;

/// A rectangle with a line down its middle. The ends are cut off square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// The point half way between the ends.
    pub middle: Point2<f32>,
    /// The unit vector from the first end to the second.
    pub along: Vector2<f32>,
    /// The distance between the ends.
    pub length: f32,
    /// The distance between the sides.
    pub width: f32,
}

impl Line {
    /// The line between two points. If they are the same, it has no area.
    pub fn new(from: impl Into<Point2<f32>>, to: impl Into<Point2<f32>>, width: f32) -> Self {
        let from = from.into();
        let step = to.into() - from;
        let length = step.norm();
        let along = if length > 0.0 { step / length } else { Vector2::x() };
        Self { middle: from + step / 2.0, along, length, width: width.at_least(0.0) }
    }

    /// A point that can be seen: an upright square. To draw one, see [`super::LineMethod::dot`].
    pub fn dot(center: impl Into<Point2<f32>>, width: f32) -> Self {
        let width = width.at_least(0.0);
        Self { middle: center.into(), along: Vector2::x(), length: width, width }
    }

    /// The unit vector at right angles to the line.
    #[inline(always)]
    pub fn across(&self) -> Vector2<f32> {
        Vector2::new(-self.along.y, self.along.x)
    }

    /// How far the centre of a pixel is from the middle, along the line and across it (equation
    /// 8.1).
    ///
    /// `s = (c − m)·d` and `t = (c − m)·n`
    #[inline(always)]
    pub fn coordinates(&self, [x, y]: [i32; 2]) -> (f32, f32) {
        let offset = Point2::new(x as f32 + 0.5, y as f32 + 0.5) - self.middle;
        (offset.dot(&self.along), offset.dot(&self.across()))
    }

    /// The corners, clockwise as you look at the picture.
    #[inline(always)]
    pub fn corners(&self) -> [Point2<f32>; 4] {
        let (ahead, aside) = (self.along * (self.length / 2.0), self.across() * (self.width / 2.0));
        let m = self.middle;
        [m - ahead - aside, m + ahead - aside, m + ahead + aside, m - ahead + aside]
    }

    /// The axis that it runs more nearly along, and the other: 0 is x, and 1 is y.
    #[inline(always)]
    pub fn axes(&self) -> (usize, usize) {
        if self.along.x.abs() >= self.along.y.abs() { (0, 1) } else { (1, 0) }
    }

    /// Visits the pixels within `bounds` whose centres may be within `reach` of the rectangle, and few others.
    pub fn near_pixels(&self, reach: f32, bounds: Rect, mut visit: impl FnMut([i32; 2])) {
        let pixel = |step, other| if self.axes().0 == 0 { [step, other] } else { [other, step] };
        self.near_spans(reach, bounds, |step, span| {
            span.for_each(|other| visit(pixel(step, other)))
        });
    }

    /// The same pixels as a short span of the second [axis](Self::axes), for each step along the first.
    #[inline(always)]
    pub fn near_spans(&self, reach: f32, bounds: Rect, mut visit: impl FnMut(i32, Range<i32>)) {
        let (major, minor) = self.axes();
        let (first, last) = ([bounds.left, bounds.top], [bounds.right - 1, bounds.bottom - 1]);
        let centres_within = |middle: f32, half: f32, axis: usize| {
            let pixel =
                |c: f32| round_to_int(c.within(first[axis] as f32, last[axis] as f32 + 1.0));
            pixel((middle - half - 0.5).ceil())..pixel((middle + half + 0.5).floor())
        };
        let (run, rise) = (self.along[major].abs(), self.along[minor].abs());
        let slope = self.along[minor] / self.along[major];
        let (half_run, half_span) = (
            (self.length * run + self.width * rise) / 2.0 + reach,
            (self.width / 2.0 + reach) / run,
        );
        if !(self.middle.x + self.middle.y + half_run + half_span).is_finite() {
            return;
        }
        for step in centres_within(self.middle[major], half_run, major) {
            let centre_line = self.middle[minor] + slope * (step as f32 + 0.5 - self.middle[major]);
            visit(step, centres_within(centre_line, half_span, minor));
        }
    }
}

/// 1 if the pixel's centre is in the rectangle, and otherwise 0 (equation 8.2).
///
/// `−L/2 ≤ s < L/2` and `−w/2 ≤ t < w/2`. One end of each range is left out, so that a line one
/// pixel wide that runs between two rows lights one of them, not both.
#[inline(always)]
pub fn point_sample(line: &Line, pixel: [i32; 2]) -> f32 {
    let (s, t) = line.coordinates(pixel);
    let within = |c: f32, size: f32| (-size / 2.0 <= c) & (c < size / 2.0);
    if within(s, line.length) & within(t, line.width) { 1.0 } else { 0.0 }
}

/// The pixels from one to another, both included: for each step along the longer axis, the pixel
/// nearest to the true line (equation 8.3). It needs only integer additions.
pub fn bresenham(from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
    let delta = [0, 1].map(|axis| i64::from(to[axis]) - i64::from(from[axis]));
    let (major, minor) = if delta[0].abs() >= delta[1].abs() { (0, 1) } else { (1, 0) };
    let (run, rise) = (delta[major].abs(), delta[minor].abs());

    // `error` is how far the true line has drifted from the current row, times 2 × run.
    let (mut pixel, mut error) = (from, 0);
    let mut pixels = vec![pixel];
    for _ in 0..run {
        pixel[major] += delta[major].signum() as i32;
        error += 2 * rise;
        // More than half a pixel away: the next row is nearer.
        if error > run {
            pixel[minor] += delta[minor].signum() as i32;
            error -= 2 * run;
        }
        pixels.push(pixel);
    }
    pixels
}

/// The area of the rectangle within the pixel's square, from 0 to 1 (equation 8.4).
///
/// Walk round the outline and add up the area of the pixel that is above each edge, counting it
/// positive when walking left and negative when walking right. What is outside cancels.
#[inline(always)]
pub fn box_coverage(line: &Line, [x, y]: [i32; 2]) -> f32 {
    let [a, b, c, d] = line.corners();
    let pixel = Vector2::new(x as f32, y as f32);
    let area = area_above(a, b, pixel)
        + area_above(b, c, pixel)
        + area_above(c, d, pixel)
        + area_above(d, a, pixel);
    area.within(0.0, 1.0)
}

/// The area above an edge, within the unit square whose top left is `pixel` (equation 8.4). It is
/// negative if the edge runs to the right.
///
/// `−∫ clamp(y(x), 0, 1) dx`, over the part of the edge that has `0 ≤ x ≤ 1`.
#[inline(always)]
pub fn area_above(from: Point2<f32>, to: Point2<f32>, pixel: Vector2<f32>) -> f32 {
    // An upright edge has no width, so any slope will do for it.
    let run = to.x - from.x;
    let slope = if run.abs() > 1e-12 { (to.y - from.y) / run } else { 0.0 };
    let (from, to) = (from - pixel, to - pixel);
    let (x0, x1) = (from.x.within(0.0, 1.0), to.x.within(0.0, 1.0));
    let (y0, y1) = (from.y + slope * (x0 - from.x), from.y + slope * (x1 - from.x));

    // The mean of the clamped height: 0 where the edge is above the square, 1 where it is below,
    // and the mean of its two ends for the part that is inside.
    let low = y0.at_most(y1).within(-1e6, 1e6);
    let high = y0.at_least(y1).at_least(low + 1e-6 * (1.0 + low.abs()));
    let (enters, leaves) = (low.within(0.0, 1.0), high.within(0.0, 1.0));
    let below = (high - low.at_least(1.0)).at_least(0.0);
    (x0 - x1) * ((leaves - enters) * (enters + leaves) / 2.0 + below) / (high - low)
}

/// The integral over the rectangle of a Gaussian bell of volume 1, centred on the pixel (equation
/// 8.6).
///
/// A round bell is the product of a bell along any direction and a bell across it, so the integral
/// is a product too: `G(s, L) × G(t, w)`, with `G(c, size) = Φ((c + size/2)/σ) − Φ((c − size/2)/σ)`.
#[inline(always)]
pub fn gaussian_coverage(line: &Line, pixel: [i32; 2]) -> f32 {
    let (s, t) = line.coordinates(pixel);
    bell_between(s, line.length) * bell_between(t, line.width)
}

/// The share of a one-dimensional bell at `c` that is within `size/2` of zero (equation 8.6).
#[inline(always)]
fn bell_between(c: f32, size: f32) -> f32 {
    (normal_cdf((c + size / 2.0) / SIGMA) - normal_cdf((c - size / 2.0) / SIGMA)).at_least(0.0)
}

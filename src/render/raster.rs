//! Which pixels a triangle covers, and how far away it is at each.
//!
//! A pixel is covered when its centre is on the inner side of all three edges. Corners are first
//! snapped to 1/256 of a pixel, so that this test is exact integer arithmetic: two triangles can
//! never disagree about the edge that they share.
//!
//! A centre that lies exactly on an edge goes to one triangle only, by the *top-left rule*: a
//! triangle owns its left edges and a level top edge, and not the others. These two share the
//! diagonal of a square, which passes through four centres and is a left edge of A:
//!
//! ```text
//! A A A A
//! B A A A
//! B B A A
//! B B B A
//! ```

use super::samples::Sample;
use super::{Rect, Samples, Size};
use crate::math::fast::round_to_int;
use crate::math::{Lanes, Point2, Point3, Ramp, Vector4};
use crate::varying;

/// A screen coordinate has this many bits after the point.
pub const SUBPIXEL_BITS: u32 = 8;
/// One pixel, in screen coordinates.
pub const PIXEL: i32 = 1 << SUBPIXEL_BITS;
/// How far from the middle of the picture a corner may be, in pixels.
pub const REACH: u32 = 16384;

/// A corner on the screen. y runs downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenPoint {
    /// From the picture's left edge, in 256ths of a pixel.
    pub x: i32,
    /// From its top edge, in 256ths of a pixel.
    pub y: i32,
    /// `z/w`: −1 at the near plane and 1 at the far plane.
    pub depth: f32,
}

impl ScreenPoint {
    /// Divides a clipped point by `w`, stretches the square [−1, 1]² over the picture, and snaps
    /// (equation 6.6).
    #[inline(always)]
    pub fn from_clip(clip: Vector4<f32>, size: Size) -> Self {
        let per_w = 1.0 / clip.w;
        let reach = (REACH << SUBPIXEL_BITS) as f32;
        let snap = |c: f32, side: u32| {
            let half = side as i32 * (PIXEL / 2);
            half + round_to_int((c * per_w * half as f32).within(-reach, reach))
        };
        Self {
            x: snap(clip.x, size.width()),
            y: snap(-clip.y, size.height()),
            depth: clip.z * per_w,
        }
    }
}

/// The edge function (equation 9.1): twice the signed area of the triangle `a`, `b`, `(x, y)`. It is positive
/// when they run anticlockwise as you look at the screen.
///
/// `E = (x − a.x)(b.y − a.y) − (y − a.y)(b.x − a.x)`
#[inline(always)]
pub fn edge_function(a: ScreenPoint, b: ScreenPoint, x: i32, y: i32) -> i64 {
    i64::from(x - a.x) * i64::from(b.y - a.y) - i64::from(y - a.y) * i64::from(b.x - a.x)
}

/// An edge function that is evaluated at one [`Sample`] of each pixel, with the top-left rule built in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The value at pixel (0, 0).
    pub start: i64,
    /// The change from one column to the next.
    pub per_x: i32,
    /// The change from one row to the next.
    pub per_y: i32,
}

impl Edge {
    /// The edge from `a` to `b` of an anticlockwise triangle (equation 9.2).
    #[inline(always)]
    pub fn new(a: ScreenPoint, b: ScreenPoint, sample: Sample) -> Self {
        let (per_x, per_y) = (b.y - a.y, a.x - b.x);
        // The inside is to the right of a left edge, and straight below a top edge.
        let top_or_left = (per_x > 0) | (per_x == 0) & (per_y > 0);
        let at_sample = edge_function(a, b, PIXEL / 2, PIXEL / 2)
            + i64::from(sample.x * per_x + sample.y * per_y);
        // Other edges need E > 0, which for integers is E − 1 ≥ 0.
        let start = at_sample - i64::from(!top_or_left);
        // From pixel to pixel E changes by multiples of 256, so its low 8 bits never decide its
        // sign. Dropping them keeps the steps within 32 bits.
        Self { start: start >> SUBPIXEL_BITS, per_x, per_y }
    }

    /// The value at pixel (x, y): zero or more on the inner side.
    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> i64 {
        self.start + i64::from(x) * i64::from(self.per_x) + i64::from(y) * i64::from(self.per_y)
    }
}

/// A triangle on the screen, with its corners put in anticlockwise order.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ScreenTriangle {
    corners: [ScreenPoint; 3],
    /// Whether the corners were given clockwise, which is how a triangle looks from behind.
    pub clockwise: bool,
}

impl ScreenTriangle {
    /// The triangle with these corners. If they lie on one line, it covers no pixel.
    #[inline(always)]
    pub fn new([a, b, c]: [ScreenPoint; 3]) -> Self {
        let clockwise = edge_function(a, b, c.x, c.y) < 0;
        let (b, c) = if clockwise { (c, b) } else { (b, c) };
        Self { corners: [a, b, c], clockwise }
    }

    /// The pixels that may have a sample in the triangle's bounding box.
    #[inline(always)]
    pub fn bounds(&self, samples: Samples) -> Rect {
        let [a, b, c] = self.corners;
        let first_from = |c: i32| (c - samples.reach() + PIXEL / 2 - 1) >> SUBPIXEL_BITS;
        let first_after = |c: i32| (c + samples.reach() + PIXEL / 2) >> SUBPIXEL_BITS;
        Rect {
            left: first_from(a.x.min(b.x).min(c.x)),
            top: first_from(a.y.min(b.y).min(c.y)),
            right: first_after(a.x.max(b.x).max(c.x)),
            bottom: first_after(a.y.max(b.y).max(c.y)),
        }
    }

    /// The three edges. The triangle covers this sample of a pixel if none is negative there.
    #[inline(always)]
    pub fn edges(&self, sample: Sample) -> [Edge; 3] {
        let [a, b, c] = self.corners;
        [Edge::new(b, c, sample), Edge::new(c, a, sample), Edge::new(a, b, sample)]
    }

    /// Whether this sample of pixel (x, y) is inside.
    pub fn covers(&self, x: i32, y: i32, sample: Sample) -> bool {
        self.edges(sample).iter().all(|edge| edge.at(x, y) >= 0)
    }

    /// The depth at every pixel (equation 9.4).
    ///
    /// Projection keeps planes flat, so `z/w` is a ramp across the screen. Its two slopes solve
    /// `per_x Δx + per_y Δy = Δdepth` along two sides, by Cramer's rule.
    #[inline(always)]
    pub fn depth(&self) -> Depth {
        let [a, b, c] = self.corners;
        let side = |to: ScreenPoint| {
            (f64::from(to.x - a.x), f64::from(to.y - a.y), f64::from(to.depth - a.depth))
        };
        let ((x1, y1, z1), (x2, y2, z2)) = (side(b), side(c));
        let scale = f64::from(PIXEL) / (x1 * y2 - x2 * y1);
        let in_pixels = |c: i32| (c - PIXEL / 2) as f32 / PIXEL as f32;
        Depth {
            origin: Point2::new(in_pixels(a.x), in_pixels(a.y)),
            ramp: Ramp {
                start: a.depth,
                per_x: ((z1 * y2 - z2 * y1) * scale) as f32,
                per_y: ((x1 * z2 - x2 * z1) * scale) as f32,
            },
            nearest: a.depth.at_most(b.depth).at_most(c.depth),
            farthest: a.depth.at_least(b.depth).at_least(c.depth),
        }
    }
}

/// A triangle's depth across the screen. Smaller is nearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Depth {
    origin: Point2<f32>,
    ramp: Ramp,
    nearest: f32,
    farthest: f32,
}
varying!(Depth { origin: Point2<f32>, ramp: Ramp, nearest: f32, farthest: f32 });

impl Depth {
    /// The depth at the centre of pixel (x, y) (equation 9.4).
    #[inline(always)]
    pub fn at<T: Lanes>(&self, x: T, y: T) -> T {
        // A sliver seen edge on has huge slopes, and rounding must not carry it past its corners.
        self.ramp.at(x - self.origin.x, y - self.origin.y).within(self.nearest, self.farthest)
    }
}

/// Whether a triangle of either winding covers a pixel's centre, under the top-left rule.
pub fn covers(corners: [ScreenPoint; 3], [x, y]: [i32; 2]) -> bool {
    ScreenTriangle::new(corners).covers(x, y, Sample::CENTER)
}

/// A triangle's depth at the centre of a pixel that it covers.
pub fn depth_at(corners: [ScreenPoint; 3], [x, y]: [i32; 2]) -> f32 {
    ScreenTriangle::new(corners).depth().at(x as f32, y as f32)
}

/// Whether an eye sees the front of a triangle in space (equation 9.3): `N·(eye − a) > 0`.
///
/// The pipelines get the same answer for nothing, from [`ScreenTriangle::clockwise`].
pub fn faces_eye([a, b, c]: [Point3<f32>; 3], eye: Point3<f32>) -> bool {
    (b - a).cross(&(c - a)).dot(&(eye - a)) > 0.0
}

//! Perspective-correct barycentric weights: where on a triangle a pixel looks.
//!
//! Equal steps across the screen are not equal steps across a receding surface, so weights taken
//! from the flat picture would bend a texture. The right ones come from the corners *before* the
//! division by `w`. Write corner `i` as `vᵢ = (xᵢ wᵢ, yᵢ wᵢ, wᵢ)`, where `(xᵢ, yᵢ)` would be its
//! pixel. Those three numbers are sums of its clip-space x, y and w, so finding them takes no
//! division. The surface point seen at pixel `p = (x, y, 1)` has the weights `λᵢ` for which
//! `Σ λᵢ vᵢ = w p`: three equations, which Cramer's rule solves.
//!
//! ```text
//! λ₀ / w = p · (v₁ × v₂) / (v₀ · (v₁ × v₂))      and likewise for λ₁ and λ₂
//! ```
//!
//! Each `λᵢ / w` is a ramp across the screen. The weights sum to 1, so the three ramps sum to
//! `1 / w`, and dividing by that sum leaves `λᵢ`.
//!
//! No corner is divided by its own `w`, so this holds even for a corner behind the eye. A clipped
//! triangle therefore keeps its three original corners here, and clipping carries no attributes.

use super::Size;
use crate::math::{Lanes, Point2, Ramp, Vector2, Vector3, Vector4};
use crate::varying;

/// The corners' shares in a point of a triangle, from their shares `b` in its picture on the screen
/// and their clip-space `w` (equation 12.2).
///
/// `λᵢ = (bᵢ / wᵢ) / Σ (bⱼ / wⱼ)`
///
/// It is `None` unless every corner is ahead of the eye, since no other has a place on the screen.
/// [`Weights`] finds the same shares without that condition.
pub fn perspective_shares(b: [f32; 3], w: [f32; 3]) -> Option<[f32; 3]> {
    let over_w = [b[0] / w[0], b[1] / w[1], b[2] / w[2]];
    let sum = over_w[0] + over_w[1] + over_w[2];
    (w.iter().all(|&w| w > 0.0) && sum.is_normal()).then(|| over_w.map(|part| part / sum))
}

/// The weights of one triangle's corners, at every pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weights {
    origin: Point2<f32>,
    over_w: [Ramp; 3],
}
varying!(Weights { origin: Point2<f32>, over_w: [Ramp; 3] });

/// The weights at one pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelWeights<T> {
    /// λ: each corner's share. None is negative, and they sum to 1.
    pub shares: [T; 3],
    /// The clip-space `w` of the surface there: in perspective, its distance ahead of the eye.
    pub w: T,
}

impl Weights {
    /// Solves for the ramps of a triangle with these clip-space corners (equation 7.6). They are
    /// measured from `origin`, a pixel at the triangle, which keeps small triangles precise.
    #[inline(always)]
    pub fn new([c0, c1, c2]: [Vector4<f32>; 3], size: Size, origin: Point2<f32>) -> Self {
        let (half_width, half_height) =
            (f64::from(size.width()) / 2.0, f64::from(size.height()) / 2.0);
        let middle_x = half_width - (f64::from(origin.x) + 0.5);
        let middle_y = half_height - (f64::from(origin.y) + 0.5);
        let in_pixels = |c: Vector4<f32>| {
            let (x, y, w) = (f64::from(c.x), f64::from(c.y), f64::from(c.w));
            Vector3::new(middle_x * w + half_width * x, middle_y * w - half_height * y, w)
        };
        let (v0, v1, v2) = (in_pixels(c0), in_pixels(c1), in_pixels(c2));
        let (r0, r1, r2) = (v1.cross(&v2), v2.cross(&v0), v0.cross(&v1));

        // Exactly edge on there is no solution, and zero ramps give each corner a third.
        let determinant = v0.dot(&r0);
        let scale = if determinant == 0.0 { 0.0 } else { 1.0 / determinant };
        let ramp = |r: Vector3<f64>| Ramp {
            start: (r.z * scale) as f32,
            per_x: (r.x * scale) as f32,
            per_y: (r.y * scale) as f32,
        };
        Self { origin, over_w: [ramp(r0), ramp(r1), ramp(r2)] }
    }

    /// The weights at the centre of pixel (x, y) (equation 7.6).
    #[inline(always)]
    pub fn at<T: Lanes>(&self, x: T, y: T) -> PixelWeights<T> {
        let (x, y) = (x - self.origin.x, y - self.origin.y);
        // Snapping can cover a centre that is just outside the true triangle. Do not extrapolate.
        let least = x.constant(1e-30);
        let b0 = self.over_w[0].at(x, y).at_least(least);
        let b1 = self.over_w[1].at(x, y).at_least(least);
        let b2 = self.over_w[2].at(x, y).at_least(least);
        let w = (b0 + b1 + b2).reciprocal();
        PixelWeights { shares: [b0 * w, b1 * w, b2 * w], w }
    }

    /// How fast a value that is interpolated from `corners` changes across the screen.
    #[inline(always)]
    pub fn slopes(&self, [a0, a1, a2]: [f32; 3]) -> Slopes {
        // Measuring from corner 0 drops its term, and keeps large values from cancelling.
        let [b0, b1, b2] = self.over_w;
        let slope = |b: Ramp| Vector2::new(b.per_x, b.per_y);
        Slopes {
            base: a0,
            numerator: slope(b1) * (a1 - a0) + slope(b2) * (a2 - a0),
            denominator: slope(b0) + slope(b1) + slope(b2),
        }
    }
}

/// The derivatives of one interpolated value, along x and y of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slopes {
    base: f32,
    numerator: Vector2<f32>,
    denominator: Vector2<f32>,
}

impl Slopes {
    /// The change from one column to the next and from one row to the next, at a pixel where the
    /// value is `a`.
    ///
    /// `a = N / D` with `N = Σ aᵢ λᵢ/w` and `D = 1/w`, so by the quotient rule `a′ = (N′ − a D′) w`
    /// (equation 12.8).
    #[inline(always)]
    pub fn at<T: Lanes>(&self, a: T, w: T) -> [T; 2] {
        let a = a - self.base;
        [
            (a * -self.denominator.x + self.numerator.x) * w,
            (a * -self.denominator.y + self.numerator.y) * w,
        ]
    }
}

//! Clipping: cutting away what cannot be drawn, before the division by `w`.
//!
//! Dividing a point behind the eye by its negative `w` would throw it to the other side of the
//! picture, so triangles are cut first, in clip space, where the six planes are simple:
//! `−w ≤ x, y, z ≤ w`.
//!
//! The four side planes need not lie at the picture's edges, because the rasterizer visits only
//! pixels of the picture anyway. They stand well outside, at the *guard band*, where they keep
//! coordinates small enough for exact integers and seldom cut anything.
//!
//! ```text
//! ┌─────────────────────────┐
//! │ guard band     ╱╲       │
//! │       ┌───────╱─┐╲      │    This triangle leaves the picture,
//! │       │      ╱  │ ╲     │    yet needs no clipping.
//! │       │     ╱───┼──╲    │
//! │       └─────────┘       │
//! └─────────────────────────┘
//! ```

mod attributes;
mod segment;

pub use attributes::{ClipVertex, clip_vertices, cut_edge};
pub use segment::{cohen_sutherland, liang_barsky};

use super::Size;
use super::raster::REACH;
use crate::math::Vector4;

/// Whether four numbers are a point at all: finite, and not all zero.
#[inline(always)]
pub fn is_point(p: Vector4<f32>) -> bool {
    let size = p.x.abs() + p.y.abs() + p.z.abs() + p.w.abs();
    (size > 1e-30) & (size < f32::INFINITY)
}

/// The part of clip space with `|x| ≤ half_width w`, `|y| ≤ half_height w` and `|z| ≤ w`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    half_width: f32,
    half_height: f32,
}

impl Volume {
    /// Exactly what the camera sees.
    pub const VIEW: Self = Self { half_width: 1.0, half_height: 1.0 };

    /// The view, widened as far as the rasterizer can [`REACH`] (equation 7.7). The factors are
    /// powers of two, so that multiplying by them never rounds.
    pub fn guard_band(size: Size) -> Self {
        let widening = |side: u32| (2 * REACH / side.next_power_of_two()) as f32;
        Self { half_width: widening(size.width()), half_height: widening(size.height()) }
    }

    /// The view, made `factor` times as wide and as high. `None` unless that is finite and at least 1.
    pub fn widened(factor: f32) -> Option<Self> {
        (1.0..f32::INFINITY)
            .contains(&factor)
            .then_some(Self { half_width: factor, half_height: factor })
    }

    /// One bit for each plane that `p` is outside: left, right, bottom, top, near and far (equation
    /// 7.2).
    ///
    /// If the codes of a triangle's corners share a bit, it is wholly outside. If all are zero, it
    /// is wholly inside.
    #[inline(always)]
    pub fn outcode(&self, p: Vector4<f32>) -> u32 {
        let outside = |c: f32, limit: f32| u32::from(c < -limit) | u32::from(c > limit) << 1;
        outside(p.x, self.half_width * p.w)
            | outside(p.y, self.half_height * p.w) << 2
            | outside(p.z, p.w) << 4
    }

    /// The six planes, in the order of the outcode's bits (equation 7.1).
    pub fn planes(&self) -> [Plane; 6] {
        let limits = [self.half_width, self.half_height, 1.0];
        std::array::from_fn(|k| Plane {
            axis: k / 2,
            side: if k % 2 == 0 { -1.0 } else { 1.0 },
            limit: limits[k / 2].into(),
        })
    }

    /// The part of a triangle that is inside, as a fan of triangles that wind as it did.
    /// A triangle with a corner that is [not a point](is_point) gives none.
    pub fn clip_triangle(&self, corners: [Vector4<f32>; 3]) -> Vec<[Vector4<f32>; 3]> {
        if !corners.into_iter().all(is_point) {
            return Vec::new();
        }
        // f64, because a cut may keep a tiny part of an enormous triangle.
        let mut polygon: Vec<Vector4<f64>> = corners.iter().map(|corner| corner.cast()).collect();
        for plane in self.planes() {
            if polygon.iter().any(|corner| plane.distance(corner) < 0.0) {
                polygon = plane.clip_polygon(&polygon);
            }
        }
        let fan = (2..polygon.len()).map(|k| [0, k - 1, k].map(|k| polygon[k].cast::<f32>()));
        fan.filter(|piece| piece.iter().all(|&corner| is_point(corner))).collect()
    }
}

/// What is to be done with a line or a polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// None of it can be seen.
    Discard,
    /// It can go to the rasterizer as it is.
    Draw,
    /// It must be cut first, and that may leave nothing.
    Clip,
}

/// Decides from the corners' outcodes alone (equation 7.2). `band` is what the rasterizer can take:
/// a guard band, or just [`Volume::VIEW`]. A corner that is [not a point](is_point) discards all.
pub fn triage(band: &Volume, corners: &[Vector4<f32>]) -> Fate {
    let all_outside = corners.iter().fold(!0, |bits, &p| bits & Volume::VIEW.outcode(p));
    let any_outside = corners.iter().fold(0, |bits, &p| bits | band.outcode(p));
    if all_outside != 0 || !corners.iter().copied().all(is_point) {
        Fate::Discard
    } else if any_outside == 0 {
        Fate::Draw
    } else {
        Fate::Clip
    }
}

/// One wall of a [`Volume`]. Inside it, `side × p[axis] ≤ limit × w`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    axis: usize,
    side: f64,
    limit: f64,
}

impl Plane {
    /// Positive inside, zero on the plane and negative outside (equation 7.1). It is linear along
    /// any edge.
    pub fn distance(&self, p: &Vector4<f64>) -> f64 {
        self.limit * p.w - self.side * p[self.axis]
    }

    /// Where the edge from `a` to `b` crosses the plane (equation 7.3).
    ///
    /// `(d_a b − d_b a) / (d_a − d_b)`, for distances `d_a` and `d_b` of opposite sign.
    ///
    /// Swapping the ends gives the very same bits, so two triangles that share the edge get the
    /// same new corner and no crack opens between them.
    pub fn crossing(&self, a: &Vector4<f64>, b: &Vector4<f64>) -> Vector4<f64> {
        let (d_a, d_b) = (self.distance(a), self.distance(b));
        let mut p = (b * d_a - a * d_b) / (d_a - d_b);
        // One coordinate is known exactly, however far away the ends were.
        p[self.axis] = self.side * self.limit * p.w;
        p
    }

    /// The part of a convex polygon that is inside, by [`sutherland_hodgman`].
    pub fn clip_polygon(&self, polygon: &[Vector4<f64>]) -> Vec<Vector4<f64>> {
        sutherland_hodgman(polygon, &|p| self.distance(p) >= 0.0, &|a, b| self.crossing(a, b))
    }
}

/// Cuts a convex polygon by one plane: walk round it, keep the corners that are `inside`, and add
/// the `crossing` of each edge that changes sides. A corner may be of any type.
pub fn sutherland_hodgman<T: Copy>(
    polygon: &[T],
    inside: &dyn Fn(&T) -> bool,
    crossing: &dyn Fn(&T, &T) -> T,
) -> Vec<T> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (a, b) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if inside(a) {
            kept.push(*a);
        }
        if inside(a) != inside(b) {
            kept.push(crossing(a, b));
        }
    }
    kept
}

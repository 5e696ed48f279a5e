//! Clipping that carries attributes: each new corner gets the colour, normal or texture coordinate
//! that the uncut edge had there.
//!
//! This is the classic way, and the one to use when you want the pieces themselves. Our pipelines
//! need only their outlines, because [`weights`](crate::render::weights) works from the uncut
//! triangle.

use super::{Plane, Volume, is_point, sutherland_hodgman};
use crate::math::Vector4;
use crate::render::Varying;
use crate::render::varying::{MAX_FLOATS, mix};

/// A corner in clip space, with whatever it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipVertex<T> {
    /// Where it is.
    pub clip: Vector4<f64>,
    /// Its attributes: any [`Varying`] of at most 16 floats.
    pub value: T,
}

/// The corner where an edge crosses a plane, with its attributes (equation 7.5). One end must be
/// outside the plane, and the other not.
///
/// `value = (d_a value_b − d_b value_a) / (d_a − d_b)`, for the ends' distances `d_a` and `d_b`.
///
/// As with [`Plane::crossing`], swapping the ends gives the very same numbers.
pub fn cut_edge<T: Varying>(plane: &Plane, a: &ClipVertex<T>, b: &ClipVertex<T>) -> ClipVertex<T> {
    const { assert!(T::FLOATS <= MAX_FLOATS, "a varying holds at most 16 floats") };
    let (d_a, d_b) = (plane.distance(&a.clip), plane.distance(&b.clip));
    // An edge is a triangle whose third corner has no share.
    let shares = [-d_b, d_a, 0.0].map(|d| (d / (d_a - d_b)) as f32);
    let value = mix([a.value, b.value, a.value], shares);
    ClipVertex { clip: plane.crossing(&a.clip, &b.clip), value }
}

/// The part of a flat convex polygon that is inside a volume, winding as it did (equation 7.5). It
/// is empty if a corner is [not a point](is_point).
///
/// ```
/// use rasterbook::prelude::*;
/// use rasterbook::render::clip::{ClipVertex, Volume, clip_vertices};
///
/// let corner = |x, y, value: f32| ClipVertex { clip: Vector4::new(x, y, 0.0, 1.0), value };
/// let triangle = [corner(0.0, 0.0, 0.0), corner(4.0, 0.0, 8.0), corner(0.0, 1.0, 0.0)];
/// // The right plane cuts two edges a quarter of the way along.
/// let kept = clip_vertices(&Volume::VIEW, &triangle);
/// assert_eq!(kept[1..3], [corner(1.0, 0.0, 2.0), corner(1.0, 0.75, 2.0)]);
/// ```
pub fn clip_vertices<T: Varying>(volume: &Volume, polygon: &[ClipVertex<T>]) -> Vec<ClipVertex<T>> {
    if !polygon.iter().all(|corner| is_point(corner.clip.cast())) {
        return Vec::new();
    }
    let mut polygon = polygon.to_vec();
    for plane in volume.planes() {
        let inside = |corner: &ClipVertex<T>| plane.distance(&corner.clip) >= 0.0;
        if !polygon.iter().all(inside) {
            polygon = sutherland_hodgman(&polygon, &inside, &|a, b| cut_edge(&plane, a, b));
        }
    }
    polygon
}

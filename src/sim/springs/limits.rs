//! Places where a particle may not go: into an obstacle, or too far from a pin.

use crate::geometry::Bounds;
use crate::math::plane::Plane;
use crate::math::{Lanes, Point3, Vector3, dot, length, unit};

/// A solid that particles cannot enter. It may be moved between steps, but it counts as still.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// Everything behind a plane.
    Plane(Plane),
    /// A ball.
    Sphere {
        /// Its middle.
        center: Point3<f32>,
        /// Its radius.
        radius: f32,
    },
    /// A box along the axes.
    Box(Bounds),
}

impl Obstacle {
    /// How far `p` is outside, or minus how far inside, and the unit vector that leads away fastest.
    pub fn distance(&self, p: Point3<f32>) -> (f32, Vector3<f32>) {
        match *self {
            Self::Plane(plane) => from_plane(plane, p),
            Self::Sphere { center, radius } => from_sphere(center, radius, p),
            Self::Box(bounds) => from_box(bounds, p),
        }
    }
}

#[inline(always)]
pub(super) fn from_plane(plane: Plane, p: Point3<f32>) -> (f32, Vector3<f32>) {
    (plane.signed_distance(p), plane.normal)
}

#[inline(always)]
pub(super) fn from_sphere(center: Point3<f32>, radius: f32, p: Point3<f32>) -> (f32, Vector3<f32>) {
    // From the very centre, the way out is up.
    let offset = p - center + Vector3::new(0.0, 1e-18, 0.0);
    (length(offset) - radius, unit(offset))
}

#[inline(always)]
pub(super) fn from_box(Bounds { min, max }: Bounds, p: Point3<f32>) -> (f32, Vector3<f32>) {
    // How far beyond the nearer face it is, along each axis.
    let (below, above) = (min - p, p - max);
    let (x, y, z) =
        (below.x.at_least(above.x), below.y.at_least(above.y), below.z.at_least(above.z));
    let most = x.at_least(y).at_least(z);
    // Outside, every face that it is beyond counts. Inside, only the nearest does.
    let part = |beyond: f32, nearest: bool, side: f32| {
        let inside = if nearest { 1e-18 } else { 0.0 };
        beyond.at_least(inside).copysign(side)
    };
    let away = Vector3::new(
        part(x, (x == most) & (y != most), above.x - below.x),
        part(y, y == most, above.y - below.y),
        part(z, (z == most) & (x != most) & (y != most), above.z - below.z),
    );
    (length(away) + most.at_most(0.0), unit(away))
}

/// The velocity of a particle after it meets a surface, with friction and no bounce (equation 19.8).
///
/// `v' = max(0, 1 − μ s / ‖v_t‖) v_t`
///
/// `s = −v·n` is its speed into the surface, whose unit normal is `n`, and `v_t = v + s n` is the
/// rest of its velocity. A particle that is already leaving is left alone.
#[inline(always)]
pub fn slide(velocity: Vector3<f32>, normal: Vector3<f32>, friction: f32) -> Vector3<f32> {
    let approach = (-dot(velocity, normal)).at_least(0.0);
    let along = velocity + normal * approach;
    along * (1.0 - friction * approach / length(along).at_least(1e-18)).at_least(0.0)
}

/// A particle's offset from a pin and its velocity, after a thread of length `reach` has held it
/// back (equation 19.7). A slack thread changes nothing.
///
/// `r' = r min(1, reach / ‖r‖)`, and a taut thread takes away the outward part of the velocity.
#[inline(always)]
pub fn tether(offset: Vector3<f32>, velocity: Vector3<f32>, reach: f32) -> [Vector3<f32>; 2] {
    let distance = length(offset);
    let outward = offset * (1.0 / distance.at_least(1e-18));
    let excess = (distance - reach).at_least(0.0);
    let leaving = if excess > 0.0 { dot(velocity, outward).at_least(0.0) } else { 0.0 };
    [offset - outward * excess, velocity - outward * leaving]
}

//! Planes: all the points whose offset from one point is perpendicular to a *normal*.

use super::{Point3, Vector3, direction_of, dot};

/// The points `p` with `n·(p − q) = 0`. Its front is the side that the normal points to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    /// Any point `q` in it.
    pub point: Point3<f32>,
    /// The normal `n`, of length 1.
    pub normal: Vector3<f32>,
}

impl Plane {
    /// The plane through `point` with a normal of any length, or `None` if that has no direction.
    /// For the plane of a triangle, pass a corner and its
    /// [`face_normal`](crate::geometry::face_normal).
    pub fn new(point: Point3<f32>, normal: Vector3<f32>) -> Option<Self> {
        Some(Self { point, normal: direction_of(normal)? })
    }

    /// How far `p` is in front of the plane, or minus how far behind (equation 2.12).
    ///
    /// `n·(p − q)`
    pub fn signed_distance(&self, p: Point3<f32>) -> f32 {
        dot(self.normal, p - self.point)
    }

    /// The point of the plane that is nearest to `p`.
    pub fn nearest_point(&self, p: Point3<f32>) -> Point3<f32> {
        p - self.normal * self.signed_distance(p)
    }
}

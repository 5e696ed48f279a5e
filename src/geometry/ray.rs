//! Rays: half-lines that start at a point.

use crate::math::{Point3, Vector3};

/// The points `origin + t direction` for `t ≥ 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Where the ray starts.
    pub origin: Point3<f32>,
    /// The way it goes, with length 1.
    pub direction: Vector3<f32>,
}

impl Ray {
    /// The point at distance `t` along the ray.
    pub fn at(&self, t: f32) -> Point3<f32> {
        self.origin + self.direction * t
    }

    /// Where the ray meets the plane through `point` with this `normal`, if it does
    /// (equation 2.13). A ray that is parallel to the plane, or leaving it, does not.
    ///
    /// `n·(o + t d − q) = 0` for that point `q`, so `t = n·(q − o) / n·d`.
    pub fn hit_plane(&self, point: Point3<f32>, normal: Vector3<f32>) -> Option<Point3<f32>> {
        let t = normal.dot(&(point - self.origin)) / normal.dot(&self.direction);
        (t >= 0.0 && t.is_finite()).then(|| self.at(t))
    }
}

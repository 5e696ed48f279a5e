//! Axis-aligned bounding boxes.

use crate::math::{Matrix4, Point3, transform_point};

/// The smallest box along the axes that holds some points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least x, y and z.
    pub min: Point3<f32>,
    /// The corner with the greatest x, y and z.
    pub max: Point3<f32>,
}

impl Bounds {
    /// The box round those of the points that are finite, or `None` if there are none.
    pub fn of(points: impl IntoIterator<Item = Point3<f32>>) -> Option<Self> {
        points
            .into_iter()
            .filter(|p| p.iter().all(|c| c.is_finite()))
            .map(|p| Self { min: p, max: p })
            .reduce(Self::union)
    }

    /// The box round both boxes.
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.inf(&other.min), max: self.max.sup(&other.max) }
    }

    /// The middle of the box.
    pub fn center(&self) -> Point3<f32> {
        self.min * 0.5 + self.max.coords * 0.5
    }

    /// The radius of the sphere through the corners.
    pub fn radius(&self) -> f32 {
        (0.5 * (self.max.cast::<f64>() - self.min.cast()).norm()) as f32
    }

    /// The eight corners.
    pub fn corners(&self) -> [Point3<f32>; 8] {
        let end = |bit: usize| if bit == 0 { self.min } else { self.max };
        std::array::from_fn(|k| Point3::new(end(k & 1).x, end(k & 2).y, end(k & 4).z))
    }

    /// The box round this one after an affine transform, or `None` if that is not finite.
    pub fn transformed(&self, m: &Matrix4<f32>) -> Option<Self> {
        Self::of(self.corners().map(|corner| transform_point(m, corner)))
    }
}

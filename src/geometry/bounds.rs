//! Axis-aligned bounding boxes.

use crate::math::{Matrix4, Point3, Vector3, transform_point};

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

    /// Whether two boxes overlap or touch: whether their intervals do on all three axes (equation 22.3).
    ///
    /// `a.min ≤ b.max` and `b.min ≤ a.max`
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet = |k: usize| (self.min[k] <= other.max[k]) & (other.min[k] <= self.max[k]);
        meet(0) & meet(1) & meet(2)
    }

    /// Whether all of the other box is in this one.
    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        let holds = |k: usize| (self.min[k] <= other.min[k]) & (other.max[k] <= self.max[k]);
        holds(0) & holds(1) & holds(2)
    }

    /// The box round all that this one covers as it moves by `travel`, and a `margin` on every side.
    #[inline(always)]
    pub fn swept(&self, travel: Vector3<f32>, margin: f32) -> Self {
        Self {
            min: self.min + travel.map(|c| c.min(0.0) - margin),
            max: self.max + travel.map(|c| c.max(0.0) + margin),
        }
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
        let corners = self.corners().map(|corner| transform_point(m, corner));
        Self::of(corners).filter(|_| corners.iter().flat_map(Point3::iter).all(|c| c.is_finite()))
    }
}

//! The frustum: the part of the world that a camera sees.
//!
//! In perspective it is a pyramid with its tip cut off by the near plane, and without perspective
//! it is a box. Either way it is what the projection turns into the cube [−1, 1]³.

use super::{unproject, viewport};
use crate::math::{Matrix4, Point3};
use crate::render::Size;

/// A solid with six faces, given by its corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    /// Bit 0 of a corner's index is set on the right, bit 1 at the top, and bit 2 at the far end.
    pub corners: [Point3<f32>; 8],
}

impl Frustum {
    /// Every frustum, in its own normalised coordinates.
    pub fn cube() -> Self {
        let corner = |k: usize| [1, 2, 4].map(|bit| if k & bit == 0 { -1.0 } else { 1.0 }).into();
        Self { corners: std::array::from_fn(corner) }
    }

    /// What this matrix takes to the cube, or `None` if that is not a finite solid.
    ///
    /// ```
    /// use rasterbook::prelude::*;
    /// use rasterbook::render::camera::Frustum;
    ///
    /// let camera = Camera { near: 1.0, far: 5.0, ..Camera::default() };
    /// let [.., far] = Frustum::new(&camera.world_to_clip(1.0)?).unwrap().faces();
    /// // The eye is at z = 3.
    /// assert!(far.iter().all(|corner| (corner.z + 2.0).abs() < 1e-4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(world_to_clip: &Matrix4<f32>) -> Option<Self> {
        let size = Size::clamped(1, 1);
        Self::cube().moved(|p| unproject(world_to_clip, size, viewport(p.xy(), size), p.z))
    }

    /// The solid whose corners are the images of these, if each has one.
    pub fn moved(mut self, map: impl Fn(Point3<f32>) -> Option<Point3<f32>>) -> Option<Self> {
        for corner in &mut self.corners {
            *corner = map(*corner)?;
        }
        Some(self)
    }

    /// The twelve edges: each joins two corners whose indices differ in one bit.
    pub fn edges(&self) -> impl Iterator<Item = [Point3<f32>; 2]> {
        let pairs = (0..8).flat_map(|k| [1, 2, 4].map(|bit| [k, k | bit]));
        pairs.filter(|[a, b]| a != b).map(|pair| pair.map(|k| self.corners[k]))
    }

    /// The corners round each face: left, right, bottom, top, near and far.
    pub fn faces(&self) -> [[Point3<f32>; 4]; 6] {
        [[0, 2, 6, 4], [1, 5, 7, 3], [0, 4, 5, 1], [2, 3, 7, 6], [0, 1, 3, 2], [4, 6, 7, 5]]
            .map(|face| face.map(|k| self.corners[k]))
    }
}

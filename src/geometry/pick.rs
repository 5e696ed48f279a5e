//! Finding the triangle under the pointer.

use super::edges::sides;
use super::{Mesh, Ray, face_normal};
use crate::math::Point3;

impl Mesh {
    /// The first triangle that a ray meets, from either side, and the point where it does. It
    /// tries every triangle, which is quick enough for a click.
    pub fn pick(&self, ray: &Ray) -> Option<(u32, Point3<f32>)> {
        let position = |vertex: u32| self.positions[vertex as usize];
        let offset = |point: Point3<f32>| point.cast::<f64>() - ray.origin.cast();
        let hits = (0..).zip(&self.triangles).filter_map(|(face, &corners)| {
            // The ray is inside if it passes all three sides on the same hand. Neighbours get
            // exactly opposite numbers for the edge that they share, so none slips between them.
            let hands = sides(corners).map(|[a, b]| {
                offset(position(a)).cross(&offset(position(b))).dot(&ray.direction.cast())
            });
            let inside = hands.iter().all(|&h| h >= 0.0) || hands.iter().all(|&h| h <= 0.0);
            let points = inside.then(|| corners.map(position))?;
            Some((face, ray.hit_plane(points[0], face_normal(points))?))
        });
        hits.min_by(|a, b| offset(a.1).norm_squared().total_cmp(&offset(b.1).norm_squared()))
    }
}

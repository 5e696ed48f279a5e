//! Where a shiny ball shows a lamp.

use crate::math::{Point3, Vector3};

/// The point of a sphere that mirrors `lamp` into `eye`: the middle of its highlight. There is none
/// if either is inside the sphere, or the sphere stands between them.
///
/// It is where `N·L = N·V`, on the arc from the point under the lamp to the point under the eye
/// (equation 10.8). `N` is the normal there, and `L` and `V` are unit vectors to the lamp and the eye.
pub fn sphere_glint(
    center: Point3<f32>,
    radius: f32,
    lamp: Point3<f32>,
    eye: Point3<f32>,
) -> Option<Point3<f32>> {
    // Measured from the centre in radii, a point of the sphere is its own normal.
    let [lamp, eye] = [lamp, eye].map(|p| (p.cast::<f64>() - center.cast()) / f64::from(radius));
    let cosine = |n: Vector3<f64>, to: Vector3<f64>| n.dot(&(to - n).normalize());

    // Under the lamp N·L is the larger, and under the eye N·V. Keep halving the arc between.
    let (mut lamp_side, mut eye_side) = (lamp.normalize(), eye.normalize());
    for _ in 0..30 {
        let n = (lamp_side + eye_side).normalize();
        if cosine(n, lamp) > cosine(n, eye) { lamp_side = n } else { eye_side = n }
    }
    let seen = radius > 0.0 && cosine(eye_side, lamp) > 0.0 && cosine(eye_side, eye) > 0.0;
    seen.then(|| center + eye_side.cast() * radius)
}

//! A camera and lights for a scene that leaves them out.

use crate::geometry::Bounds;
use crate::math::{Point3, Vector3, direction_of, unit};
use crate::render::{Camera, CameraError, Lens, Light, Rgb};

/// The colour behind a scene that names none.
pub const BACKGROUND: Rgb = Rgb::new(0.012, 0.014, 0.02);

/// A [`Camera`] in which anything may be left open, to be fitted to what it looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// If open: to the right of the front and a little above, far enough to see everything.
    pub eye: Option<Point3<f32>>,
    /// If open: the middle of the scene.
    pub target: Option<Point3<f32>>,
    /// The direction that appears upright.
    pub up: Vector3<f32>,
    /// The projection.
    pub lens: Lens,
    /// If open: just before the scene.
    pub near: Option<f32>,
    /// If open: just beyond it.
    pub far: Option<f32>,
}

impl Default for Viewpoint {
    fn default() -> Self {
        let Camera { up, lens, .. } = Camera::default();
        Self { eye: None, target: None, up, lens, near: None, far: None }
    }
}

impl Viewpoint {
    /// The camera for a scene within `bounds`, and a picture whose width over height is `aspect`.
    pub fn camera(&self, bounds: Bounds, aspect: f32) -> Result<Camera, CameraError> {
        let target = self.target.unwrap_or(bounds.center());
        let eye = self.eye.unwrap_or_else(|| target + self.standing_back(bounds, target, aspect));
        let camera = Camera { up: self.up, lens: self.lens, ..Camera::looking_at(eye, target) };
        // A lens that cannot work would otherwise be reported as the eye that it led to.
        Camera { lens: self.lens, ..Camera::default() }.projection(aspect)?;
        let camera = self.with_depth_range(camera, bounds)?;
        camera.world_to_clip(aspect)?;
        Ok(camera)
    }

    /// Gives a camera this viewpoint's `near` and `far`, fitting whichever is open.
    pub fn with_depth_range(&self, camera: Camera, bounds: Bounds) -> Result<Camera, CameraError> {
        let (near, far) = camera.depth_range_for(bounds)?;
        let far = self.far.unwrap_or(far.max(self.near.unwrap_or(0.0) * 2.0));
        let near = self.near.unwrap_or(if far > 0.0 { near.min(far / 2.0) } else { near });
        Ok(Camera { near, far, ..camera })
    }

    /// The offset from the target at which a sphere round the scene just fits the picture.
    fn standing_back(&self, bounds: Bounds, target: Point3<f32>, aspect: f32) -> Vector3<f32> {
        let radius = bounds.radius() + (bounds.center() - target).cast::<f64>().norm() as f32;
        let radius = if radius > 0.0 { radius } else { 1.0 };
        let distance = match self.lens {
            Lens::Perspective { fov } => {
                radius / ((fov / 2.0).tan() * aspect.min(1.0)).atan().sin()
            }
            Lens::Orthographic { .. } => 3.0 * radius,
        };
        let up = direction_of(self.up).unwrap_or(Vector3::y());
        let front = if up.z.abs() < 0.9 { Vector3::z() } else { -Vector3::y() };
        let right = unit(up.cross(&front));
        unit(right * 0.55 + up * 0.4 + right.cross(&up)) * distance
    }
}

/// Lights that show any shape well from this camera: a warm key light over the viewer's left
/// shoulder, a cool fill from the right, and a little ambient.
pub fn studio_lights(camera: &Camera) -> Vec<Light> {
    let [right, up, back] = camera.axes().unwrap_or([Vector3::x(), Vector3::y(), Vector3::z()]);
    vec![
        Light::Ambient(Rgb::new(0.09, 0.09, 0.11)),
        Light::distant(Rgb::new(0.8, 0.76, 0.7), right * 0.6 - up * 0.7 - back * 0.7),
        Light::distant(Rgb::new(0.12, 0.14, 0.19), -right + up * 0.2 - back * 0.3),
    ]
}

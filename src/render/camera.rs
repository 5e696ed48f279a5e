//! The camera: from the world to clip space.
//!
//! ```text
//! model ──▶ world ──view──▶ view space ──projection──▶ clip space ──÷ w──▶ the cube [−1, 1]³
//! ```
//!
//! In *view space* the eye is at the origin and looks down −z, with y up. The projection takes
//! everything that the camera sees to `−w ≤ x, y, z ≤ w`, with the near plane at `z = −w`.

mod depth;
mod frustum;
mod screen;

use std::f32::consts::{FRAC_PI_4, PI};

pub use depth::{DepthRange, F32_STEP};
pub use frustum::Frustum;
pub use screen::{normalised, unproject, viewport};

use super::Size;
use crate::geometry::{Bounds, Ray};
use crate::math::{
    Matrix3, Matrix4, Point2, Point3, Vector3, affine, direction_of, to_homogeneous, unit,
};

/// Why a camera cannot take a picture.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CameraError {
    /// A number is infinite or NaN, or so extreme that the matrices overflow.
    #[error("the camera's numbers must be finite, and small enough to multiply")]
    NotFinite,
    /// There is no line of sight.
    #[error("`eye` and `target` are the same point, so the camera looks nowhere")]
    EyeAtTarget,
    /// Nothing says which way up the picture is.
    #[error("`up` is zero or lies along the line of sight: choose an `up` that points across it")]
    UpAlongSight,
    /// The depth range is empty.
    #[error("`near` ({0}) must be less than `far` ({1})")]
    NearNotBeforeFar(f32, f32),
    /// A perspective camera cannot see from its own eye.
    #[error("`near` ({0}) must be greater than 0 for a perspective camera")]
    NearNotPositive(f32),
    /// The field of view is not an angle that a flat picture can hold.
    #[error("`fov` ({:.1}°) must be between 0° and 180°", .0.to_degrees())]
    FieldOfView(f32),
    /// An orthographic camera sees nothing.
    #[error("`ortho_height` ({0}) must be greater than 0")]
    Height(f32),
}

/// How the camera flattens space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Lines of sight meet at the eye, so far things look small.
    Perspective {
        /// The angle from the bottom of the picture to its top.
        fov: f32,
    },
    /// Lines of sight are parallel.
    Orthographic {
        /// How much of the world the picture spans, from bottom to top.
        height: f32,
    },
}

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where the camera is.
    pub eye: Point3<f32>,
    /// The point that appears in the middle of the picture.
    pub target: Point3<f32>,
    /// A direction that appears upright. It need not be square to the line of sight.
    pub up: Vector3<f32>,
    /// The projection.
    pub lens: Lens,
    /// Nothing nearer than this is drawn. Depth is more precise the larger it is.
    pub near: f32,
    /// Nothing farther than this is drawn.
    pub far: f32,
}

/// The right, up and backward axes `[u, v, n]` of a camera, in the world (equation 6.1).
///
/// `n = unit(eye − target)`, `u = unit(up × n)`, `v = n × u`
pub fn camera_axes(
    eye: Point3<f32>,
    target: Point3<f32>,
    up: Vector3<f32>,
) -> Result<[Vector3<f32>; 3], CameraError> {
    if !eye.iter().chain(target.iter()).chain(&up).all(|c| c.is_finite()) {
        return Err(CameraError::NotFinite);
    }
    let n = direction_of(eye - target).ok_or(CameraError::EyeAtTarget)?;
    let across = direction_of(up).unwrap_or_default().cross(&n);
    if across.norm() < 1e-6 {
        return Err(CameraError::UpAlongSight);
    }
    let u = unit(across);
    Ok([u, n.cross(&u), n])
}

/// The viewing transform, from the world to the frame with axes `u`, `v`, `n` and origin `eye`
/// (equation 6.2).
///
/// The camera is placed by a rotation whose columns are those axes. The view undoes it, and the
/// inverse of a rotation is its transpose: `p ↦ [u v n]ᵀ (p − eye)`.
pub fn view_matrix(eye: Point3<f32>, axes: [Vector3<f32>; 3]) -> Matrix4<f32> {
    let turn = Matrix3::from_columns(&axes).transpose();
    affine(turn, -(turn * eye.coords))
}

/// The perspective projection, from view space to clip space (equation 6.4).
///
/// At a distance `d = −z` the view reaches `d tan(fov/2)` above its middle, so a point's height in
/// the picture is `zoom × y/d`, with `zoom = 1/tan(fov/2)`. A matrix cannot divide, so its last row
/// copies `d` into `w`, and the division comes later.
///
/// The third row is `A z + B`, which gives the depth `−A + B/d`. Asking for −1 at `d = near` and 1
/// at `d = far` is two equations, solved for `A` and `B` below. On any plane `1/d` is linear in the
/// picture's x and y, and therefore so is depth.
#[rustfmt::skip]
pub fn perspective(fov: f32, aspect: f32, near: f32, far: f32) -> Matrix4<f32> {
    let zoom = 1.0 / (fov / 2.0).tan();
    let a = (far + near) / (near - far);
    let b = 2.0 * near * (far / (near - far));
    Matrix4::new(
        zoom / aspect, 0.0,   0.0, 0.0,
        0.0,           zoom,  0.0, 0.0,
        0.0,           0.0,   a,   b,
        0.0,           0.0,  -1.0, 0.0,
    )
}

/// The orthographic projection, from view space to clip space (equation 6.3).
///
/// It scales and shifts a box onto the cube, and leaves `w = 1`. The box is `height` high and
/// `aspect` times as wide.
#[rustfmt::skip]
pub fn orthographic(height: f32, aspect: f32, near: f32, far: f32) -> Matrix4<f32> {
    let zoom = 2.0 / height;
    let a = 2.0 / (near - far);
    let b = (far + near) / (near - far);
    Matrix4::new(
        zoom / aspect, 0.0,  0.0, 0.0,
        0.0,           zoom, 0.0, 0.0,
        0.0,           0.0,  a,   b,
        0.0,           0.0,  0.0, 1.0,
    )
}

impl Camera {
    /// A perspective camera with a 45° view and y up. It sees from a hundredth of the distance to
    /// its target to a hundred times that distance.
    pub fn looking_at(eye: impl Into<Point3<f32>>, target: impl Into<Point3<f32>>) -> Self {
        let (eye, target) = (eye.into(), target.into());
        let distance = (eye - target).cast::<f64>().norm() as f32;
        let (near, far) = (distance / 100.0, distance * 100.0);
        Self {
            eye,
            target,
            up: Vector3::y(),
            lens: Lens::Perspective { fov: FRAC_PI_4 },
            near,
            far,
        }
    }

    /// The camera's right, up and backward axes in the world: see [`camera_axes`].
    pub fn axes(&self) -> Result<[Vector3<f32>; 3], CameraError> {
        camera_axes(self.eye, self.target, self.up)
    }

    /// The matrix from view space to clip space, for a picture whose width over height is `aspect`.
    pub fn projection(&self, aspect: f32) -> Result<Matrix4<f32>, CameraError> {
        let Self { near, far, .. } = *self;
        match self.lens {
            Lens::Perspective { fov } if fov <= 0.0 || fov >= PI => {
                Err(CameraError::FieldOfView(fov))
            }
            Lens::Perspective { .. } if near <= 0.0 => Err(CameraError::NearNotPositive(near)),
            Lens::Orthographic { height } if height <= 0.0 => Err(CameraError::Height(height)),
            _ if near >= far => Err(CameraError::NearNotBeforeFar(near, far)),
            Lens::Perspective { fov } => Ok(perspective(fov, aspect, near, far)),
            Lens::Orthographic { height } => Ok(orthographic(height, aspect, near, far)),
        }
    }

    /// The matrix from the world to clip space.
    pub fn world_to_clip(&self, aspect: f32) -> Result<Matrix4<f32>, CameraError> {
        let view = view_matrix(self.eye, self.axes()?);
        let matrix = self.projection(aspect)? * view;
        if matrix.iter().all(|c| c.is_finite()) { Ok(matrix) } else { Err(CameraError::NotFinite) }
    }

    /// How much of the world the picture spans from bottom to top, at `distance` ahead of the eye.
    pub fn height_at(&self, distance: f32) -> f32 {
        match self.lens {
            Lens::Perspective { fov } => 2.0 * distance * (fov / 2.0).tan(),
            Lens::Orthographic { height } => height,
        }
    }

    /// Where a point appears in a picture, in pixels, or `None` if it is nearer than `near`.
    pub fn project(&self, point: Point3<f32>, size: Size) -> Option<Point2<f32>> {
        let clip = to_homogeneous(&self.world_to_clip(size.aspect()).ok()?, point);
        (clip.z >= -clip.w).then(|| viewport((clip.xy() / clip.w).into(), size))
    }

    /// The line of sight through a place in the picture, given in pixels.
    pub fn ray(&self, place: Point2<f32>, size: Size) -> Result<Ray, CameraError> {
        let [u, v, n] = self.axes()?;
        let (width, height) = (size.width() as f32, size.height() as f32);
        let offset = u * (place.x - width / 2.0) + v * (height / 2.0 - place.y);
        let offset = offset * (self.height_at(1.0) / height);
        Ok(match self.lens {
            Lens::Perspective { .. } => Ray { origin: self.eye, direction: unit(offset - n) },
            Lens::Orthographic { .. } => Ray { origin: self.eye + offset, direction: -n },
        })
    }

    /// The `near` and `far` that take in all of `bounds`, with a little to spare.
    pub fn depth_range_for(&self, bounds: Bounds) -> Result<(f32, f32), CameraError> {
        let ahead = -self.axes()?[2];
        let distances = bounds.corners().map(|corner| ahead.dot(&(corner - self.eye)));
        let nearest = distances.into_iter().fold(f32::INFINITY, f32::min);
        let farthest = distances.into_iter().fold(0.0, f32::max);
        let to_target = ahead.dot(&(self.target - self.eye));
        let far = 1.05 * farthest.max(to_target);
        // From inside the bounds, `near` is a trade: too large cuts what is close, and too small
        // leaves depth no precision far away.
        let least = (far / 10_000.0).min(to_target / 10.0);
        Ok(((0.95 * nearest.min(to_target)).max(least), far))
    }
}

impl Default for Camera {
    /// Looks at the origin from 3 units along z.
    fn default() -> Self {
        Self::looking_at([0.0, 0.0, 3.0], [0.0, 0.0, 0.0])
    }
}

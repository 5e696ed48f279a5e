//! The environment: everything that is too far away for its place to matter, as one picture.
//!
//! The picture is a panorama, with longitude across and latitude up. Its middle is the view along
//! −z, and its top row is straight up. A mirror shows the part that the line of sight bounces to,
//! and the sky the part that the line of sight runs on to.

use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use super::{
    Camera, Corner, Filter, Lens, Pixel, Rgba, Sampler, Settings, Shader, Texture, Transforms,
    Vertex, Wrap,
};
use crate::geometry::Mesh;
use crate::math::fast::atan2;
use crate::math::{Matrix3, Matrix4, Vector2, Vector3, Vector4, affine};

/// Where a panorama shows a direction of any length (equation 13.5).
///
/// `u = ½ + longitude / 2π` and `v = ½ + latitude / π`
#[inline(always)]
pub fn panorama_uv(direction: Vector3<f32>) -> Vector2<f32> {
    let (x, y, z) = (direction.x, direction.y, direction.z);
    let (longitude, latitude) = (atan2(x, -z), atan2(y, (x * x + z * z).sqrt()));
    Vector2::new(0.5 + longitude * (1.0 / TAU), 0.5 + latitude * (1.0 / PI))
}

/// The unit direction that a panorama shows at `uv`. It undoes [`panorama_uv`].
pub fn panorama_direction(uv: Vector2<f32>) -> Vector3<f32> {
    let (longitude, latitude) = (TAU * (uv.x - 0.5), PI * (uv.y - 0.5));
    Vector3::new(
        latitude.cos() * longitude.sin(),
        latitude.sin(),
        -latitude.cos() * longitude.cos(),
    )
}

/// A panorama, as a surface of some roughness mirrors it.
#[derive(Clone, Copy, Debug)]
pub struct Environment<'a> {
    pub(super) sampler: Sampler<'a>,
    pub(super) footprint: f32,
}

impl<'a> Environment<'a> {
    /// `blur` is the angle in radians over which the picture is averaged.
    pub fn new(panorama: &'a Texture, blur: f32) -> Self {
        let texels = blur / TAU * panorama.size().width() as f32;
        let filter = if texels > 1.0 { Filter::Trilinear } else { Filter::Bilinear };
        // It joins up all round, but the top does not join the bottom.
        let sampler = Sampler { texture: panorama, filter, wrap: [Wrap::Repeat, Wrap::Clamp] };
        Self { sampler, footprint: texels * texels }
    }

    /// The colour at a place that [`panorama_uv`] gave.
    pub fn at(&self, uv: Vector2<f32>) -> Rgba {
        self.sampler.sample(uv, self.footprint)
    }
}

/// Draws the sky on a [`BACKDROP`] that fills the picture, behind everything else.
///
/// It is a mirror whose normal is zero. Then `2 (N·V) N − V` is `−V`, and the line of sight goes straight on.
pub(super) struct Sky;

/// The square from −1 to 1.
pub(super) static BACKDROP: LazyLock<Mesh> = LazyLock::new(|| Mesh {
    positions: [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
        .map(|[x, y]| [x, y, 0.0].into())
        .into(),
    normals: vec![Vector3::zeros(); 4],
    triangles: vec![[0, 1, 2], [0, 2, 3]],
    ..Mesh::default()
});

impl Sky {
    /// Stands the backdrop across the view. Parallel lines of sight would all show one point of the
    /// sky, so an orthographic camera is given the usual lens for it.
    pub fn place(camera: &Camera, [u, v, n]: [Vector3<f32>; 3], aspect: f32) -> Matrix4<f32> {
        let lens = if matches!(camera.lens, Lens::Perspective { .. }) {
            *camera
        } else {
            Camera::default()
        };
        let distance = 1.0 + camera.eye.coords.amax();
        let half = lens.height_at(distance) / 2.0;
        affine(
            Matrix3::from_columns(&[u * half * aspect, v * half, n]),
            camera.eye.coords - n * distance,
        )
    }
}

impl Shader for Sky {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        Settings { reflection: Some(0.0), ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let on_far_plane = Vector4::new(vertex.position.x, vertex.position.y, 1.0, 1.0);
        (Corner { clip: on_far_plane, ..transforms.place(vertex) }, ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        pixel.reflection.opaque()
    }
}

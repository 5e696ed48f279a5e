//! Shaders: the two steps of the pipeline that you program.
//!
//! ```text
//!              your vertex function            the pipeline           your pixel function
//! Vertex ──▶ ┬─ Corner ──────────────▶ cover, light, read texture ──▶ Pixel ───┬──▶ Rgba
//!            └─ your Varying ────────▶ interpolate ─────────────────▶ Varying ─┘
//! ```
//!
//! Write both for one vertex and one pixel, in ordinary Rust. The tiled pipeline puts each in a
//! loop that the compiler turns into vector instructions. For that to work, mark them
//! `#[inline(always)]`, and keep them to arithmetic and `if`: use [`fast`](crate::math::fast) in
//! place of `powf` and `sin`. Anything else still gives the right picture, only more slowly.
//!
//! Lighting and texturing need loops and table look-ups, so, like a graphics card's texture unit,
//! the pipeline does them for you when your [`Settings`] ask.

use super::{Blend, Highlight, NormalMap, Rgb, Rgba, Sampler, Shading, Size, Varying};
use crate::math::{
    Matrix3, Matrix4, Point2, Point3, Vector2, Vector3, Vector4, to_homogeneous, transform_point,
    transform_vector, unit,
};
use crate::varying;

/// A vertex function and a pixel function. [`Material`](super::Material) is the built-in one.
///
/// This one paints a surface by its normal:
///
/// ```
/// use rasterbook::prelude::*;
///
/// struct Normals;
///
/// impl Shader for Normals {
///     type Varying = Vector3<f32>;
///
///     #[inline(always)]
///     fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Vector3<f32>) {
///         let corner = transforms.place(vertex);
///         (corner, corner.normal)
///     }
///
///     #[inline(always)]
///     fn pixel(&self, _: Pixel, normal: Vector3<f32>) -> Rgba {
///         (Rgb::from(unit(normal)) * 0.5 + Rgb::gray(0.5)).opaque()
///     }
/// }
///
/// let sphere = shapes::sphere(32);
/// let mut frame = Frame::new(Camera::default());
/// frame.draw(&sphere, Normals);
/// let image = frame.to_image(Size::new(65, 65)?)?;
/// assert_eq!(image.pixel(32, 32) & 0xFF, 255); // The middle faces +z, which is blue.
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Shader: Sync {
    /// What the vertex function hands to the pixel function, in at most 16 floats.
    type Varying: Varying;

    /// What the pipeline should do round the two functions.
    fn settings(&self) -> Settings<'_> {
        Settings::default()
    }

    /// Places one vertex. Most shaders call [`Transforms::place`], perhaps after moving it.
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Self::Varying);

    /// The colour of one pixel, in linear light.
    fn pixel(&self, pixel: Pixel, varying: Self::Varying) -> Rgba;

    /// Whether [`pixel`](Self::pixel) looks at [`Pixel::place`]. If it does not, a triangle whose
    /// pixels are all given the same is shaded only once.
    fn reads_place(&self) -> bool {
        true
    }
}

impl<S: Shader> Shader for &S {
    type Varying = S::Varying;

    fn settings(&self) -> Settings<'_> {
        S::settings(self)
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, S::Varying) {
        S::vertex(self, vertex, transforms)
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, varying: S::Varying) -> Rgba {
        S::pixel(self, pixel, varying)
    }
}

/// What a shader asks of the pipeline. By default: unlit, untextured, opaque and one-sided.
#[derive(Clone, Copy, Debug)]
pub struct Settings<'a> {
    /// Where the frame's lights are evaluated for [`Pixel::diffuse`] and [`Pixel::specular`].
    /// A mesh without normals can only be lit flat, and is.
    pub shading: Shading,
    /// How tight highlights are, or `None` to compute none.
    pub shininess: Option<f32>,
    /// Their formula.
    pub highlight: Highlight,
    /// What to read for [`Pixel::texel`].
    pub texture: Option<Sampler<'a>>,
    /// What tilts the normal. With it, all lights are worked out at each pixel. It is filtered and
    /// wrapped as the texture is.
    pub relief: Option<&'a NormalMap>,
    /// The angle over which [`Pixel::reflection`] is blurred, or `None` to compute none.
    pub reflection: Option<f32>,
    /// How the result joins the picture.
    pub blend: Blend,
    /// Whether to draw triangles from behind too, lit on that side, instead of culling them.
    pub two_sided: bool,
}

impl Default for Settings<'_> {
    fn default() -> Self {
        let (shading, blend) = (Shading::Unlit, Blend::Opaque);
        Self {
            shading,
            shininess: None,
            highlight: Highlight::Phong,
            texture: None,
            relief: None,
            reflection: None,
            blend,
            two_sided: false,
        }
    }
}

/// A vertex as its mesh stores it, in the model's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    /// Where it is.
    pub position: Point3<f32>,
    /// The surface's normal there, or zero if the mesh has none.
    pub normal: Vector3<f32>,
    /// Its texture coordinate, or zero.
    pub uv: Vector2<f32>,
    /// Its colour, or white.
    pub color: Rgba,
}
varying!(Vertex { position: Point3<f32>, normal: Vector3<f32>, uv: Vector2<f32>, color: Rgba });

impl Default for Vertex {
    #[inline(always)]
    fn default() -> Self {
        let (normal, uv) = (Vector3::new(0.0, 0.0, 0.0), Vector2::new(0.0, 0.0));
        Self { position: Point3::new(0.0, 0.0, 0.0), normal, uv, color: Rgb::WHITE.opaque() }
    }
}

/// A vertex after the vertex function has placed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Its place in clip space, which decides where it is drawn.
    pub clip: Vector4<f32>,
    /// Its place in the world, for lighting.
    pub position: Point3<f32>,
    /// Its unit normal in the world, for lighting.
    pub normal: Vector3<f32>,
    /// Where to read the texture.
    pub uv: Vector2<f32>,
    /// Its colour. Only a mesh that has colours passes this on to [`Pixel::color`].
    pub color: Rgba,
}
varying!(Corner {
    clip: Vector4<f32>,
    position: Point3<f32>,
    normal: Vector3<f32>,
    uv: Vector2<f32>,
    color: Rgba,
});

/// What the pipeline knows about one pixel of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pixel {
    /// Its column and row in the picture.
    pub place: Point2<f32>,
    /// The mesh's colour there, or white.
    pub color: Rgba,
    /// The texture's colour there, or white.
    pub texel: Rgba,
    /// The ambient light, or black if unlit.
    pub ambient: Rgb,
    /// The sum of the lights' diffuse terms, or white if unlit.
    pub diffuse: Rgb,
    /// The sum of their specular terms, or black if unlit.
    pub specular: Rgb,
    /// What a mirror would show: the frame's sky, or else its background. Black unless asked for.
    pub reflection: Rgb,
}

/// Where a mesh stands and how the camera sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transforms {
    /// From the model's frame to the world.
    pub model_to_world: Matrix4<f32>,
    /// From the model's frame to clip space: projection × view × model.
    pub model_to_clip: Matrix4<f32>,
    /// Takes the model's normals to the world.
    pub normal_to_world: Matrix3<f32>,
    /// Where the camera is, in the world.
    pub eye: Point3<f32>,
    /// The size of the picture.
    pub size: Size,
    /// Subtracting this from a clip-space z brings a point nearer by the width of one pixel.
    pub depth_per_pixel: f32,
    /// The clip-space w of every point on the near plane.
    pub w_at_near: f32,
}

impl Transforms {
    /// The usual work of a vertex function.
    #[inline(always)]
    pub fn place(&self, vertex: Vertex) -> Corner {
        Corner {
            clip: to_homogeneous(&self.model_to_clip, vertex.position),
            position: transform_point(&self.model_to_world, vertex.position),
            normal: unit(transform_vector(&self.normal_to_world, vertex.normal)),
            uv: vertex.uv,
            color: vertex.color,
        }
    }
}

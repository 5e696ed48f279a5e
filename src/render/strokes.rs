//! Lines and points in 3D.
//!
//! A line is a rectangle, and a point a small polygon, whose widths are measured in pixels. A
//! vertex function spreads their corners out on the screen. From there on they are ordinary
//! triangles, so they are clipped, hidden by nearer things and hide farther ones.

use std::borrow::Cow;
use std::f32::consts::PI;

use super::{Blend, Corner, Frame, Pixel, Rgba, Settings, Shader, Transforms, Vertex};
use crate::geometry::Mesh;
use crate::math::{Lanes, Point3, Vector2, Vector4, lerp, to_homogeneous};

/// A straight line between two points of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// One end.
    pub from: Point3<f32>,
    /// The other.
    pub to: Point3<f32>,
    /// Its colour.
    pub color: Rgba,
}

/// A point of the world, drawn as a spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dot {
    /// Its centre.
    pub position: Point3<f32>,
    /// Its colour.
    pub color: Rgba,
}

impl<'a> Frame<'a> {
    /// Adds lines `width` pixels wide. If any is translucent, all are blended.
    pub fn lines(
        &mut self,
        segments: impl IntoIterator<Item = Segment>,
        width: f32,
    ) -> &mut super::Draw<'a> {
        // Each corner carries both ends (the second in place of a normal), and in `uv` its side
        // of the line and its end.
        let mut mesh = Mesh::default();
        for Segment { from, to, color } in segments {
            let corners = [(-1.0, 0.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0)];
            push_polygon(
                &mut mesh,
                from,
                color,
                corners.map(|(side, end)| Vector2::new(side, end)).iter(),
            );
            mesh.normals.extend([to.coords; 4]);
        }
        let shader = LineShader(Pen::new(&mesh, width));
        self.add(Cow::Owned(mesh), Box::new(shader)).named("lines").without_shadow()
    }

    /// Adds round spots `width` pixels across. If any is translucent, all are blended.
    pub fn points(
        &mut self,
        dots: impl IntoIterator<Item = Dot>,
        width: f32,
    ) -> &mut super::Draw<'a> {
        // A regular polygon round the unit circle. For the smallest spots that is an upright
        // square, so that a spot one pixel wide lights exactly one pixel.
        let sides = 4 * (width / 2.5).within(1.0, 8.0).ceil() as usize;
        let half_step = PI / sides as f32;
        let outline: Vec<_> = (0..sides)
            .map(|k| ((2 * k + 1) as f32 * half_step).sin_cos())
            .map(|(sin, cos)| Vector2::new(cos, sin) / half_step.cos())
            .collect();
        let mut mesh = Mesh::default();
        for Dot { position, color } in dots {
            push_polygon(&mut mesh, position, color, outline.iter());
        }
        let shader = PointShader(Pen::new(&mesh, width));
        self.add(Cow::Owned(mesh), Box::new(shader)).named("points").without_shadow()
    }
}

/// Adds a fan whose corners all stand at `position`, and differ in their `uv`.
fn push_polygon(
    mesh: &mut Mesh,
    position: Point3<f32>,
    color: Rgba,
    uvs: std::slice::Iter<Vector2<f32>>,
) {
    let (first, count) = (mesh.positions.len() as u32, uvs.len());
    mesh.triangles.extend((2..count as u32).map(|k| [first, first + k - 1, first + k]));
    mesh.positions.extend(std::iter::repeat_n(position, count));
    mesh.colors.extend(std::iter::repeat_n(Vector4::from(color), count));
    mesh.uvs.extend(uvs);
}

/// What lines and points have in common.
struct Pen {
    width: f32,
    blend: Blend,
}

impl Pen {
    fn new(mesh: &Mesh, width: f32) -> Self {
        let opaque = mesh.colors.iter().all(|color| color.w >= 1.0);
        Self {
            width: width.at_least(0.0),
            blend: if opaque { Blend::Opaque } else { Blend::Alpha },
        }
    }

    fn settings(&self) -> Settings<'static> {
        Settings { blend: self.blend, two_sided: true, ..Settings::default() }
    }

    /// Moves a clip-space point across the screen by `offset` half-widths. It also brings it nearer
    /// by a little more than its width, so that a stroke drawn on a surface does not sink into it.
    #[inline(always)]
    fn spread(&self, clip: Vector4<f32>, offset: Vector2<f32>, to: &Transforms) -> Vector4<f32> {
        // Clip space is 2 w across, so half of `width` pixels is `width w / side` of it.
        let reach = self.width * clip.w;
        // The near plane, z = −w, is as near as it may come.
        let nearer = (clip.z - (self.width + 1.0) * to.depth_per_pixel).at_least(-clip.w);
        Vector4::new(
            clip.x + offset.x * reach / to.size.width() as f32,
            clip.y + offset.y * reach / to.size.height() as f32,
            nearer.at_most(clip.z),
            clip.w,
        )
    }
}

struct PointShader(Pen);

impl Shader for PointShader {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        self.0.settings()
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let center = transforms.place(vertex);
        (Corner { clip: self.0.spread(center.clip, vertex.uv, transforms), ..center }, ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        pixel.color
    }
}

struct LineShader(Pen);

impl Shader for LineShader {
    type Varying = ();

    fn settings(&self) -> Settings<'_> {
        self.0.settings()
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, ()) {
        let corner = transforms.place(vertex);
        let (a, b) = (corner.clip, to_homogeneous(&transforms.model_to_clip, vertex.normal.into()));

        // An end behind the eye has no place on the screen, so cut the line at the near plane. A
        // line that is wholly behind it is left to the clipper.
        let (d_a, d_b) = (a.z + a.w, b.z + b.w);
        let (end, d_end) = if vertex.uv.y == 0.0 { (a, d_a) } else { (b, d_b) };
        let mut crossing = lerp(a, b, d_a / (d_a - d_b));
        // Two of its coordinates are known exactly, however far away the ends were.
        (crossing.z, crossing.w) = (-transforms.w_at_near, transforms.w_at_near);
        let end = if d_end < 0.0 && d_a * d_b < 0.0 { crossing } else { end };

        // The line's direction on the screen is b/w_b − a/w_a. Multiplied by w_a w_b, it needs no
        // division and is the same for every part of the line.
        let along = Vector2::new(
            (b.x * a.w - a.x * b.w) * transforms.size.width() as f32,
            (b.y * a.w - a.y * b.w) * transforms.size.height() as f32,
        );
        // Scale it to between 1 and √2 before squaring. A line seen end on stays zero.
        let along = along / along.x.abs().at_least(along.y.abs()).at_least(f32::MIN_POSITIVE);
        let across = Vector2::new(-along.y, along.x) / along.dot(&along).at_least(1.0).sqrt();
        (Corner { clip: self.0.spread(end, across * vertex.uv.x, transforms), ..corner }, ())
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, (): ()) -> Rgba {
        pixel.color
    }
}

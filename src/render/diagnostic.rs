//! Pictures of what the pipeline knows, in place of the colour that it makes of it.

use std::borrow::Cow;

use super::job::Job;
use super::light::facet;
use super::plain;
use super::samples::Samples;
use super::{
    Blend, CameraError, Corner, Frame, Pixel, Rgb, Rgba, Segment, Settings, Shader, Size,
    Transforms, Vertex,
};
use crate::geometry::Mesh;
use crate::math::{Lanes, Vector2, Vector3, lerp, unit};

/// Something to show in place of a frame's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Diagnostic {
    /// Distance ahead of the eye: white is the nearest, and dark blue the farthest.
    Depth,
    /// The world's normal: red is +x, green is +y and blue is +z.
    Normals,
    /// Texture coordinates: red is u and green is v, with eight squares to a unit.
    Uvs,
    /// The edges of the triangles that can be seen.
    Wireframe,
    /// How many triangles cover each pixel: dull blue for one, bright blue for four, and white for sixteen.
    Overdraw,
}

impl Diagnostic {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Depth, Self::Normals, Self::Uvs, Self::Wireframe, Self::Overdraw];

    /// How to read the picture.
    pub fn legend(self) -> &'static str {
        match self {
            Self::Depth => "Depth: white is nearest, dark blue farthest",
            Self::Normals => "Normals: red is +x, green +y, blue +z",
            Self::Uvs => "UVs: red is u, green is v",
            Self::Wireframe => "Wireframe: the triangles that can be seen",
            Self::Overdraw => "Overdraw: dull blue is 1 triangle, bright blue 4, white 16",
        }
    }
}

impl Frame<'_> {
    /// A frame of the same triangles, where their vertex functions put them in a picture of this
    /// size, that shows something other than their colour. All count as opaque.
    pub fn diagnostic(&self, kind: Diagnostic, size: Size) -> Result<Frame<'static>, CameraError> {
        let jobs = self.jobs(size, &[])?;
        let jobs = &jobs.iter().filter(|job| job.number < self.draws.len()).collect::<Vec<_>>();
        let meshes: Vec<Mesh> = jobs.iter().map(|job| placed(job, kind)).collect();

        let ahead = -self.camera.axes()?[2];
        let distances =
            meshes.iter().flat_map(Mesh::positions).map(|p| ahead.dot(&(p - self.camera.eye)));
        let distances =
            distances.map(|distance| distance.within(self.camera.near, self.camera.far));
        let range =
            distances.fold([f32::MAX, f32::MIN], |[least, most], d| [least.min(d), most.max(d)]);

        let mut frame = Frame::new(self.camera);
        (frame.background, frame.samples) = (self.background.map(|_| Rgb::BLACK), self.samples);
        for (job, mesh) in jobs.iter().zip(meshes) {
            let shader = Shown { kind, ahead, range, two_sided: job.settings.two_sided };
            frame.add(Cow::Owned(mesh), Box::new(shader));
        }
        if kind == Diagnostic::Wireframe {
            frame.samples = Samples::Four;
            frame.lines(jobs.iter().flat_map(|job| wires(job)), 1.0);
        }
        Ok(frame)
    }
}

/// A job's mesh after its vertex function, in the world, with each clip-space place as a colour.
fn placed(job: &Job, kind: Diagnostic) -> Mesh {
    let mut corners: Vec<Corner>;
    let mut triangles = job.mesh.triangles().to_vec();
    if kind == Diagnostic::Normals && job.effects.faceted {
        corners = Vec::new();
        for (face, indices) in plain::faces(job).zip(&mut triangles) {
            let normal = facet(face.corners.map(|corner| corner.position), job.mirrored).1;
            *indices = [0, 1, 2].map(|k| corners.len() as u32 + k);
            corners.extend(face.corners.map(|corner| Corner { normal, ..corner }));
        }
    } else {
        corners = (0..job.mesh.positions().len())
            .map(|k| job.program.run_vertex(job.vertex(k), &job.transforms).0)
            .collect();
    }
    if job.mirrored {
        triangles.iter_mut().for_each(|indices| indices.reverse());
    }
    Mesh {
        positions: corners.iter().map(|corner| corner.position).collect(),
        normals: corners.iter().map(|corner| corner.normal).collect(),
        uvs: corners.iter().map(|corner| corner.uv).collect(),
        colors: corners.iter().map(|corner| corner.clip).collect(),
        triangles,
    }
}

/// The sides of a job's triangles, less those that are culled or fall between the pixels.
fn wires(job: &Job) -> impl Iterator<Item = Segment> {
    let picture = job.transforms.size.rect();
    let seen = move |face: &plain::Face| {
        plain::pieces(job, face).any(|piece| {
            !job.culls(piece.clockwise) && !piece.bounds(Samples::One).intersect(picture).is_empty()
        })
    };
    plain::faces(job).filter(seen).flat_map(|face| {
        let ([a, b, c], color) =
            (face.corners.map(|corner| corner.position), Rgb::new(0.9, 0.6, 0.2).opaque());
        [(a, b), (b, c), (c, a)].map(|(from, to)| Segment { from, to, color })
    })
}

/// Draws a [`placed`] mesh.
struct Shown {
    kind: Diagnostic,
    ahead: Vector3<f32>,
    /// The least and the greatest distance.
    range: [f32; 2],
    two_sided: bool,
}

impl Shader for Shown {
    /// How far through the range of distances it is, its normal, and its texture coordinate.
    type Varying = (f32, Vector3<f32>, Vector2<f32>);

    fn settings(&self) -> Settings<'_> {
        let blend = if self.kind == Diagnostic::Overdraw { Blend::Additive } else { Blend::Opaque };
        Settings { blend, two_sided: self.two_sided, ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Self::Varying) {
        let [least, most] = self.range;
        let far = (self.ahead.dot(&(vertex.position - transforms.eye)) - least)
            / (most - least).at_least(1e-30);
        (
            Corner { clip: vertex.color.into(), ..transforms.place(vertex) },
            (far, vertex.normal, vertex.uv),
        )
    }

    #[inline(always)]
    fn pixel(&self, _: Pixel, (far, normal, uv): Self::Varying) -> Rgba {
        // Squaring undoes most of sRGB's curve, so that equal steps of a value look equal.
        let even = |color: Rgb| color * color;
        let color = match self.kind {
            Diagnostic::Depth => {
                even(lerp(Rgb::WHITE, Rgb::new(0.04, 0.07, 0.22), far.within(0.0, 1.0)))
            }
            Diagnostic::Normals => even(Rgb::from(unit(normal)) * 0.5 + Rgb::gray(0.5)),
            Diagnostic::Uvs => {
                let fraction = |x: f32| x - x.floor();
                let odd = fraction(((8.0 * uv.x).floor() + (8.0 * uv.y).floor()) / 2.0);
                even(Rgb::new(fraction(uv.x), fraction(uv.y), 0.15 + 0.6 * odd))
            }
            Diagnostic::Wireframe => Rgb::new(0.015, 0.02, 0.035),
            Diagnostic::Overdraw => Rgb::new(0.0625, 0.125, 0.25),
        };
        color.opaque()
    }
}

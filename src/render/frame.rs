//! A frame: everything that goes into one picture.

use std::borrow::Cow;

use super::light::{Gloss, ambient};
use super::program::Program;
use super::{
    Blend, Camera, CameraError, Lens, Light, Rgb, Rgba, Settings, Shader, Shading, Size,
    Transforms, Vertex,
};
use crate::geometry::Mesh;
use crate::math::{Matrix4, mirrors, normal_matrix};

/// A camera, lights and a list of things to draw. It borrows its meshes, so it is cheap to make
/// anew for every picture.
///
/// Opaque things may be listed in any order. Blended things are drawn after all of them, in the
/// order listed, so list the farthest first. The triangles within one mesh are not sorted either.
pub struct Frame<'a> {
    /// The point of view.
    pub camera: Camera,
    /// The colour where nothing is drawn, or `None` to draw over what the image already holds.
    pub background: Option<Rgb>,
    /// The lights, any number of them.
    pub lights: Vec<Light>,
    draws: Vec<Draw<'a>>,
}

/// One mesh in a [`Frame`], with its shader and its place.
pub struct Draw<'a> {
    mesh: Cow<'a, Mesh>,
    program: Box<dyn Program + 'a>,
    model_to_world: Matrix4<f32>,
}

impl Draw<'_> {
    /// Places the mesh in the world by an affine transform.
    pub fn at(&mut self, model_to_world: Matrix4<f32>) {
        self.model_to_world = model_to_world;
    }
}

impl<'a> Frame<'a> {
    /// An empty frame with a black background and no lights.
    pub fn new(camera: Camera) -> Self {
        Self { camera, background: Some(Rgb::BLACK), lights: Vec::new(), draws: Vec::new() }
    }

    /// Adds a mesh, at the origin unless you go on to call [`Draw::at`].
    pub fn draw(&mut self, mesh: &'a Mesh, shader: impl Shader + 'a) -> &mut Draw<'a> {
        self.add(Cow::Borrowed(mesh), Box::new(shader))
    }

    pub(super) fn add(
        &mut self,
        mesh: Cow<'a, Mesh>,
        program: Box<dyn Program + 'a>,
    ) -> &mut Draw<'a> {
        self.draws.push_mut(Draw { mesh, program, model_to_world: Matrix4::identity() })
    }

    /// The draws as a pipeline takes them: the opaque ones, then the blended.
    pub(super) fn jobs(&self, size: Size) -> Result<Vec<Job<'_>>, CameraError> {
        let world_to_clip = self.camera.world_to_clip(size.aspect())?;

        // In perspective `z/w = −A + B/d`, so coming nearer by a fraction ε of the distance `d` adds
        // about `Bε/d`, which with `w = d` held is `Bε` in z. Without, z changes by `A` per unit.
        let projection = self.camera.projection(size.aspect())?;
        let (depth_per_step, w_at_near) = match self.camera.lens {
            Lens::Perspective { .. } => (-projection.m34, self.camera.near),
            Lens::Orthographic { .. } => (-projection.m33, 1.0),
        };
        let depth_per_pixel = depth_per_step * self.camera.height_at(1.0) / size.height() as f32;

        let ambient = ambient(&self.lights);
        let mut jobs = Vec::with_capacity(self.draws.len());
        for Draw { mesh, program, model_to_world } in &self.draws {
            let mut settings = program.asks();
            if mesh.normals().is_empty() && settings.shading != Shading::Unlit {
                settings.shading = Shading::Flat;
            }
            jobs.push(Job {
                mesh,
                program: program.as_ref(),
                settings,
                transforms: Transforms {
                    model_to_world: *model_to_world,
                    model_to_clip: world_to_clip * model_to_world,
                    normal_to_world: normal_matrix(model_to_world),
                    eye: self.camera.eye,
                    size,
                    depth_per_pixel,
                    w_at_near,
                },
                lights: &self.lights,
                gloss: settings
                    .shininess
                    .map(|shininess| Gloss::new(settings.highlight, shininess)),
                ambient: if settings.shading == Shading::Unlit { Rgb::BLACK } else { ambient },
                mirrored: mirrors(model_to_world),
            });
        }
        jobs.sort_by_key(|job| job.settings.blend != Blend::Opaque);
        Ok(jobs)
    }
}

/// A [`Draw`] with everything worked out that is the same for all its triangles.
pub(super) struct Job<'a> {
    pub mesh: &'a Mesh,
    pub program: &'a dyn Program,
    pub settings: Settings<'a>,
    pub transforms: Transforms,
    pub lights: &'a [Light],
    pub ambient: Rgb,
    pub gloss: Option<Gloss>,
    /// Whether the model's transform is a reflection, which reverses every triangle's winding.
    mirrored: bool,
}

impl Job<'_> {
    /// A vertex of the mesh, with defaults for the attributes that it lacks.
    pub fn vertex(&self, index: usize) -> Vertex {
        let blank = Vertex::default();
        Vertex {
            position: self.mesh.positions()[index],
            normal: self.mesh.normals().get(index).copied().unwrap_or(blank.normal),
            uv: self.mesh.uvs().get(index).copied().unwrap_or(blank.uv),
            color: self.mesh.colors().get(index).map_or(blank.color, |&c| Rgba::from(c)),
        }
    }

    /// Whether a triangle that winds this way on the screen shows us its back.
    #[inline(always)]
    fn sees_back(&self, clockwise: bool) -> bool {
        clockwise != self.mirrored
    }

    /// 1 if we see such a triangle's front, and −1 if its back.
    #[inline(always)]
    pub fn side_seen(&self, clockwise: bool) -> f32 {
        if self.sees_back(clockwise) { -1.0 } else { 1.0 }
    }

    /// Back-face culling. On a closed surface a back is always hidden, so drawing it is waste.
    #[inline(always)]
    pub fn culls(&self, clockwise: bool) -> bool {
        self.sees_back(clockwise) & !self.settings.two_sided
    }
}

//! The textbook pipeline: one triangle at a time, one pixel at a time, on one thread.
//!
//! ```text
//! for each mesh
//!     place its vertices
//!     for each triangle
//!         clip it, project it to the screen, and cull it if it faces away
//!         for each pixel that it covers
//!             if it is the nearest so far: shade it, and write it
//! ```
//!
//! The words:
//!
//! | | |
//! |---|---|
//! | *shader* | Two functions that come with a mesh. The *vertex function* places each vertex, and the *pixel function* picks each pixel's colour. See [`shader`](super::shader) |
//! | *corner* | A vertex once it has been placed |
//! | *clip space* | Coordinates (x, y, z, w) in which `w` is the distance ahead of the eye, so that dividing by it gives perspective. See [`camera`](super::camera) |
//! | to *clip* | To cut away the part of a triangle that is behind the eye or far outside the picture |
//! | *depth* | `z/w`. It grows with distance, from −1 at the nearest that the camera sees to 1 at the farthest |
//! | *normal* | The direction in which a surface faces. The more it points at a light, the brighter the surface. See [`light`](super::light) |
//! | *sample* | A point of a pixel at which coverage and depth are tested. Usually there is just one, the centre. See [`samples`](super::samples) |
//! | *texture* | A picture wrapped round a mesh. (u, v) is a place in it, and a *texel* one of its pixels |
//!
//! Nothing here is arranged for speed. The [tiled](super::tiled) pipeline calls the same formulas
//! in another order, and is tested against this one.

pub(super) mod effects;
pub(super) mod sprites;

use super::clip::Volume;
use super::job::Job;
use super::light::{Illumination, Surface, facet, illuminate};
use super::raster::{ScreenPoint, ScreenTriangle};
use super::samples::resolve;
use super::texture::footprint;
use super::varying::{Floats, mix, mix_floats};
use super::weights::{PixelWeights, Weights};
use super::{CameraError, Corner, Frame, Pixel, Rect, Rgb, Rgba, Sampler, Shading, Target, shadow};
use crate::math::{Point2, Point3, Vector2, Vector3};

/// The picture while it is being drawn: a colour and a depth for every sample, pixel by pixel.
pub(super) struct Buffers {
    /// The pixels that it holds, row by row: the whole picture, unless one pixel is being traced.
    pub area: Rect,
    /// Linear light: amounts that can be added and scaled. See [`color`](super::color).
    pub color: Vec<Rgb>,
    /// The *Z-buffer*: the depth of the nearest opaque surface drawn at each sample so far.
    pub depth: Vec<f32>,
}

impl Buffers {
    /// Starts with the background, infinitely far away, so that any surface is nearer.
    pub fn new(area: Rect, background: impl Iterator<Item = Rgb>, samples: usize) -> Self {
        let color: Vec<_> =
            background.flat_map(|color| std::iter::repeat_n(color, samples)).collect();
        Self { area, depth: vec![f32::INFINITY; color.len()], color }
    }
}

/// Draws a frame into an image.
pub fn render<'a>(frame: &Frame, target: impl Into<Target<'a>>) -> Result<(), CameraError> {
    let mut target = target.into();
    let (size, samples) = (target.size(), frame.samples.pattern().len());

    // A shadow map is a Z-buffer drawn from a light. What is farther than the depth there is in shadow.
    let mut shadow_maps = Vec::new();
    shadow::cast(frame, size, &mut shadow_maps, render_depths);

    let background = |old: &mut u32| frame.background.unwrap_or_else(|| Rgb::from_srgb(*old));
    let mut buffers = Buffers::new(size.rect(), target.rows().flatten().map(background), samples);

    // A job is one mesh with its shader. The opaque jobs come first, because a see-through surface
    // is mixed with what is behind it, and that must be finished by then.
    for job in &frame.jobs(size, &shadow_maps)? {
        draw_mesh(job, &mut buffers);
    }

    // Only now does linear light become the screen's sRGB.
    for (pixel, samples) in target.rows().flatten().zip(buffers.color.chunks(samples)) {
        *pixel = resolve(samples).to_srgb();
    }

    // Any sprites lie over the finished picture.
    for (pixel, layer) in target.rows().flatten().zip(sprites::layers(frame, size, &buffers)?) {
        *pixel = layer.over(Rgb::from_srgb(*pixel)).to_srgb();
    }
    Ok(())
}

/// Draws a shadow map. It is kept in an image, with the bits of a depth in place of each colour.
pub(super) fn render_depths(jobs: &[Job], mut target: Target) {
    let size = target.size();
    let mut buffers = Buffers::new(size.rect(), std::iter::repeat_n(Rgb::BLACK, size.area()), 1);
    jobs.iter().for_each(|job| draw_mesh(job, &mut buffers));
    for (pixel, depth) in target.rows().flatten().zip(buffers.depth) {
        *pixel = depth.to_bits();
    }
}

/// A triangle of the mesh, after the vertex function.
pub(super) struct Face {
    pub corners: [Corner; 3],
    /// Whatever else the vertex function attached to each corner, as a list of numbers.
    varyings: [Floats; 3],
}

/// Runs the vertex function once on each vertex, however many triangles share it.
pub(super) fn faces(job: &Job) -> impl Iterator<Item = Face> {
    let placed: Vec<(Corner, Floats)> = (0..job.mesh.positions().len())
        .map(|index| job.program.run_vertex(job.vertex(index), &job.transforms))
        .collect();
    job.mesh.triangles().iter().map(move |indices| Face {
        corners: indices.map(|index| placed[index as usize].0),
        varyings: indices.map(|index| placed[index as usize].1),
    })
}

/// A face on the screen. Most come through whole, as one piece.
pub(super) fn pieces(job: &Job, face: &Face) -> impl Iterator<Item = ScreenTriangle> {
    // Clip before dividing by w. What can be drawn is the view, with a wide margin at the sides.
    let size = job.transforms.size;
    let clipped = Volume::guard_band(size).clip_triangle(face.corners.map(|corner| corner.clip));
    clipped
        .into_iter()
        .map(move |piece| ScreenTriangle::new(piece.map(|clip| ScreenPoint::from_clip(clip, size))))
}

fn draw_mesh(job: &Job, buffers: &mut Buffers) {
    for face in faces(job) {
        for triangle in pieces(job, &face) {
            // Corners run anticlockwise seen from the front. If they look clockwise, this is the
            // triangle's back, which on a closed surface is hidden anyway.
            if !job.culls(triangle.clockwise) {
                draw_triangle(job, &face, &triangle, buffers);
            }
        }
    }
}

/// Draws `triangle`, which is the whole of `face` on the screen or a clipped piece of it.
pub(super) fn draw_triangle(
    job: &Job,
    face: &Face,
    triangle: &ScreenTriangle,
    buffers: &mut Buffers,
) {
    let (area, samples, blend) = (buffers.area, job.samples.pattern(), job.settings.blend);
    // Each sample's edges have its offset from the centre built in. The ramp gives the depth anywhere.
    let edges: Vec<_> = samples.iter().map(|&sample| triangle.edges(sample)).collect();
    let depth_ramp = triangle.depth();
    let shading = Shade::new(job, face, triangle);

    for (x, y) in triangle.bounds(job.samples).intersect(area).pixels() {
        let first = ((y - area.top) * area.width() + x - area.left) as usize * samples.len();
        let place = Point2::new(x as f32, y as f32);
        let mut shaded = None;

        for (k, sample) in samples.iter().enumerate() {
            // Coverage: is the sample inside all three edges? Each is negative on its outer side.
            if edges[k].iter().any(|edge| edge.at(x, y) < 0) {
                continue;
            }

            // The depth test. Each sample remembers how near its nearest surface so far is, and
            // turns away anything that is not nearer. So the nearest wins, in whatever order
            // triangles arrive and even where they pass through each other, and opaque things need
            // no sorting. (Of two at the very same depth, the first drawn stays.)
            let (index, (sample_x, sample_y)) = (first + k, sample.of(place.x, place.y));
            let depth = depth_ramp.at(sample_x, sample_y);
            if depth >= buffers.depth[index] {
                continue;
            }

            // One colour serves all the samples that the triangle wins in this pixel.
            let color = *shaded.get_or_insert_with(|| shading.color(place));
            buffers.color[index] = blend.apply(color, buffers.color[index]);

            // What can be seen through hides nothing, and leaves no depth.
            if blend.hides(color.alpha) {
                buffers.depth[index] = depth;
            }
        }
    }
}

/// What a triangle keeps in order to colour its pixels.
pub(super) struct Shade<'a> {
    job: &'a Job<'a>,
    face: &'a Face,
    clockwise: bool,
    pub weights: Weights,
    lighting: Lighting,
}

impl<'a> Shade<'a> {
    pub fn new(job: &'a Job, face: &'a Face, triangle: &ScreenTriangle) -> Self {
        let (size, clockwise) = (job.transforms.size, triangle.clockwise);
        // The weights give each corner's share of a pixel. They come from the whole face, so that clipping
        // changes nothing, and are measured from a pixel nearby to keep them precise.
        let origin = triangle.bounds(job.samples).intersect(size.rect()).top_left();
        let weights = Weights::new(face.corners.map(|corner| corner.clip), size, origin);
        Self {
            job,
            face,
            clockwise,
            weights,
            lighting: Lighting::new(job, &face.corners, clockwise),
        }
    }

    /// The colour at one pixel. The pixel function makes it: see `Material::pixel`.
    pub fn color(&self, place: Point2<f32>) -> Rgba {
        let shares = self.weights.at(place.x, place.y).shares;
        self.job.program.run_pixel(self.pixel(place), &mix_floats(self.face.varyings, shares))
    }

    /// All that the pipeline tells the pixel function.
    pub fn pixel(&self, place: Point2<f32>) -> Pixel {
        // Each corner has a share in this pixel: 1 at the corner itself, falling to 0 at the opposite
        // edge. `mix` is the weighted mean, share₀ × value₀ + share₁ × value₁ + share₂ × value₂.
        let (job, corners) = (self.job, self.face.corners);
        let shares = self.weights.at(place.x, place.y).shares;
        let white = Rgb::WHITE.opaque();

        let colored = !job.mesh.colors().is_empty();
        let color = if colored { mix(corners.map(|corner| corner.color), shares) } else { white };
        let texel = job.settings.texture.map_or(white, |sampler| self.read(sampler, place));

        // Ambient light is everywhere, diffuse light is scattered, and specular light is the highlight.
        let (mut light, mut reflection) = (self.lighting.at(job, shares), job.effects.backdrop);
        // Shadows, bumps and mirrors are chapter 13's. Without them, the light is complete.
        if job.effects.any() {
            let (smooth, bent) = self.surfaces(place);
            light = effects::add_lights(job, &smooth, &bent, light);
            reflection = effects::reflection(job, &bent);
        }
        let Illumination { diffuse, specular } = light;
        Pixel { place, color, texel, ambient: job.ambient, diffuse, specular, reflection }
    }

    /// The texture coordinate at a pixel, and the pixel's [`footprint`] in a texture.
    pub fn lookup(&self, sampler: Sampler, place: Point2<f32>) -> (Vector2<f32>, f32) {
        let PixelWeights { shares, w } = self.weights.at(place.x, place.y);
        let uvs = self.face.corners.map(|corner| corner.uv);
        let uv = mix(uvs, shares);
        // How fast u and v change from pixel to pixel says how many texels this pixel spans, and
        // so how many to average. In perspective those rates depend on the values here, and on w.
        let u_slopes = self.weights.slopes(uvs.map(|uv| uv.x)).at(uv.x, w);
        let v_slopes = self.weights.slopes(uvs.map(|uv| uv.y)).at(uv.y, w);
        (uv, footprint(u_slopes, v_slopes, sampler.texture.size()))
    }

    fn read(&self, sampler: Sampler, place: Point2<f32>) -> Rgba {
        let (uv, footprint) = self.lookup(sampler, place);
        sampler.sample(uv, footprint)
    }

    /// The surface at a pixel, before and after a texture of bumps has bent its normal.
    pub fn surfaces(&self, place: Point2<f32>) -> (Surface, Surface) {
        let shares = self.weights.at(place.x, place.y).shares;
        effects::surfaces(self.job, self.face, self.clockwise, shares, |sampler| {
            self.read(sampler, place)
        })
    }
}

/// What a triangle keeps in order to light its pixels.
///
/// Flat, Gouraud and Phong shading use one lighting formula, [`illuminate`]. They differ only in
/// where they evaluate it, and so in what is left to interpolate.
pub(super) enum Lighting {
    /// Flat shading: one result, from the face's own normal, serves every pixel. Facets show.
    Constant(Illumination),
    /// Gouraud shading: light the three corners, then interpolate the *light*.
    ///
    /// A corner's normal is not its face's. It is that of the curved surface that the mesh stands
    /// for, or the mean of the faces round it. Neighbouring faces then get the same light at the
    /// corners that they share, so it is continuous across their edge and the facets vanish. But a
    /// mean is never brighter than its brightest corner, so a highlight between corners is lost.
    AtCorners([Illumination; 3]),
    /// Phong shading: interpolate the *position and normal*, then light every pixel. It finds
    /// those highlights, and costs one evaluation a pixel instead of three a triangle.
    AtPixels([(Point3<f32>, Vector3<f32>); 3]),
}

impl Lighting {
    /// The work that is done once for the triangle.
    pub fn new(job: &Job, corners: &[Corner; 3], clockwise: bool) -> Self {
        // Light the side that we see: `side` is 1, or from behind −1, which reverses the normals.
        let side = job.side_seen(clockwise);
        let surfaces = corners.map(|corner| (corner.position, corner.normal * side));

        match job.settings.shading {
            Shading::Unlit => Self::Constant(Illumination::UNLIT),
            Shading::Flat => {
                Self::Constant(light(job, facet(corners.map(|corner| corner.position), clockwise)))
            }
            Shading::Gouraud => Self::AtCorners(surfaces.map(|surface| light(job, surface))),
            Shading::Phong => Self::AtPixels(surfaces),
        }
    }

    /// The work that is done for each pixel.
    pub fn at(&self, job: &Job, shares: [f32; 3]) -> Illumination {
        match *self {
            Self::Constant(illumination) => illumination,
            Self::AtCorners(illuminations) => mix(illuminations, shares),
            Self::AtPixels(surfaces) => light(job, mix(surfaces, shares)),
        }
    }
}

/// The light that leaves one point of a surface for the eye.
fn light(job: &Job, (position, normal): (Point3<f32>, Vector3<f32>)) -> Illumination {
    let surface = Surface::new(position, normal, job.transforms.eye);
    illuminate(job.lights, &surface, job.gloss)
}

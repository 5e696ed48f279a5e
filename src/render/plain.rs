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
//! | *texture* | A picture wrapped round a mesh. (u, v) is a place in it, and a *texel* one of its pixels |
//!
//! Nothing here is arranged for speed. The [tiled](super::tiled) pipeline calls the same formulas
//! in another order, and is tested against this one.

use super::clip::Volume;
use super::frame::Job;
use super::light::{Illumination, Surface, facet, illuminate};
use super::raster::{ScreenPoint, ScreenTriangle};
use super::texture::footprint;
use super::varying::{Floats, mix, mix_floats};
use super::weights::{PixelWeights, Weights};
use super::{Blend, CameraError, Corner, Frame, Pixel, Rgb, Rgba, Shading, Size, Target};
use crate::math::{Point2, Point3, Vector3};

/// The picture while it is being drawn: a colour and a depth for every pixel, row by row.
struct Buffers {
    size: Size,
    /// Linear light: amounts that can be added and scaled. See [`color`](super::color).
    color: Vec<Rgb>,
    /// The *Z-buffer*: the depth of the nearest opaque surface drawn at each pixel so far.
    depth: Vec<f32>,
}

/// Draws a frame into an image.
pub fn render<'a>(frame: &Frame, target: impl Into<Target<'a>>) -> Result<(), CameraError> {
    let mut target = target.into();
    let size = target.size();
    let jobs = frame.jobs(size)?;

    // Start with the background, infinitely far away, so that any surface is nearer.
    let start = |old: &mut u32| frame.background.unwrap_or_else(|| Rgb::from_srgb(*old));
    let color = target.rows().flatten().map(start).collect();
    let mut buffers = Buffers { size, color, depth: vec![f32::INFINITY; size.area()] };

    // A job is one mesh with its shader. The opaque jobs come first, because a see-through surface
    // is mixed with what is behind it, and that must be finished by then.
    for job in &jobs {
        draw_mesh(job, &mut buffers);
    }

    // Only now does linear light become the screen's sRGB.
    for (pixel, light) in target.rows().flatten().zip(buffers.color) {
        *pixel = light.to_srgb();
    }
    Ok(())
}

/// A triangle of the mesh, after the vertex function.
struct Face {
    corners: [Corner; 3],
    /// Whatever else the vertex function attached to each corner, as a list of numbers.
    varyings: [Floats; 3],
}

fn draw_mesh(job: &Job, buffers: &mut Buffers) {
    // Run the vertex function once on each vertex, however many triangles share it.
    let placed: Vec<(Corner, Floats)> = (0..job.mesh.positions().len())
        .map(|index| job.program.run_vertex(job.vertex(index), &job.transforms))
        .collect();

    // What can be drawn: the view, with a wide margin at the sides.
    let volume = Volume::guard_band(buffers.size);
    for indices in job.mesh.triangles() {
        let face = Face {
            corners: indices.map(|index| placed[index as usize].0),
            varyings: indices.map(|index| placed[index as usize].1),
        };

        // Clip before dividing by w. Most triangles come through whole, as one piece.
        for piece in volume.clip_triangle(face.corners.map(|corner| corner.clip)) {
            let points = piece.map(|clip| ScreenPoint::from_clip(clip, buffers.size));
            let triangle = ScreenTriangle::new(points);
            // Corners run anticlockwise seen from the front. If they look clockwise, this is the
            // triangle's back, which on a closed surface is hidden anyway.
            if !job.culls(triangle.clockwise) {
                draw_triangle(job, &face, &triangle, buffers);
            }
        }
    }
}

/// Draws `triangle`, which is the whole of `face` on the screen or a clipped piece of it.
fn draw_triangle(job: &Job, face: &Face, triangle: &ScreenTriangle, buffers: &mut Buffers) {
    let bounds = triangle.bounds().intersect(buffers.size.rect());
    let edges = triangle.edges();
    let depth_ramp = triangle.depth();
    let weights =
        Weights::new(face.corners.map(|corner| corner.clip), buffers.size, bounds.top_left());
    let lighting = Lighting::new(job, &face.corners, triangle.clockwise);

    for (x, y) in bounds.pixels() {
        // Coverage: is the pixel's centre inside all three edges? Each is negative on its outer side.
        if edges.iter().any(|edge| edge.at(x, y) < 0) {
            continue;
        }

        // The depth test. Each pixel remembers how near its nearest surface so far is, and turns
        // away anything that is not nearer. So the nearest wins, in whatever order triangles
        // arrive and even where they pass through each other, and opaque things need no sorting.
        // (Of two at the very same depth, the first drawn stays.)
        let index = y as usize * buffers.size.width() as usize + x as usize;
        let place = Point2::new(x as f32, y as f32);
        let depth = depth_ramp.at(place.x, place.y);
        if depth >= buffers.depth[index] {
            continue;
        }

        let color = shade(job, face, &lighting, &weights, place);
        buffers.color[index] = job.settings.blend.apply(color, buffers.color[index]);

        // What can be seen through hides nothing, so only opaque surfaces leave their depth.
        if job.settings.blend == Blend::Opaque {
            buffers.depth[index] = depth;
        }
    }
}

/// The colour of `face` at one pixel.
fn shade(
    job: &Job,
    face: &Face,
    lighting: &Lighting,
    weights: &Weights,
    place: Point2<f32>,
) -> Rgba {
    // Each corner has a share in this pixel: 1 at the corner itself, falling to 0 at the opposite
    // edge. `mix` is the weighted mean, share₀ × value₀ + share₁ × value₁ + share₂ × value₂.
    let PixelWeights { shares, w } = weights.at(place.x, place.y);
    let white = Rgb::WHITE.opaque();

    let colored = !job.mesh.colors().is_empty();
    let color = if colored { mix(face.corners.map(|corner| corner.color), shares) } else { white };

    let texel = job.settings.texture.map_or(white, |sampler| {
        let uvs = face.corners.map(|corner| corner.uv);
        let uv = mix(uvs, shares);
        // How fast u and v change from pixel to pixel says how many texels this pixel spans.
        let u_slopes = weights.slopes(uvs.map(|uv| uv.x)).at(uv.x, w);
        let v_slopes = weights.slopes(uvs.map(|uv| uv.y)).at(uv.y, w);
        sampler.sample(uv, footprint(u_slopes, v_slopes, sampler.texture.size()))
    });

    // Ambient light is everywhere, diffuse light is scattered, and specular light is the highlight.
    // The pixel function makes one colour of all this: see `Material::pixel`.
    let Illumination { diffuse, specular } = lighting.at(job, shares);
    let pixel = Pixel { place, color, texel, ambient: job.ambient, diffuse, specular };
    job.program.run_pixel(pixel, &mix_floats(face.varyings, shares))
}

/// What a triangle keeps in order to light its pixels.
///
/// Flat, Gouraud and Phong shading use one lighting formula, [`illuminate`]. They differ only in
/// where they evaluate it, and so in what is left to interpolate.
enum Lighting {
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
    fn new(job: &Job, corners: &[Corner; 3], clockwise: bool) -> Self {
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
    fn at(&self, job: &Job, shares: [f32; 3]) -> Illumination {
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

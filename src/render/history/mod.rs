//! Pixel history: everything that happened at one pixel, and why.
//!
//! It runs the [plain] pipeline on a picture of just that pixel, and takes notes
//! before and after each triangle.
//!
//! ```
//! use rasterbook::prelude::*;
//! use rasterbook::render::history::Fate;
//!
//! let cube = shapes::cube();
//! let mut frame = Frame::new(Camera::default());
//! frame.draw(&cube, Material::unlit(Rgb::WHITE));
//!
//! let history = Renderer::new().history(&frame, Size::new(100, 100)?, 55, 52)?;
//! let fates: Vec<_> = history.visits.iter().map(|visit| visit.fate).collect();
//! assert_eq!(fates, [Fate::Drawn, Fate::Culled]); // The front of the cube, and its back.
//! println!("{history}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod story;

pub use story::Line;

use super::clip::Volume;
use super::job::Job;
use super::light::Illumination;
use super::plain::{self, Buffers, Face, Lighting, Shade};
use super::raster::{PIXEL, ScreenTriangle};
use super::samples::{Sample, resolve};
use super::shadow::ShadowMap;
use super::sprites::Layer;
use super::texture::level_of_detail;
use super::weights::{PixelWeights, Weights};
use super::{Blend, CameraError, Filter, Frame, Light, Pixel, Rect, Rgb, Rgba, Shading, Size};
use crate::math::{Point2, Vector2, Vector3, interpolate};

/// How one pixel got its colour.
#[derive(Clone, Debug)]
pub struct History {
    /// Its column and row.
    pub pixel: [u32; 2],
    /// Its colour before anything was drawn.
    pub background: Rgb,
    /// Each triangle that lies over it, in the order of drawing.
    pub visits: Vec<Visit>,
    /// The final light of each sample.
    pub samples: Vec<Rgb>,
    /// What the frame's sprites lay over that, if it has any.
    pub sprites: Option<Layer<f32>>,
    /// The finished pixel, `0xFFRRGGBB`.
    pub color: u32,
}

/// How far a triangle got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// This part of it is nearer than `near` or farther than `far`.
    Clipped,
    /// It shows its back.
    Culled,
    /// It failed the depth test.
    Hidden,
    /// It is a cut-out, and clear here.
    CutOut,
    /// It was drawn, and then something nearer was drawn over it.
    Covered,
    /// It has a part in the final colour.
    Drawn,
}

/// One triangle's visit to the pixel.
#[derive(Clone, Debug)]
pub struct Visit {
    /// Which of the frame's draws it belongs to, counted from 0. The sky comes after them all.
    pub draw: usize,
    /// That draw's [name](super::Draw::named), if it has one.
    pub name: String,
    /// Its place in the mesh.
    pub triangle: usize,
    /// How far it got.
    pub fate: Fate,
    /// Whether the clipper cut any of it.
    pub cut: bool,
    /// The edge functions at the pixel's centre, in square pixels, unless it was clipped away.
    pub edges: Option<[f32; 3]>,
    /// Its corners' weights in the flat picture.
    pub screen_weights: [f32; 3],
    /// Their weights after perspective correction.
    pub weights: [f32; 3],
    /// The depth test at each sample that it covers.
    pub tests: Vec<DepthTest>,
    /// How it was coloured, if it passed any.
    pub shaded: Option<Shaded>,
}

/// The depth test at one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthTest {
    /// Which sample.
    pub sample: usize,
    /// The triangle's depth there.
    pub depth: f32,
    /// What the Z-buffer held.
    pub held: f32,
}

impl DepthTest {
    /// Whether the triangle was the nearer.
    pub fn passed(&self) -> bool {
        self.depth < self.held
    }
}

/// How a triangle's colour came about.
#[derive(Clone, Debug)]
pub struct Shaded {
    /// Where it was lit.
    pub shading: Shading,
    /// The texture coordinate, the filter and the mipmap level, if it has a texture.
    pub lookup: Option<(Vector2<f32>, Filter, f32)>,
    /// The normal before and after the normal map, if it has one.
    pub relief: Option<[Vector3<f32>; 2]>,
    /// Each light's terms, and if it casts shadows, the share of it that gets here.
    pub lights: Vec<(Light, Illumination, Option<f32>)>,
    /// What the pixel function was given.
    pub inputs: Pixel,
    /// What it returned.
    pub color: Rgba,
    /// How that joined the picture.
    pub blend: Blend,
    /// The pixel's light afterwards.
    pub result: Rgb,
}

impl History {
    pub(super) fn trace(
        frame: &Frame,
        size: Size,
        shadows: &[ShadowMap],
        pixel: [u32; 2],
    ) -> Result<Self, CameraError> {
        let [left, top] = pixel.map(|c| c.min(Size::MAX_SIDE) as i32);
        let (area, background) = (
            Rect { left, top, right: left + 1, bottom: top + 1 },
            frame.background.unwrap_or(Rgb::BLACK),
        );
        let mut buffers =
            Buffers::new(area, [background].into_iter(), frame.samples.pattern().len());

        let mut visits = Vec::new();
        for job in frame.jobs(size, shadows)?.iter().filter(|_| size.rect().contains(left, top)) {
            let name = frame.draws.get(job.number).map_or("sky", |draw| draw.name);
            for (triangle, face) in plain::faces(job).enumerate() {
                let start = || Visit::start(job, name, triangle, &face, area.top_left());
                let before = visits.len();
                visits.extend(
                    plain::pieces(job, &face)
                        .filter_map(|piece| follow(job, &face, &piece, &mut buffers, start)),
                );
                if visits.len() == before && is_clipped_at(job, &face, area.top_left()) {
                    visits.push(start());
                }
            }
        }

        // Going backwards, a sample is settled by the first thing that hides what was there.
        let mut settled = vec![false; buffers.color.len()];
        for visit in visits.iter_mut().rev().filter(|visit| visit.fate == Fate::Drawn) {
            let hides =
                visit.shaded.as_ref().is_some_and(|shaded| shaded.blend.hides(shaded.color.alpha));
            let won = || visit.tests.iter().filter(|test| test.passed()).map(|test| test.sample);
            let covered = won().all(|sample| settled[sample]);
            won().for_each(|sample| settled[sample] |= hides);
            visit.fate = if covered { Fate::Covered } else { Fate::Drawn };
        }
        let (sprites, color) = (
            plain::sprites::layers(frame, size, &buffers)?.pop(),
            resolve(&buffers.color).to_srgb(),
        );
        let color = sprites.map_or(color, |layer| layer.over(Rgb::from_srgb(color)).to_srgb());
        Ok(Self { pixel, background, visits, samples: buffers.color, sprites, color })
    }
}

/// The weights of a whole face at a pixel, clipped or not.
fn weights_at(job: &Job, face: &Face, place: Point2<f32>) -> PixelWeights<f32> {
    Weights::new(face.corners.map(|corner| corner.clip), job.transforms.size, place)
        .at(place.x, place.y)
}

/// Whether a face lies over the pixel, but before the near plane or beyond the far one.
fn is_clipped_at(job: &Job, face: &Face, place: Point2<f32>) -> bool {
    let clips = face.corners.map(|corner| corner.clip);
    clips.iter().any(|clip| clip.z.abs() > clip.w) && {
        // Outside the triangle, a weight is held just above zero.
        let PixelWeights { shares, w } = weights_at(job, face, place);
        w < 1e25
            && shares.iter().all(|&share| share > 1e-20)
            && interpolate(clips.map(|clip| clip.z), shares).abs() > w
    }
}

impl Visit {
    /// A visit that has got no farther than the clipper.
    fn start(job: &Job, name: &str, triangle: usize, face: &Face, place: Point2<f32>) -> Self {
        let (PixelWeights { shares, w }, volume) =
            (weights_at(job, face, place), Volume::guard_band(job.transforms.size));
        Self {
            draw: job.number,
            name: name.into(),
            triangle,
            fate: Fate::Clipped,
            cut: face.corners.iter().any(|corner| volume.outcode(corner.clip) != 0),
            edges: None,
            screen_weights: [0, 1, 2].map(|k| shares[k] * face.corners[k].clip.w / w),
            weights: shares,
            tests: Vec::new(),
            shaded: None,
        }
    }
}

/// Draws one piece of a face, and if it covers any sample, says what became of it.
fn follow(
    job: &Job,
    face: &Face,
    piece: &ScreenTriangle,
    buffers: &mut Buffers,
    start: impl Fn() -> Visit,
) -> Option<Visit> {
    let (Rect { left, top, .. }, place) = (buffers.area, buffers.area.top_left());
    piece.bounds(job.samples).contains(left, top).then_some(())?;
    let covers = |&(_, &sample): &(usize, &Sample)| piece.covers(left, top, sample);
    let test = |(sample, at): (usize, &Sample)| {
        let (x, y) = at.of(place.x, place.y);
        DepthTest { sample, depth: piece.depth().at(x, y), held: buffers.depth[sample] }
    };
    let tests: Vec<_> = job.samples.pattern().iter().enumerate().filter(covers).map(test).collect();
    tests.first()?;

    // A clockwise triangle had two corners swapped. Swap back, so that edge k faces corner k.
    let mut edges =
        piece.edges(Sample::CENTER).map(|edge| edge.at(left, top) as f32 / PIXEL as f32);
    if piece.clockwise {
        edges.swap(1, 2);
    }
    let visit = Visit { edges: Some(edges), ..start() };
    if job.culls(piece.clockwise) {
        return Some(Visit { fate: Fate::Culled, ..visit });
    }
    plain::draw_triangle(job, face, piece, buffers);
    if !tests.iter().any(DepthTest::passed) {
        return Some(Visit { fate: Fate::Hidden, tests, ..visit });
    }
    let shaded = Shaded::at(job, face, piece, place, resolve(&buffers.color));
    let clear = shaded.blend == Blend::Cutout && !shaded.blend.hides(shaded.color.alpha);
    Some(Visit {
        fate: if clear { Fate::CutOut } else { Fate::Drawn },
        tests,
        shaded: Some(shaded),
        ..visit
    })
}

impl Shaded {
    fn at(job: &Job, face: &Face, piece: &ScreenTriangle, place: Point2<f32>, result: Rgb) -> Self {
        let shade = Shade::new(job, face, piece);
        let (shares, (smooth, bent)) =
            (shade.weights.at(place.x, place.y).shares, shade.surfaces(place));

        // Light the triangle again with each light alone.
        let usual = job.lights.chunks(1).map(|light| {
            let job = Job { lights: light, ..*job };
            (light[0], Lighting::new(&job, &face.corners, piece.clockwise).at(&job, shares), None)
        });
        let late = job.effects.lights.iter().map(|&light| (light, None));
        let shadowed = job
            .effects
            .shadows
            .iter()
            .map(|map| (map.light, Some(map.share_at(smooth.position, smooth.normal))));
        let at_pixel = late.chain(shadowed).map(|(light, share)| {
            (
                light,
                Illumination::default().plus(&light, share.unwrap_or(1.0), &bent, job.gloss),
                share,
            )
        });

        Self {
            shading: job.settings.shading,
            lookup: job.settings.texture.map(|sampler| {
                let (uv, footprint) = shade.lookup(sampler, place);
                let levels = if sampler.filter == Filter::Trilinear {
                    sampler.texture.color.len()
                } else {
                    1
                };
                (uv, sampler.filter, level_of_detail(footprint, levels))
            }),
            relief: job.effects.relief.map(|_| [smooth.normal, bent.normal]),
            lights: usual
                .chain(at_pixel)
                .filter(|(light, ..)| !matches!(light, Light::Ambient(_)))
                .collect(),
            inputs: shade.pixel(place),
            color: shade.color(place),
            blend: job.settings.blend,
            result,
        }
    }
}

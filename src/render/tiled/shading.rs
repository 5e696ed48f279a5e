//! Stage 4: shade a tile's visible pixels.
//!
//! Pixels arrive in *runs*, one for each triangle. Each run is interpolated sixteen pixels at a
//! time, straight into the next free lanes of a batch, so pixels of many small triangles end up
//! side by side. A full batch is then textured, lit and handed to the pixel function.
//!
//! ```text
//! run A (21 pixels)    AAAAAAAAAAAAAAAA AAAAA···········
//! run B (3 pixels)                           BBB·············
//! run C (9 pixels)                              CCCCCCCCC·······
//! the batch            AAAAAAAAAAAAAAAA AAAAABBBCCCCCCCCC
//! ```

use fearless_simd::{Simd, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::TILE;
use super::batch::{BATCH, LANES, PixelInputs, Row, TRIANGLES, Table, pad};

use super::lighting::Lighting;
use super::texturing::{Lookups, Texturing};
use super::tile::Paint;
use super::vertices::{COLOR, POSITION, Placed, UV, VARYING, field};
use super::visibility::{Face, Run};
use crate::math::{Point3, Vector3, Vector4, interpolate};
use crate::render::frame::Job;
use crate::render::light::{Illumination, facet};
use crate::render::texture::footprint;
use crate::render::weights::{PixelWeights, Weights};
use crate::render::{Filter, Rect, Rgb, Shading, Varying};

/// The visible pixels of one job in one tile.
pub struct Patch<'a> {
    pub job: &'a Job<'a>,
    pub placed: Placed<'a>,
    /// The tile's part of the picture.
    pub area: Rect,
    /// All the tile's triangles, which the runs index.
    pub faces: &'a [Face],
    pub runs: &'a [Run],
    /// All the tile's listed pixels, and where the first run starts among them.
    pub pixels: &'a [u32],
    pub start: usize,
}

impl<'a> Patch<'a> {
    /// A run's triangle, and the records of its corners.
    #[inline(always)]
    fn face(&self, run: &Run) -> (&'a Face, [&'a [f32]; 3]) {
        let face = &self.faces[run.face as usize];
        (face, self.placed.records(face.vertices))
    }
}

/// An [`Illumination`] as its floats.
type Lit = [f32; Illumination::FLOATS];

/// Working memory.
pub struct Shade {
    inputs: PixelInputs,
    weights: Table<{ Weights::FLOATS }>,
    clips: Table<12>,
    lighting: Lighting,
    lookups: Lookups,
    texturing: Texturing,
    colors: Table<4>,
    /// For flat shading the light of each run's triangle, and for Gouraud of each of its corners.
    lit: Vec<Lit>,
}

impl Shade {
    pub fn new() -> Self {
        Self {
            inputs: PixelInputs::default(),
            weights: Table::default(),
            clips: Table::default(),
            lighting: Lighting::default(),
            lookups: Table::default(),
            texturing: Texturing::new(),
            colors: Table::default(),
            lit: Vec::new(),
        }
    }

    /// Shades a patch, and hands each batch of colours to `paint`.
    #[simd]
    pub fn patch<S: Simd>(&mut self, simd: S, patch: &Patch, paint: &mut Paint) {
        let Patch { job, placed, area, .. } = *patch;
        let settings = job.settings;
        self.prepare(simd, patch);

        let (position, uv) = (placed.offset(POSITION), placed.offset(UV));
        let (color, varying) = (placed.offset(COLOR), placed.offset(VARYING));
        let colored = !job.mesh.colors().is_empty();
        let varying_floats = job.program.varying_floats();

        // The batch holds the `filled` pixels before `next`.
        let (mut next, mut filled) = (patch.start, 0);
        for (k, run) in patch.runs.iter().enumerate() {
            if k % TRIANGLES == 0 {
                solve_weights(simd, patch, &patch.runs[k..], &mut self.clips, &mut self.weights);
            }
            let (face, records) = patch.face(run);
            let weights: Weights = self.weights.get(k % TRIANGLES);
            let side = job.side_seen(face.clockwise);

            while next < run.end as usize {
                let indices =
                    u32x16::from_slice(simd, &patch.pixels[next..next + LANES]).cast_signed();
                let x: f32x16<S> = ((indices & (TILE - 1)) + area.left).to_float();
                let y: f32x16<S> = ((indices >> TILE.ilog2()) + area.top).to_float();
                let PixelWeights { shares, w } = weights.at(x, y);
                let lanes = Destination { first: filled % BATCH, shares };
                lanes.store(&mut self.inputs.place.0[0], x);
                lanes.store(&mut self.inputs.place.0[1], y);

                match settings.shading {
                    Shading::Unlit => {}
                    Shading::Flat => {
                        for (row, value) in self.inputs.light.0.iter_mut().zip(self.lit[k]) {
                            lanes.store(row, f32x16::splat(simd, value));
                        }
                    }
                    Shading::Gouraud => {
                        let lit = &self.lit[3 * k..3 * k + 3];
                        lanes.mix_into(&mut self.inputs.light.0, [&lit[0], &lit[1], &lit[2]], 0);
                    }
                    Shading::Phong => {
                        lanes.mix_into(&mut self.lighting.surfaces.0[..3], records, position);
                        let signed = [shares[0] * side, shares[1] * side, shares[2] * side];
                        let lanes = Destination { shares: signed, ..lanes };
                        lanes.mix_into(&mut self.lighting.surfaces.0[3..6], records, position + 3);
                    }
                }
                if let Some(sampler) = settings.texture {
                    let (us, vs) = (at_corners(records, uv), at_corners(records, uv + 1));
                    let (u, v) = (lanes.mix(us), lanes.mix(vs));
                    lanes.store(&mut self.lookups.0[0], u);
                    lanes.store(&mut self.lookups.0[1], v);
                    if sampler.filter == Filter::Trilinear {
                        let (u, v) = (weights.slopes(us).at(u, w), weights.slopes(vs).at(v, w));
                        lanes
                            .store(&mut self.lookups.0[2], footprint(u, v, sampler.texture.size()));
                    }
                }
                if colored {
                    lanes.mix_into(&mut self.inputs.color.0, records, color);
                }
                if varying_floats > 0 {
                    lanes.mix_into(&mut self.inputs.varying.0[..varying_floats], records, varying);
                }

                let taken = (run.end as usize - next).min(LANES).min(BATCH - filled);
                (next, filled) = (next + taken, filled + taken);
                if filled == BATCH {
                    self.finish(simd, job, &patch.pixels[next - filled..next], paint);
                    filled = 0;
                }
            }
        }
        if filled > 0 {
            self.finish(simd, job, &patch.pixels[next - filled..next], paint);
        }
    }

    /// Sets the inputs that are the same for the whole patch, and does any lighting that is not
    /// done at each pixel.
    #[simd]
    fn prepare<S: Simd>(&mut self, simd: S, patch: &Patch) {
        let job = patch.job;
        self.inputs.ambient = job.ambient;
        self.inputs.color.fill(Rgb::WHITE.opaque());
        self.inputs.texel.fill(Rgb::WHITE.opaque());
        let points_per_face = match job.settings.shading {
            Shading::Phong => return,
            Shading::Unlit => return self.inputs.light.fill(Illumination::UNLIT),
            Shading::Flat => 1,
            Shading::Gouraud => 3,
        };

        self.lit.clear();
        let offset = patch.placed.offset(POSITION);
        for runs in patch.runs.chunks(BATCH / points_per_face) {
            for (k, run) in runs.iter().enumerate() {
                let (face, [a, b, c]) = patch.face(run);
                let [a, b, c]: [(Point3<f32>, Vector3<f32>); 3] =
                    [field(a, offset), field(b, offset), field(c, offset)];
                if job.settings.shading == Shading::Flat {
                    self.lighting.surfaces.set(k, facet([a.0, b.0, c.0], face.clockwise));
                } else {
                    let side = job.side_seen(face.clockwise);
                    for (corner, (position, normal)) in [a, b, c].into_iter().enumerate() {
                        self.lighting.surfaces.set(3 * k + corner, (position, normal * side));
                    }
                }
            }
            let sums = &mut self.inputs.light;
            self.lighting.illuminate(simd, job, sums);
            let lanes = 0..(runs.len() * points_per_face).min(BATCH);
            self.lit
                .extend(lanes.map(|lane| -> Lit { std::array::from_fn(|row| sums.0[row][lane]) }));
        }
    }

    /// Textures, lights and shades the batch, whose lanes hold these pixels.
    #[simd]
    fn finish<S: Simd>(&mut self, simd: S, job: &Job, pixels: &[u32], paint: &mut Paint) {
        let Self { inputs, lighting, lookups, texturing, colors, .. } = self;
        if pixels.len() < BATCH {
            let varying = &mut inputs.varying.0[..job.program.varying_floats()];
            let interpolated =
                [&mut inputs.place.0[..], &mut inputs.color.0, varying, &mut lookups.0];
            let phong = job.settings.shading == Shading::Phong;
            let light = if phong { &mut lighting.surfaces.0[..6] } else { &mut inputs.light.0[..] };
            for rows in interpolated.into_iter().chain([light]) {
                pad(rows, pixels.len());
            }
        }
        if let Some(sampler) = job.settings.texture {
            texturing.sample(simd, sampler, lookups, &mut inputs.texel);
        }
        if job.settings.shading == Shading::Phong {
            lighting.illuminate(simd, job, &mut inputs.light);
        }
        job.program.run_pixels(simd.level(), inputs, colors);
        paint.put(simd, job.settings.blend, pixels, colors);
    }
}

/// Solves for the weights of the first few runs' triangles. Reading their corners has a loop of
/// its own, in which the waits for memory overlap.
#[simd]
fn solve_weights<S: Simd>(
    _: S,
    patch: &Patch,
    runs: &[Run],
    clips: &mut Table<12>,
    weights: &mut Table<{ Weights::FLOATS }>,
) {
    for (lane, run) in (0..TRIANGLES).zip(runs) {
        let (face, [a, b, c]) = patch.face(run);
        clips.set(lane, [field::<Vector4<f32>>(a, 0), field(b, 0), field(c, 0)]);
        weights.set(lane, face.origin);
    }
    let size = patch.job.transforms.size;

    for lane in 0..TRIANGLES {
        weights.set(lane, Weights::new(clips.get(lane), size, weights.get(lane)));
    }
}

/// One float of each corner's record.
#[inline(always)]
fn at_corners([a, b, c]: [&[f32]; 3], offset: usize) -> [f32; 3] {
    [a[offset], b[offset], c[offset]]
}

/// Sixteen lanes of a batch, and the weights of the pixels that go there.
#[derive(Clone, Copy)]
struct Destination<S: Simd> {
    first: usize,
    shares: [f32x16<S>; 3],
}

impl<S: Simd> Destination<S> {
    #[inline(always)]
    fn store(&self, row: &mut Row, values: f32x16<S>) {
        values.store_slice(&mut row[self.first..self.first + LANES]);
    }

    #[inline(always)]
    fn mix(&self, [a, b, c]: [f32; 3]) -> f32x16<S> {
        let simd = self.shares[0].simd;
        interpolate(
            [f32x16::splat(simd, a), f32x16::splat(simd, b), f32x16::splat(simd, c)],
            self.shares,
        )
    }

    /// Interpolates the floats of the corners' records from `offset` on, one into each row.
    #[inline(always)]
    fn mix_into(&self, rows: &mut [Row], [a, b, c]: [&[f32]; 3], offset: usize) {
        let span = offset..offset + rows.len();
        let records = [&a[span.clone()], &b[span.clone()], &c[span]];
        for (k, row) in rows.iter_mut().enumerate() {
            self.store(row, self.mix(at_corners(records, k)));
        }
    }
}

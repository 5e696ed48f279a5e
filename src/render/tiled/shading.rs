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

use std::ops::Range;

use fearless_simd::{Simd, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::batch::{BATCH, LANES, PixelInputs, Row, TRIANGLES, Table, pad};

use super::effects::Effects;
use super::fragments::{Face, Run, places_of};
use super::lighting::Lighting;
use super::paint::encode;
use super::texturing::{Lookups, Texturing};
use super::tile::Sink;
use super::vertices::{COLOR, POSITION, Placed, UV, VARYING, field};
use crate::math::{Point3, Vector3, Vector4, interpolate};
use crate::render::job::Job;
use crate::render::light::{Illumination, facet};
use crate::render::relief::tangents;
use crate::render::texture::footprint;
use crate::render::weights::{PixelWeights, Slopes, Weights};
use crate::render::{Filter, Rect, Rgb, Sampler, Shading, Varying};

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
    /// Whether the colours are wanted. A shadow map needs only their opacities.
    pub painted: bool,
}

impl<'a> Patch<'a> {
    /// A run's triangle, and the records of its corners.
    #[inline(always)]
    fn face(&self, run: &Run) -> (&'a Face, [&'a [f32]; 3]) {
        let face = &self.faces[run.face as usize];
        (face, self.placed.records(face.vertices))
    }

    /// Sends for those records.
    #[inline(always)]
    fn prefetch<S: Simd>(&self, simd: S, runs: &[Run]) {
        for run in runs {
            self.placed.prefetch(simd, self.faces[run.face as usize].vertices);
        }
    }
}

/// An [`Illumination`] as its floats.
type Lit = [f32; Illumination::FLOATS];

/// Working memory.
#[derive(Default)]
pub struct Shade {
    inputs: PixelInputs,
    weights: Table<{ Weights::FLOATS }>,
    clips: Table<12>,
    lighting: Lighting,
    lookups: Lookups,
    texturing: Texturing,
    colors: Table<4>,
    effects: Effects,
    /// The colour that fills `inputs.reflection`, if one does.
    backdrop: Option<Rgb>,
    /// For flat shading the light of each run's triangle, and for Gouraud of each of its corners.
    lit: Vec<Lit>,
}

impl Shade {
    /// Shades a patch, and hands each batch of colours to `sink`.
    #[simd]
    pub fn patch<S: Simd>(&mut self, simd: S, patch: &Patch, sink: &mut Sink) {
        let (job, settings) = (patch.job, patch.job.settings);
        self.prepare(simd, patch);
        let is_mapped = settings.texture.is_some() || job.effects.relief.is_some();
        let varies = is_mapped
            || job.effects.any()
            || matches!(settings.shading, Shading::Gouraud | Shading::Phong)
            || !job.mesh.colors().is_empty()
            || job.program.varying_floats() > 0
            || job.program.needs_place();
        match &mut sink.finished {
            Some(finished) if !varies => self.fill_runs(simd, patch, finished),
            _ if is_mapped => self.interpolate::<S, true>(simd, patch, sink),
            _ => self.interpolate::<S, false>(simd, patch, sink),
        }
    }

    /// Fills batch after batch with the patch's pixels. It is compiled twice, so that a triangle
    /// with no texture does not pay to set one up.
    #[simd]
    fn interpolate<S: Simd, const MAPPED: bool>(
        &mut self,
        simd: S,
        patch: &Patch,
        sink: &mut Sink,
    ) {
        let Patch { job, placed, .. } = *patch;
        let settings = job.settings;
        let (position, uv) = (placed.offset(POSITION), placed.offset(UV));
        let (color, varying) = (placed.offset(COLOR), placed.offset(VARYING));
        let colored = !job.mesh.colors().is_empty();
        let varying_floats = job.program.varying_floats();
        let needs_surface = settings.shading == Shading::Phong || job.effects.any();

        // The batch holds the `filled` pixels before `next`.
        let (mut next, mut filled) = (patch.start, 0);
        locate(simd, patch, next, &mut self.inputs.place);
        for (k, run) in patch.runs.iter().enumerate() {
            if k % TRIANGLES == 0 {
                solve_weights(simd, patch, &patch.runs[k..], &mut self.clips, &mut self.weights);
            }
            let (face, records) = patch.face(run);
            let weights: Weights = self.weights.get(k % TRIANGLES);
            let side = job.side_seen(face.clockwise);

            let face_vectors =
                if needs_surface && job.effects.faceted || MAPPED && job.effects.relief.is_some() {
                    face_vectors(patch, run)
                } else {
                    [0.0; 9]
                };

            let mapping = MAPPED.then(|| Mapping::new(records, uv, &weights));

            while next < run.end as usize {
                let [x, y] = &self.inputs.place.0;
                let read = |row: &Row| f32x16::from_slice(simd, &row[filled % BATCH..][..LANES]);
                let (x, y) = (read(x), read(y));
                let PixelWeights { shares, w } = weights.at(x, y);
                let lanes = Destination { first: filled % BATCH, shares };

                match settings.shading {
                    Shading::Unlit | Shading::Phong => {}
                    Shading::Flat => lanes.splat_into(&mut self.inputs.light.0, &self.lit[k]),
                    Shading::Gouraud => {
                        let lit = &self.lit[3 * k..3 * k + 3];
                        lanes.mix_into(&mut self.inputs.light.0, [&lit[0], &lit[1], &lit[2]], 0);
                    }
                }
                if needs_surface {
                    lanes.mix_into(&mut self.lighting.surfaces.0[..3], records, position);
                    let normals = &mut self.lighting.surfaces.0[3..6];
                    if job.effects.faceted {
                        lanes.splat_into(normals, &face_vectors[..3]);
                    } else {
                        let signed = [shares[0] * side, shares[1] * side, shares[2] * side];
                        Destination { shares: signed, ..lanes }.mix_into(
                            normals,
                            records,
                            position + 3,
                        );
                    }
                }
                if let (Some(sampler), Some(mapping)) = (&settings.texture, &mapping) {
                    lanes.look_up(&mut self.lookups, sampler, mapping, w);
                }
                if let (Some(sampler), Some(mapping)) = (&job.effects.relief, &mapping) {
                    lanes.look_up(&mut self.effects.lookups, sampler, mapping, w);
                    lanes.splat_into(&mut self.effects.tangents.0, &face_vectors[3..]);
                }
                if colored {
                    lanes.mix_into(&mut self.inputs.color.0, records, color);
                }
                if varying_floats > 0 {
                    lanes.mix_into(&mut self.inputs.varying.0[..varying_floats], records, varying);
                }

                // A long run gets into step with the cache's lines, across which a store takes twice as long.
                let left = run.end as usize - next;
                let room = if left > 4 * LANES { LANES - filled % LANES } else { LANES };
                let taken = left.min(room).min(BATCH - filled);
                (next, filled) = (next + taken, filled + taken);
                if filled == BATCH {
                    self.finish(simd, patch, next - filled..next, sink);
                    filled = 0;
                    locate(simd, patch, next, &mut self.inputs.place);
                }
            }
        }
        if filled > 0 {
            self.finish(simd, patch, next - filled..next, sink);
        }
    }

    /// Shades triangles that have one colour all over: a lane for each, and not for each pixel.
    #[simd]
    fn fill_runs<S: Simd>(&mut self, simd: S, patch: &Patch, finished: &mut [u32]) {
        let mut start = patch.start;
        for (runs, first) in patch.runs.chunks(BATCH).zip((0..).step_by(BATCH)) {
            if patch.job.settings.shading == Shading::Flat {
                for (lane, lit) in self.lit[first..][..runs.len()].iter().enumerate() {
                    self.inputs
                        .light
                        .0
                        .iter_mut()
                        .zip(lit)
                        .for_each(|(row, &float)| row[lane] = float);
                }
            }
            patch.job.program.run_pixels(simd.level(), &self.inputs, &mut self.colors);
            for (run, color) in runs.iter().zip(encode(&self.colors)) {
                // Whole vectors run past the end, where the next run will write.
                (start..run.end as usize)
                    .step_by(LANES)
                    .for_each(|first| finished[first..first + LANES].fill(color));
                start = run.end as usize;
            }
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
        let backdrop = job.effects.environment.is_none().then_some(job.effects.backdrop);
        if std::mem::replace(&mut self.backdrop, backdrop) != backdrop {
            self.inputs.reflection.fill(job.effects.backdrop);
        }
        let points_per_face = match job.settings.shading {
            Shading::Phong => return,
            Shading::Unlit => return self.inputs.light.fill(Illumination::UNLIT),
            Shading::Flat => 1,
            Shading::Gouraud => 3,
        };

        self.lit.clear();
        let offset = patch.placed.offset(POSITION);
        for runs in patch.runs.chunks(BATCH / points_per_face) {
            patch.prefetch(simd, runs);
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
            for lane in 0..(runs.len() * points_per_face).min(BATCH) {
                self.lit.push(std::array::from_fn(|row| sums.0[row][lane]));
            }
        }
    }

    /// Textures, lights and shades the batch, whose lanes hold the pixels in this range.
    #[simd]
    fn finish<S: Simd>(&mut self, simd: S, patch: &Patch, range: Range<usize>, sink: &mut Sink) {
        let (Self { inputs, lighting, lookups, texturing, colors, effects, .. }, job) =
            (self, patch.job);
        let phong = job.settings.shading == Shading::Phong;
        if range.len() < BATCH {
            let varying = &mut inputs.varying.0[..job.program.varying_floats()];
            let interpolated =
                [&mut inputs.place.0[..], &mut inputs.color.0, varying, &mut lookups.0];
            let light = (!phong).then_some(&mut inputs.light.0[..]);
            let surfaces = (phong || job.effects.any()).then_some(&mut lighting.surfaces.0[..6]);
            let relief =
                job.effects.relief.map(|_| [&mut effects.lookups.0[..], &mut effects.tangents.0]);
            for rows in interpolated
                .into_iter()
                .chain(light)
                .chain(surfaces)
                .chain(relief.into_iter().flatten())
            {
                pad(rows, range.len());
            }
        }
        if let Some(sampler) = job.settings.texture {
            texturing.begin(simd, sampler, lookups);
        }
        if phong {
            lighting.illuminate(simd, job, &mut inputs.light);
        } else if job.effects.any() {
            lighting.face_the_eye(simd, job);
        }
        if let Some(sampler) = job.settings.texture {
            texturing.end(simd, sampler, lookups, &mut inputs.texel);
        }
        if job.effects.any() {
            effects.apply(simd, job, lighting, texturing, inputs);
        }
        job.program.run_pixels(simd.level(), inputs, colors);
        sink.put(simd, patch, range, colors);
    }
}

/// The places in the picture of a batch of fragments, from `first` on.
#[simd]
fn locate<S: Simd>(simd: S, patch: &Patch, first: usize, places: &mut Table<2>) {
    for (start, sixteen) in
        (0..BATCH).step_by(LANES).zip(patch.pixels[first..first + BATCH].as_chunks().0)
    {
        let (x, y) = places_of(u32x16::load_array_ref(simd, sixteen));
        for (row, whole) in places.0.iter_mut().zip([x + patch.area.left, y + patch.area.top]) {
            whole.to_float::<f32x16<S>>().store_slice(&mut row[start..start + LANES]);
        }
    }
}

/// A triangle's own normal and its two tangents, on the side that we see, if its effects need them.
#[inline(always)]
fn face_vectors(patch: &Patch, run: &Run) -> [f32; 9] {
    let ((face, [a, b, c]), mut floats) = (patch.face(run), [[0.0; 1]; 9]);
    let (position, uv) = (patch.placed.offset(POSITION), patch.placed.offset(UV));
    let positions = [field(a, position), field(b, position), field(c, position)];
    if patch.job.effects.faceted {
        facet(positions, face.clockwise).1.write(&mut floats, 0);
    }
    if patch.job.effects.relief.is_some() {
        let ([along_u, along_v], side) = (
            tangents(positions, [field(a, uv), field(b, uv), field(c, uv)]),
            patch.job.side_seen(face.clockwise),
        );
        (along_u * side, along_v * side).write(&mut floats[3..], 0);
    }
    floats.map(|[float]| float)
}

/// Solves for the weights of the first few runs' triangles. Reading their corners has a loop of
/// its own, in which the waits for memory overlap.
#[simd]
fn solve_weights<S: Simd>(
    simd: S,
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
    if patch.job.settings.shading == Shading::Phong {
        patch.prefetch(simd, runs.chunks(TRIANGLES).nth(1).unwrap_or_default());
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

/// The u and the v of a triangle's corners, and how each changes across the screen.
struct Mapping {
    corners: [[f32; 3]; 2],
    slopes: [Slopes; 2],
}

impl Mapping {
    #[inline(always)]
    fn new(records: [&[f32]; 3], offset: usize, weights: &Weights) -> Self {
        let (us, vs) = (at_corners(records, offset), at_corners(records, offset + 1));
        Self { corners: [us, vs], slopes: [weights.slopes(us), weights.slopes(vs)] }
    }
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

    /// Gives all the lanes the same values, one in each row.
    #[inline(always)]
    fn splat_into(&self, rows: &mut [Row], values: &[f32]) {
        for (row, &value) in rows.iter_mut().zip(values) {
            self.store(row, f32x16::splat(self.shares[0].simd, value));
        }
    }

    /// Interpolates the texture coordinate, and finds its footprint.
    #[inline(always)]
    fn look_up(&self, lookups: &mut Lookups, sampler: &Sampler, mapping: &Mapping, w: f32x16<S>) {
        let (u, v) = (self.mix(mapping.corners[0]), self.mix(mapping.corners[1]));
        self.store(&mut lookups.0[0], u);
        self.store(&mut lookups.0[1], v);
        if sampler.filter == Filter::Trilinear {
            let (u, v) = (mapping.slopes[0].at(u, w), mapping.slopes[1].at(v, w));
            self.store(&mut lookups.0[2], footprint(u, v, sampler.texture.size()));
        }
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

//! Drawing one tile from start to finish: visibility, then the opaque pixels, then the rest.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::batch::{BATCH, Table};
use super::bins::{Bins, Entry};
use super::fragments::Fragments;
use super::paint::{Paint, encode};
use super::profile::{Stopwatch, TileWork};
use super::shading::{Patch, Shade};
use super::sprites::{Layers, Splats};
use super::strip::Strip;
use super::vertices::Vertices;
use super::visibility::Visibility;
use super::{TILE, TILE_PIXELS};
use crate::render::job::Job;
use crate::render::{Blend, Rect, Rgb, Samples, Size};

/// What a pass leaves in its target.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    /// A picture, over this background or over what was there.
    Color(Option<Rgb>, Samples),
    /// The bits of the Z-buffer.
    Depth,
}

/// What the earlier stages made of a frame.
pub struct Scene<'a> {
    pub jobs: &'a [Job<'a>],
    pub vertices: &'a Vertices,
    pub bins: &'a Bins,
    pub splats: Option<&'a Splats>,
    pub size: Size,
    pub output: Output,
    /// If there is one, each tile's work is logged.
    pub stopwatch: Option<Stopwatch>,
}

impl Scene<'_> {
    #[inline(always)]
    pub fn blend(&self, entry: &Entry) -> Blend {
        self.jobs[entry.job as usize].settings.blend
    }

    fn now(&self) -> f64 {
        self.stopwatch.map_or(0.0, |now| now())
    }
}

/// A thread's working memory, on cache lines that no other thread writes.
#[repr(align(128))]
pub struct Tile {
    entries: Vec<Entry>,
    visibility: Visibility,
    fragments: Fragments,
    shade: Box<Shade>,
    paint: Box<Paint>,
    /// A finished colour for each opaque fragment.
    finished: Vec<u32>,
    layers: Box<Layers>,
    pub log: Vec<TileWork>,
}

impl Tile {
    pub fn new() -> Self {
        Self {
            entries: Vec::new(),
            visibility: Visibility::new(),
            fragments: Fragments::new(),
            shade: Box::default(),
            paint: Box::new(Paint::new()),
            finished: vec![0; TILE_PIXELS + BATCH],
            layers: Box::new(Layers::new()),
            log: Vec::new(),
        }
    }

    #[simd]
    pub fn draw_strip<S: Simd>(&mut self, simd: S, scene: &Scene, mut strip: Strip) {
        let empty = match scene.output {
            Output::Color(background, _) => background.map(Rgb::to_srgb),
            Output::Depth => Some(f32::INFINITY.to_bits()),
        };
        // Empty tiles in a row are filled together, from this column on.
        let mut undrawn = 0;
        for first in (0..strip.width()).step_by(TILE as usize) {
            let (left, top) = (strip.left + first as i32, strip.top);
            let area = Rect { left, top, right: left + TILE, bottom: top + TILE }
                .intersect(scene.size.rect());
            let columns = first..first + area.width() as usize;
            scene.bins.list(left, top, &mut self.entries);
            let sprites =
                scene.splats.filter(|splats| splats.of(area).any(|(some, _)| !some.is_empty()));
            if self.entries.is_empty() && sprites.is_none() {
                continue;
            }

            match empty {
                Some(color) if undrawn < first => strip.fill(simd, undrawn..first, color),
                Some(_) => {}
                None => strip.load(simd, columns.clone(), &mut self.paint.encoded),
            }
            strip.prefetch(simd, columns.clone());
            match scene.output {
                Output::Color(_, Samples::Four) => self.draw::<S, 4>(simd, scene, area, sprites),
                _ => self.draw::<S, 1>(simd, scene, area, sprites),
            }
            undrawn = columns.end;
            strip.store(simd, columns, &mut self.paint.encoded);
        }
        if let Some(color) = empty {
            strip.fill(simd, undrawn..strip.width(), color);
        }
    }

    /// Leaves a tile, with `N` samples to a pixel, in `paint`.
    #[inline(always)]
    fn draw<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        sprites: Option<&Splats>,
    ) {
        let Self { entries, visibility, fragments, shade, paint, finished, layers, log } = self;
        let before = |pass: u8| entries.partition_point(|entry| scene.blend(entry).pass() < pass);
        let (opaque, cutouts, blended) =
            (&entries[..before(1)], &entries[before(1)..before(2)], &entries[before(2)..]);

        let (start, mut resolved, mut shaded) = (scene.now(), 0.0, 0);
        if let Output::Color(background, samples) = scene.output {
            visibility.resolve::<S, N>(simd, scene, area, opaque, fragments);
            resolved = scene.now();
            // A cut-out may replace some samples of a finished pixel, and the rest are then mixed with it.
            paint.begin(
                simd,
                background,
                samples,
                !blended.is_empty() || N > 1 && !cutouts.is_empty(),
            );
            let is_final = N == 1 && blended.is_empty();
            let sink =
                &mut Sink { fragments, visibility, paint, finished: is_final.then_some(finished) };
            shade_fragments(simd, scene, area, shade, sink);
            if is_final {
                visibility.spread(simd, finished, &mut paint.encoded);
            }
            shaded += fragments.count();
        } else {
            visibility.keep_nearest(simd, scene, area, opaque);
        }

        // The rest depend on order, so their pixels are listed, shaded and painted as they come.
        for mut rest in [cutouts, blended] {
            while !rest.is_empty() {
                rest = visibility.list_in_order::<S, N>(simd, scene, area, rest, fragments);
                let sink = &mut Sink { fragments, visibility, paint, finished: None };
                shade_fragments(simd, scene, area, shade, sink);
                shaded += fragments.count();
            }
        }

        match scene.output {
            Output::Color(..) => paint.end(simd),
            Output::Depth => visibility.copy_depths(simd, &mut paint.encoded),
        }
        if let Some(sprites) = sprites {
            for (splats, hides) in sprites.of(area) {
                layers.gather(simd, splats, hides, area, visibility, N);
            }
            layers.lay_over(simd, &mut paint.encoded);
        }
        if scene.stopwatch.is_some() {
            let (visibility, shading) = (resolved - start, scene.now() - resolved);
            log.push(TileWork { area, triangles: entries.len(), shaded, visibility, shading });
        }
    }
}

/// Where shaded fragments go.
pub struct Sink<'a> {
    fragments: &'a Fragments,
    visibility: &'a mut Visibility,
    paint: &'a mut Paint,
    /// Where no colour will be mixed with another, they are kept here in the fragments' order, and not painted one by one.
    pub finished: Option<&'a mut [u32]>,
}

impl Sink<'_> {
    /// Takes the colours of the fragments in this range.
    #[simd]
    pub fn put<S: Simd>(&mut self, simd: S, patch: &Patch, range: Range<usize>, colors: &Table<4>) {
        if let Some(finished) = &mut self.finished {
            return finished[range.start..][..BATCH].copy_from_slice(&encode(colors));
        }
        let (blend, batch) = (patch.job.settings.blend, &self.fragments.pixels[range.clone()]);
        if blend != Blend::Cutout {
            return self.paint.put(simd, blend, batch, colors);
        }
        let sifted = &mut [0; BATCH][..batch.len()];
        sifted.copy_from_slice(batch);
        self.visibility.sift(
            patch.job.samples.pattern().len(),
            self.fragments,
            range.start,
            &colors.0[3],
            sifted,
        );
        if patch.painted {
            self.paint.put(simd, Blend::Opaque, sifted, colors);
        }
    }
}

/// Shades the listed pixels, job by job.
#[simd]
fn shade_fragments<S: Simd>(
    simd: S,
    scene: &Scene,
    area: Rect,
    shade: &mut Shade,
    sink: &mut Sink,
) {
    let (fragments, painted) = (sink.fragments, scene.output != Output::Depth);
    let (faces, pixels) = (&fragments.faces[..], &fragments.pixels[..]);
    let (mut rest, mut start) = (&fragments.runs[..], 0);
    while let Some(first) = rest.first() {
        let index = faces[first.face as usize].job;
        let runs;
        (runs, rest) =
            rest.split_at(rest.partition_point(|run| faces[run.face as usize].job == index));
        let (job, placed) = (&scene.jobs[index as usize], scene.vertices.of(index as usize));
        shade.patch(simd, &Patch { job, placed, area, faces, runs, pixels, start, painted }, sink);
        start = runs[runs.len() - 1].end as usize;
    }
}

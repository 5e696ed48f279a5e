//! Drawing one tile from start to finish: visibility, then the opaque pixels, then the blended.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::batch::{BATCH, Table};
use super::bins::{Bins, Entry};
use super::shading::{Patch, Shade};
use super::vertices::Vertices;
use super::visibility::{Fragments, Visibility};
use super::{TILE, TILE_PIXELS};
use crate::render::frame::Job;
use crate::render::{Blend, Rect, Rgb, Rgba, Size, Target, Varying};

/// The most tiles in a strip.
const STRIP: usize = 6;

/// Tiles side by side, which one thread draws: the top left pixel, and the rows of pixels.
pub struct Strip<'a> {
    left: i32,
    top: i32,
    rows: Vec<&'a mut [u32]>,
}

/// Cuts the picture into strips that share no pixel.
pub fn strips<'a>(target: &'a mut Target) -> Vec<Strip<'a>> {
    let size = target.size();
    // Narrower strips for a small picture, so that there are enough to share.
    let tiles = (size.area() / TILE_PIXELS / 32).clamp(1, STRIP);
    let width = tiles * TILE as usize;
    let across = (size.width() as usize).div_ceil(width);
    let mut strips: Vec<Strip> = Vec::new();
    for (row, y) in target.rows().zip(0..) {
        if y % TILE == 0 {
            let rows = || Vec::with_capacity(TILE as usize);
            strips.extend((0..across).map(|k| Strip {
                left: (k * width) as i32,
                top: y,
                rows: rows(),
            }));
        }
        let band = strips.len() - across;
        for (strip, part) in strips[band..].iter_mut().zip(row.chunks_mut(width)) {
            strip.rows.push(part);
        }
    }
    strips
}

/// What the earlier stages made of a frame.
pub struct Scene<'a> {
    pub jobs: &'a [Job<'a>],
    pub vertices: &'a Vertices,
    pub bins: &'a Bins,
    pub size: Size,
    pub background: Option<Rgb>,
}

/// A thread's working memory, on cache lines that no other thread writes.
#[repr(align(128))]
pub struct Tile {
    entries: Vec<Entry>,
    visibility: Visibility,
    fragments: Fragments,
    shade: Box<Shade>,
    paint: Box<Paint>,
}

impl Tile {
    pub fn new() -> Self {
        let paint = Paint { encoded: [0; TILE_PIXELS], linear: [[0.0; _]; 3], blending: false };
        Self {
            entries: Vec::new(),
            visibility: Visibility::new(),
            fragments: Fragments::new(),
            shade: Box::new(Shade::new()),
            paint: Box::new(paint),
        }
    }

    #[simd]
    pub fn draw_strip<S: Simd>(&mut self, simd: S, scene: &Scene, strip: Strip) {
        let Strip { left, top, mut rows } = strip;
        for first in (0..rows[0].len()).step_by(TILE as usize) {
            let left = left + first as i32;
            let area = Rect { left, top, right: left + TILE, bottom: top + TILE }
                .intersect(scene.size.rect());
            let columns = first..first + (area.right - area.left) as usize;
            scene.bins.list(left, top, &mut self.entries);

            if !self.entries.is_empty() {
                if scene.background.is_none() {
                    for (row, own) in
                        rows.iter().zip(self.paint.encoded.chunks_exact_mut(TILE as usize))
                    {
                        own[..columns.len()].copy_from_slice(&row[columns.clone()]);
                    }
                }
                self.draw(simd, scene, area);
                for (row, own) in
                    rows.iter_mut().zip(self.paint.encoded.chunks_exact(TILE as usize))
                {
                    copy_row(own, &mut row[columns.clone()]);
                }
            } else if let Some(background) = scene.background {
                let plain = [background.to_srgb(); TILE as usize];
                for row in &mut rows {
                    copy_row(&plain, &mut row[columns.clone()]);
                }
            }
        }
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, scene: &Scene, area: Rect) {
        let is_opaque =
            |entry: &Entry| scene.jobs[entry.job as usize].settings.blend == Blend::Opaque;
        let Self { entries, visibility, fragments, shade, paint } = self;
        let (opaque, blended) = entries.split_at(entries.partition_point(is_opaque));
        paint.begin(simd, scene.background, !blended.is_empty());

        visibility.resolve(simd, scene, area, opaque, fragments);
        shade_fragments(simd, scene, area, fragments, shade, paint);

        // Blending depends on order, so these pixels are listed, shaded and painted as they come.
        let mut rest = blended;
        while !rest.is_empty() {
            rest = visibility.list_veils(simd, scene, area, rest, fragments);
            shade_fragments(simd, scene, area, fragments, shade, paint);
        }
        paint.end(simd);
    }
}

/// Shades the listed pixels, job by job.
#[simd]
fn shade_fragments<S: Simd>(
    simd: S,
    scene: &Scene,
    area: Rect,
    fragments: &Fragments,
    shade: &mut Shade,
    paint: &mut Paint,
) {
    let (faces, pixels) = (&fragments.faces[..], &fragments.pixels[..]);
    let (mut rest, mut start) = (&fragments.runs[..], 0);
    while let Some(first) = rest.first() {
        let index = faces[first.face as usize].job;
        let runs;
        (runs, rest) =
            rest.split_at(rest.partition_point(|run| faces[run.face as usize].job == index));
        let (job, placed) = (&scene.jobs[index as usize], scene.vertices.of(index as usize));
        shade.patch(simd, &Patch { job, placed, area, faces, runs, pixels, start }, paint);
        start = runs[runs.len() - 1].end as usize;
    }
}

/// Copies the start of `from`. A whole row of a tile has a length that the compiler knows.
#[inline(always)]
fn copy_row(from: &[u32], to: &mut [u32]) {
    match <&mut [u32; TILE as usize]>::try_from(&mut *to) {
        Ok(whole) => whole.copy_from_slice(&from[..TILE as usize]),
        Err(_) => to.copy_from_slice(&from[..to.len()]),
    }
}

/// The colours of a tile, row by row.
///
/// An opaque colour is final, so it is encoded at once. Only a tile with something to blend keeps
/// linear light until the end.
#[repr(align(64))]
pub struct Paint {
    encoded: [u32; TILE_PIXELS],
    /// Red, green and blue. The spare floats keep the three out of each other's cache sets.
    linear: [[f32; TILE_PIXELS + 16]; 3],
    blending: bool,
}

impl Paint {
    /// Starts with the background, or without one with what `encoded` holds.
    #[simd]
    fn begin<S: Simd>(&mut self, _: S, background: Option<Rgb>, blending: bool) {
        self.blending = blending;
        match (background, blending) {
            (None, false) => {}
            (Some(color), false) => self.encoded.fill(color.to_srgb()),
            (Some(color), true) => (0..TILE_PIXELS).for_each(|k| color.write(&mut self.linear, k)),
            (None, true) => {
                (0..TILE_PIXELS)
                    .for_each(|k| Rgb::from_srgb(self.encoded[k]).write(&mut self.linear, k));
            }
        }
    }

    /// Paints a batch of colours at these pixels, in order.
    #[simd]
    pub fn put<S: Simd>(&mut self, _: S, blend: Blend, pixels: &[u32], colors: &Table<4>) {
        if self.blending {
            for (lane, &pixel) in (0..BATCH).zip(pixels) {
                let pixel = pixel as usize % TILE_PIXELS;
                let behind = Rgb::read(&self.linear, pixel);
                blend.apply(colors.get::<Rgba>(lane), behind).write(&mut self.linear, pixel);
            }
        } else {
            let mut encoded = [0; BATCH];
            for (lane, encoded) in encoded.iter_mut().enumerate() {
                *encoded = colors.get::<Rgb>(lane).to_srgb();
            }
            for (&pixel, color) in pixels.iter().zip(encoded) {
                self.encoded[pixel as usize % TILE_PIXELS] = color;
            }
        }
    }

    #[simd]
    fn end<S: Simd>(&mut self, _: S) {
        if self.blending {
            for (k, encoded) in self.encoded.iter_mut().enumerate() {
                *encoded = Rgb::read(&self.linear, k).to_srgb();
            }
        }
    }
}

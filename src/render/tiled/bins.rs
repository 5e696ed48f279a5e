//! Stage 2: cull, clip, and list for each tile the triangles that may touch it.
//!
//! The frame's triangles are cut into consecutive *groups*, which threads sort independently. A
//! tile reads the groups in turn, so it meets its triangles in the order that they were drawn,
//! whichever thread did what.

use std::num::NonZeroU32;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::batch::{LANES, TRIANGLES};
use super::by_tile::ByTile;
use super::crew::Crew;
use super::reject::may_touch;
use super::vertices::{NEEDS_CLIPPING, OUTSIDE_VIEW, Placed, Projected, Vertices, field};
use super::{TILE, first_of};

use crate::render::clip::Volume;
use crate::render::job::Job;
use crate::render::raster::{ScreenPoint, ScreenTriangle};
use crate::render::samples::Sample;
use crate::render::{Samples, Size};

/// More groups than threads, so that a thread with easy triangles can take more.
const GROUPS_PER_HAND: usize = 8;
/// The most triangles in a group, so that sorting it stays within the cache.
const LARGEST_GROUP: usize = 1 << 15;

/// A triangle in a tile's list.
#[derive(Clone, Copy, Default)]
pub struct Entry {
    /// The index of its job.
    pub job: u32,
    /// The indices of its corners in that job's mesh.
    pub vertices: [u32; 3],
    /// If it is a clipped piece of that triangle, its place among the pieces, counted from 1.
    piece: Option<NonZeroU32>,
}

/// The sorted triangles of a frame.
#[derive(Default)]
pub struct Bins {
    groups: Vec<Group>,
    benches: Vec<Found>,
    in_use: usize,
    columns: usize,
    pieces: Vec<[ScreenPoint; 3]>,
}

/// One group's triangles, ordered by tile.
#[derive(Default)]
struct Group {
    entries: ByTile<Entry>,
    /// The corners of clipped pieces.
    pieces: Vec<[ScreenPoint; 3]>,
    /// A rough count of the nanoseconds that drawing them will take.
    work: usize,
}

/// A group in the making: a thread's working memory, on cache lines that no other thread writes.
#[derive(Default)]
#[repr(align(128))]
struct Found {
    /// The tile and the triangle of every overlap, in the order found.
    overlaps: Vec<(u32, Entry)>,
    pieces: Vec<[ScreenPoint; 3]>,
    /// The summed areas of the larger triangles' bounding boxes.
    pixels: usize,
}

impl Bins {
    pub fn fill(
        &mut self,
        level: Level,
        crew: &Crew,
        jobs: &[Job],
        vertices: &Vertices,
        size: Size,
    ) {
        let total: usize = jobs.iter().map(|job| job.mesh.triangles().len()).sum();
        let hands = crew.hands_for(8 * total);
        self.in_use =
            total.div_ceil(LARGEST_GROUP).max(if hands == 1 { 1 } else { hands * GROUPS_PER_HAND });
        self.columns = size.width().div_ceil(TILE as u32) as usize;
        let (columns, share) = (self.columns, total.div_ceil(self.in_use));
        let tiles = columns * size.height().div_ceil(TILE as u32) as usize;

        let tasks = first_of(&mut self.groups, self.in_use).iter_mut().enumerate().collect();
        crew.share(
            first_of(&mut self.benches, hands),
            tasks,
            |found, (k, group): (usize, &mut Group)| {
                // Room for all the group's triangles from the start, so that memory does not creep up
                // as the camera moves and each group has its turn to be seen.
                group.entries.reserve(share);

                found.overlaps.clear();
                for (index, faces) in faces_within(jobs, k * share..(k + 1) * share) {
                    let source =
                        Source { job: &jobs[index], index, placed: vertices.of(index), columns };
                    dispatch!(level, simd => add_faces(simd, found, &source, faces));
                }
                group.entries.sort(&found.overlaps, tiles);
                group.pieces = std::mem::take(&mut found.pieces);
                group.work = 60 * found.overlaps.len() + std::mem::take(&mut found.pixels);
            },
        );

        // Number the clipped pieces through all the groups. There are few, and usually none.
        self.pieces.clear();
        for group in self.groups[..self.in_use].iter_mut().filter(|group| !group.pieces.is_empty())
        {
            let earlier = self.pieces.len() as u32;
            for piece in group.entries.all_mut().iter_mut().filter_map(|entry| entry.piece.as_mut())
            {
                *piece = piece.saturating_add(earlier);
            }
            self.pieces.append(&mut group.pieces);
        }
    }

    /// A rough count of the nanoseconds that drawing the tiles will take.
    pub fn work(&self) -> usize {
        self.groups[..self.in_use].iter().map(|group| group.work).sum()
    }

    /// Replaces `list` with the triangles of the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn list(&self, x: i32, y: i32, list: &mut Vec<Entry>) {
        let tile = (y / TILE) as usize * self.columns + (x / TILE) as usize;
        list.clear();
        for group in &self.groups[..self.in_use] {
            list.extend_from_slice(group.entries.of(tile));
        }
    }

    /// The corners of an entry that is a clipped piece.
    #[inline(always)]
    pub fn piece(&self, entry: &Entry) -> Option<[ScreenPoint; 3]> {
        entry.piece.map(|number| self.pieces[number.get() as usize - 1])
    }
}

/// Each job's part of `wanted`, which counts triangles through all the jobs.
fn faces_within(jobs: &[Job], wanted: Range<usize>) -> impl Iterator<Item = (usize, Range<usize>)> {
    let mut end = 0;
    jobs.iter().enumerate().filter_map(move |(index, job)| {
        let start = end;
        end += job.mesh.triangles().len();
        let (from, to) = (wanted.start.max(start), wanted.end.min(end));
        (from < to).then(|| (index, from - start..to - start))
    })
}

/// One job, as this stage sees it.
struct Source<'a> {
    job: &'a Job<'a>,
    index: usize,
    placed: Placed<'a>,
    columns: usize,
}

impl Source<'_> {
    #[inline(always)]
    fn tile(&self, column: i32, row: i32) -> u32 {
        (row * self.columns as i32 + column) as u32
    }
}

/// The first, second and third corners of a batch of triangles.
type Corners = [[Projected; TRIANGLES]; 3];

/// Verdicts on a triangle, other than the index of the one tile that holds it.
const UNSEEN: u32 = u32::MAX;
const NEEDS_CARE: u32 = u32::MAX - 1;

/// Most triangles of a detailed mesh face away, fall between pixel centres, or lie in one tile.
/// A branch could not predict which, so a whole batch is judged first, without any.
#[simd]
fn add_faces<S: Simd>(simd: S, found: &mut Found, source: &Source, faces: Range<usize>) {
    let (projected, triangles) = (source.placed.projected, source.job.mesh.triangles());
    let mut corners: Corners = [[Projected::default(); TRIANGLES]; 3];
    for batch in triangles[faces].chunks(TRIANGLES) {
        for (lane, indices) in (0..TRIANGLES).zip(batch) {
            for (corners, &index) in corners.iter_mut().zip(indices) {
                corners[lane] = projected[index as usize];
            }
        }
        let mut verdicts = [UNSEEN; TRIANGLES];
        let mut seen = judge(simd, source, &corners, &mut verdicts) & ((1 << batch.len()) - 1);
        while seen != 0 {
            let lane = seen.trailing_zeros() as usize % TRIANGLES;
            seen &= seen - 1;
            let entry = || Entry { job: source.index as u32, vertices: batch[lane], piece: None };
            match verdicts[lane] {
                NEEDS_CARE => found.add_with_care(
                    source,
                    entry(),
                    [corners[0][lane], corners[1][lane], corners[2][lane]],
                ),
                tile => found.overlaps.push((tile, entry())),
            }
        }
    }
}

/// Gives each triangle its verdict, and returns a bit for each that may be seen.
#[simd]
fn judge<S: Simd>(
    simd: S,
    source: &Source,
    [a, b, c]: &Corners,
    verdicts: &mut [u32; TRIANGLES],
) -> u64 {
    let (picture, culling) =
        (source.job.transforms.size.rect(), [source.job.culls(false), source.job.culls(true)]);
    let samples = source.job.samples;
    for (lane, verdict) in verdicts.iter_mut().enumerate() {
        let (a, b, c) = (a[lane], b[lane], c[lane]);
        let triangle = ScreenTriangle::new([a.point, b.point, c.point]);
        let bounds = triangle.bounds(samples).intersect(picture);
        let tiles = bounds.in_cells(TILE);
        let outside = a.code & b.code & c.code & OUTSIDE_VIEW != 0;
        let whole = (a.code | b.code | c.code) & NEEDS_CLIPPING == 0;
        let culled = if triangle.clockwise { culling[1] } else { culling[0] };
        let simple = whole & (tiles.width() == 1) & (tiles.height() == 1);
        let place = if simple { source.tile(tiles.left, tiles.top) } else { NEEDS_CARE };
        *verdict = if outside | whole & (culled | bounds.is_empty()) { UNSEEN } else { place };
    }
    let bits = |sixteen: &[u32]| u32x16::from_slice(simd, sixteen).simd_ne(UNSEEN).to_bitmask();
    bits(&verdicts[..LANES]) | bits(&verdicts[LANES..]) << LANES
}

impl Found {
    /// Adds a triangle that spans several tiles, or must be clipped.
    #[inline(always)]
    fn add_with_care(&mut self, source: &Source, entry: Entry, [a, b, c]: [Projected; 3]) {
        if (a.code | b.code | c.code) & NEEDS_CLIPPING == 0 {
            self.add(source, entry, [a.point, b.point, c.point]);
        } else {
            self.clip_and_add(source, entry);
        }
    }

    #[cold]
    fn clip_and_add(&mut self, source: &Source, entry: Entry) {
        let size = source.job.transforms.size;
        let records = source.placed.records(entry.vertices);
        let corners = records.map(|record| field(record, 0));
        for piece in Volume::guard_band(size).clip_triangle(corners) {
            let points = piece.map(|clip| ScreenPoint::from_clip(clip, size));
            self.pieces.push(points);
            self.add(
                source,
                Entry { piece: NonZeroU32::new(self.pieces.len() as u32), ..entry },
                points,
            );
        }
    }

    #[inline(always)]
    fn add(&mut self, source: &Source, entry: Entry, points: [ScreenPoint; 3]) {
        let triangle = ScreenTriangle::new(points);
        let bounds =
            triangle.bounds(source.job.samples).intersect(source.job.transforms.size.rect());
        if source.job.culls(triangle.clockwise) | bounds.is_empty() {
            return;
        }
        self.pixels += (bounds.width() * bounds.height()) as usize;

        // A long or slanting triangle misses most of the tiles in its bounding box.
        let (edges, tiles) = (triangle.edges(Sample::CENTER), bounds.in_cells(TILE));
        // Samples other than the centre are within one pixel of it.
        let spare = i32::from(source.job.samples != Samples::One);
        for row in tiles.top..tiles.bottom {
            for column in tiles.left..tiles.right {
                if may_touch(&edges, [column * TILE - spare, row * TILE - spare], TILE + 2 * spare)
                {
                    self.overlaps.push((source.tile(column, row), entry));
                }
            }
        }
    }
}

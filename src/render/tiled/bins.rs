//! Stage 2: cull, clip, and list for each tile the triangles that may touch it.
//!
//! The frame's triangles are cut into consecutive *groups*, which threads sort independently. A
//! tile reads the groups in turn, so it meets its triangles in the order that they were drawn,
//! whichever thread did what.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::TILE;
use super::crew::Crew;
use super::vertices::{NEEDS_CLIPPING, OUTSIDE_VIEW, Placed, Vertices, clip_positions};
use crate::render::clip::Volume;
use crate::render::frame::Job;
use crate::render::raster::{Edge, ScreenPoint, ScreenTriangle};
use crate::render::{Rect, Size};

/// More groups than threads, so that a thread with easy triangles can take more.
const GROUPS_PER_HAND: usize = 8;

/// A triangle on the screen, and where it came from.
#[derive(Clone, Copy)]
pub struct Binned {
    pub triangle: ScreenTriangle,
    /// The index of its job.
    pub job: u32,
    /// Its index in that job's mesh.
    pub face: u32,
}

/// The sorted triangles of a frame.
#[derive(Default)]
pub struct Bins {
    groups: Vec<Group>,
    in_use: usize,
    columns: usize,
}

#[derive(Default)]
struct Group {
    triangles: Vec<Binned>,
    /// (tile, triangle) for every overlap, in the order found.
    overlaps: Vec<(u32, u32)>,
    /// The same triangles ordered by tile. Tile `t` has those from `starts[t]` to `starts[t + 1]`.
    sorted: Vec<u32>,
    starts: Vec<usize>,
    /// The summed areas of the triangles' bounding boxes.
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
        self.in_use = if hands == 1 { 1 } else { hands * GROUPS_PER_HAND };
        self.groups.resize_with(self.groups.len().max(self.in_use), Group::default);
        self.columns = size.width().div_ceil(TILE as u32) as usize;
        let columns = self.columns;
        let tiles = columns * size.height().div_ceil(TILE as u32) as usize;

        let share = total.div_ceil(self.in_use);
        let tasks = self.groups[..self.in_use].iter_mut().enumerate().collect();
        crew.share(&mut vec![(); hands], tasks, |(), (k, group): (usize, &mut Group)| {
            group.triangles.clear();
            group.overlaps.clear();
            group.pixels = 0;
            for (index, faces) in faces_within(jobs, k * share..(k + 1) * share) {
                let source =
                    Source { job: &jobs[index], index, placed: vertices.of(index), columns };
                dispatch!(level, simd => add_faces(simd, group, &source, faces));
            }
            group.sort(tiles);
        });
    }

    /// A rough count of the nanoseconds that drawing the tiles will take.
    pub fn work(&self) -> usize {
        self.groups[..self.in_use]
            .iter()
            .map(|group| 30 * group.overlaps.len() + group.pixels)
            .sum()
    }

    /// Replaces `list` with the triangles of the tile whose top left pixel is (x, y).
    #[inline(always)]
    pub fn list(&self, x: i32, y: i32, list: &mut Vec<Binned>) {
        let tile = (y / TILE) as usize * self.columns + (x / TILE) as usize;
        list.clear();
        for group in &self.groups[..self.in_use] {
            let own = &group.sorted[group.starts[tile]..group.starts[tile + 1]];
            list.extend(own.iter().map(|&index| group.triangles[index as usize]));
        }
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

#[simd]
fn add_faces<S: Simd>(_: S, group: &mut Group, source: &Source, faces: Range<usize>) {
    let (projected, triangles) = (source.placed.projected, source.job.mesh.triangles());
    for (&[a, b, c], face) in triangles[faces.clone()].iter().zip(faces) {
        let (a, b, c) = (&projected[a as usize], &projected[b as usize], &projected[c as usize]);
        if a.code & b.code & c.code & OUTSIDE_VIEW != 0 {
            continue;
        }
        if (a.code | b.code | c.code) & NEEDS_CLIPPING == 0 {
            group.add(source, face, [a.point, b.point, c.point]);
        } else {
            group.clip_and_add(source, face);
        }
    }
}

impl Group {
    #[cold]
    fn clip_and_add(&mut self, source: &Source, face: usize) {
        let size = source.job.transforms.size;
        let corners = clip_positions(source.placed.records(source.job.mesh.triangles()[face]));
        for piece in Volume::guard_band(size).clip_triangle(corners) {
            self.add(source, face, piece.map(|clip| ScreenPoint::from_clip(clip, size)));
        }
    }

    #[inline(always)]
    fn add(&mut self, source: &Source, face: usize, points: [ScreenPoint; 3]) {
        let Some(triangle) = ScreenTriangle::new(points) else { return };
        let bounds = triangle.bounds().intersect(source.job.transforms.size.rect());
        if source.job.culls(triangle.clockwise) | bounds.is_empty() {
            return;
        }
        let index = self.triangles.len() as u32;
        self.triangles.push(Binned { triangle, job: source.index as u32, face: face as u32 });
        self.pixels += ((bounds.right - bounds.left) * (bounds.bottom - bounds.top)) as usize;

        let tile_of = |pixel: i32| pixel >> TILE.ilog2();
        let (left, right) = (tile_of(bounds.left), tile_of(bounds.right - 1));
        let (top, bottom) = (tile_of(bounds.top), tile_of(bounds.bottom - 1));
        let tile = |column: i32, row: i32| (row * source.columns as i32 + column) as u32;
        if (left == right) & (top == bottom) {
            self.overlaps.push((tile(left, top), index));
            return;
        }
        // A long or slanting triangle misses most of the tiles in its bounding box.
        let edges = triangle.edges();
        for (column, row) in (Rect { left, top, right: right + 1, bottom: bottom + 1 }).pixels() {
            let reaches =
                |edge: &Edge| edge.at(column * TILE, row * TILE) + i64::from(rise(edge, TILE)) >= 0;
            if edges.iter().all(reaches) {
                self.overlaps.push((tile(column, row), index));
            }
        }
    }

    /// A counting sort by tile, which keeps each tile's triangles in order.
    fn sort(&mut self, tiles: usize) {
        // Count two places on, so that filling leaves each start where it belongs.
        self.starts.clear();
        self.starts.resize(tiles + 2, 0);
        for &(tile, _) in &self.overlaps {
            self.starts[tile as usize + 2] += 1;
        }
        for k in 1..self.starts.len() {
            self.starts[k] += self.starts[k - 1];
        }
        self.sorted.resize(self.overlaps.len(), 0);
        for &(tile, index) in &self.overlaps {
            let next = &mut self.starts[tile as usize + 1];
            self.sorted[*next] = index;
            *next += 1;
        }
    }
}

/// How much more an edge function can be anywhere in a square of pixels than at its top left.
/// If even that leaves it negative, the whole square is outside the triangle.
#[inline(always)]
pub fn rise(edge: &Edge, side: i32) -> i32 {
    (edge.per_x.max(0) + edge.per_y.max(0)) * (side - 1)
}

//! Stage 1: run the vertex function on every vertex, and keep what later stages will read.

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;

use super::ahead::prefetch;
use super::batch::{BATCH, LANES, Row, VertexInputs, VertexOutputs, pad};
use super::crew::Crew;
use super::first_of;

use crate::render::clip::{Volume, is_point};
use crate::render::job::Job;
use crate::render::raster::ScreenPoint;
use crate::render::{Corner, Shading, Size, Varying, Vertex};

/// The most vertices in one task.
const TASK: usize = 16 * BATCH;

/// The bits of [`Projected::code`] that are its outcode against the view.
pub const OUTSIDE_VIEW: u32 = 0b11_1111;
/// The bit that is set if the vertex is outside the guard band, or not a point.
pub const NEEDS_CLIPPING: u32 = 1 << 6;

/// What sorting triangles into tiles needs to know of a vertex.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Projected {
    /// Meaningless if the vertex needs clipping.
    pub point: ScreenPoint,
    pub code: u32,
}

/// Where the fields of a [`Corner`] start among its floats. The shader's own varying follows it.
pub const POSITION: usize = 4;
pub const UV: usize = 10;
pub const COLOR: usize = 12;
pub const VARYING: usize = Corner::FLOATS;

/// A vertex's record is its floats in groups of four, less the groups that its job never reads.
type Quad = [f32; 4];

/// Which groups a job's records keep, and where its vertices are stored.
#[derive(Clone, Copy)]
struct Layout {
    /// Bit `k` is set if floats `4k` to `4k + 3` are kept.
    kept: u32,
    first_vertex: usize,
    first_quad: usize,
}

impl Layout {
    fn kept_for(job: &Job) -> u32 {
        let groups = |first: usize, count: usize| {
            (first..first + count).fold(0, |bits, k| bits | 1 << (k / 4))
        };
        groups(0, 4)
            | groups(
                POSITION,
                if job.settings.shading != Shading::Unlit || job.effects.any() { 6 } else { 0 },
            )
            | groups(UV, if job.settings.texture.or(job.effects.relief).is_some() { 2 } else { 0 })
            | groups(COLOR, if job.mesh.colors().is_empty() { 0 } else { 4 })
            | groups(VARYING, job.program.varying_floats())
    }
}

/// One job's placed vertices.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub projected: &'a [Projected],
    quads: &'a [Quad],
    kept: u32,
}

impl<'a> Placed<'a> {
    /// The records of a triangle's corners. Each starts with the clip-space position.
    #[inline(always)]
    pub fn records(&self, [a, b, c]: [u32; 3]) -> [&'a [f32]; 3] {
        let length = self.kept.count_ones() as usize;
        let record = |index: u32| self.quads[index as usize * length..][..length].as_flattened();
        [record(a), record(b), record(c)]
    }

    /// Sends for those records.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, vertices: [u32; 3]) {
        let length = self.kept.count_ones() as usize;
        for index in vertices {
            prefetch(simd, self.quads, index as usize * length);
            prefetch(simd, self.quads, (index as usize + 1) * length - 1);
        }
    }

    /// Where a field such as [`UV`] starts within a record, if it was kept.
    #[inline(always)]
    pub fn offset(&self, field: usize) -> usize {
        let kept_before = self.kept & ((1 << (field / 4)) - 1);
        4 * kept_before.count_ones() as usize + field % 4
    }
}

/// The value that starts at `offset` in a record.
#[inline(always)]
pub fn field<T: Varying>(record: &[f32], offset: usize) -> T {
    T::read(record[offset..offset + T::FLOATS].as_chunks::<1>().0, 0)
}

/// A thread's working memory.
#[derive(Default)]
struct Bench {
    inputs: VertexInputs,
    outputs: VertexOutputs,
}

/// Some vertices of one job, and where their results go.
struct Task<'a> {
    job: &'a Job<'a>,
    kept: u32,
    first: usize,
    projected: &'a mut [Projected],
    quads: &'a mut [Quad],
}

/// All the vertices of a frame.
#[derive(Default)]
pub struct Vertices {
    layouts: Vec<Layout>,
    projected: Vec<Projected>,
    quads: Vec<Quad>,
    benches: Vec<Bench>,
}

impl Vertices {
    /// The vertices of the job with this index.
    #[inline(always)]
    pub fn of(&self, job: usize) -> Placed<'_> {
        let Layout { kept, first_vertex, first_quad } = self.layouts[job];
        Placed {
            projected: &self.projected[first_vertex..],
            quads: &self.quads[first_quad..],
            kept,
        }
    }

    /// Places the vertices of all the jobs.
    pub fn place(&mut self, level: Level, crew: &Crew, jobs: &[Job]) {
        // Lay the jobs out end to end.
        let (mut vertex_count, mut quad_count) = (0, 0);
        self.layouts.clear();
        for job in jobs {
            let kept = Layout::kept_for(job);
            self.layouts.push(Layout { kept, first_vertex: vertex_count, first_quad: quad_count });
            vertex_count += job.mesh.positions().len();
            quad_count += job.mesh.positions().len() * kept.count_ones() as usize;
        }
        let mut projected = first_of(&mut self.projected, vertex_count);
        let mut quads = first_of(&mut self.quads, quad_count);

        // Give each task its own part of the two arrays.
        let mut tasks = Vec::new();
        for (job, &Layout { kept, .. }) in jobs.iter().zip(&self.layouts) {
            let count = job.mesh.positions().len();
            let length = kept.count_ones() as usize;
            let (own_projected, own_quads);
            (own_projected, projected) = projected.split_at_mut(count);
            (own_quads, quads) = quads.split_at_mut(count * length);
            let parts = own_projected.chunks_mut(TASK).zip(own_quads.chunks_mut(TASK * length));
            tasks.extend(parts.enumerate().map(|(k, (projected, quads))| Task {
                job,
                kept,
                first: k * TASK,
                projected,
                quads,
            }));
        }

        let hands = crew.hands_for(3 * (vertex_count + jobs.len() * BATCH / 2));
        crew.share(first_of(&mut self.benches, hands), tasks, |bench, task| {
            dispatch!(level, simd => place_task(simd, bench, task));
        });
    }
}

#[simd]
fn place_task<S: Simd>(simd: S, Bench { inputs, outputs }: &mut Bench, task: Task) {
    let Task { job, kept, first, projected, quads } = task;
    let length = kept.count_ones() as usize;
    let batches = projected.chunks_mut(BATCH).zip(quads.chunks_mut(BATCH * length));
    for (k, (projected, quads)) in batches.enumerate() {
        load(simd, job, first + k * BATCH, inputs);
        job.program.run_vertices(simd.level(), &job.transforms, inputs, outputs);
        project(simd, outputs, job.transforms.size, projected);
        let groups = outputs.0.as_chunks().0.iter().enumerate().filter(|(k, _)| kept >> k & 1 == 1);
        for (slot, (_, rows)) in groups.enumerate() {
            store(simd, rows, &mut quads[slot..], length);
        }
    }
}

/// Turns the mesh's vertices from `first` on into a batch.
#[simd]
fn load<S: Simd>(_: S, job: &Job, first: usize, inputs: &mut VertexInputs) {
    #[inline(always)]
    fn attribute<T: Varying>(rows: &mut [Row], values: &[T], first: usize, blank: T) {
        let values = values.get(first..).unwrap_or_default();
        let count = values.len().min(BATCH);
        if count == 0 {
            (0..BATCH).for_each(|lane| blank.write(rows, lane));
        } else {
            (0..count).for_each(|lane| values[lane].write(rows, lane));
            pad(&mut rows[..T::FLOATS], count);
        }
    }
    let (mesh, blank) = (job.mesh, Vertex::default());
    attribute(&mut inputs.0[0..3], mesh.positions(), first, blank.position);
    attribute(&mut inputs.0[3..6], mesh.normals(), first, blank.normal);
    attribute(&mut inputs.0[6..8], mesh.uvs(), first, blank.uv);
    attribute(&mut inputs.0[8..12], mesh.colors(), first, blank.color.into());
}

#[simd]
fn project<S: Simd>(_: S, outputs: &VertexOutputs, size: Size, projected: &mut [Projected]) {
    let guard_band = Volume::guard_band(size);
    for lane in 0..projected.len().min(BATCH) {
        let clip = outputs.get(lane);
        let safe = is_point(clip) & (guard_band.outcode(clip) == 0);
        let code = Volume::VIEW.outcode(clip) | if safe { 0 } else { NEEDS_CLIPPING };
        projected[lane] = Projected { point: ScreenPoint::from_clip(clip, size), code };
    }
}

/// Turns four rows back into one quad for each vertex, `length` quads apart.
#[inline(always)]
fn store<S: Simd>(simd: S, rows: &[Row; 4], quads: &mut [Quad], length: usize) {
    let mut turned = [[0.0; 4]; BATCH];
    for (k, sixteen) in turned.chunks_exact_mut(LANES).enumerate() {
        let row = |r: usize| f32x16::from_slice(simd, &rows[r][k * LANES..][..LANES]);
        let ((a, b), (c, d)) = (row(0).interleave(row(2)), row(1).interleave(row(3)));
        let ((q0, q1), (q2, q3)) = (a.interleave(c), b.interleave(d));
        for (four, vector) in sixteen.chunks_exact_mut(4).zip([q0, q1, q2, q3]) {
            vector.store_slice(four.as_flattened_mut());
        }
    }
    for (lane, quad) in turned.iter().enumerate() {
        let Some(slot) = quads.get_mut(lane * length) else { break };
        *slot = *quad;
    }
}

//! Stage 3: find which triangle is nearest at each pixel of a tile, without shading any.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::ahead::prefetch;
use super::batch::{BATCH, LANES, Row, TRIANGLES};
use super::bins::Entry;
use super::blocks::{BLOCK, BLOCKS, BLOCKS_ACROSS, Points, Setups, lane_places};
use super::fragments::{Face, Fragments, Run, SAMPLES, any_of, append, index_of, lacking};
use super::tile::Scene;
use super::{TILE, TILE_PIXELS};
use crate::render::{Blend, Rect};

/// A block in which a face was, for a time, the nearest at some pixel.
#[derive(Clone, Copy, Default)]
struct Hit {
    face: u32,
    block: u32,
}

/// A value for each sample of a tile. With `N` samples, block `b` has the `N` vectors from `b × N` on.
#[repr(align(64))]
struct Blocks<T>([[T; LANES]; BLOCKS * SAMPLES]);

/// A tile's Z-buffer, and beside it the face that each depth came from.
pub struct Visibility {
    depth: Box<Blocks<f32>>,
    owner: Box<Blocks<u32>>,
    /// The first `hit_count` are this tile's.
    hits: Vec<Hit>,
    hit_count: usize,
    batch: Box<Batch>,
}

impl Visibility {
    pub fn new() -> Self {
        let (depth, owner) =
            (Box::new(Blocks([[0.0; LANES]; _])), Box::new(Blocks([[0; LANES]; _])));
        Self { depth, owner, hits: Vec::new(), hit_count: 0, batch: Box::default() }
    }

    /// Runs the depth test on a tile's opaque triangles, and lists the pixels that each won.
    #[simd]
    pub fn resolve<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &[Entry],
        won: &mut Fragments,
    ) {
        let (depths, owners) = (&mut self.depth.0, &mut self.owner.0);
        clear::<S, N>(simd, area, depths);
        owners[..BLOCKS * N].as_flattened_mut().fill(u32::MAX);
        won.faces.clear();

        // Among many triangles there is seldom one that covers the tile.
        let (is_worth_culling, mut curtain) =
            ((2..=4 * TRIANGLES).contains(&entries.len()), f32::INFINITY);
        let mut hit_count = 0;
        for first in (0..entries.len()).step_by(TRIANGLES) {
            let count = (entries.len() - first).min(TRIANGLES);
            self.batch.load::<S, N>(simd, scene, area, &entries[first..], Some(&mut won.faces));
            self.hits.resize(self.hits.len().max(hit_count + TRIANGLES * BLOCKS), Hit::default());
            let hits = &mut self.hits[..];
            let wanted = if is_worth_culling {
                self.batch.setups.unhidden::<S, N>(simd, count, area, &mut curtain)
            } else {
                u32::MAX
            };
            for lane in (0..count).filter(|lane| wanted >> lane & 1 == 1) {
                let face = (first + lane) as u32;
                self.batch.setups.walk::<S, N>(
                    simd,
                    lane,
                    area,
                    #[inline(always)]
                    |block, mut nearer, depth| {
                        for k in 0..N {
                            let (depths, owners) =
                                (&mut depths[block * N + k], &mut owners[block * N + k]);
                            let (old_depth, old_owner) = (
                                f32x16::load_array_ref(simd, depths),
                                u32x16::load_array_ref(simd, owners),
                            );
                            nearer[k] &= depth[k].simd_lt(old_depth);
                            nearer[k].select(depth[k], old_depth).store_array(depths);
                            nearer[k]
                                .select(u32x16::splat(simd, face), old_owner)
                                .store_array(owners);
                        }
                        // Always write the hit, and count it only if it is one: no branch to mispredict.
                        hits[hit_count] = Hit { face, block: block as u32 };
                        hit_count += usize::from(any_of(nearer).any_true());
                    },
                );
            }
        }
        collect::<S, N>(simd, &self.hits[..hit_count], owners, won);
        self.hit_count = hit_count;
    }

    /// Undoes the listing, for one sample to a pixel: takes a colour for each fragment, and puts it in its block.
    #[simd]
    pub fn spread<S: Simd>(&self, simd: S, colors: &[u32], tile: &mut [u32; TILE_PIXELS]) {
        let (blocks, mut count) = (tile.as_chunks_mut::<LANES>().0, 0);
        for &Hit { face, block } in &self.hits[..self.hit_count] {
            let block = block as usize % BLOCKS;
            let owned = u32x16::load_array_ref(simd, &self.owner.0[block]).simd_eq(face);
            let old = u32x16::load_array_ref(simd, &blocks[block]);
            u32x16::from_slice(simd, &colors[count..count + LANES])
                .expand_merge(owned, old)
                .store_array(&mut blocks[block]);
            count += owned.to_bitmask().count_ones() as usize;
        }
    }

    /// The depth test alone, for a shadow map.
    #[simd]
    pub fn keep_nearest<S: Simd>(&mut self, simd: S, scene: &Scene, area: Rect, entries: &[Entry]) {
        let depths = &mut self.depth.0;
        clear::<S, 1>(simd, area, depths);
        for entries in (0..entries.len()).step_by(TRIANGLES).map(|first| &entries[first..]) {
            self.batch.load::<S, 1>(simd, scene, area, entries, None);
            for lane in 0..entries.len().min(TRIANGLES) {
                self.batch.setups.walk::<S, 1>(
                    simd,
                    lane,
                    area,
                    #[inline(always)]
                    |block, [covered], [depth]| {
                        let old = f32x16::load_array_ref(simd, &depths[block]);
                        (covered & depth.simd_lt(old))
                            .select(depth, old)
                            .store_array(&mut depths[block]);
                    },
                );
            }
        }
    }

    /// One vector of the Z-buffer.
    #[inline(always)]
    pub fn depths(&self, index: usize) -> &[f32; LANES] {
        &self.depth.0[index % (BLOCKS * SAMPLES)]
    }

    /// The bits of the Z-buffer.
    #[simd]
    pub fn copy_depths<S: Simd>(&self, _: S, bits: &mut [u32; TILE_PIXELS]) {
        for (to, depth) in bits.iter_mut().zip(self.depth.0.as_flattened()) {
            *to = depth.to_bits();
        }
    }

    /// Lists the pixels where triangles that are not opaque are in front of everything that hides,
    /// until the list is full. Returns the triangles that are left.
    #[simd]
    pub fn list_in_order<'a, S: Simd, const N: usize>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &'a [Entry],
        seen: &mut Fragments,
    ) -> &'a [Entry] {
        let Fragments { faces, runs, pixels, depths } = seen;
        faces.clear();
        runs.clear();
        let (mut count, cutouts) = (0, scene.blend(&entries[0]) == Blend::Cutout);
        for face in 0..entries.len() {
            if count > TILE_PIXELS {
                return &entries[face..];
            }
            if face % TRIANGLES == 0 {
                self.batch.load::<S, N>(simd, scene, area, &entries[face..], Some(faces));
            }
            let start = count;
            self.batch.setups.walk::<S, N>(
                simd,
                face % TRIANGLES,
                area,
                #[inline(always)]
                |block, mut nearer, depth| {
                    for k in 0..N {
                        nearer[k] &= depth[k]
                            .simd_lt(f32x16::load_array_ref(simd, &self.depth.0[block * N + k]));
                    }
                    if cutouts {
                        for k in 0..N {
                            depth[k]
                                .compress(any_of(nearer))
                                .store_slice(&mut depths[k][count..count + LANES]);
                        }
                    }
                    count = append(&mut pixels[..], count, block, nearer);
                },
            );
            runs.extend((count > start).then_some(Run { face: face as u32, end: count as u32 }));
        }
        &[]
    }

    /// The depth test for a batch of cut-out fragments, which had to wait for their opacities. They
    /// start at `first` among the `listed`, and each is left with only the samples that it wins.
    #[inline(always)]
    pub fn sift(
        &mut self,
        samples: usize,
        listed: &Fragments,
        first: usize,
        alphas: &Row,
        batch: &mut [u32],
    ) {
        for (k, depths) in listed.depths.iter().enumerate().take(samples) {
            for ((fragment, &depth), &alpha) in
                batch.iter_mut().zip(&depths[first..]).zip(&alphas[..BATCH])
            {
                let pixel = index_of(*fragment);
                let old = &mut self.depth.0[pixel / LANES * samples + k][pixel % LANES];
                let wins =
                    (*fragment & lacking(k) == 0) & Blend::Cutout.hides(alpha) & (depth < *old);
                *old = select_unpredictable(wins, depth, *old);
                *fragment |= select_unpredictable(wins, 0, lacking(k));
            }
        }
    }
}

/// Sets every depth infinitely far, except past the picture's edge, where nothing may win.
#[inline(always)]
fn clear<S: Simd, const N: usize>(
    simd: S,
    area: Rect,
    depths: &mut [[f32; LANES]; BLOCKS * SAMPLES],
) {
    let (far, near) = (f32x16::splat(simd, f32::INFINITY), f32x16::splat(simd, f32::NEG_INFINITY));
    if area.width() == TILE && area.height() == TILE {
        return depths[..BLOCKS * N].as_flattened_mut().fill(f32::INFINITY);
    }
    let (lane_x, lane_y) = lane_places(simd);
    for (samples, block) in depths[..BLOCKS * N].chunks_exact_mut(N).zip(0..) {
        let (x, y) =
            (lane_x + block % BLOCKS_ACROSS * BLOCK, lane_y + block / BLOCKS_ACROSS * BLOCK);
        for depth in samples {
            (x.simd_lt(area.width()) & y.simd_lt(area.height()))
                .select(far, near)
                .store_array(depth);
        }
    }
}

/// Lists each face's pixels, which are those of its hits that it still owns.
#[simd]
fn collect<S: Simd, const N: usize>(
    simd: S,
    hits: &[Hit],
    owners: &[[u32; LANES]; BLOCKS * SAMPLES],
    won: &mut Fragments,
) {
    let Fragments { faces, runs, pixels, .. } = won;
    runs.resize(faces.len().min(N * TILE_PIXELS) + 1, Run::default());

    // A face's hits are consecutive, so each overwrites the current run. The next face moves on to
    // a new run, unless the current one is still empty.
    let (mut count, mut run, mut run_start, mut current) = (0, 0, 0, u32::MAX);
    for &Hit { face, block } in hits {
        let fresh = face != current;
        run += usize::from(fresh & (count > run_start));
        (run_start, current) = (select_unpredictable(fresh, count, run_start), face);
        let (block, mut owned) = (block as usize % BLOCKS, [mask32x16::splat(simd, false); N]);
        for (k, owned) in owned.iter_mut().enumerate() {
            *owned = u32x16::load_array_ref(simd, &owners[block * N + k]).simd_eq(face);
        }
        count = append(&mut pixels[..], count, block, owned);
        runs[run] = Run { face, end: count as u32 };
    }
    runs.truncate(run + usize::from(count > run_start));
}

/// A few triangles on their way into a tile.
#[derive(Default)]
struct Batch {
    corners: [Points; 3],
    setups: Setups,
}

impl Batch {
    /// Reads the corners of the first entries, sets them up, and adds them to any `faces`.
    #[simd]
    fn load<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        scene: &Scene,
        area: Rect,
        entries: &[Entry],
        faces: Option<&mut Vec<Face>>,
    ) {
        let (entries, later) = entries.split_at(entries.len().min(TRIANGLES));
        let (mut job, mut projected) = (u32::MAX, &[][..]);
        for (lane, entry) in entries.iter().enumerate() {
            if entry.job != job {
                (job, projected) = (entry.job, scene.vertices.of(entry.job as usize).projected);
            }
            for (corners, index) in self.corners.iter_mut().zip(entry.vertices) {
                corners.set(lane, projected[index as usize].point);
            }
            if let Some(points) = scene.bins.piece(entry) {
                for (corners, point) in self.corners.iter_mut().zip(points) {
                    corners.set(lane, point);
                }
            }
        }
        // The next batch is most likely from the same mesh.
        for entry in later.iter().take(TRIANGLES) {
            entry.vertices.iter().for_each(|&index| prefetch(simd, projected, index as usize));
        }
        self.setups.fill::<S, N>(simd, &self.corners, scene.size, area);
        let Some(faces) = faces else { return };
        faces.extend(entries.iter().enumerate().map(|(lane, entry)| {
            let (origin, clockwise) = self.setups.origin_and_winding(lane);
            Face { job: entry.job, vertices: entry.vertices, origin, clockwise }
        }));
    }
}

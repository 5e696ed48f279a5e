//! Sprites: projected a batch at a time, sorted into tiles, and gathered 4×4 pixels at a time.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;

use super::batch::{BATCH, LANES, Table};
use super::blocks::{BLOCK, BLOCKS, BLOCKS_ACROSS, lane_places};
use super::by_tile::ByTile;
use super::crew::Crew;
use super::visibility::Visibility;
use super::{TILE, TILE_PIXELS, first_of};
use crate::render::color::srgb_table;
use crate::render::sprites::{Cloud, Layer, Projector, Splat, Sprite};
use crate::render::{Rect, Rgb, Size, Varying};

/// The most sprites in a group, so that sorting it stays within the cache.
const GROUP: usize = 4096;

/// A sprite in a tile's list, and the blocks of that tile that it may touch: left, top, right and bottom.
#[derive(Clone, Copy, Default)]
pub struct Listed {
    splat: Splat,
    blocks: [u8; 4],
}

/// A frame's sprites. As with triangles, a tile reads the groups in turn.
#[derive(Default)]
pub struct Splats {
    /// Each group's sprites, and whether they hide what is behind them.
    groups: Vec<(ByTile<Listed>, f32)>,
    in_use: usize,
    columns: usize,
    benches: Vec<Bench>,
}

/// A thread's working memory.
#[derive(Default)]
#[repr(align(128))]
struct Bench {
    sprites: Table<{ Sprite::FLOATS }>,
    splats: Table<{ Splat::FLOATS }>,
    overlaps: Vec<(u32, Listed)>,
}

impl Splats {
    pub fn fill(
        &mut self,
        level: Level,
        crew: &Crew,
        clouds: &[Cloud],
        projector: Projector,
        size: Size,
    ) {
        let parts = clouds.iter().flat_map(|cloud| {
            (0..cloud.count)
                .step_by(GROUP)
                .map(move |first| (cloud, first..cloud.count.min(first + GROUP)))
        });
        let all = size.rect().in_cells(TILE);
        (self.in_use, self.columns) = (parts.clone().count(), all.right as usize);
        let tasks = parts.zip(first_of(&mut self.groups, self.in_use)).collect();
        let hands = crew.hands_for(10 * GROUP * self.in_use);
        crew.share(
            first_of(&mut self.benches, hands),
            tasks,
            |bench, ((cloud, range), (sorted, hides))| {
                dispatch!(level, simd => project(simd, bench, cloud, range, projector, size));
                sorted.sort(&bench.overlaps, (all.right * all.bottom) as usize);
                *hides = cloud.hides;
            },
        );
    }

    /// A rough count of the nanoseconds that drawing them will take.
    pub fn work(&self) -> usize {
        20 * GROUP * self.in_use
    }

    /// The sprites of the tile that covers `area`, group by group.
    #[inline(always)]
    pub fn of(&self, area: Rect) -> impl Iterator<Item = (&[Listed], f32)> {
        let tile = (area.top / TILE) as usize * self.columns + (area.left / TILE) as usize;
        self.groups[..self.in_use].iter().map(move |(sorted, hides)| (sorted.of(tile), *hides))
    }
}

#[simd]
fn project<S: Simd>(
    _: S,
    bench: &mut Bench,
    cloud: &Cloud,
    range: Range<usize>,
    projector: Projector,
    size: Size,
) {
    let (Bench { sprites, splats, overlaps }, columns) = (bench, size.rect().in_cells(TILE).right);
    overlaps.clear();
    for first in range.clone().step_by(BATCH) {
        let count = (range.end - first).min(BATCH);
        cloud.source.batch(first..first + count, sprites);
        for lane in 0..BATCH {
            splats.set(lane, projector.splat(sprites.get(lane)));
        }
        let [mut left, mut top, mut right, mut bottom] = [[0; BATCH]; 4];
        for lane in 0..BATCH {
            let bounds = splats.get::<Splat>(lane).bounds(size.rect());
            let blocks = bounds.in_cells(BLOCK);
            (left[lane], top[lane], right[lane]) = (blocks.left, blocks.top, blocks.right);
            bottom[lane] = if bounds.is_empty() { 0 } else { blocks.bottom };
        }
        for lane in (0..count).filter(|&lane| bottom[lane] > 0) {
            let all =
                Rect { left: left[lane], top: top[lane], right: right[lane], bottom: bottom[lane] };
            let (tiles, splat) = (all.in_cells(BLOCKS_ACROSS), splats.get(lane));
            for row in tiles.top..tiles.bottom {
                for column in tiles.left..tiles.right {
                    let own = all.shifted(-column * BLOCKS_ACROSS, -row * BLOCKS_ACROSS);
                    let blocks = [
                        own.left.max(0) as u8,
                        own.top.max(0) as u8,
                        own.right.min(BLOCKS_ACROSS) as u8,
                        own.bottom.min(BLOCKS_ACROSS) as u8,
                    ];
                    overlaps.push(((row * columns + column) as u32, Listed { splat, blocks }));
                }
            }
        }
    }
}

/// The [`Layer`] over each pixel of a tile: for each block, its red, green, blue and clear share.
#[repr(align(64))]
pub struct Layers([[[f32; LANES]; 4]; BLOCKS]);

const EMPTY: [[f32; LANES]; 4] = [[0.0; LANES], [0.0; LANES], [0.0; LANES], [1.0; LANES]];

impl Layers {
    pub fn new() -> Self {
        Self([EMPTY; BLOCKS])
    }

    /// Adds some sprites, where they are nearer than the tile's first samples.
    #[simd]
    pub fn gather<S: Simd>(
        &mut self,
        simd: S,
        splats: &[Listed],
        hides: f32,
        area: Rect,
        visibility: &Visibility,
        samples: usize,
    ) {
        let (lane_x, lane_y) = lane_places(simd);
        let (lane_x, lane_y) = (lane_x + area.left, lane_y + area.top);
        for Listed { splat, blocks: [left, top, right, bottom] } in splats {
            let blocks = Rect {
                left: (*left).into(),
                top: (*top).into(),
                right: (*right).into(),
                bottom: (*bottom).into(),
            };
            let (mut column, mut row) = (blocks.left, blocks.top);
            while row < blocks.bottom {
                let block = (row * BLOCKS_ACROSS + column) as usize % BLOCKS;
                let opacity: f32x16<S> = splat.opacity_at(
                    (lane_x + column * BLOCK).to_float(),
                    (lane_y + row * BLOCK).to_float(),
                );
                let nearer = f32x16::load_array_ref(simd, visibility.depths(block * samples))
                    .simd_gt(splat.depth);

                let [r, g, b, clear] = &mut self.0[block];
                let light = [
                    f32x16::load_array_ref(simd, r),
                    f32x16::load_array_ref(simd, g),
                    f32x16::load_array_ref(simd, b),
                ];
                let old = Layer { light, clear: f32x16::load_array_ref(simd, clear) };
                let new = old.with(
                    splat.color.rgb,
                    nearer.select(opacity, f32x16::splat(simd, 0.0)),
                    hides,
                );
                new.light[0].store_array(r);
                new.light[1].store_array(g);
                new.light[2].store_array(b);
                if hides > 0.0 {
                    new.clear.store_array(clear);
                }

                let wraps = column + 1 >= blocks.right;
                (column, row) =
                    (select_unpredictable(wraps, blocks.left, column + 1), row + i32::from(wraps));
            }
        }
    }

    /// Lays them over the tile's finished pixels, and is left empty.
    #[simd]
    pub fn lay_over<S: Simd>(&mut self, _: S, pixels: &mut [u32; TILE_PIXELS]) {
        let table = srgb_table();
        for (layer, pixels) in self.0.iter_mut().zip(pixels.as_chunks_mut::<LANES>().0) {
            if (0..LANES).fold(true, |empty, lane| {
                empty & (<(Rgb, f32)>::read(layer, lane) == (Rgb::BLACK, 1.0))
            }) {
                continue;
            }
            let mut behind = [[0.0; LANES]; 3];
            for (lane, pixel) in pixels.iter().enumerate() {
                let [_, r, g, b] = pixel.to_be_bytes();
                Rgb::new(table[usize::from(r)], table[usize::from(g)], table[usize::from(b)])
                    .write(&mut behind, lane);
            }
            for (lane, encoded) in pixels.iter_mut().enumerate() {
                let (light, clear) = <([f32; 3], f32)>::read(layer, lane);
                *encoded = Layer { light, clear }.over(Rgb::read(&behind, lane)).to_srgb();
            }

            *layer = EMPTY;
        }
    }
}

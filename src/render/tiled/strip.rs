//! The picture, cut into strips for the threads, and moving a tile's pixels to and from it.
//!
//! The picture's pixels are in rows, and a tile's are in blocks of 4×4.

use std::ops::Range;

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::ahead::prefetch;
use super::blocks::{BLOCK, BLOCKS_ACROSS};
use super::{TILE, TILE_PIXELS};
use crate::render::Target;

/// The most tiles in a strip.
const STRIP: usize = 10;

/// Tiles side by side, which one thread draws: the top left pixel, and the rows of pixels.
pub struct Strip<'a> {
    pub left: i32,
    pub top: i32,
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

/// One row of a block.
type Four = [u32; BLOCK as usize];
/// A row of a tile's blocks.
type Band = [[Four; BLOCK as usize]; BLOCKS_ACROSS as usize];

#[inline(always)]
fn bands(tile: &mut [u32; TILE_PIXELS]) -> &mut [Band] {
    tile.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0
}

impl Strip<'_> {
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Gives some columns one colour.
    #[simd]
    pub fn fill<S: Simd>(&mut self, _: S, columns: Range<usize>, color: u32) {
        for row in &mut self.rows {
            row[columns.clone()].fill(color);
        }
    }

    /// Sends for some columns, which will soon be written.
    #[inline(always)]
    pub fn prefetch<S: Simd>(&self, simd: S, columns: Range<usize>) {
        for row in &self.rows {
            for column in columns.clone().step_by(16) {
                prefetch(simd, row, column);
            }
        }
    }

    /// Copies some columns into a tile.
    #[simd]
    pub fn load<S: Simd>(&self, _: S, columns: Range<usize>, tile: &mut [u32; TILE_PIXELS]) {
        for (band, rows) in bands(tile).iter_mut().zip(self.rows.chunks(BLOCK as usize)) {
            for (y, row) in rows.iter().enumerate() {
                let (fours, rest) = row[columns.clone()].as_chunks();
                band.iter_mut().zip(fours).for_each(|(block, four)| block[y] = *four);
                if let Some(block) = band.get_mut(fours.len()) {
                    block[y][..rest.len()].copy_from_slice(rest);
                }
            }
        }
    }

    /// Copies a tile into some columns.
    #[simd]
    pub fn store<S: Simd>(&mut self, _: S, columns: Range<usize>, tile: &mut [u32; TILE_PIXELS]) {
        for (band, rows) in bands(tile).iter().zip(self.rows.chunks_mut(BLOCK as usize)) {
            for (y, row) in rows.iter_mut().enumerate() {
                let (fours, rest) = row[columns.clone()].as_chunks_mut();
                fours.iter_mut().zip(band).for_each(|(four, block)| *four = block[y]);
                if let Some(block) = band.get(fours.len()) {
                    rest.copy_from_slice(&block[y][..rest.len()]);
                }
            }
        }
    }
}

//! Fragments: the pixels of a tile that wait to be shaded, each for one triangle.
//!
//! A fragment is one number. Its low 12 bits are the pixel's index within the tile, `y × TILE + x`,
//! and above them is a bit for each sample that the triangle did *not* win.

use fearless_simd::{Simd, mask32x16, prelude::*, u32x16};

use super::batch::LANES;
use super::blocks::{BLOCK, BLOCKS_ACROSS, lane_places};
use super::{TILE, TILE_PIXELS};
use crate::math::Point2;

/// The most samples in a pixel.
pub const SAMPLES: usize = 4;

/// A fragment's pixel.
#[inline(always)]
pub fn index_of(fragment: u32) -> usize {
    fragment as usize % TILE_PIXELS
}

/// A bit for each sample that is no part of a fragment.
#[inline(always)]
pub fn missing_from(fragment: u32) -> u32 {
    fragment / TILE_PIXELS as u32
}

/// The bit of a fragment that says that it lacks this sample.
#[inline(always)]
pub fn lacking(sample: usize) -> u32 {
    (TILE_PIXELS as u32) << sample
}

/// What shading needs to know of a triangle.
#[derive(Clone, Copy)]
pub struct Face {
    pub job: u32,
    pub vertices: [u32; 3],
    /// The pixel that its weights are measured from.
    pub origin: Point2<f32>,
    pub clockwise: bool,
}

/// The fragments of one of the [`Fragments::faces`], which end at `end` among the pixels.
#[derive(Clone, Copy, Default)]
pub struct Run {
    pub face: u32,
    pub end: u32,
}

/// A tile's fragments, listed triangle by triangle.
pub struct Fragments {
    pub faces: Vec<Face>,
    /// One for each face that has any.
    pub runs: Vec<Run>,
    /// There is room for one to each sample, and a whole vector can be stored after the last.
    pub pixels: Box<[u32; SAMPLES * TILE_PIXELS + LANES]>,
    /// For cut-outs, the depth of each sample of each fragment.
    pub depths: [Vec<f32>; SAMPLES],
}

impl Fragments {
    pub fn new() -> Self {
        let depths = std::array::from_fn(|_| vec![0.0; 2 * TILE_PIXELS + LANES]);
        Self { faces: Vec::new(), runs: Vec::new(), pixels: Box::new([0; _]), depths }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.runs.last().map_or(0, |run| run.end as usize)
    }
}

/// The pixels of a block that have any of these samples.
#[inline(always)]
pub fn any_of<S: Simd, const N: usize>(samples: [mask32x16<S>; N]) -> mask32x16<S> {
    let mut any = samples[0];
    for &more in &samples[1..] {
        any |= more;
    }
    any
}

/// Packs a block's pixels that have any sample in `won` after the first `count`, and returns the new count.
#[inline(always)]
pub fn append<S: Simd, const N: usize>(
    pixels: &mut [u32],
    count: usize,
    block: usize,
    won: [mask32x16<S>; N],
) -> usize {
    let (simd, any) = (won[0].token(), any_of(won));
    let (lane_x, lane_y) = lane_places(simd);
    let (column, row) = (block as i32 % BLOCKS_ACROSS, block as i32 / BLOCKS_ACROSS);
    let mut fragments: u32x16<S> =
        (lane_y * TILE + lane_x + (row * TILE + column) * BLOCK).cast_unsigned();
    if N > 1 {
        for (sample, won) in won.into_iter().enumerate() {
            fragments = won.select(fragments, fragments | lacking(sample));
        }
    }
    fragments.compress(any).store_slice(&mut pixels[count..count + LANES]);
    count + any.to_bitmask().count_ones() as usize
}

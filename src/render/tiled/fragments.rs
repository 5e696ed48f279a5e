//! Fragments: the pixels of a tile that wait to be shaded, each for one triangle.
//!
//! A fragment is one number. Its low 12 bits are the pixel's index within the tile, counted block by
//! block, so that a wide triangle's pixels have consecutive numbers. Above them is a bit for each sample that the triangle did *not* win.

use fearless_simd::{Simd, i32x16, mask32x16, prelude::*, u32x16};

use super::TILE_PIXELS;
use super::batch::{BATCH, LANES};
use crate::math::Point2;

/// The most samples in a pixel.
pub const SAMPLES: usize = 4;

/// A fragment's pixel.
#[inline(always)]
pub fn index_of(fragment: u32) -> usize {
    fragment as usize % TILE_PIXELS
}

/// The columns and the rows, within their tile, of some fragments.
#[inline(always)]
pub fn places_of<S: Simd>(fragments: u32x16<S>) -> (i32x16<S>, i32x16<S>) {
    // From the lowest, the bits are: 2 of the column, 2 of the row, 4 of the column, 4 of the row.
    let bits = fragments.cast_signed();
    (bits & 3 | bits >> 2 & 60, bits >> 2 & 3 | bits >> 6 & 60)
}

/// The pixel of the first fragment, if these are sixteen whole ones in a row.
#[inline(always)]
pub fn consecutive<S: Simd>(simd: S, fragments: &[u32]) -> Option<usize> {
    let (sixteen, first) = (fragments.first_chunk::<LANES>()?, index_of(fragments[0]));
    let all = u32x16::load_array_ref(simd, sixteen).simd_eq(lanes(simd) + first as u32).all_true();
    (all & (first <= TILE_PIXELS - LANES)).then_some(first)
}

/// 0, 1, 2 and so on.
#[inline(always)]
fn lanes<S: Simd>(simd: S) -> u32x16<S> {
    u32x16::from_fn(simd, |lane| lane as u32)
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
    /// There is room for one to each sample, and a whole batch can be read after the last.
    pub pixels: Box<[u32; SAMPLES * TILE_PIXELS + BATCH]>,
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
    let mut fragments = lanes(simd) + (block * LANES) as u32;
    if N > 1 {
        for (sample, won) in won.into_iter().enumerate() {
            fragments = won.select(fragments, fragments | lacking(sample));
        }
    }
    fragments.compress(any).store_slice(&mut pixels[count..count + LANES]);
    count + any.to_bitmask().count_ones() as usize
}

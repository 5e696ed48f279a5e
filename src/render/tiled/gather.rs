//! Reading a square of four neighbouring texels for each item of a batch.

use fearless_simd::{Simd, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::batch::{BATCH, LANES};

/// The squares of one batch.
#[repr(align(64))]
pub struct Quads {
    /// The caller puts the index of each square's first texel here.
    pub index: [u32; BATCH],
    /// The pair in that texel's row and the pair in the next, as they were read.
    pairs: [[[u32; 2]; BATCH]; 2],
    /// The same texels, with a row for each of the four.
    pub values: [[u32; BATCH]; 4],
}

impl Default for Quads {
    fn default() -> Self {
        Self { index: [0; BATCH], pairs: [[[0; 2]; BATCH]; 2], values: [[0; BATCH]; 4] }
    }
}

impl Quads {
    /// Reads the squares from a picture whose rows are `stride` apart.
    #[simd]
    pub fn gather<S: Simd>(&mut self, simd: S, texels: &[u32], stride: usize) {
        // Two views of the texels, a row apart and equally long, so that one check serves all four.
        let next = &texels[stride..];
        let own = &texels[..next.len()];
        for lane in 0..BATCH {
            let first = self.index[lane] as usize;
            self.pairs[0][lane].copy_from_slice(&own[first..first + 2]);
            self.pairs[1][lane].copy_from_slice(&next[first..first + 2]);
        }
        for (pairs, [left, right]) in self.pairs.iter().zip(self.values.as_chunks_mut().0) {
            for (k, both) in pairs.as_flattened().chunks_exact(2 * LANES).enumerate() {
                let half = |from: usize| u32x16::from_slice(simd, &both[from..from + LANES]);
                let (lefts, rights) = half(0).deinterleave(half(LANES));
                lefts.store_slice(&mut left[k * LANES..][..LANES]);
                rights.store_slice(&mut right[k * LANES..][..LANES]);
            }
        }
    }
}

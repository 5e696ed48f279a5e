//! [`Sampler::sample`] for a batch.
//!
//! Arithmetic vectorises and reading scattered texels does not, so each filter is three loops:
//! find all the addresses, fetch all the texels, then mix them all.

use fearless_simd::{Simd, f32x16, prelude::*};
use fearless_simd_macros::simd;

use super::ahead::prefetch;
use super::batch::{BATCH, LANES, Row, Table};
use super::gather::Quads;
use crate::math::Vector2;
use crate::render::texture::{
    Level, Place, STRIDE, decode, level_of_detail, level_share, mix_four, unweighted,
};
use crate::render::{Filter, Rgb, Sampler, Varying};

/// A batch of (u, v, footprint).
pub type Lookups = Table<3>;

/// Working memory.
#[derive(Default)]
pub struct Texturing {
    fetched: Fetched,
    opacity: Table<4>,
}

#[derive(Default)]
struct Fetched {
    quads: Quads,
    /// The `s` and `t` of each look-up's [`Place`].
    places: Table<2>,
    detail: Table<1>,
    /// The finest and the coarsest level that the batch wants.
    levels: [usize; 2],
}

impl Texturing {
    /// Writes the colour of each look-up into `texels`. The opacity of an opaque texture is left
    /// as it was.
    #[inline(always)]
    pub fn sample<S: Simd>(
        &mut self,
        simd: S,
        sampler: Sampler,
        lookups: &mut Lookups,
        texels: &mut Table<4>,
    ) {
        self.begin(simd, sampler, lookups);
        self.end(simd, sampler, lookups, texels);
    }

    /// The first half of [`sample`](Self::sample): sends for the texels of the finest level that is wanted.
    #[simd]
    pub fn begin<S: Simd>(&mut self, simd: S, sampler: Sampler, lookups: &mut Lookups) {
        let (levels, fetched) = (&sampler.texture.color, &mut self.fetched);
        for (row, wrap) in lookups.0.iter_mut().zip(sampler.wrap) {
            row[..BATCH].iter_mut().for_each(|u| *u = wrap.fold(*u));
        }
        // Neighbouring pixels want much the same levels, so each level that any of them wants is
        // visited. Where a pixel does not, its share is zero.
        let footprints = &lookups.0[2][..BATCH];
        fetched.levels = [0, 0];
        if sampler.filter == Filter::Trilinear
            && footprints.iter().fold(false, |any, &footprint| any | (footprint > 1.0))
        {
            for lane in 0..BATCH {
                fetched.detail.0[0][lane] = level_of_detail(lookups.0[2][lane], levels.len());
            }
            let (least, most) = range(simd, &fetched.detail.0[0]);
            fetched.levels = [least as usize, most.ceil() as usize];
        }
        let finest = &levels[fetched.levels[0]];
        locate(simd, finest, sampler, lookups, fetched);
        for &index in fetched.quads.index.iter().step_by(3) {
            prefetch(simd, &finest.texels, (index + STRIDE / 2) as usize);
        }
    }

    /// The second half, by when they may have come.
    #[inline(always)]
    pub fn end<S: Simd>(
        &mut self,
        simd: S,
        sampler: Sampler,
        lookups: &Lookups,
        texels: &mut Table<4>,
    ) {
        let (texture, fetched) = (sampler.texture, &mut self.fetched);
        filtered(simd, &texture.color, sampler, lookups, fetched, &mut texels.0);
        if let Some(levels) = &texture.opacity {
            locate(simd, &levels[fetched.levels[0]], sampler, lookups, fetched);
            filtered(simd, levels, sampler, lookups, fetched, &mut self.opacity.0);
            for lane in 0..BATCH {
                texels.set(lane, unweighted(texels.get(lane), self.opacity.get(lane)));
            }
        }
    }
}

/// Filters a mipmap, whose finest wanted level has been [located](locate).
#[simd]
fn filtered<S: Simd>(
    simd: S,
    levels: &[Level],
    sampler: Sampler,
    lookups: &Lookups,
    fetched: &mut Fetched,
    colors: &mut [Row; 4],
) {
    let [first, last] = fetched.levels;
    if sampler.filter == Filter::Nearest {
        for index in &mut fetched.quads.index {
            *index = levels[0].texels[*index as usize];
        }
        for lane in 0..BATCH {
            decode(fetched.quads.index[lane]).write(colors, lane);
        }
        return;
    }
    fetched.quads.gather(simd, &levels[first].texels, STRIDE as usize);
    if first == last {
        for lane in 0..BATCH {
            fetched.mix(lane).write(colors, lane);
        }
        return;
    }
    for lane in 0..BATCH {
        fetched.share(lane, first).write(colors, lane);
    }
    for (k, level) in levels.iter().enumerate().take(last + 1).skip(first + 1) {
        locate(simd, level, sampler, lookups, fetched);
        fetched.quads.gather(simd, &level.texels, STRIDE as usize);
        for lane in 0..BATCH {
            (Rgb::read(colors, lane) + fetched.share(lane, k)).write(colors, lane);
        }
    }
}

impl Fetched {
    #[inline(always)]
    fn mix(&self, lane: usize) -> Rgb {
        let [a, b, c, d] = &self.quads.values;
        let (s, t) = self.places.get(lane);
        mix_four([a[lane], b[lane]], [c[lane], d[lane]], s, t)
    }

    /// What this level adds to a trilinear sample.
    #[inline(always)]
    fn share(&self, lane: usize, level: usize) -> Rgb {
        self.mix(lane) * level_share(self.detail.0[0][lane], level)
    }
}

/// Finds the texel that holds each look-up, or the four round it.
#[simd]
fn locate<S: Simd>(
    _: S,
    level: &Level,
    Sampler { filter, wrap, .. }: Sampler,
    lookups: &Lookups,
    fetched: &mut Fetched,
) {
    if filter == Filter::Nearest {
        for lane in 0..BATCH {
            fetched.quads.index[lane] = level.containing(lookups.get(lane), wrap);
        }
        return;
    }
    for lane in 0..BATCH {
        let Place { index, s, t } = level.surrounding(lookups.get::<Vector2<f32>>(lane), wrap);
        fetched.quads.index[lane] = index;
        fetched.places.set(lane, (s, t));
    }
}

/// The least and the greatest of some numbers.
#[inline(always)]
fn range<S: Simd>(simd: S, values: &Row) -> (f32, f32) {
    let first = f32x16::from_slice(simd, &values[..LANES]);
    let (mut least, mut most) = (first, first);
    for sixteen in values[..BATCH].chunks_exact(LANES) {
        let sixteen = f32x16::from_slice(simd, sixteen);
        (least, most) = (least.min(sixteen), most.max(sixteen));
    }
    (least.reduce_min(), most.reduce_max())
}

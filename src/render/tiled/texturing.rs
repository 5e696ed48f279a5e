//! [`Sampler::sample`] for a batch.
//!
//! Arithmetic vectorises and reading scattered texels does not, so each filter is three loops:
//! find all the addresses, fetch all the texels, then mix them all.

use fearless_simd::{Simd, f32x16, prelude::*};
use fearless_simd_macros::simd;

use super::batch::{BATCH, LANES, Row, Table};
use super::gather::Quads;
use crate::math::Vector2;
use crate::render::texture::{
    Level, Place, STRIDE, decode, level_of_detail, level_share, mix_four, unweighted,
};
use crate::render::{Filter, Rgb, Sampler, Varying, Wrap};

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
        let texture = sampler.texture;
        for (row, wrap) in lookups.0.iter_mut().zip(sampler.wrap) {
            row[..BATCH].iter_mut().for_each(|u| *u = wrap.fold(*u));
        }
        filtered(simd, &texture.color, sampler, lookups, &mut self.fetched, &mut texels.0);
        if let Some(levels) = &texture.opacity {
            filtered(simd, levels, sampler, lookups, &mut self.fetched, &mut self.opacity.0);
            for lane in 0..BATCH {
                texels.set(lane, unweighted(texels.get(lane), self.opacity.get(lane)));
            }
        }
    }
}

#[simd]
fn filtered<S: Simd>(
    simd: S,
    levels: &[Level],
    Sampler { filter, wrap, .. }: Sampler,
    lookups: &Lookups,
    fetched: &mut Fetched,
    colors: &mut [Row; 4],
) {
    // A texture that is magnified throughout the batch needs only its first level.
    let is_magnified = filter == Filter::Trilinear
        && lookups.0[2][..BATCH].iter().fold(true, |all, &footprint| all & (footprint <= 1.0));
    match if is_magnified { Filter::Bilinear } else { filter } {
        Filter::Nearest => {
            let level = &levels[0];
            for lane in 0..BATCH {
                fetched.quads.index[lane] = level.containing(lookups.get(lane), wrap);
            }
            for index in &mut fetched.quads.index {
                *index = level.texels[*index as usize];
            }
            for lane in 0..BATCH {
                decode(fetched.quads.index[lane]).write(colors, lane);
            }
        }
        Filter::Bilinear => {
            fetch(simd, &levels[0], wrap, lookups, fetched);
            for lane in 0..BATCH {
                fetched.mix(lane).write(colors, lane);
            }
        }
        Filter::Trilinear => {
            for lane in 0..BATCH {
                fetched.detail.0[0][lane] = level_of_detail(lookups.0[2][lane], levels.len());
                Rgb::BLACK.write(colors, lane);
            }
            // Neighbouring pixels want much the same levels, so visit each level that any of them
            // wants. Where a pixel does not, its share is zero.
            let (least, most) = range(simd, &fetched.detail.0[0]);
            for (k, level) in
                levels.iter().enumerate().take(most.ceil() as usize + 1).skip(least as usize)
            {
                fetch(simd, level, wrap, lookups, fetched);
                for lane in 0..BATCH {
                    let share = level_share(fetched.detail.0[0][lane], k);
                    (Rgb::read(colors, lane) + fetched.mix(lane) * share).write(colors, lane);
                }
            }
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
}

/// Fetches the four texels round each look-up.
#[simd]
fn fetch<S: Simd>(
    simd: S,
    level: &Level,
    wrap: [Wrap; 2],
    lookups: &Lookups,
    fetched: &mut Fetched,
) {
    for lane in 0..BATCH {
        let Place { index, s, t } = level.surrounding(lookups.get::<Vector2<f32>>(lane), wrap);
        fetched.quads.index[lane] = index;
        fetched.places.set(lane, (s, t));
    }
    fetched.quads.gather(simd, &level.texels, STRIDE as usize);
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

//! The colours of a tile.
//!
//! An opaque colour is final, so it is encoded at once. Only a tile with something to blend keeps
//! linear light until the end. And only a pixel that an edge crosses is *split* into a colour for
//! each sample.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::TILE_PIXELS;
use super::batch::{BATCH, LANES, Table};
use super::fragments::{consecutive, index_of, missing_from};
use crate::math::Vector4;
use crate::render::color::srgb_table;
use crate::render::samples::resolve;
use crate::render::{Blend, Rgb, Rgba, Samples, Varying};

/// The slot of a pixel whose samples are all alike.
const WHOLE: u16 = u16::MAX;

/// Four samples, each as red, green, blue and a spare float, so that they fill one vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Split([[f32; 4]; 4]);

impl Split {
    #[inline(always)]
    fn get(&self, sample: usize) -> Rgb {
        let [r, g, b, _] = self.0[sample];
        Rgb::new(r, g, b)
    }

    /// Four samples of one colour, as a vector.
    #[inline(always)]
    fn all<S: Simd>(simd: S, Rgb { r, g, b }: Rgb) -> f32x16<S> {
        let channel = u32x16::from_fn(simd, |lane| lane as u32 % 4);
        let green_or_blue =
            channel.simd_eq(1).select(f32x16::splat(simd, g), f32x16::splat(simd, b));
        channel.simd_eq(0).select(f32x16::splat(simd, r), green_or_blue)
    }
}

/// Red, green and blue. The spare floats keep the three out of each other's cache sets.
type Linear = [[f32; TILE_PIXELS + 16]; 3];

#[repr(align(64))]
pub struct Paint {
    /// The finished pixels, block by block.
    pub encoded: [u32; TILE_PIXELS],
    linear: Linear,
    /// Each pixel's place in `splits`.
    slots: [u16; TILE_PIXELS],
    /// The first `split_count` are in use, and there is always one more.
    splits: Vec<Split>,
    split_pixels: [u16; TILE_PIXELS + 1],
    split_count: usize,
    background: Option<Rgb>,
    samples: Samples,
    blending: bool,
}

impl Paint {
    pub fn new() -> Self {
        Self {
            encoded: [0; _],
            linear: [[0.0; _]; 3],
            slots: [WHOLE; _],
            splits: Vec::new(),
            split_pixels: [0; _],
            split_count: 0,
            background: None,
            samples: Samples::One,
            blending: false,
        }
    }

    /// Starts with the background, or without one with what `encoded` holds.
    #[simd]
    pub fn begin<S: Simd>(
        &mut self,
        _: S,
        background: Option<Rgb>,
        samples: Samples,
        blending: bool,
    ) {
        (self.background, self.samples, self.blending) = (background, samples, blending);
        if samples == Samples::Four {
            self.splits.resize(TILE_PIXELS + 1, Split([[0.0; 4]; 4]));
        }
        match (background, blending) {
            (None, false) => {}
            (Some(color), false) => self.encoded.fill(color.to_srgb()),
            (Some(color), true) => (0..TILE_PIXELS).for_each(|k| color.write(&mut self.linear, k)),
            (None, true) => {
                let table = srgb_table();
                for (k, pixel) in self.encoded.iter().enumerate() {
                    let [_, r, g, b] = pixel.to_be_bytes();
                    Rgb::new(table[usize::from(r)], table[usize::from(g)], table[usize::from(b)])
                        .write(&mut self.linear, k);
                }
            }
        }
    }

    /// Paints a batch of colours at these fragments, in order.
    #[simd]
    pub fn put<S: Simd>(&mut self, simd: S, blend: Blend, fragments: &[u32], colors: &Table<4>) {
        if self.blending {
            // A loop for each kind, so that none has to ask.
            return match blend {
                Blend::Alpha => self.mix(simd, Blend::Alpha, fragments, colors),
                Blend::Additive => self.mix(simd, Blend::Additive, fragments, colors),
                Blend::Opaque | Blend::Cutout => self.mix(simd, Blend::Opaque, fragments, colors),
            };
        }

        let encoded = encode(colors);
        if all_whole(fragments) {
            for (fragments, colors) in fragments.chunks(LANES).zip(encoded.as_chunks::<LANES>().0) {
                if let Some(first) = consecutive(simd, fragments) {
                    self.encoded[first..first + LANES].copy_from_slice(colors);
                } else {
                    // A checked index keeps this from becoming a scatter instruction, which is slower.
                    fragments
                        .iter()
                        .zip(colors)
                        .for_each(|(&pixel, &color)| self.encoded[pixel as usize] = color);
                }
            }
            return;
        }
        // Under a cut-out's hole, or where an edge crosses, the pixel stays as it is.
        let (mut partial, mut count) = ([0; BATCH], 0);
        for ((lane, &fragment), color) in (0..).zip(fragments).zip(encoded) {
            let (pixel, whole) =
                (&mut self.encoded[index_of(fragment)], missing_from(fragment) == 0);
            *pixel = select_unpredictable(whole, color, *pixel);
            partial[count % BATCH] = lane;
            count += usize::from(!whole);
        }
        if self.samples == Samples::Four {
            let sample_bits = u32x16::from_fn(simd, |lane| 1 << (lane / 4));
            for lane in partial[..count].iter().map(|&lane: &u8| usize::from(lane) % BATCH) {
                let pixel = index_of(fragments[lane]);
                let behind = match self.background {
                    Some(background) => background,
                    None => Rgb::from_srgb(self.encoded[pixel]),
                };
                let (old, won) = (
                    self.split(simd, pixel, behind).0.as_flattened_mut(),
                    (sample_bits & missing_from(fragments[lane])).simd_eq(0),
                );
                won.select(Split::all(simd, colors.get(lane)), f32x16::from_slice(simd, old))
                    .store_slice(old);
            }
        }
    }

    /// Blends a batch into linear light.
    #[inline(always)]
    fn mix<S: Simd>(&mut self, simd: S, blend: Blend, fragments: &[u32], colors: &Table<4>) {
        let all_whole = self.split_count == 0 && all_whole(fragments);
        for (start, fragments) in (0..BATCH).step_by(LANES).zip(fragments.chunks(LANES)) {
            if let Some(first) = consecutive(simd, fragments).filter(|_| all_whole) {
                mix_in_a_row(simd, blend, colors, start, &mut self.linear, first);
                continue;
            }
            for (lane, &fragment) in (start..BATCH).zip(fragments) {
                let (pixel, missing, color) =
                    (index_of(fragment), missing_from(fragment), colors.get::<Rgba>(lane));
                if all_whole || missing == 0 && self.slots[pixel] == WHOLE {
                    blend
                        .apply(color, Rgb::read(&self.linear, pixel))
                        .write(&mut self.linear, pixel);
                } else if self.samples == Samples::Four && missing != 0b1111 {
                    let split = self.split(simd, pixel, Rgb::read(&self.linear, pixel));
                    for sample in (0..4).filter(|sample| missing >> sample & 1 == 0) {
                        split.0[sample] =
                            Vector4::from(blend.apply(color, split.get(sample))).into();
                    }
                }
            }
        }
    }

    /// A pixel's samples. If it was whole, they all start with its `color`.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, pixel: usize, color: Rgb) -> &mut Split {
        // Always make the next slot ready, and take it only if it is needed: no branch to mispredict.
        let (next, whole) = (self.split_count, self.slots[pixel] == WHOLE);
        Split::all(simd, color).store_slice(self.splits[next].0.as_flattened_mut());
        self.split_pixels[next] = pixel as u16;
        self.slots[pixel] = select_unpredictable(whole, next as u16, self.slots[pixel]);
        self.split_count += usize::from(whole);
        &mut self.splits[usize::from(self.slots[pixel])]
    }

    /// Leaves every pixel in `encoded`.
    #[simd]
    pub fn end<S: Simd>(&mut self, _: S) {
        if self.blending {
            for (k, encoded) in self.encoded.iter_mut().enumerate() {
                *encoded = Rgb::read(&self.linear, k).to_srgb();
            }
        }
        let count = std::mem::take(&mut self.split_count);
        for (splits, pixels) in
            self.splits[..count].chunks(32).zip(self.split_pixels[..count].chunks(32))
        {
            let (mut means, mut encoded) = ([[0.0; 32]; 3], [0; 32]);
            for (lane, split) in (0..32).zip(splits) {
                resolve(&[split.get(0), split.get(1), split.get(2), split.get(3)])
                    .write(&mut means, lane);
            }
            for (lane, encoded) in encoded.iter_mut().enumerate() {
                *encoded = Rgb::read(&means, lane).to_srgb();
            }
            for (&pixel, color) in pixels.iter().zip(encoded) {
                let pixel = index_of(pixel.into());
                (self.encoded[pixel], self.slots[pixel]) = (color, WHOLE);
            }
        }
    }
}

/// A batch of colours, as finished pixels.
#[inline(always)]
pub fn encode(colors: &Table<4>) -> [u32; BATCH] {
    let mut encoded = [0; BATCH];
    for (lane, encoded) in encoded.iter_mut().enumerate() {
        *encoded = colors.get::<Rgb>(lane).to_srgb();
    }
    encoded
}

/// Blends the sixteen colours from `start` on into the pixels from `first` on.
#[inline(always)]
fn mix_in_a_row<S: Simd>(
    _: S,
    blend: Blend,
    colors: &Table<4>,
    start: usize,
    linear: &mut Linear,
    first: usize,
) {
    let mut mixed = [[0.0; LANES]; 3];
    for k in 0..LANES {
        blend.apply(colors.get(start + k), Rgb::read(linear, first + k)).write(&mut mixed, k);
    }
    for (row, mixed) in linear.iter_mut().zip(mixed) {
        row[first..first + LANES].copy_from_slice(&mixed);
    }
}

/// Whether no fragment lacks a sample.
#[inline(always)]
fn all_whole(fragments: &[u32]) -> bool {
    missing_from(fragments.iter().fold(0, |all, fragment| all | fragment)) == 0
}

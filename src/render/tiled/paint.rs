//! The colours of a tile.
//!
//! An opaque colour is final, so it is encoded at once. Only a tile with something to blend keeps
//! linear light until the end. And only a pixel that an edge crosses is *split* into a colour for
//! each sample.

use std::hint::select_unpredictable;

use fearless_simd::{Simd, f32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::TILE_PIXELS;
use super::batch::{BATCH, Table};
use super::fragments::{index_of, missing_from};
use crate::render::color::srgb_table;
use crate::render::samples::resolve;
use crate::render::{Blend, Rgb, Rgba, Samples, Varying};

/// The slot of a pixel whose samples are all alike.
const WHOLE: u16 = u16::MAX;

/// The red, green and blue of four samples, and room to fill a vector.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Split([[f32; 4]; 4]);

#[repr(align(64))]
pub struct Paint {
    /// The finished pixels, row by row.
    pub encoded: [u32; TILE_PIXELS],
    /// Red, green and blue. The spare floats keep the three out of each other's cache sets.
    linear: [[f32; TILE_PIXELS + 16]; 3],
    /// Each pixel's place in `splits`.
    slots: [u16; TILE_PIXELS],
    splits: Vec<Split>,
    split_pixels: Vec<u16>,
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
            split_pixels: Vec::new(),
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
                Blend::Alpha => self.mix(Blend::Alpha, fragments, colors),
                Blend::Additive => self.mix(Blend::Additive, fragments, colors),
                Blend::Opaque | Blend::Cutout => self.mix(Blend::Opaque, fragments, colors),
            };
        }

        let mut encoded = [0; BATCH];
        for (lane, encoded) in encoded.iter_mut().enumerate() {
            *encoded = colors.get::<Rgb>(lane).to_srgb();
        }
        if all_whole(fragments) {
            for (&fragment, color) in fragments.iter().zip(encoded) {
                self.encoded[index_of(fragment)] = color;
            }
            return;
        }
        if self.samples == Samples::One {
            // The holes of a cut-out.
            for (&fragment, color) in fragments.iter().zip(encoded) {
                let pixel = &mut self.encoded[index_of(fragment)];
                *pixel = select_unpredictable(missing_from(fragment) == 0, color, *pixel);
            }
            return;
        }
        let sample_bits = u32x16::from_fn(simd, |lane| 1 << (lane % 4));
        for (lane, &fragment) in (0..BATCH).zip(fragments) {
            if missing_from(fragment) == 0 {
                self.encoded[index_of(fragment)] = encoded[lane];
            } else {
                let Rgb { r, g, b } = colors.get(lane);
                let new =
                    f32x16::from_slice(simd, [[r; 4], [g; 4], [b; 4], [0.0; 4]].as_flattened());
                let old = self.split(index_of(fragment)).0.as_flattened_mut();
                let won = (sample_bits & missing_from(fragment)).simd_eq(0);
                won.select(new, f32x16::from_slice(simd, old)).store_slice(old);
            }
        }
    }

    /// Blends a batch into linear light.
    #[inline(always)]
    fn mix(&mut self, blend: Blend, fragments: &[u32], colors: &Table<4>) {
        let all_whole = self.splits.is_empty() && all_whole(fragments);
        for (lane, &fragment) in (0..BATCH).zip(fragments) {
            let (pixel, missing, color) =
                (index_of(fragment), missing_from(fragment), colors.get::<Rgba>(lane));
            if all_whole || missing == 0 && self.slots[pixel] == WHOLE {
                blend.apply(color, Rgb::read(&self.linear, pixel)).write(&mut self.linear, pixel);
            } else if self.samples == Samples::Four && missing != 0b1111 {
                let Split(rows) = self.split(pixel);
                for sample in (0..4).filter(|sample| missing >> sample & 1 == 0) {
                    blend.apply(color, Rgb::read(rows, sample)).write(rows, sample);
                }
            }
        }
    }

    /// A pixel's samples. If it was whole, they all start with its colour.
    #[inline(always)]
    fn split(&mut self, pixel: usize) -> &mut Split {
        if self.slots[pixel] == WHOLE {
            let Rgb { r, g, b } = match self.background {
                _ if self.blending => Rgb::read(&self.linear, pixel),
                Some(background) => background,
                None => Rgb::from_srgb(self.encoded[pixel]),
            };
            self.slots[pixel] = self.splits.len() as u16;
            self.splits.push(Split([[r; 4], [g; 4], [b; 4], [0.0; 4]]));
            self.split_pixels.push(pixel as u16);
        }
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
        for (splits, pixels) in self.splits.chunks(32).zip(self.split_pixels.chunks(32)) {
            let (mut means, mut encoded) = ([[0.0; 32]; 3], [0; 32]);
            for (lane, Split(rows)) in (0..32).zip(splits) {
                resolve(&[
                    Rgb::read(rows, 0),
                    Rgb::read(rows, 1),
                    Rgb::read(rows, 2),
                    Rgb::read(rows, 3),
                ])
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
        self.splits.clear();
        self.split_pixels.clear();
    }
}

/// Whether no fragment lacks a sample.
#[inline(always)]
fn all_whole(fragments: &[u32]) -> bool {
    missing_from(fragments.iter().fold(0, |all, fragment| all | fragment)) == 0
}

//! Batches: many vertices or pixels in one table, with a row for each float and a lane for each
//! item (see [`Varying`]).
//!
//! Every loop over a batch runs to the same constant, [`BATCH`], so the compiler needs neither
//! bounds checks nor a scalar loop for the remainder. A batch that is not full is padded with
//! copies of its last item, so that a shader never sees rubbish.

use crate::render::light::Illumination;
use crate::render::varying::MAX_FLOATS;
use crate::render::{Corner, Pixel, Rgb, Varying, Vertex};

/// The number of items in a batch.
pub const BATCH: usize = 128;
/// The number of triangles that are set up together. It is smaller, since many tiles have few.
pub const TRIANGLES: usize = 32;
/// The number of lanes in the widest vector.
pub const LANES: usize = 16;

/// One float of every item. The spare lanes let a whole vector be stored from any lane on.
pub type Row = [f32; BATCH + LANES];

/// The rows of one value. They start on cache lines.
#[derive(Clone)]
#[repr(align(64))]
pub struct Table<const ROWS: usize>(pub [Row; ROWS]);

impl<const ROWS: usize> Default for Table<ROWS> {
    fn default() -> Self {
        Self([[0.0; BATCH + LANES]; ROWS])
    }
}

impl<const ROWS: usize> Table<ROWS> {
    #[inline(always)]
    pub fn get<T: Varying>(&self, lane: usize) -> T {
        T::read(&self.0, lane)
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, value: impl Varying) {
        value.write(&mut self.0, lane);
    }

    /// Gives every item the same value.
    #[inline(always)]
    pub fn fill(&mut self, value: impl Varying) {
        for lane in 0..BATCH {
            self.set(lane, value);
        }
    }
}

/// Copies the last of `count` items into the rest of the batch.
#[inline(always)]
pub fn pad(rows: &mut [Row], count: usize) {
    for row in rows {
        let last = row[count - 1];
        for start in (count..BATCH).step_by(LANES) {
            row[start..start + LANES].fill(last);
        }
    }
}

/// A batch of [`Vertex`].
pub type VertexInputs = Table<{ Vertex::FLOATS }>;
/// A batch of [`Corner`], each followed by the shader's own varying.
pub type VertexOutputs = Table<{ Corner::FLOATS + MAX_FLOATS }>;

/// A batch of [`Pixel`], and of the shader's own varying.
#[derive(Default)]
pub struct PixelInputs {
    pub place: Table<2>,
    pub color: Table<4>,
    pub texel: Table<4>,
    pub light: Table<{ Illumination::FLOATS }>,
    pub varying: Table<MAX_FLOATS>,
    pub reflection: Table<4>,
    pub ambient: Rgb,
}

impl PixelInputs {
    #[inline(always)]
    pub fn pixel(&self, lane: usize) -> Pixel {
        let Illumination { diffuse, specular } = self.light.get(lane);
        let (place, color, texel) =
            (self.place.get(lane), self.color.get(lane), self.texel.get(lane));
        Pixel {
            place,
            color,
            texel,
            ambient: self.ambient,
            diffuse,
            specular,
            reflection: self.reflection.get(lane),
        }
    }
}

//! A shader with its type erased.
//!
//! The pipelines are compiled once, and call shaders through `dyn Program`. Only the few lines
//! here are compiled again for each shader, which keeps an example's rebuild short.

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::tiled::batch::{BATCH, PixelInputs, Table, VertexInputs, VertexOutputs};
use super::varying::{Floats, MAX_FLOATS, to_floats};
use super::{Corner, Pixel, Rgba, Settings, Shader, Transforms, Varying, Vertex};

/// A [`Shader`]'s functions, for one vertex or pixel and for a batch.
pub(super) trait Program: Sync {
    fn asks(&self) -> Settings<'_>;
    fn varying_floats(&self) -> usize;
    fn needs_place(&self) -> bool;
    fn run_vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Floats);
    fn run_pixel(&self, pixel: Pixel, varying: &Floats) -> Rgba;
    fn run_vertices(
        &self,
        level: Level,
        to: &Transforms,
        from: &VertexInputs,
        out: &mut VertexOutputs,
    );
    fn run_pixels(&self, level: Level, from: &PixelInputs, out: &mut Table<4>);
}

impl<T: Shader> Program for T {
    fn asks(&self) -> Settings<'_> {
        self.settings()
    }

    fn varying_floats(&self) -> usize {
        const { assert!(T::Varying::FLOATS <= MAX_FLOATS, "a varying holds at most 16 floats") };
        T::Varying::FLOATS
    }

    fn needs_place(&self) -> bool {
        self.reads_place()
    }

    fn run_vertex(&self, vertex: Vertex, transforms: &Transforms) -> (Corner, Floats) {
        let (corner, varying) = self.vertex(vertex, transforms);
        (corner, to_floats(varying))
    }

    fn run_pixel(&self, pixel: Pixel, varying: &Floats) -> Rgba {
        self.pixel(pixel, Varying::read(varying, 0))
    }

    fn run_vertices(
        &self,
        level: Level,
        to: &Transforms,
        from: &VertexInputs,
        out: &mut VertexOutputs,
    ) {
        dispatch!(level, simd => vertex_loop(simd, self, to, from, out));
    }

    fn run_pixels(&self, level: Level, from: &PixelInputs, out: &mut Table<4>) {
        dispatch!(level, simd => pixel_loop(simd, self, from, out));
    }
}

// `#[simd]` compiles each loop once for every instruction set. With the shader inlined, the
// compiler does up to sixteen turns of it at a time.

#[simd]
fn vertex_loop<S: Simd, T: Shader>(
    _: S,
    shader: &T,
    transforms: &Transforms,
    inputs: &VertexInputs,
    outputs: &mut VertexOutputs,
) {
    for lane in 0..BATCH {
        outputs.set(lane, shader.vertex(inputs.get(lane), transforms));
    }
}

#[simd]
fn pixel_loop<S: Simd, T: Shader>(_: S, shader: &T, inputs: &PixelInputs, colors: &mut Table<4>) {
    for lane in 0..BATCH {
        colors.set(lane, shader.pixel(inputs.pixel(lane), inputs.varying.get(lane)));
    }
}

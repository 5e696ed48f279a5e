//! One scene, and the steps from the plain pipeline to the fastest. The demo and the benchmarks both climb them.

use std::fmt;
use std::num::NonZeroUsize;

use rasterbook::engine::studio_lights;
use rasterbook::prelude::*;
use rasterbook::render::{InstructionSet, Pipeline, RendererOptions};

/// One way to draw the scene.
#[derive(Clone)]
pub struct Rung {
    pub name: String,
    pub options: RendererOptions,
    /// Cut-outs are shaded as they come, so calling everything one turns "shading once" off.
    pub blend: Blend,
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)
    }
}

/// Each step that this processor can take, in order.
pub fn rungs() -> Vec<Rung> {
    let alone = RendererOptions {
        pipeline: Pipeline::Tiled,
        threads: NonZeroUsize::new(1),
        simd: Some(InstructionSet::Baseline),
    };
    let mut steps = vec![
        ("the plain loop", RendererOptions { pipeline: Pipeline::Plain, ..alone }, Blend::Opaque),
        ("tiles and batches, 4 lanes", alone, Blend::Cutout),
        ("shading once", alone, Blend::Opaque),
    ];
    for (name, set) in [("8 lanes", InstructionSet::Avx2), ("16 lanes", InstructionSet::Avx512)] {
        steps.extend(
            InstructionSet::available()
                .find(|&has| has == set)
                .map(|set| (name, RendererOptions { simd: Some(set), ..alone }, Blend::Opaque)),
        );
    }
    steps.push(("every core", RendererOptions::default(), Blend::Opaque));
    steps
        .into_iter()
        .zip(1..)
        .map(|((name, options, blend), k)| Rung { name: format!("{k}: {name}"), options, blend })
        .collect()
}

pub fn camera() -> Camera {
    Camera::looking_at([1.5, 5.4, 8.8], [0.2, 0.0, 1.0])
}

/// A square of glazed teapots on a floor, listed from the back.
pub fn crowd<'a>(
    camera: Camera,
    [teapot, floor]: &'a [Mesh; 2],
    glaze: &'a Texture,
    rows: u32,
    blend: Blend,
) -> Frame<'a> {
    let mut frame = Frame::new(camera);
    (frame.lights, frame.background) = (studio_lights(&camera), Some(Rgb::new(0.012, 0.014, 0.02)));
    let middle = |k: u32| k as f32 - (rows as f32 - 1.0) / 2.0;
    frame
        .draw(floor, Material { blend, ..Material::matte(Rgb::gray(0.08)) })
        .at(scaling(Vector3::repeat(2.4 * rows as f32 + 2.0)));
    for k in 0..rows * rows {
        let place = translation(Vector3::new(2.4 * middle(k % rows), 0.0, 2.0 * middle(k / rows)));
        let china = Material {
            texture: Some(Sampler::new(glaze)),
            blend,
            ..Material::glossy(Rgb::WHITE, 60.0)
        };
        frame
            .draw(teapot, china)
            .at(place * rotation(Vector3::y(), 2.4 * k as f32) * scaling(Vector3::repeat(0.8)));
    }
    frame
}

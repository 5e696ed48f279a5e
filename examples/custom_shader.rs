//! A shader of your own: a ripple runs up the teapot, and its crests glow.

use rasterbook::prelude::*;

/// A wave that bulges the surface and lights up its own crests.
pub struct Ripple {
    /// Seconds since the start.
    pub time: f32,
}

impl Shader for Ripple {
    /// The wave's phase, which the pipeline interpolates from the vertices to each pixel.
    type Varying = f32;

    fn settings(&self) -> Settings<'_> {
        Settings { shading: Shading::Phong, shininess: Some(60.0), ..Settings::default() }
    }

    #[inline(always)]
    fn vertex(&self, mut vertex: Vertex, transforms: &Transforms) -> (Corner, f32) {
        let phase = 24.0 * vertex.position.y + 6.0 * vertex.position.x - 4.0 * self.time;
        vertex.position.z *= 1.0 + 0.02 * fast::sin(phase);
        (transforms.place(vertex), phase)
    }

    #[inline(always)]
    fn pixel(&self, pixel: Pixel, phase: f32) -> Rgba {
        let glow = Rgb::new(1.0, 0.45, 0.08) * fast::pow(fast::sin(phase), 12.0);
        let body = Rgb::new(0.03, 0.25, 0.35) * (pixel.ambient + pixel.diffuse);
        (body + pixel.specular + glow).opaque()
    }
}

fn main() -> std::process::ExitCode {
    let teapot = shapes::teapot(192);
    rasterbook::app::show("A custom shader", move |stage| {
        let mut frame = stage.frame();
        let place = translation(Vector3::new(0.0, -0.8, -0.5)) * rotation(Vector3::x(), 0.3);
        frame.draw(&teapot, Ripple { time: stage.time }).at(place * scaling(Vector3::repeat(0.95)));
        stage.render(&frame)
    })
}

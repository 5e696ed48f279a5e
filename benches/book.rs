//! Times the chapters' demos and what they teach: `cargo bench --bench book`. Pictures are 1280×720.

use divan::Bencher;
use rasterbook::app::{Input, Runner, assets, stopwatch};
use rasterbook::prelude::*;
use rasterbook::render::light::PointLight;

#[path = "../src/chapters.rs"]
mod chapters;
#[path = "../chapters/14-speed/ladder.rs"]
#[allow(clippy::duplicate_mod, reason = "chapter 14's demo has it too")]
mod steps;

fn main() {
    divan::main();
}

fn image() -> Image {
    Image::new(Size::clamped(1280, 720))
}

fn presets() -> impl Iterator<Item = String> {
    chapters::CHAPTERS.iter().flat_map(|chapter| {
        chapter.presets.iter().map(|preset| format!("{} {}", chapter.number, preset.name))
    })
}

/// A whole frame, with the panel, as the window makes it.
#[divan::bench(args = presets(), sample_count = 60, sample_size = 1)]
fn demo(bencher: Bencher, name: &str) {
    let (number, preset) = name.split_once(' ').unwrap();
    let chapter =
        chapters::CHAPTERS.iter().find(|chapter| number.parse() == Ok(chapter.number)).unwrap();
    let (mut runner, mut image) = (Runner::new(chapter, Renderer::new()).unwrap(), image());
    runner.choose_preset(preset).unwrap();
    runner.stopwatch = Some(stopwatch);
    bencher.bench_local(|| {
        runner.frame(Input { elapsed: 1.0 / 60.0, ..Input::default() }, &mut image).unwrap()
    });
}

#[divan::bench(args = steps::rungs(), sample_count = 15)]
fn ladder(bencher: Bencher, rung: &steps::Rung) {
    let (meshes, glaze) = ([shapes::teapot(32), shapes::floor()], assets::teapot_glaze().unwrap());
    let frame = steps::crowd(steps::camera(), &meshes, &glaze, 5, rung.blend);
    let (mut renderer, mut image) = (Renderer::with(rung.options).unwrap(), image());
    bencher.bench_local(|| renderer.render(&frame, &mut image));
}

/// One large teapot or a crowd, under a key light of each kind, with each effect in turn.
#[divan::bench(consts = [1, 5], args = ["sun", "sun, 4 samples", "sun, shadows", "spot", "spot, shadows", "lamp", "lamp, shadows"])]
fn effect<const ROWS: u32>(bencher: Bencher, name: &str) {
    let (meshes, glaze) = (
        [shapes::teapot(if ROWS == 1 { 64 } else { 32 }), shapes::floor()],
        assets::teapot_glaze().unwrap(),
    );
    let camera = if ROWS == 1 {
        Camera::looking_at([0.5, 1.9, 2.6], [0.0, 0.6, 0.0])
    } else {
        steps::camera()
    };
    let mut frame = steps::crowd(camera, &meshes, &glaze, ROWS, Blend::Opaque);
    let lamp = |position: [f32; 3]| PointLight {
        color: Rgb::WHITE,
        position: position.into(),
        attenuation: Attenuation::new(1.0, 0.0, 0.01),
    };
    frame.lights[1] = match name.split(',').next() {
        Some("spot") => Light::spot(lamp([-4.0, 8.0, 4.0]), [1.0, -2.0, -1.0], 0.6, 4.0),
        Some("lamp") => Light::Point(lamp([-1.2, 1.6, 1.0])),
        _ => frame.lights[1],
    };
    if name.ends_with("shadows") {
        frame.shadow_lights.push(frame.lights.remove(1));
    } else if name.ends_with("samples") {
        frame.samples = Samples::Four;
    }
    let (mut renderer, mut image) = (Renderer::new(), image());
    bencher.bench_local(|| renderer.render(&frame, &mut image));
}

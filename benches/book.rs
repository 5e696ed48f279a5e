//! Times the chapters' demos and what they teach: `cargo bench --bench book`. Pictures are 1280×720.

use divan::Bencher;
use rasterbook::app::{Input, Runner, assets, stopwatch};
use rasterbook::prelude::*;
use rasterbook::render::light::PointLight;
use rasterbook::render::lines::Line;
use rasterbook::render::{LineMethod, draw_line};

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

/// A length and a width, in pixels.
const STROKES: [(u32, u32); 6] = [(10, 1), (10, 2), (10, 6), (500, 1), (500, 2), (500, 6)];

/// The ends of a thousand lines, in every direction.
fn ends(length: u32) -> Vec<[[f32; 2]; 2]> {
    let spread = |k: u32, stride: f64| (f64::from(k) * stride).fract() as f32;
    let line = |k: u32| {
        let (x, y, (sin, cos)) = (
            260.0 + 760.0 * spread(k, 0.754_877_7),
            260.0 + 200.0 * spread(k, 0.569_840_3),
            (k as f32).sin_cos(),
        );
        [-0.5, 0.5].map(|end| [x + end * length as f32 * cos, y + end * length as f32 * sin])
    };
    (0..1000).map(line).collect()
}

fn our_lines(bencher: Bencher, (length, width): (u32, u32), method: LineMethod) {
    let (ends, mut image, color) = (ends(length), image(), Rgb::new(0.9, 0.4, 0.1).opaque());
    bencher.bench_local(|| {
        ends.iter().for_each(|&[from, to]| {
            draw_line(&mut image, &Line::new(from, to, width as f32), color, method)
        })
    });
}

#[divan::bench(args = STROKES, sample_count = 30)]
fn lines_box(bencher: Bencher, stroke: (u32, u32)) {
    our_lines(bencher, stroke, LineMethod::Box);
}

#[divan::bench(args = STROKES, sample_count = 30)]
fn lines_gaussian(bencher: Bencher, stroke: (u32, u32)) {
    our_lines(bencher, stroke, LineMethod::Gaussian);
}

/// Its paths are built before the clock starts.
#[divan::bench(args = STROKES, sample_count = 30)]
fn lines_tiny_skia(bencher: Bencher, (length, width): (u32, u32)) {
    let path = |[from, to]: [[f32; 2]; 2]| {
        let mut path = tiny_skia::PathBuilder::new();
        path.move_to(from[0], from[1]);
        path.line_to(to[0], to[1]);
        path.finish().unwrap()
    };
    let (paths, mut pixmap): (Vec<_>, _) =
        (ends(length).into_iter().map(path).collect(), tiny_skia::Pixmap::new(1280, 720).unwrap());
    let (mut paint, stroke) = (
        tiny_skia::Paint::default(),
        tiny_skia::Stroke { width: width as f32, ..Default::default() },
    );
    paint.set_color_rgba8(243, 170, 89, 255);
    bencher.bench_local(|| {
        paths.iter().for_each(|path| {
            pixmap.stroke_path(path, &paint, &stroke, tiny_skia::Transform::identity(), None)
        })
    });
}

//! Times what users call, through the library: `cargo bench --bench frames`. Pictures are 1280×720.

use divan::Bencher;
use rasterbook::app::assets;
use rasterbook::engine::{Scene, studio_lights};
use rasterbook::io::save_image;
use rasterbook::prelude::*;
use rasterbook::render::{Pipeline, RendererOptions};

#[path = "../examples/custom_shader.rs"]
#[expect(dead_code, reason = "an example's own `main` is not called from here")]
mod custom_shader;

fn main() {
    divan::main();
}

fn image() -> Image {
    Image::new(Size::clamped(1280, 720))
}

fn lit_frame<'a>() -> Frame<'a> {
    let mut frame = Frame::new(Camera::looking_at([0.0, 1.6, 2.9], [0.0, 0.9, 0.0]));
    frame.lights = studio_lights(&frame.camera);
    frame
}

fn time(bencher: Bencher, frame: &Frame) {
    let (mut renderer, mut image) = (Renderer::new(), image());
    bencher.bench_local(|| renderer.render(frame, &mut image));
}

/// Points that fill the view evenly, without a random number generator.
fn scattered(count: usize) -> impl Iterator<Item = Point3<f32>> {
    let spread = |k: usize, stride: f64| (2.0 * (k as f64 * stride).fract() - 1.0) as f32;
    (0..count).map(move |k| {
        Point3::new(
            1.8 * spread(k, 0.819_172_5),
            0.9 + spread(k, 0.671_043_6),
            spread(k, 0.549_700_5),
        )
    })
}

#[divan::bench(args = Shading::ALL)]
fn textured_teapot(bencher: Bencher, shading: Shading) {
    let (teapot, glaze) = (shapes::teapot(64), assets::teapot_glaze().unwrap());
    let texture = Some(Sampler::new(&glaze));
    let mut frame = lit_frame();
    frame.draw(&teapot, Material { shading, texture, ..Material::glossy(Rgb::WHITE, 60.0) });
    time(bencher, &frame);
}

#[divan::bench(args = [Pipeline::Tiled, Pipeline::Plain], sample_count = 30)]
fn built_in_shader(bencher: Bencher, pipeline: Pipeline) {
    let teapot = shapes::teapot(64);
    let mut frame = lit_frame();
    frame.draw(&teapot, Material::glossy(Rgb::WHITE, 60.0));
    let mut renderer = Renderer::with(RendererOptions { pipeline, ..Default::default() }).unwrap();
    let mut image = image();
    bencher.bench_local(|| renderer.render(&frame, &mut image));
}

#[divan::bench]
fn own_shader(bencher: Bencher) {
    let teapot = shapes::teapot(64);
    let mut frame = lit_frame();
    frame.draw(&teapot, custom_shader::Ripple { time: 0.0 });
    time(bencher, &frame);
}

#[divan::bench(args = [500, 5000])]
fn separate_cubes(bencher: Bencher, count: usize) {
    let cube = shapes::cube();
    let mut frame = lit_frame();
    for place in scattered(count) {
        frame
            .draw(&cube, Material::matte(Rgb::WHITE))
            .at(translation(place.coords) * scaling(Vector3::repeat(0.03)));
    }
    time(bencher, &frame);
}

#[divan::bench(args = [1, 10])]
fn blended_layers_over_the_whole_picture(bencher: Bencher, count: usize) {
    let cube = shapes::cube();
    let mut frame = lit_frame();
    for _ in 0..count {
        frame
            .draw(&cube, Material::unlit(Rgb::WHITE).translucent(0.1))
            .at(scaling(Vector3::new(30.0, 30.0, 1.0)));
    }
    time(bencher, &frame);
}

#[divan::bench(args = [10_000, 100_000], sample_count = 30)]
fn short_lines(bencher: Bencher, count: usize) {
    let (mut renderer, mut image, color) = (Renderer::new(), image(), Rgb::WHITE.opaque());
    bencher.bench_local(|| {
        let mut frame = lit_frame();
        frame.lines(
            scattered(count).map(|from| Segment { from, to: from + Vector3::repeat(0.04), color }),
            1.5,
        );
        renderer.render(&frame, &mut image)
    });
}

#[divan::bench(args = [10_000, 100_000], sample_count = 30)]
fn small_points(bencher: Bencher, count: usize) {
    let (mut renderer, mut image, color) = (Renderer::new(), image(), Rgb::WHITE.opaque());
    bencher.bench_local(|| {
        let mut frame = lit_frame();
        frame.points(scattered(count).map(|position| Dot { position, color }), 2.0);
        renderer.render(&frame, &mut image)
    });
}

#[divan::bench(args = [20_000, 200_000], sample_count = 30)]
fn small_sprites(bencher: Bencher, count: usize) {
    let (places, mut frame): (Vec<_>, _) = (scattered(count).collect(), lit_frame());
    let color = Rgb::WHITE.with_alpha(0.1);
    frame.sprites(count, Blend::Additive, move |k| Sprite {
        position: places[k],
        radius: 0.007,
        streak: Vector3::zeros(),
        color,
    });
    time(bencher, &frame);
}

const TEA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tea.toml");

#[divan::bench(sample_count = 10)]
fn load_a_scene() -> Scene {
    Scene::load(TEA).unwrap()
}

#[divan::bench(args = ["out.png", "out.gif"], sample_count = 10)]
fn save(bencher: Bencher, name: &str) {
    let (scene, folder) = (load_a_scene(), tempfile::tempdir().unwrap());
    let image = scene.frame(scene.camera(0).unwrap()).to_image(scene.size).unwrap();
    bencher.bench_local(|| save_image(folder.path().join(name), &image).unwrap());
}

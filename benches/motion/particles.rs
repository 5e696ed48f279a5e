//! Particles: stepping alone against one pass over the same memory, and whole frames.

use divan::Bencher;
use divan::counter::ItemsCount;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use rasterbook::prelude::*;
use rasterbook::sim::particles::*;
use rayon::prelude::*;

const H: f32 = 1.0 / 60.0;

fn falling() -> World {
    let world = World { floor: Some(Floor::level(0.0)), ..World::default() };
    world.with(Gravity::EARTH).with(Drag { coefficient: 0.2, wind: Vector3::x() })
}

/// Particles that never die, spread through a block that stands on the floor.
fn block(count: usize, reach: Vector3<f32>) -> Pool {
    let emitter = Emitter {
        position: Point3::new(0.0, reach.y, 0.0),
        region: Region::Block(reach),
        cone: 3.0,
        life: Spread::Exactly(f32::INFINITY),
        ..Emitter::default()
    };
    let mut pool = Pool::new(count);
    Source::new(emitter, 0.0, 1).burst(&mut pool, count).unwrap();
    pool
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 200, sample_size = 1)]
fn step(bencher: Bencher, count: usize) {
    let (mut pool, world) = (block(count, Vector3::repeat(20.0)), falling());
    bencher.counter(ItemsCount::new(count)).bench_local(|| pool.step(&world, H).unwrap());
}

/// The least that a step could do: it reads what a step reads and writes what a step writes, with
/// the same threads and instructions.
#[divan::bench(args = [100_000, 1_000_000], sample_count = 200, sample_size = 1)]
fn one_pass(bencher: Bencher, count: usize) {
    #[simd]
    fn touch<S: Simd>(_: S, Batch { mass, motion, age, life }: &mut Batch) {
        let numbers = motion.position.as_flattened_mut().iter_mut();
        numbers.for_each(|number| *number += H);
        motion.velocity.as_flattened_mut().iter_mut().for_each(|number| *number += H);
        (0..BATCH).for_each(|lane| age[lane] += mass[lane].min(life[lane]));
    }
    let (mut pool, level) = (block(count, Vector3::repeat(20.0)), Level::new());
    bencher.counter(ItemsCount::new(count)).bench_local(|| {
        let batches = pool.batches_mut().par_iter_mut().with_min_len(128);
        batches.for_each(|batch| dispatch!(level, simd => touch(simd, batch)));
    });
}

/// Times `step`, and a picture of the pool over a lit floor.
fn frames(bencher: Bencher, mut pool: Pool, mut step: impl FnMut(&mut Pool)) {
    let color = Gradient::new(Cue::Speed, 0.0..=8.0, &[[0.8, 0.9, 1.0], [0.1, 0.4, 1.0]]);
    let (look, floor) = (Look { color, shutter: 0.005, ..Look::default() }, shapes::floor());
    let (mut renderer, mut image) = (Renderer::new(), Image::new(Size::clamped(1280, 720)));
    bencher.counter(ItemsCount::new(pool.len())).bench_local(|| {
        step(&mut pool);
        let mut frame = Frame::new(Camera::looking_at([0.0, 3.0, 8.0], [0.0, 1.8, 0.0]));
        frame.lights.push(Light::distant(Rgb::WHITE, [1.0, -1.0, 0.0]));
        frame.draw(&floor, Material::matte(Rgb::gray(0.2))).at(scaling([12.0; 3].into()));
        frame.sprites(pool.len(), Blend::Additive, |k| {
            let particle = pool.get(k).unwrap_or_default();
            let Appearance { color, opacity, radius, streak } = look.of(&particle);
            let color = Rgb::from(color).with_alpha(opacity);
            Sprite { position: particle.position, radius, streak, color }
        });
        renderer.render(&frame, &mut image).unwrap();
    });
}

/// A fountain in its steady state, with births and deaths.
#[divan::bench(args = [20_000, 200_000], sample_count = 60, sample_size = 1)]
fn fountain_frame(bencher: Bencher, count: usize) {
    let (speed, life) = (Spread::around(8.5, 1.0), Spread::around(2.0, 0.5));
    let emitter = Emitter { cone: 0.3, speed, life, ..Emitter::default() };
    let (mut source, world) = (Source::new(emitter, count as f32 / 2.0, 1), falling());
    let mut step = |pool: &mut Pool| {
        pool.step(&world, H).unwrap();
        source.emit(pool, H).unwrap();
    };
    let mut pool = Pool::new(2 * count);
    (0..180).for_each(|_| step(&mut pool));
    frames(bencher, pool, step);
}

/// A weightless cloud in which each particle starts with about twenty neighbours, at either size.
#[divan::bench(args = [2_000, 20_000], sample_count = 60, sample_size = 1)]
fn pairs_frame(bencher: Bencher, count: usize) {
    let pairs = PairForce { reach: 0.25, repulsion: 2.0, attraction: 0.5 };
    let world = World { pairs: Some(pairs), ..World::default() };
    let world = world.with(Drag { coefficient: 5.0, ..Drag::default() });
    let pool = block(count, Vector3::repeat(2.0 * (count as f32 / 20_000.0).cbrt()));
    frames(bencher, pool, |pool| pool.step(&world, H).unwrap());
}

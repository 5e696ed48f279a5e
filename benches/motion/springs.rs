//! Springs: a hanging cloth, of 10,000 particles and of a tenth as many.

use divan::Bencher;
use rasterbook::prelude::*;
use rasterbook::sim::springs::SoftBody;

const DT: f32 = 1.0 / 60.0;

/// Two metres square, hanging from its top edge in a breeze. Particles weigh the same at any size,
/// so both sizes take the same substeps.
fn hanging(side: u32) -> SoftBody {
    let at = |u: f32, v: f32| Point3::new(2.0 * u - 1.0, 2.0 * v - 1.0, 0.0);
    let mut cloth = SoftBody::sheet(side, side, at).unwrap();
    let places: Vec<_> = cloth.positions().enumerate().collect();
    for &(particle, place) in &places[places.len() - side as usize..] {
        cloth.pin(particle, place).unwrap();
    }
    cloth.settings.mass = places.len() as f32 * 1e-4;
    cloth.settings.wind = Vector3::new(1.0, 0.0, 3.0);
    (0..60).for_each(|_| cloth.step(DT).unwrap());
    cloth
}

#[divan::bench(args = [32, 100], sample_count = 60, sample_size = 1)]
fn cloth_stepped(bencher: Bencher, side: u32) {
    let mut cloth = hanging(side);
    bencher.bench_local(|| cloth.step(DT).unwrap());
    assert!(cloth.stretch() < 0.02);
}

#[divan::bench(args = [32, 100], sample_count = 60, sample_size = 1)]
fn cloth_stepped_and_drawn(bencher: Bencher, side: u32) {
    let (mut cloth, mut renderer) = (hanging(side), Renderer::new());
    let mut image = Image::new(Size::clamped(1280, 720));
    bencher.bench_local(|| {
        cloth.step(DT).unwrap();
        let mut frame = Frame::new(Camera::looking_at([0.8, 0.3, 3.0], [0.0, 0.0, 0.0]));
        frame.lights.push(Light::distant(Rgb::WHITE, [-1.0, -1.0, -1.0]));
        frame.draw(
            cloth.mesh(),
            Material { two_sided: true, ..Material::glossy(Rgb::gray(0.7), 20.0) },
        );
        renderer.render(&frame, &mut image).unwrap();
    });
    assert!(cloth.stretch() < 0.02);
}

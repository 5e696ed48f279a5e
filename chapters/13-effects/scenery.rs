//! The pictures in chapter 13's demo, each made from a formula.

use std::f32::consts::TAU;

use rasterbook::prelude::*;

/// The side of the paving's textures.
pub const PAVING: u32 = 256;

fn smooth_step(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Which brick a texel is in, and how high it stands, from 0 in the mortar to 1.
fn brick(x: u32, y: u32) -> (u32, f32) {
    let (x, row) = (x % PAVING, y % PAVING / 32);
    let x = (x + row % 2 * 32) % PAVING;
    let from_joint =
        |c: u32, side: u32| smooth_step(((c % side).min(side - 1 - c % side) as f32 - 0.5) / 5.0);
    (row * 4 + x / 64, from_joint(x, 64) * from_joint(y, 32))
}

/// The paving's height, as a share of its width.
pub fn paving_height(x: u32, y: u32) -> f32 {
    0.014 * brick(x, y).1
}

/// Its colours, which have no shading in them.
pub fn paving() -> Texture {
    Texture::new(&Image::from_fn(Size::clamped(PAVING, PAVING), |x, y| {
        let tint = (brick(x, y).0.wrapping_mul(2_654_435_761) >> 24) as f32 / 255.0;
        lerp(Rgb::new(0.42, 0.27, 0.19), Rgb::new(0.56, 0.46, 0.36), tint).to_srgb()
    }))
}

/// A normal map that was never a height: a pattern of hammer marks, each a piece of a sphere.
pub fn hammered() -> NormalMap {
    NormalMap::from_fn(Size::clamped(512, 256), |x, y| {
        let offset = |c: u32| (c % 32) as f32 / 16.0 - 1.0;
        let (across, down) = (offset(x + y / 32 % 2 * 16), offset(y));
        let tilt = 0.5 * smooth_step((1.0 - across.hypot(down)) * 8.0);
        unit(Vector3::new(-across * tilt, down * tilt, 1.0))
    })
}

/// A screen of linked rings in a frame. The rest is clear.
pub fn trellis() -> Texture {
    Texture::new(&Image::from_fn(Size::clamped(256, 256), |x, y| {
        let off_ring = |shift: u32| {
            let [across, down] = [x, y].map(|c| ((c + shift) % 64) as f32 - 31.5);
            (across.hypot(down) - 29.0).abs()
        };
        let border = x.min(y).min(255 - x).min(255 - y) as f32 - 4.0;
        let solid = (3.4 - off_ring(0).min(off_ring(32)).min(border)).clamp(0.0, 1.0);
        ((255.0 * solid) as u32) << 24 | 0xF2_E6_C8
    }))
}

/// The light that comes from a unit direction: an evening sky with clouds, over hills.
pub fn sky(direction: Vector3<f32>) -> Rgb {
    let (longitude, height) = (direction.x.atan2(-direction.z), direction.y);
    let wave = |turns: f32, phase: f32| (turns * longitude + phase * TAU).sin();
    let glow =
        lerp(Rgb::new(0.5, 0.5, 0.62), Rgb::new(1.0, 0.62, 0.3), 0.5 + 0.5 * wave(1.0, 0.42));
    let air = lerp(glow, Rgb::new(0.07, 0.2, 0.55), smooth_step(height.max(0.0).sqrt() * 1.35));

    let [x, z] = [direction.x, direction.z].map(|c| c / (height.abs() + 0.22));
    let billow = (1.9 * x + 1.3 * (1.7 * z).sin()).sin() * (2.3 * z + (2.9 * x).sin()).sin()
        + 0.3 * (5.1 * x + 4.3 * z).sin();
    let mut color = lerp(
        air,
        Rgb::new(0.95, 0.85, 0.8),
        0.8 * smooth_step(billow * 1.3 - 0.35) * smooth_step(height * 7.0 - 0.4),
    );

    for (top, turns, hill) in [
        (0.05, 5.0, Rgb::new(0.2, 0.2, 0.3)),
        (0.005, 8.0, Rgb::new(0.08, 0.1, 0.14)),
        (-0.07, 3.0, Rgb::new(0.05, 0.08, 0.045)),
    ] {
        let ridge = top + 0.025 * wave(turns, top * 9.0) + 0.011 * wave(2.0 * turns + 3.0, 0.2);
        color = lerp(color, hill, smooth_step((ridge - height) * 110.0));
    }
    // Underfoot, it is the colour of the paving.
    lerp(color, Rgb::new(0.45, 0.27, 0.16), smooth_step((-0.3 - height) * 6.0))
}

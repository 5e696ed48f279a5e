//! The lines that both sides draw, and how both are timed.

use std::time::Instant;

/// The picture's width and height.
pub const SIZE: [u32; 2] = [1280, 720];

/// The ends of a thousand lines, in every direction.
pub fn ends(length: f32) -> Vec<[[f32; 2]; 2]> {
    let spread = |k: u32, stride: f64| (f64::from(k) * stride).fract() as f32;
    let line = |k: u32| {
        let (x, y) =
            (260.0 + 760.0 * spread(k, 0.754_877_7), 260.0 + 200.0 * spread(k, 0.569_840_3));
        let (sin, cos) = (k as f32).sin_cos();
        [-0.5, 0.5].map(|end| [x + end * length * cos, y + end * length * sin])
    };
    (0..1000).map(line).collect()
}

/// The median time of some work, over 15 runs.
pub fn median_ms(mut work: impl FnMut()) -> f64 {
    let mut times = [(); 15].map(|()| {
        let start = Instant::now();
        work();
        start.elapsed()
    });
    times.sort();
    times[7].as_secs_f64() * 1e3
}

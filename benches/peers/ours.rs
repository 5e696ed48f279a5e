//! Our side of the comparisons that no command of `rasterbook` can time. `compare.py` calls it.

mod strokes;

use std::hint::black_box;

use rasterbook::prelude::*;
use rasterbook::render::lines::Line;
use rasterbook::render::{LineMethod, draw_line};
use rasterbook::sim::linkage::{Link, Linkage};
use strokes::{SIZE, ends, median_ms};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["lines", length, width, filter] => lines(length.parse()?, width.parse()?, filter),
        ["linkage", links] => linkage(links.parse()?)?,
        _ => eprintln!("This is one half of `python3 benches/peers/compare.py`."),
    }
    Ok(())
}

fn lines(length: f32, width: f32, filter: &str) {
    let method = if filter == "box" { LineMethod::Box } else { LineMethod::Gaussian };
    let (ends, color) = (ends(length), Rgb::new(0.9, 0.4, 0.1).opaque());
    let mut image = Image::new(Size::clamped(SIZE[0], SIZE[1]));
    let ms = median_ms(|| {
        ends.iter().for_each(|&[from, to]| {
            draw_line(&mut image, &Line::new(from, to, width), color, method)
        })
    });
    println!("{{\"median_ms\":{ms}}}");
}

/// Skew rods on hinges about x, y and z in turn, as in `pinocchio_peer.py`.
fn linkage(links: usize) -> Result<(), Box<dyn std::error::Error>> {
    let tip = Vector3::new(0.1, -0.3, 0.05);
    let link = |k: usize| Link {
        parent: k.checked_sub(1),
        ..Link::rod(1.0, tip, 0.03).at(tip).turning(Vector3::ith(k % 3, 1.0))
    };
    let wave = |pace: f64| (1..=links).map(|k| (pace * k as f64).sin()).collect::<Vec<_>>();
    let (mut linkage, [q, rates, torques]) =
        (Linkage::new((0..links).map(link).collect())?, [1.0, 2.0, 3.0].map(wave));
    let (first, calls) = (linkage.accelerations(&q, &rates, &torques)?[0], 7000 / links);
    let ms = median_ms(|| {
        (0..calls)
            .for_each(|_| _ = black_box(linkage.accelerations(black_box(&q), &rates, &torques)))
    });
    println!("{{\"us_per_call\":{},\"first_acceleration\":{first}}}", 1e3 * ms / calls as f64);
    Ok(())
}

//! The recipe for `assets/teapot.png`: cobalt and gold on white porcelain.
//!
//! Every shape is a function that is negative inside it, and grows by about 1 for each texel of
//! distance. Painting fades over one texel, so edges come out smooth.

use std::f32::consts::{PI, TAU};

use rasterbook::prelude::*;

const WIDTH: f32 = 2048.0;
const HEIGHT: f32 = 1024.0;

const PORCELAIN: Rgb = Rgb::new(0.93, 0.92, 0.88);
const COBALT: Rgb = Rgb::new(0.008, 0.03, 0.26);
const WASH: Rgb = Rgb::new(0.12, 0.27, 0.68);
const GOLD: Rgb = Rgb::new(0.85, 0.5, 0.1);

pub fn glaze() -> Image {
    let size = Size::new(WIDTH as u32, HEIGHT as u32).unwrap();
    Image::from_fn(size, |x, y| {
        color_at(Vector2::new(x as f32 + 0.5, HEIGHT - y as f32 - 0.5)).to_srgb()
    })
}

struct Brush(Rgb);

impl Brush {
    fn fill(&mut self, distance: f32, color: Rgb) {
        self.0 = lerp(self.0, color, (0.5 - distance).clamp(0.0, 1.0));
    }

    fn outlined(&mut self, distance: f32, color: Rgb, line: Rgb) {
        self.fill(distance - 1.5, line);
        self.fill(distance + 1.5, color);
    }
}

/// The level strip from `bottom` to `top`.
fn band(y: f32, bottom: f32, top: f32) -> f32 {
    (bottom - y).max(y - top)
}

/// `x` measured from the nearest multiple of `period`.
fn repeated(x: f32, period: f32) -> f32 {
    x - period * (x / period).round()
}

/// A pointed leaf that grows from the origin along `angle`: the overlap of two discs.
fn leaf(p: Vector2<f32>, angle: f32, length: f32, width: f32) -> f32 {
    let (sin, cos) = angle.sin_cos();
    let (along, across) = (p.x * cos + p.y * sin - length / 2.0, p.y * cos - p.x * sin);
    let radius = (length * length + width * width) / (4.0 * width);
    along.hypot(across.abs() + radius - width / 2.0) - radius
}

/// A ring of leaves about the origin.
fn rosette(p: Vector2<f32>, petals: f32, turn: f32, length: f32, width: f32) -> f32 {
    let angle = p.y.atan2(p.x);
    leaf(p, angle - repeated(angle - turn, TAU / petals), length, width)
}

fn flower(brush: &mut Brush, p: Vector2<f32>, size: f32) {
    brush.outlined(rosette(p, 10.0, PI / 10.0, size, 0.36 * size), COBALT, COBALT);
    brush.outlined(rosette(p, 10.0, 0.0, 0.86 * size, 0.36 * size), WASH, PORCELAIN);
    brush.outlined(rosette(p, 10.0, PI / 10.0, 0.52 * size, 0.22 * size), PORCELAIN, COBALT);
    brush.outlined(p.norm() - 0.16 * size, GOLD, COBALT);
}

/// A vine that winds round the belly, with a flower in each bend. `p` is from its centre line.
fn vine(brush: &mut Brush, p: Vector2<f32>) {
    const BEND: f32 = WIDTH / 8.0;
    const SWING: f32 = 88.0;
    let height = |x: f32| SWING * (PI * x / BEND).cos();
    let slope = |x: f32| -SWING * PI / BEND * (PI * x / BEND).sin();

    let nearest = (p.x / (BEND / 6.0)).round();
    for k in [nearest - 1.0, nearest, nearest + 1.0] {
        let x = k * BEND / 6.0;
        let from_stem = p - Vector2::new(x, height(x));
        for side in [-1.0, 1.0] {
            let angle = slope(x).atan() + 0.75 * side;
            brush.outlined(
                leaf(from_stem, angle, 46.0, 17.0),
                if side > 0.0 { WASH } else { COBALT },
                COBALT,
            );
        }
    }
    brush.fill((p.y - height(p.x)).abs() / slope(p.x).hypot(1.0) - 2.6, COBALT);

    let x = p.x - repeated(p.x, BEND);
    flower(brush, p - Vector2::new(x, -0.42 * height(x)), 80.0);
}

/// A row of pointed arches that stand on y = 0.
fn arches(brush: &mut Brush, p: Vector2<f32>, count: f32, height: f32) {
    let period = WIDTH / count;
    let from_foot = Vector2::new(repeated(p.x, period), p.y.max(0.0) + height);
    let arch = leaf(from_foot, PI / 2.0, 2.0 * height, period - 4.0);
    brush.outlined(arch, COBALT, GOLD);
    brush.fill(arch + 0.22 * period, WASH);
}

/// Rows of overlapping waves, each row in front of the one above.
fn waves(p: Vector2<f32>) -> Rgb {
    const RADIUS: f32 = 32.0;
    let mut brush = Brush(COBALT);
    let row = (p.y / (RADIUS / 2.0)).floor();
    for row in [row + 1.0, row, row - 1.0, row - 2.0] {
        let distance = repeated(p.x + row * RADIUS, 2.0 * RADIUS).hypot(p.y - row * RADIUS / 2.0);
        brush.fill(distance - RADIUS, COBALT);
        brush.fill((distance - RADIUS + 1.5).abs() - 1.1, GOLD);
        brush.fill((distance - 0.68 * RADIUS).abs() - 1.0, WASH);
    }
    brush.0
}

/// The bands are those of `shapes::teapot`: from the bottom, body, lid, spout and handle.
fn color_at(p: Vector2<f32>) -> Rgb {
    let mut brush = Brush(PORCELAIN);
    let from = |y: f32| Vector2::new(p.x, p.y - y);
    if p.y < 150.0 {
        arches(&mut brush, from(48.0), 32.0, 88.0);
    } else if p.y < 470.0 {
        vine(&mut brush, from(312.0));
    } else if (612.0..770.0).contains(&p.y) {
        arches(&mut brush, Vector2::new(p.x, 760.0 - p.y), 16.0, 122.0);
    }
    brush.fill(band(p.y, 470.0, 584.0), waves(from(470.0)));
    brush.fill(band(p.y, 819.0, 1024.0), COBALT);
    for y in [153.0, 457.0] {
        brush.fill(band(p.y, y - 1.5, y + 1.5), COBALT);
    }
    let gilding = [(0.0, 46.0), (143.0, 149.0), (463.0, 472.0), (582.0, 628.0), (756.0, 819.0)];
    for (bottom, top) in gilding {
        brush.fill(band(p.y, bottom, top), GOLD);
    }
    // Along the spout and the handle: a gold lip, and gold rings.
    for (x, half_width) in [(720.0, 34.0), (668.0, 3.0), (250.0, 3.0), (236.0, 3.0)] {
        brush.fill(band(p.x, x - half_width, x + half_width).max(band(p.y, 819.0, 921.0)), GOLD);
    }
    for (x, half_width) in [(215.0, 9.0), (236.0, 2.5), (604.0, 2.5), (625.0, 9.0)] {
        brush.fill(band(p.x, x - half_width, x + half_width).max(921.0 - p.y), GOLD);
    }
    brush.0
}

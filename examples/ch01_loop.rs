//! Chapter 1: pixels and light, one ball under three ways of keeping time, and a ship to fly.

use std::f32::consts::TAU;

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::{Actor, Actors, Button, Cast, Interpolated, easing_share};
use rasterbook::prelude::*;
use rasterbook::render::Rect;
use rasterbook::render::color::decode_srgb;

#[path = "../chapters/01-loop/mod.rs"]
mod chapter;
use chapter::{EASING_SHARE, LIGHT_TO_LEVEL, READ_PIXEL, STEPS_DUE, life_cycle};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 1,
    id: "loop",
    title: "The loop",
    summary: "One throw on a slow machine (orange) and a fast one (blue). Only a fixed step gives both the same game.",
    presets: &[
        Preset { name: "balls", about: "One ball under three timing schemes", settings: &[] },
        Preset {
            name: "pixels",
            about: "A picture is one row of numbers: drag the ring",
            settings: &["show=pixels"],
        },
        Preset { name: "light", about: "Half the light is not 128", settings: &["show=light"] },
        Preset {
            name: "savings",
            about: "Time is saved up, and spent in whole steps",
            settings: &["show=savings", "slow=40", "steps=25"],
        },
        Preset {
            name: "easing",
            about: "A follower closes on its goal at two frame rates",
            settings: &["show=easing", "slow=8", "fast=60"],
        },
        Preset {
            name: "input",
            about: "Taps that a fixed step misses, or obeys twice",
            settings: &["show=input"],
        },
        Preset {
            name: "life",
            about: "Left and right steer, and up fires. N takes one step",
            settings: &["show=life"],
        },
        Preset {
            name: "stutter",
            about: "Few and uneven frames: the fixed step does not care",
            settings: &["slow=12", "jitter=1"],
        },
    ],
    start: || Ok(Box::new(Loop::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Balls,
    Pixels,
    Light,
    Savings,
    Easing,
    Input,
    Life,
}

struct Loop {
    show: Show,
    /// Frames a second on two imaginary machines.
    slow: u32,
    fast: u32,
    jitter: f32,
    steps: u32,
    interpolate: bool,
    rate: f32,
    pixel: Point2<f32>,
    cast: Cast<Sky>,
    version: Version,
}

impl Default for Loop {
    fn default() -> Self {
        Self {
            show: Show::Balls,
            slow: 30,
            fast: 144,
            jitter: 0.0,
            steps: 60,
            interpolate: true,
            rate: 12.0,
            pixel: Point2::new(11.5, 3.5),
            cast: Cast::default(),
            version: Version::default(),
        }
    }
}

/// A dark pane under a title, and the place on it of a point of a graph from (0, 0) to `top`.
fn graph(
    stage: &mut Stage,
    pane: Rect,
    title: &str,
    top: [f32; 2],
) -> (Sketch, impl Fn(f32, f32) -> [f32; 2] + use<>) {
    let pane = stage.under_title(pane, title);
    let half = [pane.width(), pane.height()].map(|side| side.max(1) as f32 / 2.0);
    let sheet = stage.sheet(pane, [0.0, 0.0], half);
    let spread = move |value: f32, axis: usize| {
        (2.0 * value / top[axis] - 1.0) * (half[axis] - 22.0).max(1.0)
    };
    (sheet, move |x, y| [spread(x, 0), spread(y, 1)])
}

#[derive(Clone, Copy, PartialEq)]
enum Timing {
    StepPerFrame,
    DeltaTime,
    FixedStep,
}

/// How long a throw lasts, in real seconds, and how far the picture of it reaches, in metres.
const THROW: f32 = 4.0;
const COURT: [f32; 2] = [6.6, 1.0];

struct Ball {
    place: Interpolated<Vector2<f32>>,
    velocity: Vector2<f32>,
}

impl Ball {
    fn update(&mut self, dt: f32) {
        self.velocity.y -= 9.81 * dt;
        let mut place = self.place.current + self.velocity * dt;
        if place.y < 0.0 {
            (place.y, self.velocity.y) = (0.0, -0.93 * self.velocity.y);
        }
        self.place.push(place);
    }
}

impl Loop {
    fn machines(&self) -> [(u32, Rgb); 2] {
        [(self.fast, ink::BLUE), (self.slow, ink::ORANGE)]
    }

    /// Each frame's time and length, over some seconds. Jitter moves all but the last.
    fn frames(&self, per_second: u32, seconds: f32) -> Vec<(f32, f64)> {
        let count = (per_second as f32 * seconds).round() as u32;
        let time = |k: u32| {
            let shift = if k.is_multiple_of(count) { 0.0 } else { f64::from(k * k).sin() };
            (f64::from(k) + 0.45 * f64::from(self.jitter) * shift) / f64::from(per_second)
        };
        (1..=count).map(|k| (time(k) as f32, time(k) - time(k - 1))).collect()
    }

    /// The game loop. It returns each frame's time and where it drew the ball, and the last state.
    fn throw(&self, timing: Timing, per_second: u32) -> (Vec<(f32, Vector2<f32>)>, Vector2<f32>) {
        let start = Vector2::new(0.0, 1.0);
        let mut ball = Ball { place: Interpolated::new(start), velocity: Vector2::new(1.5, 0.0) };
        let (step, mut saved, mut drawn) = (1.0 / f64::from(self.steps), 0.0, vec![(0.0, start)]);
        for (time, elapsed) in self.frames(per_second, THROW) {
            let mut alpha = 1.0;
            match timing {
                Timing::StepPerFrame => ball.update(step as f32),
                Timing::DeltaTime => ball.update(elapsed as f32),
                Timing::FixedStep => {
                    let due;
                    (due, saved) = STEPS_DUE.pick(self.version)(saved + elapsed, step);
                    (0..due.min(1000)).for_each(|_| ball.update(step as f32));
                    alpha = if self.interpolate { (saved / step) as f32 } else { 1.0 };
                }
            }
            drawn.push((time, ball.place.at(alpha)));
        }
        (drawn, ball.place.current)
    }

    fn draw_balls(&self, stage: &mut Stage) {
        // It opens on the finished throw, and then plays it again.
        let (now, mut curves) = ((stage.time + THROW) % (THROW + 1.5), Vec::new());
        let lanes = [
            (Timing::StepPerFrame, "One step a frame"),
            (Timing::DeltaTime, "Delta time"),
            (Timing::FixedStep, "Fixed step"),
        ];
        for (pane, (timing, name)) in stage.size().rect().grid(1, 3).zip(lanes) {
            let throws = self.machines().map(|(per_second, _)| self.throw(timing, per_second));
            let apart = (throws[0].1 - throws[1].1).norm();
            let verdict = match apart {
                0.0 => "the same state, to the last bit".into(),
                _ => format!("{apart:.3} m apart"),
            };
            let (sheet, at) = graph(stage, pane, &format!("{name}: {verdict}"), COURT);
            let floor = at(0.0, 0.0)[1] - 11.0;
            sheet.line([-1e4, floor], [1e4, floor], ink::GRAY, 2.0);
            let mut lines = Vec::new();
            for (((drawn, end), (rate, color)), size) in
                throws.iter().zip(self.machines()).zip([1.0, 0.7])
            {
                let so_far = drawn.iter().take_while(|(time, _)| *time <= now + 1e-4);
                let places: Vec<_> = so_far.map(|(_, p)| at(p.x, p.y)).collect();
                if rate > 100 && timing != Timing::StepPerFrame {
                    // So many dots would run together, and a line is quicker to draw.
                    sheet.path(places.iter().step_by(2).copied(), color, 3.0);
                } else {
                    let radius = (16.0 / (rate as f32).sqrt()).clamp(1.6, 3.0);
                    let seen =
                        places.iter().take_while(|place| place[0] < at(1.1 * COURT[0], 0.0)[0]);
                    seen.for_each(|&place| sheet.dot(place, color, radius));
                }
                if let Some(&ball) = places.last() {
                    sheet.dot(ball, ink::WHITE, 12.0 * size + 1.5);
                    sheet.dot(ball, color, 12.0 * size);
                }
                lines.push((color, format!("{rate:3} fps: x {:6.3}, y {:.3}", end.x, end.y)));
            }
            sheet.readout([1.0, 1.0], lines);
            if timing != Timing::StepPerFrame {
                let end = |rate: u32| [rate.into(), self.throw(timing, rate).1.y.into()];
                curves.push((name.into(), (1..=24).map(|k| end(10 * k)).collect()));
            }
        }
        stage.plot(Plot { title: "Height after 4 s, by frames a second".into(), curves });
    }

    fn draw_savings(&self, stage: &mut Stage) {
        let (step, frames) = (1.0 / self.steps as f32, self.frames(self.slow, 0.4));
        let end = frames.last().map_or(1.0, |frame| frame.0);
        let most = 1.1 * (step + (1.0 + self.jitter) / self.slow as f32);
        let (upper, lower) = stage.size().rect().split_rows(0.6);
        let title = "Where a steadily moving ball is drawn, against real time";
        let (above, at) = graph(stage, upper, title, [end, end]);
        let title = "Milliseconds saved: each frame pays in, and whole steps are taken out";
        let (below, bank) = graph(stage, lower, title, [end, most]);
        above.dashed(at(0.0, 0.0), at(end, end), ink::WHITE, 1.0);
        below.line(bank(0.0, 0.0), bank(end, 0.0), ink::GRAY, 1.0);
        below.dashed(bank(0.0, step), bank(end, step), ink::WHITE, 1.0);

        let (mut place, mut saved) = (Interpolated::new(0.0f32), 0.0);
        let (mut raw, mut smooth, mut last) = (vec![at(0.0, 0.0)], vec![at(0.0, 0.0)], 0.0);
        for &(time, elapsed) in &frames {
            let (before, full) = (saved as f32, saved + elapsed);
            let (due, left) = STEPS_DUE.pick(self.version)(full, 1.0 / f64::from(self.steps));
            (0..due.min(1000)).for_each(|_| place.push(place.current + step));
            saved = left;
            raw.push(at(time, place.current));
            smooth.push(at(time, place.at(saved as f32 / step)));
            above.line(at(time, 0.0), at(time, end), ink::FAINT, 1.0);
            below.line(bank(last, before), bank(time, full as f32), ink::GREEN, 2.5);
            if due > 0 {
                below.arrow(bank(time, full as f32), bank(time, saved as f32), ink::YELLOW, 2.0);
            }
            if frames.len() <= 24 {
                let side = if due > 0 { [0.0, 1.0] } else { [0.3, -1.0] };
                below.dot(bank(time, full as f32), ink::GREEN, 3.5);
                below.label(bank(time, full as f32), side, (1e3 * full).round(), ink::GREEN);
            }
            last = time;
        }
        for (places, color) in [(raw, ink::ORANGE), (smooth, ink::BLUE)] {
            above.path(places.iter().copied(), color, 2.0);
            places.iter().for_each(|&place| above.dot(place, color, 4.5));
        }
        above.readout(
            [-1.0, 1.0],
            [
                (ink::WHITE, "the truth".into()),
                (ink::ORANGE, "the newest state".into()),
                (ink::BLUE, "interpolated".into()),
            ],
        );
    }

    fn draw_easing(&self, stage: &mut Stage) {
        const SPAN: f32 = 0.625;
        let title =
            format!("A follower's place over {SPAN} s, at a rate of {} a second", self.rate);
        let share_of = |dt: f32| EASING_SHARE.pick(self.version)(self.rate, dt);
        // Leave room for an overshoot.
        let top = 1.1 * share_of(1.0 / self.slow.min(self.fast) as f32).clamp(1.0, 3.0);
        let (sheet, at) = graph(stage, stage.size().rect(), &title, [SPAN, top]);

        sheet.dashed(at(0.0, 1.0), at(SPAN, 1.0), ink::GRAY, 1.5);
        sheet.label(at(0.0, 1.0), [1.0, 1.0], "the goal", ink::WHITE);
        let exact = |t: f32| at(t, 1.0 - (-self.rate * t).exp());
        sheet.path((0..=200).map(|k| exact(SPAN * k as f32 / 200.0)), ink::WHITE, 1.5);
        let mut lines = vec![(ink::WHITE, "the exact curve".to_owned())];
        for ((rate, color), radius) in self.machines().into_iter().zip([4.0, 7.5]) {
            let (mut place, mut last) = (0.0, 0.0);
            for (time, elapsed) in self.frames(rate, SPAN) {
                let next = lerp(place, 1.0, share_of(elapsed as f32));
                sheet.path([at(last, place), at(time, place), at(time, next)], color * 0.4, 1.5);
                sheet.dot(at(time, next), color, radius);
                (place, last) = (next, time);
            }
            let share = share_of(1.0 / rate as f32);
            lines.push((color, format!("{rate:3} fps: {:5.1}% of the gap a frame", 100.0 * share)));
        }
        sheet.readout([1.0, -1.0], lines);
    }

    fn draw_input(&self, stage: &mut Stage) {
        // Five taps in half a second.
        let down = |time: f32| (0.02..0.06).contains(&(time % 0.093)) && time < 0.46;
        for (pane, (rate, color)) in stage.size().rect().grid(1, 2).zip(self.machines()) {
            let title =
                format!("{rate} frames and {} steps a second: which taps are obeyed?", self.steps);
            let (sheet, at) = graph(stage, pane, &title, [0.6, 4.0]);
            let key = |k: u16| f32::from(k) / 1e3;
            sheet.path(
                (0..=500).map(|k| at(key(k), 3.2 + 0.6 * f32::from(down(key(k))))),
                ink::WHITE,
                2.0,
            );
            let (mut button, mut saved, mut totals) = (Button::default(), 0.0, [0, 0, 0]);
            for (time, elapsed) in self.frames(rate, 0.5) {
                let flag = down(time) && !button.is_held();
                button.set(down(time));
                let (due, left) =
                    STEPS_DUE.pick(self.version)(saved + elapsed, 1.0 / f64::from(self.steps));
                saved = left;
                sheet.line(
                    at(time, 0.0),
                    at(time, 3.0),
                    if flag { ink::GRAY } else { ink::FAINT },
                    1.0,
                );
                for k in 0..due.min(20) {
                    let marks =
                        [(true, color), (flag, ink::PINK), (button.take_press(), ink::GREEN)];
                    for (row, (_, color)) in
                        marks.into_iter().enumerate().filter(|(_, mark)| mark.0)
                    {
                        sheet.dot(at(time, 2.3 - row as f32 + 0.27 * k as f32), color, 5.0);
                        totals[row] += 1;
                    }
                }
            }
            sheet.text(at(0.56, 3.4), "the key: 5", ink::WHITE, 16.0);
            let rows = [("steps", color), ("by a flag", ink::PINK), ("by a Button", ink::GREEN)];
            for (row, (name, color)) in rows.into_iter().enumerate() {
                sheet.text(
                    at(0.56, 2.3 - row as f32),
                    format!("{name}: {}", totals[row]),
                    color,
                    16.0,
                );
            }
        }
    }

    fn draw_pixels(&mut self, stage: &mut Stage) {
        let (size, read) = (Size::clamped(16, 8), READ_PIXEL.pick(self.version));
        self.pixel = self.pixel.sup(&Point2::origin()).inf(&Point2::new(15.99, 7.99));
        let (x, y) = (self.pixel.x as u32, self.pixel.y as u32);
        let memory = Image::from_fn(size, |x, y| sunset(x as f32 + 0.5, y as f32 + 0.5).to_srgb());
        let seen = Image::from_fn(size, |x, y| read(&memory, x, y));
        let ([_, r, g, b], index) = (seen.pixel(x, y).to_be_bytes(), 16 * y + x);
        let title = format!(
            "Pixel ({x}, {y}), at {y} × 16 + {x} = {index}, is 0x{:08X}: levels {r}, {g}, {b}",
            seen.pixel(x, y)
        );
        let pane = stage.under_title(stage.size().rect(), title);
        let sheet = stage.pixel_sheet(pane, Size::clamped(16, 10));
        sheet.pixels(&seen);
        sheet.grid(0.0..=16.0, 0.0..=8.0, 1.0, Rgb::BLACK.with_alpha(0.5));
        let block = |left: f32, top: f32, wide: f32, high: f32| {
            [[left, top], [left + wide, top], [left + wide, top + high], [left, top + high]]
        };
        for ((column, row), k) in size.rect().pixels().zip(0..) {
            let dark = Rgb::from_srgb(seen.pixels()[k]).luminance() < 0.2;
            let (centre, high) = ([column as f32 + 0.5, row as f32 + 0.5], sheet.points_per_unit());
            sheet.text(centre, k, if dark { ink::WHITE } else { Rgb::BLACK }, 0.3 * high);
            sheet.polygon(
                block(k as f32 / 8.0, 8.7, 0.125, 0.7),
                Rgb::from_srgb(memory.pixels()[k]),
            );
        }
        for row in 0..8 {
            let left = 2.0 * row as f32;
            sheet.line([left, 8.7], [left, 9.9], ink::WHITE, 1.0);
            sheet.text([left + 1.0, 9.7], format!("row {row}"), ink::WHITE, 15.0);
        }
        let (x, y, slot) = (x as f32, y as f32, index as f32 / 8.0);
        sheet.outline(block(x, y, 1.0, 1.0), Rgb::WHITE, 3.0);
        sheet.arrow([x + 0.5, y + 1.0], [slot + 0.0625, 8.7], Rgb::WHITE, 2.0);
    }

    fn draw_light(&self, stage: &mut Stage) {
        let encode = |light: f32| LIGHT_TO_LEVEL.pick(self.version)(light).min(255);
        let pack = |[r, g, b]: [u32; 3]| 0xFF00_0000 | r << 16 | g << 8 | b;
        let level = |t: f32| (255.0 * t).round() as u32;
        let (left, right) = stage.size().rect().split_columns(0.58);
        let titles = [
            format!("Level 128  |  black and white rows  |  level {}", encode(0.5)),
            "Equal steps of level (above) and of light (below)".into(),
            "Mixing levels (above) and mixing light (below)".into(),
        ];
        for ((pane, title), row) in left.grid(1, 3).zip(titles).zip(0..) {
            let pane = stage.under_title(pane, title);
            let size = Size::clamped(pane.width().max(1) as u32, pane.height().max(1) as u32);
            // The two pixels that each column is made of.
            let column = |x: u32| {
                let t = x as f32 / size.width() as f32;
                let stair = (11.0 * t).floor() / 10.0;
                match (row, (3.0 * t) as u32) {
                    (0, 0) => [[128; 3]; 2],
                    (0, 1) => [[0; 3], [255; 3]],
                    (0, _) => [[encode(0.5); 3]; 2],
                    (1, _) => [[level(stair); 3], [encode(stair); 3]],
                    _ => [[level(1.0 - t), level(t), 0], [encode(1.0 - t), encode(t), 0]],
                }
            };
            let columns: Vec<_> = (0..size.width()).map(|x| column(x).map(pack)).collect();
            let which = |y: u32| if row == 0 { y % 2 } else { 2 * y / size.height() } as usize;
            stage.image(pane, &Image::from_fn(size, |x, y| columns[x as usize][which(y)]));
        }

        let (sheet, at) = graph(stage, right, "Light, against level", [255.0, 1.0]);
        sheet.path([at(0.0, 1.0), at(0.0, 0.0), at(255.0, 0.0)], ink::GRAY, 1.0);
        sheet.path((0..=255).map(|k| at(k.into(), decode_srgb(k))), ink::WHITE, 2.0);
        for light in (0..=20).map(|k| k as f32 / 20.0) {
            sheet.dot(at(encode(light) as f32, light), ink::BLUE, 4.0);
        }
        for (level, color) in [(128, ink::ORANGE), (188, ink::GREEN)] {
            let (x, light) = (f32::from(level), decode_srgb(level));
            sheet.path([at(x, 0.0), at(x, light), at(0.0, light)], color, 1.5);
            sheet.label(
                at(55.0, light),
                [0.0, 1.0],
                format!("{:.0}% of white", 1e2 * light),
                color,
            );
            sheet.label(at(x, 0.0), [1.0, 1.0], level, color);
        }
        sheet.readout(
            [0.0, 1.0],
            [(ink::WHITE, "equation 1.2".into()), (ink::BLUE, "equation 1.3".into())],
        );
    }

    fn draw_life(&mut self, stage: &mut Stage) {
        let sky = &mut self.cast.world;
        sky.fire.set(stage.arrows.y > 0.0);
        if stage.arrows.x != 0.0 || sky.rudder.is_some() {
            sky.rudder = Some(stage.arrows.x);
        }
        let (left, right) = stage.size().rect().split_columns(0.72);
        let title = format!("The sight is {:.2} m off the ship", (sky.sight - sky.ship).norm());
        let pane = stage.under_title(left, title);
        let sheet = stage.sheet(pane, [sky.camera.x, sky.camera.y], [2.8, 2.8]);
        sheet.paper(1.0);
        for &(name, place, life) in &sky.sparks {
            sheet.dot(place, lerp(ink::RED * 0.3, ink::YELLOW, life), 3.0 + 9.0 * life);
            sheet.label(place + Vector2::x() * 0.12, [1.0, 0.0], name, ink::WHITE);
        }
        let hull = [(0.0, 0.42), (2.5, 0.36), (TAU / 2.0, 0.12), (-2.5, 0.36)];
        let hull = hull.map(|(angle, reach)| sky.ship + heading(sky.angle + angle) * reach);
        sheet.polygon(hull, ink::ORANGE);
        sheet.outline(hull, ink::ORANGE, 1.0);
        sheet.ring(sky.sight, ink::BLUE, 0.5 * sheet.points_per_unit(), 2.0);
        for way in (0..4).map(|k| heading(k as f32 * TAU / 4.0)) {
            sheet.line(sky.sight + way * 0.4, sky.sight + way * 0.65, ink::BLUE, 2.0);
        }
        sheet.dot(sky.sight, Rgb::WHITE, 3.0);
        let pane = stage.under_title(right, "The last step's calls");
        stage.sheet(pane, [0.0, 0.0], [1.0, 1.0]).readout([0.0, 1.0], sky.calls.iter().cloned());
    }
}

/// The light at a place in a very small picture.
fn sunset(x: f32, y: f32) -> Rgb {
    let sun = (2.4 - (x - 10.0).hypot(y - 4.0)).clamp(0.0, 1.0);
    let sky = lerp(Rgb::new(0.03, 0.04, 0.25), Rgb::new(0.9, 0.2, 0.08), (y / 6.0).powi(2));
    let hills = y > 5.8 + 1.5 * (0.4 * x - 2.6).sin() - (0.5 * x - 6.5).max(0.0);
    if hills { Rgb::new(0.01, 0.05, 0.05) } else { lerp(sky, Rgb::new(1.0, 0.85, 0.3), sun) }
}

fn heading(angle: f32) -> Vector2<f32> {
    Vector2::new(angle.cos(), angle.sin())
}

/// What the actors share.
#[derive(Default)]
struct Sky {
    /// The ship flies in a circle until the reader first steers.
    rudder: Option<f32>,
    fire: Button,
    ship: Point2<f32>,
    angle: f32,
    sight: Point2<f32>,
    camera: Point2<f32>,
    /// Each spark's number, its place and the share of its life that is left.
    sparks: Vec<(u32, Point2<f32>, f32)>,
    calls: Vec<(Rgb, String)>,
}

const START: (&str, Rgb) = ("start", ink::GREEN);
const UPDATE: (&str, Rgb) = ("update", ink::WHITE);
const LATE_UPDATE: (&str, Rgb) = ("late update", ink::BLUE);
const DESTROY: (&str, Rgb) = ("destroy", ink::PINK);

impl Sky {
    fn note(&mut self, (phase, color): (&str, Rgb), actor: &str) {
        self.calls.push((color, format!("{phase:12}{actor}")));
    }
}

/// It is older than the ship, so its update comes first: too early to see where the ship will be.
struct Sight;

impl Actor<Sky> for Sight {
    fn update(&mut self, sky: &mut Sky, _: f32, _: &mut Actors<Sky>) {
        sky.note(UPDATE, "sight");
    }

    fn late_update(&mut self, sky: &mut Sky, dt: f32) {
        sky.note(LATE_UPDATE, "sight");
        sky.sight = sky.ship;
        sky.camera += (sky.ship - sky.camera) * easing_share(4.0, dt);
    }
}

#[derive(Default)]
struct Ship {
    age: u32,
    sparks: u32,
}

impl Actor<Sky> for Ship {
    fn update(&mut self, sky: &mut Sky, dt: f32, waiting: &mut Actors<Sky>) {
        sky.note(UPDATE, "ship");
        sky.angle -= 3.5 * sky.rudder.unwrap_or(-0.9) * dt;
        sky.ship += heading(sky.angle) * 8.0 * dt;
        self.age += 1;
        let exhaust = self.age.is_multiple_of(5).then_some(-1.0);
        for speed in exhaust.into_iter().chain(sky.fire.take_press().then_some(16.0)) {
            self.sparks += 1;
            let (name, way) = (self.sparks, heading(sky.angle));
            let (place, velocity) = (sky.ship + way * 0.2f32.copysign(speed), way * speed);
            waiting.push(Box::new(Spark { name, place, velocity, age: 0 }));
        }
    }

    fn late_update(&mut self, sky: &mut Sky, _: f32) {
        sky.note(LATE_UPDATE, "ship");
    }
}

struct Spark {
    name: u32,
    place: Point2<f32>,
    velocity: Vector2<f32>,
    age: u32,
}

impl Spark {
    const LIFE: u32 = 31;
}

impl Actor<Sky> for Spark {
    fn start(&mut self, sky: &mut Sky) {
        sky.note(START, &format!("spark {}", self.name));
        sky.sparks.push((self.name, self.place, 1.0));
    }

    fn update(&mut self, sky: &mut Sky, dt: f32, _: &mut Actors<Sky>) {
        sky.note(UPDATE, &format!("spark {}", self.name));
        (self.place, self.age) = (self.place + self.velocity * dt, self.age + 1);
        if let Some(shown) = sky.sparks.iter_mut().find(|shown| shown.0 == self.name) {
            *shown = (self.name, self.place, 1.0 - self.age as f32 / Self::LIFE as f32);
        }
    }

    fn late_update(&mut self, sky: &mut Sky, _: f32) {
        sky.note(LATE_UPDATE, &format!("spark {}", self.name));
    }

    fn is_finished(&self, _: &Sky) -> bool {
        self.age >= Self::LIFE
    }

    fn destroy(&mut self, sky: &mut Sky) {
        sky.note(DESTROY, &format!("spark {}", self.name));
        sky.sparks.retain(|shown| shown.0 != self.name);
    }
}

impl Demo for Loop {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::*;
        let pixel = (self.show == Pixels).then(|| Control::flat_handle("pixel", &mut self.pixel));
        let mut controls = vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Balls, Pixels, Light, Savings, Easing, Input, Life],
            )
            .key('m'),
            Control::count("slow", &mut self.slow, 5..=240).help("Frames a second, in orange"),
            Control::count("fast", &mut self.fast, 5..=240).help("Frames a second, in blue"),
            Control::slider("jitter", &mut self.jitter, 0.0..=1.0)
                .help("How uneven the frames are"),
            Control::count("steps", &mut self.steps, 5..=240).help("Fixed steps a second"),
            Control::switch("interpolate", &mut self.interpolate)
                .key('i')
                .help("Draw the fixed step's ball between its last two states"),
            Control::slider("rate", &mut self.rate, 1.0..=30.0).help("Of easing, per second"),
            Control::version(
                &mut self.version,
                &[&READ_PIXEL, &LIGHT_TO_LEVEL, &STEPS_DUE, &EASING_SHARE, &life_cycle::<Sky>()],
            ),
        ];
        controls.extend(pixel);
        controls
    }

    fn reset(&mut self) {
        self.cast = Cast::default();
    }

    fn step(&mut self, dt: f32) {
        if self.show == Show::Life && !self.cast.living.is_empty() {
            self.cast.world.calls.clear();
            life_cycle().pick(self.version)(&mut self.cast, dt);
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        if self.show == Show::Life && self.cast.living.is_empty() {
            // The flight opens a little way in, on a step that has all four phases.
            self.reset();
            self.cast.add(Sight);
            self.cast.add(Ship::default());
            for _ in 0..41 {
                self.cast.world.calls.clear();
                life_cycle().pick(self.version)(&mut self.cast, 1.0 / 60.0);
            }
        }
        match self.show {
            Show::Balls => self.draw_balls(stage),
            Show::Pixels => self.draw_pixels(stage),
            Show::Light => self.draw_light(stage),
            Show::Savings => self.draw_savings(stage),
            Show::Easing => self.draw_easing(stage),
            Show::Input => self.draw_input(stage),
            Show::Life => self.draw_life(stage),
        }
        Ok(())
    }
}

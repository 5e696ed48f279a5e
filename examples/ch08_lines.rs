//! Chapter 8: one line under a magnifying glass, drawn four ways.

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::prelude::*;
use rasterbook::render::lines::Line;
use rasterbook::render::{LineMethod, Rect};

#[path = "../chapters/08-lines/mod.rs"]
mod chapter;
use chapter::{BOX_COVERAGE, BRESENHAM, GAUSSIAN_COVERAGE, POINT_SAMPLE};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 8,
    id: "lines",
    title: "Lines",
    summary: "A line is a rectangle, and each method asks differently how much of it a pixel holds. Drag the ends.",
    presets: &[
        Preset { name: "four", about: "One line by each method", settings: &[] },
        Preset {
            name: "thin",
            about: "A thin line slips between the pixels' centres",
            settings: &["width=0.35"],
        },
        Preset {
            name: "steps",
            about: "Bresenham's error term: move the steps slider",
            settings: &["show=steps", "from=1.5,1.5", "to=8.5,4.5"],
        },
        Preset {
            name: "areas",
            about: "The area of the line in each pixel",
            settings: &["show=areas", "from=1,1.5", "to=9,4.5", "width=1"],
        },
        Preset {
            name: "fan",
            about: "Jagged edges crawl as lines turn",
            settings: &["show=fan", "width=1"],
        },
        Preset {
            name: "point",
            about: "A point is a small square: drag it",
            settings: &["show=point", "from=11.05,5.8", "width=0.8"],
        },
    ],
    start: || Ok(Box::new(Lines::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Four,
    Steps,
    Areas,
    Fan,
    Point,
}

/// The pixels in each of the four panes, and in a close-up.
const GRID: [u32; 2] = [22, 12];
const CLOSE_UP: [u32; 2] = [10, 6];

struct Lines {
    show: Show,
    from: Point2<f32>,
    to: Point2<f32>,
    width: f32,
    steps: u32,
    outline: bool,
    version: Version,
}

impl Default for Lines {
    fn default() -> Self {
        let (from, to) = (Point2::new(2.3, 8.4), Point2::new(19.6, 2.7));
        Self {
            show: Show::Four,
            from,
            to,
            width: 1.5,
            steps: 7,
            outline: true,
            version: Version::default(),
        }
    }
}

fn pixel_of(point: Point2<f32>) -> [i32; 2] {
    [point.x, point.y].map(|c| c.clamp(-1e3, 1e3).floor() as i32)
}

fn centre([x, y]: [i32; 2]) -> [f32; 2] {
    [x as f32 + 0.5, y as f32 + 0.5]
}

impl Lines {
    /// The rectangle between two ends, or the square at the first if we are showing a point.
    fn shape(&self, [from, to]: [Point2<f32>; 2]) -> Line {
        match self.show {
            Show::Point => Line::dot(from, self.width),
            _ => Line::new(from, to, self.width),
        }
    }

    /// Every pixel that a method looks at, and how much of the line it finds there.
    fn coverage(
        &self,
        method: LineMethod,
        [from, to]: [Point2<f32>; 2],
        bounds: Rect,
    ) -> Vec<([i32; 2], f32)> {
        let formula = match method {
            LineMethod::Point => POINT_SAMPLE,
            LineMethod::Box => BOX_COVERAGE,
            LineMethod::Gaussian => GAUSSIAN_COVERAGE,
            LineMethod::Bresenham => {
                let pixels = BRESENHAM.pick(self.version)(pixel_of(from), pixel_of(to));
                return pixels.into_iter().map(|pixel| (pixel, 1.0)).collect();
            }
        };
        let (formula, line, mut found) =
            (formula.pick(self.version), self.shape([from, to]), Vec::new());
        // A wrong version may reach farther than the right one.
        let slack = if self.version == Version::default() { 0.0 } else { 1.0 };
        line.near_pixels(method.reach() + slack, bounds, |pixel| {
            found.push((pixel, formula(&line, pixel)))
        });
        found
    }

    /// Squared paper with some pixels lit.
    fn magnified(
        stage: &mut Stage,
        pane: Rect,
        title: String,
        [width, height]: [u32; 2],
        lit: &[([i32; 2], f32)],
    ) -> Sketch {
        let pane = stage.under_title(pane, title);
        let sheet = stage.pixel_sheet(pane, Size::clamped(width, height));
        sheet.pixels(&picture(Size::clamped(width, height), lit));
        sheet.grid(0.0..=width as f32, 0.0..=height as f32, 1.0, ink::GRAY * 0.25);
        sheet
    }

    fn draw_four(&self, stage: &mut Stage) {
        let ends = [self.from, if self.show == Show::Point { self.from } else { self.to }];
        let (line, bounds) = (self.shape(ends), Size::clamped(GRID[0], GRID[1]).rect());
        let mut curves = Vec::new();
        for (pane, method) in stage.size().rect().grid(2, 2).zip(LineMethod::ALL) {
            let lit = self.coverage(method, ends, bounds);
            let total = lit.iter().fold(0.0, |total, (_, amount)| total + amount);
            let title = format!(
                "{method:?}: ink {total:.1} of {:.1}, from {} pixel{}",
                line.length * line.width,
                lit.len(),
                if lit.len() == 1 { "" } else { "s" }
            );
            let sheet = Self::magnified(stage, pane, title, GRID, &lit);
            if self.outline {
                sheet.outline(line.corners(), ink::ORANGE, 1.5);
            }

            let in_column = |x: i32| {
                lit.iter()
                    .filter(|(pixel, _)| pixel[0] == x)
                    .map(|&(_, amount)| f64::from(amount))
                    .sum()
            };
            curves.push((
                format!("{method:?}"),
                (0..bounds.right).map(|x| [x.into(), in_column(x)]).collect(),
            ));
        }
        stage.plot(Plot { title: "Ink in each column: a smooth line is level".into(), curves });
    }

    fn draw_steps(&self, stage: &mut Stage) {
        let (from, to) = (pixel_of(self.from), pixel_of(self.to));
        let mut lit = self.coverage(LineMethod::Bresenham, [self.from, self.to], Rect::default());
        lit.truncate(self.steps as usize + 1);
        let dimmed: Vec<_> = lit.iter().map(|&(pixel, _)| (pixel, 0.08)).collect();
        let delta = Vector2::from(centre(to)) - Vector2::from(centre(from));
        let (run, minor) = (delta.amax().max(1.0), 1 - delta.iamax());
        let title = format!(
            "Each step adds 2 × rise = {}. Above run = {run}, move a row and take away {}",
            2.0 * delta[minor].abs(),
            2.0 * run
        );
        let sheet = Self::magnified(stage, stage.size().rect(), title, CLOSE_UP, &dimmed);
        sheet.line(centre(from), centre(to), ink::ORANGE, 2.0);
        for ((pixel, _), k) in lit.iter().zip(0..) {
            let on_line = Point2::from(centre(from)) + delta * (k as f32 / run);
            let error =
                2.0 * run * (on_line[minor] - centre(*pixel)[minor]) * delta[minor].signum();
            sheet.line(centre(*pixel), on_line, ink::BLUE, 4.0);
            sheet.dot(centre(*pixel), ink::WHITE, 3.5);
            sheet.label(
                centre(*pixel),
                [0.0, if error > 0.0 { 1.0 } else { -1.0 }],
                format!("e = {}", error.round() + 0.0),
                ink::WHITE,
            );
        }
    }

    fn draw_areas(&self, stage: &mut Stage) {
        let (line, pane) = (Line::new(self.from, self.to, self.width), stage.size().rect());
        let lit = self.coverage(
            LineMethod::Box,
            [self.from, self.to],
            Size::clamped(CLOSE_UP[0], CLOSE_UP[1]).rect(),
        );
        let total: f32 = lit.iter().map(|(_, area)| area).sum();
        let title = format!(
            "The areas sum to {total:.3}, and length × width is {:.3}",
            line.length * line.width
        );
        let sheet = Self::magnified(stage, pane, title, CLOSE_UP, &lit);
        sheet.outline(line.corners(), ink::ORANGE, 2.0);
        for &(pixel, area) in lit.iter().filter(|(_, area)| *area > 5e-4) {
            sheet.text(
                centre(pixel),
                format!("{area:.3}"),
                if area > 0.2 { Rgb::BLACK } else { ink::WHITE },
                0.22 * sheet.points_per_unit(),
            );
        }
    }

    fn draw_fan(&self, stage: &mut Stage) {
        const SPOKES: u32 = 13;
        for (pane, method) in stage.size().rect().grid(2, 2).zip(LineMethod::ALL) {
            let inner = stage.under_title(pane, format!("{method:?}"));
            let size = Size::clamped(inner.width() as u32 / 3, inner.height() as u32 / 3);
            let hub = Point2::new(size.width() as f32 / 2.0, size.height() as f32 - 2.0);
            let spokes = (0..SPOKES).flat_map(|k| {
                let angle = (k as f32 + (0.1 * stage.time + 0.3).fract()) / SPOKES as f32
                    * std::f32::consts::PI;
                let way = Vector2::new(angle.cos(), -angle.sin());
                self.coverage(
                    method,
                    [hub + way * 6.0, hub + way * (hub.x.min(hub.y) - 2.0)],
                    size.rect(),
                )
            });
            let image = picture(size, &spokes.collect::<Vec<_>>());
            stage.image(inner, &image);
        }
    }
}

/// White ink on black.
fn picture(size: Size, lit: &[([i32; 2], f32)]) -> Image {
    let mut light = vec![Rgb::BLACK; size.area()];
    for &([x, y], amount) in lit.iter().filter(|([x, y], _)| size.rect().contains(*x, *y)) {
        let pixel = &mut light[y as usize * size.width() as usize + x as usize];
        *pixel = Blend::Alpha.apply(Rgb::WHITE.with_alpha(amount), *pixel);
    }
    Image::from_fn(size, |x, y| light[(y * size.width() + x) as usize].to_srgb())
}

impl Demo for Lines {
    fn controls(&mut self) -> Vec<Control<'_>> {
        vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Show::Four, Show::Steps, Show::Areas, Show::Fan, Show::Point],
            )
            .key('m'),
            Control::slider("width", &mut self.width, 0.1..=4.0).help("In pixels"),
            Control::count("steps", &mut self.steps, 0..=9)
                .help("How many of Bresenham's steps to show"),
            Control::switch("outline", &mut self.outline).key('o').help("The true rectangle"),
            Control::flat_handle("from", &mut self.from),
            Control::flat_handle("to", &mut self.to),
            Control::version(
                &mut self.version,
                &[&POINT_SAMPLE, &BRESENHAM, &BOX_COVERAGE, &GAUSSIAN_COVERAGE],
            ),
        ]
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        // Keep the ends where they can be reached.
        let [width, height] =
            if matches!(self.show, Show::Steps | Show::Areas) { CLOSE_UP } else { GRID };
        for end in [&mut self.from, &mut self.to] {
            *end = end
                .sup(&Point2::origin())
                .inf(&Point2::new(width as f32 - 0.01, height as f32 - 0.01));
        }
        match self.show {
            Show::Four | Show::Point => self.draw_four(stage),
            Show::Steps => self.draw_steps(stage),
            Show::Areas => self.draw_areas(stage),
            Show::Fan => self.draw_fan(stage),
        }
        if self.show == Show::Point {
            stage.hide_controls(&["to"]);
        }
        Ok(())
    }
}

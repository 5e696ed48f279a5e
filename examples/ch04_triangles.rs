//! Chapter 4: a point, some corners, and the weights that tie them together.

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::geometry::triangulate;
use rasterbook::math::{
    convex_polygon_contains, interpolate, point_at_weights, polygon_area, polygon_is_convex,
    ray_crossing, tetrahedron_contains, triangle_area, weights_by_areas_3d,
};
use rasterbook::prelude::*;

#[path = "../chapters/04-triangles/mod.rs"]
mod chapter;
use chapter::{
    TETRAHEDRON_WEIGHTS, TRIANGLE_CONTAINS, TRIANGLE_CONTAINS_3D, WEIGHTS_BY_AREAS,
    WEIGHTS_BY_DOTS, WINDING_NUMBER,
};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 4,
    id: "triangles",
    title: "Triangles",
    summary: "Every point is a mixture of the corners, and inside them no share is negative. Drag the point and the corners.",
    presets: &[
        Preset { name: "mosaic", about: "The weights mix the corners' colours", settings: &[] },
        Preset {
            name: "areas",
            about: "Each weight is a share of the area",
            settings: &["show=areas"],
        },
        Preset {
            name: "outside",
            about: "Across an edge, one area turns over",
            settings: &["show=areas", "p=6.5,4.5"],
        },
        Preset {
            name: "flat",
            about: "Corners on one line give no weights",
            settings: &["show=areas", "c=4,2"],
        },
        Preset {
            name: "shadow",
            about: "In space, the weights belong to the point's shadow",
            settings: &["show=shadow", "a=-2,0,1", "b=2,0,1.4", "c=0.6,0,-1.8", "p=0.3,1.4,0.2"],
        },
        Preset {
            name: "sliver",
            about: "Cancellation parts the two methods",
            settings: &["show=sliver", "angle=0.0015"],
        },
        Preset {
            name: "concave",
            about: "Half-planes fail on a concave polygon, and a ray does not",
            settings: &[
                "show=polygon",
                "a=0.5,1",
                "b=3,2",
                "c=6,0.5",
                "d=5,3",
                "e=6,5.5",
                "f=3,4",
                "g=1,5.5",
                "p=1.25,4.5",
            ],
        },
        Preset {
            name: "star",
            about: "A polygon that goes round some points twice",
            settings: &[
                "show=polygon",
                "a=3.25,6",
                "b=0.25,2.5",
                "c=4.5,0.25",
                "d=5.5,4.75",
                "e=1,4.75",
                "f=2,0.25",
                "g=6,2.5",
                "p=2.75,4.25",
            ],
        },
        Preset {
            name: "tetrahedron",
            about: "Four corners, and four shares of the volume",
            settings: &[
                "show=tetrahedron",
                "a=-2,0,1",
                "b=2,0,1.4",
                "c=0.6,0,-1.8",
                "d=0,2.6,0",
                "p=0.1,0.7,0.2",
            ],
        },
    ],
    start: || Ok(Box::new(Triangles::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Mosaic,
    Areas,
    Signs,
    Shadow,
    Sliver,
    Polygon,
    Tetrahedron,
}

const NAMES: [&str; 7] = ["a", "b", "c", "d", "e", "f", "g"];
const COLORS: [Rgb; 4] = [ink::ORANGE, ink::BLUE, ink::PINK, ink::GREEN];
/// The polygon is tested on a grid of this step, and its corners keep to the grid's rows.
const STEP: f32 = 0.25;

struct Triangles {
    show: Show,
    triangle: [Point2<f32>; 3],
    p: Point2<f32>,
    tiles: u32,
    /// The sliver's sharpest angle, in radians.
    angle: f32,
    polygon: [Point2<f32>; 7],
    in_polygon: Point2<f32>,
    cut: bool,
    solid: [Point3<f32>; 4],
    in_space: Point3<f32>,
    explode: f32,
    version: Version,
}

impl Default for Triangles {
    fn default() -> Self {
        Self {
            show: Show::Mosaic,
            triangle: [[1.0, 1.0], [7.0, 3.0], [3.0, 5.0]].map(Point2::from),
            p: Point2::new(4.0, 3.0),
            tiles: 10,
            angle: 0.0015,
            polygon: [
                [0.5, 1.0],
                [3.0, 2.0],
                [6.0, 0.5],
                [5.0, 3.0],
                [6.0, 5.5],
                [3.0, 4.0],
                [1.0, 5.5],
            ]
            .map(Point2::from),
            in_polygon: Point2::new(1.25, 4.5),
            cut: false,
            solid: [[-2.0, 0.0, 1.0], [2.0, 0.0, 1.4], [0.6, 0.0, -1.8], [0.0, 2.6, 0.0]]
                .map(Point3::from),
            in_space: Point3::new(0.1, 0.7, 0.2),
            explode: 0.3,
            version: Version::default(),
        }
    }
}

fn lift(p: Point2<f32>) -> Point3<f32> {
    p.coords.push(0.0).into()
}

fn row(name: &str, weights: Option<&[f32]>) -> (Rgb, String) {
    let Some(weights) = weights else { return (ink::RED, format!("{name:9} none: degenerate")) };
    let numbers: String = weights.iter().map(|weight| format!("{:7.3}", weight + 0.0)).collect();
    (ink::WHITE, format!("{name:8}{numbers}"))
}

fn verdict(inside: bool) -> (Rgb, String) {
    if inside { (ink::GREEN, "p is inside".into()) } else { (ink::ORANGE, "p is outside".into()) }
}

/// The point that the weights stand for, which should be where they came from.
fn rebuilt(sketch: &Sketch, from: Point3<f32>, point: Point3<f32>) {
    if (point - from).norm() > 0.01 {
        sketch.dashed(from, point, ink::RED, 2.0);
        sketch.dot(point, ink::RED, 6.0);
        sketch.label(point, [-1.0, 1.0], "where the weights lead", ink::RED);
    }
}

/// A triangle with this angle at its first corner, askew so that its coordinates need rounding.
fn sliver(angle: f32) -> [Point2<f32>; 3] {
    let way = |turn: f64| Vector2::new(turn.cos(), turn.sin()).cast::<f32>();
    let a = Point2::new(-0.37, -0.21);
    [a, a + way(0.6) * 1.03, a + way(0.6 + f64::from(angle)) * 0.97]
}

/// The point that has these weights, rounded only once.
fn point_of(triangle: [Point2<f32>; 3], [s, t]: [f64; 2]) -> Point2<f32> {
    interpolate(triangle.map(|corner| corner.coords.cast::<f64>()), [1.0 - s - t, s, t])
        .cast()
        .into()
}

impl Triangles {
    /// The weights by areas, and by dot products.
    fn both(&self, triangle: [Point2<f32>; 3], p: Point2<f32>) -> [Option<[f32; 3]>; 2] {
        [
            WEIGHTS_BY_AREAS.pick(self.version)(triangle, p),
            WEIGHTS_BY_DOTS.pick(self.version)(triangle.map(lift), lift(p)),
        ]
    }

    /// Tiles the plane with small copies of the triangle, and colours those that test as inside.
    fn mosaic(&self, sheet: &Sketch) {
        let count = self.tiles as i32;
        let place =
            |[i, j]: [f64; 2]| point_of(self.triangle, [i, j].map(|k| k / f64::from(count)));
        for (i, j, turned) in (-count..2 * count)
            .flat_map(|i| (-count..2 * count).flat_map(move |j| [(i, j, 0.0), (i, j, 1.0)]))
        {
            let (i, j) = (f64::from(i), f64::from(j));
            let middle = place([i, j].map(|k| k + (1.0 + turned) / 3.0));
            let Some(weights) = WEIGHTS_BY_AREAS.pick(self.version)(self.triangle, middle) else {
                continue;
            };
            let corners = [[i + turned, j + turned], [i + 1.0, j], [i, j + 1.0]]
                .map(|corner| middle + (place(corner) - middle) * 0.88);
            let color = interpolate(
                [Rgb::new(1.0, 0.33, 0.0), Rgb::new(0.0, 0.5, 1.0), Rgb::new(0.75, 0.02, 0.4)],
                weights.map(|share| share.max(0.0)),
            );
            let beyond: f32 = weights.iter().map(|share| -share.min(0.0)).sum();
            if TRIANGLE_CONTAINS.pick(self.version)(self.triangle, middle) {
                sheet.polygon(corners, color);
                sheet.outline(corners, color, 1.0);
            } else if beyond < 0.6 {
                sheet.polygon(corners, color.with_alpha(0.07 * (1.0 - beyond / 0.6).powi(2)));
            }
        }
    }

    /// Tints the side of each edge on which a weight is negative, and writes the signs in each region.
    fn signs(&self, sheet: &Sketch) {
        for (k, color) in COLORS.into_iter().enumerate().take(3) {
            let turned = [0, 1, 2].map(|j| self.triangle[(k + j) % 3]);
            let beyond = [[-9.0, 10.0], [10.0, -9.0], [19.0, 0.0], [0.0, 19.0]]
                .map(|st| point_of(turned, st));
            sheet.polygon(beyond, color.with_alpha(0.08));
            sheet.line(beyond[0], beyond[1], color, 2.0);
            for st in
                [[0.68; 2], [-0.14; 2], [0.22; 2]].into_iter().take(if k == 0 { 3 } else { 2 })
            {
                let place = point_of(turned, st);
                let weights = self.both(self.triangle, place)[0].into_iter().flatten();
                sheet.text(
                    place,
                    weights
                        .map(|share| if share < 0.0 { " − " } else { " + " })
                        .collect::<String>(),
                    ink::WHITE,
                    22.0,
                );
            }
        }
    }

    fn draw_triangle(&self, stage: &mut Stage) {
        let reach = if self.show == Show::Signs { [6.0, 4.2] } else { [3.7, 2.5] };
        let sheet = stage.sheet(stage.size().rect(), [4.2, 3.05], reach);
        let ([a, b, c], p) = (self.triangle, self.p);
        let [by_areas, by_dots] = self.both(self.triangle, p);
        if self.show == Show::Mosaic {
            self.mosaic(&sheet);
        } else if self.show == Show::Signs {
            self.signs(&sheet);
        } else {
            sheet.paper(1.0);
            for (k, part) in [[p, b, c], [p, c, a], [p, a, b]].into_iter().enumerate() {
                sheet.dashed(
                    part[1] + (part[1] - part[2]) * 9.0,
                    part[2] + (part[2] - part[1]) * 9.0,
                    COLORS[k] * 0.4,
                    1.0,
                );
                sheet.polygon(part, COLORS[k].with_alpha(0.22));
                sheet.line(part[1], part[2], COLORS[k], 3.0);
                sheet.line(p, self.triangle[k], ink::WHITE, 1.2);
            }
            for (part, weight) in
                [[p, b, c], [p, c, a], [p, a, b]].into_iter().zip(by_areas.into_iter().flatten())
            {
                let text = format!(
                    "{:.1} / {:.1}",
                    weight * triangle_area(self.triangle),
                    triangle_area(self.triangle)
                );
                sheet.text(point_of(part, [0.36; 2]), text.replace('-', "−"), ink::WHITE, 18.0);
            }
        }
        let middle = point_of(self.triangle, [1.0 / 3.0; 2]);
        for (k, corner) in self.triangle.into_iter().enumerate() {
            sheet.dot(corner, COLORS[k], 6.0);
            sheet.text(
                corner
                    + unit((corner - middle).push(0.0) - Vector3::y() * 1e-3).xy() * 0.1 * reach[1],
                NAMES[k],
                COLORS[k],
                22.0,
            );
        }
        for weights in [by_areas, by_dots].into_iter().flatten() {
            rebuilt(&sheet, lift(p), point_at_weights(self.triangle.map(lift), weights));
        }
        sheet.dot(p, Rgb::BLACK, 13.0);
        sheet.text(p + Vector2::y() * 0.025, "p", ink::WHITE, 16.0);
        let lines = [
            (ink::GRAY * 2.0, format!("{:8}{:>7}{:>7}{:>7}", "share of", "a", "b", "c")),
            row("by areas", by_areas.as_ref().map(|weights| &weights[..])),
            row("by dots", by_dots.as_ref().map(|weights| &weights[..])),
            verdict(TRIANGLE_CONTAINS.pick(self.version)(self.triangle, p)),
        ];
        sheet.readout([1.0, -1.0], lines);
    }

    fn draw_shadow(&self, stage: &mut Stage) -> Result {
        let ([a, b, c, _], p) = (self.solid, self.in_space);
        stage.render(&stage.frame())?;
        let sketch = stage.overlay(stage.size().rect(), stage.camera);
        let at = |s: f32, t: f32| point_at_weights([a, b, c], [1.0 - s - t, s, t]);
        for k in (-2..=7).map(|k| k as f32 / 5.0) {
            sketch.line(at(k, -0.4), at(k, 1.4), ink::GRAY * 0.25, 1.0);
            sketch.line(at(-0.4, k), at(1.4, k), ink::GRAY * 0.25, 1.0);
        }
        sketch.polygon([a, b, c], ink::WHITE.with_alpha(0.05));
        sketch.line(b, c, ink::GRAY, 2.0);
        for (tip, name, color, side) in
            [(b, "u", COLORS[1], -1.0), (c, "v", COLORS[2], 1.0), (p, "w", ink::WHITE, 1.0)]
        {
            sketch.arrow(a, tip, color, 2.0);
            sketch.label(a + (tip - a) * 0.8, [0.0, side], name, color);
        }
        let weights = WEIGHTS_BY_DOTS.pick(self.version)([a, b, c], p);
        let exact = weights_by_areas_3d([a, b, c], p);
        let mut lines = vec![
            row("by dots", weights.as_ref().map(|w| &w[..])),
            row("by areas", exact.as_ref().map(|w| &w[..])),
        ];
        if let (Some([_, s, t]), Some(exact)) = (weights, exact) {
            let shadow = point_at_weights([a, b, c], exact);
            sketch.arrow(a, at(s, 0.0), COLORS[1], 5.0);
            sketch.arrow(at(s, 0.0), at(s, t), COLORS[2], 5.0);
            sketch.label(at(s / 2.0, 0.0), [0.0, -1.0], "s u", COLORS[1]);
            sketch.label(at(s, t / 2.0), [1.0, -0.5], "t v", COLORS[2]);
            sketch.dashed(p, shadow, ink::YELLOW, 2.0);
            sketch.dot(shadow, ink::YELLOW, 5.0);
            sketch.label(shadow, [1.0, 0.3], "q", ink::YELLOW);
            rebuilt(&sketch, shadow, at(s, t));
            lines.push((ink::YELLOW, format!("height  {:7.3}", (p - shadow).norm())));
        }
        lines.push(verdict(TRIANGLE_CONTAINS_3D.pick(self.version)([a, b, c], p, 0.05)));
        sketch.readout([-1.0, 1.0], lines);
        Ok(())
    }

    /// The worst error of each method over a sliver, against the weights that made each point.
    fn errors(&self, angle: f32) -> [Option<f64>; 2] {
        let (triangle, mut worst) = (sliver(angle), [Some(0.0); 2]);
        for [s, t] in (0..36).map(|k| [f64::from(k % 6) / 11.0, f64::from(k / 6) / 11.0]) {
            for (worst, found) in
                worst.iter_mut().zip(self.both(triangle, point_of(triangle, [s, t])))
            {
                *worst = worst
                    .zip(found)
                    .map(|(worst, [.., found])| (f64::from(found) - t).abs().max(worst));
            }
        }
        worst
    }

    fn draw_sliver(&self, stage: &mut Stage) {
        let (top, bottom) = stage.size().rect().split_rows(0.58);
        let (triangle, names) = (sliver(self.angle), ["By areas", "By dot products"]);
        for (method, pane) in top.columns(2).enumerate() {
            let title =
                format!("{}: {} rad, pulled open", names[method], (self.angle * 1e7).round() / 1e7);
            let pane = stage.under_title(pane, title);
            let zoom = (pane.height() / 170 + 1).max(1);
            let size = Size::clamped(
                (pane.width() / zoom).max(1) as u32,
                (pane.height() / zoom).max(1) as u32,
            );
            let behind = rasterbook::engine::BACKGROUND.to_srgb();
            stage.sheet(pane, [0.0; 2], [1.0; 2]);
            let picture = Image::from_fn(size, |x, y| {
                // Each pixel stands for a point of the sliver, and is coloured by the weights found there.
                let (x, y) = (
                    f64::from(x) / f64::from(size.width()),
                    f64::from(y) / f64::from(size.height()),
                );
                let (along, across) = (1.1 * x - 0.05, 0.55 - 1.1 * y);
                let found = self.both(
                    triangle,
                    point_of(triangle, [along / 2.0 - across, along / 2.0 + across]),
                )[method];
                found.filter(|weights| weights.iter().all(|&share| share >= 0.0)).map_or(
                    behind,
                    |weights| {
                        let bands = weights.map(|share| (share * 5.0) as i32);
                        let shade = if bands.iter().sum::<i32>() % 2 == 0 { 1.0 } else { 0.4 };
                        let shares = bands.map(|band| shade * (band as f32 + 0.3) / 5.0);
                        interpolate([COLORS[0], COLORS[1], COLORS[2]], shares).to_srgb()
                    },
                )
            });
            stage.image(pane, &picture);
            if self.errors(self.angle)[method].is_none() {
                stage
                    .overlay(pane, stage.camera)
                    .readout([0.0, 0.0], [(ink::RED, "Too thin: no weights".into())]);
            }
        }

        // Powers of ten both ways. The angle falls to the right, and a decade of error is `TALL` high.
        const TALL: f32 = 0.125;
        let sheet = stage.sheet(bottom, [2.85, -4.3 * TALL], [3.5, 5.6 * TALL]);
        let size = (0.11 * sheet.points_per_unit()).min(15.0);
        for k in 0..=6 {
            sheet.line([k as f32, 0.0], [k as f32, -8.0 * TALL], ink::FAINT, 1.0);
            sheet.text(
                [k as f32, -8.8 * TALL],
                if k == 0 { "angle 1".into() } else { format!("1e−{k}") },
                ink::WHITE,
                size,
            );
        }
        for k in [0, 2, 4, 6, 8] {
            sheet.line([0.0, -k as f32 * TALL], [6.0, -k as f32 * TALL], ink::FAINT, 1.0);
            sheet.text(
                [-0.3, -k as f32 * TALL],
                if k == 0 { "error 1".into() } else { format!("1e−{k}") },
                ink::WHITE,
                size,
            );
        }
        let now = -self.angle.log10();
        sheet.dashed([now, 0.0], [now, -8.0 * TALL], ink::WHITE, 1.0);
        let errors: Vec<_> =
            (0..=120).map(|k| k as f32 / 20.0).map(|x| (x, self.errors(10f32.powf(-x)))).collect();
        for (method, color) in [(0, ink::GREEN), (1, ink::YELLOW)] {
            let curve: Vec<_> = errors
                .iter()
                .filter_map(|(x, errors)| {
                    Some([*x, errors[method]?.log10().clamp(-8.0, 0.0) as f32 * TALL])
                })
                .collect();
            sheet.text(
                [[4.3, -4.6 * TALL], [1.5, -2.6 * TALL]][method],
                names[method],
                color,
                size + 2.0,
            );
            sheet.path(curve, color, 2.0);
        }
        let digits = |method: usize| {
            errors
                .iter()
                .filter_map(|(x, errors)| Some([f64::from(*x), -errors[method]?.max(1e-8).log10()]))
                .collect()
        };
        let curves = [0, 1].map(|method| (names[method].into(), digits(method))).into();
        stage.plot(Plot {
            title: "Correct digits, against −log₁₀ of the angle".into(), curves
        });
    }

    fn draw_polygon(&self, stage: &mut Stage) {
        let snap = |p: Point2<f32>| p.map(|c| (c / STEP).round() * STEP);
        let (corners, p) = (self.polygon.map(snap), snap(self.in_polygon));
        let winding = |p| WINDING_NUMBER.pick(self.version)(&corners, p);
        let shape = if polygon_is_convex(&corners) { "convex" } else { "not convex" };
        for (pane, by_ray) in stage.size().rect().columns(2).zip([true, false]) {
            let sheet = stage.sheet(pane, [3.15, 3.0], [3.4, 3.9]);
            stage.title(
                pane,
                if by_ray {
                    "Counting crossings of a ray"
                } else {
                    "On the inner side of every edge"
                },
            );
            let test =
                |p| if by_ray { winding(p) } else { convex_polygon_contains(&corners, p).into() };
            for place in (0..27 * 27).map(|k| {
                Point2::new((k % 27) as f32, (k / 27 - 1) as f32) * STEP - Vector2::new(0.11, 0.0)
            }) {
                let (color, radius) = match test(place).abs() {
                    0 => (ink::GRAY * 0.3, 0.025),
                    count => ([ink::BLUE, ink::PINK, ink::YELLOW][(count as usize - 1) % 3], 0.08),
                };
                sheet.dot(place, color, radius * sheet.points_per_unit());
            }
            if self.cut {
                triangulate(&corners.map(lift))
                    .iter()
                    .for_each(|part| sheet.outline(part.map(|k| corners[k]), ink::YELLOW, 1.0));
            }
            sheet.line(p, [if by_ray { 9.0 } else { p.x }, p.y], ink::YELLOW, 2.0);
            for (k, from) in corners.into_iter().enumerate() {
                let to = corners[(k + 1) % corners.len()];
                let refuses =
                    !by_ray && triangle_area([p, from, to]) * polygon_area(&corners) < 0.0;
                if !by_ray {
                    let color = if refuses { ink::RED } else { ink::GRAY * 0.5 };
                    sheet.dashed(from + (from - to) * 2.0, to + (to - from) * 2.0, color, 1.0);
                }
                sheet.arrow(from, to, if refuses { ink::RED } else { ink::WHITE }, 2.0);
                let crossing = ray_crossing(from, to, p);
                if by_ray && crossing != 0 {
                    let place = from + (to - from) * ((p.y - from.y) / (to.y - from.y));
                    sheet.dot(place, ink::YELLOW, 14.0);
                    sheet.text(place, if crossing > 0 { "+1" } else { "−1" }, Rgb::BLACK, 17.0);
                }
            }
            sheet.dot(p, Rgb::BLACK, 12.0);
            sheet.text(p + Vector2::y() * 0.03, "p", ink::WHITE, 16.0);
            let note = if by_ray { format!("winding number {}", test(p)) } else { shape.into() };
            let (color, text) = verdict(test(p) != 0);
            sheet.readout([0.0, -1.0], [(color, format!("{note}: says {text}"))]);
        }
    }

    fn draw_tetrahedron(&self, stage: &mut Stage) -> Result {
        let (corners, p) = (self.solid, self.in_space);
        let mut parts = Vec::new();
        for k in 0..4 {
            // The part opposite corner k, drawn back from p towards its face.
            let mut part = corners;
            part[k] = p;
            let away = part.iter().map(|corner| corner - p).sum::<Vector3<f32>>() * self.explode;
            let faces = [[0, 2, 1], [0, 1, 3], [1, 2, 3], [2, 0, 3]];
            parts.push(Mesh::new(
                part.map(|corner| p + (corner - p) * (1.0 - self.explode) + away * 0.55),
                faces,
            )?);
        }
        let mut frame = stage.frame();
        frame.lights.push(Light::Ambient(Rgb::gray(0.1)));
        for (part, color) in parts.iter().zip(COLORS) {
            frame.draw(part, Material { two_sided: true, ..Material::matte(color) });
        }
        stage.render(&frame)?;
        let sketch = stage.overlay(stage.size().rect(), stage.camera);
        for [i, j] in [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]] {
            sketch.line(corners[i], corners[j], ink::WHITE.with_alpha(0.5), 1.0);
        }
        corners.iter().zip(COLORS).for_each(|(&corner, color)| sketch.dot(corner, color, 6.0));
        sketch.dot(p, ink::WHITE, 4.0);
        let Some(weights) = TETRAHEDRON_WEIGHTS.pick(self.version)(corners, p) else {
            sketch.readout([-1.0, 1.0], [row("weights", None)]);
            return Ok(());
        };
        rebuilt(
            &sketch,
            p,
            corners
                .iter()
                .zip(weights)
                .map(|(corner, share)| corner.coords * share)
                .sum::<Vector3<f32>>()
                .into(),
        );
        let lines =
            (0..4).map(|k| (COLORS[k], format!("share of {} {:7.3}", NAMES[k], weights[k])));
        sketch.readout([-1.0, 1.0], lines.chain([verdict(tetrahedron_contains(corners, p))]));
        Ok(())
    }
}

impl Demo for Triangles {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::*;
        let show = self.show;
        let mut controls = vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Mosaic, Areas, Signs, Shadow, Sliver, Polygon, Tetrahedron],
            )
            .key('m'),
        ];
        let flat = |(point, name)| Control::flat_handle(name, point);
        match show {
            Mosaic | Areas | Signs => {
                controls.extend(
                    self.triangle.iter_mut().zip(NAMES).chain([(&mut self.p, "p")]).map(flat),
                );
                controls.extend((show == Mosaic).then(|| {
                    Control::count("tiles", &mut self.tiles, 1..=20).help("Along each edge")
                }));
            }
            Sliver => controls.push(
                Control::slider("angle", &mut self.angle, 1e-6..=1.0)
                    .help("The sliver's sharpest, in radians"),
            ),
            Polygon => {
                controls.extend(
                    self.polygon
                        .iter_mut()
                        .zip(NAMES)
                        .chain([(&mut self.in_polygon, "p")])
                        .map(flat),
                );
                controls.push(
                    Control::switch("cut", &mut self.cut)
                        .key('x')
                        .help("Cut it into triangles, if it does not cross itself"),
                );
            }
            Shadow | Tetrahedron => {
                let corners =
                    self.solid.iter_mut().zip(NAMES).take(if show == Shadow { 3 } else { 4 });
                controls.extend(
                    corners
                        .chain([(&mut self.in_space, "p")])
                        .map(|(point, name)| Control::handle(name, point)),
                );
                controls.extend((show == Tetrahedron).then(|| {
                    Control::slider("explode", &mut self.explode, 0.0..=0.8)
                        .help("Draw the four parts apart")
                }));
            }
        }
        controls.push(Control::version(
            &mut self.version,
            &[
                &WEIGHTS_BY_AREAS,
                &TRIANGLE_CONTAINS,
                &WEIGHTS_BY_DOTS,
                &TRIANGLE_CONTAINS_3D,
                &WINDING_NUMBER,
                &TETRAHEDRON_WEIGHTS,
            ],
        ));
        controls
    }

    fn camera(&self) -> Camera {
        let (eye, target) = match self.show {
            Show::Tetrahedron => ([7.3, 2.8, 4.2], [0.0, 0.92, 0.2]),
            _ => ([0.9, 5.0, 7.2], [0.0, 0.3, 0.2]),
        };
        Camera { lens: Lens::Perspective { fov: 0.46 }, ..Camera::looking_at(eye, target) }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        match self.show {
            Show::Mosaic | Show::Areas | Show::Signs => self.draw_triangle(stage),
            Show::Shadow => self.draw_shadow(stage)?,
            Show::Sliver => self.draw_sliver(stage),
            Show::Polygon => self.draw_polygon(stage),
            Show::Tetrahedron => self.draw_tetrahedron(stage)?,
        }
        Ok(())
    }
}

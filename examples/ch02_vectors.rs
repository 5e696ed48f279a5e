//! Chapter 2: vectors to drag, in the plane and in space.

use std::f32::consts::TAU;

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::geometry::Ray;
use rasterbook::math::basis::{orthonormal_basis, triple_product};
use rasterbook::math::combination::{Combination, affine_combination, linear_combination};
use rasterbook::math::line::Extent;
use rasterbook::math::plane::Plane;
use rasterbook::math::{Matrix3, affine, angle_between, cross, dot, length};
use rasterbook::prelude::*;

#[path = "../chapters/02-vectors/mod.rs"]
mod chapter;
use chapter::{BASIS_COORDINATES, CROSS_PRODUCT, NEAREST_ON_LINE, SPAN_DIMENSION, SPLIT_ALONG};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 2,
    id: "vectors",
    title: "Vectors",
    summary: "Two products answer nearly every question about arrows. Drag the rings, and in 3D drag the picture to turn it.",
    presets: &[
        Preset {
            name: "cross",
            about: "The cross product, and Lagrange's identity",
            settings: &[],
        },
        Preset {
            name: "dot",
            about: "The dot product, and a vector split in two",
            settings: &["show=dot", "a=4,2", "b=1,3"],
        },
        Preset {
            name: "span",
            about: "Three independent vectors enclose a volume",
            settings: &["show=span", "c=-1,2,0"],
        },
        Preset {
            name: "flat",
            about: "No two are parallel, and yet they span only a plane",
            settings: &["show=span", "c=-2,-0.5,0.5"],
        },
        Preset {
            name: "basis",
            about: "Coordinates on a slanting grid",
            settings: &["show=basis", "a=2,1", "b=-1,1", "c=1,3.5"],
        },
        Preset {
            name: "affine",
            about: "Weights that sum to 1 give one point from any origin",
            settings: &["show=mix", "a=-1,3", "b=4,2.5", "c=2,-0.5", "origin=5,-1"],
        },
        Preset {
            name: "not-affine",
            about: "Other weights give a point that follows the origin",
            settings: &["show=mix", "a=-1,3", "b=4,2.5", "c=2,-0.5", "origin=5,-1", "sum=1.3"],
        },
        Preset {
            name: "lines",
            about: "The nearest point of a segment, a ray and a line",
            settings: &["show=lines", "a=-0.5,-1", "b=0.5,1", "c=-1.5,3.5"],
        },
        Preset {
            name: "plane",
            about: "A point's height over a plane, and a ray that hits it",
            settings: &["show=plane", "c=-2,2,0", "aim=-1,1.5,-1"],
        },
    ],
    start: || Ok(Box::new(Vectors::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

type Vector = Vector3<f32>;
type Point = Point3<f32>;
const ORIGIN: Point = Point::new(0.0, 0.0, 0.0);
const COLORS: [Rgb; 3] = [ink::ORANGE, ink::BLUE, ink::PINK];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Cross,
    Dot,
    Span,
    Basis,
    Mix,
    Lines,
    Plane,
}

struct Vectors {
    show: Show,
    /// The handles a, b, c and one more: for the views in space, and for the flat ones.
    solid: [Point; 4],
    flat: [Point2<f32>; 4],
    /// The weights of a and b. That of c makes up the sum.
    weights: [f32; 2],
    sum: f32,
    snap: bool,
    /// An arrow's shaft and head, each of radius 1 from y = 0 to y = 1, and a ball.
    meshes: [Mesh; 3],
    version: Version,
}

impl Default for Vectors {
    fn default() -> Self {
        let tube = |taper: f32| {
            shapes::surface(32, 1, |u, v| {
                let outwards = Vector::new((TAU * u).sin(), 0.0, (TAU * u).cos());
                shapes::SurfacePoint {
                    position: (outwards * (1.0 - taper * v) + Vector::y() * v).into(),
                    normal: unit(outwards + Vector::y() * taper),
                    uv: Vector2::new(u, v),
                }
            })
        };
        Self {
            show: Show::Cross,
            solid: [[2.0, 0.0, 1.0], [1.0, 0.5, -1.0], [-1.0, 2.0, 0.0], [-1.0, 1.5, -1.0]]
                .map(Into::into),
            flat: [[3.0, 1.0], [-1.0, 2.0], [2.0, 3.0], [5.0, -1.0]].map(Into::into),
            weights: [0.25, 0.5],
            sum: 1.0,
            snap: false,
            meshes: [tube(0.0), tube(1.0), shapes::sphere(24)],
            version: Version::default(),
        }
    }
}

/// A number to two places, and never "-0.00".
fn figure(x: f32) -> String {
    format!("{:.2}", (100.0 * x).round() / 100.0 + 0.0)
}

fn figures(numbers: &[f32]) -> String {
    format!("({})", numbers.iter().map(|&x| figure(x)).collect::<Vec<_>>().join(", "))
}

/// One line of a readout.
fn row(color: Rgb, name: &str, value: impl AsRef<str>) -> (Rgb, String) {
    (color, format!("{name:11} {}", value.as_ref()))
}

/// Green for something that is as it should be, and red otherwise.
fn judged(error: f32) -> Rgb {
    if error.abs() < 5e-3 { ink::GREEN } else { ink::RED }
}

/// A flat arrow, named on the left of its middle if `side` is 1, or on the right if it is −1.
fn arrow(sheet: &Sketch, from: Point, v: Vector, name: &str, side: f32, color: Rgb) {
    sheet.arrow(from, from + v, color, 4.0);
    sheet.label(from + v * 0.6, [-v.y * side, v.x * side], name, color);
}

/// The little square that marks a right angle, if that is what `u` and `v` make.
fn corner(sheet: &Sketch, at: Point, u: Vector, v: Vector) {
    let (u, v) = (unit(u) * 0.22, unit(v) * 0.22);
    if dot(u, v).abs() < 1e-4 {
        sheet.path([at + u, at + u + v, at + v], ink::WHITE, 1.5);
    }
}

fn parallelogram(from: Point, u: Vector, v: Vector) -> [Point; 4] {
    [from, from + u, from + u + v, from + v]
}

/// Lines through every whole multiple of `u` and `v`, up to `count` of each either way.
fn lattice(u: Vector, v: Vector, count: i32) -> impl Iterator<Item = [Point; 2]> {
    let line = move |k: i32, u: Vector, v: Vector| {
        [-count, count].map(|end| ORIGIN + u * k as f32 + v * end as f32)
    };
    (-count..=count).flat_map(move |k| [line(k, u, v), line(k, v, u)])
}

impl Vectors {
    fn flat(&self) -> [Vector; 4] {
        self.flat.map(|p| p.coords.push(0.0))
    }

    fn paper(stage: &mut Stage) -> Sketch {
        stage.sheet(stage.size().rect(), [1.5, 1.4], [4.3, 3.0])
    }

    fn draw_dot(&self, stage: &mut Stage) {
        let ([a, b, ..], sheet) = (self.flat(), Self::paper(stage));
        let (u, angle) = (unit(a), angle_between(a, b));
        let side = Vector::new(-u.y, u.x, 0.0);
        sheet
            .polygon(parallelogram(ORIGIN - side * 20.0, side * 40.0, -u * 20.0), ink::FAINT * 0.6);
        sheet.paper(1.0);
        sheet.dashed(ORIGIN - u * 20.0, ORIGIN + u * 20.0, ink::GRAY, 1.0);
        sheet.label(ORIGIN - u * 0.6 + side * 1.2, [-u.x, -u.y], "a·b < 0 here", ink::GRAY * 2.0);
        let turn = dot(b, side).signum();
        let arc = |t: f32| ORIGIN + (u * (t * angle).cos() + side * turn * (t * angle).sin()) * 0.7;
        sheet.path((0..=24).map(|k| arc(k as f32 / 24.0)), ink::WHITE, 1.5);
        sheet.text(arc(0.5) * 1.3, "θ", ink::WHITE, 18.0);
        sheet.arrow(ORIGIN, ORIGIN + a, ink::ORANGE, 4.0);
        sheet.label(ORIGIN + a * 0.9, [side.x, side.y], "a", ink::ORANGE);
        arrow(&sheet, ORIGIN, b, "b", turn, ink::BLUE);
        let mut rows = vec![
            row(ink::ORANGE, "a", figures(&[a.x, a.y])),
            row(ink::BLUE, "b", figures(&[b.x, b.y])),
            row(ink::WHITE, "θ", format!("{:.1}°", angle.to_degrees())),
            row(ink::WHITE, "a·b", figure(dot(a, b))),
            row(ink::WHITE, "|a||b|cos θ", figure(length(a) * length(b) * angle.cos())),
        ];
        if let Some([along, across]) = SPLIT_ALONG.pick(self.version)(b, a) {
            arrow(&sheet, ORIGIN, along, "along", -turn, ink::YELLOW);
            arrow(&sheet, ORIGIN + along, across, "across", -turn, ink::GREEN);
            corner(&sheet, ORIGIN + along, -along, across);
            rows.push(row(ink::YELLOW, "along", figures(&[along.x, along.y])));
            rows.push(row(judged(dot(across, u)), "across·a", figure(dot(across, a))));
        }
        sheet.readout([1.0, -1.0], rows);

        let curve = |product: &dyn Fn(Vector) -> f32| {
            let turned = |t: f32| (u * t.cos() + side * t.sin()) * length(b);
            (0..=180u8)
                .map(|k| [k.into(), product(turned(f32::from(k).to_radians())).into()])
                .collect()
        };
        let curves = vec![
            ("a·b".into(), curve(&|b| dot(a, b))),
            ("|a × b|".into(), curve(&|b| length(cross(a, b)))),
        ];
        stage.plot(Plot { title: "As b turns, by θ in degrees".into(), curves });
    }

    fn draw_basis(&self, stage: &mut Stage) {
        let ([a, b, c, _], sheet) = (self.flat(), Self::paper(stage));
        lattice(a, b, 40).for_each(|[from, to]| sheet.line(from, to, ink::GRAY * 0.35, 1.0));
        let mut rows = vec![row(ink::PINK, "c", figures(&[c.x, c.y]))];
        // A third axis out of the page makes a flat basis into one for space.
        match BASIS_COORDINATES.pick(self.version)([a, b, Vector::z()], c) {
            Some([alpha, beta, _]) => {
                let made = linear_combination([(alpha, a), (beta, b)]);
                let cell = parallelogram(ORIGIN, a * alpha, b * beta);
                sheet.polygon(cell, ink::PINK.with_alpha(0.04));
                let turn = cross(a * alpha, b * beta).z.signum();
                for (from, v, name, color) in [
                    (cell[0], a * alpha, format!("{} a", figure(alpha)), ink::ORANGE),
                    (cell[1], b * beta, format!("{} b", figure(beta)), ink::BLUE),
                ] {
                    sheet.arrow(from, from + v, color, 1.5);
                    sheet.label(from + v * 0.83, [v.y * turn, -v.x * turn], name, color);
                }
                rows.push(row(ink::WHITE, "(α, β)", figures(&[alpha, beta])));
                rows.push(row(judged(length(made - c)), "αa + βb", figures(&[made.x, made.y])));
            }
            None => rows.push((ink::YELLOW, "a and b are not a basis".into())),
        }
        for ((v, name), color) in [(a, "a"), (b, "b"), (c, "c")].into_iter().zip(COLORS) {
            arrow(&sheet, ORIGIN, v, name, 1.0, color);
        }
        sheet.readout([1.0, -1.0], rows);
    }

    fn draw_mix(&self, stage: &mut Stage) {
        let ([a, b, c, other], sheet) = (self.flat().map(Point::from), Self::paper(stage));
        let weights =
            [self.weights[0], self.weights[1], self.sum - self.weights[0] - self.weights[1]];
        let terms: Vec<_> = weights.into_iter().zip([a, b, c]).collect();
        sheet.paper(1.0);
        sheet.polygon([a, b, c], ink::WHITE.with_alpha(0.025));
        sheet.outline([a, b, c], ink::GRAY, 1.5);
        let mut rows = vec![row(ink::WHITE, "weights", figures(&weights))];
        for (origin, name) in [(Point::new(-2.0, -1.0, 0.0), "o"), (other, "o'")] {
            let mut end = origin;
            for (&(weight, p), color) in terms.iter().zip(COLORS) {
                sheet.dashed(origin, p, color * 0.3, 1.0);
                sheet.arrow(end, end + (p - origin) * weight, color, 3.0);
                end += (p - origin) * weight;
            }
            sheet.dot(origin, ink::WHITE, 5.0);
            sheet.text(origin - Vector::y() * 0.27, name, ink::WHITE, 20.0);
            sheet.dot(end, ink::YELLOW, 6.0);
            rows.push(row(ink::YELLOW, &format!("from {name}"), figures(&[end.x, end.y])));
        }
        for ((p, name), color) in [(a, "a"), (b, "b"), (c, "c")].into_iter().zip(COLORS) {
            let away = p.coords * 3.0 - a.coords - b.coords - c.coords;
            sheet.dot(p, color, 7.0);
            sheet.text(p + unit(away) * 0.25, name, color, 20.0);
        }
        if let Some(mean) = affine_combination(&terms) {
            sheet.ring(mean, ink::GREEN, 13.0, 2.5);
        }
        rows.push(match Combination::of(weights) {
            Combination::Convex => (ink::GREEN, "convex: in the triangle".into()),
            Combination::Affine => (ink::GREEN, "affine: outside the triangle".into()),
            Combination::Linear => (ink::RED, "not affine: the origin matters".into()),
        });
        sheet.readout([0.0, 1.0], rows);
    }

    fn draw_lines(&self, stage: &mut Stage) {
        let ([a, b, c, _], nearest) =
            (self.flat().map(Point::from), NEAREST_ON_LINE.pick(self.version));
        let ranges = ["0 ≤ t ≤ 1", "t ≥ 0", "any t"];
        for ((pane, extent), range) in stage.size().rect().columns(3).zip(Extent::ALL).zip(ranges) {
            let pane = stage.under_title(pane, format!("{extent:?}: {range}"));
            let sheet = stage.sheet(pane, [0.0, 0.0], [2.6, 4.2]);
            // Whiskers point the way from everywhere else, and are blue where that is to an end.
            for (x, y) in (-6..=6).flat_map(|x| (-12..=12).map(move |y| (x, y))) {
                let p = Point::new(x as f32, y as f32, 0.0) / 2.0;
                let way = nearest(extent, [a, b], p) - p;
                let square = dot(way, unit(b - a)).abs() < 1e-3;
                let color = if square { ink::GRAY * 0.6 } else { ink::BLUE * 0.5 };
                sheet.line(p, p + unit(way) * length(way).min(0.3), color, 1.5);
            }
            let [from, to] = [-1e3, 1e3].map(|t| a + (b - a) * extent.clamp(t));
            sheet.line(from, to, ink::ORANGE, 4.0);
            let foot = nearest(extent, [a, b], c);
            sheet.line(c, foot, ink::YELLOW, 2.5);
            for (p, name, color) in
                [(a, "a", ink::WHITE), (b, "b", ink::WHITE), (c, "c", ink::PINK)]
            {
                sheet.dot(p, color, 6.0);
                sheet.label(p, if name == "c" { [0.0, 1.0] } else { [1.0, -0.4] }, name, color);
            }
            sheet.dot(foot, ink::YELLOW, 5.0);
            sheet.readout([0.0, -1.0], [row(ink::YELLOW, "distance", figure(length(c - foot)))]);
        }
    }

    /// A solid arrow: a shaft and a head, each stretched from the y axis to lie along `v`.
    fn rod<'a>(&'a self, frame: &mut Frame<'a>, from: Point, v: Vector, color: Rgb) {
        let [u, side, _] = orthonormal_basis(&[v, Vector::x(), Vector::y(), Vector::z()])[..]
        else {
            return;
        };
        let head = length(v).min(0.34);
        let parts = [(0.0, length(v) - head, 0.04), (length(v) - head, head, 0.32 * head)];
        for (mesh, (start, long, radius)) in self.meshes.iter().zip(parts) {
            let axes = Matrix3::from_columns(&[side * radius, u * long, cross(side, u) * radius]);
            let material = Material { two_sided: true, ..Material::glossy(color, 30.0) };
            frame.draw(mesh, material).at(affine(axes, from.coords + u * start));
        }
    }

    /// Renders arrows from the origin and balls over a floor, with a drop line from each.
    fn space(
        &self,
        stage: &mut Stage,
        arrows: &[(Vector, &str, Rgb)],
        balls: &[(Point, Rgb)],
    ) -> Result<Sketch> {
        let mut frame = stage.frame();
        frame.lights.push(Light::Ambient(Rgb::gray(0.25)));
        for &(v, _, color) in arrows {
            self.rod(&mut frame, ORIGIN, v, color);
        }
        for &(p, color) in balls.iter().chain(&[(ORIGIN, ink::WHITE)]) {
            let place = translation(p.coords) * scaling(Vector::repeat(0.07));
            frame.draw(&self.meshes[2], Material::glossy(color, 30.0)).at(place);
        }
        let line = |[from, to]: [Point; 2], color: Rgb| Segment { from, to, color: color.into() };
        frame.lines(lattice(Vector::x(), Vector::z(), 3).map(|ends| line(ends, ink::FAINT)), 1.5);
        let axes = [Vector::x(), Vector::z()].map(|axis| [ORIGIN, ORIGIN + axis * 3.0]);
        frame.lines(axes.map(|ends| line(ends, ink::GRAY * 0.5)), 2.5);
        stage.render(&frame)?;

        let sketch = stage.overlay(stage.size().rect(), stage.camera);
        sketch.label([3.0, 0.0, 0.0], [1.0, 0.0], "x", ink::GRAY);
        sketch.label([0.0, 0.0, 2.0], [-1.0, 0.3], "z", ink::GRAY);
        for &(v, name, color) in arrows {
            let foot = Point::new(v.x, 0.0, v.z);
            sketch.dashed(ORIGIN + v, foot, color * 0.35, 1.0);
            sketch.dot(foot, color * 0.35, 2.5);
            // A handle's ring takes the tip, so its name goes beside the shaft, away from the others.
            let side = unit(cross(v, stage.camera.eye - ORIGIN));
            let others: Vector = arrows.iter().map(|arrow| unit(arrow.0)).sum();
            let beside = v * 0.6 - side * 0.19f32.copysign(dot(side, others));
            let at = if self.solid.contains(&v.into()) { beside } else { v + unit(v) * 0.2 };
            sketch.text(ORIGIN + at, name, color, 22.0);
        }
        Ok(sketch)
    }

    fn draw_cross(&self, stage: &mut Stage) -> Result {
        let [a, b, ..] = self.solid.map(|p| p.coords);
        let n = CROSS_PRODUCT.pick(self.version)(a, b);
        let arrows = [(a, "a", ink::ORANGE), (b, "b", ink::BLUE), (n, "a × b", ink::GREEN)];
        let sketch = self.space(stage, &arrows, &[])?;
        sketch.polygon(parallelogram(ORIGIN, a, b), ink::GREEN.with_alpha(0.13));
        sketch.path([ORIGIN + a, ORIGIN + a + b, ORIGIN + b], ink::GREEN, 1.5);
        let area = format!("area {}", figure(length(a) * length(b) * angle_between(a, b).sin()));
        sketch.text(ORIGIN + (a + b) * 0.55, area, ink::WHITE, 18.0);
        [a, b].into_iter().for_each(|v| corner(&sketch, ORIGIN, v, n));
        let (sum, product) = (dot(a, b).powi(2) + dot(n, n), dot(a, a) * dot(b, b));
        let mut rows =
            arrows.map(|(v, name, color)| row(color, name, figures(v.as_slice()))).to_vec();
        rows.extend([
            row(ink::GREEN, "|a × b|", figure(length(n))),
            row(judged(dot(n, a)), "(a × b)·a", figure(dot(n, a))),
            row(judged(dot(n, b)), "(a × b)·b", figure(dot(n, b))),
            (ink::WHITE, String::new()),
            (ink::WHITE, format!("(a·b)² + |a × b|² = {}", figure(sum))),
            (ink::WHITE, format!("        |a|² |b|² = {}", figure(product))),
        ]);
        sketch.readout([1.0, 1.0], rows);
        Ok(())
    }

    fn draw_span(&self, stage: &mut Stage) -> Result {
        let [a, b, c, _] = self.solid.map(|p| p.coords);
        let arrows = [(a, "a", ink::ORANGE), (b, "b", ink::BLUE), (c, "c", ink::PINK)];
        let sketch = self.space(stage, &arrows, &[])?;
        let dimension = SPAN_DIMENSION.pick(self.version)(&[a, b, c]).min(3);
        let axes = orthonormal_basis(&[a, b, c]);
        match (dimension, &axes[..]) {
            (1, &[u, ..]) => sketch.line(ORIGIN - u * 9.0, ORIGIN + u * 9.0, ink::YELLOW, 1.5),
            (2, &[u, v, ..]) => patch(&sketch, u, v, ink::YELLOW),
            _ => {
                for [u, v, w] in [[a, b, c], [b, c, a], [c, a, b]] {
                    for face in [ORIGIN, ORIGIN + w].map(|from| parallelogram(from, u, v)) {
                        sketch.polygon(face, ink::YELLOW.with_alpha(0.018));
                        sketch.path(face[1..].iter().copied(), ink::YELLOW * 0.5, 1.0);
                    }
                }
            }
        }
        let span = ["a point", "a line", "a plane", "all of space"][dimension];
        let mut rows =
            arrows.map(|(v, name, color)| row(color, name, figures(v.as_slice()))).to_vec();
        rows.push(row(ink::WHITE, "volume", figure(triple_product(a, b, c))));
        rows.push(row(if dimension == axes.len() { ink::YELLOW } else { ink::RED }, "span", span));
        sketch.readout([-1.0, 1.0], rows);
        Ok(())
    }

    fn draw_plane(&self, stage: &mut Stage) -> Result {
        let [a, b, c, aim] = self.solid;
        let normal = CROSS_PRODUCT.pick(self.version)(a.coords, b.coords);
        let mut arrows = vec![(a.coords, "a", ink::ORANGE), (b.coords, "b", ink::BLUE)];
        let Some(plane) = Plane::new(ORIGIN, normal) else {
            stage.notice("a and b are parallel, so they pick out no plane");
            return self.space(stage, &arrows, &[]).map(drop);
        };
        let ray = Ray { origin: c, direction: unit(aim - c) };
        let (hit, foot) = (ray.hit_plane(plane.point, plane.normal), plane.nearest_point(c));
        arrows.push((plane.normal, "n", ink::GREEN));
        let balls: Vec<_> =
            [(c, ink::PINK)].into_iter().chain(hit.map(|p| (p, ink::YELLOW))).collect();
        let sketch = self.space(stage, &arrows, &balls)?;
        if let [u, v] = orthonormal_basis(&[a.coords, b.coords])[..] {
            patch(&sketch, u, v, ink::GREEN);
        }
        sketch.dashed(c, foot, ink::PINK, 2.0);
        sketch.dot(foot, ink::PINK, 4.0);
        corner(&sketch, foot, c - foot, a.coords);
        sketch.text(c - Vector::x() * 0.25, "c", ink::PINK, 22.0);
        sketch.line(c, hit.unwrap_or(ray.at(30.0)), ink::YELLOW, 1.5);
        sketch.arrow(c, aim, ink::YELLOW, 3.0);
        let reach = hit.map_or("never".into(), |p| format!("at t = {}", figure(length(p - c))));
        sketch.readout(
            [-1.0, 1.0],
            [
                row(ink::GREEN, "n", figures(plane.normal.as_slice())),
                row(ink::PINK, "height", figure(plane.signed_distance(c))),
                row(ink::WHITE, "n·d", figure(dot(plane.normal, ray.direction))),
                row(ink::YELLOW, "ray hits", reach),
            ],
        );
        Ok(())
    }
}

/// A square of the plane through the origin that two perpendicular unit vectors span.
fn patch(sketch: &Sketch, u: Vector, v: Vector, color: Rgb) {
    sketch.polygon(parallelogram(ORIGIN - (u + v) * 2.5, u * 5.0, v * 5.0), color.with_alpha(0.03));
    for [from, to] in lattice(u * 0.5, v * 0.5, 5) {
        sketch.line(from, to, color.with_alpha(0.1), 1.0);
    }
}

impl Demo for Vectors {
    /// Each view has only the handles that it uses.
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::*;
        let show = self.show;
        let mut controls = vec![
            Control::choice("show", &mut self.show, &[Cross, Dot, Span, Basis, Mix, Lines, Plane])
                .key('m'),
            Control::switch("snap", &mut self.snap).key('g').help("Keep the handles on halves"),
            Control::slider("sum", &mut self.sum, 0.0..=2.0).help("Of the three weights, in `mix`"),
        ];
        let weights = ["weight-a", "weight-b"].into_iter().zip(&mut self.weights);
        controls.extend(weights.map(|(name, weight)| Control::slider(name, weight, -1.0..=2.0)));
        let names: &[&str] = match show {
            Cross | Dot => &["a", "b"],
            Span | Basis | Lines => &["a", "b", "c"],
            Mix => &["a", "b", "c", "origin"],
            Plane => &["a", "b", "c", "aim"],
        };
        if matches!(show, Cross | Span | Plane) {
            controls.extend(names.iter().zip(&mut self.solid).map(|(n, p)| Control::handle(n, p)));
        } else {
            controls
                .extend(names.iter().zip(&mut self.flat).map(|(n, p)| Control::flat_handle(n, p)));
        }
        controls.push(Control::version(
            &mut self.version,
            &[&SPLIT_ALONG, &CROSS_PRODUCT, &SPAN_DIMENSION, &BASIS_COORDINATES, &NEAREST_ON_LINE],
        ));
        controls
    }

    fn camera(&self) -> Camera {
        Camera::looking_at([1.9, 3.9, 5.7], [0.2, 1.15, 0.3])
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        let solid = self.solid.iter_mut().flat_map(|p| p.iter_mut());
        for x in solid.chain(self.flat.iter_mut().flat_map(|p| p.iter_mut())) {
            *x = if self.snap { (2.0 * *x).round() / 2.0 } else { *x }.clamp(-20.0, 20.0);
        }
        match self.show {
            Show::Cross => self.draw_cross(stage)?,
            Show::Dot => self.draw_dot(stage),
            Show::Span => self.draw_span(stage)?,
            Show::Basis => self.draw_basis(stage),
            Show::Mix => self.draw_mix(stage),
            Show::Lines => self.draw_lines(stage),
            Show::Plane => self.draw_plane(stage)?,
        }
        Ok(())
    }
}

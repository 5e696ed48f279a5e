//! Chapter 15: gimbals that lock, what a quaternion does, three blends in a race, and round trips.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::math::euler::{self, Order};
use rasterbook::math::quaternion::{
    Quaternion, angle_apart, between, compose, conjugate, from_axis_angle, inner, nlerp, rotate,
    to_axis_angle, to_matrix, turn_in_plane,
};
use rasterbook::math::{Matrix3, angle_between, direction_of, linear_part};
use rasterbook::prelude::*;
use rasterbook::render::Rect;

#[path = "../chapters/15-rotations/mod.rs"]
mod chapter;
use chapter::{AXIS_ANGLE, BETWEEN, EULER_ANGLES, FROM_MATRIX, PRODUCT, SLERP, Turn, mistakes};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 15,
    id: "rotations",
    title: "Rotations",
    summary: "Three angles can lock, and four numbers cannot. Take beta to 90° and watch two axes become one.",
    presets: &[
        Preset::new(
            "lock",
            "Two gimbals swing, and the aeroplane stays still",
            &["alpha=20", "beta=-90", "gamma=55", "rock=on"],
        ),
        Preset::new("sandwich", "Complex multiplication in two planes at once", &["show=sandwich"]),
        Preset::new(
            "axis",
            "Drag the axis, and take the angle past 360°",
            &["show=axis", "tip=-0.3,1.3,1.4", "angle=130"],
        ),
        Preset::new(
            "half-turn",
            "Through a matrix and back, where w is 0",
            &["show=axis", "tip=0.7,1.2,1.3", "angle=180"],
        ),
        Preset::new("order", "Two quarter turns, in both orders", &["show=order", "angle=90"]),
        Preset::new("aim", "The shortest turn towards a target", &["show=aim"]),
        Preset::new(
            "race",
            "Three ways from one orientation to another",
            &["show=race", "alpha=140", "beta=-45", "gamma=110"],
        ),
        Preset::new(
            "negated",
            "The finish is written as −q",
            &["show=race", "alpha=80", "beta=-35", "gamma=0", "negate=on"],
        ),
        Preset::new("trips", "Round trips near every singularity", &["show=trips"]),
    ],
    start: || Ok(Box::new(Hangar::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Gimbals,
    Sandwich,
    Axis,
    Order,
    Aim,
    Race,
    Trips,
}

const INKS: [Rgb; 3] = [ink::ORANGE, ink::GREEN, ink::BLUE];
/// The aeroplane's nose is along z. Each part is an ellipsoid: centre, radii, sweep and colour.
const PARTS: [([f32; 3], [f32; 3], f32, Rgb); 8] = [
    ([0.0, 0.0, 0.0], [0.16, 0.17, 1.0], 0.0, ink::WHITE),
    ([0.0, 0.12, 0.42], [0.095, 0.11, 0.26], 0.0, Rgb::new(0.02, 0.1, 0.25)),
    ([0.47, -0.02, 0.02], [0.6, 0.035, 0.21], 0.33, ink::PINK),
    ([-0.47, -0.02, 0.02], [0.6, 0.035, 0.21], -0.33, ink::YELLOW),
    ([0.18, 0.02, -0.82], [0.26, 0.02, 0.1], 0.45, ink::PINK),
    ([-0.18, 0.02, -0.82], [0.26, 0.02, 0.1], -0.45, ink::YELLOW),
    ([0.0, 0.19, -0.8], [0.022, 0.26, 0.14], 0.0, ink::RED),
    ([0.0, 0.0, 0.9], [0.075, 0.078, 0.13], 0.0, ink::RED),
];

struct Hangar {
    show: Show,
    order: Order,
    /// In degrees, as `angle` is.
    angles: [f32; 3],
    rock: bool,
    angle: f32,
    tip: Point3<f32>,
    arrow: Point2<f32>,
    negate: bool,
    version: Version,
    ball: Mesh,
    ring: Mesh,
}

impl Default for Hangar {
    fn default() -> Self {
        Self {
            show: Show::Gimbals,
            order: Order::Yxz,
            angles: [-10.0, 24.0, -27.0],
            rock: false,
            angle: 100.0,
            tip: Point3::new(-0.9, 1.5, 0.6),
            arrow: Point2::new(1.0, 0.0),
            negate: false,
            version: Version::default(),
            ball: shapes::sphere(24),
            ring: shapes::torus(0.032, 52),
        }
    }
}

fn written(q: &Quaternion<f32>) -> String {
    let [w, x, y, z] = [q.w, q.i, q.j, q.k].map(|part| (part * 100.0).round() / 100.0 + 0.0);
    format!("{w:.2} {x:+.2}i {y:+.2}j {z:+.2}k")
}

/// `count + 1` evenly spaced numbers from 0 to 1.
fn shares(count: u32) -> impl Iterator<Item = f32> + Clone {
    (0..=count).map(move |k| k as f32 / count as f32)
}

/// An empty frame whose camera fits a tall pane as well as a wide one.
fn frame_for<'f>(stage: &Stage, pane: Rect) -> Frame<'f> {
    let mut frame = stage.frame();
    if let Lens::Perspective { fov } = &mut frame.camera.lens {
        let tall = (pane.height() as f32 / pane.width().max(1) as f32).clamp(1.0, 20.0);
        *fov = 2.0 * ((*fov / 2.0).tan() * tall).atan();
    }
    frame.lights.push(Light::Ambient(Rgb::gray(0.1)));
    frame.samples = Samples::Four;
    frame
}

/// If `found` is not the rotation `m`, outlines the wings and the fin where they ought to be.
fn ghost(sketch: &Sketch, found: Turn, m: &Matrix3<f32>, size: f32) {
    if (to_matrix(found) - m).norm() < 0.01 {
        return;
    }
    let at = |p: [f32; 3]| Point3::from(m * Vector3::from(p) * size);
    let wings = [[0.0, 0.0, 1.03], [1.04, 0.0, -0.2], [0.0, 0.0, -1.0], [-1.04, 0.0, -0.2]];
    sketch.outline(wings.map(at), ink::WHITE, 1.5);
    sketch.outline(
        [[0.0, 0.0, -0.5], [0.0, 0.45, -0.8], [0.0, 0.0, -1.0]].map(at),
        ink::WHITE,
        1.5,
    );
}

/// A path that ends in an arrowhead.
fn curved_arrow(sketch: &Sketch, at: impl Fn(f32) -> Point3<f32>, color: Rgb) {
    sketch.path(shares(48).map(|t| at(0.95 * t)), color, 2.5);
    sketch.arrow(at(0.9), at(1.0), color, 2.5);
}

/// A graph of curves that lie in the unit square, with labelled lines across and up it.
fn graph(
    stage: &mut Stage,
    pane: Rect,
    marks: [&[(f32, String)]; 2],
    curves: &[(Rgb, Vec<[f32; 2]>)],
) -> Sketch {
    let (wide, high) = (pane.width() as f32, pane.height() as f32);
    let sheet =
        stage.sheet(pane, [wide / 2.0, high / 2.0], [wide / 2.0, high / 2.0].map(|r| r.max(1.0)));
    let at =
        |[x, y]: [f32; 2]| [lerp(72.0, wide - 30.0, x), lerp(32.0, high - 38.0, y.clamp(0.0, 1.0))];
    for (x, text) in marks[0] {
        sheet.line(at([*x, 0.0]), at([*x, 1.0]), ink::FAINT, 1.0);
        sheet.label(at([*x, 0.0]), [0.0, -1.0], text, ink::GRAY * 1.6);
    }
    for (y, text) in marks[1] {
        sheet.line(at([0.0, *y]), at([1.0, *y]), ink::FAINT, 1.0);
        sheet.label(at([0.0, *y]), [-1.0, 0.0], text, ink::GRAY * 1.6);
    }
    for (color, points) in curves {
        sheet.path(points.iter().copied().map(at), *color, 2.5);
    }
    sheet
}

impl Hangar {
    fn aeroplane<'f>(&'f self, frame: &mut Frame<'f>, q: Turn, size: f32) {
        // An unfinished answer may give NaN, and then there is nothing to draw.
        for (center, radii, sweep, color) in
            PARTS.into_iter().filter(|_| q.coords.sum().is_finite())
        {
            let part =
                translation(center.into()) * rotation(Vector3::y(), sweep) * scaling(radii.into());
            frame
                .draw(&self.ball, Material::glossy(color, 40.0))
                .at((to_matrix(q) * size).to_homogeneous() * part);
        }
    }

    /// Draws the aeroplane in a globe of radius 1.6, and returns a sketch over them.
    fn globe(&self, stage: &mut Stage, pane: Rect, q: Turn) -> Result<Sketch> {
        let mut frame = frame_for(stage, pane);
        self.aeroplane(&mut frame, q, 1.55);
        let circles = (0..3).flat_map(|axis| {
            let at = move |k: u32| {
                let flat = turn_in_plane(Vector2::x() * 1.6, k as f32 * TAU / 48.0);
                Point3::from(Vector3::ith(axis, flat.x) + Vector3::ith((axis + 1) % 3, flat.y))
            };
            (0..48).map(move |k| Segment {
                from: at(k),
                to: at(k + 1),
                color: (ink::GRAY * 0.4).opaque(),
            })
        });
        frame.lines(circles, 1.2);
        stage.render_in(pane, &frame)?;
        Ok(stage.overlay(pane, frame.camera))
    }

    fn draw_gimbals(&self, stage: &mut Stage) -> Result {
        let (order, pane) = (self.order, stage.size().rect());
        let mut angles = self.angles.map(f32::to_radians);
        if self.rock {
            // Swing the outer gimbal one way, and the inner one against it.
            let swing = 0.7 * (1.5 * stage.time).sin();
            angles[0] += swing;
            angles[2] -= swing * order.handedness() * angles[1].signum();
        }
        // The aeroplane is placed by the angles that are read back from the matrix.
        let (rings, axes) = (euler::gimbals(order, angles), euler::gimbal_axes(order, angles));
        let read = EULER_ANGLES.pick(self.version)(order, &to_matrix(rings[2]));
        let body = euler::to_quaternion(order, read);

        let mut frame = frame_for(stage, pane);
        self.aeroplane(&mut frame, body, 1.3);
        for (k, radius) in [1.95, 1.66, 1.37].into_iter().enumerate() {
            let (normal, paint) =
                (order.axes()[if k == 0 { 2 } else { 0 }], Material::glossy(INKS[k], 60.0));
            let ring = to_matrix(compose(rings[k], between(Vector3::y(), normal))) * radius;
            frame.draw(&self.ring, paint).at(ring.to_homogeneous());
            let pin = to_matrix(between(Vector3::y(), axes[k])).to_homogeneous()
                * scaling(Vector3::new(0.07, 0.22, 0.07));
            for side in [-1.0, 1.0] {
                frame
                    .draw(&self.ball, paint)
                    .at(translation(axes[k] * side * (radius + 0.15)) * pin);
            }
        }
        stage.render(&frame)?;

        let (sketch, freedom) = (stage.overlay(pane, frame.camera), euler::freedom(order, angles));
        let mut lines = vec![(ink::WHITE, "   set  read back".to_owned())];
        for (k, name) in ["α", "β", "γ"].into_iter().enumerate() {
            let tip = Point3::from(axes[k] * (2.14 - 0.31 * k as f32));
            sketch.label(
                tip,
                [if k == 2 { -1.0 } else { 1.0 }, 0.0],
                format!(" {name} "),
                ink::WHITE,
            );
            let [set, read] = [angles[k], read[k]].map(|angle| angle.to_degrees().round() + 0.0);
            lines.push((INKS[k], format!("{name} {set:4}°  {read:6}°")));
        }
        lines.push(match freedom {
            ..0.02 => (ink::RED, "Gimbal lock".into()),
            _ => (ink::WHITE, format!("Freedom {freedom:.2}")),
        });
        let error = angle_apart(body, rings[2]).to_degrees();
        if error > 0.5 {
            ghost(&sketch, body, &to_matrix(rings[2]), 1.3);
            lines.push((ink::RED, format!("Off by {error:.0}°")));
        }
        sketch.readout([-1.0, 1.0], lines);
        let curve = (-90..=90).map(|beta| {
            [beta as f32, euler::freedom(order, [angles[0], (beta as f32).to_radians(), angles[2]])]
                .map(f64::from)
        });
        stage.plot(Plot {
            title: "Freedom against beta".into(),
            curves: vec![("Volume on the axes".into(), curve.collect())],
        });
        Ok(())
    }

    /// The axis is k, so the planes are those of i and j, and of 1 and k.
    fn draw_sandwich(&self, stage: &mut Stage) {
        let (product, half) = (PRODUCT.pick(self.version), self.angle.to_radians() / 2.0);
        let q = *AXIS_ANGLE.pick(self.version)(Vector3::z(), 2.0 * half);
        let v = Quaternion::new(0.0, self.arrow.x, self.arrow.y, 1.0);
        let steps = [v, product(q, v), product(product(q, v), conjugate(q))];
        let titles = ["Across the axis: the two turns add", "Along the axis: they cancel"];
        for (pane, side) in stage.size().rect().columns(2).zip([0, 1]) {
            let sheet = stage.sheet(pane, [0.0, 0.0], [1.35, 1.5]);
            stage.title(pane, titles[side]);
            sheet.paper(0.5);
            let flat = steps.map(|p| [Vector2::new(p.i, p.j), Vector2::new(p.w, p.k)][side]);
            let swung =
                |v: Vector2<f32>, angle: f32| Point3::from(turn_in_plane(v, angle).push(0.0));
            sheet.path(shares(96).map(|t| swung(flat[0], t * TAU)), ink::GRAY, 1.2);
            sheet.text([1.25, 0.1], ["i", "1"][side], ink::WHITE, 20.0);
            sheet.text([0.1, 1.24], ["j", "k"][side], ink::WHITE, 20.0);
            let onward = [half, -half][side];
            curved_arrow(&sheet, |t| swung(flat[0] * 0.55, t * half), ink::ORANGE);
            curved_arrow(&sheet, |t| swung(flat[0] * 0.75, half + t * onward), ink::BLUE);
            sheet.ring(swung(flat[0], half + onward), ink::WHITE, 9.0, 1.5);
            for (k, (name, color)) in
                [("v", ink::WHITE), ("q v", ink::ORANGE), ("q v q*", ink::BLUE)]
                    .into_iter()
                    .enumerate()
            {
                sheet.arrow(
                    [0.0, 0.0],
                    Point2::from(flat[k]),
                    color,
                    if k == 0 { 6.0 } else { 3.5 },
                );
                let away = turn_in_plane(flat[k], if k == 0 { -1.2 } else { 0.9 });
                sheet.label(Point2::from(flat[k] * 1.05), away.into(), name, color);
            }
            let lines = match side {
                0 => [(ink::WHITE, "q", q), (ink::WHITE, "v", v)],
                _ => [(ink::ORANGE, "q v   ", steps[1]), (ink::BLUE, "q v q*", steps[2])],
            };
            sheet.readout(
                [0.0, -1.0],
                lines.map(|(color, name, p)| (color, format!("{name} = {}", written(&p)))),
            );
        }
    }

    fn draw_axis(&self, stage: &mut Stage) -> Result {
        let (axis, angle) = (self.tip.coords, self.angle.to_radians());
        let q = AXIS_ANGLE.pick(self.version)(axis, angle);
        let back = FROM_MATRIX.pick(self.version)(&to_matrix(q));
        let sketch = self.globe(stage, stage.size().rect(), back)?;
        let exact = |t: f32| linear_part(&rotation(axis, t * angle));
        ghost(&sketch, back, &exact(1.0), 1.55);
        sketch.dashed(-self.tip, Point3::origin(), ink::GREEN, 1.5);
        sketch.arrow(Point3::origin(), self.tip, ink::GREEN, 3.0);
        curved_arrow(&sketch, |t| exact(t) * Point3::new(0.0, 0.0, 1.6), ink::ORANGE);
        sketch.readout(
            [-1.0, 1.0],
            [
                (ink::GREEN, format!("q = {}", written(&q))),
                (ink::WHITE, "To a matrix and back:".into()),
                (ink::WHITE, format!("    {}", written(&back))),
            ],
        );
        let part = |of: fn(Turn) -> f32| {
            (0..=144)
                .map(|k| k as f32 * 5.0)
                .map(|degrees| {
                    [degrees, of(AXIS_ANGLE.pick(self.version)(axis, degrees.to_radians()))]
                        .map(f64::from)
                })
                .collect()
        };
        let curves = vec![
            ("w".into(), part(|q| q.w)),
            ("Trace / 3".into(), part(|q| to_matrix(q).trace() / 3.0)),
        ];
        stage.plot(Plot { title: "q repeats at 720°, its matrix at 360°".into(), curves });
        Ok(())
    }

    fn draw_order(&self, stage: &mut Stage) -> Result {
        let angle = self.angle.to_radians();
        for (pane, order) in stage.size().rect().columns(2).zip([[0, 1], [1, 0]]) {
            let (axes, names) = (order.map(|k| Vector3::ith(k, 1.0)), order.map(|k| ["x", "y"][k]));
            let [first, second] = axes.map(|axis| *AXIS_ANGLE.pick(self.version)(axis, angle));
            let q = PRODUCT.pick(self.version)(second, first);
            let sketch = self.globe(stage, pane, Turn::new_unchecked(q))?;
            stage.title(pane, format!("About {}, then about {}", names[0], names[1]));
            let mut exact = Matrix3::identity();
            for k in 0..2 {
                let (color, turned) =
                    (INKS[order[k]], |t: f32| linear_part(&rotation(axes[k], t * angle)) * exact);
                sketch.arrow(Point3::from(axes[k] * 1.6), Point3::from(axes[k] * 2.05), color, 2.5);
                sketch.label(Point3::from(axes[k] * 2.0), [1.0, 0.0], names[k], color);
                curved_arrow(&sketch, |t| turned(t) * Point3::new(0.0, 0.0, 1.6), color);
                exact = turned(1.0);
            }
            ghost(&sketch, Turn::new_unchecked(q), &exact, 1.55);
            sketch.readout([0.0, -1.0], [(ink::WHITE, written(&q))]);
        }
        Ok(())
    }

    fn draw_aim(&self, stage: &mut Stage) -> Result {
        let q = BETWEEN.pick(self.version)(Vector3::z(), self.tip.coords);
        let (sketch, (axis, angle)) =
            (self.globe(stage, stage.size().rect(), q)?, to_axis_angle(q));
        sketch.dashed(Point3::origin(), self.tip, ink::WHITE, 1.5);
        sketch.arrow(Point3::origin(), Point3::from(axis * 1.9), ink::GREEN, 3.0);
        curved_arrow(
            &sketch,
            |t| rotate(from_axis_angle(axis, t * angle), Vector3::z() * 1.6).into(),
            ink::ORANGE,
        );
        let exact = direction_of(self.tip.coords).map_or(0.0, |to| angle_between(Vector3::z(), to));
        sketch.readout(
            [-1.0, 1.0],
            [
                (ink::GREEN, format!("q = {}", written(&q))),
                (ink::ORANGE, format!("It turns by   {:.1}°", angle.to_degrees())),
                (ink::WHITE, format!("The target is {:.1}° away", exact.to_degrees())),
            ],
        );
        Ok(())
    }

    fn draw_race(&self, stage: &mut Stage) -> Result {
        let (from, to) = ([-0.6, 0.25, 0.0], self.angles.map(f32::to_radians));
        let [a, b] = [from, to].map(|angles| euler::to_quaternion(self.order, angles));
        let b = if self.negate { Turn::new_unchecked(-*b) } else { b };
        let runners: [(&str, &dyn Fn(f32) -> Turn); 3] = [
            ("Euler angles", &|t| euler::blend(self.order, from, to, t)),
            ("nlerp", &|t| nlerp(a, b, t)),
            ("slerp", &|t| SLERP.pick(self.version)(a, b, t)),
        ];
        // Each lap ends with a pause at the finish.
        let now = (0.25 + stage.time / 4.0).rem_euclid(1.25).min(1.0);
        let ((top, bottom), mut speeds) = (stage.size().rect().split_rows(0.62), Vec::new());
        for ((pane, (name, at)), color) in top.columns(3).zip(runners).zip(INKS) {
            let sketch = self.globe(stage, pane, at(now))?;
            let nose = |t: f32| Point3::from(rotate(at(t), Vector3::z() * 1.6));
            sketch.path(shares(60).map(nose), color, 2.0);
            shares(12).for_each(|t| sketch.dot(nose(t), color, 4.0));
            sketch.ring(nose(1.0), ink::WHITE, 8.0, 1.5);
            let speed =
                |t: f32| angle_apart(at(t * 0.99), at(t * 0.99 + 0.01)).to_degrees() * 100.0;
            let curve: Vec<_> = shares(99).map(|t| [t, speed(t)]).collect();
            let total = curve.iter().map(|[_, speed]| speed / 100.0).sum::<f32>();
            stage.title(pane, format!("{name}: {total:.0}° in all"));
            speeds.push((color, curve));
        }
        let most = speeds.iter().flat_map(|(_, curve)| curve).fold(1.0, |most, p| p[1].max(most));
        let most = (most / 50.0).ceil() * 50.0;
        speeds.iter_mut().flat_map(|(_, curve)| curve).for_each(|p| p[1] /= most);
        speeds.push((ink::GRAY, vec![[now, 0.0], [now, 1.0]]));
        let across = [0.0, 0.25, 0.5, 0.75, 1.0].map(|t| (t, format!("t = {t}")));
        graph(
            stage,
            bottom,
            [&across, &[0.0, 0.5, 1.0].map(|y| (y, format!("{}°", y * most)))],
            &speeds,
        );
        let (apart, cos) = (angle_apart(a, b).to_degrees(), inner(*a, *b));
        stage.title(
            bottom,
            format!("Rate of turning. The ends are {apart:.0}° apart, and a·b = {cos:.2}"),
        );
        Ok(())
    }

    /// Each trip takes a direction, a distance from its singularity, and whether to be naive.
    fn draw_trips(&self, stage: &mut Stage) {
        let through_angles = |v: Vector3<f32>, gap: f32, naive: bool| {
            let q = euler::to_quaternion(self.order, [3.0 * v.x, FRAC_PI_2 - gap, 3.0 * v.y]);
            let read =
                if naive { mistakes::separate_angles } else { EULER_ANGLES.pick(self.version) };
            angle_apart(q, euler::to_quaternion(self.order, read(self.order, &to_matrix(q))))
        };
        let through_matrix = |v: Vector3<f32>, gap: f32, naive: bool| {
            let q = from_axis_angle(v, PI - gap);
            let read = if naive { mistakes::trace_only } else { FROM_MATRIX.pick(self.version) };
            angle_apart(q, read(&to_matrix(q)))
        };
        let through_axis = |v: Vector3<f32>, gap: f32, naive: bool| {
            let q = from_axis_angle(v, gap);
            let (axis, angle) = if naive { (v, 2.0 * q.w.acos()) } else { to_axis_angle(q) };
            angle_apart(q, AXIS_ANGLE.pick(self.version)(axis, angle))
        };
        let aimed = |a: Vector3<f32>, gap: f32, naive: bool| {
            let b = rotate(from_axis_angle(a.cross(&Vector3::x()), PI - gap), a);
            let plain = Turn::new_normalize(Quaternion::from_parts(1.0 + a.dot(&b), a.cross(&b)));
            angle_between(
                rotate(if naive { plain } else { BETWEEN.pick(self.version)(a, b) }, a),
                b,
            )
        };
        type Trip<'a> = &'a dyn Fn(Vector3<f32>, f32, bool) -> f32;
        let trips: [(&str, Trip); 4] = [
            ("Euler angles, near gimbal lock", &through_angles),
            ("Matrix, near a half turn", &through_matrix),
            ("Axis and angle, near no turn", &through_axis),
            ("Shortest turn, near opposite vectors", &aimed),
        ];
        let spread = |t: f32| unit(Vector3::new((40.0 * t).cos(), (40.0 * t).sin(), 1.9 * t - 0.9));
        let across = [0, 2, 4, 6]
            .map(|power| (power as f32 / 7.0, format!("1e{}", -power).replace("e0", "")));
        let up = [0, 3, 6, 9]
            .map(|power| (0.95 - power as f32 / 9.5, format!("1e{}", -power).replace("e0", "")));
        let (top, legend) = stage.size().rect().split_rows(0.93);
        for (pane, (title, trip)) in top.grid(2, 2).zip(trips) {
            let curves = [(ink::ORANGE, true), (ink::BLUE, false)].map(|(color, naive)| {
                let worst = |t: f32| {
                    let errors = shares(11).map(|s| trip(spread(s), 10_f32.powf(-7.0 * t), naive));
                    errors.map(|error| error.min(PI)).fold(1e-9, f32::max)
                };
                (color, shares(42).map(|t| [t, 0.95 + worst(t).log10() / 9.5]).collect())
            });
            graph(stage, pane, [&across, &up], &curves);
            stage.title(pane, title);
        }
        let sheet = stage.sheet(legend, [0.0, 0.0], [1.0, 0.0]);
        sheet.text(
            [-0.39, 0.0],
            "Error against distance from the singularity, in radians",
            ink::WHITE,
            16.0,
        );
        sheet.text([0.44, 0.0], "The obvious way", ink::ORANGE, 16.0);
        sheet.text([0.81, 0.0], "This version", ink::BLUE, 16.0);
    }
}

impl Demo for Hangar {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::{Aim, Axis, Gimbals, Race, Sandwich, Trips};
        let [alpha, beta, gamma] = &mut self.angles;
        let formulas = [
            &EULER_ANGLES as _,
            &PRODUCT as _,
            &AXIS_ANGLE as _,
            &BETWEEN as _,
            &FROM_MATRIX as _,
            &SLERP as _,
        ];
        vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Gimbals, Sandwich, Axis, Show::Order, Aim, Race, Trips],
            )
            .key('m'),
            Control::choice("order", &mut self.order, &Order::ALL).help("Of the Euler angles"),
            Control::slider("alpha", alpha, -180.0..=180.0)
                .help("The outer gimbal, or the race's finish"),
            Control::slider("beta", beta, -90.0..=90.0)
                .help("The middle gimbal, which locks at either end"),
            Control::slider("gamma", gamma, -180.0..=180.0).help("The inner gimbal"),
            Control::switch("rock", &mut self.rock)
                .key('k')
                .help("Swing alpha and gamma against each other"),
            Control::slider("angle", &mut self.angle, 0.0..=720.0).help("Of a turn about one axis"),
            Control::switch("negate", &mut self.negate)
                .key('g')
                .help("Write the race's finish as −q"),
            Control::handle("tip", &mut self.tip).help("Of the axis, or the target"),
            Control::flat_handle("v", &mut self.arrow).help("The part of v across the axis"),
            Control::version(&mut self.version, &formulas),
        ]
    }

    fn camera(&self) -> Camera {
        let fov = match self.show {
            Show::Gimbals => 0.49,
            Show::Race => 0.385,
            _ => 0.44,
        };
        Camera {
            lens: Lens::Perspective { fov },
            ..Camera::looking_at([4.6, 3.4, 7.8], [0.0, 0.16, 0.0])
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        stage.hide_controls(match self.show {
            Show::Axis | Show::Aim => &["v"],
            Show::Sandwich => &["tip"],
            _ => &["tip", "v"],
        });
        match self.show {
            Show::Gimbals => self.draw_gimbals(stage)?,
            Show::Sandwich => self.draw_sandwich(stage),
            Show::Axis => self.draw_axis(stage)?,
            Show::Order => self.draw_order(stage)?,
            Show::Aim => self.draw_aim(stage)?,
            Show::Race => self.draw_race(stage)?,
            Show::Trips => self.draw_trips(stage),
        }
        Ok(())
    }
}

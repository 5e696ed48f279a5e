//! Chapter 16: curves through points, curves from control points, and a flight from eight keys.

use std::f32::consts::{FRAC_PI_2, TAU};

use rasterbook::anim::keyframes::{Interpolation, Keyframes, Pose};
use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::math::curve::{self, ArcLength, Cubic, Join, Nodes, Piece, Spline, de_casteljau};
use rasterbook::math::{Matrix3, direction_of, quaternion, transform_point};
use rasterbook::prelude::*;
use rasterbook::render::Rect;

#[path = "../chapters/16-curves/mod.rs"]
mod chapter;
use chapter::*;

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 16,
    id: "curves",
    title: "Curves",
    summary: "A few points, and a rule for all that lies between them. Drag the hoops; M changes the view.",
    presets: &[
        Preset::new("flight", "Eight keys, and every pose between", &[]),
        Preset::new("wiggle", "More nodes make one polynomial worse", &["show=wiggle"]),
        Preset::new("casteljau", "Interpolate until one point is left", &["show=casteljau"]),
        Preset::new("quintic", "The same with six points", &["show=casteljau", "degree=5"]),
        Preset::new("split", "Each part is a Bézier curve, in its own hull", &["show=split"]),
        Preset::new("crossing", "Halve, and forget hulls that are apart", &["show=crossing"]),
        Preset::new("join", "No corner, and yet the speed doubles", &["show=join"]),
        Preset::new("spline", "Two ways to choose the velocities", &["show=spline"]),
        Preset::new("pace", "Even steps of u, and even steps of distance", &["show=pace"]),
        Preset::new("affine", "A shear may be done to the points alone", &["show=affine"]),
    ],
    start: || Ok(Box::new(Curves::new()?)),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Flight,
    Wiggle,
    Casteljau,
    Split,
    Affine,
    Crossing,
    Join,
    Spline,
    Pace,
}

const VIEWS: [Show; 9] = {
    use Show::*;
    [Flight, Wiggle, Casteljau, Split, Affine, Crossing, Join, Spline, Pace]
};
const INKS: [Rgb; 6] = [ink::ORANGE, ink::BLUE, ink::GREEN, ink::PINK, ink::YELLOW, ink::WHITE];

/// The names of the handles: a curve, two that cross, two that join, a spline's nodes, and the keys.
const B: [&str; 6] = ["b0", "b1", "b2", "b3", "b4", "b5"];
const C: [&str; 8] = ["c0", "c1", "c2", "c3", "d0", "d1", "d2", "d3"];
const J: [&str; 7] = ["j0", "j1", "j2", "j3", "j4", "j5", "j6"];
const P: [&str; 6] = ["p0", "p1", "p2", "p3", "p4", "p5"];
const K: [&str; 8] = ["k0", "k1", "k2", "k3", "k4", "k5", "k6", "k7"];

/// When the spline passes its nodes, and the flight its keys, in seconds.
const NODE_TIMES: [f32; 6] = [0.0, 1.5, 2.0, 4.0, 4.75, 6.5];
const KEY_TIMES: [f32; 8] = [0.0, 1.0, 1.9, 2.8, 4.0, 5.0, 5.9, 6.8];
const LAP: f32 = 8.0;

struct Curves {
    show: Show,
    u: f32,
    speed: f32,
    interpolation: Interpolation,
    steady: bool,
    nodes: u32,
    degree: u32,
    rounds: u32,
    join: Join,
    ratio: f32,
    shear: f32,
    b: [Point2<f32>; 6],
    c: [Point2<f32>; 8],
    j: [Point2<f32>; 7],
    p: [Point2<f32>; 6],
    k: [Point3<f32>; 8],
    version: Version,
    dart: Mesh,
    hoop: Mesh,
}

/// Evenly spaced numbers from 0 to 1, with both ends.
fn shares(steps: u32) -> impl Iterator<Item = f32> + Clone {
    (0..=steps).map(move |k| k as f32 / steps as f32)
}

fn trace(sheet: &Sketch, cubic: Cubic<2>, color: Rgb, width: f32) {
    sheet.path(shares(64).map(|u| de_casteljau(cubic, u)), color, width);
}

fn hull(sheet: &Sketch, points: &[Point2<f32>], color: Rgb) {
    let corners = curve::convex_hull(points);
    sheet.polygon(corners.iter().copied(), color.with_alpha(0.07));
    sheet.outline(corners, color * 0.5, 1.0);
}

fn paper(stage: &mut Stage, pane: Rect, title: impl Into<String>, reach: [f32; 2]) -> Sketch {
    let pane = stage.under_title(pane, title);
    let sheet = stage.sheet(pane, [0.0, 0.0], reach);
    sheet.paper(1.0);
    sheet
}

/// Names each point on the outside of the bend that its neighbours make.
fn name(sheet: &Sketch, points: &[Point2<f32>], names: &[&str]) {
    for (i, (&p, name)) in points.iter().zip(names).enumerate() {
        let near = &points[i.saturating_sub(1)..points.len().min(i + 2)];
        let away: Vector2<f32> = near.iter().filter_map(|q| (p - q).try_normalize(0.0)).sum();
        let away = away.try_normalize(0.1).unwrap_or(Vector2::new(0.4, 0.9));
        sheet.label(p + away * (7.0 / sheet.points_per_unit()), away.into(), name, ink::WHITE);
    }
}

/// Graphs against time, from zero upwards, in a pane of their own.
fn strip(stage: &mut Stage, pane: Rect, title: &str, graphs: &[(Rgb, Vec<[f32; 2]>)]) {
    let most = |k: usize| graphs.iter().flat_map(|(_, g)| g).fold(1e-3, |most, p| p[k].max(most));
    let (end, top) = (most(0), most(1));
    let pane = stage.under_title(pane, format!("{title} (0 to {top:.1}) against time"));
    let (sheet, width, height) =
        (stage.picture_sheet(pane), pane.width() as f32, pane.height() as f32);
    let place =
        |&[t, y]: &[f32; 2]| [width * (0.05 + 0.9 * t / end), height * (0.95 - 0.9 * y / top)];
    sheet.path([[0.0, top], [0.0, 0.0], [end, 0.0]].iter().map(place), ink::GRAY, 1.0);
    graphs.iter().for_each(|(color, graph)| sheet.path(graph.iter().map(place), *color, 2.0));
}

/// The size of the first or second derivative of a chain of cubics, against time.
fn rate(cubics: &[(Cubic<2>, f32)], second: bool) -> Vec<[f32; 2]> {
    let (mut graph, mut start) = (Vec::new(), 0.0);
    for &(cubic, h) in cubics {
        let steps = [0, 1, 2].map(|i| Point2::from((cubic[i + 1] - cubic[i]) * 3.0 / h));
        let at = |u| match second {
            true => curve::bezier_tangent(steps, u) / h,
            false => de_casteljau(steps, u).coords,
        };
        graph.extend(shares(24).map(|u| [start + u * h, at(u).norm()]));
        start += h;
    }
    graph
}

impl Curves {
    fn new() -> Result<Self> {
        fn points<const N: usize>(list: [[f32; 2]; N]) -> [Point2<f32>; N] {
            list.map(Point2::from)
        }
        let key = |i: usize| {
            let angle = (i as f32 + 0.5) / 8.0 * TAU;
            Point3::new(5.2 * angle.sin(), 1.9 + 1.0 * angle.cos(), -3.4 * (2.0 * angle).sin())
        };
        // A paper dart with its nose along −z: two wings and a keel.
        let folds = [[0.0, 0.0, -1.0], [0.0, 0.0, 0.55], [-0.7, 0.16, 0.75], [0.7, 0.16, 0.75]];
        let folds = folds.into_iter().chain([[0.0, -0.35, 0.65]]);
        Ok(Self {
            show: Show::Flight,
            u: 0.4,
            speed: 0.125,
            interpolation: Interpolation::Natural,
            steady: false,
            nodes: 11,
            degree: 3,
            rounds: 2,
            join: Join::G1,
            ratio: 1.0,
            shear: 0.9,
            b: points([
                [-4.5, -2.5],
                [-3.5, 2.5],
                [2.0, 2.8],
                [4.5, -2.0],
                [1.0, -2.8],
                [-1.5, -1.5],
            ]),
            c: points([
                [-5.0, -2.0],
                [-1.5, 3.2],
                [1.5, 3.2],
                [5.0, -2.0],
                [-4.8, 1.8],
                [-1.0, -3.2],
                [2.5, -3.0],
                [3.8, 2.8],
            ]),
            j: points([
                [-5.0, -2.0],
                [-4.5, 1.0],
                [-2.5, 1.6],
                [-1.2, 1.0],
                [0.0, 2.5],
                [2.5, -2.2],
                [5.0, 1.0],
            ]),
            p: points([
                [-5.0, -2.0],
                [-3.4, 1.4],
                [-2.0, 1.6],
                [0.2, -1.8],
                [2.2, -1.0],
                [4.8, 2.0],
            ]),
            k: std::array::from_fn(key),
            version: Version::default(),
            dart: Mesh::new(folds, [[0, 2, 1], [0, 1, 3], [0, 1, 4]])?,
            hoop: shapes::torus(0.07, 32),
        })
    }

    /// The parameter, going to and fro between 0 and 1.
    fn swing(&self, stage: &Stage) -> f32 {
        1.0 - ((self.u + self.speed * stage.time) % 2.0 - 1.0).abs()
    }

    fn cubic(&self) -> Cubic<2> {
        std::array::from_fn(|i| self.b[i])
    }

    /// Three laps of keys, so that the middle lap closes smoothly. Each key faces along the path,
    /// and leans into the turn as a cyclist would.
    fn flight(&self) -> Result<Keyframes> {
        let laps = [-LAP, 0.0, LAP].map(|start| KEY_TIMES.map(|time| start + time));
        let nodes: Vec<_> = laps.into_iter().flatten().zip(self.k.into_iter().cycle()).collect();
        let path = Spline::natural(Nodes::new(nodes.iter().copied())?)?;
        let keys = nodes.into_iter().map(|(time, position)| {
            let within = time.rem_euclid(LAP);
            let push = (path.velocity_at(within + 0.1) - path.velocity_at(within - 0.1)) / 0.2;
            let back = -direction_of(path.velocity_at(within)).unwrap_or(Vector3::z());
            let right = direction_of((push + Vector3::y() * 14.0).cross(&back));
            let axes = right.map(|right| Matrix3::from_columns(&[right, back.cross(&right), back]));
            let rotation = quaternion::from_matrix(&axes.unwrap_or(Matrix3::identity()));
            (time, Pose { rotation, ..Pose::at(position) })
        });
        Ok(Keyframes::new(keys, self.interpolation)?)
    }

    fn draw_flight(&self, stage: &mut Stage) -> Result {
        let flight = self.flight()?;
        let table = ArcLength::new(|time| flight.at(time).position, [0.0, LAP], 512)?;
        let pose = |share: f32| match self.steady {
            true => flight.at(table.parameter_at(share.fract() * table.total())),
            false => flight.at(share.fract() * LAP),
        };
        // A ribbon lies along the wings, so it shows the rotation as well as the path.
        let wings = |share| {
            let matrix = pose(share).matrix();
            [-0.2, 0.2].map(|x| transform_point(&matrix, Point3::new(x, -0.3, 0.0)))
        };
        let strips = (0..160).flat_map(|k| [[0, 1, 3], [0, 3, 2]].map(|t| t.map(|i| 2 * k + i)));
        let ribbon = Mesh::new(shares(160).flat_map(wings), strips)?;
        let (mut frame, floor) = (stage.frame(), Rgb::new(0.03, 0.036, 0.055));
        frame.lights[0] = Light::Ambient(Rgb::gray(0.3));
        frame.samples = Samples::Four;
        let card = |color| Material { two_sided: true, ..Material::matte(color) };
        frame.draw(&ribbon, card(ink::BLUE));
        for (_, key) in flight.keys().skip(8).take(8) {
            let upright = rotation(Vector3::x(), FRAC_PI_2) * scaling(Vector3::repeat(0.72));
            frame.draw(&self.hoop, Material::matte(ink::ORANGE)).at(key.matrix() * upright);
        }
        let now = self.u + self.speed * stage.time;
        for (lead, color) in [(0.0, ink::YELLOW), (0.29, ink::WHITE), (0.66, ink::PINK)] {
            frame.draw(&self.dart, card(color)).at(pose(now + lead).matrix());
        }

        // The ground, the track over it, and a post at every eighth of a second.
        let line = |from, to, color: Rgb| Segment { from, to, color: color.opaque() };
        let ground = |p: Point3<f32>| Point3::new(p.x, 0.0, p.z);
        let across = (-7..=7).map(|x| [[x, -5], [x, 5]]).chain((-5..=5).map(|z| [[-7, z], [7, z]]));
        let grid = across.map(|ends| ends.map(|[x, z]| Point3::new(x as f32, -0.02, z as f32)));
        frame.lines(grid.map(|[from, to]| line(from, to, floor)), 1.0);
        let track: Vec<_> = shares(128).map(|share| pose(share).position).collect();
        let shadow = track.windows(2).map(|p| line(ground(p[0]), ground(p[1]), ink::BLUE * 0.3));
        let posts =
            shares(64).map(wings).map(|[a, b]| curve::between(a, b, 0.5) - Vector3::y() * 0.05);
        frame.lines(posts.map(|p| line(p, ground(p), ink::BLUE * 0.16)).chain(shadow), 1.5);
        stage.render(&frame)?;

        let title = format!("Eight keys, {:.1} m a lap: a post every 1/8 s", table.total());
        stage.title(stage.size().rect(), title);
        let step = LAP / 128.0;
        let speed =
            |(p, k): (&[Point3<f32>], u8)| [f32::from(k) * step, (p[1] - p[0]).norm() / step];
        let speeds = track.windows(2).zip(0..).map(speed).map(|xy| xy.map(f64::from)).collect();
        stage.plot(Plot { title: "Speed (m/s)".into(), curves: vec![("speed".into(), speeds)] });
        Ok(())
    }

    fn draw_wiggle(&self, stage: &mut Stage) -> Result {
        let (bump, weight) =
            (|t: f32| 1.0 / (1.0 + 25.0 * t * t), LAGRANGE_WEIGHT.pick(self.version));
        let polynomial = |times: &[f32], t: f32| -> f32 {
            (0..times.len()).map(|i| weight(times, i, t).unwrap_or(0.0) * bump(times[i])).sum()
        };
        let even: Vec<f32> = shares(self.nodes - 1).map(|share| 2.0 * share - 1.0).collect();
        let crowded = curve::chebyshev_times(even.len());
        let spline = Spline::natural(Nodes::new(even.iter().map(|&t| (t, [bump(t)])))?)?;
        let titles = [
            "One polynomial, even nodes",
            "One polynomial, Chebyshev's",
            "Cubic spline, even nodes",
        ];
        let mut curves = Vec::new();
        for (k, pane) in stage.size().rect().columns(3).enumerate() {
            let (times, all) = ([&even, &crowded, &even][k], shares(300).map(|s| 2.0 * s - 1.0));
            let height = |t| if k == 2 { spline.at(t).x } else { polynomial(times, t) };
            let graph: Vec<_> = all.clone().map(|t| [t, height(t)]).collect();
            let pane = stage.under_title(pane, titles[k]);
            let tall = (0.75 * pane.height() as f32 / pane.width().max(1) as f32).max(0.1);
            let sheet = stage.sheet(pane, [0.0, 0.7 * tall], [1.08, 1.4 * tall]);
            sheet.line([-1.0, 0.0], [1.0, 0.0], ink::GRAY, 1.0);
            sheet.path(all.map(|t| [t, tall * bump(t)]), ink::WHITE, 1.5);
            sheet.path(graph.iter().map(|&[t, y]| [t, tall * y]), INKS[k], 3.0);
            times.iter().for_each(|&t| sheet.dot([t, tall * bump(t)], ink::WHITE, 4.5));
            let errors = graph.iter().map(|&[t, y]| [t, (y - bump(t)).abs()]);
            let worst = errors.clone().map(|[_, error]| error).fold(0.0, f32::max);
            sheet.readout([0.0, -1.0], [(INKS[k], format!("worst error {worst:.3}"))]);
            let logs = errors.map(|[t, error]| [t, error.max(1e-5).log10()].map(f64::from));
            curves.push((["even", "Chebyshev", "spline"][k].into(), logs.collect()));
        }
        stage.plot(Plot { title: "log10 of the error".into(), curves });
        Ok(())
    }

    fn draw_casteljau(&self, stage: &mut Stage) {
        let (u, n, weight) = (self.swing(stage), self.degree as u8, BERNSTEIN.pick(self.version));
        let (mut points, (top, bottom)) =
            (self.b[..=n.into()].to_vec(), stage.size().rect().split_rows(0.68));
        let sheet =
            paper(stage, top, format!("De Casteljau's construction at u = {u:.2}"), [5.6, 3.4]);
        let mix = |u| {
            Point2::from(
                (0..=n).zip(self.b).map(|(i, b)| b.coords * weight(n, i, u)).sum::<Vector2<f32>>(),
            )
        };
        sheet.path(shares(80).map(mix), ink::GRAY, 2.0);
        sheet.path(shares(80).map(|share| mix(share * u)), ink::WHITE, 4.0);
        name(&sheet, &points, &B);
        for color in &INKS[..n.into()] {
            sheet.path(points.iter().copied(), *color, 2.0);
            points.iter().for_each(|&p| sheet.dot(p, *color, 5.0));
            curve::casteljau_round(&mut points, u);
            points.pop();
        }
        sheet.dot(points[0], ink::WHITE, 8.0);

        let total: f32 = (0..=n).map(|i| weight(n, i, u)).sum();
        let pane =
            stage.under_title(bottom, format!("Bernstein's weights, whose sum is {total:.2}"));
        let (graph, width, height) =
            (stage.picture_sheet(pane), pane.width() as f32, pane.height() as f32);
        let place = |u: f32, y: f32| [width * (0.1 + 0.8 * u), height * (0.95 - 0.9 * y)];
        graph.line(place(u, 0.0), place(u, 1.0), ink::WHITE, 1.0);
        for (i, label) in (0..=n).zip(B) {
            let peak = f32::from(i) / f32::from(n);
            graph.path(shares(48).map(|u| place(u, weight(n, i, u))), ink::GRAY, 2.0);
            graph.dot(place(u, weight(n, i, u)), ink::ORANGE, 4.0);
            let side = if i % n == 0 { [peak - 0.5, -0.1] } else { [0.0, 1.0] };
            graph.label(place(peak, weight(n, i, peak)), side, label, ink::ORANGE);
        }
    }

    fn draw_split(&self, stage: &mut Stage) {
        let (u, cubic) = (self.swing(stage), self.cubic());
        let title = format!("Split at u = {u:.2}. The arrow is a third of the tangent");
        let sheet = paper(stage, stage.size().rect(), title, [5.6, 3.4]);
        sheet.outline(curve::convex_hull(&cubic), ink::GRAY, 1.0);
        trace(&sheet, cubic, ink::WHITE, 1.5);
        for (part, color) in SPLIT_BEZIER.pick(self.version)(cubic, u).into_iter().zip(INKS) {
            hull(&sheet, &part, color);
            trace(&sheet, part, color, 4.0);
            part.iter().for_each(|&p| sheet.dot(p, color, 5.0));
        }
        let point = de_casteljau(cubic, u);
        sheet.arrow(point, point + curve::bezier_tangent(cubic, u) / 3.0, ink::YELLOW, 2.0);
        name(&sheet, &cubic, &B);
    }

    fn draw_affine(&self, stage: &mut Stage) {
        let titles = ["A shear: the beads are on the curve", "Perspective: they are not"];
        let across = if stage.size().aspect() > 2.0 { 2 } else { 1 };
        for (k, pane) in stage.size().rect().grid(across, 3 - across).enumerate() {
            let map = |p: Point2<f32>| match k {
                0 => Point2::new(p.x + self.shear * p.y, p.y),
                _ => p / (1.15 + 0.17 * p.y),
            };
            let (sheet, cubic) = (paper(stage, pane, titles[k], [7.4, 4.0]), self.cubic());
            for (points, color, width) in
                [(cubic, ink::GRAY, 2.0), (cubic.map(map), ink::BLUE, 4.0)]
            {
                sheet.path(points, color * 0.5, 1.0);
                points.iter().for_each(|&p| sheet.dot(p, color, 4.0));
                trace(&sheet, points, color, width);
            }
            shares(20).for_each(|u| sheet.dot(map(de_casteljau(cubic, u)), ink::ORANGE, 4.0));
        }
    }

    fn draw_crossing(&self, stage: &mut Stage) {
        let [a, b] = [0, 4].map(|first| std::array::from_fn(|i| self.c[first + i]));
        let apart = HULLS_APART.pick(self.version);
        let mut pairs = Vec::from_iter((!apart(a, b)).then(|| [a, b].map(Piece::whole)));
        let mut counts = vec![[0.0, pairs.len() as f64]];
        for round in 1..=self.rounds {
            pairs = curve::refine_pairs(&pairs, 0.0, apart);
            counts.push([round.into(), pairs.len() as f64]);
        }
        let (rounds, kept) = (self.rounds, pairs.len());
        let title = format!("Round {rounds} keeps {kept} of {} pairs of pieces", 4u32.pow(rounds));
        let sheet = paper(stage, stage.size().rect(), title, [5.6, 3.9]);
        for (side, cubic) in [a, b].into_iter().enumerate() {
            trace(&sheet, cubic, INKS[side] * 0.45, 1.5);
            sheet.dashed(cubic[0], cubic[1], ink::GRAY * 0.5, 1.0);
            sheet.dashed(cubic[2], cubic[3], ink::GRAY * 0.5, 1.0);
            let mut pieces: Vec<Piece> = pairs.iter().map(|pair| pair[side]).collect();
            pieces.sort_by(|p, q| p.range[0].total_cmp(&q.range[0]));
            pieces.dedup();
            for piece in pieces {
                hull(&sheet, &piece.points, INKS[side] * 2.0);
                sheet.path(shares(16).map(|u| de_casteljau(piece.points, u)), INKS[side], 3.5);
            }
        }
        match curve::crossings(a, b) {
            Ok(found) => found.into_iter().for_each(|[u, v]| {
                let point = de_casteljau(a, u);
                sheet.ring(point, ink::YELLOW, 9.0, 2.0);
                let text = format!("    u = {u:.3}, v = {v:.3}    ");
                sheet.label(point, [-point.x.signum(), 0.0], text, ink::YELLOW);
            }),
            Err(why) => stage.notice(why.to_string()),
        }
        self.c.chunks(4).zip(C.chunks(4)).for_each(|(points, names)| name(&sheet, points, names));
        stage.plot(Plot {
            title: "Pairs kept in each round".into(),
            curves: vec![("pairs".into(), counts)],
        });
    }

    /// Draws a chain of cubics, with a bead every `tick` seconds and a ring that moves with the clock.
    fn chain(&self, stage: &Stage, sheet: &Sketch, cubics: &[(Cubic<2>, f32)], tick: f32) {
        let total: f32 = cubics.iter().map(|(_, h)| h).sum();
        let (now, mut start) = ((self.u + self.speed * stage.time).fract() * total, 0.0f32);
        let inks = if self.show == Show::Join { &INKS[..2] } else { &INKS[..1] };
        for (&(cubic, h), color) in cubics.iter().zip(inks.iter().cycle()) {
            sheet.line(cubic[0], cubic[1], ink::GRAY, 1.5);
            sheet.line(cubic[2], cubic[3], ink::GRAY, 1.5);
            cubic.iter().for_each(|&p| sheet.dot(p, ink::GRAY, 3.5));
            trace(sheet, cubic, *color, 3.0);
            let at = |time: f32| de_casteljau(cubic, (time - start) / h);
            let beads = (start / tick).ceil() as u32..=((start + h) / tick) as u32;
            beads.for_each(|k| sheet.dot(at(k as f32 * tick), *color, 4.0));
            if (start..start + h).contains(&now) {
                sheet.ring(at(now), ink::YELLOW, 10.0, 3.0);
            }
            start += h;
        }
    }

    fn draw_join(&self, stage: &mut Stage) {
        let a = std::array::from_fn(|i| self.j[i]);
        let [_, c1, c2] = curve::continuation(a, self.ratio);
        let (b1, b2, fixed) = match self.join {
            Join::Gap | Join::C0 => (self.j[4], self.j[5], 4..4),
            Join::G1 => (a[3] + (c1 - a[3]) * 2.0, self.j[5], 4..5),
            Join::C1 => (c1, self.j[5], 4..5),
            Join::C2 => (c1, c2, 4..6),
        };
        stage.hide_controls(&J[fixed]);
        let b = [a[3], b1, b2, self.j[6]];
        let title = match Join::of(a, b, [1.0, self.ratio]) {
            Some(Join::G1) => "G1: the directions agree, but the beads' spacing jumps",
            Some(Join::C1) => "C1: the velocities agree",
            Some(Join::C2) => "C2: the velocities agree, and so do the accelerations",
            _ => "C0: the ends meet, at a corner",
        };
        let (top, bottom) = stage.size().rect().split_rows(0.76);
        let (sheet, both) = (paper(stage, top, title, [5.6, 3.1]), [(a, 1.0), (b, self.ratio)]);
        self.chain(stage, &sheet, &both, 1.0 / 16.0);
        name(&sheet, &[a[0], a[1], a[2], a[3], b1, b2, b[3]], &J);
        strip(stage, bottom, "Speed", &[(ink::YELLOW, rate(&both, false))]);
    }

    fn draw_spline(&self, stage: &mut Stage) -> Result {
        let nodes = Nodes::new(NODE_TIMES.into_iter().zip(self.p))?;
        let natural = Spline::new(nodes.clone(), NATURAL_VELOCITIES.pick(self.version)(&nodes))?;
        let local = Spline::catmull_rom(nodes.clone())?;
        let convert = HERMITE_TO_BEZIER.pick(self.version);
        let leg = |i: usize| {
            let (h, ends) = (NODE_TIMES[i + 1] - NODE_TIMES[i], [i, i + 1]);
            (convert(ends.map(|i| self.p[i]), ends.map(|i| natural.velocities()[i]), h), h)
        };
        let (ours, theirs): (Vec<_>, Vec<_>) =
            ((0..5).map(leg).collect(), local.cubics().collect());
        let (top, bottom) = stage.size().rect().split_rows(0.74);
        let sheet = paper(stage, top, "Six nodes, and a bead every 1/8 s", [5.9, 3.0]);
        sheet.path(
            shares(150).map(|s| curve::lagrange(&nodes, s * NODE_TIMES[5])),
            ink::PINK * 0.6,
            1.5,
        );
        theirs.iter().for_each(|&(cubic, _)| trace(&sheet, cubic, ink::GREEN, 2.0));
        self.chain(stage, &sheet, &ours, 0.125);
        self.p.iter().for_each(|&p| sheet.dot(p, ink::WHITE, 5.5));
        name(
            &sheet,
            &self.p,
            &NODE_TIMES.map(|time| format!("{time} s")).each_ref().map(String::as_str),
        );
        let key = [
            (ink::ORANGE, "natural, with beads"),
            (ink::GREEN, "Catmull-Rom"),
            (ink::PINK, "Lagrange"),
        ];
        sheet.readout([1.0, -1.0], key.map(|(color, text)| (color, text.into())));
        for (pane, (title, second)) in
            bottom.columns(2).zip([("Speed", false), ("Acceleration", true)])
        {
            let both = [(ink::GREEN, rate(&theirs, second)), (ink::ORANGE, rate(&ours, second))];
            strip(stage, pane, title, &both);
        }
        Ok(())
    }

    fn draw_pace(&self, stage: &mut Stage) -> Result {
        let cubic = std::array::from_fn(|i| self.b[[0, 1, 1, 3][i]]);
        let table = ArcLength::new(|u| de_casteljau(cubic, u), [0.0, 1.0], 128)?;
        let (find, now, mut curves) =
            (PARAMETER_AT.pick(self.version), self.swing(stage), Vec::new());
        let title =
            format!("The length is {:.2}. Each ring keeps time with its own marks", table.total());
        let sheet = paper(stage, stage.size().rect(), title, [5.6, 3.4]);
        sheet.path(cubic, ink::GRAY * 0.6, 1.0);
        trace(&sheet, cubic, ink::WHITE, 2.5);
        let key = [(ink::ORANGE, "even steps of u"), (ink::BLUE, "even steps of distance")];
        for ((color, label), side) in key.into_iter().zip([0.45, -0.45]) {
            let u =
                |share: f32| if side > 0.0 { share } else { find(&table, share * table.total()) };
            for u in shares(24).map(u) {
                let (point, way) = (de_casteljau(cubic, u), curve::bezier_tangent(cubic, u));
                let across = Vector2::new(-way.y, way.x).try_normalize(0.0).unwrap_or_default();
                sheet.line(point, point + across * side, color, 3.0);
            }
            sheet.ring(de_casteljau(cubic, u(now)), color, 11.0, 4.0);
            let graph = shares(48).map(|s| [s, table.distance_at(u(s))].map(f64::from));
            curves.push((label.into(), graph.collect()));
        }
        sheet.readout([1.0, 1.0], key.map(|(color, text)| (color, text.into())));
        name(&sheet, &[cubic[0], cubic[1], cubic[3]], &["b0", "b1 = b2", "b3"]);
        stage.plot(Plot { title: "Distance against time".into(), curves });
        Ok(())
    }
}

impl Demo for Curves {
    fn camera(&self) -> Camera {
        Camera::looking_at([0.8, 8.6, 11.6], [0.0, 1.1, 0.3])
    }

    fn controls(&mut self) -> Vec<Control<'_>> {
        let mut controls = vec![
            Control::choice("show", &mut self.show, &VIEWS).key('m'),
            Control::slider("u", &mut self.u, 0.0..=1.0).help("The parameter at the start"),
            Control::slider("speed", &mut self.speed, 0.0..=2.0)
                .help("How far u moves in a second"),
            Control::choice("path", &mut self.interpolation, &Interpolation::ALL)
                .key('i')
                .help("Flight: how to get from key to key"),
            Control::switch("steady", &mut self.steady).key('e').help("Flight: go by distance"),
            Control::count("nodes", &mut self.nodes, 2..=21).help("Wiggle: how many nodes"),
            Control::count("degree", &mut self.degree, 1..=5).help("Casteljau: the degree"),
            Control::count("rounds", &mut self.rounds, 0..=6).help("Crossing: how many halvings"),
            Control::choice("join", &mut self.join, &[Join::C0, Join::G1, Join::C1, Join::C2])
                .key('j'),
            Control::slider("ratio", &mut self.ratio, 0.5..=2.0)
                .help("Join: the second curve's duration"),
            Control::slider("shear", &mut self.shear, -1.0..=1.0)
                .help("Affine: what x gains for a unit of y"),
            Control::version(
                &mut self.version,
                &[
                    &LAGRANGE_WEIGHT,
                    &BERNSTEIN,
                    &SPLIT_BEZIER,
                    &HULLS_APART,
                    &HERMITE_TO_BEZIER,
                    &NATURAL_VELOCITIES,
                    &PARAMETER_AT,
                ],
            ),
        ];
        let flat = self.b.iter_mut().chain(&mut self.c).chain(&mut self.j).chain(&mut self.p);
        let names = B.into_iter().chain(C).chain(J).chain(P);
        controls.extend(names.zip(flat).map(|(name, point)| Control::flat_handle(name, point)));
        controls
            .extend(K.into_iter().zip(&mut self.k).map(|(name, key)| Control::handle(name, key)));
        controls
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        // Keep the handles where they can be reached.
        for p in self.b.iter_mut().chain(&mut self.c).chain(&mut self.j).chain(&mut self.p) {
            *p = Point2::new(p.x.clamp(-8.0, 8.0), p.y.clamp(-5.0, 5.0));
        }
        self.k.iter_mut().for_each(|key| *key = key.map(|c| c.clamp(-20.0, 20.0)));
        let used: &[&str] = match self.show {
            Show::Flight => &K,
            Show::Wiggle => &[],
            Show::Casteljau => &B[..=self.degree as usize],
            Show::Split | Show::Affine => &B[..4],
            Show::Crossing => &C,
            Show::Join => &J,
            Show::Spline => &P,
            Show::Pace => &["b0", "b1", "b3"],
        };
        let mut unused = [&B[..], &C, &J, &P, &K].concat();
        unused.retain(|name| !used.contains(name));
        stage.hide_controls(&unused);
        match self.show {
            Show::Flight => self.draw_flight(stage)?,
            Show::Wiggle => self.draw_wiggle(stage)?,
            Show::Casteljau => self.draw_casteljau(stage),
            Show::Split => self.draw_split(stage),
            Show::Affine => self.draw_affine(stage),
            Show::Crossing => self.draw_crossing(stage),
            Show::Join => self.draw_join(stage),
            Show::Spline => self.draw_spline(stage)?,
            Show::Pace => self.draw_pace(stage)?,
        }
        Ok(())
    }
}

//! Chapter 25: parts that assemble themselves, and a lamp that finds its own jump.

use std::f32::consts::{FRAC_PI_2, TAU};

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::{stage_lights, tiled_floor};
use rasterbook::prelude::*;
use rasterbook::render::Rect;
use rasterbook::render::light::PointLight;
use rasterbook::sim::constraints::assembly::{Assembly, Constraint};
use rasterbook::sim::constraints::band::{Band, solve_banded};
use rasterbook::sim::constraints::descent::{Descent, Pace};
use rasterbook::sim::constraints::energy::{Energies, point_to_point};
use rasterbook::sim::constraints::jump::{Jump, Load};
use rasterbook::sim::constraints::lamp::{Lamp, Placed};
use rasterbook::sim::constraints::particle::Trip;
use rasterbook::sim::constraints::spacetime::Solver;
use rasterbook::sim::constraints::surface::{Freedom, Part, Shape};
use rasterbook::sim::constraints::terms::{Hurdle, Problem};
use rasterbook::sim::constraints::{Progress, Unmet};

#[path = "../chapters/25-constraints/mod.rs"]
mod chapter;
use chapter::{ABUTTING, BAND, BENDING, FLOATING, FORCE, GRADIENT};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 25,
    id: "constraints",
    title: "Constraints",
    summary: "Nobody posed this lamp. Drag its ball or its landing place, and it works out a new jump. M changes the view.",
    presets: &[
        Preset::new("lamp", "The jump of least effort", &[]),
        Preset::new("watch", "A sliding statue becomes a jump", &["show=strip", "watch=on"]),
        Preset::new(
            "flip",
            "The same rules, and one whole turn",
            &["turn=forwards", "flight=0.52", "landing=1.2,0,0", "hurdle=off"],
        ),
        Preset::new("ice", "A jump that cannot be made", &["show=strip", "friction=0.05"]),
        Preset::new(
            "cheat",
            "Soft physics: it leans on the air",
            &["show=strip", "soft=on", "weight=0.01"],
        ),
        Preset::new("parts", "Five kinds of constraint: drag the hand", &["show=parts"]),
        Preset::new("tug", "Wishes that conflict", &["show=parts", "hand=-1.3,2.3,0"]),
        Preset::new(
            "too-fast",
            "A fixed step that is too long",
            &["show=parts", "watch=on", "pace=fixed", "step=0.3"],
        ),
        Preset::new("wire", "Least curvature: drag the pins", &["show=wire", "weight=0.05"]),
        Preset::new(
            "particle",
            "The least fuel, beside the exact answer",
            &["show=particle", "hurdle=off"],
        ),
        Preset::new("detour", "The same with a rock in the way", &["show=particle"]),
        Preset::new(
            "rubber",
            "A tug, if nothing restores an arm",
            &["show=parts", "hand=-1.3,2.3,0", "restore=off"],
        ),
    ],
    start: || Ok(Box::new(Constraints::new()?)),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Lamp,
    Strip,
    Parts,
    Wire,
    Particle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Turn {
    Backwards = -1,
    None,
    Forwards,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Gait {
    Fixed,
    Halving,
    Momentum,
}

/// The controls whose change starts the search again.
#[derive(Clone, Copy, PartialEq)]
struct Task {
    show: Show,
    watch: bool,
    soft: bool,
    weight: f32,
    hurdle: bool,
    restore: bool,
    flight: f32,
    friction: f32,
    strength: f32,
    turn: Turn,
    thrust: f32,
    gait: Gait,
    step: f32,
    landing: Point3<f32>,
    ball: Point3<f32>,
    finish: Point2<f32>,
    rock: Point2<f32>,
    version: Version,
}

enum Search {
    Jump(Box<Solver<Jump>>),
    Trip(Box<Solver<Trip>>),
    Parts(Assembly),
    /// The x and y of each bead.
    Wire(Descent, Vec<f64>),
}

struct Constraints {
    task: Task,
    /// The task that `search` is working on.
    begun: Option<Task>,
    search: Search,
    fault: Option<String>,
    /// The iterations that are owed, and the seconds of the motion that have been played.
    due: f32,
    clock: f32,
    speed: f32,
    limit: u32,

    ghosts: bool,
    hand: Point3<f32>,
    pins: [Point2<f32>; 5],
    snowman: Assembly,
    pieces: Vec<(Mesh, Rgb)>,
    meshes: [Mesh; 4],
    floor: Mesh,
}

/// The gaps in the wire from one pin to the next, and its beads.
const SPAN: usize = 8;
const BEADS: usize = 4 * SPAN + 1;
const PINS: [&str; 5] = ["pin1", "pin2", "pin3", "pin4", "pin5"];
const KINDS: [(&str, Rgb); 5] = [
    ("point to fixed point", ink::YELLOW),
    ("point to point", ink::ORANGE),
    ("abutting", ink::BLUE),
    ("floating", ink::PINK),
    ("floating and abutting", ink::GREEN),
];

fn flat(v: Vector2<f64>) -> Point3<f32> {
    Point3::new(v.x as f32, v.y as f32, 0.0)
}

fn paint(color: Rgb) -> Material<'static> {
    Material { specular: Rgb::gray(0.3), ..Material::glossy(color, 30.0) }
}

/// An outline of (radius, height) pairs, spun about the y axis. A repeated pair makes a sharp edge.
fn lathe(sides: u32, outline: &[[f32; 2]]) -> Mesh {
    let last = outline.len() - 1;
    shapes::surface(sides, last as u32, |u, v| {
        let (k, (sin, cos)) = ((v * last as f32).round() as usize, (TAU * u.fract()).sin_cos());
        let ([r, y], a, b) = (outline[k], outline[k.max(1) - 1], outline[last.min(k + 1)]);
        let normal = unit(Vector3::new(sin * (b[1] - a[1]), a[0] - b[0], cos * (b[1] - a[1])));
        let position = Point3::new(r * sin, y, r * cos);
        shapes::SurfacePoint { position, normal, uv: Vector2::new(u, v) }
    })
}

/// A heap of parts, what is wished of them, and their colours.
fn snowman() -> (Assembly, Vec<Rgb>) {
    use Constraint::*;
    let (mut model, mut colors) = (Assembly::default(), Vec::new());
    let egg = |wide, high| Shape::Ellipsoid(Vector3::new(wide, high, wide));
    let ring = |radius, thickness| Shape::Torus { radius, thickness };
    let mut add = |shape, color, at: [f64; 3], [x, z]: [f64; 2], freedom| {
        colors.push(color);
        model.add(Part { turn: Vector3::new(x, 0.0, z), freedom, ..Part::new(shape, at) })
    };
    let (snow, coal, wood) = (Rgb::gray(0.8), Rgb::gray(0.04), Rgb::new(0.35, 0.16, 0.06));
    let (fixed, rigid) = (Freedom::Fixed, Freedom::Rigid);
    let ground = add(Shape::Plane, snow, [0.0; 3], [0.0; 2], fixed);
    let hoop = add(ring(0.36, 0.04), ink::PINK, [1.15, 1.45, 0.0], [1.4, 0.0], fixed);
    let body = add(egg(0.55, 0.5), snow, [0.1, 0.95, 0.0], [0.1, -0.7], rigid);
    let head = add(egg(0.34, 0.34), snow, [-0.5, 2.05, 0.0], [0.0, 0.8], rigid);
    let band =
        add(ring(0.41 / 2f64.sqrt(), 0.07), ink::GREEN, [0.35, 2.6, 0.0], [0.4, -0.3], rigid);
    let hands = [-1.0, 1.0].map(|side: f64| {
        add(egg(0.04, 0.4), wood, [1.1 * side, 0.5, 0.3], [0.0, -0.5 * side], Freedom::Elastic)
    });
    let trinkets = [
        (egg(0.12, 0.12), ink::GREEN, [-0.3, 2.8, 0.0], (head, [0.0, 1.0])),
        (egg(0.055, 0.16), ink::ORANGE, [0.5, 2.0, 0.6], (head, [0.02, 0.47])),
        (egg(0.05, 0.025), coal, [-1.1, 2.2, 0.6], (head, [-0.04, 0.6])),
        (egg(0.05, 0.025), coal, [0.9, 2.3, 0.6], (head, [0.08, 0.6])),
        (egg(0.07, 0.03), ink::RED, [-0.7, 1.2, 0.8], (body, [0.0, 0.7])),
        (egg(0.07, 0.03), ink::RED, [0.5, 0.2, 0.9], (body, [0.0, 0.53])),
    ]
    .map(|(shape, color, at, mark)| (add(shape, color, at, [0.6, 0.3], rigid), mark));

    let (bottom, top) = ([0.0, 0.0], [0.0, 1.0]);
    model.ask(ToFixedPoint((hands[0], top), Point3::origin()), 1.0);
    model.ask(Floating((hands[1], top), hoop), 1.0);
    model.ask(FloatingAbutting((body, bottom), ground), 3.0);
    model.ask(Abutting((head, bottom), (body, top)), 2.0);
    for (arm, u) in hands.into_iter().zip([0.75, 0.25]) {
        model.ask(PointToPoint((arm, bottom), (body, [u, 0.7])), 1.0);
        model.ask(Restoring(arm, Vector3::zeros()), 0.1);
    }
    (0..3).for_each(|k| model.ask(FloatingAbutting((band, [k as f64 / 3.0, 0.625]), head), 0.02));
    trinkets.into_iter().for_each(|(part, mark)| model.ask(Abutting((part, bottom), mark), 0.5));
    (model, colors)
}

/// The lamp at a sample, and the loads on it.
fn instant(solver: &Solver<Jump>, sample: usize) -> Option<(Placed, [Load; 4], [f64; 3])> {
    let jump = solver.problem();
    let [a, b, c] = solver.around(sample)?.map(|pose| jump.lamp.place(pose));
    let poses = [&a?, &b?, &c?];
    let loads = jump.loads(poses);
    Some((b?, loads, jump.motors(poses, &loads)))
}

/// The pose at any time, on a straight line between samples.
fn pose_at<P: Problem>(solver: &Solver<P>, time: f32) -> (usize, Vec<f64>) {
    let (poses, step): (Vec<_>, _) = (solver.poses().collect(), solver.problem().step());
    let last = poses.len() - 1;
    let at = (f64::from(time) / step % (1.15 * last as f64)).min(last as f64);
    let pairs = poses[at as usize].iter().zip(poses[last.min(at as usize + 1)]);
    (at.round() as usize, pairs.map(|(a, b)| a + (b - a) * at.fract()).collect())
}

fn complaints(unmet: &[Unmet], working: bool) -> Vec<(Rgb, String)> {
    let color = if working { ink::YELLOW } else { lerp(ink::RED, ink::WHITE, 0.15) };
    let lines: Vec<_> = unmet.iter().take(3).map(|one| (color, one.to_string())).collect();
    if lines.is_empty() { vec![(ink::GREEN, "every constraint is met".into())] } else { lines }
}

/// Says how a space-time search stands, and plots it.
fn report<P: Problem>(stage: &mut Stage, sheet: &Sketch, solver: &Solver<P>, more: &str) {
    let head = format!("iteration {}   effort {:.3}{more}", solver.iterations(), solver.effort());
    let lines = complaints(&solver.unmet(), solver.progress() == Progress::Working);
    if stage.size().height() >= 200 {
        sheet.readout([-1.0, 1.0], [(ink::WHITE, head)].into_iter().chain(lines));
    }
    let [effort, miss] = [solver.effort(), solver.worst_miss()].map(|x| x.max(1e-6).log10());
    stage.record("log10 of", &[("the effort", effort), ("the worst miss", miss)]);
}

impl Constraints {
    fn new() -> Result<Self> {
        let (snowman, colors) = snowman();
        let mesh = |part: &Part| {
            shapes::surface(32, 20, |u, v| {
                let spot = part.shape.at([u.fract().into(), v.into()]);
                let (position, normal) = (spot.point.cast(), spot.normal.cast());
                shapes::SurfacePoint { position, normal, uv: Vector2::new(u, v) }
            })
        };
        #[rustfmt::skip]
        let meshes = [
            lathe(10, &[[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [1.0, 1.0], [1.0, 1.0], [0.0, 1.0]]),
            lathe(28, &[[0.0, 0.0], [0.16, 0.0], [0.16, 0.0], [0.16, 0.018], [0.145, 0.032], [0.05, 0.046], [0.0, 0.05]]),
            lathe(24, &[[0.0, -0.05], [0.03, -0.045], [0.043, -0.025], [0.045, 0.025], [0.07, 0.055], [0.095, 0.11], [0.11, 0.18]]),
            shapes::sphere(28),
        ];
        let task = Task {
            show: Show::Lamp,
            watch: false,
            soft: false,
            weight: 1.0,
            hurdle: true,
            restore: true,
            flight: 0.48,
            friction: 0.9,
            strength: 12.0,
            turn: Turn::None,
            thrust: 40.0,
            gait: Gait::Momentum,
            step: 0.05,
            landing: Point3::new(1.3, 0.0, 0.0),
            ball: Point3::new(0.65, 0.15, 0.0),
            finish: Point2::new(10.0, 0.0),
            rock: Point2::new(5.5, -0.3),
            version: Version::default(),
        };
        Ok(Self {
            task,
            begun: None,
            search: Search::Parts(snowman.clone()),
            fault: None,
            due: 0.0,
            clock: 0.0,
            speed: 0.6,
            limit: 1000,
            ghosts: true,
            hand: Point3::new(-1.05, 1.3, 0.1),
            pins: [[-4.0, -1.2], [-2.2, 1.4], [0.0, -1.3], [1.6, 1.2], [4.0, 0.3]]
                .map(Point2::from),
            pieces: snowman.parts.iter().map(mesh).zip(colors).collect(),
            snowman,
            meshes,
            floor: tiled_floor(Point3::origin()),
        })
    }

    fn solver<P: Problem>(&self, problem: P) -> Result<Box<Solver<P>>> {
        let Task { soft, weight, version, .. } = self.task;
        let mut solver =
            if soft { Solver::soft(problem, weight.into()) } else { Solver::new(problem) }?;
        solver.linear = BAND.pick(version);
        Ok(Box::new(solver))
    }

    fn begin(&self) -> Result<Search> {
        let Task { version, hurdle, ball, rock, .. } = self.task;
        let (task, force) = (&self.task, FORCE.pick(version));
        let mut descent = Descent::new(match task.gait {
            Gait::Fixed => Pace::Fixed(task.step.into()),
            Gait::Halving => Pace::Halving,
            Gait::Momentum => Pace::Momentum,
        });
        descent.gradient = GRADIENT.pick(version);
        Ok(match task.show {
            Show::Lamp | Show::Strip => {
                Search::Jump(self.solver(Jump {
                    lamp: Lamp { strength: task.strength.into(), ..Lamp::default() },
                    distance: task.landing.x.into(),
                    somersaults: task.turn as i32,
                    steps: [32, (task.flight / 0.02).round() as usize, 30],
                    friction: task.friction.into(),
                    hurdle:
                        hurdle.then(|| Hurdle {
                            center: ball.xy().coords.cast(),
                            radius: ball.y.into(),
                        }),
                    force,
                    ..Jump::default()
                })?)
            }
            Show::Particle => Search::Trip(self.solver(Trip {
                to: task.finish.coords.cast(),
                steps: 200,
                thrust: Some(task.thrust.into()),
                hurdles: Vec::from_iter(
                    hurdle.then(|| Hurdle { center: rock.coords.cast(), radius: 1.5 }),
                ),
                force,
                ..Trip::default()
            })?),
            Show::Parts => {
                let (abutting, floating_abutting) =
                    (ABUTTING.pick(version), FLOATING.pick(version));
                let formulas = Energies { abutting, floating_abutting, ..Energies::default() };
                let mut model = Assembly { formulas, descent, ..self.snowman.clone() };
                model
                    .constraints
                    .retain(|(wish, _)| task.restore || !matches!(wish, Constraint::Restoring(..)));
                Search::Parts(model)
            }
            Show::Wire => Search::Wire(
                descent,
                (0..BEADS).flat_map(|k| [k as f64 / 4.0 - 4.0, 0.0]).collect(),
            ),
        })
    }

    fn wire_energy(&self) -> impl Fn(&[f64]) -> f64 + use<> {
        let (bending, weight) = (BENDING.pick(self.task.version), f64::from(self.task.weight));
        let pins = self.pins.map(|pin| Point3::new(pin.x, pin.y, 0.0).cast());
        move |xy| {
            let beads: [_; BEADS] =
                std::array::from_fn(|k| Point3::new(xy[2 * k], xy[2 * k + 1], 0.0));
            let held = pins.iter().zip(beads.iter().step_by(SPAN));
            bending(&beads)
                + weight * held.map(|(pin, bead)| point_to_point(*bead, *pin)).sum::<f64>()
        }
    }

    /// Starts again if the task has changed, and makes the iterations that are owed.
    fn work(&mut self) -> Result {
        let made = match &self.search {
            Search::Jump(solver) => solver.iterations(),
            Search::Trip(solver) => solver.iterations(),
            _ => 0,
        };
        let limit = self.limit as usize;
        if self.begun != Some(self.task) || made > limit {
            let ahead = if self.begun.is_none() { 400.0 } else { 4.0 };
            (self.begun, self.fault) = (Some(self.task), None);
            self.due = if self.task.watch { 0.0 } else { ahead };
            self.search = self.begin()?;
        }
        let (count, energy) = (self.due as usize, self.wire_energy());
        self.due = self.due.fract();
        match &mut self.search {
            _ if self.fault.is_some() => {}
            Search::Jump(solver) => _ = solver.solve(count.min(limit - solver.iterations()))?,
            Search::Trip(solver) => _ = solver.solve(count.min(limit - solver.iterations()))?,
            Search::Parts(model) => {
                if let (Constraint::ToFixedPoint(_, point), _) = &mut model.constraints[0] {
                    *point = self.hand.cast();
                }
                let start = self.snowman.energy()?;
                model.solve(2 * count)?;
                if model.energy()? > 1e3 * start {
                    return Err("the energy has risen a thousandfold".into());
                }
            }
            Search::Wire(descent, xy) => {
                for _ in 0..20 * count {
                    if descent.step(&energy, xy)? == Progress::Settled {
                        break;
                    }
                    if energy(xy) > 1e6 {
                        return Err("the energy has passed a million".into());
                    }
                }
            }
        }
        Ok(())
    }

    fn lit(&self, stage: &Stage) -> Frame<'_> {
        let (mut frame, (lights, key)) = (stage.frame(), stage_lights());
        (frame.lights, frame.shadow_lights, frame.samples) =
            (lights.into(), vec![key], Samples::Four);
        frame.draw(&self.floor, Material::matte(Rgb::WHITE)).without_shadow();
        frame
    }

    /// A ghost is all of one colour, and casts no shadow.
    fn add_lamp<'a>(&'a self, frame: &mut Frame<'a>, lamp: &Placed, ghost: Option<Rgb>) {
        let [rod, base, shade, ball] = &self.meshes;
        // It is thinner too, so that the lamp hides it in passing.
        let thin = scaling(Vector3::new(1.0, 1.0, if ghost.is_some() { 0.9 } else { 1.0 }));
        let link = |i: usize| {
            thin * translation(flat(lamp.points[i]).coords)
                * rotation(Vector3::z(), lamp.angles[i] as f32)
        };
        let sized = |at: [f32; 3], size: [f32; 3]| translation(at.into()) * scaling(size.into());
        let mut add = |mesh, place, material: Material<'a>| {
            let faint =
                ghost.map(|color| Material { shading: Shading::Gouraud, ..Material::matte(color) });
            let draw = frame
                .draw(mesh, Material { two_sided: true, ..faint.unwrap_or(material) })
                .at(place);
            if ghost.is_some() {
                draw.without_shadow();
            }
        };
        let (enamel, steel) = (paint(Rgb::new(0.9, 0.3, 0.04)), paint(Rgb::gray(0.65)));
        add(base, link(0), enamel);
        add(shade, link(3), enamel);
        add(
            ball,
            link(3) * sized([0.0, 0.15, 0.0], [0.052; 3]),
            Material::unlit(Rgb::new(1.0, 0.95, 0.7)),
        );
        for i in 1..4 {
            let across = link(i) * rotation(Vector3::x(), FRAC_PI_2);
            let half = if i == 3 { 0.055 } else { 0.04 };
            add(
                rod,
                across * sized([0.0, -half, 0.0], [0.026, 2.0 * half, 0.026]),
                if i == 3 { steel } else { enamel },
            );
            for x in [-0.014, 0.014].into_iter().filter(|_| i < 3) {
                let length = (lamp.points[i + 1] - lamp.points[i]).norm() as f32;
                add(rod, link(i) * sized([x, 0.0, 0.0], [0.008, length, 0.018]), steel);
            }
        }
        if ghost.is_none() {
            let [neck, mouth] = [3, 4].map(|i| flat(lamp.points[i]));
            let (color, attenuation) = (Rgb::new(6.0, 4.6, 2.2), Attenuation::new(1.0, 0.0, 0.7));
            frame.lights.push(Light::spot(
                PointLight { color, position: mouth, attenuation },
                mouth - neck,
                1.0,
                5.0,
            ));
        }
    }

    fn draw_lamp(&self, stage: &mut Stage, solver: &Solver<Jump>) -> Result {
        let (jump, mut frame) = (solver.problem(), self.lit(stage));
        let (sample, pose) = pose_at(solver, self.clock);
        let now = jump.lamp.place(&pose).ok_or("a pose needs six numbers")?;
        self.add_lamp(&mut frame, &now, None);
        let all: Vec<_> = solver.poses().filter_map(|pose| jump.lamp.place(pose)).collect();
        let [off, air, _] = jump.steps;
        for k in [off - 11, off + 3, off + air - 3, off + air + 9] {
            if self.ghosts {
                self.add_lamp(&mut frame, &all[k], Some(Rgb::new(0.05, 0.1, 0.22)));
            }
        }
        if self.task.hurdle {
            let place =
                translation(self.task.ball.coords) * scaling(Vector3::repeat(self.task.ball.y));
            frame.draw(&self.meshes[3], paint(ink::GREEN)).at(place);
        }
        stage.render(&frame)?;

        let overlay = stage.overlay(stage.size().rect(), stage.camera);
        for (k, placed) in all.iter().enumerate().filter(|_| self.ghosts) {
            let color = if jump.in_the_air(k) { ink::YELLOW } else { ink::GRAY };
            overlay.dot(flat(jump.lamp.center_of_mass(placed)), color, 2.2);
        }
        if let Some((_, [ground, ..], _)) = instant(solver, sample).filter(|_| self.ghosts) {
            overlay.arrow(
                flat(now.points[0]),
                flat(now.points[0] + ground.force * 0.01),
                ink::WHITE,
                2.5,
            );
        }
        report(stage, &overlay, solver, "");
        Ok(())
    }

    /// The jump as a strip of film, with the force that the base needs from outside.
    fn draw_strip(&self, stage: &mut Stage, solver: &Solver<Jump>) {
        let (jump, last) = (solver.problem(), solver.poses().len() - 1);
        let (spread, size) = (0.042, stage.size());
        let width = spread * last as f32 + jump.distance.max(0.0) as f32;
        let split =
            if size.height() < 400 { size.height() } else { size.height() * 11 / 20 } as i32;
        let sheet = stage.sheet(
            Rect { bottom: split, ..size.rect() },
            [width / 2.0, 0.85],
            [width / 2.0 + 0.3, 0.95],
        );
        sheet.line([-9.0, 0.0], [19.0, 0.0], ink::GRAY, 1.5);
        let each: Vec<_> = (0..=last).filter_map(|k| instant(solver, k)).collect();
        for (k, (placed, [ground, ..], _)) in each.iter().enumerate().step_by(5) {
            let at = |point: Vector2<f64>| flat(point) + Vector3::x() * (spread * k as f32);
            let color = if jump.in_the_air(k) { ink::ORANGE } else { ink::BLUE };
            let [foot, ankle, knee, neck, mouth] = placed.points;
            let side = |i: usize, size: f64| {
                Vector2::new(placed.angles[i].cos(), placed.angles[i].sin()) * size
            };
            sheet.path([ankle, knee, neck].map(at), color, 2.5);
            sheet.polygon([foot - side(0, 0.16), foot + side(0, 0.16), ankle].map(at), color);
            let (narrow, wide) = (side(3, 0.03), side(3, 0.11));
            sheet.polygon(
                [neck - narrow, neck + narrow, mouth + wide, mouth - wide].map(at),
                color * 0.6,
            );
            if !jump.supported(k) && ground.force.norm() > 0.1 {
                sheet.arrow(
                    at(foot),
                    at(foot + ground.force.cap_magnitude(14.0) * 0.06),
                    ink::RED,
                    3.0,
                );
            }
        }
        report(stage, &sheet, solver, "");
        if split < size.height() as i32 {
            let sheet = stage.sheet(
                Rect { top: split, ..size.rect() },
                [width / 2.0, 0.25],
                [width / 2.0 + 0.3, 0.7],
            );
            sheet.line([0.0, 0.0], [width, 0.0], ink::GRAY, 1.0);
            let place = |k: usize, y: f64| [width * k as f32 / last as f32, y as f32];
            let push = each.iter().enumerate().map(|(k, one)| place(k, one.1[0].force.y / 60.0));
            sheet.path(push, ink::WHITE, 2.5);
            sheet.label([0.0, 0.8], [1.0, 0.0], "the push from below, against time", ink::WHITE);
            for (j, (name, color)) in [
                ("lower motor", ink::GREEN),
                ("middle motor", ink::PINK),
                ("head motor", ink::YELLOW),
            ]
            .into_iter()
            .enumerate()
            {
                sheet.path(
                    each.iter().enumerate().map(|(k, one)| place(k, one.2[j] / 12.0)),
                    color,
                    1.8,
                );
                sheet.label([width, 0.8 - 0.13 * j as f32], [-1.0, 0.0], name, color);
            }
        }
    }

    fn draw_particle(&self, stage: &mut Stage, solver: &Solver<Trip>) {
        let (trip, sheet) =
            (solver.problem(), stage.sheet(stage.size().rect(), [5.0, 1.0], [6.2, 3.2]));
        sheet.paper(1.0);
        for Hurdle { center, radius } in &trip.hurdles {
            sheet.dot(flat(*center), ink::GRAY * 0.25, *radius as f32 * sheet.points_per_unit());
        }
        let place = |pose: &[f64]| flat(Vector2::from_column_slice(pose));
        let jet = |k| solver.around(k).and_then(|poses| trip.jet(poses)).unwrap_or_default();
        sheet.path(solver.poses().map(place), ink::BLUE, 2.5);
        for (k, pose) in solver.poses().enumerate().step_by(10) {
            sheet.arrow(
                place(pose),
                place(pose) + flat(jet(k)).coords * 0.14,
                ink::ORANGE * 0.8,
                2.0,
            );
            sheet.dot(place(pose), ink::BLUE, 5.0);
            sheet.ring(flat(trip.exact_place(k as f64 * trip.step())), ink::WHITE, 8.0, 1.2);
        }
        let (sample, pose) = pose_at(solver, self.clock);
        let (at, flame) = (place(&pose), flat(jet(sample)).coords);
        let across = Vector3::z().cross(&unit(flame)) * 0.13;
        sheet.polygon([at - across, at + across, at - flame * 0.07], ink::YELLOW);
        sheet.dot(at, ink::WHITE, 12.0);
        sheet.label(self.task.finish - Vector2::y() * 0.1, [0.0, -1.0], "finish", ink::WHITE);
        let key = [
            (ink::ORANGE, "arrows: the jet's force"),
            (ink::WHITE, "rings: exact, with nothing in the way"),
        ];
        sheet.readout([-1.0, -1.0], key.map(|(color, text)| (color, text.into())));
        report(stage, &sheet, solver, &format!("   exact {:.3}", trip.exact_fuel()));
    }

    fn draw_parts(&self, stage: &mut Stage, model: &Assembly) -> Result {
        let panes: Vec<_> = stage.size().rect().grid(2, 1).collect();
        for (model, pane, start) in [(model, panes[1], false), (&self.snowman, panes[0], true)] {
            let mut frame = self.lit(stage);
            for (part, (mesh, color)) in model.parts.iter().zip(&self.pieces).skip(1) {
                let turn = rotation(part.turn.cast(), part.turn.norm() as f32);
                let place = translation(part.position.cast()) * turn * scaling(part.scale().cast());
                frame.draw(mesh, paint(*color)).at(place);
            }
            stage.render_in(pane, &frame)?;
            let overlay = stage.overlay(pane, stage.camera);
            let spot = |&(part, uv): &(usize, _)| model.parts[part].at(uv).point;
            for (constraint, _) in &model.constraints {
                let (from, to) = match constraint {
                    Constraint::ToFixedPoint(a, _) => (spot(a), self.hand.cast()),
                    Constraint::PointToPoint(a, b) | Constraint::Abutting(a, b) => {
                        (spot(a), spot(b))
                    }
                    Constraint::Floating(a, b) | Constraint::FloatingAbutting(a, b) => {
                        // A few steps of Newton's method find a point of the surface to aim at.
                        let nearer = |at: Point3<f64>, _| {
                            let level = model.parts[*b].level(at);
                            at - level.gradient * level.value / level.gradient.norm_squared()
                        };
                        (spot(a), (0..5).fold(spot(a), nearer))
                    }
                    _ => continue,
                };
                let kind = KINDS.iter().find(|kind| kind.0 == constraint.name());
                if let Some(&(_, color)) = kind.filter(|_| (to - from).norm() > 0.02) {
                    overlay.arrow(from.cast::<f32>(), to.cast::<f32>(), color, 2.0);
                }
            }
            let mut lines = KINDS.map(|(name, color)| (color, name.into())).to_vec();
            if !start {
                let unmet = model.unmet(0.01)?;
                lines = complaints(&unmet, false);
                lines.insert(0, (ink::WHITE, format!("energy {:.2e}", model.energy()?)));
                let arms = model.parts.iter().filter(|part| part.freedom == Freedom::Elastic);
                let lengths: Vec<_> = arms.map(|arm| format!("× {:.2}", arm.scale().y)).collect();
                lines.insert(1, (ink::WHITE, format!("arms {}", lengths.join(" and "))));
            }
            overlay.readout([-1.0, if start { -1.0 } else { 1.0 }], lines);
        }
        stage.record("log10 of", &[("the energy", model.energy()?.abs().max(1e-16).log10())]);
        Ok(())
    }

    /// The wire's energy is a quadratic, so its lowest point solves one banded system for each axis.
    fn exact_wire(&self) -> Option<Vec<[f32; 2]>> {
        let (mut matrix, weight) = (Band::new(BEADS, 2), f64::from(self.task.weight));
        let (second, mut pulls) = ([1.0, -2.0, 1.0], [[0.0; BEADS]; 2]);
        for k in 0..BEADS - 2 {
            for (i, j) in [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)] {
                *matrix.get_mut(k + i, k + j)? += second[i] * second[j];
            }
        }
        for (k, pin) in (0..).step_by(SPAN).zip(self.pins) {
            *matrix.get_mut(k, k)? += weight;
            (0..2).for_each(|axis| pulls[axis][k] = weight * f64::from(pin[axis]));
        }
        let [xs, ys] = pulls.map(|pull| solve_banded(&matrix, &pull));
        Some(xs?.into_iter().zip(ys?).map(|(x, y)| [x as f32, y as f32]).collect())
    }

    fn draw_wire(&self, stage: &mut Stage, xy: &[f64]) {
        let sheet = stage.sheet(stage.size().rect(), [0.0, 0.2], [5.1, 2.4]);
        sheet.paper(0.5);
        let beads: Vec<_> = xy.chunks(2).map(|p| Point2::new(p[0] as f32, p[1] as f32)).collect();
        sheet.path(beads.iter().copied(), ink::BLUE, 4.0);
        beads.iter().for_each(|&bead| sheet.dot(bead, ink::BLUE, 6.0));
        self.exact_wire().into_iter().flatten().for_each(|at| sheet.ring(at, ink::WHITE, 8.5, 1.0));
        for (&pin, &bead) in self.pins.iter().zip(beads.iter().step_by(SPAN)) {
            sheet.line(pin, bead, ink::ORANGE, 3.0);
            sheet.dot(pin, ink::ORANGE, 8.0);
            let miss = format!("missed by {:.3}", (pin - bead).norm());
            let side = (pin.y - bead.y).signum();
            sheet.label(pin + Vector2::y() * 0.08 * side, [0.0, side], miss, ink::ORANGE);
        }
        let energy = self.wire_energy()(xy);
        sheet.readout(
            [-1.0, 1.0],
            [(ink::WHITE, format!("energy {energy:.4}   rings: the exact least"))],
        );
        stage.record("log10 of", &[("the energy", energy.max(1e-16).log10())]);
    }
}

impl Demo for Constraints {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::*;
        let task = &mut self.task;
        let mut controls = vec![
            Control::choice("show", &mut task.show, &[Lamp, Strip, Parts, Wire, Particle]).key('m'),
            Control::switch("watch", &mut task.watch)
                .key('w')
                .help("Search slowly, from the first guess"),
            Control::switch("hurdle", &mut task.hurdle).key('b').help("Put something in the way"),
            Control::switch("ghosts", &mut self.ghosts)
                .key('g')
                .help("Other moments, the centre of mass and the ground's push"),
            Control::switch("restore", &mut task.restore).help("The arms wish to keep their shape"),
            Control::switch("soft", &mut task.soft)
                .help("Only charge for a miss: never move the targets"),
            Control::slider("weight", &mut task.weight, 0.001..=100.0).help("Of a soft constraint"),
            Control::slider("flight", &mut task.flight, 0.2..=0.8).help("Seconds in the air"),
            Control::slider("friction", &mut task.friction, 0.05..=1.5),
            Control::slider("strength", &mut task.strength, 1.0..=20.0).help("Of a motor, in N m"),
            Control::choice("turn", &mut task.turn, &[Turn::None, Turn::Forwards, Turn::Backwards]),
            Control::slider("thrust", &mut task.thrust, 5.0..=40.0).help("The jet's limit, in N"),
            Control::count("iterations", &mut self.limit, 0..=1000)
                .help("Stop the search after this many"),
            Control::slider("speed", &mut self.speed, 0.0..=3.0).help("Of the replay"),
            Control::choice("pace", &mut task.gait, &[Gait::Fixed, Gait::Halving, Gait::Momentum]),
            Control::slider("step", &mut task.step, 0.001..=1.0).help("The h of the fixed pace"),
            Control::handle("landing", &mut task.landing),
            Control::handle("ball", &mut task.ball),
            Control::handle("hand", &mut self.hand),
            Control::flat_handle("finish", &mut task.finish),
            Control::flat_handle("rock", &mut task.rock),
            Control::version(
                &mut task.version,
                &[&ABUTTING, &FLOATING, &BENDING, &GRADIENT, &FORCE, &BAND],
            ),
        ];
        controls.extend(
            PINS.into_iter().zip(&mut self.pins).map(|(name, pin)| Control::flat_handle(name, pin)),
        );
        controls
    }

    fn camera(&self) -> Camera {
        let (eye, target, fov) = match self.task.show {
            Show::Parts => ([0.4, 2.6, 8.0], [0.1, 1.05, 0.0], 0.58),
            _ => ([1.15, 1.15, 3.9], [0.66, 0.5, 0.0], 0.39),
        };
        Camera { lens: Lens::Perspective { fov }, ..Camera::looking_at(eye, target) }
    }

    fn reset(&mut self) {
        // The replay begins at the top of the jump.
        (self.begun, self.clock) = (None, 0.64 + self.task.flight / 2.0);
    }

    fn step(&mut self, dt: f32) {
        self.clock = (self.clock + dt * self.speed) % 3600.0;
        self.due += if self.task.watch { 0.5 } else { 2.0 };
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        let task = &mut self.task;
        task.landing = Point3::new(task.landing.x.clamp(-1.5, 2.5), 0.0, 0.0);
        task.ball = Point3::new(task.ball.x.clamp(-1.5, 2.5), task.ball.y.clamp(0.04, 0.3), 0.0);
        for point in self.pins.iter_mut().chain([&mut task.finish, &mut task.rock]) {
            *point = point.map(|c| c.clamp(-20.0, 20.0));
        }
        self.hand = self.hand.map(|c| c.clamp(-4.0, 4.0));

        let task = self.task;
        let [lamp, strip, parts, wire, particle] =
            [Show::Lamp, Show::Strip, Show::Parts, Show::Wire, Show::Particle]
                .map(|show| show == task.show);
        let uses: [(&[&'static str], bool); 12] = [
            (&["flight", "friction", "strength", "turn"], lamp || strip),
            (&["hurdle", "soft", "iterations"], !parts && !wire),
            (&["weight"], wire || task.soft && !parts),
            (&["ghosts", "landing"], lamp),
            (&["ball"], lamp && task.hurdle),
            (&["speed"], lamp || particle),
            (&["pace"], parts || wire),
            (&["step"], (parts || wire) && task.gait == Gait::Fixed),
            (&["hand", "restore"], parts),
            (&PINS, wire),
            (&["thrust", "finish"], particle),
            (&["rock"], particle && task.hurdle),
        ];
        uses.iter().filter(|(_, used)| !used).for_each(|(names, _)| stage.hide_controls(names));

        if let Err(why) = self.work() {
            self.fault = Some(format!("The search has stopped: {why}."));
        }
        if let Some(fault) = &self.fault {
            stage.offer_reset(fault);
        }
        match &self.search {
            Search::Jump(solver) if strip => self.draw_strip(stage, solver),
            Search::Jump(solver) => self.draw_lamp(stage, solver)?,
            Search::Trip(solver) => self.draw_particle(stage, solver),
            Search::Parts(model) => self.draw_parts(stage, model)?,
            Search::Wire(_, xy) => self.draw_wire(stage, xy),
        }
        Ok(())
    }
}

//! Chapter 23: bodies that rest, slide, roll and pile up, with a switch for each of the solver's techniques.

use std::f32::consts::{FRAC_PI_4, TAU};

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::{body_color, marked_mesh, stage_lights, tiled_floor};
use rasterbook::math::quaternion::UnitQuaternion;
use rasterbook::prelude::*;
use rasterbook::sim::collision::Shape;
use rasterbook::sim::rigid::turn_by;
use rasterbook::sim::world::{Body, BodyId, Formulas, Technique, World};

#[path = "../chapters/23-contact/mod.rs"]
mod chapter;
use chapter::{FRICTION_IMPULSE, LEAST_SPEED, NORMAL_IMPULSE};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 23,
    id: "contact",
    title: "Contact and friction",
    summary: "A thousand bodies pour into a bowl, and come to rest. Drag any of them, and press M for other scenes.",
    presets: &[
        Preset::new("pile", "Balls, boxes and hulls in a concave mesh", &[]),
        Preset::new("ramps", "Stick, slide or roll, beside the exact answer", &["scene=ramps"]),
        Preset::new("slide", "Friction is the same in every direction", &["scene=slide"]),
        Preset::new("manifold", "Four points carry a face", &["scene=manifold"]),
        Preset::new("dominoes", "Each wakes the next", &["scene=dominoes"]),
        Preset::new("wall", "A wall to knock down", &["scene=wall"]),
        Preset::new("tower", "Each box carries all those above", &["scene=tower"]),
        Preset::new("shots", "Fast balls, a thin wall and a row that bounces", &["scene=shots"]),
        Preset::new("overlap", "Bodies that start in one place part gently", &["scene=overlap"]),
        Preset::new("one-substep", "The tower sags and falls", &["scene=tower", "substeps=1"]),
        Preset::new("cold", "With no warm start, it buckles", &["scene=tower", "warm-start=off"]),
        Preset::new(
            "rigid",
            "With no softness, it shakes itself down",
            &["scene=tower", "storeys=12", "substeps=2", "soft=off"],
        ),
        Preset::new("unrelaxed", "The push is never taken out", &["scene=overlap", "relax=off"]),
        Preset::new(
            "blind",
            "With no look ahead, shots tunnel",
            &["scene=shots", "look-ahead=off"],
        ),
        Preset::new(
            "forgetful",
            "With new points in every step, it sways and falls",
            &["scene=tower", "storeys=30", "keep-manifolds=off", "sleep=off"],
        ),
        Preset::new(
            "sleepless",
            "Every domino is solved in every step",
            &["scene=dominoes", "sleep=off"],
        ),
        Preset::new("plain", "The same pile, one contact at a time", &["wide=off"]),
    ],
    start: || Ok(Box::new(Contacts::new())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Scene {
    Pile,
    Ramps,
    Slide,
    Manifold,
    Dominoes,
    Wall,
    Tower,
    Shots,
    Overlap,
}

type V = Vector3<f32>;

const DT: f32 = 1.0 / 60.0;
const G: f32 = 9.81;
const WOOD: f32 = 600.0;
const STONE: Rgb = Rgb::new(0.14, 0.16, 0.22);
/// How far a body can go down its ramp, and the speed of the one that is nudged.
const RUN: f32 = 5.0;
const NUDGE: f32 = 0.5;
const LANES: [&str; 4] = ["block at rest", "nudged block", "ball", "block of ice"];
/// The blocks of the scene `slide` start this far from the middle, at this speed.
const RING: f32 = 1.0;
const LAUNCH: f32 = 5.0;

/// What a run starts from. A change to any of it starts a new one.
#[derive(Clone, Copy, PartialEq)]
struct Setup {
    scene: Scene,
    bodies: u32,
    storeys: u32,
    slope: f32,
    sticking: f32,
    sliding: f32,
    twist: f32,
    overhang: f32,
    skip: f32,
    version: Version,
}

impl Setup {
    /// The tilt of the ramps, and where the body in a lane starts.
    fn ramp(&self, lane: usize) -> (UnitQuaternion<f32>, V) {
        let tilt = turn_by(V::z() * -self.slope.to_radians());
        let foot = V::new(2.4, 0.02, 1.1 * lane as f32 - 1.65);
        (tilt, foot + tilt * V::new(-RUN - 0.4, 0.25, 0.0))
    }

    /// The static and the kinetic coefficient. The second cannot be the greater.
    fn friction(&self) -> [f32; 2] {
        [self.sticking, self.sliding.min(self.sticking)]
    }

    /// How far the body in a lane should have gone.
    fn exact_run(&self, lane: usize, t: f32) -> f32 {
        let ((sin, cos), [sticking, sliding]) =
            (self.slope.to_radians().sin_cos(), self.friction());
        let (speed, gain) = match lane {
            0 if sin <= sticking * cos => (0.0, 0.0),
            1 => (NUDGE, G * (sin - sliding * cos)),
            2 if 2.0 * sin <= 7.0 * sticking * cos => (0.0, G * sin * 5.0 / 7.0),
            3 => (0.0, G * sin),
            _ => (0.0, G * (sin - sliding * cos)),
        };
        let t = if gain < 0.0 { t.min(-speed / gain) } else { t };
        speed * t + gain * t * t / 2.0
    }
}

/// A world, and how to draw it.
#[derive(Default)]
struct Set {
    world: World,
    /// Each shape, and its mesh.
    meshes: Vec<(Shape, Mesh)>,
    /// Each body that is drawn, the index of its mesh, and its colour.
    shown: Vec<(BodyId, usize, Rgb)>,
}

impl Set {
    fn add(&mut self, body: Body, color: Rgb) -> Result {
        let shape = body.shape();
        let mesh = self.meshes.iter().position(|(known, _)| known == shape).unwrap_or_else(|| {
            self.meshes.push((shape.clone(), marked_mesh(shape)));
            self.meshes.len() - 1
        });
        self.shown.push((self.world.add(body)?, mesh, color));
        Ok(())
    }

    fn new(setup: &Setup) -> Result<Self> {
        let mut set = Self::default();
        let floor = slab([600.0, 1.0, 600.0])?.at([0.0, -0.5, 0.0]);
        set.world.add(floor.friction(if setup.scene == Scene::Slide {
            setup.sliding
        } else {
            0.5
        }))?;
        match setup.scene {
            Scene::Pile => set.pile(setup.bodies),
            Scene::Ramps => set.ramps(setup),
            Scene::Slide => (0..16).try_for_each(|k| {
                let turn = turn_by(V::y() * TAU * k as f32 / 16.0);
                let body = block([0.34, 0.16, 0.26])?.turned(turn).friction(setup.sliding);
                let body = body.at(turn * V::new(RING, 0.08, 0.0)).moving(turn * V::x() * LAUNCH);
                set.add(body, body_color(k % 4))
            }),
            Scene::Manifold => {
                set.add(slab([2.0, 0.6, 2.0])?.at([0.0, 0.3, 0.0]), ink::ORANGE * 0.25)?;
                let top =
                    block([2.0, 0.4, 2.0])?.turned(turn_by(V::y() * setup.twist.to_radians()));
                set.add(top.at([setup.overhang, 0.8, 0.0]), ink::BLUE)
            }
            Scene::Dominoes => set.dominoes(),
            Scene::Wall => set.wall(),
            Scene::Tower => (0..setup.storeys as usize).try_for_each(|k| {
                let place = V::new(0.02 * (2.4 * k as f32).sin(), 0.25 + 0.5 * k as f32, 0.0);
                set.add(block([0.5; 3])?.at(place), body_color(k))
            }),
            Scene::Shots => set.shots(),
            Scene::Overlap => {
                let shapes = assortment(0.36)?;
                (0..18).try_for_each(|k| {
                    let body = Body::new(shapes[k % 3].clone(), WOOD)?.turned(askew(k));
                    set.add(body.at(askew(k) * V::x() * 0.25 + V::y() * 0.55), body_color(k))
                })
            }
        }?;
        Ok(set)
    }

    fn pile(&mut self, count: u32) -> Result {
        let (bowl, shapes) = (bowl()?, assortment(0.16)?);
        let scenery = Shape::scenery(&bowl)?;
        self.meshes.push((scenery.clone(), bowl.with_made_normals(0.7)));
        self.meshes.push((shapes[0].clone(), coarse_ball(0.16)?));
        self.add(Body::fixed(scenery), STONE)?;
        // Each layer is laid out like the seeds of a sunflower.
        (0..count as usize).try_for_each(|k| {
            let (layer, seed) = (k / 32, (k % 32) as f32);
            let around = turn_by(V::y() * (2.4 * seed + layer as f32));
            let place = around * V::new(0.28 * (seed + 0.5).sqrt(), 1.6 + 0.42 * layer as f32, 0.0);
            let body = Body::new(shapes[k % 3].clone(), WOOD)?.turned(askew(k)).at(place);
            self.add(body.moving([0.0, -2.0, 0.0]), body_color(k % 3 + k % 2 * 2))
        })
    }

    fn ramps(&mut self, setup: &Setup) -> Result {
        let mut riders = Vec::new();
        for lane in 0..LANES.len() {
            let (tilt, start) = setup.ramp(lane);
            let [sticking, sliding] = if lane == 3 { [0.0; 2] } else { setup.friction() };
            let put = |body: Body, offset: V| {
                body.turned(tilt).at(start + tilt * offset).frictions(sticking, sliding)
            };
            self.add(
                put(slab([RUN + 0.9, 0.12, 0.75])?, V::new(RUN / 2.0 - 0.05, -0.31, 0.0)),
                STONE,
            )?;
            let top = start + tilt * V::new(-0.2, -0.35, 0.0);
            self.add(slab([0.12, top.y.max(0.01), 0.6])?.at([top.x, top.y / 2.0, top.z]), STONE)?;
            riders.push(match lane {
                2 => put(Body::new(Shape::sphere(0.25)?, WOOD)?, V::zeros()),
                _ => put(block([0.7, 0.3, 0.5])?, V::y() * -0.1)
                    .moving(tilt * V::x() * NUDGE * f32::from(lane == 1)),
            });
        }
        riders.into_iter().enumerate().try_for_each(|(lane, body)| self.add(body, lane_color(lane)))
    }

    fn dominoes(&mut self) -> Result {
        let (domino, mut angle) = (block([0.4, 0.8, 0.1])?.friction(0.3), 0.0);
        for k in 0..90 {
            let (radius, around) = (4.0 - 0.14 * angle, turn_by(V::y() * (angle - 2.6)));
            let body = domino.clone().turned(around).at(around * V::new(radius, 0.4, 0.0));
            let push = around * V::x() * if k == 0 { -5.0 } else { 0.0 };
            self.add(body.spinning(push), body_color(k / 6))?;
            angle += 0.48 / radius;
        }
        Ok(())
    }

    fn wall(&mut self) -> Result {
        let (whole, half) = (block([0.6, 0.3, 0.3])?, block([0.29, 0.3, 0.3])?);
        for row in 0..12 {
            for k in 0..10 + row % 2 {
                let x = 0.62 * (k as f32 - 4.5 - (row % 2) as f32 / 2.0);
                let brick = if x.abs() > 3.0 { &half } else { &whole };
                let color =
                    lerp(body_color(0), body_color(2), ((7 * k + 3 * row) % 5) as f32 / 9.0);
                self.add(
                    brick.clone().at([x.clamp(-2.945, 2.945), 0.15 + 0.3 * row as f32, 0.0]),
                    color,
                )?;
            }
        }
        let ball = Body::new(Shape::sphere(0.55)?, 2500.0)?;
        self.add(ball.at([-1.6, 0.8, -7.0]).moving([1.6, 4.6, 8.5]), body_color(1))
    }

    fn shots(&mut self) -> Result {
        let ball = Body::new(Shape::sphere(0.2)?, WOOD)?;
        self.add(slab([0.04, 1.6, 3.0])?.at([2.0, 0.8, -0.8]), STONE)?;
        for (k, speed) in [30.0, 60.0, 120.0].into_iter().enumerate() {
            // Each is halfway through a step when it arrives.
            let place = [2.0 - speed * DT * 8.5, 1.2, 0.9 * k as f32 - 1.7];
            self.add(ball.clone().at(place).moving([speed, 0.0, 0.0]), body_color(k))?;
        }
        (0..5).try_for_each(|k| {
            let (x, speed) = if k == 0 { (-3.0, 3.0) } else { (0.4 * k as f32 - 1.5, 0.0) };
            let ball = ball.clone().friction(0.0).restitution(1.0);
            self.add(
                ball.at([x, 0.3, 1.7]).moving([speed, 0.0, 0.0]),
                body_color(3 + usize::from(k == 0)),
            )
        })?;
        self.add(slab([7.0, 0.1, 0.5])?.at([0.0, 0.05, 1.7]).friction(0.0), STONE)
    }
}

fn block(size: [f32; 3]) -> Result<Body> {
    Ok(Body::new(Shape::cuboid(size)?, WOOD)?)
}

fn slab(size: [f32; 3]) -> Result<Body> {
    Ok(Body::fixed(Shape::cuboid(size)?))
}

/// A ball of this radius, a box, and a hull like a cut gem.
fn assortment(radius: f32) -> Result<[Shape; 3]> {
    let corner = |k: u8| {
        let (out, up) = if k < 4 {
            (0.7, 0.7)
        } else if k < 8 {
            (1.2, 0.1)
        } else {
            (0.0, -1.1)
        };
        let around = turn_by(V::y() * FRAC_PI_4 * f32::from(2 * k + k / 4));
        Point3::from(around * V::new(out, up, 0.0) * radius)
    };
    let gem = Shape::hull(&(0..9).map(corner).collect::<Vec<_>>())?;
    Ok([Shape::sphere(radius)?, Shape::cuboid(V::new(1.7, 1.2, 1.4) * radius)?, gem])
}

fn coarse_ball(radius: f32) -> Result<Mesh> {
    let unit = shapes::icosphere(1);
    let ball = Mesh::new(unit.positions().iter().map(|p| p * radius), unit.triangles().to_vec())?;
    Ok(ball.with_normals(unit.positions().iter().map(|p| p.coords))?)
}

/// A bowl with a hump in the middle, as on a lathe.
fn bowl() -> Result<Mesh> {
    const SIDES: u32 = 28;
    let profile =
        [[0.0, 1.2], [1.3, 0.2], [2.6, 0.25], [3.6, 0.8], [4.2, 1.7], [4.4, 1.7], [3.9, 0.0]];
    let ring = |[out, up]: [f32; 2]| {
        (0..=SIDES).map(move |k| {
            turn_by(V::y() * TAU * (k % SIDES) as f32 / SIDES as f32) * Point3::new(out, up, 0.0)
        })
    };
    let n = SIDES + 1;
    let cells = (0..n * (profile.len() as u32 - 1)).filter(|k| k % n < SIDES);
    let triangles: Vec<_> =
        cells.flat_map(|k| [[k, k + n, k + n + 1], [k, k + n + 1, k + 1]]).collect();
    Ok(Mesh::new(profile.into_iter().flat_map(ring), triangles)?)
}

/// An orientation that is unlike its neighbours'. It uses no sine, whose last bit differs between
/// systems: a pile would magnify that.
fn askew(k: usize) -> UnitQuaternion<f32> {
    turn_by(V::new(1.27, 2.19, 3.41).map(|rate| rate * k as f32 % 4.0 - 2.0))
}

fn lane_color(lane: usize) -> Rgb {
    [ink::ORANGE, ink::PINK, ink::GREEN, ink::BLUE][lane]
}

struct Contacts {
    setup: Setup,
    technique: Technique,
    forces: bool,
    set: Set,
    begun: Option<Setup>,
    fault: Option<String>,
    /// Seconds since the bodies were set out, and whether the reader has since taken hold of one.
    time: f32,
    handled: bool,
    /// What a step has lately cost.
    milliseconds: f32,
    /// Where the moving bodies have been, in the scene `slide`.
    trails: Vec<Vec<Point3<f32>>>,
    floor: Mesh,
}

impl Contacts {
    fn new() -> Self {
        Self {
            setup: Setup {
                scene: Scene::Pile,
                bodies: 1000,
                storeys: 16,
                slope: 27.0,
                sticking: 0.6,
                sliding: 0.5,
                twist: 40.0,
                overhang: 0.3,
                skip: 0.0,
                version: Version::default(),
            },
            technique: Technique::default(),
            forces: false,
            set: Set::default(),
            begun: None,
            fault: None,
            time: 0.0,
            handled: false,
            milliseconds: 0.0,
            trails: Vec::new(),
            floor: tiled_floor(Point3::origin()),
        }
    }

    fn set_out(&mut self) {
        (self.time, self.handled, self.fault, self.trails) = (0.0, false, None, Vec::new());
        match Set::new(&self.setup) {
            Ok(set) => self.set = set,
            Err(why) => self.fault = Some(why.to_string()),
        }
    }

    fn advance(&mut self, dt: f32) {
        if self.fault.is_some() {
            return;
        }
        let version = self.setup.version;
        let formulas = (version != Version::default()).then(|| Formulas {
            normal: NORMAL_IMPULSE.pick(version),
            friction: FRICTION_IMPULSE.pick(version),
            least_speed: LEAST_SPEED.pick(version),
        });
        let (world, start) = (&mut self.set.world, rasterbook::app::stopwatch());
        world.technique = Technique { formulas, ..self.technique };
        self.fault = world.step(dt).err().map(|why| format!("It cannot go on: {why}"));
        self.milliseconds +=
            0.1 * ((rasterbook::app::stopwatch() - start) as f32 * 1e3 - self.milliseconds);
        (self.time, self.handled) = (self.time + dt, self.handled || world.hand().is_some());
        if self.setup.scene == Scene::Slide && !self.handled {
            self.trails.push(self.moving().map(Body::origin).collect());
        }
    }

    fn restart_if_changed(&mut self) {
        if self.begun != Some(self.setup) {
            self.reset();
        }
    }

    fn moving(&self) -> impl Iterator<Item = &Body> {
        self.set.world.bodies().map(|(_, body)| body).filter(|body| !body.is_fixed())
    }

    /// Each point of contact, with an arrow for its force. A point that carries nothing is a ring.
    fn draw_forces(&self, sheet: &Sketch) {
        let points: Vec<_> = self.set.world.contacts().collect();
        let greatest = points.iter().map(|point| point.load).fold(1.0, f32::max);
        let close = self.setup.scene == Scene::Manifold;
        let (scale, size) = if close { (3e-4, 6.0) } else { (0.9 / greatest, 2.0) };
        // In a pile, only the points that carry most can be made out.
        let least = if points.len() > 2000 { 0.15 * greatest } else { 0.0 };
        for point in points.iter().filter(|point| point.load >= least) {
            let at = point.position;
            if point.load == 0.0 {
                sheet.ring(at, ink::WHITE, size, 1.0);
                continue;
            }
            let tip = at + point.normal * point.load * scale;
            sheet.arrow(at, tip, ink::YELLOW, 1.0 + size / 2.0);
            if point.friction.norm() * scale > 0.03 {
                sheet.arrow(at, at + point.friction * scale, ink::RED, 1.0 + size / 2.0);
            }
            sheet.dot(at, ink::WHITE, size);
            if close {
                sheet.label(tip, [0.0, 1.0], format!("{:.0} N", point.load), ink::YELLOW);
            }
        }
    }

    /// Marks where each body should be, for as long as that is on its ramp.
    fn compare_ramps(&self, stage: &mut Stage, sheet: &Sketch) -> Vec<(Rgb, String)> {
        let mut lines =
            vec![(ink::WHITE, format!("{:14}{:>9}{:>8}", "metres gone", "computed", "exact"))];
        let mut errors = Vec::new();
        for (lane, body) in self.moving().enumerate() {
            let ((tilt, start), name) = (self.setup.ramp(lane), LANES[lane]);
            let gone = (body.origin().coords - start).dot(&(tilt * V::x()));
            let exact = self.setup.exact_run(lane, self.time);
            let figures = if exact <= RUN && !self.handled {
                sheet.ring(
                    Point3::from(
                        start + tilt * V::new(exact, if lane == 2 { 0.0 } else { -0.1 }, 0.0),
                    ),
                    ink::WHITE,
                    7.0,
                    2.0,
                );
                errors.push((name, f64::from(gone - exact) * 1e3));
                format!("{:9.3}{exact:8.3}", gone.max(0.0))
            } else {
                errors.push((name, f64::NAN));
                format!("{:>17}", "off the ramp")
            };
            lines.push((lane_color(lane), format!("{name:14}{figures}")));
            stage.ink_curve(name, lane_color(lane));
        }
        stage.record("Error down the ramp (mm)", &errors);
        lines
    }

    /// Draws the paths, and the circle on which they should end.
    fn compare_slides(&self, sheet: &Sketch) -> Vec<(Rgb, String)> {
        let exact = LAUNCH * LAUNCH / (2.0 * self.setup.sliding * G);
        let around =
            |k| turn_by(V::y() * TAU * k as f32 / 96.0) * Point3::new(RING + exact, 0.08, 0.0);
        sheet.outline((0..96).map(around), ink::WHITE, 1.5);
        for (k, _) in self.moving().enumerate() {
            sheet.path(
                self.trails.iter().step_by(3).map(|places| places[k]),
                body_color(k % 4),
                2.0,
            );
        }
        let gone = || self.moving().map(|body| body.origin().xz().coords.norm() - RING);
        let (least, most) = (gone().fold(f32::MAX, f32::min), gone().fold(0.0, f32::max));
        vec![
            (ink::WHITE, format!("should stop after {exact:.3} m")),
            (ink::YELLOW, format!("gone {least:.3} to {most:.3} m")),
        ]
    }

    /// Outlines the two faces that meet, and the polygon that the manifold spans.
    fn outline_faces(&self, sheet: &Sketch) -> Vec<(Rgb, String)> {
        let world = &self.set.world;
        for (&(id, ..), (y, color)) in
            self.set.shown.iter().zip([(0.3, ink::ORANGE), (-0.2, ink::BLUE)])
        {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            sheet.outline(
                corners.map(|[x, z]| world[id].pose().apply(Point3::new(x, y, z))),
                color,
                2.5,
            );
        }
        let mut points: Vec<_> =
            world.contacts().map(|point| point.position).filter(|p| p.y > 0.5).collect();
        let middle = points.iter().map(|p| p.coords).sum::<V>() / points.len().max(1) as f32;
        let bearing = |p: &Point3<f32>| (p.z - middle.z).atan2(p.x - middle.x);
        points.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        sheet.outline(points, ink::WHITE, 1.5);
        let load: f32 = world.contacts().map(|point| point.load * point.normal.y).sum();
        let weight: f32 = self.moving().map(|body| body.rigid().mass() * G).sum();
        vec![
            (ink::WHITE, format!("weight {weight:6.0} N")),
            (ink::YELLOW, format!("loads  {load:6.0} N")),
        ]
    }
}

impl Demo for Contacts {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Scene::*;
        let Self { setup, technique, .. } = self;
        let scenes = &[Pile, Ramps, Slide, Manifold, Dominoes, Wall, Tower, Shots, Overlap];
        vec![
            Control::choice("scene", &mut setup.scene, scenes).key('m'),
            Control::count("bodies", &mut setup.bodies, 1..=2000),
            Control::count("storeys", &mut setup.storeys, 1..=30),
            Control::slider("slope", &mut setup.slope, 0.0..=45.0).help("In degrees"),
            Control::slider("static", &mut setup.sticking, 0.0..=1.0)
                .help("The coefficient of friction while it sticks"),
            Control::slider("kinetic", &mut setup.sliding, 0.05..=1.0)
                .help("The same while it slides. On a ramp it is at most the static one"),
            Control::slider("twist", &mut setup.twist, 0.0..=90.0).help("In degrees"),
            Control::slider("overhang", &mut setup.overhang, 0.0..=1.2).help("Past 1 m, it tips"),
            Control::switch("forces", &mut self.forces)
                .key('o')
                .help("Yellow along the normal, and red for friction"),
            Control::count("substeps", &mut technique.substeps, 1..=16),
            Control::switch("warm-start", &mut technique.warm_start)
                .help("Start each step from the last one's impulses"),
            Control::switch("soft", &mut technique.soft)
                .help("Treat an overlap as a damped spring"),
            Control::switch("relax", &mut technique.relax)
                .help("Take out the speed that ended an overlap"),
            Control::switch("look-ahead", &mut technique.look_ahead)
                .help("Make contacts before bodies touch"),
            Control::switch("keep-manifolds", &mut technique.keep_manifolds)
                .help("Keep the points of bodies that have hardly moved"),
            Control::switch("sleep", &mut technique.sleep)
                .help("Pass over bodies at rest, which are drawn paler"),
            Control::switch("wide", &mut technique.wide)
                .help("Solve sixteen contacts at once. Only the time of a step changes"),
            Control::slider("skip", &mut setup.skip, 0.0..=10.0)
                .help("Start this many seconds later"),
            Control::version(
                &mut setup.version,
                &[&NORMAL_IMPULSE, &LEAST_SPEED, &FRICTION_IMPULSE],
            ),
        ]
    }

    fn camera(&self) -> Camera {
        let tall = 0.5 * self.setup.storeys.max(4) as f32;
        let (eye, target) = match self.setup.scene {
            Scene::Pile => ([0.0, 7.0, 7.5], [0.0, 0.8, 0.2]),
            Scene::Ramps => ([4.0, 4.2, 5.4], [0.2, 1.15, 0.2]),
            Scene::Slide => ([0.0, 8.4, 5.4], [0.0, 0.0, 0.4]),
            Scene::Manifold => ([1.4, 3.4, 3.4], [0.3, 0.75, 0.0]),
            Scene::Dominoes => ([0.0, 6.6, 7.6], [0.0, -0.3, 0.4]),
            Scene::Wall => ([5.2, 3.0, 6.6], [0.0, 1.5, 0.4]),
            Scene::Tower => ([0.6 * tall, 0.8 * tall, 1.25 * tall], [0.0, 0.52 * tall, 0.0]),
            Scene::Shots => ([-0.8, 3.6, 7.0], [0.1, 0.4, 0.0]),
            Scene::Overlap => ([0.0, 3.4, 5.6], [0.0, 0.7, 0.0]),
        };
        Camera::looking_at(eye, target)
    }

    fn reset(&mut self) {
        self.begun = Some(self.setup);
        self.set_out();
        let lead = match self.setup.scene {
            Scene::Pile => 1.2,
            Scene::Wall => 0.8,
            Scene::Ramps | Scene::Slide | Scene::Manifold | Scene::Dominoes => 0.3,
            _ => DT,
        };
        (0..((lead + self.setup.skip) / DT).round() as u32).for_each(|_| self.advance(DT));
    }

    fn step(&mut self, dt: f32) {
        self.restart_if_changed();
        // The short scenes repeat, until the reader joins in.
        let repeats =
            matches!(self.setup.scene, Scene::Ramps | Scene::Slide | Scene::Shots | Scene::Overlap);
        if repeats && !self.handled && self.time > 4.0 + self.setup.skip {
            self.set_out();
        }
        self.advance(dt);
    }

    fn world(&mut self) -> Option<&mut World> {
        Some(&mut self.set.world)
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        self.restart_if_changed();
        let (scene, Set { world, meshes, shown }) = (self.setup.scene, &self.set);
        for (owners, names) in [
            (&[Scene::Pile][..], &["bodies"][..]),
            (&[Scene::Tower], &["storeys"]),
            (&[Scene::Ramps], &["slope", "static"]),
            (&[Scene::Ramps, Scene::Slide], &["kinetic"]),
            (&[Scene::Manifold], &["twist", "overhang"]),
        ] {
            stage.hide_controls(if owners.contains(&scene) { &[] } else { names });
        }
        stage.hide_controls(if scene == Scene::Manifold { &["forces"] } else { &[] });

        let (mut frame, (lights, mut key)) = (stage.frame(), stage_lights());
        if scene == Scene::Ramps {
            // The usual light would only graze them.
            key = Light::distant(Rgb::new(1.0, 0.97, 0.9), [-0.2, -0.8, -0.55]);
        }
        (frame.lights, frame.shadow_lights) = (lights.into(), vec![key]);
        frame.samples = Samples::Four;
        frame
            .draw(&self.floor, Material::matte(Rgb::WHITE))
            .at(scaling([1.6, 1.0, 1.6].into()))
            .without_shadow();
        for &(id, mesh, color) in shown.iter().filter(|_| self.fault.is_none()) {
            let body = &world[id];
            let color = if body.is_asleep() { lerp(color, Rgb::gray(0.45), 0.35) } else { color };
            // Arrows are easier to see over darker paint.
            let color = color * if self.forces && scene != Scene::Manifold { 0.3 } else { 1.0 };
            let paint = if body.shape().is_round() {
                Material::glossy(color, 50.0)
            } else {
                Material::matte(color)
            };
            let is_glass = scene == Scene::Manifold && !body.is_fixed();
            frame
                .draw(&meshes[mesh].1, if is_glass { paint.translucent(0.12) } else { paint })
                .at(body.transform());
        }
        stage.render(&frame)?;
        if let Some(why) = &self.fault {
            stage.offer_reset(why);
            return Ok(());
        }

        let sheet = stage.overlay(stage.size().rect(), frame.camera);
        let [kinetic, potential] = world.energy();
        let (points, deepest) = world
            .contacts()
            .fold((0, 0.0_f32), |(n, deepest), point| (n + 1, deepest.max(-point.gap)));
        let awake = self.moving().filter(|body| !body.is_asleep()).count();
        let mut lines = match scene {
            Scene::Ramps => self.compare_ramps(stage, &sheet),
            Scene::Slide => self.compare_slides(&sheet),
            Scene::Manifold => self.outline_faces(&sheet),
            _ => vec![
                (ink::WHITE, format!("awake   {awake} of {}", self.moving().count())),
                (ink::WHITE, format!("points  {points}")),
                (ink::WHITE, format!("overlap {:.1} mm", deepest.abs() * 1e3)),
            ],
        };
        // A picture that goes to a file must repeat exactly, so it shows no timing.
        lines.extend(
            stage.stopwatch.map(|_| (ink::YELLOW, format!("step    {:.2} ms", self.milliseconds))),
        );
        if self.forces || scene == Scene::Manifold {
            self.draw_forces(&sheet);
        }
        if stage.size().width() > 600 {
            sheet.readout([1.0, 1.0], lines);
        }
        if scene == Scene::Tower {
            stage.record("Kinetic energy (J)", &[("kinetic", kinetic)]);
        } else if scene != Scene::Ramps {
            stage.record("Energy (J)", &[("total", kinetic + potential), ("kinetic", kinetic)]);
        }
        Ok(())
    }
}

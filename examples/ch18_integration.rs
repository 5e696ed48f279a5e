//! Chapter 18: seven integrators, each beside the exact answer.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use nalgebra::Matrix2;
use rasterbook::app::{self, Chapter, Control, Demo, Plot, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::Version;
use rasterbook::engine::BACKGROUND;
use rasterbook::prelude::*;
use rasterbook::render::Rect;
use rasterbook::sim::forces::{Bodies, Body, GRAVITY, gravitational_energy, viscous_drag};
use rasterbook::sim::integrate::exact::{Orbit, Oscillator};
use rasterbook::sim::integrate::stability::{spectral_radius, spring_at};
use rasterbook::sim::integrate::{Method, Motion, measured_order};

#[path = "../chapters/18-integration/mod.rs"]
mod chapter;
use chapter::{GRAVITATION, IMPLICIT, KEPLER, Particle, RUNGE_KUTTA, SEMI_IMPLICIT, VERLET};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 18,
    id: "integration",
    title: "Integration",
    summary: "One law of gravity, one start, and different ways to take a step. Drag the launch and its arrow.",
    presets: &[
        Preset { name: "race", about: "Three kinds of Euler step, three fates", settings: &[] },
        Preset {
            name: "orbits",
            about: "Every method, with a long step",
            settings: &["show=orbits", "step=0.04"],
        },
        Preset {
            name: "comet",
            about: "A close pass defeats a fixed step",
            settings: &["show=orbits", "step=0.02", "aim=1.5,0.35"],
        },
        Preset {
            name: "spring",
            about: "A spring that should swing for ever",
            settings: &["show=spring", "step=0.025"],
        },
        Preset {
            name: "damped",
            about: "A damper makes semi-implicit Euler blow up",
            settings: &["show=spring", "step=0.19", "damping=2"],
        },
        Preset {
            name: "stiff",
            about: "Only the implicit method survives",
            settings: &["show=spring", "step=0.1", "stiffness=1000", "damping=5"],
        },
        Preset {
            name: "order",
            about: "The slope of each line is the method's order",
            settings: &["show=order"],
        },
        Preset {
            name: "stability",
            about: "Where each method is stable: drag the spring",
            settings: &["show=stability"],
        },
        Preset {
            name: "bodies",
            about: "Three momenta change, and their sum does not",
            settings: &["show=bodies"],
        },
        Preset {
            name: "fall",
            about: "Drag brings each fall to a terminal velocity",
            settings: &["show=fall", "step=0.02"],
        },
    ],
    start: || Ok(Box::new(Integration::default())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Race,
    Orbits,
    Spring,
    Order,
    Stability,
    Bodies,
    Fall,
}

/// The sun's mass times G.
const SUN: f64 = 4.0;
/// The launch arrow is as long as this many seconds of travel.
const ARROW: f32 = 0.5;
/// How many seconds of the spring are shown.
const WINDOW: f64 = 2.5;
/// The stability maps are measured on a grid of this many cells a side, over this part of the plane.
const CELLS: usize = 128;
const MAP_CENTER: [f32; 2] = [-0.4, 0.0];
const MAP_REACH: f32 = 3.2;

fn style(method: Method) -> (&'static str, Rgb) {
    match method {
        Method::Explicit => ("Explicit Euler", ink::ORANGE),
        Method::SemiImplicit => ("Semi-implicit Euler", ink::GREEN),
        Method::AverageVelocity => ("Average velocity", Rgb::new(0.9, 0.16, 0.16)),
        Method::Verlet => ("Verlet", ink::YELLOW),
        Method::Midpoint => ("Midpoint", ink::PINK),
        Method::Rk4 => ("RK4", Rgb::new(0.36, 0.3, 0.95)),
        Method::Implicit => ("Implicit Euler", ink::BLUE),
    }
}

fn flat(v: Vector3<f64>) -> Point2<f32> {
    v.xy().cast().into()
}

/// All that the reader can change. Changing any of it starts the run again.
#[derive(Clone, Copy, PartialEq)]
struct Setup {
    show: Show,
    step: f32,
    stiffness: f32,
    damping: f32,
    drag: f32,
    wind: f32,
    method: Method,
    launch: Point2<f32>,
    aim: Point2<f32>,
    spring: Point2<f32>,
    version: Version,
}

impl Setup {
    /// One step, by the chosen version of a method. It is false if there was no solution.
    fn advance(
        &self,
        method: Method,
        state: &mut Particle,
        h: f64,
        a: impl Fn(&Particle) -> Vector3<f64> + 'static,
    ) -> bool {
        match method {
            Method::SemiImplicit => SEMI_IMPLICIT.pick(self.version)(state, h, Box::new(a)),
            Method::Verlet => VERLET.pick(self.version)(state, h, Box::new(a)),
            Method::Rk4 => {
                let rate = move |y: &Particle| Motion { position: y.velocity, velocity: a(y) };
                RUNGE_KUTTA.pick(self.version)(state, h, Box::new(rate))
            }
            Method::Implicit => return IMPLICIT.pick(self.version)(state, h, Box::new(a)).is_ok(),
            _ => method.step(state, h, a),
        }
        true
    }

    fn orbit_step(&self, method: Method, planet: &mut Particle, h: f64) -> bool {
        let pull = GRAVITATION.pick(self.version);
        self.advance(method, planet, h, move |now| pull(-now.position, SUN, 0.0))
    }

    fn spring_step(&self, method: Method, mass: &mut Particle, h: f64, (k, c): (f64, f64)) -> bool {
        self.advance(method, mass, h, move |now| -k * now.position - c * now.velocity)
    }

    /// What a step multiplies the swing by, for the spring at a point of the stability map.
    fn growth(&self, method: Method, at: Point2<f32>) -> f64 {
        let mut pair = Motion { position: Vector3::x(), velocity: Vector3::y() };
        if !self.spring_step(method, &mut pair, 1.0, spring_at(at.x.into(), at.y.into())) {
            return f64::INFINITY;
        }
        spectral_radius(Matrix2::from_columns(&[pair.position.xy(), pair.velocity.xy()]))
    }

    fn start(&self) -> Particle {
        let lift = |v: Vector2<f32>| v.push(0.0).cast();
        match self.show {
            Show::Spring => Motion { position: Vector3::x(), velocity: Vector3::zeros() },
            _ => Motion {
                position: lift(self.launch.coords),
                velocity: lift((self.aim - self.launch) / ARROW),
            },
        }
    }

    fn energy(&self, Motion { position, velocity }: &Particle) -> f64 {
        velocity.norm_squared() / 2.0
            + match self.show {
                Show::Spring => f64::from(self.stiffness) * position.norm_squared() / 2.0,
                _ => gravitational_energy(*position, SUN, 0.0),
            }
    }

    /// Where the planet truly is, if it is on an ellipse.
    fn exact_planet(&self, t: f64) -> Option<Particle> {
        let orbit = Orbit::new(SUN, self.start())?;
        let anomaly = KEPLER.pick(self.version)(orbit.mean_anomaly(t), orbit.eccentricity())?;
        Some(orbit.at_anomaly(anomaly))
    }
}

/// Where something has lately been, and when.
#[derive(Clone, Default)]
struct Trail(VecDeque<(f64, Point2<f32>)>);

impl Trail {
    fn add(&mut self, time: f64, at: Point2<f32>, spacing: f64) {
        if self.0.back().is_none_or(|(last, _)| time - last >= spacing) {
            self.0.push_back((time, at));
            self.0.drain(..self.0.len().saturating_sub(700));
        }
    }

    /// The last `span` seconds, fading with age, up to a glowing head.
    fn draw(&self, sheet: &Sketch, head: Point2<f32>, span: f64, color: Rgb, width: f32) {
        let (mut from, now) = (head, self.0.back().map_or(0.0, |last| last.0));
        for &(time, to) in self.0.iter().rev().take_while(|(time, _)| now - time < span) {
            let fresh = (1.0 - (now - time) / span) as f32;
            sheet.line(from, to, color * (0.12 + 0.88 * fresh * fresh), width);
            from = to;
        }
        glow(sheet, head, color, 2.2 * width);
    }
}

fn glow(sheet: &Sketch, at: Point2<f32>, color: Rgb, radius: f32) {
    for (size, alpha) in [(2.4, 0.015), (1.8, 0.04), (1.35, 0.14), (1.0, 1.0)] {
        sheet.dot(at, color.with_alpha(alpha), size * radius);
    }
}

/// One method's attempt.
struct Run {
    method: Method,
    state: Particle,
    trail: Trail,
    /// Why it has stopped, if it has.
    fate: Option<&'static str>,
}

const BLEW_UP: &str = "blew up";

struct Integration {
    setup: Setup,
    /// The setup that the rest belongs to.
    running: Option<Setup>,
    time: f64,
    /// Time that has passed and has not yet been stepped through.
    owed: f64,
    runs: Vec<Run>,
    bodies: Option<Bodies>,
    body_trails: [Trail; 3],
    /// For each method, (log₁₀ h, log₁₀ error), with h halving.
    errors: Vec<Vec<[f64; 2]>>,
    /// The stability maps, with the version and the size that they were drawn for.
    maps: Option<(Version, u32, Vec<Image>)>,
}

impl Default for Integration {
    fn default() -> Self {
        let setup = Setup {
            show: Show::Race,
            step: 0.003,
            stiffness: 100.0,
            damping: 0.0,
            drag: 2.0,
            wind: -1.5,
            method: Method::Verlet,
            launch: Point2::new(1.5, 0.0),
            aim: Point2::new(1.5, 0.67),
            spring: Point2::new(-0.25, 1.5),
            version: Version::default(),
        };
        Self {
            setup,
            running: None,
            time: 0.0,
            owed: 0.0,
            runs: Vec::new(),
            bodies: None,
            body_trails: Default::default(),
            errors: Vec::new(),
            maps: None,
        }
    }
}

/// A close pair, and a lighter body that circles them both.
fn three_bodies() -> Option<Bodies> {
    let body = |mass, x, vx, vy| Body {
        mass,
        position: Point3::new(x, 0.0, 0.0),
        velocity: Vector3::new(vx, vy, 0.0),
    };
    let list =
        [body(2.0, -0.6, 0.25, -0.95), body(1.2, 0.2, 0.25, 0.95), body(0.6, 1.7, 0.25, 1.27)];
    Bodies::new(&list, 1.0, 0.1).ok()
}

impl Integration {
    /// Starts again if the setup has changed, and runs ahead so that there is something to see.
    fn refresh(&mut self) {
        let setup = &mut self.setup;
        for handle in [&mut setup.launch, &mut setup.aim, &mut setup.spring] {
            *handle = handle.map(|c| c.clamp(-3.0, 3.0));
        }
        let setup = *setup;
        if self.running == Some(setup) {
            return;
        }
        let (methods, lead): (&[Method], f64) = match setup.show {
            Show::Race => (&[Method::Explicit, Method::SemiImplicit, Method::Implicit], 13.0),
            Show::Orbits => (&Method::ALL, 12.0),
            Show::Spring => (&Method::ALL, WINDOW),
            Show::Bodies => (&[], 7.95),
            Show::Fall => (&[], 2.4),
            Show::Order | Show::Stability => (&[], 0.0),
        };
        let run =
            |&method| Run { method, state: setup.start(), trail: Trail::default(), fate: None };
        self.runs = methods.iter().map(run).collect();
        self.runs.iter_mut().for_each(|run| run.trail.add(0.0, flat(run.state.position), 0.0));
        self.bodies = three_bodies().filter(|_| setup.show == Show::Bodies);
        (self.time, self.owed, self.body_trails) = (0.0, 0.0, Default::default());
        self.errors.clear();
        // An unsolved exercise may stop the next line half-way.
        self.running = None;
        self.pass(lead);
        self.running = Some(setup);
    }

    /// Takes the steps that fit in some more time.
    fn pass(&mut self, seconds: f64) {
        let (setup, h) = (self.setup, f64::from(self.setup.step));
        let spring =
            (setup.show == Show::Spring).then(|| (setup.stiffness.into(), setup.damping.into()));
        self.owed += seconds;
        while self.owed >= h {
            (self.owed, self.time) = (self.owed - h, self.time + h);
            for run in self.runs.iter_mut().filter(|run| run.fate.is_none()) {
                let mut next = run.state;
                let solved = match spring {
                    Some(spring) => setup.spring_step(run.method, &mut next, h, spring),
                    None => setup.orbit_step(run.method, &mut next, h),
                };
                if !next.position.iter().chain(&next.velocity).all(|c| c.abs() < 1e9) {
                    run.fate = Some(BLEW_UP);
                } else if !solved {
                    run.fate = Some("no solution");
                } else {
                    run.state = next;
                    let spacing = if spring.is_some() { 0.005 } else { 0.019 };
                    run.trail.add(self.time, flat(next.position), spacing);
                }
            }
            self.bodies.take_if(|bodies| bodies.step(setup.method, h).is_err());
            for (trail, body) in
                self.body_trails.iter_mut().zip(self.bodies.iter().flat_map(Bodies::iter))
            {
                trail.add(self.time, flat(body.position.coords), 0.019);
            }
        }
    }

    /// How much the energy has changed, or why the run has stopped.
    fn verdict(&self, run: &Run) -> String {
        let start = self.setup.energy(&self.setup.start());
        let change = 100.0 * (self.setup.energy(&run.state) - start) / start.abs().max(1e-9);
        match run.fate {
            Some(fate) => fate.into(),
            None if change >= 1e4 => format!("energy × {:.0e}", change / 100.0),
            None if change.abs() < 1.0 => format!("energy {change:+.3}%"),
            None => format!("energy {change:+.0}%"),
        }
    }

    /// Plots the energies, and owns up to any blow-up.
    fn report(&self, stage: &mut Stage) {
        let spring = self.setup.show == Show::Spring;
        let value = |run: &Run| {
            let energy = self.setup.energy(&run.state);
            let shown = if spring { energy.max(1e-12).log10() } else { energy };
            // A run that has stopped has no energy: a level line would say that it was keeping it.
            (style(run.method).0, if run.fate.is_some() { f64::NAN } else { shown })
        };
        let values: Vec<_> = self.runs.iter().map(value).collect();
        stage.record(if spring { "log10 of the energy (J)" } else { "Energy (J/kg)" }, &values);
        for (name, color) in self.runs.iter().map(|run| style(run.method)) {
            stage.ink_curve(name, color);
        }
        let lost = self.runs.iter().filter(|run| run.fate == Some(BLEW_UP));
        let names: Vec<_> = lost.map(|run| style(run.method).0).collect();
        if !names.is_empty() {
            stage.offer_reset(format!("The step is too long for: {}", names.join(", ")));
        }
    }

    /// The sun and the true orbit.
    fn sky(&self, stage: &mut Stage, pane: Rect, reach: [f32; 2], size: f32) -> Sketch {
        let sheet = stage.sheet(pane, [0.3, 0.0], reach);
        glow(&sheet, Point2::origin(), Rgb::new(1.0, 0.8, 0.35), 5.0 * size);
        if let Some(orbit) = Orbit::new(SUN, self.setup.start()) {
            let ellipse =
                (0..64).map(|k| flat(orbit.at_anomaly(TAU * f64::from(k) / 64.0).position));
            sheet.outline(ellipse, ink::GRAY, size);
        }
        sheet
    }

    fn draw_truth(&self, sheet: &Sketch, radius: f32, launch: bool) {
        if let Some(planet) = self.setup.exact_planet(self.time) {
            sheet.ring(flat(planet.position), ink::WHITE, radius, 1.5);
        }
        if launch {
            sheet.arrow(self.setup.launch, self.setup.aim, ink::WHITE, 2.0);
            sheet.label(self.setup.launch - Vector2::x() * 0.05, [-1.0, 0.0], "launch", ink::WHITE);
            sheet.label(self.setup.aim - Vector2::x() * 0.05, [-1.0, 0.3], "aim", ink::WHITE);
        }
    }

    fn draw_race(&self, stage: &mut Stage) {
        let sheet = self.sky(stage, stage.size().rect(), [2.1, 1.62], 2.0);
        for run in &self.runs {
            run.trail.draw(&sheet, flat(run.state.position), 14.0, style(run.method).1, 3.0);
        }
        self.draw_truth(&sheet, 12.0, true);
        let line = |run: &Run| {
            let (name, color) = style(run.method);
            (color, format!("{name:20}{}", self.verdict(run)))
        };
        let truth = match self.setup.exact_planet(0.0) {
            Some(_) => "Exact               the ring",
            None => "This launch is on no ellipse",
        };
        sheet.readout([-1.0, 1.0], self.runs.iter().map(line).chain([(ink::WHITE, truth.into())]));
    }

    fn draw_orbits(&self, stage: &mut Stage) {
        for (k, pane) in stage.size().rect().grid(4, 2).enumerate() {
            let run = k.checked_sub(1).map(|k| &self.runs[k]);
            let pane = stage.under_title(pane, run.map_or("Exact", |run| style(run.method).0));
            let sheet = self.sky(stage, pane, [1.75, 1.75], 1.0);
            if let Some(run) = run {
                let color = style(run.method).1;
                run.trail.draw(&sheet, flat(run.state.position), 12.0, color, 2.0);
                sheet.readout([0.0, -1.0], [(color, self.verdict(run))]);
            }
            self.draw_truth(&sheet, 7.5, k == 0);
        }
    }

    fn draw_spring(&self, stage: &mut Stage) {
        let Setup { stiffness, damping, step, .. } = self.setup;
        let Some(oscillator) = Oscillator::new(1.0, stiffness.into(), damping.into()) else {
            return;
        };
        let left = (self.time - WINDOW).max(0.0);
        let exact = |k: u32| {
            let t = left + WINDOW * f64::from(k) / 160.0;
            (t, oscillator.after(Motion { position: 1.0, velocity: 0.0 }, t).position as f32)
        };
        let exact: Vec<_> = (0..=160).map(exact).collect();
        for (k, pane) in stage.size().rect().grid(2, 4).enumerate() {
            // The implicit method comes first, clear of the notice that the others have blown up.
            let run = k.checked_sub(1).and_then(|k| self.runs.iter().cycle().nth(k + 6));
            let title = match run {
                Some(run) => format!("{}: {}", style(run.method).0, self.verdict(run)),
                None => {
                    format!("Exact position against time, with ωh = {:.2}", stiffness.sqrt() * step)
                }
            };
            let pane = stage.under_title(pane, title);
            let wide = 1.7 * pane.width().max(1) as f32 / pane.height().max(1) as f32;
            let sheet = stage.sheet(pane, [0.0, 0.0], [wide, 1.7]);
            let place = |(t, x): (f64, f32)| {
                Point2::new(
                    wide * (1.92 * ((t - left) / WINDOW) as f32 - 1.0),
                    x.clamp(-50.0, 50.0),
                )
            };
            let truth = if run.is_some() { ink::GRAY } else { ink::WHITE };
            sheet.path(exact.iter().copied().map(place), truth, 1.5);
            if let Some(run) = run {
                let recent = run.trail.0.iter().filter(|(t, _)| *t >= left - f64::from(step));
                sheet.path(recent.map(|&(t, at)| place((t, at.x))), style(run.method).1, 2.0);
                if run.fate.is_none() {
                    glow(
                        &sheet,
                        place((self.time, run.state.position.x as f32)),
                        style(run.method).1,
                        4.5,
                    );
                }
            }
        }
    }

    fn draw_order(&mut self, stage: &mut Stage) {
        let setup = self.setup;
        let Some(truth) = setup.exact_planet(1.0) else {
            return stage.notice("This launch is on no ellipse, so there is no exact answer");
        };
        if self.errors.is_empty() {
            let error = |method, steps: u32| {
                let (mut planet, h) = (setup.start(), 1.0 / f64::from(steps));
                let solved = (0..steps).all(|_| setup.orbit_step(method, &mut planet, h));
                let error = (planet.position - truth.position).norm().log10();
                (solved && error.is_finite()).then_some([h.log10(), error])
            };
            self.errors = Method::ALL
                .map(|method| (3..=10).filter_map(|k| error(method, 1 << k)).collect())
                .into();
        }
        let pane = stage.under_title(
            stage.size().rect(),
            "How far the planet is from the truth after one second, against the step",
        );
        let high = pane.height().max(1) as f32 / pane.width().max(1) as f32;
        let sheet = stage.sheet(pane, [0.5, high / 2.0], [0.5, high / 2.0]);
        let place = |[h, error]: [f64; 2]| {
            [0.1 + (h as f32 + 3.05) * 0.39, high * (0.95 + error as f32 * 0.06)]
        };
        for power in (-14..=0).step_by(2).map(f64::from) {
            sheet.line(place([-3.05, power]), place([-0.85, power]), ink::FAINT, 1.0);
            sheet.label(
                place([-3.05, power]),
                [-1.0, 0.0],
                format!("1e{power} m"),
                ink::WHITE * 0.6,
            );
        }
        for steps in (3..=10).map(|k| 1 << k) {
            let h = -f64::from(steps).log10();
            sheet.line(place([h, 0.0]), place([h, -14.0]), ink::FAINT, 1.0);
            sheet.label(place([h, -14.0]), [0.0, -1.0], format!("1/{steps} s"), ink::WHITE * 0.6);
        }
        let (mut lines, mut curves) = (Vec::new(), Vec::new());
        for (method, errors) in Method::ALL.into_iter().zip(&self.errors) {
            let (name, color) = style(method);
            sheet.path(errors.iter().copied().map(place), color, 2.5);
            errors.iter().for_each(|&point| sheet.dot(place(point), color, 4.0));
            // The last point is left out, since rounding may have reached it.
            let order = errors.last_chunk().and_then(|[[_, coarse], [_, fine], _]| {
                measured_order(10f64.powf(*coarse), 10f64.powf(*fine))
            });
            lines.push((
                color,
                format!("{name:20}order {}", order.map_or("?".into(), |p| format!("{p:.2}"))),
            ));
            stage.ink_curve(name, color);
            curves.push((name.into(), errors.clone()));
        }
        let corner = Rect {
            right: pane.right - pane.width() / 25,
            bottom: pane.bottom - pane.height() / 8,
            ..pane
        };
        stage.picture_sheet(corner).readout([1.0, -1.0], lines);
        stage.plot(Plot { title: "log10 of the error against log10 of the step".into(), curves });
    }

    fn draw_stability(&mut self, stage: &mut Stage) {
        let (setup, mut curves) = (self.setup, Vec::new());
        let methods = || [None].into_iter().chain(Method::ALL.map(Some));
        let growth = |method: Option<Method>, at: Point2<f32>| {
            method.map_or(f64::from(at.x).exp(), |method| setup.growth(method, at))
        };
        for (k, (pane, method)) in stage.size().rect().grid(4, 2).zip(methods()).enumerate() {
            let (name, color) = method.map_or(("Exact", ink::WHITE), style);
            let pane = stage.under_title(pane, name);
            if k == 0 {
                let side = pane.width().min(pane.height() - 40).clamp(1, 600) as u32;
                if self.maps.as_ref().is_none_or(|maps| (maps.0, maps.1) != (setup.version, side)) {
                    let draw = |method: Option<Method>| {
                        map(side, method.map_or(ink::GRAY, |m| style(m).1), &|at| {
                            growth(method, at)
                        })
                    };
                    self.maps = Some((setup.version, side, methods().map(draw).collect()));
                }
            }
            let Some((_, side, maps)) = &self.maps else { return };
            let side = *side as i32;
            let (left, top) = (pane.left + (pane.width() - side) / 2, pane.top);
            let square = Rect { left, top, right: left + side, bottom: top + side };
            let sheet = stage.sheet(square, MAP_CENTER, [MAP_REACH; 2]);
            stage.image(square, &maps[k]);
            sheet.grid(-4.0..=4.0, -4.0..=4.0, 1.0, ink::WHITE.with_alpha(0.025));
            sheet.grid(-4.0..=4.0, -4.0..=4.0, 10.0, ink::WHITE.with_alpha(0.25));
            if k == 0 {
                sheet.label(setup.spring, [-1.0, 0.0], "spring", ink::WHITE);
                for (at, text) in [
                    ([-2.0, -0.4], "-2"),
                    ([2.0, -0.4], "2"),
                    ([0.5, 2.0], "2i"),
                    ([0.5, -2.0], "-2i"),
                ] {
                    sheet.text(at, text, ink::WHITE, 14.0);
                }
            }
            let factor = growth(method, setup.spring);
            sheet.dot(setup.spring, Rgb::BLACK, 6.0);
            sheet.dot(setup.spring, ink::WHITE, 4.0);
            let text =
                format!("× {factor:.2}: {}", if factor > 1.0 + 1e-9 { "grows" } else { "stable" });
            let below = Rect { top: square.bottom, bottom: square.bottom + 40, ..pane };
            stage.picture_sheet(below).readout([0.0, 0.0], [(color, text)]);
            stage.ink_curve(name, color);
            let rate = factor.clamp(1e-9, 1e9).log10();
            curves.push((name.into(), (0..=20).map(f64::from).map(|n| [n, n * rate]).collect()));
        }
        stage.plot(Plot { title: "log10 of the swing against steps".into(), curves });
    }

    fn draw_fall(&self, stage: &mut Stage) {
        const SPAN: f32 = 3.0;
        let Setup { step, drag, method, .. } = self.setup;
        let (wind, throw) = (Vector3::x() * self.setup.wind, Vector3::new(11.0, 8.0, 0.0));
        let (left, right) = stage.size().rect().split_columns(0.5);
        let left = stage.under_title(left, "One throw, and three masses");
        let right = stage.under_title(right, "Speed of fall against time");
        let sky = stage.sheet(left, [2.0, -4.6], [7.0, 8.4]);
        let graph = stage.sheet(right, [6.3, 1.5], [7.5, 10.5]);
        sky.paper(2.0);
        graph.path([[0.0, 11.0], [0.0, -8.0], [0.0, 0.0], [4.0 * SPAN, 0.0]], ink::GRAY, 1.0);
        graph.label([4.0 * SPAN, 0.0], [0.0, -1.0], "3 s", ink::WHITE);
        let steps = ((self.time as f32 % (SPAN + 1.0)).min(SPAN) / step) as usize;
        let mut key = Vec::new();
        for (mass, color) in [(0.5, ink::GREEN), (1.0, ink::BLUE), (2.0, ink::ORANGE)] {
            // v = v∞ + (v₀ − v∞) e^(−ct/m), and the place is its integral.
            let (terminal, lag) = (wind + GRAVITY * mass / drag, mass / drag);
            for t in (0..=12).map(|k| k as f32 * SPAN / 12.0) {
                let excess = (throw - terminal) * (-t / lag).exp();
                let place = terminal * t + (throw - terminal - excess) * lag;
                sky.ring([place.x, place.y], ink::WHITE * 0.6, 4.5, 1.0);
                graph.ring([4.0 * t, -(terminal + excess).y], ink::WHITE * 0.6, 4.5, 1.0);
            }
            graph.dashed([0.0, -terminal.y], [4.0 * SPAN, -terminal.y], color * 0.6, 1.0);
            key.push((color, format!("{mass:.1} kg: mg/c = {:.2} m/s", -terminal.y)));

            let pull = move |now: &Particle| {
                (GRAVITY + viscous_drag(now.velocity.cast(), wind, drag) / mass).cast()
            };
            let mut ball = Motion { position: Vector3::zeros(), velocity: throw.cast() };
            let mut ends = [Point2::origin(), Point2::new(0.0, -throw.y)];
            for k in 1..=steps {
                if !self.setup.advance(method, &mut ball, step.into(), pull)
                    || ball.velocity.norm() > 1e3
                {
                    stage.offer_reset(format!("The step is too long for {mass} kg"));
                    break;
                }
                let next = [
                    flat(ball.position),
                    Point2::new(4.0 * step * k as f32, -ball.velocity.y as f32),
                ];
                sky.line(ends[0], next[0], color, 2.5);
                graph.line(ends[1], next[1], color, 2.5);
                ends = next;
            }
            glow(&sky, ends[0], color, 7.0);
            glow(&graph, ends[1], color, 4.0);
        }
        graph.readout([1.0, -1.0], key);
    }

    fn draw_bodies(&self, stage: &mut Stage) {
        let Some((bodies, centre)) =
            self.bodies.as_ref().and_then(|b| Some((b, b.center_of_mass()?)))
        else {
            return stage.offer_reset("A body's speed is no longer finite");
        };
        let (sky, side) = stage.size().rect().split_columns(0.7);
        let (sky, centre) = (
            stage.under_title(sky, "The centre of mass (white) goes straight on"),
            flat(centre.coords),
        );
        let sheet = stage.sheet(sky, [centre.x - 0.5, centre.y], [2.7, 2.25]);
        sheet.paper(1.0);
        sheet.line([0.0, centre.y], centre, ink::WHITE, 1.5);
        sheet.dot(centre, ink::WHITE, 4.0);
        let side = stage.under_title(side, "Momenta, tip to tail");
        let (sum, mut tail) = (stage.sheet(side, [0.75, 0.0], [2.2, 2.2]), Point2::origin());
        for ((body, trail), color) in
            bodies.iter().zip(&self.body_trails).zip([ink::ORANGE, ink::BLUE, ink::GREEN])
        {
            let (at, momentum) =
                (flat(body.position.coords), flat(body.velocity * body.mass).coords);
            trail.draw(&sheet, at, 8.0, color, 2.5);
            glow(&sheet, at, color, 9.0 * body.mass.cbrt() as f32);
            sheet.arrow(at, at + 0.35 * momentum, color, 2.0);
            sum.arrow(tail, tail + momentum, color, 3.0);
            tail += momentum;
        }
        sum.arrow([0.0, 0.0], tail, ink::WHITE, 3.0);
        let (p, l, energy) =
            (bodies.momentum().norm(), bodies.angular_momentum().z, bodies.energy());
        let totals = [("momentum", p), ("angular", l), ("energy", energy)];
        let colors = [ink::WHITE, ink::PINK, ink::YELLOW];
        let lines = totals.map(|(name, value)| format!("{name:9}{value:10.6}"));
        sum.readout([0.0, -1.0], colors.into_iter().zip(lines));
        for ((name, _), color) in totals.into_iter().zip(colors) {
            stage.ink_curve(name, color);
        }
        stage.record("What should be kept", &totals);
    }
}

/// A method's stable region in its colour, with a bright edge.
fn map(side: u32, color: Rgb, growth: &dyn Fn(Point2<f32>) -> f64) -> Image {
    let corner = |k: usize| {
        let [x, y] =
            [k % (CELLS + 1), k / (CELLS + 1)].map(|c| 2.0 * c as f32 / CELLS as f32 - 1.0);
        let growth = growth(Point2::from(MAP_CENTER) + MAP_REACH * Vector2::new(x, -y));
        if growth.is_nan() { 3.0 } else { growth.min(3.0) as f32 - 1.0 }
    };
    let excess: Vec<f32> = (0..(CELLS + 1).pow(2)).map(corner).collect();
    let cells_per_pixel = CELLS as f32 / side as f32;
    Image::from_fn(Size::clamped(side, side), |x, y| {
        let [x, y] = [x, y].map(|c| (c as f32 + 0.5) * cells_per_pixel);
        let at = |right, down| excess[(y as usize + down) * (CELLS + 1) + x as usize + right];
        let [top, bottom] = [0, 1].map(|down| lerp(at(0, down), at(1, down), x.fract()));
        let slope = (at(1, 0) - at(0, 0)).hypot(bottom - top) * cells_per_pixel;
        // How many pixels inside the edge this is.
        let depth = -lerp(top, bottom, y.fract()) / slope.max(1e-9);
        let strength = (depth + 0.5).clamp(0.0, 1.0) * (2.5 - depth).clamp(0.22, 1.0);
        lerp(BACKGROUND, color, strength).to_srgb()
    })
}

impl Demo for Integration {
    fn controls(&mut self) -> Vec<Control<'_>> {
        let setup = &mut self.setup;
        vec![
            Control::choice(
                "show",
                &mut setup.show,
                &[
                    Show::Race,
                    Show::Orbits,
                    Show::Spring,
                    Show::Order,
                    Show::Stability,
                    Show::Bodies,
                    Show::Fall,
                ],
            )
            .key('m'),
            Control::slider("step", &mut setup.step, 0.002..=0.3).help("h, in seconds"),
            Control::slider("stiffness", &mut setup.stiffness, 1.0..=2000.0)
                .help("The spring's k, in N/m. Its mass is 1 kg"),
            Control::slider("damping", &mut setup.damping, 0.0..=40.0)
                .help("The spring's c, in N s/m"),
            Control::slider("drag", &mut setup.drag, 0.5..=10.0).help("The air's c, in N s/m"),
            Control::slider("wind", &mut setup.wind, -3.0..=3.0).help("In m/s"),
            Control::choice("method", &mut setup.method, &Method::ALL)
                .key('i')
                .help("What steps the three bodies, and the fall"),
            Control::flat_handle("launch", &mut setup.launch),
            Control::flat_handle("aim", &mut setup.aim),
            Control::flat_handle("spring", &mut setup.spring),
            Control::version(
                &mut setup.version,
                &[&GRAVITATION, &SEMI_IMPLICIT, &VERLET, &RUNGE_KUTTA, &IMPLICIT, &KEPLER],
            ),
        ]
    }

    fn reset(&mut self) {
        // The runner reports an unsolved exercise only from `step` and `draw`, so they do the work.
        self.running = None;
    }

    fn step(&mut self, dt: f32) {
        self.refresh();
        self.pass(f64::from(dt) * if self.setup.show == Show::Spring { 0.4 } else { 1.0 });
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        self.refresh();
        match self.setup.show {
            Show::Race => self.draw_race(stage),
            Show::Orbits => self.draw_orbits(stage),
            Show::Spring => self.draw_spring(stage),
            Show::Order => self.draw_order(stage),
            Show::Stability => self.draw_stability(stage),
            Show::Bodies => self.draw_bodies(stage),
            Show::Fall => self.draw_fall(stage),
        }
        if !self.runs.is_empty() {
            self.report(stage);
        }
        if self.setup.show != Show::Fall {
            stage.hide_controls(&["drag", "wind"]);
        }
        stage.hide_controls(match self.setup.show {
            Show::Race | Show::Orbits => &["spring"],
            Show::Stability => &["launch", "aim"],
            Show::Fall => &["launch", "aim", "spring", "stiffness", "damping"],
            _ => &["launch", "aim", "spring"],
        });
        Ok(())
    }
}

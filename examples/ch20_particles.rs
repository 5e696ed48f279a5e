//! Chapter 20: water, fire and fireworks from one small machine.

use std::collections::{HashSet, VecDeque};
use std::f32::consts::TAU;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Stage, ink};
use rasterbook::book::Version;
use rasterbook::geometry::{Bounds, grid::cell_of};
use rasterbook::prelude::*;
use rasterbook::render::SpriteShadow;
use rasterbook::sim::particles::*;

#[path = "../chapters/20-particles/mod.rs"]
mod chapter;
use chapter::{ADVANCE_PARTICLE, BIRTH_COUNT, CONE_DIRECTION, NEIGHBOUR_PAIRS};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 20,
    id: "particles",
    title: "Particles",
    summary: "Points are born, pushed about, coloured and buried, by the ten thousand. Drag the source and the ball.",
    presets: &[
        Preset::new("vortex", "Swirling air, with colour from height", &[]),
        Preset::new(
            "fountain",
            "Gravity, a floor, a ball and a shadow",
            &["show=fountain", "variation=0.6"],
        ),
        Preset::new(
            "fire",
            "Flames add light, and smoke takes it away",
            &["show=fire", "wind=0.5"],
        ),
        Preset::new("fireworks", "Particles that are born where others die", &["show=fireworks"]),
        Preset::new("syrup", "Neighbours push and pull each other", &["show=syrup"]),
        Preset::new("grid", "The grid's pairs against brute force: drag the probe", &["show=grid"]),
        Preset::new(
            "scatter",
            "Even over a disc, even over a cap, and Gaussian",
            &["show=scatter"],
        ),
        Preset::new("rates", "One plume at 30 and at 60 steps a second", &["show=rates"]),
        Preset::new("detail", "Births by screen area: zoom in and out", &["show=detail"]),
    ],
    start: || Ok(Box::new(Particles::new())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Vortex,
    Fountain,
    Fire,
    Fireworks,
    Syrup,
    Grid,
    Scatter,
    Rates,
    Detail,
}

const SHOWS: [Show; 9] = {
    use Show::*;
    [Vortex, Fountain, Fire, Fireworks, Syrup, Grid, Scatter, Rates, Detail]
};
const TOWARDS_SUN: Vector3<f32> = Vector3::new(-0.75, 1.0, -0.1);
const BALL_RADIUS: f32 = 0.5;
/// The half-angle of the cap in the scatter view, in radians.
const CAP: f32 = 1.2;
/// The colours of the three kinds of firework.
const STARS: [[f32; 3]; 3] = [[1.0, 0.45, 0.08], [1.0, 0.08, 0.3], [0.1, 0.55, 1.0]];

/// One kind of particle: how it is born, moved and drawn.
struct Effect {
    emitter: Emitter,
    /// Births a second.
    rate: f32,
    world: World,
    look: Look,
    blend: Blend,
    /// It takes one long step for this many of the demo's.
    stride: u32,
}

impl Effect {
    fn new(emitter: Emitter, rate: f32, world: World, look: Look) -> Self {
        Self { emitter, rate, world, look, blend: Blend::Additive, stride: 1 }
    }
}

fn look(color: Gradient<3>, opacity: &[f32], growth: [f32; 2], shutter: f32) -> Look {
    let opacity = Gradient::over_life(opacity.as_chunks().0);
    Look { color, opacity, growth: Gradient::over_life(growth.as_chunks().0), shutter }
}

/// An emitter whose speed, life and size each stray a little from their means.
fn jet(position: Point3<f32>, region: Region, cone: f32, [speed, life, size]: [f32; 3]) -> Emitter {
    Emitter {
        position,
        region,
        cone,
        speed: Spread::Gaussian { mean: speed, deviation: 0.04 * speed },
        life: Spread::around(life, 0.25 * life),
        size: Spread::around(size, 0.4 * size),
        ..Emitter::default()
    }
}

fn sprite(pool: &Pool, look: &Look, k: usize) -> Sprite {
    let particle = pool.get(k).unwrap_or_default();
    let Appearance { color, opacity, radius, streak } = look.of(&particle);
    Sprite {
        position: particle.position,
        radius,
        streak,
        color: Rgb::from(color).with_alpha(opacity),
    }
}

struct Particles {
    show: Show,
    source: Point3<f32>,
    ball: Point3<f32>,
    probe: Point2<f32>,
    amount: f32,
    variation: f32,
    wind: f32,
    reach: f32,
    pairs: bool,
    streaks: bool,
    additive: bool,
    shadow: bool,
    version: Version,
    /// The view and version that the pools were filled for.
    running: Option<(Show, Version)>,
    /// Each effect's particles, and the fraction of a birth that it is owed.
    pools: Vec<(Pool, f32)>,
    /// The latest points of the disc, the cap and the bell.
    samples: VecDeque<[Vector3<f32>; 3]>,
    rng: Xoshiro256PlusPlus,
    steps: u32,
    eye: Point3<f32>,
    failure: Option<ParticleError>,
    meshes: [Mesh; 2],
}

impl Particles {
    fn new() -> Self {
        Self {
            show: Show::Vortex,
            source: Point3::new(0.0, 0.05, 0.0),
            ball: Point3::new(0.95, 1.7, 0.3),
            probe: Point2::new(1.0, 0.35),
            amount: 1.0,
            variation: 0.0,
            wind: 0.0,
            reach: 0.7,
            pairs: true,
            streaks: true,
            additive: true,
            shadow: true,
            version: Version::default(),
            running: None,
            pools: Vec::new(),
            samples: VecDeque::new(),
            rng: Xoshiro256PlusPlus::seed_from_u64(20),
            steps: 0,
            eye: Point3::new(0.0, 2.9, 7.4),
            failure: None,
            meshes: [shapes::floor(), shapes::sphere(40)],
        }
    }

    /// The effects of this view, as the controls now have them.
    fn effects(&self) -> Vec<Effect> {
        let (at, up, time) = (self.source, Vector3::y(), self.steps as f32 / 60.0);
        let air = |coefficient, lift: f32| {
            let wind = Vector3::x() * self.wind;
            World::default().with(Gravity(up * lift)).with(Drag { coefficient, wind })
        };
        let grounded = |world| World { floor: Some(Floor::level(0.02)), ..world };
        let eddies =
            |strength, wavenumber| Eddies { strength, wavenumber, shift: up * (1.3 * time) };
        let ball = Obstacle { center: self.ball, radius: BALL_RADIUS + 0.13, stiffness: 1500.0 };
        let embers = || {
            Gradient::over_life(&[
                [1.0, 0.6, 0.2],
                [1.0, 0.3, 0.03],
                [0.9, 0.1, 0.01],
                [0.4, 0.02, 0.0],
            ])
        };
        match self.show {
            Show::Vortex => {
                let swirl = |suction| Vortex {
                    center: at,
                    spin: up * 6.5,
                    core: 0.9,
                    suction,
                    coefficient: 8.0,
                };
                let colors =
                    [[1.0, 0.3, 0.03], [1.0, 0.1, 0.25], [0.35, 0.15, 1.0], [0.05, 0.7, 1.0]];
                let color = Gradient::new(Cue::Height, 0.0..=3.8, &colors);
                let glow = look(color, &[0.1, 0.3, 0.3, 0.4, 0.4, 0.0], [1.0, 1.0], 0.05);
                // Five nozzles on a ring draw five strands.
                let strand = |k: u8| {
                    let angle = TAU * f32::from(k) / 5.0 + 0.3 * time;
                    let place = at + Vector3::new(fast::cos(angle), 0.0, fast::sin(angle)) * 2.3;
                    let cloud = Region::Cloud(Vector3::new(0.11, 0.03, 0.11));
                    let world = air(0.3, 7.4).with(swirl(3.6)).with(eddies(0.5, 2.0));
                    Effect::new(
                        jet(place, cloud, 1.5, [0.5, 4.3, 0.009]),
                        1300.0,
                        world,
                        glow.clone(),
                    )
                };
                (0..5).map(strand).collect()
            }
            Show::Fountain => {
                let color =
                    Gradient::new(Cue::Speed, 1.0..=8.0, &[[0.85, 0.95, 1.0], [0.1, 0.4, 0.95]]);
                let water = look(color, &[0.6, 0.6, 0.6, 0.5, 0.0], [1.0, 1.0], 0.014);
                let world = grounded(air(0.15, -9.81).with(ball));
                let emitter = jet(at, Region::Disc(0.06), 0.17, [8.5, 2.2, 0.011]);
                vec![Effect { blend: Blend::Alpha, ..Effect::new(emitter, 11_000.0, world, water) }]
            }
            Show::Fire => {
                let soot = Gradient::over_life(&[
                    [0.3, 0.12, 0.05],
                    [0.13, 0.12, 0.12],
                    [0.16, 0.16, 0.18],
                ]);
                let smoke = Effect::new(
                    jet(at + up * 1.3, Region::Ball(0.35), 0.5, [1.2, 2.8, 0.1]),
                    330.0,
                    air(1.5, 1.7).with(eddies(1.0, 2.2)),
                    look(soot, &[0.0, 0.2, 0.13, 0.06, 0.0], [0.8, 2.8], 0.0),
                );
                let pull = Attractor { center: at + up * 2.0, strength: 5.0, softening: 1.0 };
                let flames = Effect::new(
                    jet(at, Region::Disc(0.7), 0.5, [0.5, 1.1, 0.06]),
                    7000.0,
                    air(2.0, 4.2).with(eddies(2.4, 4.5)).with(pull),
                    look(embers(), &[0.05, 0.14, 0.12, 0.08, 0.0], [1.2, 0.5], 0.06),
                );
                let sparks = Effect::new(
                    jet(at, Region::Disc(0.5), 0.7, [3.5, 2.0, 0.012]),
                    70.0,
                    air(1.2, 1.6).with(eddies(3.0, 3.0)),
                    look(embers(), &[1.0, 1.0, 1.0, 0.0], [1.0, 1.0], 0.05),
                );
                vec![Effect { blend: Blend::Alpha, ..smoke }, flames, sparks]
            }
            Show::Fireworks => {
                let rocket =
                    jet(at, Region::Block(Vector3::new(2.6, 0.0, 0.8)), 0.15, [4.9, 0.9, 0.02]);
                let rockets =
                    Effect::new(rocket, 3.0, air(0.0, -4.0), look(embers(), &[1.0], [1.0; 2], 0.1));
                let stars = STARS.map(|tint| {
                    let color = Gradient::over_life(&[[1.0, 0.9, 0.7], tint, tint, tint, tint]);
                    let star = jet(at, Region::Point, TAU / 2.0, [2.5, 1.6, 0.01]);
                    Effect::new(
                        star,
                        0.0,
                        air(2.0, -1.0),
                        look(color, &[0.25, 0.8, 0.9, 0.0], [1.0, 1.2], 0.16),
                    )
                });
                [rockets].into_iter().chain(stars).collect()
            }
            Show::Syrup => {
                let pairs = PairForce { reach: 0.2, repulsion: 60.0, attraction: 21.0 };
                let world = grounded(air(4.0, -6.0).with(ball));
                let color =
                    Gradient::new(Cue::Speed, 0.6..=2.2, &[[0.7, 0.12, 0.01], [1.0, 0.6, 0.1]]);
                let nozzle = jet(
                    at + Vector3::new(0.8, 3.9, 0.3),
                    Region::Ball(0.36),
                    0.1,
                    [1.5, 4.5, 0.055],
                );
                let effect = Effect::new(
                    Emitter { axis: -up, ..nozzle },
                    550.0,
                    World { pairs: self.pairs.then_some(pairs), ..world },
                    look(color, &[1.0, 1.0, 1.0, 1.0, 1.0, 0.0], [1.0, 1.0], 0.0),
                );
                vec![Effect { blend: Blend::Alpha, ..effect }]
            }
            Show::Grid => {
                let (center, sheet) =
                    (Point3::origin(), Region::Block(Vector3::new(5.6, 3.2, 0.0)));
                let spin = Vector3::z() * 0.25;
                let world = World::default().with(Vortex {
                    center,
                    spin,
                    core: 2.0,
                    suction: 0.0,
                    coefficient: 2.0,
                });
                vec![Effect::new(
                    jet(center, sheet, 0.0, [0.0, 5.0, 0.0]),
                    44.0,
                    world,
                    Look::default(),
                )]
            }
            Show::Scatter => Vec::new(),
            Show::Rates => [(-1.7, 2), (1.7, 1)]
                .map(|(x, stride)| {
                    let emitter =
                        jet(at + Vector3::x() * x, Region::Disc(0.1), 0.45, [2.2, 1.3, 0.025]);
                    let glow = look(embers(), &[0.5, 0.6, 0.6, 0.0], [1.0, 1.0], 0.03);
                    Effect { stride, ..Effect::new(emitter, 3000.0, air(1.0, 1.8), glow) }
                })
                .into(),
            Show::Detail => [[-1.3, 2.1, 2.2], [1.0, 1.7, -2.0], [7.5, 1.3, -12.0]]
                .map(|place| {
                    // Count pixels in a picture of 1280×720, so that a run does not depend on the window.
                    let (place, focal) =
                        (Point3::from(place), 720.0 / self.camera().height_at(1.0));
                    let area = screen_area(0.9, (place - self.eye).norm(), focal, 1280.0 * 720.0);
                    // Fewer particles must each be larger, to give the same light.
                    let emitter =
                        jet(place, Region::Ball(0.9), 3.0, [0.2, 1.0, 5.0 / area.max(1.0).sqrt()]);
                    let color = Gradient::over_life(&[[0.3, 1.0, 0.6], [0.05, 0.3, 1.0]]);
                    let glow = look(color, &[0.0, 0.5, 0.5, 0.0], [1.0, 1.0], 0.0);
                    Effect::new(emitter, 0.12 * area, air(1.0, 0.0), glow)
                })
                .into(),
        }
    }

    /// One turn of the cycle for every effect: move and bury the old, and then bear the new.
    fn advance(&mut self, dt: f32) -> std::result::Result<(), ParticleError> {
        let (cone, births) = (CONE_DIRECTION.pick(self.version), BIRTH_COUNT.pick(self.version));
        let (effects, rng) = (self.effects(), &mut self.rng);
        // Only another version of the step needs to go one particle at a time.
        let names = ADVANCE_PARTICLE.mistakes.iter().map(|mistake| mistake.0);
        let by_hand =
            names.chain(ADVANCE_PARTICLE.exercise.map(|e| e.0)).any(|n| n == self.version.name);
        self.steps += 1;
        self.pools.resize(effects.len(), (Pool::new(150_000), 0.0));
        for (Effect { emitter, rate, world, stride, .. }, (pool, owed)) in
            effects.iter().zip(&mut self.pools)
        {
            if !self.steps.is_multiple_of(*stride) {
                continue;
            }
            let (h, rate) = (dt * *stride as f32, rate * self.amount);
            if by_hand && world.pairs.is_none() {
                pool.step_by(|particle| ADVANCE_PARTICLE.pick(self.version)(particle, world, h))?;
            } else {
                pool.step(world, h)?;
            }
            let count = births(owed, rate, rate * self.variation, rng.random(), h);
            pool.add((0..count).map(|_| emitter.launch(cone(emitter.cone, rng.random()), rng, h)))?;
        }
        if self.show == Show::Fireworks {
            for rocket in self.pools[0].0.dead().to_vec() {
                let kind = 1 + rng.random_range(0..3u32) as usize;
                let (position, velocity) = (rocket.position, rocket.velocity * 0.3);
                let shell = Emitter { position, velocity, ..effects[kind].emitter };
                let stars =
                    (0..800).map(|_| shell.launch(cone(shell.cone, rng.random()), rng, 0.0));
                self.pools[kind].0.add(stars)?;
            }
        }
        if self.show == Show::Scatter {
            let bell = Region::Cloud(Vector3::new(0.35, 0.0, 0.35));
            let mut draw =
                |_| [disc_point(rng.random()), cone(CAP, rng.random()), bell.sample(rng)];
            self.samples.extend((0..5).map(&mut draw));
            self.samples.drain(..self.samples.len().saturating_sub(1200));
        }
        Ok(())
    }

    /// Starts afresh after a reset, or when the view or the version has changed.
    fn fill(&mut self) {
        if self.running == Some((self.show, self.version)) {
            return;
        }
        (self.running, self.steps) = (None, 0);
        self.rng = Xoshiro256PlusPlus::seed_from_u64(20);
        self.pools.clear();
        self.samples.clear();
        // Run ahead until the first generation has gone or, with dear pair forces, has landed.
        let steps = if self.show == Show::Syrup { 200 } else { 330 };
        self.failure = (0..steps).try_for_each(|_| self.advance(1.0 / 60.0)).err();
        self.running = Some((self.show, self.version));
    }

    fn draw_scene(&self, stage: &mut Stage) -> Result {
        let mut effects = self.effects();
        effects.iter_mut().for_each(|effect| effect.look.shutter *= f32::from(self.streaks));
        let daylight = matches!(self.show, Show::Fountain | Show::Fire | Show::Syrup);

        // The first effect is the one that blocks light.
        let (pool, first) = (&self.pools[0].0, &effects[0].look);
        let bounds = Bounds { min: [-3.0, 0.0, -2.0].into(), max: [3.0, 4.5, 2.0].into() };
        let (casting, texels) = if daylight && self.shadow { (pool.len(), 256) } else { (0, 4) };
        let shadow =
            SpriteShadow::new(stage.renderer, TOWARDS_SUN, bounds, texels, casting, |k| {
                sprite(pool, first, k)
            })?;

        let mut frame = stage.frame();
        let sun = if daylight { if self.show == Show::Fire { 0.3 } else { 0.9 } } else { 0.0 };
        frame.background = Some(Rgb::new(0.004, 0.005, 0.012));
        frame.lights =
            vec![Light::Ambient(Rgb::gray(0.05)), Light::distant(Rgb::gray(sun), -TOWARDS_SUN)];
        if matches!(self.show, Show::Fire | Show::Vortex) {
            let fading = Attenuation { constant: 1.0, linear: 0.0, quadratic: 0.7 };
            frame.lights.push(Light::point(
                Rgb::new(3.0, 0.9, 0.25),
                self.source + Vector3::y() * 0.7,
                fading,
            ));
        }
        let ground = Material::matte(Rgb::new(0.1, 0.11, 0.14));
        frame.draw(&self.meshes[0], shadow.on(ground)).at(scaling([11.0, 1.0, 7.0].into()));
        if matches!(self.show, Show::Fountain | Show::Syrup) {
            let place = translation(self.ball.coords) * scaling([BALL_RADIUS; 3].into());
            frame.draw(&self.meshes[1], Material::glossy(Rgb::new(0.6, 0.08, 0.1), 50.0)).at(place);
        }
        for (Effect { look, blend, .. }, (pool, _)) in effects.iter().zip(&self.pools) {
            let blend = if self.additive { *blend } else { Blend::Alpha };
            frame.sprites(pool.len(), blend, move |k| sprite(pool, look, k));
        }
        stage.render(&frame)?;

        let sketch = stage.overlay(stage.size().rect(), stage.camera);
        let steady = |effect: &Effect| effect.rate * self.amount * effect.emitter.life.mean();
        let alive: usize = self.pools.iter().map(|(pool, _)| pool.len()).sum();
        let mut population = vec![("alive", alive as f64)];
        if self.show != Show::Fireworks {
            population
                .push(("rate × life", effects.iter().map(steady).sum::<f32>().round().into()));
        }
        if let Show::Rates | Show::Detail = self.show {
            for (effect, (pool, _)) in effects.iter().zip(&self.pools) {
                let (place, alive) = (effect.emitter.position, pool.len());
                let (drop, text) = match self.show {
                    Show::Rates => (
                        0.1,
                        format!(
                            "{} steps a second\n{alive} alive, of {:.0} expected",
                            60 / effect.stride,
                            steady(effect)
                        ),
                    ),
                    _ => (1.05, format!("{:.0} m away\n{alive} alive", (place - self.eye).norm())),
                };
                sketch.label(place - Vector3::y() * drop, [0.0, -1.0], text, ink::WHITE);
            }
        } else {
            let lines =
                population.iter().map(|(name, count)| (ink::WHITE, format!("{count:6} {name}")));
            sketch.readout([-1.0, 1.0], lines);
        }
        stage.record("Particles", &population);

        // A thousand or so are enough for a mean.
        let some = self.pools.iter().flat_map(|(pool, _)| {
            (0..pool.len()).step_by(1 + alive / 1000).filter_map(|k| pool.get(k))
        });
        let energies: Vec<f32> = some.map(|p| p.mass * p.velocity.norm_squared() / 2.0).collect();
        let mean = energies.iter().sum::<f32>() / energies.len().max(1) as f32;
        stage.record("Mean kinetic energy (J)", &[("kinetic", mean.into())]);
        Ok(())
    }

    fn draw_grid(&self, stage: &mut Stage) {
        let points: Vec<_> = self.pools[0].0.iter().map(|particle| particle.position).collect();
        let (reach, probe) = (self.reach, Point3::new(self.probe.x, self.probe.y, 0.0));
        let listed = NEIGHBOUR_PAIRS.pick(self.version)(&points, reach);
        let found: HashSet<_> = listed.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
        let near = |a: Point3<f32>, b: Point3<f32>| (a - b).norm_squared() < reach * reach;
        let every = (0..points.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let truth: Vec<_> = every.filter(|&[a, b]| near(points[a], points[b])).collect();

        let sheet = stage.sheet(stage.size().rect(), [0.0, 0.0], [4.2, 3.0]);
        let [x, y, _] = cell_of(probe, reach).map(|c| c as f32);
        let corners = [[-1.0, -1.0], [2.0, -1.0], [2.0, 2.0], [-1.0, 2.0]];
        sheet.polygon(
            corners.map(|[i, j]| [(x + i) * reach, (y + j) * reach]),
            ink::YELLOW.with_alpha(0.04),
        );
        sheet.grid(-12.0..=12.0, -12.0..=12.0, reach, ink::GRAY * 0.3);
        for pair @ &[a, b] in &truth {
            let color = if found.contains(pair) { ink::BLUE * 0.7 } else { ink::RED };
            sheet.line(points[a], points[b], color, 1.3);
        }
        for &point in &points {
            let [i, j, _] = cell_of(point, reach).map(|c| c as f32);
            let tested = (i - x).abs() <= 1.0 && (j - y).abs() <= 1.0;
            if near(point, probe) {
                sheet.line(probe, point, ink::YELLOW, 2.0);
            }
            sheet.dot(
                point,
                if tested { ink::YELLOW } else { ink::WHITE },
                if tested { 4.5 } else { 3.0 },
            );
        }
        sheet.ring(probe, ink::YELLOW, reach * sheet.points_per_unit(), 1.5);
        sheet.label([probe.x, probe.y + reach], [0.0, 1.0], "probe", ink::YELLOW);
        let missed = truth.iter().filter(|pair| !found.contains(*pair)).count();
        let extra = listed.len() + missed - truth.len();
        let lines = [
            (ink::WHITE, format!("{:5} pairs by brute force", truth.len())),
            (ink::BLUE, format!("{:5} by the grid", listed.len())),
            (
                if missed + extra > 0 { ink::RED } else { ink::GREEN },
                format!("{missed:5} missed, {extra} too many"),
            ),
        ];
        sheet.readout([-1.0, 1.0], lines);
        stage.record("Wrong pairs", &[("missed", missed as f64), ("too many", extra as f64)]);
    }

    fn draw_scatter(&self, stage: &mut Stage) {
        // The radius and height of the ring that should hold half of each.
        let middle = (1.0 + CAP.cos()) / 2.0;
        let rings = [
            (0.5f32.sqrt(), 0.0),
            ((1.0 - middle * middle).sqrt(), middle),
            (0.35 * 4f32.ln().sqrt(), 0.0),
        ];
        let titles = ["Even over a disc", "Even over a cap", "Gaussian"];
        let mut errors = Vec::new();
        for (k, pane) in stage.size().rect().columns(3).enumerate() {
            let sheet = stage.sheet(pane, [0.0, 0.0], [1.1, 1.5]);
            // The cap is seen at a slant, and the others from above.
            let seen =
                |p: Vector3<f32>| if k == 1 { [p.x, 0.6 * p.y - 0.8 * p.z] } else { [p.x, p.z] };
            let ((radius, height), mut inside) = (rings[k], 0);
            if k == 1 {
                sheet.ring([0.0, 0.0], ink::GRAY, sheet.points_per_unit(), 1.0);
            }
            for point in self.samples.iter().map(|sample| sample[k]) {
                let within = if k == 1 { point.y > height } else { point.norm() < radius };
                inside += usize::from(within);
                sheet.dot(seen(point), if within { ink::ORANGE } else { ink::BLUE }, 1.8);
            }
            let angles = (0..64u8).map(|step| TAU * f32::from(step) / 64.0);
            let ring =
                angles.map(|a| seen(Vector3::new(radius * a.cos(), height, radius * a.sin())));
            sheet.outline(ring, ink::WHITE, 1.5);
            let share = 100.0 * inside as f64 / self.samples.len().max(1) as f64;
            sheet.text([0.0, 1.3], titles[k], ink::WHITE, 20.0);
            sheet.text(
                [0.0, -1.3],
                format!("{share:.0}% in the ring; 50% expected"),
                ink::ORANGE,
                16.0,
            );
            errors.push((["disc", "cap", "bell"][k], share - 50.0));
        }
        stage.record("Error of the share (%)", &errors);
    }
}

impl Demo for Particles {
    fn controls(&mut self) -> Vec<Control<'_>> {
        vec![
            Control::choice("show", &mut self.show, &SHOWS).key('m'),
            Control::slider("amount", &mut self.amount, 0.05..=4.0)
                .help("Multiplies every rate of birth"),
            Control::slider("variation", &mut self.variation, 0.0..=1.0)
                .help("How far the rate strays, as a share of itself"),
            Control::slider("wind", &mut self.wind, -4.0..=4.0).help("Metres a second, along x"),
            Control::slider("reach", &mut self.reach, 0.2..=1.2)
                .help("The width of a cell in the grid view"),
            Control::switch("pairs", &mut self.pairs)
                .help("Whether the syrup's particles feel each other"),
            Control::switch("streaks", &mut self.streaks)
                .help("Stretch each particle along its path"),
            Control::switch("additive", &mut self.additive)
                .help("Glowing things add light; off, they veil")
                .key('a'),
            Control::switch("shadow", &mut self.shadow)
                .help("Water, smoke and syrup shade the ground"),
            Control::handle("source", &mut self.source),
            Control::handle("ball", &mut self.ball),
            Control::flat_handle("probe", &mut self.probe),
            Control::version(
                &mut self.version,
                &[&BIRTH_COUNT, &CONE_DIRECTION, &ADVANCE_PARTICLE, &NEIGHBOUR_PAIRS],
            ),
        ]
    }

    fn camera(&self) -> Camera {
        Camera::looking_at([0.0, 2.9, 7.4], [0.0, 1.8, 0.0])
    }

    fn reset(&mut self) {
        self.running = None;
    }

    fn step(&mut self, dt: f32) {
        self.fill();
        if self.failure.is_none() {
            self.failure = self.advance(dt).err();
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        self.fill();
        self.eye = stage.camera.eye;
        if let Some(failure) = self.failure {
            stage.offer_reset(failure.to_string());
        }
        stage.hide_controls(match self.show {
            Show::Fountain | Show::Syrup => &["probe"],
            Show::Vortex | Show::Fire | Show::Fireworks => &["probe", "ball"],
            Show::Grid => &["source", "ball"],
            Show::Scatter | Show::Rates | Show::Detail => &["probe", "source", "ball"],
        });
        match self.show {
            Show::Grid => self.draw_grid(stage),
            Show::Scatter => self.draw_scatter(stage),
            _ => self.draw_scene(stage)?,
        }
        Ok(())
    }
}

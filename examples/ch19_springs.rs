//! Chapter 19: from one spring to cloth and jelly.

use rasterbook::app::{self, Chapter, Control, Demo, Preset, Result, Sketch, Stage, ink};
use rasterbook::book::{Formula, Version};
use rasterbook::geometry::{Bounds, unique_edges};
use rasterbook::math::plane::Plane;
use rasterbook::prelude::*;
use rasterbook::sim::integrate::{Method, Motion};
use rasterbook::sim::springs::{BodyError, BodySettings, Formulas, Gains, Obstacle, SoftBody};

#[path = "../chapters/19-springs/mod.rs"]
mod chapter;
use chapter::{HINGE_BEND, LONGEST_STABLE_STEP, PD_CONTROL, SPRING_FORCE};

/// This demo, as the gallery lists it.
pub const CHAPTER: Chapter = Chapter {
    number: 19,
    id: "springs",
    title: "Springs",
    summary: "Cloth and jelly are particles joined by springs. Drag the hand to take hold, and press G to let go.",
    presets: &[
        Preset::new("drape", "Cloth over a ball and a box: drag the ball", &[]),
        Preset::new("spring", "One spring, beside the exact answer", &["show=spring"]),
        Preset::new("dumbbell", "A damper must not stop a spin", &["show=dumbbell"]),
        Preset::new("servo", "PD control: drag the target", &["show=servo"]),
        Preset::new("hinge", "An angular spring between two faces", &["show=hinge"]),
        Preset::new("jelly", "Any mesh, with struts inside", &["show=jelly"]),
        Preset::new(
            "banner",
            "Cloth in the wind: try it without tethers",
            &["show=banner", "wind=3"],
        ),
        Preset::new("chain", "A hanging chain finds the catenary", &["show=chain"]),
        Preset::new(
            "burst",
            "Too few substeps, and no guard",
            &["show=jelly", "guard=off", "budget=2", "stiffness=2"],
        ),
        Preset::new(
            "explicit",
            "Explicit Euler feeds every vibration",
            &["show=jelly", "method=explicit", "damping=0.1"],
        ),
        Preset::new(
            "treacle",
            "Strong dampers need short steps too",
            &["show=jelly", "damping=20"],
        ),
    ],
    start: || Ok(Box::new(Springs::new())),
};

fn main() -> std::process::ExitCode {
    app::run_chapter(&CHAPTER)
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Show {
    Drape,
    Banner,
    Jelly,
    Chain,
    Hinge,
    Dumbbell,
    Spring,
    Servo,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Teapot,
    Ring,
    Ball,
    Cube,
}

const DT: f32 = 1.0 / 60.0;
/// The particles along a side of a cloth.
const SIDE: u32 = 64;
const RADIUS: f32 = 0.5;
const BLOCK: Bounds =
    Bounds { min: Point3::new(0.35, 0.0, -0.3), max: Point3::new(1.05, 0.55, 0.45) };
/// How many steps the graphs of the spring and the servo hold.
const TRACE: usize = 150;

/// A body, with what the demo needs to drive it.
struct Scene {
    body: SoftBody,
    /// Its settings before the sliders multiply them.
    base: BodySettings,
    /// The particle that the hand can hold, where the hand was last left, and where it has pulled to.
    held: usize,
    hand: Point3<f32>,
    target: Point3<f32>,
    /// The ball follows its handle at a finite speed.
    ball: Point3<f32>,
}

struct Springs {
    show: Show,
    shape: Shape,
    struts: bool,
    /// Factors on each view's own stiffness, damping, mass and firmness.
    factors: [f32; 4],
    friction: f32,
    wind: f32,
    tethers: bool,
    method: Method,
    guard: bool,
    budget: u32,
    wires: bool,
    holding: bool,
    hand: Point3<f32>,
    ball: Point3<f32>,
    aim: Point2<f32>,
    version: Version,
    built: Option<(Show, Shape, bool)>,
    scene: Option<Scene>,
    trouble: Option<BodyError>,
    steps: usize,
    props: [Mesh; 3],
    check: Texture,
}

/// The solution of ẍ = −λx − γẋ from rest at 1.
fn exact(lambda: f64, gamma: f64, t: f64) -> f64 {
    let (decay, square) = (gamma / 2.0, lambda - gamma * gamma / 4.0);
    let w = square.abs().sqrt().max(1e-6);
    if square >= 0.0 {
        (-decay * t).exp() * ((w * t).cos() + decay / w * (w * t).sin())
    } else {
        let (slow, fast) = (((w - decay) * t).exp(), (-(w + decay) * t).exp());
        (slow + fast + decay / w * (slow - fast)) / 2.0
    }
}

/// The height at `x` of a chain 10 long whose ends are at (±4, 0). `2a sinh(4/a) = 10` gives `a`.
fn catenary(x: f32) -> f32 {
    let a = 3.382_019;
    a * ((x / a).cosh() - (4.0 / a).cosh())
}

fn towards(from: Point3<f32>, to: Point3<f32>, speed: f32) -> Point3<f32> {
    from + (to - from).cap_magnitude(speed * DT)
}

/// A zigzag from one point to another.
fn coil(sheet: &Sketch, from: Point3<f32>, to: Point3<f32>, width: f32) {
    let across = unit((to - from).cross(&Vector3::z())) * width;
    let zigzag = (0..18).map(|k| {
        from.lerp(&to, 0.1 + k as f32 * 0.8 / 17.0)
            + across * [0.0, 1.0, -1.0][if k % 17 == 0 { 0 } else { 1 + k % 2 }]
    });
    sheet.path([from].into_iter().chain(zigzag).chain([to]), ink::WHITE, 2.0);
}

impl Springs {
    fn new() -> Self {
        // A gingham: two sets of stripes, deeper where they cross.
        let dyes = [Rgb::new(0.9, 0.82, 0.68), Rgb::new(0.8, 0.2, 0.1), Rgb::new(0.5, 0.025, 0.02)];
        let check = Image::from_fn(Size::clamped(256, 256), |x, y| {
            dyes[((x + 8) / 16 % 2 + (y + 8) / 16 % 2) as usize].to_srgb()
        });
        Self {
            show: Show::Drape,
            shape: Shape::Teapot,
            struts: true,
            factors: [1.0; 4],
            friction: 0.6,
            wind: 0.0,
            tethers: true,
            method: Method::SemiImplicit,
            guard: true,
            budget: 40,
            wires: false,
            holding: false,
            hand: Point3::origin(),
            ball: Point3::new(-0.45, 0.62, 0.0),
            aim: Point2::new(-1.6, 0.9),
            version: Version::default(),
            built: None,
            scene: None,
            trouble: None,
            steps: 0,
            props: [shapes::floor(), shapes::sphere(40), shapes::cube()],
            check: Texture::new(&check),
        }
    }

    fn jelly(&self) -> std::result::Result<SoftBody, BodyError> {
        let (mesh, size) = match self.shape {
            Shape::Teapot => (shapes::teapot(20), 0.75),
            Shape::Ring => (shapes::torus(0.4, 32), 0.7),
            Shape::Ball => (shapes::icosphere(3), 0.7),
            Shape::Cube => (shapes::cube(), 1.0),
        };
        let turn = rotation(Vector3::new(0.4, 0.0, 1.0), 0.3);
        let lift = Vector3::y() * if self.shape == Shape::Teapot { 0.8 } else { 1.4 };
        let places = mesh.positions().iter().map(|&p| turn.transform_point(&(p * size)) + lift);
        let mesh = Mesh::new(places, mesh.triangles().to_vec()).map_err(|_| BodyError::Empty)?;
        let mut body = if self.struts { SoftBody::jelly(&mesh) } else { SoftBody::cloth(&mesh) }?;
        body.settings.gains =
            Gains { stiffness: 4000.0, damping: 4.0 }.scaled(body.particle_mass());
        body.settings.firmness = 0.04;
        Ok(body)
    }

    /// The view's body, the particle to hold it by, and how many steps to run ahead.
    fn make(&self) -> std::result::Result<(SoftBody, usize, u32), BodyError> {
        let (side, still) = (SIDE as usize, Vector3::zeros());
        let cloth = BodySettings {
            gains: Gains { stiffness: 40.0, damping: 0.008 },
            firmness: 0.02,
            drag: 1.2,
            thickness: 0.022,
            ..Default::default()
        };
        let adrift = BodySettings { gravity: still, drag: 0.0, guard: false, ..Default::default() };
        Ok(match self.show {
            Show::Drape => {
                let turn = rotation(Vector3::y(), 0.5);
                let mut body = SoftBody::sheet(SIDE, SIDE, |u, v| {
                    turn.transform_point(&Point3::new(2.3 * u - 1.25, 1.25, 0.85 - 2.1 * v))
                })?;
                body.settings =
                    BodySettings { gains: Gains { stiffness: 12.0, damping: 0.004 }, ..cloth };
                (body, side - 1, 70)
            }
            Show::Banner => {
                // A slight ripple tells it which way to fold.
                let at = |u: f32, v: f32| {
                    Point3::new(2.2 * u - 1.1, 0.3 + 1.6 * v, 0.01 * (25.0 * u).sin())
                };
                let mut body = SoftBody::sheet(SIDE, SIDE, at)?;
                for column in [0, 21, 42, 63] {
                    body.pin(side * (side - 1) + column, at(column as f32 / 63.0, 1.0))?;
                }
                body.settings = cloth;
                (body, side - 1, 70)
            }
            Show::Jelly => {
                let body = self.jelly()?;
                let top = body.positions().enumerate().max_by(|a, b| a.1.y.total_cmp(&b.1.y));
                let held = top.map_or(0, |(particle, _)| particle);
                (body, held, 32)
            }
            Show::Chain => {
                let vee: Vec<_> = (-20..=20)
                    .map(|k| k as f32 / 5.0)
                    .map(|x| Point3::new(x, 0.75 * x.abs() - 3.0, 0.0))
                    .collect();
                let mut body = SoftBody::chain(&vee)?;
                body.pin(0, vee[0])?;
                body.pin(40, vee[40])?;
                let gains = Gains { stiffness: 1e4, damping: 2.0 };
                body.settings = BodySettings { gains, drag: 1.0, ..Default::default() };
                (body, 10, 30)
            }
            Show::Hinge => {
                let corners =
                    [[0.0, 1.0, 0.8], [0.0, 1.0, -0.8], [-1.2, 1.0, 0.0], [1.2, 1.0, 0.0]];
                let mesh =
                    Mesh::new(corners, [[1, 0, 3], [0, 1, 2]]).map_err(|_| BodyError::Empty)?;
                let mut body = SoftBody::cloth(&mesh)?;
                body.place(2, Point3::new(-0.96, 1.72, 0.0), still)?;
                body.place(3, Point3::new(0.96, 1.72, 0.0), still)?;
                let gains = Gains { stiffness: 300.0, damping: 5.0 };
                body.settings = BodySettings { gains, firmness: 0.01, ..adrift };
                (body, 3, 4)
            }
            Show::Dumbbell | Show::Spring | Show::Servo => {
                let mut body =
                    SoftBody::chain(&[Point3::new(-1.0, 0.0, 0.0), Point3::new(1.0, 0.0, 0.0)])?;
                body.place(0, Point3::new(-1.6, 0.0, 0.0), -Vector3::y())?;
                body.place(1, Point3::new(1.6, 0.0, 0.0), Vector3::y())?;
                body.settings =
                    BodySettings { gains: Gains { stiffness: 12.0, damping: 0.2 }, ..adrift };
                (body, 1, 10)
            }
        })
    }

    /// The version of a formula that is chosen, unless it is the library's, which runs faster unnamed.
    fn other<F: Copy>(&self, formula: Formula<F>) -> Option<F> {
        let mut names =
            formula.mistakes.iter().map(|each| each.0).chain(formula.exercise.map(|each| each.0));
        names.any(|name| name == self.version.name).then(|| formula.pick(self.version))
    }

    fn advance(&mut self) -> std::result::Result<(), BodyError> {
        let formulas = Formulas {
            spring_force: self.other(SPRING_FORCE),
            pd_control: self.other(PD_CONTROL),
            hinge_bend: self.other(HINGE_BEND),
            longest_stable_step: self.other(LONGEST_STABLE_STEP),
        };
        let Some(Scene { body, base, held, hand, target, ball }) = &mut self.scene else {
            return Ok(());
        };
        let [stiffness, damping, mass, firmness] = self.factors;
        let gust = 1.0 + 0.6 * (self.steps as f32 * DT * 2.3).sin();
        body.settings = BodySettings {
            gains: Gains {
                stiffness: base.gains.stiffness * stiffness,
                damping: base.gains.damping * damping,
            },
            mass: base.mass * mass,
            firmness: base.firmness * firmness,
            friction: self.friction,
            wind: Vector3::new(0.5, 0.0, 0.6) * self.wind * gust,
            tethers: self.tethers,
            method: self.method,
            guard: self.guard,
            budget: self.budget,
            top_speed: 15.0,
            ..*base
        };
        // The smallest bodies would get one substep: stable, but coarse. Short steps suit them better.
        let parts = if base.guard || !self.guard { 1 } else { 16 };

        self.holding |= self.hand != *hand;
        for handle in [&mut self.hand, &mut self.ball] {
            *handle = handle.map(|c| c.clamp(-6.0, 6.0));
        }
        *ball = towards(*ball, self.ball, 1.5);
        body.obstacles.clear();
        if matches!(self.show, Show::Drape | Show::Jelly | Show::Banner) {
            body.obstacles
                .push(Obstacle::Plane(Plane { point: Point3::origin(), normal: Vector3::y() }));
        }
        if self.show == Show::Drape {
            body.obstacles
                .extend([Obstacle::Box(BLOCK), Obstacle::Sphere { center: *ball, radius: RADIUS }]);
        }
        if self.show == Show::Banner {
            // Gather the pins, as on a curtain rail.
            let width = 2.2 - 0.5 * (self.steps as f32 / 30.0).min(1.0);
            for column in [0, 21, 42, 63] {
                body.pin(
                    (SIDE * (SIDE - 1) + column) as usize,
                    Point3::new(width * (column as f32 / 63.0 - 0.5), 1.9, 0.0),
                )?;
            }
        }
        if self.holding {
            *target = towards(*target, self.hand, 5.0);
            body.grab(*held, *target)?;
        } else {
            body.release(*held);
        }
        let outcome = (0..parts).try_for_each(|_| body.step_with(DT / parts as f32, &formulas));
        if let Some(place) = body.positions().nth(*held).filter(|_| !self.holding) {
            (self.hand, *target) = (place, place);
        }
        *hand = self.hand;
        outcome
    }

    /// Where one mass is after each step, from rest at `start`. It ends early if it blows up.
    fn trace(&self, gains: Gains, start: f32, force: impl Fn(f32, f32) -> f32) -> Vec<f32> {
        let mass = self.factors[2];
        let longest = LONGEST_STABLE_STEP.pick(self.version)(
            (gains.stiffness / mass).into(),
            (gains.damping / mass).into(),
        );
        let safe = ((f64::from(DT) / (0.85 * longest)).ceil() as u32).clamp(64, 5000);
        let substeps = if self.guard { safe } else { self.budget };
        let mut motion = Motion { position: start, velocity: 0.0f32 };
        let step = |_| {
            let before = motion.position;
            for _ in 0..substeps {
                self.method.step(&mut motion, f64::from(DT) / f64::from(substeps), |now| {
                    force(now.position, now.velocity) / mass
                });
            }
            before
        };
        (0..=TRACE).map(step).take_while(|x| x.abs() < 1e3).collect()
    }

    /// The spring and the servo: a machine on the left, and its error against time on the right.
    fn draw_graph(&self, stage: &mut Stage) {
        let [stiffness, damping, mass, _] = self.factors;
        let (servo, now) = (self.show == Show::Servo, self.steps % (TRACE + 1));
        let title = if servo {
            "Three arms turn to the target. Dashed: the exact error"
        } else {
            "A mass on a damped spring. Dashed: the exact answer"
        };
        let pane = stage.under_title(stage.size().rect(), title);
        let sheet = stage.sheet(pane, [0.65, 0.2], [3.2, 1.7]);
        let at =
            |step: usize, error: f32| [step as f32 * 3.6 / TRACE as f32, error.clamp(-9.0, 9.0)];
        sheet.grid(0.0..=3.6, -1.0..=1.0, 0.72, ink::FAINT);
        sheet.arrow([0.0, 0.0], [3.75, 0.0], ink::GRAY, 1.5);
        sheet.line([0.0, -1.2], [0.0, 1.2], ink::GRAY, 1.5);
        for second in [1, 2] {
            sheet.label(at(60 * second, -1.0), [0.0, -1.0], format!("{second} s"), ink::GRAY);
        }
        let hub = Point2::new(-1.3, -0.4);
        let goal = (self.aim.y - hub.y).atan2(self.aim.x - hub.x);
        let cases: &[_] = if servo {
            &[(4.0, ink::ORANGE), (20.0, ink::GREEN), (70.0, ink::BLUE)]
        } else {
            &[(2.0, ink::ORANGE)]
        };
        let (mut lines, mut errors) = (Vec::new(), Vec::new());
        for &(c, color) in cases {
            let gains = Gains { stiffness: 100.0 * stiffness, damping: c * damping };
            let (control, spring) =
                (PD_CONTROL.pick(self.version), SPRING_FORCE.pick(self.version));
            // The mass is end `a`, and the spring's other end is fixed far above.
            let trace = self.trace(gains, 1.0, |x, v| match servo {
                true => control(gains, [x, v], [0.0, 0.0]),
                false => spring(gains, 8.0, Vector3::y() * (8.0 - x), Vector3::y() * -v).y,
            });
            let truth = |step: usize| {
                exact(
                    (gains.stiffness / mass).into(),
                    (gains.damping / mass).into(),
                    step as f64 / 60.0,
                )
            };
            sheet.path(trace.iter().enumerate().map(|(step, &x)| at(step, x)), color, 4.0);
            for step in (0..TRACE).step_by(2) {
                sheet.line(
                    at(step, truth(step) as f32),
                    at(step + 1, truth(step + 1) as f32),
                    ink::WHITE,
                    1.5,
                );
            }
            let ratio = gains.damping / Gains::critical(gains.stiffness, mass).damping;
            let late = trace.get(60).map_or("blown up".into(), |x| format!("{x:+.4}"));
            lines.push((
                color,
                format!("ζ = {ratio:.2}: after 1 s {late}, exactly {:+.4}", truth(60)),
            ));
            if trace.len() <= TRACE {
                stage.offer_reset("It blew up: the error passed a thousand times its start");
            }
            let Some(&x) = trace.get(now) else { continue };
            errors.push((format!("c = {}", gains.damping), f64::from(x) - truth(now)));
            sheet.dot(at(now, x), color, 7.0);
            if servo {
                let (sin, cos) = (goal * (1.0 - x)).sin_cos();
                let tip = hub + Vector2::new(cos, sin) * 1.1;
                sheet.line(hub, tip, color, 9.0);
                sheet.dot(tip, color, 11.0);
            } else {
                coil(&sheet, Point3::new(hub.x, 1.8, 0.0), Point3::new(hub.x, x, 0.0), 0.2);
                sheet.line([hub.x - 0.6, 1.8], [hub.x + 0.6, 1.8], ink::GRAY, 6.0);
                sheet.dashed([hub.x, x], at(now, x), ink::GRAY, 1.0);
                sheet.dot([hub.x, x], color, 24.0);
            }
        }
        if servo {
            sheet.dashed(hub, self.aim, ink::WHITE, 1.5);
            sheet.dot(hub, ink::WHITE, 12.0);
            sheet.label(self.aim + Vector2::y() * 0.06, [0.0, 1.0], "target", ink::WHITE);
        }
        sheet.readout([1.0, 1.0], lines);
        let errors: Vec<_> = errors.iter().map(|(name, error)| (name.as_str(), *error)).collect();
        stage.record("Computed less exact", &errors);
    }

    fn draw_flat(&self, stage: &mut Stage, body: &SoftBody) -> Sketch {
        let (places, chain): (Vec<_>, _) = (body.positions().collect(), self.show == Show::Chain);
        let sheet = stage.sheet(
            stage.size().rect(),
            [0.0, if chain { -1.3 } else { 0.0 }],
            if chain { [4.5, 2.4] } else { [2.0; 2] },
        );
        sheet.paper(1.0);
        if chain {
            sheet.path(
                (-40..=40).map(|k| k as f32 / 10.0).map(|x| [x, catenary(x)]),
                ink::WHITE,
                1.5,
            );
            sheet.path(places.iter().copied(), ink::ORANGE, 3.0);
            places.iter().for_each(|&place| sheet.dot(place, ink::ORANGE, 5.0));
            let sag = -places.iter().map(|place| place.y).fold(0.0, f32::min);
            sheet.label(
                [0.0, -1.0],
                [0.0, 1.0],
                format!("It sags {sag:.3} m; the catenary sags {:.3} m", -catenary(0.0)),
                ink::WHITE,
            );
        } else {
            coil(&sheet, places[0], places[1], 0.18);
            for ((&place, velocity), color) in
                places.iter().zip(body.velocities()).zip([ink::ORANGE, ink::BLUE])
            {
                sheet.arrow(place, place + velocity * 0.3, color, 3.0);
                sheet.dot(place, color, 22.0);
            }
        }
        sheet
    }

    fn draw_solid(&self, stage: &mut Stage, Scene { body, ball, .. }: &Scene) -> Result<Sketch> {
        let ([floor, sphere, cube], mesh) = (&self.props, body.mesh());
        let mut frame = stage.frame();
        frame.lights = vec![
            Light::Ambient(Rgb::new(0.15, 0.17, 0.22)),
            Light::distant(Rgb::new(0.12, 0.15, 0.2), [1.0, -0.3, -0.6]),
        ];
        frame.shadow_lights.push(Light::distant(Rgb::new(1.0, 0.93, 0.82), [-0.7, -0.9, -0.55]));
        frame
            .draw(floor, Material::matte(Rgb::new(0.07, 0.085, 0.12)))
            .at(scaling(Vector3::repeat(6.0)));
        let material = match self.show {
            Show::Jelly => Material::glossy(Rgb::new(0.1, 0.62, 0.16), 70.0),
            Show::Hinge => Material { shading: Shading::Flat, ..Material::matte(ink::ORANGE) },
            _ => {
                Material { texture: Some(Sampler::new(&self.check)), ..Material::matte(Rgb::WHITE) }
            }
        };
        frame.draw(mesh, Material { two_sided: true, ..material });
        if self.show == Show::Drape {
            frame
                .draw(sphere, Material::glossy(ink::BLUE, 60.0))
                .at(translation(ball.coords) * scaling(Vector3::repeat(RADIUS)));
            frame.draw(cube, Material::matte(ink::BLUE * 0.7)).at(translation(
                BLOCK.center().coords,
            ) * scaling(
                BLOCK.max - BLOCK.min,
            ));
        }
        if self.show == Show::Banner {
            frame.draw(cube, Material::matte(ink::YELLOW * 0.6)).at(translation(
                Vector3::y() * 1.91,
            ) * scaling(Vector3::new(
                2.4, 0.035, 0.035,
            )));
        }
        if self.wires || self.show == Show::Hinge {
            let wire = |ends: [u32; 2]| {
                let [from, to] = ends.map(|vertex| mesh.positions()[vertex as usize]);
                Segment { from, to, color: ink::WHITE.opaque() }
            };
            frame.lines(unique_edges(mesh.triangles()).into_iter().map(wire), 1.5);
        }
        stage.render(&frame)?;
        Ok(stage.overlay(stage.size().rect(), stage.camera))
    }

    fn rebuild_if_changed(&mut self) {
        if self.built != Some((self.show, self.shape, self.struts)) {
            self.holding = false;
            self.reset();
        }
    }
}

impl Demo for Springs {
    fn controls(&mut self) -> Vec<Control<'_>> {
        use Show::*;
        let [stiffness, damping, mass, firmness] = &mut self.factors;
        let methods = &[
            Method::SemiImplicit,
            Method::Explicit,
            Method::AverageVelocity,
            Method::Verlet,
            Method::Midpoint,
            Method::Rk4,
        ];
        vec![
            Control::choice(
                "show",
                &mut self.show,
                &[Drape, Banner, Jelly, Chain, Hinge, Dumbbell, Spring, Servo],
            )
            .key('m'),
            Control::slider("stiffness", stiffness, 0.01..=1000.0).help("Times this view's own"),
            Control::slider("damping", damping, 0.001..=100.0).help("Times this view's own"),
            Control::slider("mass", mass, 0.1..=10.0).help("In kilograms"),
            Control::slider("firmness", firmness, 0.0..=10.0)
                .help("Of hinges, braces and struts, times this view's own"),
            Control::slider("friction", &mut self.friction, 0.0..=1.5),
            Control::slider("wind", &mut self.wind, 0.0..=12.0).help("In m/s"),
            Control::choice("method", &mut self.method, methods),
            Control::count("budget", &mut self.budget, 1..=100).help("The most substeps in a step"),
            Control::switch("guard", &mut self.guard).help("Keep to the stability bound"),
            Control::switch("tethers", &mut self.tethers).help("Limit the distance from the pins"),
            Control::choice(
                "shape",
                &mut self.shape,
                &[Shape::Teapot, Shape::Ring, Shape::Ball, Shape::Cube],
            )
            .help("Of the jelly"),
            Control::switch("struts", &mut self.struts)
                .help("Without them, jelly is a bag of cloth"),
            Control::switch("wires", &mut self.wires).key('w'),
            Control::switch("holding", &mut self.holding).key('g'),
            Control::handle("hand", &mut self.hand),
            Control::handle("ball", &mut self.ball),
            Control::flat_handle("target", &mut self.aim),
            Control::version(
                &mut self.version,
                &[&SPRING_FORCE, &PD_CONTROL, &HINGE_BEND, &LONGEST_STABLE_STEP],
            ),
        ]
    }

    fn camera(&self) -> Camera {
        match self.show {
            Show::Drape => Camera::looking_at([0.55, 1.55, 2.4], [-0.05, 0.47, 0.0]),
            Show::Jelly => Camera::looking_at([0.5, 1.7, 3.3], [0.0, 0.7, 0.0]),
            Show::Hinge => Camera::looking_at([0.5, 3.0, 2.4], [0.0, 1.05, 0.0]),
            _ => Camera::looking_at([0.9, 1.7, 3.3], [0.0, 1.08, 0.0]),
        }
    }

    fn reset(&mut self) {
        // The run ahead is hands off, and then the hand takes hold again if it was holding.
        let holding = std::mem::take(&mut self.holding);
        (self.built, self.steps) = (Some((self.show, self.shape, self.struts)), 0);
        (self.scene, self.trouble) = (None, None);
        match self.make() {
            Ok((body, held, ahead)) => {
                let (base, hand, ball) = (body.settings, self.hand, self.ball);
                self.scene = Some(Scene { body, base, held, hand, target: hand, ball });
                (0..ahead).for_each(|_| self.step(DT));
                if holding {
                    (self.holding, self.hand) = (true, hand);
                }
            }
            Err(why) => self.trouble = Some(why),
        }
    }

    fn step(&mut self, _: f32) {
        self.rebuild_if_changed();
        self.steps += 1;
        if self.trouble.is_none() && !matches!(self.show, Show::Spring | Show::Servo) {
            self.trouble = self.advance().err();
        }
    }

    fn draw(&mut self, stage: &mut Stage) -> Result {
        self.rebuild_if_changed();
        stage.hide_controls(match self.show {
            Show::Drape => &["target"],
            Show::Servo => &["hand", "ball"],
            Show::Spring => &["hand", "ball", "target"],
            _ => &["ball", "target"],
        });
        let Some(scene) = &self.scene else { return Ok(()) };
        let sheet = match self.show {
            Show::Spring | Show::Servo => {
                self.draw_graph(stage);
                return Ok(());
            }
            Show::Chain | Show::Dumbbell => self.draw_flat(stage, &scene.body),
            _ => self.draw_solid(stage, scene)?,
        };
        let (body, plan) = (&scene.body, scene.body.plan());
        if let Some(place) = body.positions().nth(scene.held).filter(|_| self.holding) {
            sheet.dashed(place, self.hand, ink::YELLOW, 2.0);
        }
        let [motion, springs, height] = body.energies();
        let total = motion + springs + height;
        stage.record(
            "Energy (J)",
            &[("motion", motion), ("springs", springs), ("all, with height", total)],
        );

        let (Gains { stiffness, damping }, asked) = (plan.gains, body.settings.gains);
        let mut lines =
            vec![(ink::WHITE, format!("k = {stiffness:.1} N/m, c = {damping:.3} N s/m"))];
        lines.extend(
            (stiffness < asked.stiffness || damping < asked.damping)
                .then(|| (ink::YELLOW, "softened to fit the budget".into())),
        );
        if scene.base.guard {
            let color = if plan.demand < 4.0 { ink::WHITE } else { ink::RED };
            lines.push((
                color,
                format!("substeps {}, h²λ + 2hγ = {:.1}", plan.substeps, plan.demand),
            ));
        } else {
            let [linear, angular] = body.momenta().map(|momentum| momentum.norm());
            lines.push((ink::GREEN, format!("momentum {linear:.3}, angular {angular:.3}")));
            stage.record("Momenta (SI)", &[("linear", linear), ("angular", angular)]);
        }
        lines.push((ink::WHITE, format!("energy {total:.2} J, of motion {motion:.2}")));
        if stage.size().width() >= 480 {
            sheet.readout([-1.0, 1.0], lines);
        }
        match self.trouble {
            Some(BodyError::BlownUp) => stage.offer_reset(if plan.demand >= 4.0 {
                "It blew up: h²λ + 2hγ is over 4, so each substep overshot by more than the last"
                    .into()
            } else if self.method != Method::SemiImplicit {
                format!(
                    "It blew up: the {:?} method added more energy than the dampers took",
                    self.method
                )
            } else {
                "It blew up: this version of the force adds energy".into()
            }),
            Some(why) => stage.offer_reset(why.to_string()),
            None => {}
        }
        Ok(())
    }
}

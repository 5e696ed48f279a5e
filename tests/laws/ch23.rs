//! Chapter 23: friction, resting contact, and the whole of `World` but its joints.

use nalgebra::UnitQuaternion;
use proptest::prelude::*;
use rasterbook::geometry::Ray;
use rasterbook::math::InstructionSet;
use rasterbook::prelude::*;
use rasterbook::sim::collision::{Pose, Reach, Shape, collide};
use rasterbook::sim::world::{
    self, Body, BodyId, FASTEST_PUSH, Formulas, FrictionImpulse, Joint, NormalImpulse, Technique,
    World, WorldError,
};

use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/23-contact/mod.rs"]
mod chapter;

crate::hold!("23-contact":
    accumulated_push => NORMAL_IMPULSE,
    speed_for_gap => LEAST_SPEED,
    coulomb_disc => FRICTION_IMPULSE,
);

type V = Vector3<f32>;
type Turn = UnitQuaternion<f32>;

const DT: f32 = 1.0 / 60.0;
const G: f32 = 9.81;
/// An overlap that the engine counts as a graze, for bodies of up to a metre.
const SLOP: f32 = 2e-3;

fn or_zero(range: std::ops::Range<f32>) -> impl Strategy<Value = f32> + Clone {
    prop_oneof![1 => Just(0.0), 3 => range]
}

/// Either it pushes, and the sides part just fast enough, or it does not, and they part faster.
pub fn accumulated_push(candidate: NormalImpulse) -> Verdict {
    let firmness = prop_oneof![Just(1.0), 0.2..1.0f32];
    for_all(300, (or_zero(0.0..5.0), 0.1..5.0f32, or_zero(-3.0..3.0), firmness), |input| {
        let (total, mass, shortfall, firmness) = input;
        let new = candidate(total, mass, shortfall, firmness);
        ensure(new >= 0.0, || format!("The total is {new}, but a contact cannot pull."))?;
        // A soft contact gives way in proportion to its load.
        let spare = (new - total) / mass - shortfall + new / mass * (1.0 / firmness - 1.0);
        ensure(spare > -1e-3, || format!("A total of {new} leaves it {} m/s too slow.", -spare))?;
        ensure(new == 0.0 || spare < 1e-3, || {
            format!("A total of {new} parts them {spare} m/s too fast. Take some of it back.")
        })
    })
}

/// At that speed a gap just closes, and an overlap shrinks at its rate, up to the limit.
pub fn speed_for_gap(candidate: fn(f32, f32, f32) -> f32) -> Verdict {
    let gap = prop_oneof![or_zero(-1.0..1.0), -0.01..0.01f32];
    for_all(300, (gap, or_zero(1.0..50.0), 0.001..0.02f32), |(gap, rate, h)| {
        let speed = candidate(gap, rate, h);
        if gap > 0.0 {
            return close("After a substep at that speed, the gap", gap + speed * h, 0.0, 1e-6);
        }
        close("The speed out of the overlap", speed, FASTEST_PUSH.min(rate * gap.abs()), 1e-5)
    })
}

/// Coulomb's law: it sticks within the limit, or else it is at the limit and opposes the slip that is left.
pub fn coulomb_disc(candidate: FrictionImpulse) -> Verdict {
    let pair = || [or_zero(-2.0..2.0), or_zero(-2.0..2.0)];
    let pair = || prop_oneof![1 => Just([0.0; 2]), 3 => pair()];
    for_all(400, (pair(), 0.2..3.0f32, pair(), or_zero(0.0..5.0)), |(total, mass, slip, limit)| {
        let new = Vector2::from(candidate(total, mass, slip, limit));
        let (size, left) = (new.norm(), Vector2::from(slip) + (new - Vector2::from(total)) / mass);
        ensure(size.is_finite(), || format!("It is {new:?}. Did you divide by a length of 0?"))?;
        ensure(size <= limit + 1e-4, || format!("Its length is {size}, which is over the limit."))?;
        ensure(
            (new * left.norm() + left * limit).norm() <= 1e-4 * (1.0 + limit + left.norm()),
            || {
                format!(
                    "{new:?} leaves a slip of {left:?}. It must stop that, or oppose it with all of the limit."
                )
            },
        )
    })
}

/// The length of a substep.
fn h() -> f32 {
    DT / Technique::default().substeps as f32
}

#[track_caller]
fn near(what: &str, found: f32, expected: f32, tolerance: f32) {
    let within = (found - expected).abs() <= tolerance;
    assert!(within, "{what} is {found}, and should be within {tolerance} of {expected}");
}

/// Runs every case, so that a failure lists all those that fail.
#[track_caller]
fn each<T: std::fmt::Debug>(cases: impl IntoIterator<Item = T>, check: impl Fn(&T) -> Verdict) {
    let fault = |case: T| check(&case).err().map(|why| format!("{case:?}: {why}"));
    let faults: Vec<_> = cases.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} cases fail:\n{}", faults.len(), faults.join("\n"));
}

fn pairs<A: Copy, B: Copy>(first: &[A], second: &[B]) -> Vec<(A, B)> {
    first.iter().flat_map(|&a| second.iter().map(move |&b| (a, b))).collect()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Ball,
    Cube,
    /// Six sides, and a flat top and bottom.
    Nut,
}

const FORMS: [Form; 3] = [Form::Ball, Form::Cube, Form::Nut];

/// A body that reaches `half` above and below its centre.
fn solid(form: Form, half: f32) -> Body {
    let corner = |k: u8| {
        let (sin, cos) = (f32::from(k / 2) * std::f32::consts::FRAC_PI_3).sin_cos();
        Point3::new(1.3 * cos, f32::from(k % 2) * 2.0 - 1.0, 1.3 * sin) * half
    };
    let shape = match form {
        Form::Ball => Shape::sphere(half),
        Form::Cube => Shape::cuboid([2.0 * half; 3]),
        Form::Nut => Shape::hull(&(0..12).map(corner).collect::<Vec<_>>()),
    };
    Body::new(shape.unwrap(), 1000.0).unwrap()
}

fn block(size: [f32; 3]) -> Body {
    Body::new(Shape::cuboid(size).unwrap(), 1000.0).unwrap()
}

fn slab(size: [f32; 3]) -> Body {
    Body::fixed(Shape::cuboid(size).unwrap())
}

/// Its top is the plane y = 0.
fn ground() -> Body {
    slab([60.0, 1.0, 60.0]).at([0.0, -0.5, 0.0])
}

/// A level square about the origin, of `cells` by `cells` pairs of triangles.
fn sheet(side: f32, cells: u32) -> Body {
    folded(side, cells, 0.0)
}

/// A sheet that is creased along z. Both halves rise at this angle: a groove, or if it is negative a roof.
fn folded(side: f32, cells: u32, degrees: f32) -> Body {
    let slope = degrees.to_radians().tan();
    let along = |k: u32| (k as f32 / cells as f32 - 0.5) * side;
    let n = cells + 1;
    let corners =
        (0..n * n).map(|k| Point3::new(along(k % n), slope * along(k % n).abs(), along(k / n)));
    let cells = (0..n * cells).filter(|k| k % n < cells);
    let triangles: Vec<_> =
        cells.flat_map(|k| [[k, k + n, k + 1], [k + 1, k + n, k + n + 1]]).collect();
    Body::fixed(Shape::scenery(&Mesh::new(corners, triangles).unwrap()).unwrap())
}

/// A world of these bodies, and the last of them.
fn world_of(bodies: impl IntoIterator<Item = Body>) -> (World, BodyId) {
    let mut world = World::new();
    let ids: Vec<_> = bodies.into_iter().map(|body| world.add(body).unwrap()).collect();
    (world, ids[ids.len() - 1])
}

fn in_space(bodies: impl IntoIterator<Item = Body>) -> (World, BodyId) {
    let (mut world, last) = world_of(bodies);
    world.gravity = V::zeros();
    (world, last)
}

fn run(world: &mut World, steps: u32) {
    (0..steps).for_each(|_| world.step(DT).unwrap());
}

fn movers(world: &World) -> impl Iterator<Item = &Body> {
    world.bodies().map(|(_, body)| body).filter(|body| !body.is_fixed())
}

fn weight(world: &World) -> f32 {
    movers(world).map(|body| body.rigid().mass() * G).sum()
}

/// Seeded vectors, each within a cube of this reach.
fn dice(seed: u64) -> impl FnMut(f32) -> V {
    let mut state = seed;
    move |reach| {
        V::from_fn(|_, _| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            ((state >> 40) as f32 / 8388608.0 - 1.0) * reach
        })
    }
}

/// Bodies of all forms and of several sizes, apart, in `side` by `side` columns over the origin.
fn swarm(seed: u64, count: usize, side: usize) -> Vec<Body> {
    let mut dice = dice(seed);
    let body = |k: usize| {
        let across = |k: usize| (k % side) as f32 - (side - 1) as f32 / 2.0;
        let place = V::new(across(k), 0.6 + (k / side / side) as f32, across(k / side));
        let body = solid(FORMS[(k + k / 3) % 3], 0.2 + dice(0.05).x).turned(Turn::new(dice(3.0)));
        body.at(place + dice(0.05)).moving(dice(1.0)).spinning(dice(3.0))
    };
    (0..count).map(body).collect()
}

/// A swarm that falls into a pen.
fn heap(seed: u64, friction: f32, restitution: f32) -> World {
    let walls = [-2.0, 2.0].into_iter().flat_map(|at| {
        [slab([1.0, 30.0, 5.0]).at([at, 0.0, 0.0]), slab([5.0, 30.0, 1.0]).at([0.0, 0.0, at])]
    });
    let all = walls.chain([ground()]).chain(swarm(seed, 20, 2));
    world_of(all.map(|body| body.friction(friction).restitution(restitution))).0
}

/// A body at rest on a slope, and the way down.
fn on_slope(body: Body, half: f32, degrees: f32, mu: [f32; 2]) -> (World, BodyId, V) {
    let tilt = Turn::new(V::y() * 0.7) * Turn::new(V::z() * -degrees.to_radians());
    let both = [(ground(), -0.5), (body, half)];
    let place =
        |(body, y): (Body, f32)| body.turned(tilt).at(tilt * V::y() * y).frictions(mu[0], mu[1]);
    let (world, id) = world_of(both.map(place));
    (world, id, tilt * V::x())
}

fn tower(boxes: u8) -> (World, BodyId) {
    let storey = |k| solid(Form::Cube, 0.25).at([0.0, 0.25 + 0.5 * f32::from(k), 0.0]);
    world_of([ground()].into_iter().chain((0..boxes).map(storey)))
}

#[test]
fn free_flight_is_the_exact_parabola() {
    each(FORMS, |&form| {
        let throw = V::new(3.0, 9.0, -1.0);
        let body = solid(form, 0.2).at([0.0, 0.3, 0.0]).moving(throw).spinning([1.0, 2.0, 3.0]);
        let (mut world, id) = world_of([ground(), body]);
        run(&mut world, 105);
        let exact = throw * 1.75 + V::y() * (0.3 - G * 1.75 * 1.75 / 2.0);
        // Each substep rounds a speed of up to 9 m/s.
        let rounding = 1.75 / h() * 9.0 * f32::EPSILON / 2.0;
        all_close("Its place", world[id].origin().iter(), exact.iter(), rounding.into())
    });
}

#[test]
fn a_sliding_block_stops_where_coulomb_says() {
    each(pairs(&[0.0f32, 0.4, 0.785, 2.0], &[0.0, 0.5]), |&(heading, yaw)| {
        let along = V::new(heading.cos(), 0.0, heading.sin());
        let body = block([0.5, 0.2, 0.4]).turned(Turn::new(V::y() * yaw)).at([0.0, 0.1, 0.0]);
        let (mut world, id) = world_of([ground(), body.moving(along * 5.0)]);
        run(&mut world, 80);
        // It moves at each substep's last speed, and so falls short by half of a substep's travel.
        let exact = along * (2.548_42 - 5.0 * h() / 2.0) + V::y() * 0.1;
        all_close("It stops at", world[id].origin().iter(), exact.iter(), (5.0 * h() / 2.0).into())
    });
}

#[test]
fn a_sliding_ball_comes_to_roll_at_five_sevenths() {
    let ball = solid(Form::Ball, 0.5).at([0.0, 0.5, 0.0]).moving([7.0, 0.0, 0.0]);
    let (mut world, id) = world_of([ground(), ball]);
    for step in 1..=60 {
        run(&mut world, 1);
        let (rigid, sliding) = (world[id].rigid(), (step as f32 * DT).min(0.407_747_2));
        // It may be a substep early or late, but where it ends follows from angular momentum alone.
        let tolerance = if step < 26 { 0.5 * G * h() } else { 5.0 * SLOP / 0.5 * 2.0 / 7.0 };
        near("the speed", rigid.velocity.x, 7.0 - 0.5 * G * sliding, tolerance);
        near("the rim's speed", -0.5 * rigid.spin().z, 1.25 * G * sliding, 2.5 * tolerance);
    }
}

#[test]
fn a_dropped_body_bounces_by_its_restitution_and_comes_to_rest() {
    each([Form::Ball, Form::Cube], |&form| {
        let both = [ground(), solid(form, 0.25).at([0.0, 1.25, 0.0])];
        let (mut world, id) = world_of(both.map(|body| body.restitution(0.8)));
        let (impact, mut last_moved) = ((2.0 * G).sqrt(), 0.0);
        // The exact flight that it is in: when that began, and how fast.
        let (mut began, mut speed) = (-impact / G, impact);
        for t in (1..=300).map(|step| step as f32 * DT) {
            run(&mut world, 1);
            while t < 3.0 && t > began + 2.0 * speed / G {
                (began, speed) = (began + 2.0 * speed / G, 0.8 * speed);
            }
            let exact = speed * (t - began) - G * (t - began).powi(2) / 2.0;
            if t < 3.0 {
                let height = world[id].origin().y - 0.25;
                close(&format!("At {t} s its height"), height, exact, (impact * h()).into())?;
            }
            let is_held = world.contacts().any(|point| point.load > 0.0);
            if !is_held || world[id].rigid().velocity.norm() > G * h() / 2.0 {
                last_moved = t;
            }
        }
        // It does not bounce if it is slower than 2gh a substep before it lands, and so 3gh as it lands.
        // The bounces that are lost would last 6he / (1 − e).
        close("The end of its bouncing", last_moved, 4.063_712_769, (24.0 * h() + DT).into())?;
        ensure(world[id].is_asleep(), || "It never sleeps.".into())
    });
}

#[test]
fn a_block_holds_up_to_the_angle_of_friction_and_no_further() {
    // The limit is 26.565°.
    each(pairs(&[0.0f32, 15.0, 26.4, 26.7, 35.0, 60.0], &[true, false]), |&(degrees, sleep)| {
        let (mut world, id, down) = on_slope(block([0.6, 0.2, 0.4]), 0.1, degrees, [0.5; 2]);
        world.technique.sleep = sleep;
        run(&mut world, 120);
        let (sin, cos) = degrees.to_radians().sin_cos();
        let (gain, gone) = (G * (sin - 0.5 * cos).max(0.0), world[id].origin().coords.dot(&down));
        // In 2 s, each substep's last speed takes it too far by a·h·t/2.
        close(
            "The way that it slid",
            gone,
            gain * 2.0 * (1.0 + h() / 2.0),
            (gain * h() + SLOP).into(),
        )
    });
}

#[test]
fn a_ball_rolls_down_a_slope_unless_it_is_too_slippery() {
    each(
        [(5.0f32, 0.5f32), (30.0, 0.5), (30.0, 0.17), (30.0, 0.1), (30.0, 0.0)],
        |&(degrees, mu)| {
            let (mut world, id, down) = on_slope(solid(Form::Ball, 0.3), 0.3, degrees, [mu; 2]);
            run(&mut world, 90);
            let ((sin, cos), rigid) = (degrees.to_radians().sin_cos(), world[id].rigid());
            let (friction, tolerance) =
                (G * (2.0 / 7.0 * sin).min(mu * cos), f64::from(G * sin * h()));
            close("Its speed", rigid.velocity.dot(&down), (G * sin - friction) * 1.5, tolerance)?;
            close(
                "Its rim's speed",
                rigid.spin().norm() * 0.3,
                2.5 * friction * 1.5,
                2.5 * tolerance,
            )
        },
    );
}

#[test]
fn static_friction_holds_what_kinetic_friction_cannot_stop() {
    // tan 25° = 0.466 lies between the two coefficients, and tan 32° = 0.625 above both.
    each(
        [(25.0f32, 0.0f32, false), (25.0, 0.2, true), (32.0, 0.0, true)],
        |&(degrees, nudge, slides)| {
            let (mut world, id, down) = on_slope(block([0.6, 0.2, 0.4]), 0.1, degrees, [0.6, 0.3]);
            world.rigid_mut(id).unwrap().velocity = down * nudge;
            run(&mut world, 60);
            let (sin, cos) = degrees.to_radians().sin_cos();
            let exact = if slides { nudge + G * (sin - 0.3 * cos) } else { 0.0 };
            // The coefficient is chosen once a step, so breaking away may take two.
            close("Its speed", world[id].rigid().velocity.dot(&down), exact, (0.6 * G * DT).into())
        },
    );
}

#[test]
fn a_blow_off_centre_meets_the_effective_mass() {
    // A ball strikes a free rod at d from its middle, where 1/m = 1/m₁ + 1/m₂ + d²/I.
    each(pairs(&[0.0f32, 0.2, 0.45], &[0.0f32, 0.5, 1.0]), |&(d, e)| {
        let ball = solid(Form::Ball, 0.1).at([d, 0.151, 0.0]).moving([0.0, -1.0, 0.0]);
        let both = [block([1.0, 0.1, 0.1]), ball].map(|body| body.friction(0.0).restitution(e));
        let (mut world, id) = in_space(both);
        run(&mut world, 2);
        let own = world[id].rigid().mass();
        let mass = 1.0 / (1.0 / own + 0.1 + d * d * 12.0 / (10.0 * 1.01));
        close(
            "The ball's velocity",
            world[id].rigid().velocity.y,
            (1.0 + e) * mass / own - 1.0,
            h().into(),
        )
    });
}

#[test]
fn newtons_cradle_passes_on_as_many_balls_as_strike_it() {
    each(pairs(&[1, 2], &[0.0, 1e-3, 0.05]), |&(striking, gap)| {
        let ball = |k: usize| {
            let (back, speed) = if k < striking { (0.31, 2.0) } else { (0.0, 0.0) };
            let ball = solid(Form::Ball, 0.25).at([k as f32 * (0.5 + gap) - back, 0.0, 0.0]);
            ball.moving([speed, 0.0, 0.0]).restitution(1.0)
        };
        let (mut world, _) = in_space((0..5).map(ball));
        run(&mut world, 40);
        let speeds: Vec<_> = movers(&world).map(|body| body.rigid().velocity.x).collect();
        let exact = [0, 1, 2, 3, 4].map(|k| if k + striking >= 5 { 2.0 } else { 0.0 });
        all_close("The list of speeds", &speeds, &exact, 1e-3)
    });
}

#[test]
fn collisions_keep_momentum_and_angular_momentum_to_first_order() {
    each(pairs(&[(1, 0.0), (2, 0.5), (3, 1.0)], &[1u8, 8]), |&((seed, e), finer)| {
        let inwards = |body: Body| {
            let velocity =
                body.rigid().velocity + (Point3::new(0.0, 1.6, 0.0) - body.origin()) * 3.0;
            body.moving(velocity).restitution(e)
        };
        let (mut world, _) = in_space(swarm(seed, 12, 2).into_iter().map(inwards));
        let momenta = |world: &World| {
            movers(world).map(Body::rigid).fold((V::zeros(), V::zeros()), |(p, l), rigid| {
                (p + rigid.momentum(), l + rigid.angular_momentum_about(Point3::origin()))
            })
        };
        let scale: f32 = movers(&world).map(|body| body.rigid().momentum().norm()).sum();
        let ((p, l), energy, dt) = (momenta(&world), world.energy()[0], DT / f32::from(finer));
        let mut touched = 0;
        for _ in 0..30 * finer {
            world.step(dt).unwrap();
            touched += world.contacts().filter(|point| point.load > 0.0).count();
        }
        ensure(touched > 0 || e > 0.0, || "Nothing collided.".into())?;
        close(
            "The change of momentum",
            (momenta(&world).0 - p).norm(),
            0.0,
            1e-5 * f64::from(scale),
        )?;
        // An impulse of about mv acts on a lever that is out of date by up to v·dt.
        close(
            "That of angular momentum",
            (momenta(&world).1 - l).norm(),
            0.0,
            2.0 * energy * f64::from(dt),
        )
    });
}

#[test]
fn energy_never_rises_in_a_heap() {
    let check = |&((seed, mu), e): &((u64, f32), f32)| {
        let mut world = heap(seed, mu, e);
        // Ending an overlap lifts a body, so allow for raising them all by the slop.
        let (mut least, allowed) = (f64::MAX, f64::from(weight(&world) * SLOP));
        (0..100).try_for_each(|step| {
            let energy: f64 = world.energy().iter().sum();
            if energy < least {
                // A contact that a blow has squeezed is a spring, and gives back what it holds.
                let held = world.contacts().map(|point| 0.5 * point.load * (-point.gap).max(0.0));
                least = least.min(energy + f64::from(held.sum::<f32>()));
            }
            run(&mut world, 1);
            ensure(energy <= least + allowed, || {
                format!("By step {step} it rose from {least} to {energy} J.")
            })
        })
    };
    let heaps: Vec<_> = (0..60).map(|seed| (seed, [0.0, 0.5, 1.0][seed as usize % 3])).collect();
    std::thread::scope(|scope| {
        for e in [0.0, 0.3, 0.8, 1.0] {
            let cases = pairs(&heaps, &[e]);
            scope.spawn(move || each(cases, check));
        }
    });
}

#[test]
fn every_contact_pushes_within_its_cone_and_only_where_it_touches() {
    each([(4, 0.0, 0.0), (5, 0.3, 0.5), (6, 1.0, 0.0)], |&(seed, mu, e)| {
        let (mut world, mut loaded) = (heap(seed, mu, e), 0);
        for _ in 0..150 {
            run(&mut world, 1);
            for point in world.contacts() {
                let [a, b] = point.bodies.map(|id| world[id].rigid().velocity_at(point.position));
                let (drag, what) = (point.friction.norm(), |what| format!("{what}: {point:?}"));
                ensure(point.load >= 0.0, || what("It pulls"))?;
                ensure(drag <= mu * point.load * 1.0001, || what("It is outside the cone"))?;
                ensure(point.friction.dot(&point.normal).abs() <= 1e-4 * drag, || {
                    what("Friction lifts")
                })?;
                let is_due = point.gap <= (a - b).norm() * DT + SLOP;
                ensure(point.load == 0.0 || is_due, || what("It pushes across a gap"))?;
                loaded += usize::from(point.load > 0.0);
            }
        }
        ensure(loaded > 500, || "Hardly anything touched.".into())
    });
}

#[test]
fn a_tower_stands_and_each_storey_carries_those_above() {
    let (mut world, top) = tower(20);
    world.technique.sleep = false;
    run(&mut world, 400);
    let each_weighs = weight(&world) / 20.0;
    for storey in 1..=20 {
        let under =
            world.contacts().filter(|point| point.bodies.iter().max().unwrap().index() == storey);
        let (load, exact) =
            (under.map(|point| point.load).sum(), (21 - storey) as f32 * each_weighs);
        near("the load under a storey", load, exact, 0.01 * exact);
    }
    near(
        "the top's distance from its place",
        (world[top].origin() - Point3::new(0.0, 9.75, 0.0)).norm(),
        0.0,
        20.0 * SLOP,
    );
}

#[test]
fn a_soft_contact_is_an_implicit_step_of_a_spring() {
    let inputs =
        (1.0..200.0f32, 0.0..10.0f32, 1e-3..0.02f32, 0.1..5.0f32, -0.01..0.0f32, -1.0..0.0f32);
    for_all(200, inputs, |(hertz, zeta, h, m, gap, v)| {
        // m (v′ − v) = −h k (gap + h v′) − h b v′, solved for v′.
        let omega = std::f32::consts::TAU * hertz;
        let (k, b) = (m * omega * omega, 2.0 * m * zeta * omega);
        let exact = (m * v - h * k * gap) / (m + h * h * k + h * b);
        let soft = world::softness(hertz, zeta, h);
        let impulse = world::normal_impulse(0.0, m, -soft.rate * gap - v, soft.firmness);
        close("The velocity", v + impulse / m, exact, 1e-4)
    })
    .unwrap();
}

#[test]
fn a_manifold_spans_the_overlap_of_two_faces() {
    let cube = Shape::cuboid([1.0; 3]).unwrap();
    for_all(200, (or_zero(0.0..1.6), or_zero(-0.8..0.8), or_zero(-0.1..0.1)), |(yaw, x, z)| {
        let (low, high) =
            (Pose::at([0.0; 3]), Pose::new([x, 0.999, z].into(), Turn::new(V::y() * yaw)));
        let manifold = collide(
            (&cube.part(0), &low),
            (&cube.part(0), &high),
            Reach { margin: 0.02, slop: SLOP },
        );
        let within = |p: Point3<f32>, by: f32| {
            p.xz().coords.amax().max(high.undo(p).xz().coords.amax()) <= 0.5 + by
        };
        let points: Vec<_> =
            manifold.touches().iter().map(|touch| Point3::from(touch.arm)).collect();
        ensure(points.iter().all(|&p| within(p, 1e-4)), || {
            format!("{points:?} are not on both faces.")
        })?;
        // Four points in convex position cover half the sum of their four triangles.
        let n = points.len();
        let triangle = |k: usize| {
            (points[(k + 1) % n] - points[k]).cross(&(points[(k + 2) % n] - points[k])).norm() / 2.0
        };
        let area = (0..n).map(triangle).sum::<f32>() / if n == 4 { 2.0 } else { 3.0 };
        let samples = (0..1600)
            .map(|k| Point3::new((k % 40) as f32 - 19.5, 20.0, (k / 40) as f32 - 19.5) / 40.0);
        let whole = samples.filter(|&p| within(p, 0.0)).count() as f32 / 1600.0;
        ensure(area >= whole / 2.0, || format!("Its {n} points span {area} of {whole} m²."))
    })
    .unwrap();
}

/// A wall in the plane y = 0: a box of 1 cm, or bare triangles with a corner at the origin.
fn thin_wall(mesh: bool) -> Body {
    if mesh { sheet(400.0, 4) } else { slab([400.0, 0.01, 400.0]) }
}

#[test]
fn nothing_tunnels_through_what_is_fixed() {
    let speeds = [3.0, 30.0, 300.0, 3e3, 1e5];
    each(
        pairs(&pairs(&FORMS, &[false, true]), &pairs(&speeds, &[0u64, 1, 2, 3])),
        |&((form, mesh), (speed, seed))| {
            // The first flies square at a corner of the mesh. The others slant, spin and bounce.
            let (mut dice, wild) = (dice(seed), seed.min(1) as f32);
            let body = solid(form, 0.05).turned(Turn::new(dice(3.0 * wild))).at([0.0, 0.7, 0.0]);
            let aim = dice(wild * (300.0f32 / speed).min(0.5)) - V::y();
            let body =
                body.moving(aim * speed).spinning(dice(30.0 * wild)).restitution(seed as f32 / 3.0);
            let (mut world, id) = in_space([thin_wall(mesh), body]);
            (0..30).try_for_each(|step| {
                run(&mut world, 1);
                let p = world[id].origin();
                ensure(p.y > 0.0 || p.xz().coords.amax() > 200.0, || {
                    format!("In step {step} it is at {p}.")
                })
            })
        },
    );
}

#[test]
fn nor_does_a_body_that_is_struck_from_rest() {
    each(
        pairs(&pairs(&FORMS, &[false, true]), &pairs(&[20.0, 200.0, 2e3], &[0.0, 1.0])),
        |&((form, mesh), (speed, e))| {
            let hammer = solid(Form::Ball, 0.15).at([0.0, 2.0, 0.0]).moving([0.0, -speed, 0.0]);
            let all = [thin_wall(mesh), solid(form, 0.05).at([0.0, 0.3, 0.0]), hammer];
            let (mut world, _) = in_space(all.map(|body| body.restitution(e)));
            (0..30).try_for_each(|step| {
                run(&mut world, 1);
                let through = movers(&world)
                    .map(Body::origin)
                    .find(|p| p.y < 0.0 && p.xz().coords.amax() < 200.0);
                ensure(through.is_none(), || format!("In step {step} a body is at {through:?}."))
            })
        },
    );
}

#[test]
fn a_near_miss_is_no_collision() {
    each(pairs(&[Form::Ball, Form::Cube], &[5.0, 50.0, 500.0]), |&(form, speed)| {
        let body = solid(form, 0.1).at([-2.0, 0.0, 0.21]).moving([speed, 0.0, 0.0]);
        let (mut world, id) = in_space([slab([0.2, 2.0, 0.2]), body]);
        run(&mut world, 40);
        all_close("Its velocity", world[id].rigid().velocity.iter(), &[speed, 0.0, 0.0], 0.0)
    });
}

#[test]
fn nothing_snags_on_the_seams_of_a_floor() {
    let runs = pairs(&[0.3f32, 3.0, 25.0], &[0.0f32, 0.3, 0.785]);
    each(pairs(&pairs(&FORMS, &[false, true]), &runs), |&((form, mesh), (speed, heading))| {
        let tile =
            |k: u8| slab([1.0; 3]).at([f32::from(k % 12) - 5.5, -0.5, f32::from(k / 12) - 5.5]);
        let floor: Vec<_> = if mesh { vec![sheet(12.0, 12)] } else { (0..144).map(tile).collect() };
        let velocity = V::new(heading.cos(), 0.0, heading.sin()) * speed;
        let body = solid(form, 0.2).at([-4.3, 0.2, -4.0]).moving(velocity);
        let (mut world, id) =
            world_of(floor.into_iter().chain([body]).map(|body| body.friction(0.0)));
        // On one smooth floor nothing would change, but for a substep's fall as it settles.
        (0..(9.0 / speed / DT).min(120.0) as u32).try_for_each(|step| {
            run(&mut world, 1);
            let what = format!("In step {step} its velocity");
            all_close(&what, world[id].rigid().velocity.iter(), velocity.iter(), (G * h()).into())
        })
    });
}

#[test]
fn each_face_of_a_groove_bears_its_share_of_a_ball() {
    // At z = 0 the ball is over a corner of the mesh.
    each(pairs(&[10.0f32, 30.0, 45.0, 60.0], &[0.0, 0.7]), |&(degrees, z)| {
        let (ball, cos) = (solid(Form::Ball, 0.25).at([0.0, 1.0, z]), degrees.to_radians().cos());
        let (mut world, id) = world_of([folded(12.0, 6, degrees), ball].map(|b| b.friction(0.0)));
        world.technique.sleep = false;
        // In a shallow groove it rocks for some seconds, losing a little at each crossing.
        run(&mut world, 900);
        all_close("Its place", world[id].origin().iter(), &[0.0, 0.25 / cos, z], SLOP.into())?;
        let exact = weight(&world) / (2.0 * cos);
        [-1.0, 1.0].into_iter().try_for_each(|side| {
            let face = world.contacts().filter(|point| point.normal.x * side > 0.0);
            let load: f32 = face.map(|point| point.load).sum();
            close("The load on a face", load, exact, (0.01 * exact).into())
        })
    });
}

#[test]
fn nothing_snags_as_it_slides_along_a_crease() {
    let on_edge = Turn::new(V::z() * std::f32::consts::FRAC_PI_4);
    // A body, the angle of the fold, and the height at which it rests.
    let rides = [
        (Form::Ball, 30.0, 0.25 / 0.75f32.sqrt()),
        (Form::Ball, 60.0, 0.5),
        (Form::Cube, 45.0, 0.125f32.sqrt()),
    ];
    each(pairs(&rides, &[1.0f32, 3.0, 25.0]), |&((form, degrees, y), speed)| {
        let velocity = V::z() * speed;
        let body = solid(form, 0.25).turned(on_edge).at([0.0, y, -4.3]).moving(velocity);
        let (mut world, id) = world_of([folded(12.0, 12, degrees), body].map(|b| b.friction(0.0)));
        (0..(9.0 / speed / DT).min(120.0) as u32).try_for_each(|step| {
            run(&mut world, 1);
            let what = format!("In step {step} its velocity");
            all_close(&what, world[id].rigid().velocity.iter(), velocity.iter(), (G * h()).into())
        })
    });
}

#[test]
fn a_ridge_is_not_a_hidden_edge() {
    // Each lands on the ridge alone, a little off its centre, and then tips or rolls away.
    each(pairs(&pairs(&FORMS, &[30.0f32, 60.0]), &[0.0, 0.7]), |&((form, degrees), z)| {
        let body = solid(form, 0.25).at([0.01, 0.75, z]);
        let (mut world, id) = world_of([folded(12.0, 6, -degrees), body]);
        for step in 0..40 {
            run(&mut world, 1);
            let ridge = world[id].pose().undo(Point3::new(0.0, 0.0, z));
            let reach = if form == Form::Ball { ridge.coords.norm() } else { -ridge.y };
            ensure(reach > 0.25 - SLOP, || {
                format!("In step {step} the ridge is {} m inside it.", 0.25 - reach)
            })?;
            // It lands in step 19.
            if step == 22 {
                close("Its distance from the ridge", reach, 0.25, SLOP.into())?;
            }
        }
        Ok(())
    });
}

/// The demo's presets `cold`, `one-substep`, `rigid` and `forgetful`.
#[test]
fn a_crooked_tower_needs_each_technique() {
    let all = Technique { sleep: false, ..Technique::default() };
    let coarse = Technique { substeps: 2, ..all };
    let cases = [
        (16, all, Technique { warm_start: false, ..all }),
        (16, all, Technique { substeps: 1, ..all }),
        (12, coarse, Technique { soft: false, ..coarse }),
        (30, all, Technique { keep_manifolds: false, ..all }),
    ];
    each(cases, |&(storeys, with, without): &(u8, _, _)| {
        let storey =
            |k| solid(Form::Cube, 0.25).at([0.02 * f32::sin(2.4 * k), 0.25 + 0.5 * k, 0.0]);
        let (start, top) =
            world_of([ground()].into_iter().chain((0..storeys).map(f32::from).map(storey)));
        let [kept, lost] = [with, without].map(|technique| {
            let mut world = start.clone();
            world.technique = technique;
            run(&mut world, 1200);
            (start[top].origin().y - world[top].origin().y) / 0.5
        });
        ensure(kept < 0.5 && lost > f32::from(storeys) / 2.0, || {
            format!("Its top sinks {kept} storeys with the technique, and {lost} without.")
        })
    });
}

#[test]
fn a_shot_tunnels_unless_it_looks_ahead() {
    // It moves 1 m in a step, and is never within 0.4 m of the wall when one ends.
    let [seeing, blind] = [true, false].map(|look_ahead| {
        let shot = solid(Form::Ball, 0.05).at([0.0, 2.5, 0.0]).moving([0.0, -60.0, 0.0]);
        let (mut world, id) = in_space([thin_wall(false), shot]);
        world.technique.look_ahead = look_ahead;
        run(&mut world, 6);
        world[id].origin().y
    });
    near("the height of the shot that looks", seeing, 0.055, SLOP);
    near("the height of the blind one", blind, -3.5, SLOP);
}

#[test]
fn the_push_out_of_an_overlap_stays_unless_it_is_relaxed() {
    let [relaxed, unrelaxed] = [true, false].map(|relax| {
        let ball = solid(Form::Ball, 0.25).at([0.0, 0.05, 0.0]);
        let (mut world, id) = in_space([ground(), ball]);
        world.technique.relax = relax;
        run(&mut world, 60);
        world[id].rigid().velocity.y
    });
    near("the speed that is left", relaxed, 0.0, 0.01 * FASTEST_PUSH);
    near("the speed with no relaxing", unrelaxed, FASTEST_PUSH, 0.1 * FASTEST_PUSH);
}

#[test]
fn bodies_that_start_overlapping_part_gently() {
    each(pairs(&pairs(&FORMS, &FORMS), &[0.0, 0.1, 0.4]), |&((first, second), offset)| {
        let (mut world, _) =
            in_space([solid(first, 0.25), solid(second, 0.25).at(V::new(1.0, 0.3, 0.1) * offset)]);
        for step in 0..90 {
            let before: Vec<_> = movers(&world).map(Body::origin).collect();
            run(&mut world, 1);
            let far = movers(&world)
                .zip(before)
                .map(|(body, p)| (body.origin() - p).norm())
                .fold(0.0, f32::max);
            ensure(far <= FASTEST_PUSH * DT, || {
                format!("In step {step} one moves at {} m/s.", far / DT)
            })?;
        }
        let [a, b] = [0, 1].map(|k| movers(&world).nth(k).unwrap());
        let gap = collide(
            (&a.shape().part(0), &a.pose()),
            (&b.shape().part(0), &b.pose()),
            Reach::TOUCHING,
        )
        .gap;
        ensure(gap > -SLOP, || format!("They still overlap by {} m.", -gap))?;
        // Relaxing must have taken out at least nine tenths of the push.
        close(
            "The speed that is left",
            (a.rigid().velocity - b.rigid().velocity).norm(),
            0.0,
            (0.1 * FASTEST_PUSH).into(),
        )
    });
}

#[test]
fn a_body_that_starts_in_the_floor_rises_out_and_is_not_thrown() {
    each(pairs(&pairs(&FORMS, &[false, true]), &[0.2, 0.02]), |&((form, mesh), y)| {
        let floor = if mesh { sheet(12.0, 12) } else { ground() };
        let (mut world, id) = world_of([floor, solid(form, 0.25).at([0.1, y, 0.05])]);
        for _ in 0..90 {
            run(&mut world, 1);
            ensure(world[id].origin().y < 0.25 + SLOP, || {
                format!("It is thrown to {}.", world[id].origin())
            })?;
        }
        close("Its height", world[id].origin().y, 0.25, SLOP.into())
    });
}

#[test]
fn an_island_sleeps_and_wakes_as_one() {
    let (mut asleep, top) = tower(3);
    let apart = asleep.add(solid(Form::Nut, 0.25).at([5.0, 0.25, 0.0])).unwrap();
    run(&mut asleep, 90);
    assert!(movers(&asleep).all(Body::is_asleep), "a small tower should be asleep in 1.5 s");
    let before = bits(&asleep);
    run(&mut asleep, 10);
    assert!(bits(&asleep) == before, "a sleeper moved");

    let ids: Vec<_> = asleep.bodies().map(|(id, _)| id).collect();
    each(
        ["struck", "support removed", "floor removed", "pushed", "set moving", "gravity turned"],
        |&how| {
            let mut world = asleep.clone();
            match how {
                "struck" => drop(
                    world.add(solid(Form::Ball, 0.2).at([-1.0, 0.3, 0.0]).moving([20.0, 0.0, 5.0])),
                ),
                "support removed" => world.remove(ids[1]),
                "floor removed" => world.remove(ids[0]),
                "pushed" => world.push(ids[2], V::z() * 3e4, V::zeros()),
                "set moving" => world.rigid_mut(ids[1]).unwrap().velocity.y = 4.0,
                _ => world.gravity.x = 9.0,
            }
            run(&mut world, 10);
            let moved = (world[top].origin() - asleep[top].origin()).norm();
            ensure(moved > SLOP && !world[top].is_asleep(), || {
                "The top box took no notice.".into()
            })?;
            let is_local = !matches!(how, "floor removed" | "gravity turned");
            ensure(world[apart].is_asleep() == is_local, || {
                "The other island is in the wrong state.".into()
            })
        },
    );
}

#[test]
fn what_drifts_or_topples_slowly_never_sleeps() {
    let (mut world, id) = in_space([solid(Form::Cube, 0.5).moving([1e-4, 0.0, 0.0])]);
    run(&mut world, 300);
    near("the drifter's travel", world[id].origin().x, 5e-4, 1e-7);

    // A cube on its edge, a thousandth of a radian from balance.
    let cube =
        solid(Form::Cube, 0.5).turned(Turn::new(V::z() * (std::f32::consts::FRAC_PI_4 + 1e-3)));
    let (mut world, id) = world_of([ground(), cube.at([0.0, 0.5f32.sqrt(), 0.0])]);
    run(&mut world, 360);
    near("the cube's height", world[id].origin().y, 0.5, SLOP);
}

#[test]
fn a_hand_lifts_a_body_but_cannot_pull_it_through_a_wall() {
    each(FORMS, |&form| {
        let wall = slab([0.05, 20.0, 20.0]).at([2.0, 0.0, 0.0]);
        let (mut world, id) = world_of([ground(), wall, solid(form, 0.25).at([0.0, 0.25, 0.0])]);
        run(&mut world, 60);
        let down = |x| Ray { origin: Point3::new(x, 5.0, 0.0), direction: -V::y() };
        ensure(world.grab(&down(1.0)).is_none() && world.hand().is_none(), || {
            "It holds the floor.".into()
        })?;
        let hit = world.grab(&down(0.0)).filter(|hit| hit.body == id).ok_or("It missed.")?;
        close("The distance to its top", hit.distance, 4.5, SLOP.into())?;
        world.drag([1.0, 2.0, 0.0].into());
        run(&mut world, 240);
        // Its weight stretches the hand's spring of 5 Hz by at most g/ω², which is 1 cm.
        let held = world[id].rigid().point(V::y() * 0.25);
        all_close("The point that is held", held.iter(), &[1.0, 2.0, 0.0], 0.01 + f64::from(SLOP))?;
        world.drag([50.0, 2.0, 0.0].into());
        run(&mut world, 60);
        close("Its distance from the wall", 1.975 - world[id].origin().x, 0.3, 0.1)?;
        world.release();
        run(&mut world, 90);
        ensure(world.hand().is_none() && world[id].origin().y < 0.45, || "It is still held.".into())
    });
}

#[test]
fn nonsense_is_refused_by_name() {
    let (ball, nan) = (|| solid(Form::Ball, 0.5), f32::NAN);
    let bad = [
        ("position", ball().at([nan, 0.0, 0.0])),
        ("position", ball().at([0.0, 1e20, 0.0])),
        ("velocity", ball().moving([0.0, f32::INFINITY, 0.0])),
        ("spin", ball().spinning([0.0, 0.0, nan])),
        ("orientation", ball().turned(Turn::new_unchecked([0.0; 4].into()))),
        ("friction", ball().friction(-0.1)),
        ("friction", ball().friction(nan)),
        ("kinetic friction", ball().frictions(0.3, 0.6)),
        ("restitution", ball().restitution(1.1)),
        ("velocity and spin", ground().moving([1.0, 0.0, 0.0])),
    ];
    let (mut good, id) = world_of([ground(), ball().at([0.0, 1.0, 0.0])]);
    for (name, body) in bad {
        let why = good.add(body).unwrap_err().to_string();
        assert!(why.starts_with(&format!("the {name} of body 2 must")), "{name}: {why}");
    }
    assert_eq!(good.bodies().count(), 2);

    for dt in [0.0, -DT, nan, 11.0] {
        assert!(matches!(good.step(dt), Err(WorldError::Setting(why)) if why.contains("step")));
    }
    for name in ["gravity", "substeps", "force", "torque", "velocity"] {
        let mut world = good.clone();
        match name {
            "gravity" => world.gravity.y = nan,
            "substeps" => world.technique.substeps = 0,
            "force" => world.push(id, V::repeat(nan), V::zeros()),
            "torque" => world.push(id, V::zeros(), V::repeat(nan)),
            _ => world.rigid_mut(id).unwrap().velocity.x = nan,
        }
        let why = world.step(DT).unwrap_err().to_string();
        assert!(why.contains(name), "{name}: {why}");
        assert_eq!(world[id].origin(), good[id].origin(), "a step that was refused moved a body");
    }

    let (floor, origin) = (good.bodies().next().unwrap().0, Point3::origin());
    assert!(good.rigid_mut(floor).is_none());
    for (word, joint) in [
        ("finite", Joint::point(None, id, [nan; 3].into())),
        ("itself", Joint::point(Some(id), id, origin)),
        ("in this world", Joint::point(None, tower(3).1, origin)),
        ("not fixed", Joint::point(Some(id), floor, origin)),
        ("length", Joint::rope((None, origin), (id, origin), 0.0)),
    ] {
        assert!(
            matches!(good.join(joint), Err(WorldError::Joint(why)) if why.contains(word)),
            "{word}"
        );
    }
}

#[test]
fn a_blow_up_and_a_crowd_are_reported() {
    let (mut world, id) = tower(1);
    world.technique.formulas =
        Some(Formulas { normal: |_, _, _, _| f32::NAN, ..Formulas::default() });
    assert_eq!(world.step(DT), Err(WorldError::BlownUp(id.index())));
    let (mut world, _) = world_of(vec![solid(Form::Ball, 0.5); 1700]);
    assert!(matches!(world.step(DT), Err(WorldError::Crowded(_))));
}

/// The whole state of everything that moves.
fn bits(world: &World) -> Vec<u32> {
    let numbers = movers(world).map(Body::rigid).flat_map(|rigid| {
        let vectors = [&rigid.position.coords, &rigid.velocity, &rigid.angular_momentum];
        vectors.into_iter().flatten().chain(&rigid.orientation.coords)
    });
    // Adding zero turns −0 into 0.
    numbers.map(|number| (number + 0.0).to_bits()).collect()
}

#[test]
fn every_loop_and_any_number_of_threads_give_the_same_bits() {
    let packed = |(k, body): (usize, Body)| {
        let place = body.origin() * 0.45;
        body.at(place).restitution(if k % 5 == 0 { 0.8 } else { 0.0 })
    };
    let bodies = swarm(7, 1600, 16).into_iter().enumerate().map(packed);
    let (start, _) = world_of(bodies.chain([sheet(12.0, 6)]));
    let after = |threads: usize, change: &dyn Fn(&mut World)| {
        let mut world = start.clone();
        change(&mut world);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(&mut world, 3));
        assert!(world.contacts().count() > 3000, "too few contacts to share out");
        bits(&world)
    };
    let expected = after(1, &|_| ());
    for threads in [2, 5] {
        assert!(after(threads, &|_| ()) == expected, "{threads} threads differ from one");
    }
    for set in InstructionSet::available() {
        assert!(after(1, &|world| world.limit_instructions(set)) == expected, "{set:?} differs");
    }
    assert!(after(1, &|world| world.technique.wide = false) == expected, "the plain loop differs");
    let own = Some(Formulas::default());
    assert!(after(2, &|world| world.technique.formulas = own) == expected, "`Formulas` differs");
}

#[test]
fn a_clone_goes_on_exactly_as_the_original_in_either_loop() {
    let mut world = heap(8, 0.5, 0.3);
    run(&mut world, 47);
    let (mut clone, mut plain) = (world.clone(), world.clone());
    plain.technique.wide = false;
    [&mut world, &mut clone, &mut plain].into_iter().for_each(|world| run(world, 150));
    assert!(bits(&clone) == bits(&world), "the clone differs");
    assert!(bits(&plain) == bits(&world), "the plain loop differs");
}

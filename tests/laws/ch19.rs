//! Chapter 19: springs.

use proptest::prelude::*;
use rasterbook::geometry::Bounds;
use rasterbook::math::plane::Plane;
use rasterbook::prelude::*;
use rasterbook::sim::integrate::{Method, Motion};
use rasterbook::sim::springs::{self, Bend, BodyError, Formulas, Gains, Obstacle, SoftBody};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/19-springs/mod.rs"]
mod chapter;

crate::hold!("19-springs":
    spring_force => SPRING_FORCE,
    pd_control => PD_CONTROL,
    hinge_bend => HINGE_BEND,
    longest_stable_step => LONGEST_STABLE_STEP,
);

type Spring = fn(Gains, f32, Vector3<f32>, Vector3<f32>) -> Vector3<f32>;
type Controller = fn(Gains, [f32; 2], [f32; 2]) -> f32;

const DT: f32 = 1.0 / 60.0;

/// Where 1 kg is after a second under `force(x, v)`, from rest at `start`.
fn after_a_second(start: f64, force: &dyn Fn(f32, f32) -> f32) -> f64 {
    let mut motion = Motion { position: start, velocity: 0.0 };
    for _ in 0..500 {
        Method::Rk4
            .step(&mut motion, 0.002, |now| force(now.position as f32, now.velocity as f32).into());
    }
    motion.position
}

/// The spring with k = 100 and c = 2, released 1 from rest.
fn test_spring(spring: Spring) -> f64 {
    let gains = Gains { stiffness: 100.0, damping: 2.0 };
    after_a_second(1.0, &|x, v| spring(gains, 4.0, Vector3::x() * (4.0 - x), Vector3::x() * -v).x)
}

/// The error of a critically damped arm that starts 0.1 off.
fn test_servo(control: Controller) -> f64 {
    after_a_second(0.1, &|angle, rate| {
        control(Gains::critical(100.0, 1.0), [angle, rate], [0.0, 0.0])
    })
}

/// The force is the slope of the energy ½k(L − L₀)², plus that of the loss ½c L̇².
pub fn spring_force(candidate: Spring) -> Verdict {
    let rest = prop_oneof![Just(0.0), 0.0..3.0f32];
    for_all(
        300,
        (0.0..10.0f32, 0.0..10.0f32, rest, direction(), 0.1..3.0f32, vector(2.0)),
        |(stiffness, damping, rest, way, length, velocity)| {
            let offset = way.normalize() * length;
            let (r, v, e) = (offset.cast::<f64>(), velocity.cast::<f64>(), 1e-5);
            let energy =
                |r: Vector3<f64>| 0.5 * f64::from(stiffness) * (r.norm() - f64::from(rest)).powi(2);
            let loss = |v: Vector3<f64>| {
                0.5 * f64::from(damping)
                    * (((r + v * e).norm() - (r - v * e).norm()) / (2.0 * e)).powi(2)
            };
            let slope = Vector3::from_fn(|axis, _| {
                let nudge = Vector3::ith(axis, 1e-4);
                (energy(r + nudge) - energy(r - nudge) + loss(v + nudge) - loss(v - nudge)) / 2e-4
            });
            let found = candidate(Gains { stiffness, damping }, rest, offset, velocity);
            all_close("The force on a", found.iter(), slope.iter(), 1e-3).map_err(|why| format!("{why} Here k = {stiffness}, c = {damping}, rest = {rest}, offset = {offset:?} and velocity = {velocity:?}."))
        },
    )?;
    let together =
        candidate(Gains { stiffness: 5.0, damping: 1.0 }, 1.0, Vector3::zeros(), Vector3::x());
    all_close("The force between ends that coincide", together.iter(), &[0.0; 3], 0.0)?;
    close(
        "x(1) of the spring with m = 1, k = 100 and c = 2",
        test_spring(candidate),
        -0.3368516806,
        1e-5,
    )
}

/// With critical gains, the error from a steadily turning target is `(e₀ + (ė₀ + ω e₀) t) exp(−ωt)`.
pub fn pd_control(candidate: Controller) -> Verdict {
    for_all(40, (1.0..5.0f32, -1.0..1.0f32, -2.0..2.0f32), |(omega, target, turning)| {
        let gains = Gains { stiffness: omega * omega, damping: 2.0 * omega };
        // The second coordinate is the target's.
        let mut motion = Motion { position: [0.0, target], velocity: [0.0, turning] };
        for _ in 0..100 {
            Method::Rk4.step(&mut motion, 0.01, |Motion { position: x, velocity: v }| {
                [candidate(gains, [x[0], v[0]], [x[1], v[1]]), 0.0]
            });
        }
        let expected = -(target + turning + omega * target) * (-omega).exp();
        let what = format!(
            "After 1 s of chasing a target from {target} at {turning} rad/s, with {gains:?}, the error"
        );
        close(&what, motion.position[0] - motion.position[1], expected, 1e-4)
    })
}

/// The angle is the one that the hinge was built with, and the gradient is its slope.
pub fn hinge_bend(candidate: fn([Point3<f32>; 4]) -> Option<Bend>) -> Verdict {
    // The turn about the edge that takes one wing to straight opposite the other.
    let angle_of = |[a, b, c, d]: [Point3<f64>; 4]| {
        let axis = (b - a).normalize();
        let [c, d] = [c - a, a - d].map(|wing| wing - axis * wing.dot(&axis));
        d.cross(&c).dot(&axis).atan2(d.dot(&c))
    };
    let wing = || (-1.0..2.0f32, 0.3..2.0f32);
    let angle = prop_oneof![Just(0.0), -3.0..3.0f32];
    for_all(
        200,
        (angle, 0.5..2.0f32, wing(), wing(), direction(), -3.0..3.0f32, vector(1.0)),
        |(angle, span, c, d, axis, turn, shift)| {
            let flat = [
                [0.0; 3],
                [span, 0.0, 0.0],
                [c.0, c.1 * angle.cos(), c.1 * angle.sin()],
                [d.0, -d.1, 0.0],
            ];
            let corners = flat.map(|p| rotation(axis, turn).transform_point(&p.into()) + shift);
            let bend =
                candidate(corners).ok_or(format!("{corners:?} is a hinge, but you gave None."))?;
            close(&format!("The angle of {corners:?}"), bend.angle, angle, 1e-4)?;
            (0..4).try_for_each(|corner| {
                let nudged = |axis: usize, by: f64| {
                    let mut corners = corners.map(|p| p.cast::<f64>());
                    corners[corner][axis] += by;
                    angle_of(corners)
                };
                let slope = [0, 1, 2].map(|axis| (nudged(axis, 1e-6) - nudged(axis, -1e-6)) / 2e-6);
                all_close(
                    &format!("The gradient at corner {corner} of {corners:?}"),
                    bend.gradient[corner].iter(),
                    &slope,
                    1e-3,
                )
            })
        },
    )?;
    let (a, b, c) = (Point3::origin(), Point3::new(1.0, 0.0, 0.0), Point3::new(0.0, 1.0, 0.0));
    [[a, b, c, b * 2.0], [a, b, a, c], [a, a, b, c]].into_iter().try_for_each(|corners| {
        ensure(candidate(corners).is_none(), || {
            format!("{corners:?} has a triangle with no area, so it should give None.")
        })
    })
}

/// How far from rest semi-implicit Euler takes a spring in so many steps.
fn swing(lambda: f64, gamma: f64, h: f64, steps: u32) -> f64 {
    let mut motion = Motion { position: 1.0, velocity: 1.0 };
    for _ in 0..steps {
        Method::SemiImplicit
            .step(&mut motion, h, |now| -lambda * now.position - gamma * now.velocity);
    }
    motion.position.abs()
}

/// A step 1% shorter stays bounded, and one 1% longer does not.
pub fn longest_stable_step(candidate: fn(f64, f64) -> f64) -> Verdict {
    let some = || 0.5..200.0f64;
    for_all(
        100,
        prop_oneof![(some(), some()), (some(), Just(0.0)), (Just(0.0), some())],
        |(lambda, gamma)| {
            let h = candidate(lambda, gamma);
            let about =
                |verdict| format!("For λ = {lambda} and γ = {gamma} you gave {h}, but {verdict}.");
            ensure(swing(lambda, gamma, 0.99 * h, 1500) < 1e3, || {
                about("a shorter step blows up")
            })?;
            ensure(swing(lambda, gamma, 1.01 * h, 1500) > 1e3, || {
                about("a longer step is still stable")
            })
        },
    )
}

#[test]
fn the_mistakes_give_the_numbers_in_the_text() {
    close("wrong damper", test_spring(chapter::SPRING_FORCE.mistakes[0].2), -2.2151, 1e-4).unwrap();
    close("servo", test_servo(springs::pd_control), 5.0e-5, 1e-7).unwrap();
    close("wrong servo", test_servo(chapter::PD_CONTROL.mistakes[0].2), 5.37, 0.005).unwrap();
    assert!(swing(100.0, 0.0, 0.19, 1000) < 10.0);
    close("growth", swing(100.0, 2.0, 0.19, 51) / swing(100.0, 2.0, 0.19, 50), 1.60, 0.02).unwrap();
}

fn run(body: &mut SoftBody, steps: u32) {
    (0..steps).for_each(|_| body.step(DT).unwrap());
}

fn floor() -> Obstacle {
    Obstacle::Plane(Plane { point: Point3::new(0.0, -2.0, 0.0), normal: Vector3::y() })
}

#[test]
fn a_grabbed_particle_hangs_its_weight_below_the_hand() {
    let mut body = SoftBody::chain(&[Point3::origin()]).unwrap();
    body.settings.gains = Gains { stiffness: 50.0, damping: 10.0 };
    body.grab(0, Point3::new(1.0, 0.0, 0.0)).unwrap();
    run(&mut body, 150);
    all_close("place", body.mesh().positions()[0].iter(), &[1.0, -0.0981, 0.0], 1e-4).unwrap();
}

#[test]
fn internal_forces_keep_both_momenta() {
    let sheet = SoftBody::sheet(7, 5, |u, v| Point3::new(u, v, 0.0));
    for body in [sheet, SoftBody::cloth(&shapes::sphere(6)), SoftBody::jelly(&shapes::icosphere(1))]
    {
        let mut body = body.unwrap();
        (body.settings.gravity, body.settings.drag) = (Vector3::zeros(), 0.0);
        for (k, place) in body.clone().positions().enumerate() {
            let jolt = Vector3::from_fn(|axis, _| ((7 * k + axis * axis) as f32).sin());
            body.place(k, place + jolt * 0.05, jolt + Vector3::z().cross(&place.coords)).unwrap();
        }
        let mass = f64::from(body.settings.mass) / body.positions().count() as f64;
        let mut sums = [Vector3::zeros(); 2];
        for (x, v) in body.positions().zip(body.velocities()) {
            sums[0] += v.cast::<f64>() * mass;
            sums[1] += x.coords.cross(&v).cast::<f64>() * mass;
        }
        let energy = body.energies().iter().sum::<f64>();
        run(&mut body, 30);
        for (found, sum) in body.momenta().iter().zip(&sums) {
            all_close("momentum", found, sum, 1e-4).unwrap();
        }
        assert!(body.energies().iter().sum::<f64>() < energy);
    }
}

#[test]
fn a_bent_hinge_returns_and_the_wrong_one_folds_further() {
    let settled = |pd_control| {
        let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.5, 1.0, 0.0], [0.5, -1.0, 0.0]];
        let mut body =
            SoftBody::cloth(&Mesh::new(corners, [[0, 1, 2], [1, 0, 3]]).unwrap()).unwrap();
        (body.settings.gravity, body.settings.gains.damping) = (Vector3::zeros(), 30.0);
        body.place(2, Point3::new(0.5, 0.8, 0.6), Vector3::zeros()).unwrap();
        (0..180).for_each(|_| {
            body.step_with(DT, &Formulas { pd_control, ..Formulas::default() }).unwrap()
        });
        springs::hinge_bend(body.mesh().positions().try_into().unwrap()).unwrap().angle.abs()
    };
    assert!(settled(None) < 0.01);
    assert!(settled(Some(chapter::PD_CONTROL.mistakes[0].2)) > 2.0);
}

/// Triangles at random over points of which some coincide, line up or lie a hair apart.
fn soup() -> impl Strategy<Value = Mesh> {
    let coordinate = || {
        (-1..=1, prop::sample::select(vec![0.0, 0.0, 1e-20, 1e-6, 1e-3, 0.3]))
            .prop_map(|(whole, part)| whole as f32 + part)
    };
    let triangles = prop::collection::vec([0..10u32, 0..10, 0..10], 0..20);
    (prop::collection::vec([coordinate(), coordinate(), coordinate()], 10), triangles)
        .prop_map(|(places, triangles)| Mesh::new(places, triangles).unwrap())
}

/// It may never have much more energy than it was dropped with.
#[test]
fn no_mesh_blows_up_at_any_gains() {
    let gain =
        || prop_oneof![1 => Just(0.0), 5 => (-3.0..9.0f32).prop_map(|power| 10f32.powf(power))];
    let inputs = (soup(), any::<bool>(), gain(), gain(), -3.0..3.0f32, 0.0..2.0f32, 1..8u32);
    for_all(100, inputs, |(mesh, jelly, stiffness, damping, power, firmness, budget)| {
        let mut body = if jelly { SoftBody::jelly(&mesh) } else { SoftBody::cloth(&mesh) }.unwrap();
        let (gains, mass) = (Gains { stiffness, damping }, 10f32.powf(power));
        body.settings = springs::BodySettings { gains, mass, firmness, budget, ..body.settings };
        body.obstacles.push(floor());
        run(&mut body, 120);
        let [motion, stored, _] = body.energies().map(|energy| energy / f64::from(mass));
        ensure(body.plan().substeps <= budget && body.plan().demand < 4.0, || {
            format!("{:?}", body.plan())
        })?;
        ensure(motion + stored < 9.81 * 3.3, || {
            format!("{motion} J/kg of motion, and {stored} stored")
        })
    })
    .unwrap();
}

/// Strong hinges on thin triangles, with no damping, are the hardest case.
#[test]
fn a_crushed_bag_comes_to_rest() {
    let mut bag = SoftBody::cloth(&shapes::teapot(6)).unwrap();
    let gains = Gains { stiffness: 1e7, damping: 0.0 };
    bag.settings = springs::BodySettings { gains, firmness: 1.0, budget: 10, ..bag.settings };
    bag.obstacles.push(floor());
    for (k, place) in bag.clone().positions().enumerate() {
        bag.place(k, place, Vector3::y() * -12.0).unwrap();
    }
    let thrown = bag.energies()[0];
    run(&mut bag, 150);
    assert!(bag.energies()[0] < 0.05 * thrown, "{:?}", bag.energies());
}

#[test]
fn an_unstable_choice_is_reported_and_leaves_numbers() {
    for (method, guard, budget) in [(Method::Explicit, true, 64), (Method::SemiImplicit, false, 1)]
    {
        let mut body = SoftBody::sheet(6, 6, |u, v| Point3::new(u, 0.0, v)).unwrap();
        body.settings = springs::BodySettings { method, guard, budget, ..body.settings };
        body.pin(0, Point3::origin()).unwrap();
        assert_eq!((0..300).try_for_each(|_| body.step(DT)), Err(BodyError::BlownUp));
        assert!(body.positions().all(|place| place.coords.sum().is_finite()));
    }
}

#[test]
fn bad_input_is_refused() {
    assert_eq!(SoftBody::cloth(&Mesh::default()).err(), Some(BodyError::Empty));
    assert!(SoftBody::chain(&[Point3::new(f32::NAN, 0.0, 0.0)]).is_err());
    assert!(SoftBody::sheet(1, u32::MAX, |_, _| Point3::origin()).is_err());
    let mut body = SoftBody::chain(&[Point3::origin(); 2]).unwrap();
    assert_eq!(body.pin(2, Point3::origin()), Err(BodyError::NoParticle(2)));
    assert!(body.step(f32::NAN).is_err() && body.step(0.0).is_ok() && body.step(DT).is_ok());
    body.settings.mass = 0.0;
    assert_eq!(body.step(DT), Err(BodyError::Mass(0.0)));
}

/// What is left over is the links' stretch, of about a thousandth.
#[test]
fn a_chain_of_10_over_a_span_of_8_sags_as_the_catenary() {
    let vee: Vec<_> = (-20..=20)
        .map(|k| k as f32 / 5.0)
        .map(|x| Point3::new(x, 0.75 * x.abs() - 3.0, 0.0))
        .collect();
    let mut chain = SoftBody::chain(&vee).unwrap();
    (chain.settings.gains.stiffness, chain.settings.drag) = (3e4, 4.0);
    [0, 40].into_iter().for_each(|end| chain.pin(end, vee[end]).unwrap());
    run(&mut chain, 200);
    close("The sag", -chain.mesh().positions()[20].y, 2.654375091, 0.01).unwrap();
}

/// The strip is as long, and its particles as heavy, as those of a cloth of 100 × 100.
#[test]
fn tethers_keep_hanging_cloth_to_its_length() {
    let hung = |stiffness: f32, tethers: bool| {
        let mut strip =
            SoftBody::sheet(3, 100, |u, v| Point3::new(0.04 * u, -2.0 * v, 0.0)).unwrap();
        (strip.settings.mass, strip.settings.gains.stiffness, strip.settings.tethers) =
            (0.03, stiffness, tethers);
        (0..3).for_each(|k| strip.pin(k, Point3::new(0.02 * k as f32, 0.0, 0.0)).unwrap());
        run(&mut strip, 12);
        strip.stretch()
    };
    assert!(hung(200.0, true) < 0.02 && hung(2.0, true) < 0.02 && hung(2.0, false) > 0.2);
}

/// Downhill it gains g (sin α − μ cos α) each second, or else stays put.
#[test]
fn friction_on_a_slope_is_coulombs() {
    let (down, normal) = (Vector3::new(0.8, -0.6, 0.0), Vector3::new(0.6, 0.8, 0.0));
    for friction in [0.0, 0.5, 0.8] {
        let mut body = SoftBody::chain(&[Point3::origin()]).unwrap();
        (body.settings.friction, body.settings.drag, body.settings.thickness) =
            (friction, 0.0, 0.0);
        body.obstacles.push(Obstacle::Plane(Plane { point: Point3::origin(), normal }));
        run(&mut body, 60);
        let speed = 9.81 * (0.6 - 0.8 * friction).max(0.0);
        all_close(
            "velocity",
            body.velocities().next().unwrap().iter(),
            (down * speed).iter(),
            1e-3,
        )
        .unwrap();
        assert!(speed > 0.0 || body.mesh().positions()[0].coords.norm() < 1e-5);
    }
}

#[test]
fn a_particle_leaves_an_obstacle_by_the_shortest_way() {
    let half = Vector3::new(1.0, 0.5, 0.75);
    for_all(200, prop_oneof![point(1.2), Just(Point3::origin())], |p| {
        let deepest = (half - p.coords.abs()).min().max(0.0);
        let block = Obstacle::Box(Bounds { min: (-half).into(), max: half.into() });
        let ball = Obstacle::Sphere { center: Point3::origin(), radius: 1.0 };
        let outside = (p.coords - p.coords.sup(&-half).inf(&half)).norm();
        close("distance", block.distance(p).0, outside - deepest, 1e-5)?;
        [(block, deepest), (ball, (1.0 - p.coords.norm()).max(0.0))].into_iter().try_for_each(
            |(obstacle, depth)| {
                let mut body = SoftBody::chain(&[p]).unwrap();
                (body.settings.gravity, body.settings.thickness) = (Vector3::zeros(), 0.0);
                body.obstacles.push(obstacle);
                run(&mut body, 1);
                let end = body.mesh().positions()[0];
                close("move", (end - p).norm(), depth, 1e-5)?;
                ensure(obstacle.distance(end).0 > -1e-5, || format!("{end} is inside"))
            },
        )
    })
    .unwrap();
}

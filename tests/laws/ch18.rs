//! Chapter 18: integration.

use std::f64::consts::TAU;

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::sim::forces::{self, Bodies, BodiesError, Body, GRAVITY};
use rasterbook::sim::integrate::exact::{Orbit, Oscillator, pendulum_period};
use rasterbook::sim::integrate::stability::{growth, spring_at};
use rasterbook::sim::integrate::{self, Method, Motion, State, Unsolved, measured_order};

use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/18-integration/mod.rs"]
mod chapter;

crate::hold!("18-integration":
    inverse_square => GRAVITATION,
    semi_implicit_step => SEMI_IMPLICIT,
    verlet_step => VERLET,
    runge_kutta_step => RUNGE_KUTTA,
    implicit_step => IMPLICIT,
    kepler_anomaly => KEPLER,
);

type Vector = Vector3<f64>;
type Particle = Motion<Vector>;
type Stepper<T = Vector, Outcome = ()> =
    fn(&mut Particle, f64, Box<dyn Fn(&Particle) -> T>) -> Outcome;

const PLANET: Particle =
    Motion { position: Vector::new(1.0, 0.0, 0.2), velocity: Vector::new(0.2, 0.9, 0.1) };
const PULLED: Motion<f64> = Motion { position: 1.0, velocity: 0.0 };

/// One in five is zero.
fn vector() -> impl Strategy<Value = Vector> {
    let any = [-3.0..3.0, -3.0..3.0, -3.0..3.0f64].prop_map(Vector::from);
    prop_oneof![1 => Just(Vector::zeros()), 4 => any]
}

fn particle() -> impl Strategy<Value = Particle> {
    (vector(), vector()).prop_map(|(position, velocity)| Motion { position, velocity })
}

fn sun(planet: &Particle) -> Vector {
    -planet.position / planet.position.norm().powi(3)
}

fn distance(a: &Particle, b: &Particle) -> f64 {
    (a.position - b.position).norm().hypot((a.velocity - b.velocity).norm())
}

/// The order that `steps` and twice as many show, over one second of Kepler's orbit.
fn order_on_orbit(steps: u32, step: &dyn Fn(&mut Particle, f64)) -> f64 {
    let truth = Orbit::new(1.0, PLANET).unwrap().after(1.0).unwrap();
    let [coarse, fine] = [steps, 2 * steps].map(|steps| {
        let mut planet = PLANET;
        (0..steps).for_each(|_| step(&mut planet, 1.0 / f64::from(steps)));
        distance(&planet, &truth)
    });
    measured_order(coarse, fine).unwrap_or(f64::NAN)
}

/// `a = −k x − c v`, from rest at 1.
fn spring(method: Method, k: f64, c: f64, h: f64, steps: u32) -> Motion<f64> {
    let mut mass = PULLED;
    (0..steps).for_each(|_| method.step(&mut mass, h, |now| -k * now.position - c * now.velocity));
    mass
}

/// The force is the downhill slope of the potential energy.
pub fn inverse_square(candidate: fn(Vector, f64, f64) -> Vector) -> Verdict {
    let softening = prop_oneof![Just(0.0), 0.1..2.0];
    for_all(300, (vector(), 0.0..10.0f64, softening), |(offset, strength, softening)| {
        let energy = |offset: Vector| -strength / offset.norm().hypot(softening);
        let nudge = 1e-5 * offset.norm().max(0.01);
        let slope = Vector::from_fn(|axis, _| {
            let step = Vector::ith(axis, nudge);
            (energy(offset + step) - energy(offset - step)) / (2.0 * nudge)
        });
        let found = candidate(offset, strength, softening);
        all_close("The force", found.iter(), slope.iter(), 1e-6 * (1.0 + slope.norm()))
    })?;
    let weight = candidate(Vector::new(0.0, -6.371e6, 0.0), forces::G * 5.972e24, 0.0);
    close("The pull of the Earth on a kilogram", weight.y, -9.82, 0.005)
}

/// On a spring it keeps a slightly tilted energy exactly.
pub fn semi_implicit_step(candidate: Stepper) -> Verdict {
    for_all(200, (particle(), 0.0..100.0, 0.0..0.2), |(start, k, h): (_, f64, f64)| {
        let kept = |Motion { position: x, velocity: v }: Particle| {
            v.dot(&v) + k * x.dot(&x) - h * k * x.dot(&v)
        };
        let mut end = start;
        candidate(&mut end, h, Box::new(move |now| -k * now.position));
        close("v² + k x² − h k x·v", kept(end), kept(start), 1e-9)
    })?;
    let mut pushed = Particle::default();
    candidate(&mut pushed, 0.5, Box::new(|_| Vector::x()));
    close("The speed after half a second's push from rest", pushed.velocity.x, 0.5, 1e-12)
}

/// It is exact for a constant force, runs backwards, and is of second order.
pub fn verlet_step(candidate: Stepper) -> Verdict {
    for_all(200, (particle(), vector(), 0.0..0.5), |(start, a, h): (_, _, f64)| {
        let mut end = start;
        candidate(&mut end, h, Box::new(move |_| a));
        let (x, v) = (start.position, start.velocity);
        let parabola = x + h * v + 0.5 * h * h * a;
        all_close("Under a constant force, x", end.position.iter(), parabola.iter(), 1e-12)?;
        all_close("Under a constant force, v", end.velocity.iter(), (v + h * a).iter(), 1e-12)?;

        let mut back = start;
        for h in [h, -h] {
            candidate(&mut back, h, Box::new(|now| -now.position.map(f64::sin)));
        }
        ensure(distance(&back, &start) < 1e-12, || {
            format!("A step back ends at {back:?}. Is the second kick taken at the new position?")
        })
    })?;
    let order = order_on_orbit(100, &|planet, h| candidate(planet, h, Box::new(sun)));
    close("The order of convergence on an orbit", order, 2, 0.05)
}

/// It gives five terms of the exponential's series, and is of fourth order on an orbit too.
pub fn runge_kutta_step(candidate: Stepper<Particle>) -> Verdict {
    for_all(100, (particle(), -2.0..2.0), |(start, h): (_, f64)| {
        let mut end = start;
        candidate(&mut end, h, Box::new(|y| *y));
        let series = 1.0 + h + h * h / 2.0 + h.powi(3) / 6.0 + h.powi(4) / 24.0;
        let expected = Particle::default().plus(&start, series);
        ensure(distance(&end, &expected) < 1e-12, || {
            format!(
                "With f(y) = y, a step of {h:.6} must multiply y by {series:.6}. \
                 That gives {expected:?}, and it gave {end:?}."
            )
        })
    })?;
    let rate = |now: &Particle| Motion { position: now.velocity, velocity: sun(now) };
    let order = order_on_orbit(100, &|planet, h| candidate(planet, h, Box::new(rate)));
    close("The order of convergence on an orbit", order, 4, 0.15)
}

/// On springs of any stiffness, and a different one along each axis, it is the closed form.
pub fn implicit_step(candidate: Stepper<Vector, Result<(), Unsolved>>) -> Verdict {
    let powers = [-1.0..8.0, -1.0..8.0, -1.0..8.0f64];
    let h = prop_oneof![1 => Just(0.0), 9 => 1e-4..1.0f64];
    for_all(400, (particle(), powers, 0.0..50.0f64, h), |(start, powers, c, h)| {
        let (k, mut end) = (Vector::from(powers.map(|power| 10f64.powf(power))), start);
        let force = move |now: &Particle| -k.component_mul(&now.position) - c * now.velocity;
        candidate(&mut end, h, Box::new(force)).map_err(|why| why.to_string())?;
        let v = (start.velocity - h * k.component_mul(&start.position))
            .component_div(&k.map(|k| 1.0 + h * c + h * h * k));
        all_close("The new velocity", end.velocity.iter(), v.iter(), 1e-8 * (1.0 + v.norm()))?;
        all_close("The new position", end.position.iter(), (start.position + h * v).iter(), 1e-8)
    })
}

/// Kepler's equation is easy to check, however it was solved.
pub fn kepler_anomaly(candidate: fn(f64, f64) -> Option<f64>) -> Verdict {
    let mean = prop_oneof![1 => Just(0.0), 5 => -0.5..0.5, 4 => -100.0..100.0];
    let e = prop_oneof![1 => Just(0.0), 3 => 0.0..1.0, 6 => 0.99..0.999999];
    for_all(2000, (mean, e), |(mean, e): (f64, f64)| {
        let anomaly = candidate(mean, e).ok_or("There is an answer, and you gave None.")?;
        let miss = anomaly - e * anomaly.sin() - mean;
        ensure(miss.abs() <= 1e-10, || format!("With E = {anomaly}, the sides differ by {miss:e}."))
    })?;
    let bad = [(1.0, 1.0), (1.0, -0.1), (1.0, f64::NAN), (f64::NAN, 0.5), (f64::INFINITY, 0.5)];
    bad.into_iter().try_for_each(|(mean, e)| {
        ensure(candidate(mean, e).is_none(), || format!("M = {mean}, e = {e} must give None."))
    })
}

#[test]
fn measured_orders_match_theory() {
    for (method, theory) in Method::ALL.into_iter().zip([1, 1, 1, 2, 2, 4, 1]) {
        assert_eq!(method.order(), theory);
        let steps = if theory == 4 { 100 } else { 500 };
        let order = order_on_orbit(steps, &|planet, h| method.step(planet, h, sun));
        close(&format!("{method:?} on an orbit"), order, theory, 0.05).unwrap();

        // Drag costs Verlet an order, since its second kick sees a velocity half a step old.
        let truth = Oscillator::new(1.0, 100.0, 2.0).unwrap().after(PULLED, 1.0);
        let [coarse, fine] = [4 * steps, 8 * steps].map(|steps| {
            let miss = spring(method, 100.0, 2.0, 1.0 / f64::from(steps), steps).plus(&truth, -1.0);
            miss.inner(&miss).sqrt()
        });
        let theory = if method == Method::Verlet { 1 } else { theory };
        let order = measured_order(coarse, fine).unwrap();
        close(&format!("{method:?} with drag"), order, theory, 0.05).unwrap();
    }
    assert_eq!([measured_order(1.0, 0.0), measured_order(-1.0, -2.0)], [None; 2]);
}

#[test]
fn one_step_of_each_method_is_the_worked_example() {
    let x = [1.0, 0.75, 0.875, 0.875, 0.875, 0.8776, 0.8];
    let v = [-5.0, -5.0, -5.0, -4.6875, -5.0, -4.7917, -4.0];
    let ends = Method::ALL.map(|method| spring(method, 100.0, 0.0, 0.05, 1));
    all_close("x", &ends.map(|end| end.position), &x, 5e-5).unwrap();
    all_close("v", &ends.map(|end| end.velocity), &v, 5e-5).unwrap();
}

#[test]
fn the_test_spring_gains_the_known_energies() {
    let oscillator = Oscillator::new(1.0, 100.0, 0.0).unwrap();
    for (method, h, steps, ratio, digit) in [
        (Method::Explicit, 1.0 / 60.0, 600, 1.4e7, 1e6),
        (Method::SemiImplicit, 1.0 / 60.0, 600, 1.06, 0.01),
        (Method::AverageVelocity, 1.0 / 60.0, 600, 4099.0, 1.0),
        (Method::Midpoint, 0.1, 100, 4.9e9, 1e8),
        (Method::Implicit, 1.0 / 60.0, 600, 7.3e-8, 1e-9),
    ] {
        let found = oscillator.energy(&spring(method, 100.0, 0.0, h, steps)) / 50.0;
        close(&format!("{method:?}"), found / digit, ratio / digit, 0.5).unwrap();
    }
}

#[test]
fn a_steady_push_acts_at_once_and_gives_momentum_at_its_own_rate() {
    for method in Method::ALL {
        for h in [0.5, 0.25] {
            let mut free = Motion { position: 0.0_f64, velocity: 3.0 };
            method.step(&mut free, h, |_| 0.0);
            close("A free particle's move", free.position, 3.0 * h, 1e-12).unwrap();

            let mut falling = Motion::<f64>::default();
            method.step(&mut falling, h, |_| -9.81);
            close("Its speed", falling.velocity, -9.81 * h, 1e-12).unwrap();
            let exact = (falling.position + 9.81 * h * h / 2.0).abs() < 1e-12;
            assert_eq!(exact, method == Method::AverageVelocity || method.order() > 1);
        }
    }
}

#[test]
fn the_potential_energy_has_its_worked_values() {
    let offset = Vector::new(0.0, 4.0, 0.0);
    assert_eq!([0.0, 3.0].map(|e| forces::gravitational_energy(offset, 10.0, e)), [-2.5, -2.0]);
}

#[test]
fn drag_brings_a_fall_to_its_terminal_velocity() {
    let (wind, mass, c) = (Vector3::new(3.0, 0.0, 0.0), 2.0, 4.0);
    let mut velocity = Vector3::zeros();
    for step in 1..=100 {
        integrate::runge_kutta(&mut velocity, 0.05, |&v| {
            GRAVITY + forces::viscous_drag(v, wind, c) / mass
        });
        let truth = (wind + GRAVITY * mass / c) * (1.0 - (-c / mass * 0.05 * step as f32).exp());
        all_close("The velocity", velocity.iter(), truth.iter(), 1e-5).unwrap();
    }
}

#[test]
fn the_oscillator_has_its_known_values_and_obeys_its_equation() {
    let at_one = |k, c| Oscillator::new(1.0, k, c).unwrap().after(PULLED, 1.0).position;
    let stepped = |k, c| spring(Method::Rk4, k, c, 2.5e-4, 4000).position;
    close("x(1)", at_one(100.0, 2.0), -0.3368516806, 5e-11).unwrap();
    close("x(1) by RK4", stepped(100.0, 2.0), -0.3368516806, 5e-11).unwrap();
    close("With the damper's sign wrong", stepped(100.0, -2.0), -2.2151, 5e-5).unwrap();
    close("Critically damped", 0.1 * at_one(100.0, 20.0), 5.0e-5, 5e-7).unwrap();
    close("With the spring's sign wrong", 0.1 * stepped(-100.0, 20.0), 5.37, 5e-3).unwrap();
    close("In treacle", at_one(1e6, 1e6), (-1.0_f64).exp(), 1e-6).unwrap();

    let k = prop_oneof![Just(0.0), Just(8.0), 0.0..50.0];
    let c = prop_oneof![Just(0.0), Just(8.0), Just(8.0 + 1e-13), 0.0..20.0];
    for_all(100, (k, c, -2.0..2.0, -2.0..2.0), |(k, c, position, velocity)| {
        let (oscillator, start) =
            (Oscillator::new(2.0, k, c).unwrap(), Motion { position, velocity });
        let mut mass = start;
        (0..500).for_each(|_| Method::Rk4.step(&mut mass, 0.002, |m| oscillator.acceleration(m)));
        let exact = oscillator.after(start, 1.0);
        all_close(
            "(x, v)",
            &[exact.position, exact.velocity],
            &[mass.position, mass.velocity],
            1e-8,
        )
    })
    .unwrap();
}

#[test]
fn pendulums_have_their_known_periods() {
    for (degrees, period) in [(10.0_f64, 2.009892627), (90.0, 2.367841948), (170.0, 4.893524274)] {
        let amplitude = degrees.to_radians();
        close("The formula", pendulum_period(1.0, 9.81, amplitude).unwrap(), period, 5e-10)
            .unwrap();

        // It first passes the bottom after a quarter of the period.
        let (mut bob, mut t, h) = (Motion { position: amplitude, velocity: 0.0 }, 0.0, 2e-4);
        while bob.position > 0.0 && t < 2.0 {
            Method::Rk4.step(&mut bob, h, |bob| -9.81 * bob.position.sin());
            t += h;
        }
        close("RK4", 4.0 * (t - bob.position / bob.velocity), period, 1e-9).unwrap();
    }
}

#[test]
fn an_orbit_starts_where_it_is_told_and_obeys_newton() {
    let circle = Motion { position: Vector::x(), velocity: Vector::y() * 3.0 };
    close("A circle's period", Orbit::new(9.0, circle).unwrap().period(), TAU / 3.0, 1e-12)
        .unwrap();
    for_all(300, (prop_oneof![Just(circle), particle()], 0.0..20.0), |(start, t): (_, f64)| {
        let Motion { position: x, velocity: v } = start;
        let bound = v.norm_squared() / 2.0 < 9.0 / x.norm() && x.cross(&v).norm() > 0.0;
        let orbit = Orbit::new(9.0, start);
        ensure(orbit.is_some() == bound, || format!("{orbit:?}, though bound is {bound}"))?;
        let Some(orbit) = orbit.filter(|orbit| orbit.eccentricity() < 0.95) else { return Ok(()) };
        close("The miss at the start", distance(&orbit.after(0.0).unwrap(), &start), 0, 1e-9)?;
        let mut planet = orbit.after(t).unwrap();
        let h = 1e-3 * planet.position.norm().powf(1.5);
        (0..20).for_each(|_| Method::Rk4.step(&mut planet, h, |now| 9.0 * sun(now)));
        close("The miss", distance(&orbit.after(t + 20.0 * h).unwrap(), &planet), 0, 1e-8)
    })
    .unwrap();
}

#[test]
fn stability_regions_are_those_of_theory() {
    for_all(500, (-4.0..0.9, -4.0..4.0), |(real, imaginary): (f64, f64)| {
        let (z, (k, c)) = (nalgebra::Complex::new(real, imaginary), spring_at(real, imaginary));
        let second = z * z / 2.0 + z + 1.0;
        for (method, factor) in [
            (Method::Explicit, z + 1.0),
            (Method::Midpoint, second),
            (Method::Rk4, second + z * z * z / 6.0 + z * z * z * z / 24.0),
            (Method::Implicit, (-z + 1.0).inv()),
        ] {
            close(&format!("{method:?}"), growth(method, k, c), factor.norm_sqr().sqrt(), 1e-6)?;
        }
        let stable = growth(Method::SemiImplicit, k, c) < 1.0;
        ensure(stable == (c > 0.0 && k + 2.0 * c < 4.0), || format!("stable is {stable}"))
    })
    .unwrap();
    // The test spring at h = 0.19 is bounded until it is damped.
    close("Undamped", growth(Method::SemiImplicit, 3.61, 0.0), 1, 1e-12).unwrap();
    close("Damped", growth(Method::SemiImplicit, 3.61, 0.38), 1.60, 0.005).unwrap();
    let swing = |c, steps| spring(Method::SemiImplicit, 100.0, c, 0.19, steps).position.abs();
    close("A real run", swing(2.0, 41) / swing(2.0, 40), 1.60, 0.005).unwrap();
    assert!((1..200).all(|steps| swing(0.0, steps) < 3.3));
}

#[test]
fn implicit_euler_solves_stiff_equations_that_are_not_linear() {
    // The start is made from the end, so the answer is known.
    for_all(300, (-3.0..3.0, 0.0..7.0), |(end, power): (f64, f64)| {
        let k = 10f64.powf(power);
        let laws: [&dyn Fn(&f64) -> f64; 2] = [&|y| -k * y * y * y, &|y| -k * (y - 1.0).atan()];
        laws.into_iter().try_for_each(|f| {
            let mut y = end - 0.1 * f(&end);
            integrate::implicit_euler(&mut y, 0.1, f).map_err(|why| why.to_string())?;
            close("The end", y, end, 1e-7)
        })
    })
    .unwrap();

    let mut whole = PULLED;
    let rate = |y: &Motion<f64>| Motion { position: y.velocity, velocity: -1e6 * y.position };
    integrate::implicit_euler(&mut whole, 0.1, rate).unwrap();
    close("The whole state at once", whole.position * 10_001.0, 1, 1e-8).unwrap();
}

#[test]
fn implicit_euler_swings_a_stiff_rope_in_single_precision() {
    // Twelve links of 0.1 m, at sixteen times the step that semi-implicit Euler could take.
    let pull = |rope: &Motion<Vec<Vector3<f32>>>| {
        let mut a = vec![GRAVITY; 12];
        for k in 0..12 {
            let link =
                rope.position[k] - if k == 0 { Vector3::zeros() } else { rope.position[k - 1] };
            let tension = link * (1e6 * (1.0 - 0.1 / link.norm()));
            a[k] -= tension;
            if k > 0 {
                a[k - 1] += tension;
            }
        }
        a
    };
    let position = (1..=12).map(|k| Vector3::x() * (0.1 * k as f32)).collect();
    let mut rope = Motion { position, velocity: vec![Vector3::zeros(); 12] };
    for step in 0..33 {
        assert_eq!(integrate::implicit_motion(&mut rope, 1.0 / 60.0, pull), Ok(()), "step {step}");
        assert!(rope.position[11].norm() < 1.21);
    }
    assert!(rope.position[11].y < -1.0, "its end has only reached {}", rope.position[11]);
}

#[test]
fn an_implicit_step_with_no_answer_says_so() {
    // y′ = 1 + y′² has no real root.
    let mut y = 1.0_f64;
    assert!(integrate::implicit_euler(&mut y, 1.0, |y| y * y).is_err_and(|e| e.residual >= 0.75));
    assert!(y.is_finite());
    assert!(integrate::implicit_euler(&mut y, 1.0, |_| f64::NAN).is_err() && y.is_nan());
    assert_eq!(integrate::implicit_euler(&mut Vec::<f32>::new(), 1.0, Vec::clone), Ok(()));
}

#[test]
fn bodies_keep_their_momentum() {
    let body = (0.1..5.0, vector(), vector());
    for_all(30, prop::collection::vec(body, 1..5), |list| {
        let list: Vec<_> = list
            .into_iter()
            .map(|(mass, x, v)| Body { mass, position: x.into(), velocity: v })
            .collect();
        let start = Bodies::new(&list, 1.0, 0.5).unwrap();
        let mass: f64 = list.iter().map(|body| body.mass).sum();
        let total = |of: fn(&Body) -> Vector| list.iter().map(|b| of(b) * b.mass).sum::<Vector>();
        let (p, l) = (total(|b| b.velocity), total(|b| b.position.coords.cross(&b.velocity)));
        let centre = (total(|b| b.position.coords) + p * 0.1) / mass;
        Method::ALL.into_iter().try_for_each(|method| {
            let mut end = start.clone();
            (0..20).for_each(|_| end.step(method, 0.005).unwrap());
            all_close("P", end.momentum().iter(), p.iter(), 1e-9)?;
            all_close("The centre", end.center_of_mass().unwrap().iter(), centre.iter(), 1e-9)?;

            match method {
                Method::SemiImplicit | Method::Verlet => {
                    all_close("L", &end.angular_momentum(), &l, 1e-9)
                }
                Method::Rk4 => close("The energy", end.energy(), start.energy(), 1e-5),
                _ => Ok(()),
            }
        })
    })
    .unwrap();
}

#[test]
fn bad_masses_are_refused_and_coincident_bodies_stay_put() {
    let body = Body { mass: 1.0, position: Point3::origin(), velocity: Vector::zeros() };
    for mass in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert_eq!(
            Bodies::new(&[body, Body { mass, ..body }], 1.0, 0.0),
            Err(BodiesError::Mass(1))
        );
        assert_eq!([Oscillator::new(mass, 1.0, 1.0), Oscillator::new(mass, 0.0, 0.0)], [None; 2]);
        assert_eq!((Orbit::new(mass, PLANET), pendulum_period(mass, 9.81, 1.0)), (None, None));
    }
    assert_eq!(Bodies::new(&[body], f64::NAN, 0.0), Err(BodiesError::Constants));
    assert_eq!(Bodies::new(&[], 1.0, 0.0).unwrap().center_of_mass(), None);
    assert_eq!(pendulum_period(1.0, 9.81, TAU / 2.0), None);

    let start = Bodies::new(&[body; 2], 1.0, 0.0).unwrap();
    for method in Method::ALL {
        let mut pair = start.clone();
        assert_eq!(pair.step(method, 0.1), Ok(()));
        assert_eq!(pair.step(method, f64::NAN), Err(BodiesError::NotFinite(0)));
        assert_eq!((&pair, pair.energy()), (&start, 0.0));
    }
}

//! Chapter 24: linkages.

use nalgebra::{
    DMatrix, DVector, Isometry3, Matrix3, Matrix6, Quaternion, Rotation3, UnitQuaternion, Vector6,
};
use proptest::collection::vec;
use proptest::prelude::*;
use rasterbook::math::{Point3, Vector3};
use rasterbook::sim::collision::Shape;
use rasterbook::sim::integrate::{Method, Motion};
use rasterbook::sim::linkage::{
    self, Articulated, Formulas, JointKind, Link, Linkage, Response, Spatial, SpatialInertia,
};

use rasterbook::sim::springs::{Gains, pd_control};
use rasterbook::sim::world::{self, Body, Joint, World};

use crate::common::project_file;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/24-linkages/mod.rs"]
mod chapter;

crate::hold!("24-linkages":
    distance_impulse => DISTANCE_IMPULSE,
    carry_force => CARRY_FORCE,
    velocity_product => VELOCITY_PRODUCT,
    bias_force => BIAS_FORCE,
    through_joint => THROUGH_JOINT,
);

type V = Vector3<f64>;

/// From −2 to 2, and often a whole number, so that vectors are often zero or along an axis.
fn number() -> BoxedStrategy<f64> {
    prop_oneof![1 => Just(0.0), 1 => (-2..=2).prop_map(f64::from), 3 => -2.0..2.0].boxed()
}

fn vector() -> BoxedStrategy<V> {
    [number(), number(), number()].prop_map(V::from).boxed()
}

fn spatial() -> BoxedStrategy<Spatial> {
    (vector(), vector()).prop_map(|(angular, linear)| Spatial { angular, linear }).boxed()
}

/// The inertia tensor of unit masses at these places.
fn tensor_of(places: &[V]) -> Matrix3<f64> {
    places.iter().map(|p| Matrix3::identity() * p.norm_squared() - p * p.transpose()).sum()
}

/// A rigid body with an anchor at `arm`.
#[derive(Clone, Debug)]
struct Anchored {
    mass: f64,
    tensor: Matrix3<f64>,
    arm: V,
}

impl Anchored {
    /// What an impulse at the anchor adds to the anchor's velocity.
    fn gain(&self, impulse: V) -> V {
        let spin = self.tensor.lu().solve(&self.arm.cross(&impulse)).unwrap();
        impulse / self.mass + spin.cross(&self.arm)
    }
}

/// One body on the world, or two on each other, from a gram to a tonne.
fn anchored() -> BoxedStrategy<Vec<Anchored>> {
    let body = (-3..=3, vec(vector(), 0..3), vector()).prop_map(|(power, lumps, arm)| {
        let mass = 10_f64.powi(power);
        Anchored { mass, tensor: (tensor_of(&lumps) + Matrix3::identity() * 0.2) * mass, arm }
    });
    vec(body, 1..=2).boxed()
}

pub fn distance_impulse(
    impulse: fn(&Matrix3<f32>, Vector3<f32>, Vector3<f32>, f32) -> f32,
) -> Verdict {
    let along = vector().prop_filter_map("no direction", |v| v.try_normalize(0.1));
    for_all(200, (anchored(), along, vector(), number()), |(bodies, n, relative, wanted)| {
        let gain = |impulse: V| bodies.iter().map(|body| body.gain(impulse)).sum::<V>();
        let yields = Matrix3::from_columns(&[V::x(), V::y(), V::z()].map(gain));
        let found = impulse(&yields.cast(), n.cast(), relative.cast(), wanted as f32);
        let parting = n.dot(&(relative + gain(n * f64::from(found))));
        close(&format!("After an impulse of {found}, the speed of parting"), parting, wanted, 1e-4)
    })
}

#[test]
fn a_point_impulse_gives_the_anchors_the_wanted_velocity() {
    let verdict = for_all(200, (anchored(), vector(), vector()), |(bodies, relative, wanted)| {
        let yields = bodies.iter().map(|Anchored { mass, tensor, arm }| {
            let inverse = tensor.try_inverse().unwrap().cast();
            world::point_yield(1.0 / *mass as f32, &inverse, arm.cast())
        });
        let found = world::point_impulse(&yields.sum(), relative.cast(), wanted.cast()).cast();
        let after = relative + bodies.iter().map(|body| body.gain(found)).sum::<V>();
        all_close("The relative velocity", &after, &wanted, 1e-3)
    });
    verdict.unwrap();
}

fn bead(at: [f32; 3]) -> Body {
    Body::new(Shape::sphere(0.05).unwrap(), 2000.0).unwrap().at(at)
}

#[test]
fn a_jointed_pendulum_keeps_its_length_and_its_period() {
    // On a point joint the bead must also turn, which lengthens the pendulum by 2r²/5.
    for (is_rod, length) in [(true, 1.0), (false, 1.001_f64)] {
        let (mut world, pivot, start) = (World::new(), Point3::origin(), [1.0, 0.0, 0.0]);
        let bob = world.add(bead(start)).unwrap();
        let rod = Joint::rod((None, pivot), (bob, start.into()));
        world.join(if is_rod { rod } else { Joint::point(None, bob, pivot) }).unwrap();
        let (mut x, mut crossings) = (1.0, Vec::new());
        for step in 0..200 {
            world.step(1.0 / 60.0).unwrap();
            let at = world[bob].origin();
            assert!((at.coords.norm() - 1.0).abs() < 2e-3, "it is {} m long", at.coords.norm());
            crossings.extend((x * at.x < 0.0).then(|| (step as f32 + x / (x - at.x)) / 60.0));
            x = at.x;
        }
        let period = 2.367841948 * length.sqrt();
        close("The period", crossings[2] - crossings[0], period, 0.005 * period).unwrap();
    }
}

#[test]
fn each_rod_of_a_chain_bears_all_that_is_below_it() {
    let (mut world, mut above) = (World::new(), (None, Point3::origin()));
    for k in 1..=8 {
        let at = [0.0, -0.2 * k as f32, 0.0];
        let id = world.add(bead(at)).unwrap();
        world.join(Joint::rod(above, (id, at.into()))).unwrap();
        above = (Some(id), at.into());
    }
    (0..120).for_each(|_| world.step(1.0 / 60.0).unwrap());
    let weight = 9.81 * world.bodies().next().unwrap().1.rigid().mass();
    for (below, (_, _, force)) in (1..=8_u8).rev().zip(world.joints()) {
        close("The tension, in beads", force.y / weight, below, 0.02).unwrap();
    }
}

#[test]
fn a_light_chain_under_a_heavy_load_stays_finite_and_joined() {
    let loads = [0.5, 5.0, 50.0, 100.0, 200.0, 350.0, 500.0];
    let starts = [-Vector3::y(), Vector3::x(), Vector3::new(0.48, 0.6, 0.64)];
    for (load, along) in loads.into_iter().flat_map(|load| starts.map(|along| (load, along))) {
        let (mut world, mut above) = (World::new(), None);
        for k in 0..=12_u8 {
            let (radius, mass) = if k < 12 { (0.05_f32, 0.5) } else { (0.18, load) };
            let density = mass / (4.0 / 3.0 * std::f32::consts::PI * radius.powi(3));
            let knot = Point3::from(along * 0.105 * f32::from(k));
            let ball = Body::new(Shape::sphere(radius).unwrap(), density).unwrap();
            let id = world.add(ball.at(knot + along * (radius + 0.0025))).unwrap();
            world.join(Joint::point(above, id, knot)).unwrap();
            above = Some(id);
        }
        // A joint is a spring of 90 Hz between two links, whose reduced mass is 0.25 kg.
        let sag = (load + 6.0) * 9.81 / (0.25 * (std::f32::consts::TAU * 90.0).powi(2));
        // This is its stretch if it alone takes all the energy of a fall of twice the chain's length.
        let (limit, mut widest) = ((2.0 * sag * 2.9).sqrt(), 0.0_f32);
        let energy = |world: &World| world.energy().iter().sum::<f64>();
        let first = energy(&world);
        for step in 0..600 {
            world.step(1.0 / 60.0).unwrap();
            let case = format!("{load} kg from {along:?}, at step {step}");
            // NaN fails both comparisons.
            for (_, [from, to], _) in world.joints() {
                let gap = (to - from).norm();
                assert!(gap < limit, "{case}: a joint is {gap} m open");
                widest = widest.max(gap);
            }
            let gain = energy(&world) - first;
            assert!(gain < 0.01 * f64::from(load + 6.0), "{case}: it has gained {gain} J");
        }
        if along == starts[0] && load >= 100.0 {
            // A weight that is let go on an unstretched spring bounces to twice its sag.
            close("The widest gap, in sags", widest / sag, 2.0, 0.15).unwrap();
        }
    }
}

#[test]
fn a_rope_does_nothing_until_it_is_taut() {
    let (mut world, start) = (World::new(), [0.0, 0.5, 0.0]);
    let bob = world.add(bead(start)).unwrap();
    world.join(Joint::rope((None, Point3::origin()), (bob, start.into()), 1.0)).unwrap();
    for step in 1..=90 {
        world.step(1.0 / 60.0).unwrap();
        let falling = 0.5 - 9.81 / 2.0 * (f64::from(step) / 60.0).powi(2);
        close("The height", world[bob].origin().y, falling.max(-1.0), 2e-3).unwrap();
    }
}

pub fn carry_force(carry: fn(Spatial, V) -> Spatial) -> Verdict {
    for_all(200, (vec((vector(), vector()), 1..4), vector()), |(pushes, r)| {
        let about = |point: V| Spatial {
            angular: pushes.iter().map(|(at, force)| (at - point).cross(force)).sum(),
            linear: pushes.iter().map(|(_, force)| force).sum(),
        };
        let (found, here) = (carry(about(r), r), about(V::zeros()));
        let what = format!("For {:.3?} at r = {r:.3?}, the", about(r));
        all_close(&format!("{what} force"), &found.linear, &here.linear, 1e-9)?;
        all_close(&format!("{what} torque"), &found.angular, &here.angular, 1e-9)
    })
}

pub fn velocity_product(product: fn(V, Spatial, V, V) -> Spatial) -> Verdict {
    let inputs = (vector(), any::<bool>(), vector(), vector(), vector());
    for_all(300, inputs, |(spin, slides, rate, r, d)| {
        let (w, u) = if slides { (V::zeros(), rate) } else { (rate, V::zeros()) };
        // Let both move steadily, and watch the link.
        let center = |t: f64| Rotation3::new(spin * t) * (r + u * t + Rotation3::new(w * t) * d);
        let own_spin = |t: f64| spin + Rotation3::new(spin * t) * w;
        let h = 1e-4;
        let angular = (own_spin(h) - own_spin(-h)) / (2.0 * h);
        let linear = (center(h) - center(0.0) * 2.0 + center(-h)) / (h * h);

        let found = product(spin, Spatial::new(w, u), r, d);
        let what = if slides { "On a slide, the" } else { "On a hinge, the" };
        all_close(&format!("{what} angular part"), &found.angular, &angular, 1e-4)?;
        all_close(&format!("{what} linear part"), &found.linear, &linear, 1e-4)
    })
}

pub fn bias_force(bias: fn(f64, &Matrix3<f64>, V, V) -> Spatial) -> Verdict {
    for_all(200, (vec(vector(), 1..4), vector(), vector()), |(half, spin, gravity)| {
        // Unit masses in opposite pairs. Each must be held up, and pulled round its circle.
        let places: Vec<V> = half.iter().flat_map(|&p| [p, -p]).collect();
        let pull = |p: &V| spin.cross(&spin.cross(p)) - gravity;
        let torque: V = places.iter().map(|p| p.cross(&pull(p))).sum();
        let found = bias(places.len() as f64, &tensor_of(&places), spin, gravity);
        all_close("The force", &found.linear, &places.iter().map(pull).sum::<V>(), 1e-9)?;
        all_close("The torque", &found.angular, &torque, 1e-9)
    })
}

pub fn through_joint(through: fn(&Articulated, &Response, Spatial) -> Articulated) -> Verdict {
    let six = |s: Spatial| Vector6::from(s.numbers());
    let split = |v: Vector6<f64>| Spatial::new(v.xyz(), V::new(v[3], v[4], v[5]));
    let freedom = spatial().prop_filter("no freedom", |s| s.dot(*s) > 0.1);
    let inputs = (vec(spatial(), 0..4), spatial(), freedom, spatial(), number());
    for_all(150, inputs, |(lumps, bias, freedom, c, torque)| {
        let lumps = lumps.iter().map(|&lump| six(lump) * six(lump).transpose());
        let matrix = Matrix6::identity() + lumps.sum::<Matrix6<f64>>();
        let columns = std::array::from_fn(|k| split(matrix.column(k).into()));
        let body = Articulated { inertia: SpatialInertia { columns }, bias };
        let found = through(&body, &Response::new(&body, freedom, torque), c);

        // The force when the parent gives it this acceleration, and the joint gives way until it
        // passes on just the motor's torque.
        let needed = |given: Vector6<f64>| {
            let force = |joint: f64| matrix * (given + six(c) + six(freedom) * joint) + six(bias);
            let excess = |joint: f64| six(freedom).dot(&force(joint)) - torque;
            force(excess(0.0) / (excess(0.0) - excess(1.0)))
        };
        let still = needed(Vector6::zeros());
        for (k, column) in found.inertia.columns.iter().enumerate() {
            let expected = needed(Vector6::ith(k, 1.0)) - still;
            all_close(&format!("Column {k} of I′"), &column.numbers(), &expected, 1e-8)?;
        }
        all_close("Z′", &found.bias.numbers(), &still, 1e-8)
    })
}

/// Links in no order, with their coordinates, rates and torques.
#[derive(Clone, Debug)]
struct Case {
    links: Vec<Link>,
    gravity: V,
    q: Vec<f64>,
    rates: Vec<f64>,
    torques: Vec<f64>,
}

impl Case {
    fn linkage(&self) -> Linkage {
        let mut linkage = Linkage::new(self.links.clone()).unwrap();
        linkage.gravity = self.gravity;
        linkage
    }

    fn motion(&self) -> Motion<Vec<f64>> {
        Motion { position: self.q.clone(), velocity: self.rates.clone() }
    }
}

/// Chains, bushes and forests, shuffled. Joints may coincide, and share an axis.
fn trees() -> BoxedStrategy<Case> {
    let axis = vector().prop_filter("no axis", |axis| axis.norm() > 0.1);
    let body = (0.1..5.0, vector(), vec(vector(), 0..3));
    let joint = (0..3usize, 0..100usize, any::<bool>(), axis, vector(), vector());
    let parts = vec((body, joint, vector(), any::<u8>()), 1..12);
    let case = (parts, vector()).prop_map(|(parts, gravity)| {
        let mut order: Vec<usize> = (0..parts.len()).collect();
        order.sort_by_key(|&k| parts[k].3);
        let link = |&k: &usize| {
            let ((mass, center, lumps), (branch, pick, slides, axis, place, turn), ..) = &parts[k];
            let parent = if *branch == 0 { pick % (k + 1) } else { k }.checked_sub(1);
            Link {
                parent: order.iter().position(|&other| Some(other) == parent),
                placement: Isometry3::new(*place, *turn),
                kind: if *slides { JointKind::Prismatic } else { JointKind::Revolute },
                axis: *axis,
                mass: *mass,
                center: (*center).into(),
                inertia: tensor_of(lumps) + Matrix3::identity() * 0.05,
            }
        };
        let list = |c: usize| order.iter().map(|&k| parts[k].2[c] * 2.0).collect();
        let links = order.iter().map(link).collect();
        Case { links, gravity: gravity * 5.0, q: list(0), rates: list(1), torques: list(2) }
    });
    case.boxed()
}

/// `τ = M q̈ + b`, from each link's Jacobians and their rates of change.
struct Truth {
    poses: Vec<Isometry3<f64>>,
    mass: DMatrix<f64>,
    bias: DVector<f64>,
    energy: f64,
}

fn truth(Case { links, gravity, q, rates, .. }: &Case) -> Truth {
    let n = links.len();
    let ancestors = |i: usize| std::iter::successors(Some(i), |&j| links[j].parent);
    let slides = |j: usize| links[j].kind == JointKind::Prismatic;
    let local = |j: usize| {
        let moved = links[j].axis.normalize() * q[j];
        let (slide, turn) = if slides(j) { (moved, V::zeros()) } else { (V::zeros(), moved) };
        links[j].placement * Isometry3::new(slide, turn)
    };
    let poses: Vec<_> = (0..n)
        .map(|i| ancestors(i).fold(Isometry3::identity(), |pose, j| local(j) * pose))
        .collect();
    let axis = |j: usize| poses[j] * links[j].axis.normalize();
    let origin = |j: usize| poses[j].translation.vector;
    let turning = |j: usize| if slides(j) { V::zeros() } else { axis(j) };
    let moving = |j: usize, x: V| if slides(j) { axis(j) } else { axis(j).cross(&(x - origin(j))) };
    let spin = |i: usize| ancestors(i).map(|j| turning(j) * rates[j]).sum::<V>();
    let velocity = |i: usize, x: V| ancestors(i).map(|j| moving(j, x) * rates[j]).sum::<V>();

    let (mut mass, mut bias, mut energy) = (DMatrix::zeros(n, n), DVector::zeros(n), 0.0);
    for (i, link) in links.iter().enumerate() {
        let (x, turn) = ((poses[i] * link.center).coords, poses[i].rotation.to_rotation_matrix());
        let (tensor, w, v) = (turn * link.inertia * turn.inverse(), spin(i), velocity(i, x));
        let (mut alpha, mut a) = (V::zeros(), V::zeros());
        for j in ancestors(i) {
            let swing = spin(j).cross(&axis(j)) * rates[j];
            if slides(j) {
                a += swing;
            } else {
                alpha += swing;
                a += swing.cross(&(x - origin(j)))
                    + axis(j).cross(&(v - velocity(j, origin(j)))) * rates[j];
            }
        }
        for j in ancestors(i) {
            bias[j] += link.mass * moving(j, x).dot(&(a - gravity))
                + turning(j).dot(&(tensor * alpha + w.cross(&(tensor * w))));
            for k in ancestors(i) {
                mass[(j, k)] += link.mass * moving(j, x).dot(&moving(k, x))
                    + turning(j).dot(&(tensor * turning(k)));
            }
        }
        energy += link.mass * (v.dot(&v) / 2.0 - gravity.dot(&x)) + w.dot(&(tensor * w)) / 2.0;
    }
    Truth { poses, mass, bias, energy }
}

/// To nine digits of the largest number.
fn agree(what: &str, found: &[f64], expected: &[f64]) -> Verdict {
    all_close(what, found, expected, 1e-9 * expected.iter().fold(1.0, |most, x| x.abs().max(most)))
}

#[test]
fn the_passes_agree_with_a_mass_matrix_solve() {
    let verdict = for_all(300, trees(), |case| {
        let (Truth { mass, bias, .. }, mut linkage) = (truth(&case), case.linkage());
        let Case { q, rates, torques, .. } = &case;
        let expected = mass.lu().solve(&(DVector::from_column_slice(torques) - bias)).unwrap();
        // What an earlier call leaves behind must not matter.
        linkage.accelerations(rates, torques, q).unwrap();
        agree("q̈", linkage.accelerations(q, rates, torques).unwrap(), expected.as_slice())?;
        let by_matrix = linkage.accelerations_by_matrix(q, rates, torques).unwrap();
        agree("q̈ by the matrix", &by_matrix, expected.as_slice())
    });
    verdict.unwrap();
}

#[test]
fn torques_poses_and_energy_agree_with_the_jacobians() {
    let verdict = for_all(150, trees(), |case| {
        let (Truth { poses, mass, bias, energy }, linkage) = (truth(&case), case.linkage());
        let Case { q, rates, torques: wanted, .. } = &case;
        let expected = &mass * DVector::from_column_slice(wanted) + bias;
        agree("τ", &linkage.torques(q, rates, wanted).unwrap(), expected.as_slice())?;
        agree("M", linkage.mass_matrix(q).unwrap().as_slice(), mass.as_slice())?;
        for (found, pose) in linkage.poses(q).unwrap().iter().zip(poses) {
            agree("A pose", found.to_matrix().as_slice(), pose.to_matrix().as_slice())?;
        }
        agree("The energy", &[linkage.energy(&case.motion()).unwrap()], &[energy])
    });
    verdict.unwrap();
}

#[test]
fn an_outside_force_does_the_same_work_as_its_torques() {
    let verdict = for_all(60, (trees(), vector(), vector()), |(case, point, force)| {
        let torques = case.linkage().torques_of_force(&case.q, 0, point.into(), force).unwrap();
        let place = |t: f64| {
            let q = case.q.iter().zip(&case.rates).map(|(q, rate)| q + rate * t).collect();
            truth(&Case { q, ..case.clone() }).poses[0] * Point3::from(point)
        };
        let power: f64 = torques.iter().zip(&case.rates).map(|(torque, rate)| torque * rate).sum();
        close("The power", power, force.dot(&(place(1e-6) - place(-1e-6))) / 2e-6, 1e-6)
    });
    verdict.unwrap();
}

#[test]
fn each_visit_changes_one_link_and_the_last_gives_the_answer() {
    let verdict = for_all(20, trees(), |case| {
        let (mut linkage, n) = (case.linkage(), case.links.len());
        let lists = [&case.q[..], &case.rates, &case.torques];
        let after = |visits| linkage.after_visits(visits, lists, &Formulas::LIBRARY).unwrap();
        let route = linkage.order().chain(linkage.order().rev()).chain(linkage.order());
        for (visit, link) in route.enumerate() {
            let (before, now) = (after(visit), after(visit + 1));
            let parent = case.links[link].parent.filter(|_| visit / n == 1);
            let stray = (0..n).find(|&k| before[k] != now[k] && k != link && Some(k) != parent);
            ensure(stray.is_none(), || format!("Visit {visit}, to {link}, changed {stray:?}."))?;
        }
        let last = after(usize::MAX);
        let found = (0..n).map(|k| {
            let parent = case.links[k].parent.map_or(Spatial::default(), |p| last[p].acceleration);
            let carried = linkage::carry_motion(parent, last[k].offset) + last[k].velocity_product;
            linkage::joint_acceleration(&last[k].response, carried)
        });
        let found: Vec<f64> = found.collect();
        agree("q̈", &found, linkage.accelerations(lists[0], lists[1], lists[2]).unwrap())
    });
    verdict.unwrap();
}

#[test]
fn the_passes_agree_with_pinocchio() {
    let text = std::fs::read_to_string(project_file("tests/laws/linkages.txt")).unwrap();
    let row = |line: &str| {
        let (word, numbers) = line.split_once(' ').unwrap();
        (word.to_owned(), numbers.split(' ').map(|x| x.parse().unwrap()).collect::<Vec<f64>>())
    };
    let text = text.replace('\r', "");
    let cases: Vec<_> = text.split("\n\n").skip(1).collect();
    assert_eq!(cases.len(), 10);
    for case in cases {
        let mut rows: Vec<_> = case.lines().map(row).collect();
        let (name, gravity) = rows.remove(0);
        let link = |(kind, x): &(String, Vec<f64>)| Link {
            parent: (x[0] >= 0.0).then_some(x[0] as usize),
            kind: if kind == "prismatic" { JointKind::Prismatic } else { JointKind::Revolute },
            axis: V::from_row_slice(&x[1..4]),
            placement: Isometry3::from_parts(
                V::from_row_slice(&x[4..7]).into(),
                UnitQuaternion::new_unchecked(Quaternion::new(x[7], x[8], x[9], x[10])),
            ),
            mass: x[11],
            center: Point3::from_slice(&x[12..15]),
            inertia: Matrix3::new(x[15], x[16], x[17], x[16], x[18], x[19], x[17], x[19], x[20]),
        };
        let mut linkage = Linkage::new(rows.iter().map(link).collect()).unwrap();
        linkage.gravity = V::from_row_slice(&gravity);
        let [q, rates, torques, expected] =
            [21, 22, 23, 24].map(|k| rows.iter().map(|(_, x)| x[k]).collect::<Vec<_>>());
        let found = linkage.accelerations(&q, &rates, &torques).unwrap();
        let error = found.iter().zip(&expected).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
        println!("{name}: {error:.1e}");
        assert!(error < 1e-9, "{name} is out by {error:e}");
    }
}

#[test]
fn a_pendulum_has_the_known_periods() {
    for (degrees, period) in [(10.0, 2.009892627), (90.0, 2.367841948), (170.0, 4.893524274)] {
        let mut pendulum = Linkage::new(vec![Link::ball(1.0, -V::y(), 1e-7)]).unwrap();
        let mut motion = Motion { position: vec![f64::to_radians(degrees)], velocity: vec![0.0] };
        for _ in 0..500 {
            pendulum.step(&mut motion, Method::Rk4, period / 2000.0, |_, _| {}).unwrap();
        }
        // After a quarter of the period it is at the bottom. This is how early or late it is.
        let late = motion.position[0] / motion.velocity[0];
        assert!(4.0 * late.abs() < 1e-9, "from {degrees}° it is {late:e} s out");
    }
}

#[test]
fn the_cart_of_the_worked_example_has_its_closed_form() {
    let cart = Link::ball(2.0, V::zeros(), 0.1).sliding(V::x());
    let bob = Link::ball(1.0, -V::y(), 1e-7).on(0, V::zeros());
    let (mut linkage, angle) = (Linkage::new(vec![cart, bob]).unwrap(), 30_f64.to_radians());
    let found = linkage.accelerations(&[0.0, angle], &[0.0, 2.0], &[0.0; 2]).unwrap();
    let (sin, cos) = angle.sin_cos();
    let slide = sin * (4.0 + 9.81 * cos) / (2.0 + sin * sin);
    agree("q̈", found, &[slide, -9.81 * sin - slide * cos]).unwrap();
    all_close("In the text, q̈", found, &[2.777, -7.310], 5e-4).unwrap();
}

#[test]
fn the_energy_changes_by_the_work_of_the_motors() {
    let verdict = for_all(30, trees(), |case| {
        let (mut linkage, mut motion) = (case.linkage(), case.motion());
        let before = linkage.energy(&motion).unwrap();
        for _ in 0..50 {
            let drive = |_: &_, torques: &mut [f64]| torques.copy_from_slice(&case.torques);
            linkage.step(&mut motion, Method::Rk4, 1e-4, drive).unwrap();
        }
        let work = (0..case.q.len()).map(|k| case.torques[k] * (motion.position[k] - case.q[k]));
        let gain = linkage.energy(&motion).unwrap() - before;
        close("The gain of energy", gain, work.sum::<f64>(), 1e-8 * before.abs().max(1.0))
    });
    verdict.unwrap();
}

#[test]
fn a_driven_arm_droops_by_its_weight_unless_that_is_held() {
    // Two links of 1 m, with 2 kg at the elbow and 1 kg at the hand. At q = 0 they point along x.
    let links = vec![Link::ball(2.0, V::x(), 0.1), Link::ball(1.0, V::x(), 0.1).on(0, V::x())];
    let (gains, target) = (Gains { stiffness: 200.0, damping: 40.0 }, [0.5, -0.8]);
    let mut arm = Linkage::new(links).unwrap();
    for hold in [true, false] {
        let mut motion = Motion { position: vec![0.0; 2], velocity: vec![0.0; 2] };
        for _ in 0..3000 {
            let weights = arm.torques(&motion.position, &[0.0; 2], &[0.0; 2]).unwrap();
            let drive = |now: &Motion<Vec<f64>>, torques: &mut [f64]| {
                for (k, torque) in torques.iter_mut().enumerate() {
                    let state = [now.position[k] as f32, now.velocity[k] as f32];
                    let held = if hold { weights[k] } else { 0.0 };
                    *torque = held + f64::from(pd_control(gains, state, [target[k], 0.0]));
                }
            };
            arm.step(&mut motion, Method::Rk4, 2e-3, drive).unwrap();
        }
        // Each motor bears the weights beyond it, times their level distances from it.
        let q = &motion.position;
        let at_elbow = 9.81 * (q[0] + q[1]).cos();
        let borne = [at_elbow + 3.0 * 9.81 * q[0].cos(), at_elbow];
        let droop = borne.map(|torque| if hold { 0.0 } else { torque / 200.0 });
        let found = [0, 1].map(|k| f64::from(target[k]) - q[k]);
        all_close("The droop", &found, &droop, 1e-5).unwrap();
    }
}

#[test]
fn a_hinge_turns_truly_through_any_angle() {
    let hinge = Linkage::new(vec![Link::rod(1.0, V::x(), 0.1)]).unwrap();
    let quarters = (-40..=40).map(|k| f64::from(k) * std::f64::consts::FRAC_PI_4);
    for angle in quarters.chain([1e-300, 0.1, 1.57, -1.58, 1e3, -1e6, 1e9]) {
        let found = hinge.poses(&[angle]).unwrap()[0] * V::x();
        let error = (found - V::new(angle.cos(), angle.sin(), 0.0)).norm();
        assert!(error < 4.0 * f64::EPSILON * angle.abs().max(1.0), "{error:e} at {angle}");
    }
    assert!(hinge.poses(&[1e17]).is_err());
}

#[test]
fn a_very_long_chain_hangs_still_in_any_order() {
    let (n, down) = (20_000, -V::y());
    let link = |k| Link { parent: (k + 1 < n).then_some(k + 1), ..Link::rod(1.0, down, 0.1) };
    let mut chain = Linkage::new((0..n).map(|k| link(k).at(down)).collect()).unwrap();
    let zeros = vec![0.0; n];
    assert!(chain.accelerations(&zeros, &zeros, &zeros).unwrap().iter().all(|a| a.abs() < 1e-9));
    assert_eq!(Linkage::new(Vec::new()).unwrap().accelerations(&[], &[], &[]), Ok(&[][..]));
}

#[test]
fn a_bad_link_is_named_with_its_fault() {
    let rod = Link::rod(1.0, V::x(), 0.1);
    let moments = |x, y, z| Link { inertia: Matrix3::from_diagonal(&V::new(x, y, z)), ..rod };
    let unturned = UnitQuaternion::new_unchecked(Quaternion::new(0.0, 0.0, 0.0, 0.0));
    let faults = [
        (rod.on(1, V::x()), "cycle"),
        (rod.on(2, V::x()), "cycle"),
        (rod.on(3, V::x()), "the parent 3"),
        (Link { mass: 0.0, ..rod }, "mass of 0"),
        (Link { mass: -1.0, ..rod }, "mass of -1"),
        (Link { mass: f64::NAN, ..rod }, "mass of link 1 is not finite"),
        (moments(0.0, 0.0, 0.0), "zero or negative"),
        (moments(1.0, -1.0, 1.0), "zero or negative"),
        (Link::ball(1.0, V::x(), -0.1), "zero or negative"),
        (moments(1.0, 1.0, 2.1), "more than the other two"),
        (moments(1.0, f64::INFINITY, 1.0), "inertia tensor of link 1 is not finite"),
        (Link { inertia: rod.inertia + V::x().cross_matrix(), ..rod }, "not symmetric"),
        (rod.sliding(V::zeros()), "axis of link 1 has a length of zero"),
        (rod.turning(V::repeat(f64::NAN)), "axis of link 1 is not finite"),
        (rod.at(V::repeat(f64::INFINITY)), "position of link 1 is not finite"),
        (Link { center: V::repeat(f64::NAN).into(), ..rod }, "centre of mass"),
        (Link { placement: Isometry3::from_parts(V::x().into(), unturned), ..rod }, "quaternion"),
    ];
    for (bad, cause) in faults {
        let why = Linkage::new(vec![rod, bad, rod.on(1, V::x())]).unwrap_err().to_string();
        assert!(why.contains("link 1") && why.contains(cause), "`{why}` should say `{cause}`");
    }
    // A flat plate is on the limit, and an axis may have any length.
    Linkage::new(vec![moments(1.0, 1.0, 2.0).turning(V::x() * 1e-200)]).unwrap();
}

#[test]
fn a_bad_state_is_named_and_changes_nothing() {
    let rod = Link::rod(1.0, V::x(), 0.1);
    for second in [rod, rod.sliding(V::x()), rod.on(0, V::x()), rod.on(0, V::x()).sliding(V::y())] {
        let mut linkage = Linkage::new(vec![rod, second]).unwrap();
        for (k, what) in ["coordinate", "rate", "torque"].into_iter().enumerate() {
            for bad in [&[0.0, f64::NAN][..], &[0.0, f64::INFINITY], &[0.0]] {
                let mut lists = [&[0.0; 2][..]; 3];
                lists[k] = bad;
                let why = linkage.accelerations(lists[0], lists[1], lists[2]).unwrap_err();
                let cause = if bad.len() == 2 { " of link 1" } else { ", and the list has 1" };
                assert!(why.to_string().contains(&format!("{what}{cause}")), "{why}");
                assert_eq!(linkage.accelerations_by_matrix(lists[0], lists[1], lists[2]), Err(why));
            }
        }
        let start = Motion { position: vec![1.0; 2], velocity: vec![1.0; 2] };
        let mut motion = start.clone();
        for method in Method::ALL {
            assert!(linkage.step(&mut motion, method, f64::NAN, |_, _| {}).is_err());
            assert!(linkage.step(&mut motion, method, 0.1, |_, all| all.fill(f64::NAN)).is_err());
        }
        let why = linkage.step(&mut motion, Method::Rk4, 1e200, |_, _| {}).unwrap_err();
        assert_eq!((why, &motion), (linkage::LinkageError::Overflow, &start));
        linkage.gravity.x = f64::NAN;
        let why = linkage.accelerations(&[0.0; 2], &[0.0; 2], &[0.0; 2]).unwrap_err();
        assert_eq!(why.to_string(), "gravity is not finite");
    }
}

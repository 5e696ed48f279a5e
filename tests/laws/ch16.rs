//! Chapter 16: curves.

use nalgebra::{DMatrix, DVector, UnitQuaternion};
use proptest::collection::vec;
use proptest::prelude::*;
use rasterbook::anim::keyframes::{Interpolation, Keyframes, Pose};
use rasterbook::math::curve::{
    self, ArcLength, Cubic, CurveError, Join, Nodes, Spline, bezier_tangent, de_casteljau,
};
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/16-curves/mod.rs"]
mod chapter;

crate::hold!("16-curves":
    lagrange_weight => LAGRANGE_WEIGHT,
    bernstein => BERNSTEIN,
    split_bezier => SPLIT_BEZIER,
    hulls_apart => HULLS_APART,
    hermite_to_bezier => HERMITE_TO_BEZIER,
    natural_velocities => NATURAL_VELOCITIES,
    steady_pace => PARAMETER_AT,
);

type Flat = Point2<f32>;

/// Half are on a small grid, so that they often coincide or line up.
fn place() -> BoxedStrategy<Flat> {
    let on_grid = [-1..=1, -1..=1].prop_map(|p| p.map(|c| c as f32));
    prop_oneof![on_grid, [-4.0..4.0f32, -4.0..4.0]].prop_map(Flat::from).boxed()
}

fn cubic() -> BoxedStrategy<Cubic<2>> {
    [place(), place(), place(), place()].boxed()
}

fn share() -> BoxedStrategy<f32> {
    prop_oneof![1 => Just(0.0), 1 => Just(1.0), 6 => 0.0..1.0f32].boxed()
}

/// One to seven nodes at uneven times.
fn timed() -> BoxedStrategy<Vec<(f32, Flat)>> {
    let in_turn = |time: &mut f32, (quarters, place): (u8, Flat)| {
        *time += f32::from(quarters) / 4.0;
        Some((*time, place))
    };
    let legs = vec((1..9u8, place()), 1..8);
    legs.prop_map(move |legs| legs.into_iter().scan(-2.0, in_turn).collect()).boxed()
}

/// A cubic's point and its first two derivatives, from its expansion in powers of `u`.
fn powers(cubic: Cubic<2>, u: f32) -> [Vector2<f64>; 3] {
    let ([a, b, c, d], u) = (cubic.map(|p| p.coords.cast::<f64>()), f64::from(u));
    let (k1, k2, k3) = ((b - a) * 3.0, (a - b * 2.0 + c) * 3.0, d - a + (b - c) * 3.0);
    [a + (k1 + (k2 + k3 * u) * u) * u, k1 + (k2 * 2.0 + k3 * 3.0 * u) * u, k2 * 2.0 + k3 * 6.0 * u]
}

fn wide(v: Vector2<f32>) -> Vector2<f64> {
    v.cast()
}

/// Where the chords of two finely cut curves cross, well inside both chords and at a fair angle.
fn clear_crossings(a: Cubic<2>, b: Cubic<2>) -> Vec<[f32; 2]> {
    const CHORDS: usize = 64;
    let cut = |c| (0..=CHORDS).map(|k| powers(c, k as f32 / CHORDS as f32)[0]).collect::<Vec<_>>();
    let (ps, qs, mut found) = (cut(a), cut(b), Vec::new());
    for (i, j) in (0..CHORDS).flat_map(|i| (0..CHORDS).map(move |j| (i, j))) {
        let (x, y, gap) = (
            [0, 1].map(|k| ps[i + 1][k] - ps[i][k]),
            [0, 1].map(|k| qs[j + 1][k] - qs[j][k]),
            [0, 1].map(|k| qs[j][k] - ps[i][k]),
        );
        let perp = |v: [f64; 2], w: [f64; 2]| v[0] * w[1] - v[1] * w[0];
        let (s, t) = (perp(gap, y) / perp(x, y), perp(gap, x) / perp(x, y));
        if perp(x, y).abs() > 2e-3 && [s, t].iter().all(|share| (0.1..0.9).contains(share)) {
            found.push([i as f64 + s, j as f64 + t].map(|k| k as f32 / CHORDS as f32));
        }
    }
    found
}

/// The weight is the polynomial that solving for its coefficients gives.
pub fn lagrange_weight(candidate: fn(&[f32], usize, f32) -> Option<f32>) -> Verdict {
    for_all(300, (vec(-6..=6, 0..6), 0..6usize, -3.0..3.0f32), |(halves, i, t)| {
        let times: Vec<f32> = halves.iter().map(|&k| k as f32 / 2.0).collect();
        let (found, n) = (candidate(&times, i, t), times.len());
        let copies = |k: usize| times.iter().filter(|&&time| time == times[k]).count();
        if i >= n || copies(i) > 1 {
            return ensure(found.is_none(), || {
                format!("Node {i} of {times:?} is missing or shares its time, so it has no weight.")
            });
        }
        let found = found.ok_or(format!("Node {i} of {times:?} has a weight, but got None."))?;
        if (0..n).any(|k| copies(k) > 1) {
            return Ok(());
        }
        let rows = DMatrix::from_fn(n, n, |row, power| f64::from(times[row]).powi(power as i32));
        let coefficients = rows.lu().solve(&DVector::from_fn(n, |row, _| f64::from(row == i)));
        let expected = coefficients.unwrap().iter().rfold(0.0, |sum, c| sum * f64::from(t) + c);
        let what = format!("The weight of node {i} of {times:?} at {t}");
        close(&what, found, expected, 1e-4 * (1.0 + expected.abs()))
    })
}

/// A weight is the chance of `i` heads from `n` coins, each of which has the chance `u`.
pub fn bernstein(candidate: fn(u8, u8, f32) -> f32) -> Verdict {
    for_all(100, (0..8u8, share()), |(n, u)| {
        close("The sum of the weights", (0..=n).map(|i| candidate(n, i, u)).sum::<f32>(), 1, 1e-5)?;
        let mut chances = [0.0; 8];
        for tosses in 0..1u32 << n {
            let chance = |coin| if tosses >> coin & 1 == 1 { u } else { 1.0 - u };
            chances[tosses.count_ones() as usize] += (0..n).map(chance).product::<f32>();
        }
        (0..=n).try_for_each(|i| {
            close(&format!("Weight {i}"), candidate(n, i, u), chances[usize::from(i)], 1e-5)
        })
    })
}

/// Each part retraces its share of the curve. Four points settle a cubic.
pub fn split_bezier(candidate: fn(Cubic<2>, f32) -> [Cubic<2>; 2]) -> Verdict {
    for_all(200, (cubic(), share()), |(cubic, u)| {
        let [first, second] = candidate(cubic, u);
        [0.0, 1.0, 0.25, 0.75].into_iter().try_for_each(|s| {
            let (what, whole) =
                (|part| format!("The {part} part's point at {s}"), |u| powers(cubic, u)[0]);
            all_close(&what("first"), &powers(first, s)[0], &whole(s * u), 1e-4)?;
            all_close(&what("second"), &powers(second, s)[0], &whole(u + s * (1.0 - u)), 1e-4)
        })
    })
}

/// Curves that cross are never apart, and control points with a clear way between them always are.
pub fn hulls_apart(candidate: fn(Cubic<2>, Cubic<2>) -> bool) -> Verdict {
    for_all(100, (cubic(), cubic(), 0.0..6.3f32), |(a, b, angle)| {
        if let Some([u, v]) = clear_crossings(a, b).first() {
            ensure(!candidate(a, b), || {
                format!("They cross near u = {u}, v = {v}, so are not apart.")
            })?;
        }
        let n = Vector2::new(angle.cos(), angle.sin());
        let reach = |c: Cubic<2>, n: Vector2<f32>| {
            c.iter().map(|p| n.dot(&p.coords)).fold(f32::MIN, f32::max)
        };
        let moved = b.map(|p| p + n * (reach(a, n) + reach(b, -n) + 0.01));
        ensure(candidate(a, moved), || format!("A gap of 0.01 parts {a:?} from {moved:?}."))
    })
}

/// The cubic has the ends and the velocities that were asked for.
pub fn hermite_to_bezier(candidate: fn([Flat; 2], [Vector2<f32>; 2], f32) -> Cubic<2>) -> Verdict {
    for_all(200, (cubic(), 0.2..4.0f32), |([p0, p1, v0, v1], h)| {
        let cubic = candidate([p0, p1], [v0.coords, v1.coords], h);
        [("start", 0.0, p0, v0), ("end", 1.0, p1, v1)].into_iter().try_for_each(|(end, u, p, v)| {
            let [point, tangent, _] = powers(cubic, u);
            all_close(&format!("The {end}"), &point, p.iter(), 1e-4)?;
            all_close(
                &format!("The velocity at the {end}"),
                &(tangent / f64::from(h)),
                v.iter(),
                1e-3,
            )
        })
    })
}

/// The acceleration is the same on both sides of each node, and zero at the ends.
pub fn natural_velocities(candidate: fn(&Nodes<2>) -> Vec<Vector2<f32>>) -> Verdict {
    for_all(200, timed(), |list| {
        let (v, n) = (candidate(&Nodes::new(list.clone()).unwrap()), list.len());
        ensure(v.len() == n, || format!("There are {} velocities for {n} nodes.", v.len()))?;
        if n == 1 {
            return all_close("A single node's velocity", &v[0], &[0.0, 0.0], 0.0);
        }
        let acceleration = |leg: usize, u: f32| {
            let Some(&[(t0, p0), (t1, p1)]) = list.get(leg..leg.wrapping_add(2)) else {
                return Vector2::zeros();
            };
            let cubic = curve::hermite_to_bezier([p0, p1], [v[leg], v[leg + 1]], t1 - t0);
            powers(cubic, u)[2] / f64::from(t1 - t0).powi(2)
        };
        (0..n).try_for_each(|i| {
            let jump = acceleration(i, 0.0) - acceleration(i.wrapping_sub(1), 1.0);
            let what = if i % (n - 1) == 0 { "The" } else { "The jump in the" };
            all_close(&format!("{what} acceleration at node {i}"), &jump, &[0.0, 0.0], 2e-3)
        })
    })
}

/// The integral of the speed, up to the parameter that is found, is the distance that was asked for.
pub fn steady_pace(candidate: fn(&ArcLength, f32) -> f32) -> Verdict {
    for_all(40, (cubic(), share()), |(cubic, share)| {
        let table = ArcLength::new(|u| de_casteljau(cubic, u), [0.0, 1.0], 256).unwrap();
        let integral = |u: f32| {
            let speed = |k: u16| powers(cubic, u * (f32::from(k) + 0.5) / 400.0)[1].norm();
            (0..400).map(speed).sum::<f64>() * f64::from(u) / 400.0
        };
        close("The length", table.total(), integral(1.0), 2e-3)?;
        let (distance, u) = (share * table.total(), candidate(&table, share * table.total()));
        close(&format!("The distance to u = {u}"), integral(u), distance, 2e-3)?;
        close("The table's own distance", table.distance_at(u), distance, 1e-4)
    })
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_construction_is_the_weighted_sum(a in cubic(), b in place(), c in place(), u in share()) {
        prop_assert!((wide(de_casteljau(a, u).coords) - powers(a, u)[0]).norm() < 1e-5);
        let six = [a[0], a[1], a[2], a[3], b, c];
        let sum: Vector2<f32> = (0..).zip(six).map(|(i, p)| p.coords * curve::bernstein(5, i, u)).sum();
        prop_assert!((de_casteljau(six, u).coords - sum).norm() < 1e-5);
    }

    #[test]
    fn a_bezier_curve_ends_exactly_at_its_end_points(b in cubic()) {
        prop_assert_eq!([de_casteljau(b, 0.0), de_casteljau(b, 1.0)], [b[0], b[3]]);
    }

    #[test]
    fn a_bezier_curve_stays_in_its_hull(b in cubic(), u in share()) {
        let (hull, p) = (curve::convex_hull(&b), de_casteljau(b, u));
        prop_assert!(hull.iter().all(|corner| b.contains(corner)));
        for (&from, &to) in hull.iter().zip(hull.iter().cycle().skip(1)) {
            prop_assert!(b.iter().chain([&p]).all(|q| (to - from).perp(&(q - from)) > -1e-4));
        }
        // A flat hull has ends as well as sides.
        for n in [Vector2::x(), Vector2::y(), -Vector2::x(), -Vector2::y()] {
            prop_assert!(hull.iter().any(|corner| n.dot(&(corner - p)) > -1e-5));
        }
    }

    #[test]
    fn a_bezier_curve_follows_an_affine_map(b in cubic(), [x, y, offset, _] in cubic(), u in share()) {
        let map = |p: Flat| offset + x.coords * p.x + y.coords * p.y;
        prop_assert!((de_casteljau(b.map(map), u) - map(de_casteljau(b, u))).norm() < 1e-4);
    }

    #[test]
    fn the_tangent_is_the_derivative(b in cubic(), u in share()) {
        prop_assert!((wide(bezier_tangent(b, u)) - powers(b, u)[1]).norm() < 1e-4);
        prop_assert_eq!([0.0, 1.0].map(|u| bezier_tangent(b, u)), [(b[1] - b[0]) * 3.0, (b[3] - b[2]) * 3.0]);
    }

    #[test]
    fn the_hermite_form_is_the_same_cubic([p0, p1, v0, v1] in cubic(), h in 0.2..4.0f32, u in share()) {
        let (p, v) = ([p0, p1], [v0.coords, v1.coords]);
        let expected = powers(curve::hermite_to_bezier(p, v, h), u)[0];
        prop_assert!((wide(curve::hermite(p, v, h, u).coords) - expected).norm() < 1e-5);
    }

    #[test]
    fn crossings_are_true_and_none_is_lost(a in cubic(), b in cubic()) {
        let Ok(found) = curve::crossings(a, b) else { return Err(TestCaseError::reject("they overlap")) };
        prop_assert!(found.len() <= 9 && found.is_sorted_by(|p, q| p[0] <= q[0]));
        let size = [a, b].iter().flat_map(|c| c.map(|p| (p - c[0]).norm())).fold(0.0, f32::max);
        for &[u, v] in &found {
            prop_assert!((powers(a, u)[0] - powers(b, v)[0]).norm() <= f64::from(size) / 5000.0);
        }
        for [u, v] in clear_crossings(a, b) {
            prop_assert!(found.iter().any(|[s, t]| (s - u).hypot(t - v) < 0.01), "lost ({}, {})", u, v);
        }
    }

    #[test]
    fn a_continuation_keeps_velocity_and_acceleration(a in cubic(), end in place(), ratio in 0.3..3.0f32) {
        let [b0, b1, b2] = curve::continuation(a, ratio);
        let b = [b0, b1, b2, end];
        for (order, (x, y)) in (0..).zip(powers(a, 1.0).into_iter().zip(powers(b, 0.0))) {
            prop_assert!((x - y / f64::from(ratio).powi(order)).norm() < 1e-3);
        }
        prop_assert_eq!(Join::of(a, b, [2.0, 2.0 * ratio]), Some(Join::C2));
    }

    #[test]
    fn curves_pass_their_nodes_and_splines_join_smoothly(list in timed()) {
        let nodes = Nodes::new(list.clone()).unwrap();
        prop_assert!(list.iter().all(|&(time, p)| curve::lagrange(&nodes, time) == p));
        for (spline, least) in [(Spline::catmull_rom(nodes.clone()), Join::C1), (Spline::natural(nodes), Join::C2)] {
            let spline = spline.unwrap();
            prop_assert!(list.iter().all(|&(time, p)| spline.at(time) == p));
            let cubics: Vec<_> = spline.cubics().collect();
            for (&(cubic, h), (start, _)) in cubics.iter().zip(&list) {
                let ([point, tangent, _], time) = (powers(cubic, 0.25), start + h / 4.0);
                prop_assert!((wide(spline.at(time).coords) - point).norm() < 1e-4);
                prop_assert!((wide(spline.velocity_at(time) * h) - tangent).norm() < 1e-4);
            }
            prop_assert!(cubics.windows(2).all(|c| Join::of(c[0].0, c[1].0, [c[0].1, c[1].1]) >= Some(least)));
        }
    }

    #[test]
    fn catmull_rom_knows_a_parabola(list in timed(), [p, v, a, _] in cubic()) {
        let throw = list.iter().map(|&(t, _)| (t, p + v.coords * t + a.coords * (t * t / 2.0)));
        let found = curve::catmull_rom_velocities(&Nodes::new(throw).unwrap());
        for i in 1..list.len() - 1 {
            prop_assert!((found[i] - v.coords - a.coords * list[i].0).norm() < 1e-3);
        }
    }

    #[test]
    fn keyframes_move_turn_and_grow(list in timed(), turns in vec(vector(0.8), 7), u in 0.0..0.99f32) {
        let keys: Vec<_> = list.iter().zip(turns).map(|(&(time, p), turn)| {
            let (rotation, scale) = (UnitQuaternion::from_scaled_axis(turn), turn.add_scalar(1.0));
            (time, Pose { rotation, scale, ..Pose::at([p.x, p.y, turn.x]) })
        }).collect();
        let nodes = Nodes::new(keys.iter().map(|(time, pose)| (*time, pose.position))).unwrap();
        for kind in Interpolation::ALL {
            let track = Keyframes::new(keys.clone(), kind).unwrap();
            let near = |found: Pose, expected: Pose| {
                let Pose { position, rotation, scale } = expected;
                let matrix = rotation.to_homogeneous().prepend_nonuniform_scaling(&scale).append_translation(&position.coords);
                (found.matrix() - matrix).amax() < 1e-3
            };
            prop_assert!(keys.iter().all(|&(time, pose)| near(track.at(time), pose)));
            prop_assert!(near(track.at(-1e9), keys[0].1) && near(track.at(f32::NAN), keys[0].1));
            prop_assert!(near(track.at(f32::INFINITY), keys[keys.len() - 1].1));
            let [start, end] = track.span();
            let [.., (t0, a), (t1, b)] = keys[..] else {
                prop_assert!(near(track.looped(u), keys[0].1));
                continue;
            };
            let time = lerp(t0, t1, u);
            let position = match kind {
                Interpolation::CatmullRom => Spline::catmull_rom(nodes.clone()).unwrap().at(time),
                Interpolation::Natural => Spline::natural(nodes.clone()).unwrap().at(time),
                _ => a.position.lerp(&b.position, u),
            };
            let blend = Pose { position, rotation: a.rotation.slerp(&b.rotation, u), scale: a.scale.lerp(&b.scale, u) };
            let expected = if kind == Interpolation::Step { a } else { blend };
            prop_assert!(near(track.at(time), expected) && near(track.looped(time - (end - start)), expected));
        }
    }
}

#[test]
fn even_nodes_make_a_polynomial_swing() {
    let bump = |t: f32| 1.0 / (1.0 + 25.0 * t * t);
    let nodes = |times: Vec<f32>| Nodes::new(times.into_iter().map(|t| (t, [bump(t)]))).unwrap();
    let even = nodes((-10..=10).map(|k| k as f32 / 10.0).collect());
    let (crowded, spline) =
        (nodes(curve::chebyshev_times(21)), Spline::natural(even.clone()).unwrap());
    let worst = |curve: &dyn Fn(f32) -> f32| {
        (-400..=400)
            .map(|k| k as f32 / 400.0)
            .map(|t| (curve(t) - bump(t)).abs())
            .fold(0.0, f32::max)
    };
    assert_eq!(format!("{:.1}", worst(&|t| curve::lagrange(&even, t).x)), "59.8");
    assert_eq!(format!("{:.3}", worst(&|t| curve::lagrange(&crowded, t).x)), "0.018");
    assert_eq!(format!("{:.4}", worst(&|t| spline.at(t).x)), "0.0032");
}

#[test]
fn perspective_does_not_keep_a_bezier_curve() {
    let b = [[1.0, 1.0], [1.0, 1.0], [1.0, 3.0], [1.0, 3.0]].map(Flat::from);
    let project = |p: Flat| Flat::new(p.x / p.y, 0.0);
    assert_eq!(project(de_casteljau(b, 0.5)).x, 0.5);
    close("Projecting first", de_casteljau(b.map(project), 0.5).x, 2.0 / 3.0, 1e-6).unwrap();
}

#[test]
fn a_join_without_a_corner_may_double_the_speed() {
    let a = [[-3.0, 1.0], [-2.0, 1.0], [-1.0, 0.0], [0.0, 0.0]].map(Flat::from);
    let b = |b0, b1| [b0, b1, [3.0, 0.0], [4.0, 2.0]].map(Flat::from);
    let fast = b([0.0, 0.0], [2.0, 0.0]);
    assert_eq!(
        [bezier_tangent(a, 1.0), bezier_tangent(fast, 0.0)],
        [3.0, 6.0].map(|x| Vector2::x() * x)
    );
    assert_eq!(Join::of(a, fast, [1.0, 1.0]), Some(Join::G1));
    assert_eq!(Join::of(a, fast, [1.0, 2.0]), Some(Join::C1));
    assert_eq!(Join::of(a, b([0.0, 0.0], [0.0, 0.0]), [1.0, 1.0]), Some(Join::G1));
    assert_eq!(Join::of(a, b([0.0, 0.0], [-1.0, 0.0]), [1.0, 1.0]), Some(Join::C0));
    assert_eq!(Join::of(a, b([0.0, 0.1], [1.0, 0.1]), [1.0, 1.0]), Some(Join::Gap));
    for duration in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Join::of(a, fast, [1.0, duration]), None);
    }
}

#[test]
fn curves_may_cross_nine_times_touch_or_overlap() {
    let wave = [[-1.0, -1.0], [-0.3, 6.0], [0.3, -6.0], [1.0, 1.0]].map(Flat::from);
    let turned = wave.map(|p| Flat::new(0.9 * p.y, -0.8 * p.x));
    let wave = wave.map(|p| Flat::new(0.85 * p.x, p.y));
    assert_eq!(curve::crossings(wave, turned).unwrap().len(), 9);
    let [far_wave, far_turned] = [wave, turned].map(|c| c.map(|p| p + Vector2::repeat(1e4)));
    assert_eq!(curve::crossings(far_wave, far_turned).unwrap().len(), 9);
    let arch = [[0.0, 0.0], [0.0, 4.0], [4.0, 4.0], [4.0, 0.0]].map(Flat::from);
    let lid = [0.0, 1.0, 3.0, 4.0].map(|x| Flat::new(x, 3.0));
    for other in [lid, [Flat::new(2.0, 3.0); 4]] {
        all_close(
            "The touch",
            curve::crossings(arch, other).unwrap().as_flattened(),
            &[0.5, 0.5],
            1e-3,
        )
        .unwrap();
    }
    assert_eq!(curve::crossings(arch, curve::split_bezier(arch, 0.3)[1]), Err(CurveError::Overlap));
    assert_eq!(curve::crossings(arch, lid.map(|p| p * f32::NAN)), Err(CurveError::NotFinite(4)));
}

#[test]
fn bad_nodes_and_keys_are_named() {
    let cases: [(&[f32], _); 6] = [
        (&[], CurveError::Empty),
        (&[0.0, 1.0, 1.0], CurveError::RepeatedTime(2)),
        (&[0.0, -0.0], CurveError::RepeatedTime(1)),
        (&[0.0, 2.0, 1.0], CurveError::OutOfOrder(2)),
        (&[f32::NAN], CurveError::NotFinite(0)),
        (&[-3e38, 3e38], CurveError::NotFinite(1)),
    ];
    let still = Pose::at([1.0, 2.0, 3.0]);
    for (times, error) in cases {
        assert_eq!(Nodes::<2>::new(times.iter().map(|&time| (time, [0.0, 0.0]))), Err(error));
        let keys = times.iter().map(|&time| (time, still));
        assert_eq!(Keyframes::new(keys, Interpolation::Natural), Err(error));
    }
    let keys = [(0.0, still), (1.0, Pose { scale: Vector3::repeat(f32::NAN), ..still })];
    assert_eq!(Keyframes::new(keys, Interpolation::Step), Err(CurveError::NotFinite(1)));
    let one = Nodes::<2>::new([(0.0, [0.0, 0.0])]).unwrap();
    assert_eq!(
        Spline::new(one, Vec::new()),
        Err(CurveError::Unmatched { nodes: 1, velocities: 0 })
    );

    let point = ArcLength::new(|_| Flat::origin(), [2.0, 2.0], 0).unwrap();
    assert_eq!(
        [point.total(), point.distance_at(5.0), point.parameter_at(f32::NAN)],
        [0.0, 0.0, 2.0]
    );
    assert_eq!(
        ArcLength::new(|u| Flat::new(1.0 / u, 0.0), [-1.0, 1.0], 4),
        Err(CurveError::NotFinite(2))
    );
}

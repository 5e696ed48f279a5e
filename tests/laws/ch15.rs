//! Chapter 15: rotations. The truth is nalgebra's, in `f64`.

use std::f32::consts::{FRAC_PI_2, PI};

use nalgebra::{Quaternion, Unit, UnitQuaternion};
use proptest::prelude::*;
use rasterbook::math::Matrix3;
use rasterbook::math::euler::Order;
use rasterbook::prelude::*;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/15-rotations/mod.rs"]
mod chapter;

crate::hold!("15-rotations":
    euler_angles_of_matrix => EULER_ANGLES,
    hamilton_product => PRODUCT,
    half_angle_turn => AXIS_ANGLE,
    shortest_turn => BETWEEN,
    quaternion_of_matrix => FROM_MATRIX,
    steady_slerp => SLERP,
);

type Turn = UnitQuaternion<f32>;
type Exact = UnitQuaternion<f64>;

/// Nothing, or a step of either sign and any size from 10⁻⁸ to 0.1.
fn hair() -> BoxedStrategy<f32> {
    let step = (-8.0..-1.0f32, any::<bool>())
        .prop_map(|(power, up)| 10_f32.powf(power) * if up { 1.0 } else { -1.0 });
    prop_oneof![1 => Just(0.0), 3 => step].boxed()
}

/// Half are on or beside a multiple of a right angle.
fn angle() -> BoxedStrategy<f32> {
    let awkward = (-4..=4, hair()).prop_map(|(quarters, hair)| quarters as f32 * FRAC_PI_2 + hair);
    prop_oneof![awkward, -2.0 * PI..2.0 * PI].boxed()
}

/// Half are coordinate axes or diagonals.
fn axis() -> BoxedStrategy<Vector3<f32>> {
    let on_grid = [-1..=1, -1..=1, -1..=1].prop_filter_map("zero", |v: [i32; 3]| {
        Vector3::from(v.map(|c| c as f32)).try_normalize(0.1)
    });
    prop_oneof![on_grid, direction()].boxed()
}

fn about(axis: Vector3<f32>, angle: f32) -> Exact {
    Exact::from_axis_angle(&Unit::new_normalize(axis.cast()), angle.into())
}

fn turn() -> BoxedStrategy<Turn> {
    (axis(), angle()).prop_map(|(axis, angle)| about(axis, angle).cast()).boxed()
}

fn any_quaternion() -> BoxedStrategy<Quaternion<f32>> {
    (-2.0..2.0f32, vector(2.0)).prop_map(|(w, u)| Quaternion::from_parts(w, u)).boxed()
}

fn euler_angles() -> BoxedStrategy<(Order, [f32; 3])> {
    ((0..6_usize).prop_map(|k| Order::ALL[k]), [angle(), angle(), angle()]).boxed()
}

/// The axes are read from the order's name, so that the library's table of them is tested too.
fn exact_euler(order: Order, angles: [f32; 3]) -> Exact {
    let name = format!("{order:?}").to_lowercase();
    let axes = name.bytes().map(|letter| Vector3::ith(usize::from(letter - b'x'), 1.0));
    axes.zip(angles).fold(Exact::identity(), |q, (axis, angle)| q * about(axis, angle))
}

fn matrix(q: Exact) -> Matrix3<f32> {
    q.to_rotation_matrix().into_inner().cast()
}

/// Fails unless `found` has length 1 and is the same rotation, as `q` or as `−q`.
fn same_turn(found: Turn, expected: Exact, tolerance: f64) -> Verdict {
    close("The quaternion's length", found.coords.norm(), 1.0, 1e-4)?;
    let apart = Exact::new_normalize(found.into_inner().cast()).angle_to(&expected);
    ensure(apart <= tolerance, || {
        let [found, expected] = [found, expected.cast()].map(|q| [q.w, q.i, q.j, q.k]);
        format!(
            "(w, x, y, z) is {found:.4?}, and should be ±{expected:.4?}: {:.4}° away.",
            apart.to_degrees()
        )
    })
}

/// The angles that are read from a matrix make that matrix again, in gimbal lock too.
pub fn euler_angles_of_matrix(read: fn(Order, &Matrix3<f32>) -> [f32; 3]) -> Verdict {
    for_all(1500, euler_angles(), |(order, angles)| {
        // Rounding the quaternion first leaves noise in the small entries, as real matrices have.
        let q = exact_euler(order, angles);
        let found = read(order, q.cast::<f32>().to_rotation_matrix().matrix());
        ensure(found[1].abs() <= FRAC_PI_2, || {
            format!("β is {}, beyond a right angle.", found[1])
        })?;
        same_turn(exact_euler(order, found).cast(), q, 1e-5)
    })
}

/// Hamilton's table, and then any two quaternions.
pub fn hamilton_product(
    product: fn(Quaternion<f32>, Quaternion<f32>) -> Quaternion<f32>,
) -> Verdict {
    let check = |what: &str, p: Quaternion<f32>, q: Quaternion<f32>| {
        let [found, exact] =
            [product(p, q).cast(), p.cast::<f64>() * q.cast()].map(|r| [r.w, r.i, r.j, r.k]);
        all_close(&format!("(w, x, y, z) of {what}"), &found, &exact, 1e-5)
    };
    let units = [("i", 0), ("j", 1), ("k", 2), ("1", 3)]
        .map(|(name, k)| (name, Quaternion::from(Vector4::ith(k, 1.0))));
    for_all(1, Just("Hamilton's table"), |_| {
        units.iter().try_for_each(|&(left, p)| {
            units.iter().try_for_each(|&(right, q)| check(&format!("{left} times {right}"), p, q))
        })
    })?;
    for_all(200, (any_quaternion(), any_quaternion()), |(p, q)| check("p q", p, q))
}

/// The turn is by the angle asked for, whatever the axis's length.
pub fn half_angle_turn(build: fn(Vector3<f32>, f32) -> Turn) -> Verdict {
    same_turn(build(Vector3::zeros(), 1.0), Exact::identity(), 0.0)?;
    for_all(300, (axis(), angle(), -30..30), |(axis, angle, power)| {
        same_turn(build(axis * 10_f32.powi(power), angle), about(axis, angle), 1e-5)
    })
}

/// The turn lands on the target, and is no larger than the angle between the vectors.
pub fn shortest_turn(between: fn(Vector3<f32>, Vector3<f32>) -> Turn) -> Verdict {
    let zero = || Just(Vector3::zeros());
    for_all(20, prop_oneof![(zero(), axis()), (axis(), zero())], |(from, to)| {
        same_turn(between(from, to), Exact::identity(), 1e-6)
            .map_err(|why| format!("A zero vector must turn nothing. {why}"))
    })?;
    let beside = (axis(), direction(), hair(), -9.0..9.0f32)
        .prop_map(|(a, aside, hair, scale)| (a, (a + aside * hair) * (scale + scale.signum())));
    let apart = (axis(), axis(), 0.1..9.0f32).prop_map(|(a, b, scale)| (a * scale, b));
    for_all(1500, prop_oneof![beside, apart], |(from, to)| {
        let q = between(from, to);
        close("The quaternion's length", q.coords.norm(), 1.0, 1e-4)?;
        let (q, a, b) =
            (Exact::new_normalize(q.into_inner().cast()), from.cast::<f64>(), to.cast());
        close("The angle from the turned vector to the target", (q * a).angle(&b), 0.0, 1e-4)?;
        close("The angle of the turn", q.angle(), a.angle(&b), 1e-4)
    })
}

/// Every rotation comes back from its matrix, half turns too.
pub fn quaternion_of_matrix(read: fn(&Matrix3<f32>) -> Turn) -> Verdict {
    for_all(1000, (axis(), angle()), |(axis, angle)| {
        same_turn(read(&matrix(about(axis, angle))), about(axis, angle), 1e-4)
            .map_err(|why| format!("For a turn of {:.4}°: {why}", angle.to_degrees()))
    })
}

/// A fraction of the way is that fraction of the shorter turn. At a half turn either way is right.
pub fn steady_slerp(slerp: fn(Turn, Turn, f32) -> Turn) -> Verdict {
    let fraction = prop_oneof![1 => Just(0.0), 1 => Just(1.0), 6 => 0.0..1.0f32];
    for_all(1000, (turn(), axis(), angle(), fraction), |(a, axis, angle, t)| {
        let found = slerp(a, (about(axis, angle) * a.cast()).cast(), t);
        let ways = [angle, angle - 2.0 * PI * angle.signum()];
        let [first, second] = ways.map(|way| {
            (way.abs() < PI + 1e-5).then(|| same_turn(found, about(axis, t * way) * a.cast(), 1e-4))
        });
        first
            .into_iter()
            .chain(second)
            .reduce(Result::or)
            .expect("one way is at most a half turn")
            .map_err(|why| {
                format!("At t = {t}, where b is a turned by {:.4}°: {why}", angle.to_degrees())
            })
    })
}

#[cfg(test)]
mod library {
    use rasterbook::math::quaternion::*;
    use rasterbook::math::{euler, linear_part};

    use super::*;

    #[test]
    fn euler_angles_are_three_turns() -> Verdict {
        for_all(300, euler_angles(), |(order, angles)| {
            let exact = exact_euler(order, angles);
            all_close("The matrix", &euler::to_matrix(order, angles), &matrix(exact), 1e-5)?;
            same_turn(euler::to_quaternion(order, angles), exact, 1e-5)?;
            same_turn(
                exact_euler(order, euler::from_quaternion(order, exact.cast())).cast(),
                exact,
                1e-5,
            )
        })
    }

    #[test]
    fn freedom_is_the_middle_cosine() -> Verdict {
        for_all(300, euler_angles(), |(order, angles)| {
            close("The freedom", euler::freedom(order, angles), angles[1].cos().abs(), 1e-5)
        })
    }

    #[test]
    fn each_blended_angle_goes_its_shorter_way() -> Verdict {
        let found = euler::blend(Order::Zxy, [3.0, 0.2, -1.0], [-3.0, 0.6, 1.0], 0.5);
        same_turn(found, exact_euler(Order::Zxy, [PI, 0.4, 0.0]), 1e-5)
    }

    #[test]
    fn complex_numbers_turn_the_plane() -> Verdict {
        for_all(100, (vector(2.0), angle()), |(v, angle)| {
            all_close(
                "The vector",
                &turn_in_plane(v.xy(), angle),
                &(nalgebra::Rotation2::new(angle) * v.xy()),
                1e-5,
            )
        })
    }

    #[test]
    fn the_algebra_is_nalgebras() -> Verdict {
        for_all(200, (any_quaternion(), any_quaternion()), |(p, q)| {
            ensure(sum(p, q) == p + q && conjugate(q) == q.conjugate(), || {
                "The sum or the conjugate differs.".into()
            })?;
            close("The norm of p q", norm(product(p, q)), p.norm() * q.norm(), 1e-5)?;
            all_close(
                "The inverse",
                &inverse(q).unwrap().coords,
                &q.try_inverse().unwrap().coords,
                1e-5,
            )?;
            same_turn(normalize(q).unwrap(), Exact::new_normalize(q.cast()), 1e-5)
        })
    }

    #[test]
    fn every_way_to_turn_a_vector_is_rodrigues() -> Verdict {
        for_all(300, (axis(), angle(), vector(1.0)), |(axis, angle, v)| {
            let (q, m) = (from_axis_angle(axis, angle), linear_part(&rotation(axis, angle)));
            all_close("The matrix", &to_matrix(q), &m, 1e-5)?;
            all_close("The turned vector", &rotate(q, v), &(m * v), 1e-5)?;
            all_close("q v q*", &sandwich(*q, v), &(m * v), 1e-5)?;
            all_close("(−2q) v (−2q)*", &sandwich(*q * -2.0, v), &(m * v * 4.0), 4e-5)
        })
    }

    #[test]
    fn turns_compose_and_undo() -> Verdict {
        for_all(200, (turn(), turn(), vector(1.0)), |(p, q, v)| {
            all_close("The turned vector", &rotate(compose(p, q), v), &(p * (q * v)), 1e-5)?;
            all_close("The vector turned back", &rotate(inverse_rotation(q), q * v), &v, 1e-5)?;
            close("The angle", angle_apart(p, q), p.cast::<f64>().angle_to(&q.cast()), 1e-5)
        })
    }

    #[test]
    fn axis_and_angle_come_back() -> Verdict {
        for_all(500, turn(), |q| {
            let ((axis, angle), exact) = (to_axis_angle(q), q.cast::<f64>());
            close("The axis's length", axis.norm(), 1.0, 1e-6)?;
            // The tolerance is relative, so the tiniest turn must keep its digits.
            close("The angle", angle, exact.angle(), 1e-6 * exact.angle())?;
            same_turn(q, about(axis, angle), 1e-5)
        })
    }

    #[test]
    fn nlerp_follows_the_chord() -> Verdict {
        for_all(
            200,
            (turn(), axis(), -3.1..3.1f32, 0.0..1.0f32, any::<bool>()),
            |(a, axis, angle, t, negate)| {
                let b: Turn = (about(axis, angle) * a.cast()).cast();
                let (sin, cos) = (angle / 2.0).sin_cos();
                let turned = 2.0 * (t * sin).atan2(1.0 - t + t * cos);
                let found = nlerp(a, if negate { Turn::new_unchecked(-*b) } else { b }, t);
                same_turn(found, about(axis, turned) * a.cast(), 1e-5)
            },
        )
    }

    #[test]
    fn degenerate_input_has_an_answer() {
        for broken in [0.0, f32::NAN, f32::INFINITY] {
            let (q, v) = (Quaternion::from_real(broken), Vector3::x() * broken);
            assert!(inverse(q).is_none() && normalize(q).is_none());
            assert_eq!([from_axis_angle(v, 1.0), between(v, Vector3::y())], [Turn::identity(); 2]);
            assert!(!is_rotation(&(Matrix3::identity() * broken), 1e-3));
        }
        assert_eq!(to_axis_angle(Turn::identity()), (Vector3::x(), 0.0));
    }

    #[test]
    fn unit_columns_and_volume_do_not_make_a_rotation() {
        let leaning =
            Matrix3::from_columns(&[Vector3::x(), Vector3::new(0.01, 0.99995, 0.0), Vector3::z()]);
        assert!(!is_rotation(&leaning, 1e-3) && !is_rotation(&-Matrix3::identity(), 1e-3));
        assert!(is_rotation(&matrix(about(Vector3::repeat(1.0), 2.0)), 1e-6));
    }

    #[test]
    fn the_worked_example() -> Verdict {
        let [x, y] = [Vector3::x(), Vector3::y()].map(|axis| from_axis_angle(axis, FRAC_PI_2));
        all_close("(x, y, z, w)", &compose(y, x).coords, &[0.5, 0.5, -0.5, 0.5], 1e-6)?;
        all_close("After x, then y", &rotate(compose(y, x), Vector3::z()), &[0, -1, 0], 1e-6)?;
        all_close("After y, then x", &rotate(compose(x, y), Vector3::z()), &[1, 0, 0], 1e-6)
    }
}

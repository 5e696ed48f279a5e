//! Chapter 2: vectors.

use nalgebra::{Matrix3, Rotation3};
use proptest::prelude::*;
use rasterbook::geometry::{Ray, face_normal};
use rasterbook::math::combination::{Combination, affine_combination, linear_combination};
use rasterbook::math::line::Extent;
use rasterbook::math::plane::Plane;
use rasterbook::math::{self, Point3, Vector3, basis};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/02-vectors/mod.rs"]
mod chapter;

crate::hold!("02-vectors":
    split_along => SPLIT_ALONG,
    cross_product => CROSS_PRODUCT,
    span_dimension => SPAN_DIMENSION,
    basis_coordinates => BASIS_COORDINATES,
    nearest_on_line => NEAREST_ON_LINE,
);

type Vector = Vector3<f32>;
type Splitter = fn(Vector, Vector) -> Option<[Vector; 2]>;
type Solver = fn([Vector; 3], Vector) -> Option<[f32; 3]>;
type Nearest = fn(Extent, [Point3<f32>; 2], Point3<f32>) -> Point3<f32>;

/// Small whole numbers, which often make vectors zero, equal, parallel, perpendicular or coplanar.
fn whole() -> BoxedStrategy<Vector> {
    let within = |n: i8| [-n..=n, -n..=n, -n..=n].prop_map(|v| v.map(f32::from).into());
    prop_oneof![within(1), within(3)].boxed()
}

fn any_vector() -> BoxedStrategy<Vector> {
    prop_oneof![whole(), vector(3.0)].boxed()
}

/// The two parts add up to the vector, one is parallel to the axis, and the other perpendicular.
pub fn split_along(candidate: Splitter) -> Verdict {
    for_all(500, [any_vector(), any_vector()], |[v, axis]| {
        let Some(u) = axis.try_normalize(0.0) else {
            return ensure(candidate(v, axis).is_none(), || "A zero axis must give None.".into());
        };
        let [along, across] = candidate(v, axis).ok_or("Only a zero axis should give None.")?;
        all_close("The sum of the parts", &(along + across), &v, 1e-4)?;
        close("How far the first part strays from the axis", along.cross(&u).norm(), 0, 1e-4)?;
        close("How far the second part reaches along the axis", across.dot(&u), 0, 1e-4)
    })
}

/// It is perpendicular to both, has the length that Lagrange's identity gives, and is right-handed.
pub fn cross_product(candidate: fn(Vector, Vector) -> Vector) -> Verdict {
    for_all(500, [any_vector(), any_vector()], |[a, b]| {
        let (n, a, b) = (candidate(a, b).cast::<f64>(), a.cast::<f64>(), b.cast::<f64>());
        close(&format!("For a × b = {n:?}, (a × b)·a"), n.dot(&a), 0, 1e-4)?;
        close(&format!("For a × b = {n:?}, (a × b)·b"), n.dot(&b), 0, 1e-4)?;
        let lagrange = a.norm_squared() * b.norm_squared() - a.dot(&b).powi(2);
        close("The square of its length", n.norm_squared(), lagrange, 1e-3)?;
        ensure(Matrix3::from_columns(&[a, b, n]).determinant() > -1e-6, || {
            format!("a × b = {n:?} is left-handed: it should point the opposite way.")
        })
    })
}

/// The size of the largest square of the components with a determinant other than zero. For small
/// whole numbers that is exact.
fn rank(vectors: &[Vector]) -> usize {
    let each = || vectors.iter().copied();
    let pairs = || each().flat_map(|a| each().map(move |b| a.cross(&b)));
    usize::from(each().any(|a| a != Vector::zeros()))
        + usize::from(pairs().any(|n| n != Vector::zeros()))
        + usize::from(pairs().any(|n| each().any(|c| n.dot(&c) != 0.0)))
}

/// A turn and a change of scale. They keep every dimension and coordinate, and spoil every exact zero.
fn disguise() -> BoxedStrategy<Matrix3<f32>> {
    let turn = prop_oneof![Just(Vector::zeros()), vector(2.0)];
    let scale = prop::sample::select(vec![1.0f32, 1e-3, 1e3]);
    (turn, scale).prop_map(|(turn, scale)| Rotation3::new(turn).into_inner() * scale).boxed()
}

/// The dimension is the rank of the whole numbers that the vectors were made from.
pub fn span_dimension(candidate: fn(&[Vector]) -> usize) -> Verdict {
    for_all(1000, (prop::collection::vec(whole(), 0..5), disguise()), |(plain, disguise)| {
        let vectors: Vec<_> = plain.iter().map(|v| disguise * v).collect();
        let (found, expected) = (candidate(&vectors), rank(&plain));
        ensure(found == expected, || {
            format!("{vectors:?} span {expected} dimensions, not {found}.")
        })
    })
}

/// It finds the weights that a vector was made with, at any scale, and refuses what is not a basis.
pub fn basis_coordinates(candidate: Solver) -> Verdict {
    let inputs = ([whole(), whole(), whole()], any_vector(), disguise());
    for_all(1000, inputs, |(plain, weights, disguise)| {
        let axes = plain.map(|axis| disguise * axis);
        let v = Matrix3::from_columns(&axes) * weights;
        match (candidate(axes, v), rank(&plain)) {
            (Some(found), 3) => {
                all_close(&format!("In the basis {axes:?}, {v:?}"), &found, &weights, 2e-3)
            }
            (None, 3) => Err(format!("{axes:?} is a basis, so the answer is not None.")),
            (Some(_), _) => Err(format!("{axes:?} lie in one plane, so the answer is None.")),
            (None, _) => Ok(()),
        }
    })
}

/// It is where a search that compares distances, and nothing else, ends up.
pub fn nearest_on_line(candidate: Nearest) -> Verdict {
    let extents = prop::sample::select(Extent::ALL.to_vec());
    for_all(500, (extents, [whole(), whole(), any_vector()]), |(extent, [a, b, p])| {
        let at = |t: f64| a.cast::<f64>().lerp(&b.cast(), t);
        let distance = |t: f64| (at(t) - p.cast()).norm();
        let (mut low, mut high) = match extent {
            Extent::Segment => (0.0, 1.0),
            Extent::Ray => (0.0, 20.0),
            Extent::Line => (-20.0, 20.0),
        };
        for _ in 0..60 {
            let third = (high - low) / 3.0;
            if distance(low + third) < distance(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        let found = candidate(extent, [a.into(), b.into()], p.into());
        all_close("The nearest point", &found.coords, &at(low), 1e-4)
    })
}

proptest! {
    #![proptest_config(cases(500))]

    /// Two vectors are laid out in a plane with known lengths and a known angle, and then turned.
    #[test]
    fn lengths_dot_products_and_angles_are_those_of_geometry(
        [long, wide] in [0.01..5.0f32, 0.01..5.0],
        angle in prop_oneof![Just(0.0), 0.0..1e-3f32, 0.0..std::f32::consts::PI, Just(std::f32::consts::PI)],
        turn in vector(2.0),
    ) {
        let turn = Rotation3::new(turn);
        let (a, b) = (turn * Vector::x() * long, turn * Vector::new(angle.cos(), angle.sin(), 0.0) * wide);
        prop_assert!((math::length(a) / long - 1.0).abs() < 1e-6);
        prop_assert!((math::unit(a) - turn * Vector::x()).amax() < 1e-6);
        prop_assert!((math::dot(a, b) / (long * wide) - angle.cos()).abs() < 2e-6);
        prop_assert!((math::angle_between(a, b) - angle).abs() < 2e-6);
    }

    #[test]
    fn combinations_and_volumes_are_those_of_a_matrix(axes in [any_vector(), any_vector(), any_vector()], weights in any_vector()) {
        let matrix = Matrix3::from_columns(&axes);
        prop_assert!((linear_combination(weights.iter().copied().zip(axes)) - matrix * weights).amax() < 1e-5);
        prop_assert!((basis::triple_product(axes[0], axes[1], axes[2]) - matrix.determinant()).abs() < 1e-4);
    }

    #[test]
    fn gram_and_schmidt_keep_the_span(vectors in prop::collection::vec(whole(), 0..5), v in whole()) {
        let axes = basis::orthonormal_basis(&vectors);
        for (k, u) in axes.iter().enumerate() {
            prop_assert!((u.norm() - 1.0).abs() < 1e-6 && axes[..k].iter().all(|w| u.dot(w).abs() < 1e-6));
        }
        let inside = rank(&[&vectors[..], &[v]].concat()) == rank(&vectors);
        let rest = v - axes.iter().map(|u| u * u.dot(&v)).sum::<Vector>();
        prop_assert_eq!([basis::in_span(v, &vectors), rest.norm() < 1e-4], [inside; 2]);
        prop_assert_eq!(basis::independent(&vectors), rank(&vectors) == vectors.len());
    }

    #[test]
    fn affine_combinations_ignore_the_origin(
        points in [point(3.0), point(3.0), point(3.0)],
        [s, t] in [-4..=8i8, -4..=8],
        origin in point(50.0),
        excess in prop_oneof![-2.0..-0.001f32, 0.001..2.0f32],
    ) {
        let weights = [s, t, 6 - s - t].map(|sixths| f32::from(sixths) / 6.0);
        let mut terms: Vec<_> = weights.into_iter().zip(points).collect();
        let from_origin: Vector = terms.iter().map(|(weight, p)| (p - origin) * *weight).sum();
        prop_assert!((affine_combination(&terms).unwrap() - (origin + from_origin)).amax() < 1e-4);
        let kind = if s >= 0 && t >= 0 && s + t <= 6 { Combination::Convex } else { Combination::Affine };
        prop_assert_eq!(Combination::of(weights), kind);
        terms[0].0 += excess;
        prop_assert_eq!(affine_combination(&terms), None);
    }

    /// The floor y = 0 is turned and moved, along with a point at a known height and a ray from it.
    #[test]
    fn planes_measure_heights_and_stop_rays(
        (turn, shift, scale) in (vector(2.0), point(3.0), 0.01..100.0f32),
        (p, spot) in (any_vector(), vector(3.0)),
    ) {
        let turn = Rotation3::new(turn);
        let place = |v: Vector| shift + turn * v;
        let on_floor = |v: Vector| place(Vector::new(v.x, 0.0, v.z));
        let normal = face_normal([Vector::zeros(), Vector::z(), Vector::x()].map(place));
        let plane = Plane::new(shift, normal * scale).unwrap();
        prop_assert!((plane.signed_distance(place(p)) - p.y).abs() < 1e-5);
        prop_assert!((plane.nearest_point(place(p)) - on_floor(p)).amax() < 1e-5);
        if p.y.abs() > 0.2 {
            let direction = (on_floor(spot) - place(p)).normalize();
            let hit = |direction| Ray { origin: place(p), direction }.hit_plane(shift, normal * scale);
            prop_assert!((hit(direction).unwrap() - on_floor(spot)).amax() < 1e-3);
            prop_assert_eq!(hit(-direction), None);
        }
    }
}

#[test]
fn what_has_no_answer_gives_none() {
    let (x, y, z, origin) = (Vector::x(), Vector::y(), Vector::z(), Point3::origin());
    for broken in [0.0, f32::NAN, f32::INFINITY].map(Vector::repeat) {
        assert_eq!(math::split_along(x, broken), None);
        assert_eq!(basis::coordinates([x, y, broken], z), None);
        assert_eq!(Plane::new(origin, broken), None);
    }
    assert_eq!(basis::coordinates([x, y, z].map(|axis| axis * 1e20), x), None);
    for weights in [&[][..], &[f32::NAN], &[f32::INFINITY], &[1e6, -1e6]] {
        let terms: Vec<_> = weights.iter().map(|&weight| (weight, origin)).collect();
        assert_eq!(affine_combination(&terms), None);
    }
    for start in [origin, origin + y] {
        assert_eq!(Ray { origin: start, direction: x }.hit_plane(origin, y), None);
    }
}

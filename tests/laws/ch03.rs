//! Chapter 3: transforms.

use nalgebra::{Rotation2, Rotation3};
use proptest::prelude::*;
use rasterbook::math::{self, Matrix3, Matrix4, Point2, Point3, Vector2, Vector3};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/03-transforms/mod.rs"]
mod chapter;

crate::hold!("03-transforms":
    rotation_2d => ROTATION_2D,
    scaling_along => SCALING_ALONG,
    in_order => IN_ORDER,
    about_pivot => ABOUT_PIVOT,
    affine_inverse => AFFINE_INVERSE,
    normal_matrix => NORMAL_MATRIX,
);

type Transform = Matrix4<f32>;

/// The images of the three axes and of the origin.
#[derive(Clone, Copy, Debug)]
struct Columns([[f32; 3]; 4]);

/// Half are of small whole numbers, which are often flat, and then exactly so.
fn columns() -> BoxedStrategy<Columns> {
    let whole = prop::array::uniform4(prop::array::uniform3((-1..=2).prop_map(|k| k as f32)));
    prop_oneof![whole, prop::array::uniform4(prop::array::uniform3(-2.0..2.0f32))]
        .prop_map(Columns)
        .boxed()
}

impl Columns {
    fn matrix(&self) -> Transform {
        Matrix4::from_fn(|row, column| {
            self.0[column].get(row).copied().unwrap_or(f32::from(column == 3))
        })
    }

    fn determinant(&self) -> f64 {
        self.matrix().cast::<f64>().determinant()
    }
}

/// Fails unless the matrix is affine and takes `p` to `expected`.
fn takes(
    m: &Transform,
    what: &str,
    p: Point3<f32>,
    expected: Point3<f32>,
    tolerance: f64,
) -> Verdict {
    all_close("The bottom row", m.row(3).iter(), &[0.0, 0.0, 0.0, 1.0], 1e-5)?;
    let what = format!("The image of {what}, {:?},", p.coords.as_slice());
    all_close(&what, (m * p.to_homogeneous()).xyz().iter(), expected.iter(), tolerance)
}

/// A point keeps its distance from the origin, and gains the angle.
pub fn rotation_2d(candidate: fn(f32) -> Matrix3<f32>) -> Verdict {
    for_all(200, -7.0..7.0f32, |angle| {
        [(1.0, 0.0), (1.0, std::f32::consts::FRAC_PI_2), (0.0, 0.0), (3.0, 4.0)]
            .into_iter()
            .try_for_each(|(radius, start): (f32, f32)| {
                let at = |turn: f32| Vector3::new(radius * turn.cos(), radius * turn.sin(), 1.0);
                let what = format!("The image of {:.2?}", at(start).as_slice());
                all_close(
                    &what,
                    (candidate(angle) * at(start)).iter(),
                    at(start + angle).iter(),
                    1e-5,
                )
            })
    })
}

/// The direction is multiplied by the factor, and whatever is perpendicular to it stays.
pub fn scaling_along(candidate: fn(Vector3<f32>, f32) -> Transform) -> Verdict {
    let factor = prop_oneof![Just(0.0), Just(-1.0), -3.0..3.0f32];
    for_all(
        300,
        (direction(), 0.01..20.0f32, factor, vector(2.0)),
        |(n, length, factor, other)| {
            let (m, across) = (candidate(n * length, factor), n.cross(&other).into());
            takes(&m, "the origin", Point3::origin(), Point3::origin(), 1e-5)?;
            takes(&m, "a point along the direction", n.into(), (n * factor).into(), 1e-4)?;
            takes(&m, "a point across the direction", across, across, 1e-4)
        },
    )?;
    all_close(
        "The matrix for a zero direction",
        candidate(Vector3::zeros(), 2.0).iter(),
        Transform::identity().iter(),
        0.0,
    )
}

/// One matrix takes a point where the steps take it, one after another.
pub fn in_order(candidate: fn(&[Transform]) -> Transform) -> Verdict {
    for_all(200, (prop::collection::vec(columns(), 0..4), point(2.0)), |(steps, p)| {
        let steps: Vec<_> = steps.iter().map(Columns::matrix).collect();
        let expected = steps.iter().fold(p, |p, step| step.transform_point(&p));
        takes(&candidate(&steps), "a point", p, expected, 1e-3)
    })
}

/// What happened at some offset from the origin now happens at that offset from the pivot.
pub fn about_pivot(candidate: fn(Point3<f32>, &Transform) -> Transform) -> Verdict {
    for_all(200, (point(5.0), columns(), point(2.0)), |(pivot, columns, offset)| {
        let m = columns.matrix();
        let moved = candidate(pivot, &m);
        takes(&moved, "the pivot", pivot, pivot + m.column(3).xyz(), 1e-4)?;
        takes(
            &moved,
            "a point near it",
            pivot + offset.coords,
            pivot + m.transform_point(&offset).coords,
            1e-4,
        )
    })
}

/// Every point comes back, however small or large the transform. A flat one has no inverse.
pub fn affine_inverse(candidate: fn(&Transform) -> Option<Transform>) -> Verdict {
    let scale = prop::sample::select(vec![1.0, 1.0 / 1024.0, 1024.0f32]);
    for_all(500, (columns(), scale, point(2.0)), |(columns, scale, p)| {
        let (m, volume) =
            (Matrix4::new_scaling(scale) * columns.matrix(), columns.determinant().abs());
        match candidate(&m) {
            Some(_) if volume == 0.0 => {
                Err("The axes lie in one plane, so the answer should be None.".into())
            }
            _ if volume < 0.2 => Ok(()),
            None => Err(format!(
                "The answer is None, but this can be undone: it is the columns below, times {scale}."
            )),
            Some(inverse) => takes(&inverse, "a transformed point", m.transform_point(&p), p, 1e-3),
        }
    })
}

/// The normal of two tangents stays perpendicular to their images, and on its own side of them.
pub fn normal_matrix(candidate: fn(&Transform) -> Matrix3<f32>) -> Verdict {
    for_all(300, (columns(), direction(), direction()), |(columns, u, v)| {
        let (m, n) = (columns.matrix(), u.cross(&v));
        if columns.determinant().abs() < 0.2 || n.norm() < 0.2 {
            return Ok(());
        }
        let normal = (candidate(&m) * n).normalize();
        for tangent in [u, v] {
            let cosine = normal.dot(&m.transform_vector(&tangent).normalize());
            close("The cosine between the new normal and a new tangent", cosine, 0.0, 1e-3)?;
        }
        ensure(normal.dot(&m.transform_vector(&n)) > 0.0, || {
            "The normal now points into the solid.".into()
        })
    })
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_linear_map_is_known_from_its_axes(k in vector(2.0), v in vector(3.0)) {
        let map = |v: Vector3<f32>| k.cross(&v) + k * v.x - v * 2.0;
        let linear = math::linear_part(&math::matrix_of(map));
        prop_assert!((math::transform_vector(&linear, v) - map(v)).amax() < 1e-4);
    }

    #[test]
    fn a_reflection_undoes_itself_and_changes_hands(n in direction(), p in point(3.0)) {
        let mirror = math::reflection(n * 3.0);
        let image = mirror.transform_point(&p);
        prop_assert!((p.coords + image.coords).dot(&n).abs() < 1e-4 && (p - image).cross(&n).norm() < 1e-4);
        prop_assert!((mirror * mirror - Transform::identity()).amax() < 1e-5);
        prop_assert!(math::mirrors(&mirror) && !math::is_rigid_motion(&mirror, 1e-4));
    }

    #[test]
    fn a_shear_slides_layers_and_keeps_volume(n in direction(), other in vector(2.0), lean in -2.0..2.0f32, p in point(3.0)) {
        let slide = n.cross(&other);
        let shear = math::shearing(n * 0.3, slide + n * lean);
        prop_assert!((shear.transform_point(&p) - p - slide * p.coords.dot(&n)).amax() < 1e-4);
        prop_assert!((shear.determinant() - 1.0).abs() < 1e-4);
    }

    #[test]
    fn points_feel_the_last_column_and_vectors_do_not(columns in columns(), p in point(3.0), q in point(3.0)) {
        let [a, b, c, origin] = columns.0.map(Vector3::from);
        let m = math::frame_to_world(origin.into(), [a, b, c]);
        prop_assert_eq!(m, columns.matrix());
        prop_assert!((math::to_homogeneous(&m, p) - m * p.to_homogeneous()).amax() < 1e-4);
        let between = math::transform_point(&m, p) - math::transform_point(&m, q);
        prop_assert!((between - math::transform_vector(&math::linear_part(&m), p - q)).amax() < 1e-4);
    }

    #[test]
    fn determinants_are_nalgebras_and_multiply(a in columns(), b in columns()) {
        prop_assert!((math::volume_scale(&a.matrix()) - a.determinant()).abs() < 1e-9);
        let both = math::matrix_product(&a.matrix(), &b.matrix());
        prop_assert!((math::volume_scale(&both) - a.determinant() * b.determinant()).abs() < 1e-3);
    }

    #[test]
    fn the_transpose_undoes_a_rigid_motion(pivot in point(3.0), axis in direction(), angle in -4.0..4.0f32, p in point(3.0)) {
        let m = math::rotation_about(pivot, axis, angle);
        let moved = pivot + Rotation3::new(axis * angle) * (p - pivot);
        prop_assert!((m.transform_point(&p) - moved).amax() < 1e-4);
        prop_assert!((math::rigid_inverse(&m).transform_point(&moved) - p).amax() < 1e-4);
        prop_assert!(math::is_rigid_motion(&m, 1e-4));
        // Its determinant is 1 and its columns' lengths are within 1e-4 of 1, but they are askew.
        prop_assert!(!math::is_rigid_motion(&(m * math::shearing(Vector3::y(), Vector3::x() * 0.01)), 1e-4));
    }

    #[test]
    fn a_change_of_frame_names_the_same_point(a in columns(), b in columns(), p in point(2.0)) {
        let (from, to) = (a.matrix(), b.matrix());
        if b.determinant() == 0.0 {
            prop_assert_eq!((math::change_of_frame(&from, &to), math::within_frame(&to, &from)), (None, None));
        } else if b.determinant().abs() > 0.2 {
            let in_b = math::change_of_frame(&from, &to).unwrap().transform_point(&p);
            prop_assert!((to.transform_point(&in_b) - from.transform_point(&p)).amax() < 1e-3);
            let moved = math::within_frame(&to, &from).unwrap().transform_point(&to.transform_point(&p));
            prop_assert!((moved - to.transform_point(&from.transform_point(&p))).amax() < 1e-3);
        }
    }

    #[test]
    fn the_plane_is_space_without_z(s in vector(3.0), angle in -4.0..4.0f32, t in vector(3.0), p in point(3.0)) {
        let flat = math::translation_2d(t.xy()) * math::rotation_2d(angle) * math::scaling_2d(s.xy());
        let turned: Vector2<f32> = Rotation2::new(angle) * p.coords.xy().component_mul(&s.xy());
        let expected = Point2::from(turned + t.xy());
        prop_assert!((math::transform_vector_2d(&flat, p.coords.xy()) - turned).amax() < 1e-4);
        prop_assert!((math::transform_point_2d(&flat, p.xy()) - expected).amax() < 1e-4);
        prop_assert!((math::from_plane(&flat).transform_point(&p).coords - expected.coords.push(p.z)).amax() < 1e-4);
        let space = math::translation(t) * math::rotation(Vector3::z(), angle) * math::scaling(s);
        prop_assert!((math::to_plane(&space) - flat).amax() < 1e-5);
    }
}

#[test]
fn broken_transforms_have_no_inverse_and_tiny_ones_do() {
    for broken in [f32::NAN, f32::INFINITY] {
        for m in [
            math::translation(Vector3::x() * broken),
            math::scaling(Vector3::new(1.0, broken, 1.0)),
        ] {
            assert_eq!(math::affine_inverse(&m), None);
            assert!(!math::is_rigid_motion(&m, 1e-4));
        }
    }
    let tiny = math::affine_inverse(&Matrix4::new_scaling(2f32.powi(-100)));
    assert_eq!(tiny, Some(Matrix4::new_scaling(2f32.powi(100))));
    assert_eq!(math::shearing(Vector3::zeros(), Vector3::x()), Matrix4::identity());
}

//! Transforms and fast functions, against nalgebra and the standard library.

use nalgebra::{Rotation3, Unit};
use proptest::prelude::*;
use rasterbook::math::*;

use crate::common::*;

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_rotation_is_nalgebras(axis in direction(), length in 1e-3..1e3f32, angle in -7.0..7.0f32) {
        let theirs = Rotation3::from_axis_angle(&Unit::new_normalize(axis), angle).to_homogeneous();
        prop_assert!((rotation(axis * length, angle) - theirs).amax() < 1e-5);
    }

    #[test]
    fn a_product_scales_then_turns_then_moves(s in vector(3.0), axis in direction(), t in vector(9.0), p in point(2.0)) {
        let expected = Rotation3::new(axis) * Point3::from(p.coords.component_mul(&s)) + t;
        let matrix = translation(t) * rotation(axis, 1.0) * scaling(s);
        prop_assert!((transform_point(&matrix, p) - expected).amax() < 1e-4);
    }

    #[test]
    fn normals_follow_the_inverse_transpose(a in vector(2.0), b in vector(2.0), c in vector(2.0), n in direction()) {
        let linear = Matrix3::from_columns(&[a, b, c]);
        let determinant = linear.cast::<f64>().determinant();
        prop_assume!(determinant.abs() > 0.05);
        let expected = (linear.cast::<f64>().try_inverse().unwrap().transpose() * n.cast()).normalize();
        let matrix = affine(linear, a);
        prop_assert!((unit(transform_vector(&normal_matrix(&matrix), n)).cast() - expected).amax() < 1e-4);
        prop_assert_eq!(mirrors(&matrix), determinant < 0.0);
    }

    #[test]
    fn a_direction_is_found_at_any_scale(d in direction(), exponent in -30..30) {
        prop_assert!((direction_of(d * 10f32.powi(exponent)).unwrap() - d).amax() < 1e-6);
    }

    #[test]
    fn fast_powers_keep_their_stated_error(x in 0.0..=1.0f32, closeness in 0..4, y in 0.0..1000.0f32) {
        let x = 1.0 - x * 0.1f32.powi(closeness);
        prop_assert!((f64::from(fast::pow(x, y)) - f64::from(x).powf(y.into())).abs() < 2e-4);
    }

    #[test]
    fn fast_logarithms_and_exponentials_keep_theirs(x in -60.0..60.0f32) {
        let power = f64::from(x).exp2();
        prop_assert!((f64::from(fast::exp2(x)) / power - 1.0).abs() < 2e-4);
        prop_assert!((fast::log2(power as f32) - x).abs() < 5e-5);
    }

    #[test]
    fn fast_sines_keep_theirs(angle in -50.0..50.0f32) {
        prop_assert!((f64::from(fast::sin(angle)) - f64::from(angle).sin()).abs() < 1e-5);
        prop_assert!((f64::from(fast::cos(angle)) - f64::from(angle).cos()).abs() < 1e-5);
    }

    #[test]
    fn fast_arctangents_keep_theirs(y in -9.0..9.0f32, x in -9.0..9.0f32) {
        prop_assert!((f64::from(fast::atan2(y, x)) - f64::from(y).atan2(x.into())).abs() < 1e-5);
    }

    #[test]
    fn the_area_under_the_bell_keeps_its_own(x in -6.0..6.0f32) {
        let step = f64::from(x) / 2000.0;
        let strips = (0..2000).map(|k| (-(step * (f64::from(k) + 0.5)).powi(2) / 2.0).exp() * step);
        prop_assert!((f64::from(fast::normal_cdf(x)) - 0.5 - strips.sum::<f64>() / std::f64::consts::TAU.sqrt()).abs() < 1e-4);
    }

    #[test]
    fn fast_rounding_is_exact(x in -4_194_304.0..=4_194_304.0f32) {
        prop_assert_eq!(fast::round_to_int(x), x.round_ties_even() as i32);
    }
}

#[test]
fn nothing_has_no_direction() {
    assert_eq!(unit(Vector3::zeros()), Vector3::zeros());
    assert_eq!(direction_of(Vector3::zeros()), None);
    assert_eq!(direction_of(Vector3::new(1.0, f32::NAN, 0.0)), None);
    assert_eq!(fast::pow(-1.0, 2.0), 0.0);
}

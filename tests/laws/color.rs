//! sRGB and blending.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::color::{decode_srgb, encode_srgb};

use crate::common::*;

#[test]
fn every_level_survives_decoding_and_encoding() {
    for level in 0..=255 {
        assert!((srgb_level(decode_srgb(level).into()) - f64::from(level)).abs() < 1e-3);
        assert_eq!(encode_srgb(decode_srgb(level)), u32::from(level));
    }
}

#[test]
fn encoding_follows_the_standard_to_a_tenth_of_a_level_before_rounding() {
    for k in 0..=100_000 {
        let light = (k as f32 / 100_000.0).powi(2);
        assert!(
            (f64::from(encode_srgb(light)) - srgb_level(light.into())).abs() <= 0.6,
            "at {light}"
        );
    }
    assert_eq!([-1.0, f32::NAN, 0.5, 2.0, f32::INFINITY].map(encode_srgb), [0, 0, 188, 255, 255]);
}

proptest! {
    #![proptest_config(cases(100))]

    /// The layers are listed in one order and stand in another, with an opaque wall among them
    /// that is listed last.
    #[test]
    fn layers_blend_in_order_in_linear_light_and_only_in_front_of_a_wall(
        wall in color(),
        layers in prop::collection::vec((color(), 0.0..=1.0f32, any::<bool>(), -3.0..3.0f32), 1..40),
    ) {
        let (size, cube) = (size(70, 9), shapes::cube());
        let sheet = |z: f32| translation(Vector3::new(0.0, 0.0, z)) * scaling(Vector3::new(400.0, 400.0, 1e-4));
        let channels = |c: Rgb| Vector3::new(c.r, c.g, c.b).cast::<f64>();
        let (mut frame, mut expected) = (Frame::new(pixel_camera(size)), channels(wall));
        for &(color, opacity, additive, z) in layers.iter().filter(|layer| layer.3.abs() > 0.01) {
            let (blend, opacity) = if additive { (Blend::Additive, opacity / 8.0) } else { (Blend::Alpha, opacity) };
            frame.draw(&cube, Material { blend, opacity, ..Material::unlit(color) }).at(sheet(z));
            if z > 0.0 {
                let kept = if additive { 1.0 } else { 1.0 - f64::from(opacity) };
                expected = expected * kept + channels(color) * f64::from(opacity);
            }
        }
        frame.draw(&cube, Material::unlit(wall)).at(sheet(0.0));
        for &pixel in draw(&frame, size).pixels() {
            prop_assert!(levels_apart(pixel, srgb_pixel(expected.into())) <= 1);
        }
    }
}

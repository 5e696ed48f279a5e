//! Texture filters.

use proptest::prelude::*;
use rasterbook::prelude::*;

use crate::common::*;

/// Images of any size up to `side`, opaque or not.
pub fn image(side: u32) -> impl Strategy<Value = Image> {
    (1..=side, 1..=side, any::<bool>()).prop_flat_map(|(width, height, opaque)| {
        let alpha = if opaque { 0xFF00_0000 } else { 0 };
        prop::collection::vec(any::<u32>(), (width * height) as usize).prop_map(move |pixels| {
            Image::from_fn(size(width, height), |x, y| pixels[(y * width + x) as usize] | alpha)
        })
    })
}

/// A colour times its opacity, and the opacity: what a filter should average.
fn weighted(color: Rgba) -> Vector4<f64> {
    Vector4::from((color.rgb * color.alpha).with_alpha(color.alpha)).cast()
}

/// The [`weighted`] colour of the texel in column `i` and row `j` from the bottom, repeating.
fn texel(image: &Image, i: i64, j: i64) -> Vector4<f64> {
    let (width, height) = (i64::from(image.size().width()), i64::from(image.size().height()));
    let pixel = image.pixel(i.rem_euclid(width) as u32, (height - 1 - j.rem_euclid(height)) as u32);
    weighted(Rgb::from_srgb(pixel).with_alpha((pixel >> 24) as f32 / 255.0))
}

/// An image on a rectangle that fills the picture, repeated so many times each way.
fn plastered(image: &Image, filter: Filter, repeats: [f32; 2], size: Size) -> Image {
    let (width, height, [u, v]) = (size.width() as f32, size.height() as f32, repeats);
    let corners = [[0.0, 0.0, 0.0], [width, 0.0, 0.0], [width, height, 0.0], [0.0, height, 0.0]];
    let mesh = Mesh::new(corners, [[0, 1, 2], [0, 2, 3]]).unwrap();
    let (mesh, texture) =
        (mesh.with_uvs([[0.0, 0.0], [u, 0.0], [u, v], [0.0, v]]).unwrap(), Texture::opaque(image));
    let mut frame = Frame::new(pixel_camera(size));
    frame.draw(
        &mesh,
        Material {
            texture: Some(Sampler::new(&texture).filter(filter)),
            ..Material::unlit(Rgb::WHITE)
        },
    );
    draw(&frame, size)
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn every_filter_shows_an_image_of_any_size_texel_for_texel(image in image(20)) {
        let opaque = Image::from_fn(image.size(), |x, y| image.pixel(x, y) | 0xFF00_0000);
        for filter in Filter::ALL {
            assert_same(&plastered(&image, filter, [1.0, 1.0], image.size()), &opaque);
        }
    }

    /// Ten-bit roots keep linear light to within 1/1023.
    #[test]
    fn bilinear_mixes_the_four_nearest_texels_in_linear_light(image in image(9), u in -3.0..3.0f32, v in -3.0..3.0f32) {
        let x = f64::from(u) * f64::from(image.size().width()) - 0.5;
        let y = f64::from(v) * f64::from(image.size().height()) - 0.5;
        let (i, j) = (x.floor() as i64, y.floor() as i64);
        let part = |i: i64, j: i64| texel(&image, i, j) * (1.0 - (x - i as f64).abs()) * (1.0 - (y - j as f64).abs());
        let expected = part(i, j) + part(i + 1, j) + part(i, j + 1) + part(i + 1, j + 1);
        let sample = Sampler::new(&Texture::new(&image)).filter(Filter::Bilinear).sample(Vector2::new(u, v), 50.0);
        prop_assert!((weighted(sample) - expected).amax() < 1e-3);
    }

    #[test]
    fn from_far_away_an_image_is_its_mean(whole in image(12), width in 0..7usize, height in 0..7usize) {
        let sides = [1, 2, 3, 4, 6, 8, 12];
        let image = Image::from_fn(size(sides[width], sides[height]), |x, y| whole.pixel(x % whole.size().width(), y % whole.size().height()));
        let texels = places(image.size()).map(|(i, j)| texel(&image, i.into(), j.into()));
        let mean = texels.sum::<Vector4<f64>>() / image.size().area() as f64;
        let sample = Sampler::new(&Texture::new(&image)).sample(Vector2::zeros(), 1e9);
        // Each of up to four levels is rounded.
        prop_assert!((weighted(sample) - mean).amax() < 4e-3);
    }

    #[test]
    fn a_mipmap_level_averages_blocks_of_texels(pixels in prop::collection::vec(any::<u32>(), 128), level in 1..4u32) {
        let (image, block) = (Image::from_fn(size(16, 8), |x, y| pixels[(16 * y + x) as usize] | 0xFF00_0000), 1 << level);
        let shrunk = plastered(&image, Filter::Trilinear, [1.0, 1.0], size(16 / block, 8 / block));
        for (x, y) in places(shrunk.size()) {
            let texels = places(size(block, block)).map(|(i, j)| texel(&image, (x * block + i).into(), (7 - y * block - j).into()));
            let mean = texels.sum::<Vector4<f64>>() / f64::from(block * block);
            prop_assert!(levels_apart(shrunk.pixel(x, y), srgb_pixel(mean.xyz().into())) <= 1);
        }
    }
}

#[test]
fn trilinear_fades_between_levels_by_the_longer_side_of_a_pixel() {
    // Level 0 is black and white stripes, and level 1 their grey. A pixel is √2 texels high, which
    // is half way between the two.
    let stripes = Image::from_fn(size(2, 2), |x, _| if x == 0 { 0xFF00_0000 } else { 0xFFFF_FFFF });
    let picture = plastered(&stripes, Filter::Trilinear, [4.0, 4.0 * 2f32.sqrt()], size(8, 8));
    for (x, y) in places(picture.size()) {
        assert!(
            levels_apart(
                picture.pixel(x, y),
                srgb_pixel([if x % 2 == 0 { 0.25 } else { 0.75 }; 3])
            ) <= 1
        );
    }
}

#[test]
fn halving_an_odd_side_neither_crops_nor_shifts() {
    // The light rises steadily from left to right, so each new texel has the value at its centre.
    let ramp = Image::from_fn(size(21, 2), |x, _| srgb_pixel([(f64::from(x) + 0.5) / 21.0; 3]));
    let texture = Texture::new(&ramp);
    for u in (0..10).map(|x| (x as f32 + 0.5) / 10.0) {
        let sample = Sampler::new(&texture).sample(Vector2::new(u, 0.5), 4.0);
        assert!((sample.rgb.r - u).abs() < 0.006, "at {u}");
    }
}

//! Which pixels triangles cover: no cracks, no double hits, and no smears.

use proptest::prelude::*;
use rasterbook::prelude::*;

use crate::common::*;

/// A picture as text: `.` for none, and otherwise how many triangles covered the pixel.
fn counts(image: &Image) -> Vec<String> {
    let mark =
        |&pixel: &u32| char::from_digit(count(pixel), 10).filter(|&c| c != '0').unwrap_or('.');
    image
        .pixels()
        .chunks(image.size().width() as usize)
        .map(|row| row.iter().map(mark).collect())
        .collect()
}

#[test]
fn a_triangle_owns_its_top_and_left_edges() {
    // A square whose sides and diagonal all pass through pixel centres.
    let square = [[0.5, 4.5, 0.0], [4.5, 4.5, 0.0], [4.5, 0.5, 0.0], [0.5, 0.5, 0.0]];
    let cover = |corners| {
        let mesh = Mesh::new(square, [corners]).unwrap();
        let mut frame = Frame::new(pixel_camera(size(5, 5)));
        frame.draw(&mesh, counter());
        counts(&draw(&frame, size(5, 5)))
    };
    assert_eq!(cover([0, 2, 1]), ["1111.", ".111.", "..11.", "...1.", "....."]);
    assert_eq!(cover([0, 3, 2]), [".....", "1....", "11...", "111..", "....."]);
    assert_eq!(cover([0, 1, 2]), cover([0, 2, 1]));
}

#[test]
fn backs_are_culled_and_a_mirror_does_not_turn_a_mesh_inside_out() {
    let drawn = |corners, mirror: f32| {
        let mesh =
            Mesh::new([[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]], [corners]).unwrap();
        let mut frame = Frame::new(Camera::default());
        frame.draw(&mesh, Material::unlit(Rgb::WHITE)).at(scaling(Vector3::new(mirror, 1.0, 1.0)));
        draw(&frame, size(9, 9)).pixel(4, 4) == 0xFFFF_FFFF
    };
    assert!(drawn([0, 1, 2], 1.0) && drawn([0, 1, 2], -1.0));
    assert!(!drawn([0, 2, 1], 1.0) && !drawn([0, 2, 1], -1.0));
}

/// Numbers that break careless code.
fn extreme() -> impl Strategy<Value = f32> {
    let specials = [
        0.0,
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN,
        f32::MIN_POSITIVE,
        1e-45,
    ];
    prop_oneof![
        4 => -2.0..2.0f32,
        3 => (-1.0..1.0f32, -38..38).prop_map(|(digits, exponent)| digits * 10f32.powi(exponent)),
        1 => prop::sample::select(specials.to_vec()),
    ]
}

proptest! {
    #![proptest_config(cases(150))]

    /// The grid's corners sit on half pixels, so that its edges pass through many centres.
    #[test]
    fn any_triangulation_covers_each_pixel_once(
        jitter in prop::collection::vec((-5..=5, -5..=5, any::<bool>()), 100),
        fineness in prop::sample::select(vec![0.5, 0.5, 0.37]),
    ) {
        let corners = jitter.iter().zip(0..).map(|(&(dx, dy, _), k)| {
            [(k % 10 * 12 - 12) as f32 + dx as f32 * fineness, (k / 10 * 12 - 12) as f32 + dy as f32 * fineness, 0.0]
        });
        let cells = (0..90u32).filter(|k| k % 10 < 9).flat_map(|k| match jitter[k as usize].2 {
            true => [[k, k + 1, k + 11], [k, k + 11, k + 10]],
            false => [[k, k + 1, k + 10], [k + 1, k + 11, k + 10]],
        });
        let mesh = Mesh::new(corners, cells)?;
        let mut frame = Frame::new(pixel_camera(size(80, 80)));
        frame.draw(&mesh, counter());
        prop_assert_eq!(counts(&draw(&frame, size(80, 80))), vec!["1".repeat(80); 80]);
    }

    /// From inside a closed convex surface, every line of sight meets it once. Its triangles pass
    /// behind the eye and beyond the guard band, so they are cut by the near and the side planes.
    #[test]
    fn clipped_triangles_leave_no_crack_and_no_overlap(
        camera in camera(),
        segments in 3..12u32,
        axis in direction(),
        stretch in [1.0..40.0f32, 1.0..40.0, 1.0..40.0],
        size in prop::sample::select(vec![size(61, 47), size(130, 20), size(1500, 3)]),
    ) {
        let room = shapes::sphere(segments.max(4));
        let lens = Lens::Perspective { fov: 1.4 / size.aspect() };
        let mut frame = Frame::new(Camera { lens, near: 0.01, far: 100.0, ..camera });
        frame.draw(&room, counter()).at(translation(camera.eye.coords) * rotation(axis, 2.0) * scaling(stretch.into()));
        prop_assert!(draw(&frame, size).pixels().iter().all(|&pixel| count(pixel) == 1));
    }

    #[test]
    fn a_triangle_covers_the_pixels_whose_rays_hit_it(
        camera in camera(),
        triangle in [point(2.0), point(2.0), point(2.0)],
        flung in prop::sample::select(vec![1.0, 1.0, 30.0, 1e4]),
    ) {
        let triangle = [triangle[0], triangle[1], triangle[2] * flung];
        let (mesh, size) = (Mesh::new(triangle, [[0, 1, 2]])?, size(48, 32));
        let mut frame = Frame::new(camera);
        frame.draw(&mesh, counter());
        let image = draw(&frame, size);
        for (x, y) in places(size) {
            if let Some(seen) = surely_seen(&camera, size, x, y, triangle) {
                prop_assert_eq!(count(image.pixel(x, y)), u32::from(seen), "at ({}, {})", x, y);
            }
        }
    }

    #[test]
    fn an_enormous_triangle_keeps_its_edges(exponent in 4..37, height in 2..30u32) {
        let (far, level) = (10f32.powi(exponent), height as f32);
        let mesh = Mesh::new([[-far, level, 0.0], [far, level, 0.0], [0.0, far, 0.0]], [[0, 1, 2]])?;
        let mut frame = Frame::new(pixel_camera(size(32, 32)));
        frame.draw(&mesh, counter());
        let image = draw(&frame, size(32, 32));
        prop_assert!(places(image.size()).all(|(x, y)| count(image.pixel(x, y)) == u32::from(y < 32 - height)));
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn extreme_triangles_never_panic_and_broken_ones_draw_nothing(
        camera in camera(),
        corners in prop::array::uniform3(prop::array::uniform3(extreme())),
        uvs in prop::array::uniform3(prop::array::uniform2(extreme())),
        repeat_a_corner in prop::bool::weighted(0.1),
        shading in prop::sample::select(Shading::ALL.to_vec()),
        filter in prop::sample::select(Filter::ALL.to_vec()),
    ) {
        let mesh = Mesh::new(corners, [[0, 1, if repeat_a_corner { 0 } else { 2 }]])?.with_uvs(uvs)?.with_normals(corners)?;
        let texture = Texture::new(&Image::from_fn(size(5, 3), |x, y| 0xFF80_0000 + 40 * x + 9000 * y));
        let mut frame = Frame::new(camera);
        frame.background = Some(Rgb::new(0.0, 1.0, 0.0));
        frame.lights.push(Light::point(Rgb::WHITE, [0.0; 3], Attenuation::new(0.0, 0.0, 1.0)));
        let texture = Some(Sampler::new(&texture).filter(filter));
        frame.draw(&mesh, two_sided(Material { shading, texture, ..Material::glossy(Rgb::WHITE, 9.0) }));
        let image = draw(&frame, size(20, 12));
        if repeat_a_corner || corners.as_flattened().iter().any(|c| !c.is_finite()) {
            prop_assert!(image.pixels().iter().all(|&pixel| pixel == 0xFF00_FF00));
        }
    }

    /// However far its corners are, a triangle stays on their side of any upright line.
    #[test]
    fn extreme_triangles_do_not_smear(corners in prop::array::uniform3((extreme(), extreme()))) {
        let mesh = Mesh::new(corners.map(|(x, y)| [12.0 + x.abs(), y, 0.0]), [[0, 1, 2]])?;
        let mut frame = Frame::new(pixel_camera(size(24, 8)));
        frame.draw(&mesh, counter());
        let image = draw(&frame, size(24, 8));
        prop_assert!(places(image.size()).all(|(x, y)| count(image.pixel(x, y)) <= u32::from(x >= 12)));
    }
}

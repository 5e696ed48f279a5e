//! Pixel history and the diagnostic views. `agreement.rs` holds a history's colour to the drawn one.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::Diagnostic;
use rasterbook::render::history::Fate;

use crate::common::*;

#[test]
fn a_history_gives_each_triangle_its_fate() {
    let at = |z: f32, indices| {
        Mesh::new([[-9.0, -9.0, z], [30.0, -9.0, z], [0.0, 30.0, z]], [indices]).unwrap()
    };
    let meshes = [
        at(1.0, [0, 1, 2]),
        at(2.0, [0, 1, 2]),
        at(0.0, [0, 1, 2]),
        at(3.0, [0, 2, 1]),
        at(9.5, [0, 1, 2]),
        at(4.0, [0, 1, 2]),
    ];
    let mut frame = Frame::new(pixel_camera(size(8, 8)));
    meshes[..5].iter().for_each(|mesh| _ = frame.draw(mesh, Material::unlit(Rgb::WHITE)));
    frame.draw(
        &meshes[5],
        Material { blend: Blend::Cutout, opacity: 0.2, ..Material::unlit(Rgb::BLACK) },
    );
    frame.draw(&meshes[5], Material::unlit(Rgb::BLACK).translucent(0.5)).named("gauze");

    let history = Renderer::new().history(&frame, size(8, 8), 3, 3).unwrap();
    let fates: Vec<_> = history.visits.iter().map(|visit| visit.fate).collect();
    assert_eq!(
        fates,
        [
            Fate::Covered,
            Fate::Drawn,
            Fate::Hidden,
            Fate::Culled,
            Fate::Clipped,
            Fate::CutOut,
            Fate::Drawn
        ]
    );
    assert!(
        history.to_string().contains("Mesh 6 (gauze), triangle 0: drawn")
            && history.to_string().contains("sRGB (188, 188, 188)")
    );
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_history_and_the_diagnostic_views_report_what_a_ray_finds(
        camera in camera(),
        corners in [point(2.0), point(2.0), point(2.0)],
        lights in prop::collection::vec(crate::lighting::light(), 1..4),
        shading in prop::sample::select(vec![Shading::Flat, Shading::Gouraud, Shading::Phong]),
    ) {
        let normal = (corners[1] - corners[0]).cross(&(corners[2] - corners[0])).normalize();
        let mesh = Mesh::new(corners, [[0, 1, 2]])?.with_normals([normal; 3])?.with_uvs([[0.1, 0.1], [0.9, 0.1], [0.1, 0.9]])?;
        let (mut frame, size, mut renderer) = (Frame::new(camera), size(16, 12), Renderer::new());
        frame.lights = lights;
        frame.draw(&mesh, two_sided(Material { shading, ..Material::glossy(Rgb::WHITE, 9.0) }));
        let [normals, uvs] = [Diagnostic::Normals, Diagnostic::Uvs].map(|kind| draw(&frame.diagnostic(kind, size).unwrap(), size));

        for (x, y) in places(size).filter(|&(x, y)| surely_seen(&camera, size, x, y, corners) == Some(true)) {
            let (history, (_, weights)) = (renderer.history(&frame, size, x, y)?, Sight::at_pixel(&camera, size, x, y).meet(corners).unwrap());
            let [visit] = &history.visits[..] else { panic!("{history}") };
            prop_assert!((Vector3::from(visit.weights).cast() - Vector3::from(weights)).amax() < 1e-3);
            if let [Some(a), Some(b), Some(c)] = corners.map(|corner| camera.project(corner, size)) {
                let [p, q, r] = visit.screen_weights;
                prop_assert!((a.coords * p + b.coords * q + c.coords * r - Vector2::new(x as f32 + 0.5, y as f32 + 0.5)).amax() < 0.02);
            }
            let shaded = visit.shaded.as_ref().unwrap();
            let sum = shaded.lights.iter().fold(Rgb::BLACK, |sum, (_, terms, _)| sum + terms.diffuse + terms.specular);
            prop_assert!((sum - shaded.inputs.diffuse - shaded.inputs.specular).luminance().abs() < 1e-4);

            let [normal_shown, uv_shown] = [&normals, &uvs].map(|image| Rgb::from_srgb(image.pixel(x, y)));
            prop_assert!((2.0 * normal_shown.g.sqrt() - 1.0 - normal.y).abs() < 0.02);
            prop_assert!((f64::from(uv_shown.r.sqrt()) - 0.1 - 0.8 * weights[1]).abs() < 0.01);
        }
    }
}

#[test]
fn the_views_show_depth_wires_and_overdraw() {
    let (cube, size) = (shapes::cube(), size(40, 40));
    let mut frame = Frame::new(pixel_camera(size));
    for (x, z) in [(15.5, 0.0), (25.5, 5.0)] {
        frame
            .draw(&cube, Material::matte(Rgb::WHITE))
            .at(translation(Vector3::new(x, 20.0, z)) * scaling(Vector3::new(20.0, 20.0, 1.0)));
    }
    let row = |kind, columns: [u32; 3]| {
        let image = draw(&frame.diagnostic(kind, size).unwrap(), size);
        columns.map(|x| Rgb::from_srgb(image.pixel(x, 27)))
    };
    let [far, near, nothing] = row(Diagnostic::Depth, [8, 30, 1]);
    assert!(near == Rgb::WHITE && far.r < 0.1 && far != nothing);
    assert_eq!(
        row(Diagnostic::Overdraw, [1, 8, 20]).map(|light| (4.0 * light.b).round()),
        [0.0, 1.0, 2.0]
    );
    // The far square's left side shows, and its right side is behind the near one.
    assert_eq!(
        row(Diagnostic::Wireframe, [5, 25, 35]).map(|light| light.r > 0.5),
        [true, false, true]
    );
}

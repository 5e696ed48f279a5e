//! Lights and the three kinds of shading, against the formulas worked out afresh in `f64`.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::light::PointLight;

use crate::common::*;

/// Any kind of light.
pub fn light() -> impl Strategy<Value = Light> {
    let lamp = || {
        (color(), point(4.0), [0.3..1.0f32, 0.0..0.3, 0.0..0.2]).prop_map(
            |(color, position, [a, b, c])| PointLight {
                color,
                position,
                attenuation: Attenuation::new(a, b, c),
            },
        )
    };
    prop_oneof![
        color().prop_map(|color| Light::Ambient(color * 0.2)),
        (color(), direction()).prop_map(|(color, direction)| Light::distant(color, direction)),
        lamp().prop_map(Light::Point),
        (lamp(), vector(1.0), 0.2..1.5f32, 0.0..8.0f32).prop_map(
            |(lamp, aim, cutoff, exponent)| Light::spot(
                lamp,
                aim - lamp.position.coords,
                cutoff,
                exponent
            )
        ),
    ]
}

fn channels(color: Rgb) -> Vector3<f64> {
    Vector3::new(color.r, color.g, color.b).cast()
}

/// The colour of a surface point, or `None` on the edge of a cone or of the lit side, where it jumps.
fn phong(
    lights: &[Light],
    material: &Material,
    eye: Point3<f32>,
    p: Vector3<f64>,
    n: Vector3<f64>,
) -> Option<Vector3<f64>> {
    let (n, v) = (n.try_normalize(0.05)?, (eye.coords.cast() - p).normalize());
    let from_lamp = |lamp: &PointLight| {
        let (offset, k) = (lamp.position.coords.cast() - p, lamp.attenuation);
        let d: f64 = offset.norm();
        (
            offset / d,
            channels(lamp.color)
                / (f64::from(k.constant)
                    + f64::from(k.linear) * d
                    + f64::from(k.quadratic) * d * d),
        )
    };
    let mut sum = Vector3::zeros();
    for light in lights {
        let (l, c) = match light {
            Light::Ambient(color) => {
                sum += channels(*color).component_mul(&channels(material.ambient?));
                continue;
            }
            Light::Distant(light) => (light.towards.cast(), channels(light.color)),
            Light::Point(lamp) => from_lamp(lamp),
            Light::Spot(spot) => {
                let (l, c) = from_lamp(&spot.lamp);
                let cosine = -l.dot(&spot.axis.cast());
                let inside = Some(cosine - f64::from(spot.cos_cutoff))
                    .filter(|margin| margin.abs() > 1e-3)?
                    > 0.0;
                (l, c * if inside { cosine.powf(spot.exponent.into()) } else { 0.0 })
            }
        };
        if Some(n.dot(&l)).filter(|cosine| cosine.abs() > 1e-3)? > 0.0 {
            let highlight =
                (2.0 * n.dot(&l) * n - l).dot(&v).max(0.0).powf(material.shininess.into());
            sum += c.component_mul(
                &(channels(material.diffuse) * n.dot(&l) + channels(material.specular) * highlight),
            );
        }
    }
    Some(sum)
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn each_kind_of_shading_lights_the_points_that_it_should(
        camera in camera(),
        triangle in [point(2.0), point(2.0), point(2.0)],
        normals in [direction(), direction(), direction()],
        lights in prop::collection::vec(light(), 1..5),
        (diffuse, ambient, specular, shininess) in (color(), color(), color(), 1.0..60.0f32),
        shading in prop::sample::select(Shading::ALL.to_vec()),
    ) {
        let (mesh, size) = (Mesh::new(triangle, [[0, 1, 2]])?.with_normals(normals)?, size(24, 18));
        let material = two_sided(Material { ambient: Some(ambient), specular, shininess, shading, ..Material::matte(diffuse) });
        let mut frame = Frame::new(camera);
        frame.lights.clone_from(&lights);
        frame.draw(&mesh, material);
        let image = draw(&frame, size);

        let (p, n) = (triangle.map(|p| p.coords.cast::<f64>()), normals.map(|n| n.cast::<f64>()));
        let face = (p[1] - p[0]).cross(&(p[2] - p[0])).normalize();
        for (x, y) in places(size).filter(|&(x, y)| surely_seen(&camera, size, x, y, triangle) == Some(true)) {
            let sight = Sight::at_pixel(&camera, size, x, y);
            let (_, w) = sight.meet(triangle).unwrap();
            let mix = |[a, b, c]: [Vector3<f64>; 3]| a * w[0] + b * w[1] + c * w[2];
            let lit = |p, n: Vector3<f64>| phong(&lights, &material, camera.eye, p, n * -face.dot(&sight.step).signum());
            let expected = match shading {
                Shading::Unlit => Some(channels(diffuse)),
                Shading::Flat => lit((p[0] + p[1] + p[2]) / 3.0, face),
                Shading::Gouraud => (|| Some(mix([lit(p[0], n[0])?, lit(p[1], n[1])?, lit(p[2], n[2])?])))(),
                Shading::Phong => lit(mix(p), mix(n)),
            };
            if let Some(expected) = expected {
                prop_assert!(levels_apart(image.pixel(x, y), srgb_pixel(expected.into())) <= 1, "at ({}, {})", x, y);
            }
        }
    }
}

#[test]
fn a_mesh_without_normals_is_lit_by_its_faces() {
    let mesh =
        Mesh::new([[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]], [[0, 1, 2]]).unwrap();
    let mut frame = Frame::new(Camera::default());
    // The light arrives 60° from the normal, so half of it is returned.
    frame.lights.push(Light::distant(Rgb::WHITE, [3f32.sqrt(), 0.0, -1.0]));
    frame.draw(&mesh, Material::matte(Rgb::WHITE));
    assert!(levels_apart(draw(&frame, size(9, 9)).pixel(4, 4), srgb_pixel([0.5; 3])) <= 1);
}

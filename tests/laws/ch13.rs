//! Chapter 13: effects.

use std::f32::consts::{PI, TAU};

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::light::PointLight;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/13-effects/mod.rs"]
mod chapter;

crate::hold!("13-effects":
    bump_normal => BUMP_NORMAL,
    triangle_tangents => TANGENTS,
    panorama_uv => PANORAMA_UV,
    lit_share => LIT_SHARE,
);

/// It is a unit vector that points up, square to two lines that lie in the surface.
pub fn bump_normal(candidate: fn(Vector2<f32>) -> Vector3<f32>) -> Verdict {
    for_all(200, [-5.0..5.0f32, -5.0..5.0], |[x, y]| {
        let normal = candidate(Vector2::new(x, y));
        close("Its length", normal.norm(), 1, 1e-5)?;
        close(
            "Its dot product with a step along x on the surface",
            normal.dot(&Vector3::new(1.0, 0.0, x)),
            0,
            1e-5,
        )?;
        close(
            "Its dot product with a step along y on the surface",
            normal.dot(&Vector3::new(0.0, 1.0, y)),
            0,
            1e-5,
        )?;
        ensure(normal.z > 0.0, || "It must point out of the surface, along +z.".into())
    })
}

type Tangents = fn([Point3<f32>; 3], [Vector2<f32>; 3]) -> [Vector3<f32>; 2];

/// A triangle that is cut from a sheet with known axes gives those axes back.
pub fn triangle_tangents(candidate: Tangents) -> Verdict {
    let uv = || [-4..5, -4..5].prop_map(|quarters| Vector2::from(quarters.map(|k| k as f32 / 4.0)));
    let axes = [direction(), direction()]
        .prop_filter("the axes must span a sheet", |[u, v]| u.cross(v).norm() > 0.1);
    for_all(
        400,
        (point(3.0), axes, [0.2..4.0f32, 0.2..4.0], [uv(), uv(), uv()]),
        |(origin, axes, [wide, high], uvs)| {
            let found = candidate(
                uvs.map(|uv| origin + axes[0] * wide * uv.x + axes[1] * high * uv.y),
                uvs,
            );
            let expected = if (uvs[1] - uvs[0]).perp(&(uvs[2] - uvs[0])) == 0.0 {
                [Vector3::zeros(); 2]
            } else {
                axes
            };
            all_close("The tangent along u", &found[0], &expected[0], 1e-3)?;
            all_close("The tangent along v", &found[1], &expected[1], 1e-3)
        },
    )
}

/// The view along −z, tilted up and then turned to the right.
fn looking(longitude: f32, latitude: f32) -> Vector3<f32> {
    let turn = |axis, angle| nalgebra::Rotation3::from_axis_angle(&axis, angle);
    turn(Vector3::y_axis(), -longitude) * turn(Vector3::x_axis(), latitude) * -Vector3::z()
}

/// Turning the head moves evenly across the picture, and nodding evenly up it.
pub fn panorama_uv(candidate: fn(Vector3<f32>) -> Vector2<f32>) -> Verdict {
    for_all(300, (0.001..0.999f32, 0.01..0.99f32, 0.1..9.0f32), |(u, v, length)| {
        let direction = looking(TAU * (u - 0.5), PI * (v - 0.5)) * length;
        all_close(&format!("The place of {direction:?}"), &candidate(direction), &[u, v], 1e-4)
    })?;
    close("v, straight up,", candidate(Vector3::y()).y, 1, 1e-4)
}

/// It is the lit share of a square, one texel across, about the point.
pub fn lit_share(candidate: fn([f32; 4], f32, f32, f32) -> f32) -> Verdict {
    let stored = || prop_oneof![4 => -1.0..1.0f32, 1 => Just(f32::INFINITY)];
    for_all(
        300,
        ([stored(), stored(), stored(), stored()], -1.0..1.0f32, 0..=10, 0..=10),
        |(stored, depth, s, t)| {
            let lit = size(10, 10).rect().pixels().filter(|&(x, y)| {
                stored[usize::from(x + s >= 10) + 2 * usize::from(y + t >= 10)] >= depth
            });
            close(
                "The share",
                candidate(stored, depth, s as f32 / 10.0, t as f32 / 10.0),
                lit.count() as f64 / 100.0,
                1e-5,
            )
        },
    )
}

fn triangle(corners: [Point3<f32>; 3]) -> Mesh {
    Mesh::new(corners, [[0, 1, 2]]).unwrap()
}

/// Every kind of light that can cast a shadow: far off or among the objects, narrow or wide.
fn shadow_light() -> impl Strategy<Value = Light> {
    let lamp = || {
        prop_oneof![point(1.5), point(7.0)].prop_map(|position| PointLight {
            color: Rgb::WHITE,
            position,
            attenuation: Attenuation::NONE,
        })
    };
    prop_oneof![
        direction().prop_map(|direction| Light::distant(Rgb::WHITE, direction)),
        lamp().prop_map(Light::Point),
        (lamp(), vector(1.0), 0.3..1.5f32).prop_map(|(lamp, aim, cutoff)| Light::spot(
            lamp,
            aim - lamp.position.coords,
            cutoff,
            0.0
        )),
    ]
}

#[test]
fn shadows_agree_with_cast_rays() {
    let (shadowed, lit) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    let triangles = prop::collection::vec([point(2.0), point(2.0), point(2.0)], 2..7);
    let shading = prop::sample::select(vec![Shading::Flat, Shading::Gouraud, Shading::Phong]);
    let verdict = for_all(
        150,
        (camera(), shadow_light(), triangles, shading, any::<bool>()),
        |(camera, light, triangles, shading, smooth)| {
            let (meshes, size): (Vec<_>, _) =
                (triangles.iter().copied().map(triangle).collect(), size(24, 18));
            let mut frame = Frame::new(camera);
            meshes.iter().for_each(|mesh| {
                _ = frame.draw(mesh, two_sided(Material { shading, ..Material::matte(Rgb::WHITE) }))
            });
            (frame.shadow_lights, frame.shadows.resolution) = (vec![light], Some(1024));
            frame.shadows.smooth = smooth;
            let image = draw_with(Default::default(), &frame, size);

            for (x, y) in places(size) {
                let seen: Option<Vec<bool>> = triangles
                    .iter()
                    .map(|&corners| surely_seen(&camera, size, x, y, corners))
                    .collect();
                let sight = Sight::at_pixel(&camera, size, x, y);
                let hits = seen.iter().flatten().zip(&triangles).filter(|(seen, _)| **seen);
                let nearest = hits
                    .map(|(_, corners)| (sight.meet(*corners).unwrap().0, corners))
                    .min_by(|a, b| a.0.total_cmp(&b.0));
                let Some((distance, own @ [a, b, c])) = nearest else { continue };
                let (point, normal) = (
                    (sight.origin + sight.step * distance).cast::<f32>(),
                    (b - a).cross(&(c - a)).normalize(),
                );
                let normal = normal * -normal.dot(&sight.step.cast()).signum();

                // Cast rays from all round the point. A shadow's edge is a few texels wide, so judge only where they agree.
                let blocked = |from: Point3<f32>| {
                    let (step, reach) = match light {
                        Light::Point(lamp)
                        | Light::Spot(rasterbook::render::light::SpotLight { lamp, .. }) => {
                            (lamp.position - from, 1.0)
                        }
                        _ => (light.arriving(from).unwrap().1.towards, f64::INFINITY),
                    };
                    let ray = Sight { origin: from.cast(), step: step.cast() };
                    let mut hits = triangles
                        .iter()
                        .filter(|other| *other != own)
                        .filter_map(|other| ray.meet(*other));
                    hits.any(|(t, weights)| {
                        (0.0..reach).contains(&t) && weights.iter().all(|&w| w >= 0.0)
                    })
                };
                let around = (0..343).map(|k| {
                    Vector3::new(k % 7, k / 7 % 7, k / 49).cast::<f32>().add_scalar(-3.0) * 0.02
                });
                let (hidden, incident) = (blocked(point), light.arriving(point).unwrap().1);
                let direct = incident.strength * normal.dot(&incident.towards);
                if direct > 0.1 && around.step_by(3).all(|offset| blocked(point + offset) == hidden)
                {
                    let tally = if hidden { &shadowed } else { &lit };
                    tally.set(tally.get() + 1);
                    close(
                        &format!("Pixel ({x}, {y})"),
                        Rgb::from_srgb(image.pixel(x, y)).r,
                        if hidden { 0.0 } else { direct },
                        0.01,
                    )?;
                }
            }
            Ok(())
        },
    );
    assert_eq!(verdict, Ok(()));
    assert!(
        shadowed.get() > 200 && lit.get() > 2000,
        "only {shadowed:?} and {lit:?} pixels were judged"
    );
}

#[test]
fn a_lifted_slope_never_shadows_itself_and_an_unlifted_one_does() {
    let slope = triangle([[-9.0, -9.0, -2.0], [9.0, -9.0, 1.0], [0.0, 9.0, 0.5]].map(Point3::from));
    for tilt in [0.3, 0.8, 1.2, 1.35f32] {
        let mut frame = Frame::new(Camera::default());
        frame.draw(&slope, Material::matte(Rgb::WHITE));
        frame.lights = vec![Light::distant(Rgb::WHITE, [tilt.sin(), 0.1, -tilt.cos()])];
        let unshadowed = draw(&frame, size(60, 40));
        frame.shadow_lights = std::mem::take(&mut frame.lights);
        frame.shadows.bias = 2f32.sqrt();
        assert!(largest_difference(&draw(&frame, size(60, 40)), &unshadowed) <= 1);
        frame.shadows.bias = 0.0;
        assert!(largest_difference(&draw(&frame, size(60, 40)), &unshadowed) > 20);
    }
}

/// A square that fills [`pixel_camera`]'s picture at this z, and whose u runs one way or the other.
fn card(side: f32, z: f32, mirrored: bool) -> Mesh {
    let corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let mesh =
        Mesh::new(corners.map(|[x, y]| [x * side, y * side, z]), [[0, 1, 2], [0, 2, 3]]).unwrap();
    mesh.with_uvs(corners.map(|[u, v]| [if mirrored { 1.0 - u } else { u }, v])).unwrap()
}

proptest! {
    #![proptest_config(cases(20))]

    #[test]
    fn a_bump_map_is_lit_like_the_surface_that_it_stands_for(towards in direction(), mirrored in any::<bool>(), phase in 0.0..6.0f32) {
        let height = |u: f32, v: f32| 0.08 * (TAU * u + phase).sin() + 0.05 * (TAU * v).cos();
        let map = NormalMap::from_heights(size(128, 128), |x, y| height((x as f32 + 0.5) / 128.0, 1.0 - (y as f32 + 0.5) / 128.0));
        let (card, mut frame) = (card(32.0, 0.0, mirrored), Frame::new(pixel_camera(size(32, 32))));
        frame.lights.push(Light::distant(Rgb::WHITE, -towards));
        frame.draw(&card, Material { relief: Some(&map), ..Material::matte(Rgb::WHITE) });
        let image = draw(&frame, size(32, 32));

        let surface = |x: f32, y: f32| Point3::new(x, y, height(if mirrored { 1.0 - x } else { x }, y));
        for (i, j) in places(image.size()) {
            let (x, y, step) = ((i as f32 + 0.5) / 32.0, 1.0 - (j as f32 + 0.5) / 32.0, 1e-3);
            let normal = (surface(x + step, y) - surface(x - step, y)).cross(&(surface(x, y + step) - surface(x, y - step))).normalize();
            prop_assert!((Rgb::from_srgb(image.pixel(i, j)).r - normal.dot(&towards).max(0.0)).abs() < 0.015, "at ({}, {})", i, j);
        }
    }

    /// The axes come from cross products alone, and the tangents need not be square to the normal.
    #[test]
    fn relief_is_measured_from_a_normal_that_leans(n in direction(), u in direction(), v in direction(), m in direction()) {
        let (side, m) = (n.cross(&u), Vector3::new(m.x, m.y, m.z.abs() + 0.1).normalize());
        prop_assume!(side.dot(&v).abs() > 0.1);
        let axes = [side.cross(&n).normalize(), side.normalize() * side.dot(&v).signum(), n];
        let found = rasterbook::render::relief::bend(n, [u, v], m);
        prop_assert!((Vector3::from(axes.map(|axis| axis.dot(&found))) - m).amax() < 1e-4);
    }

    /// Two cards in opposite corners of a wall 10 wide make each of 16 texels just under 0.64 wide.
    /// They stand clear of the bias.
    #[test]
    fn an_unsmoothed_shadow_is_all_or_nothing_and_ends_within_half_a_texel(side in 2.0..4.0f32) {
        let (caster, wall) = (card(side, 3.0, false), card(10.0, 0.0, false));
        let mut frame = Frame::new(pixel_camera(size(10, 10)));
        frame.draw(&wall, Material::matte(Rgb::WHITE));
        for shift in [0.0, 10.0 - side] {
            frame.draw(&caster, Material::matte(Rgb::WHITE)).at(translation(Vector3::new(shift, shift, 0.0)));
        }
        frame.shadow_lights.push(Light::distant(Rgb::WHITE, -Vector3::z()));
        (frame.shadows.resolution, frame.shadows.smooth) = (Some(16), false);
        let map = Renderer::with(Default::default()).unwrap().shadow_maps(&frame, size(10, 10))[0].clone();
        for along in (20..100).map(|k| k as f32 / 20.0) {
            for point in [[along, 1.0, 0.0], [1.0, along, 0.0]] {
                let share = map.share_at(point.into(), Vector3::z());
                let near_edge = (along - side).abs() < 0.32;
                prop_assert!(share == f32::from(along > side) || near_edge && share == f32::from(along <= side), "{} at {:?}", share, point);
            }
        }
    }

    /// The panorama's colour is its direction, so each pixel says where it looked.
    #[test]
    fn the_sky_and_a_mirror_show_where_their_rays_go(camera in camera(), corners in [point(2.0), point(2.0), point(2.0)]) {
        let camera = Camera { lens: Lens::Perspective { fov: 1.2 }, ..camera };
        let tint = |direction: Vector3<f32>| Rgb::from(direction) * 0.4 + Rgb::gray(0.5);
        let panorama = Image::from_fn(size(256, 128), |x, y| tint(looking(TAU * ((x as f32 + 0.5) / 256.0 - 0.5), PI * (0.5 - (y as f32 + 0.5) / 128.0))).to_srgb());
        let (sky, mirror, size) = (Texture::new(&panorama), triangle(corners), size(32, 24));
        let mut frame = Frame::new(camera);
        frame.sky = Some(&sky);
        frame.draw(&mirror, two_sided(Material { mirror: Rgb::WHITE, ..Material::matte(Rgb::BLACK) }));
        let image = draw(&frame, size);

        let plane = nalgebra::Reflection3::new(nalgebra::Unit::new_normalize((corners[1] - corners[0]).cross(&(corners[2] - corners[0]))), 0.0);
        for (x, y) in places(size) {
            let Some(bounces) = surely_seen(&camera, size, x, y, corners) else { continue };
            let mut direction = Sight::at_pixel(&camera, size, x, y).step.normalize().cast::<f32>();
            if bounces {
                plane.reflect(&mut direction);
            }
            prop_assert!(levels_apart(image.pixel(x, y), tint(direction).to_srgb()) <= 3, "at ({}, {})", x, y);
        }
    }

    #[test]
    fn cut_outs_need_no_sorting_and_their_holes_let_light_through(holes in [any::<u16>(), any::<u16>()], back_first in any::<bool>()) {
        let solid = |layer: usize, x: u32, y: u32| holes[layer] >> (4 * y + x) & 1 == 0;
        let textures = [0, 1].map(|layer| Texture::new(&Image::from_fn(size(4, 4), |x, y| if solid(layer, x, y) { [0xFFFF_0000, 0xFF00_FF00][layer] } else { 0 })));
        let (cards, wall) = ([2.0, 1.0].map(|z| card(4.0, z, false)), card(4.0, 0.0, false));
        let mut frame = Frame::new(pixel_camera(size(4, 4)));
        for layer in if back_first { [1, 0] } else { [0, 1] } {
            let texture = Some(Sampler::new(&textures[layer]).filter(Filter::Nearest));
            frame.draw(&cards[layer], Material { texture, blend: Blend::Cutout, ..Material::unlit(Rgb::WHITE) });
        }
        frame.draw(&wall, Material::matte(Rgb::WHITE));
        // The light comes from one pixel to the left for each unit of z.
        frame.shadow_lights.push(Light::distant(Rgb::gray(9.0), [1.0, 0.0, -1.0]));
        let image = draw(&frame, size(4, 4));
        for (x, y) in places(image.size()) {
            let shadowed = x >= 2 && solid(0, x - 2, y) || x >= 1 && solid(1, x - 1, y);
            let expected = [(solid(0, x, y), 0xFF_0000), (solid(1, x, y), 0xFF00), (shadowed, 0)].iter().find(|case| case.0).map_or(0xFF_FFFF, |case| case.1);
            prop_assert_eq!(image.pixel(x, y) & 0xFF_FFFF, expected, "at ({}, {})", x, y);
        }
    }
}

/// The light in the middle of a card that faces the camera.
fn middle_of_card(material: Material, lights: &[Light], sky: Option<&Texture>) -> f32 {
    let (card, mut frame) = (card(3.0, 0.0, false), Frame::new(pixel_camera(size(3, 3))));
    (frame.lights, frame.sky) = (lights.into(), sky);
    frame.draw(&card, material);
    Rgb::from_srgb(draw(&frame, size(3, 3)).pixel(1, 1)).r
}

#[test]
fn a_normal_maps_red_points_right_and_its_green_up() {
    // Level 0xDA stands for 0.71, so each leans by 45°.
    for (texel, lean) in [(0xFFDA_80DA, Vector3::x()), (0xFF80_DADA, Vector3::y())] {
        let map = NormalMap::from_image(&Image::from_fn(size(1, 1), |_, _| texel));
        let material = Material { relief: Some(&map), ..Material::matte(Rgb::WHITE) };
        for (towards, expected) in [(Vector3::z() + lean, 1.0), (Vector3::z() - lean, 0.0)] {
            let found = middle_of_card(material, &[Light::distant(Rgb::WHITE, -towards)], None);
            assert!((found - expected).abs() < 0.01, "{texel:x} from {towards:?} gives {found}");
        }
    }
}

#[test]
fn a_rough_mirror_averages_the_stripes_within_its_blur() {
    // Each stripe is 1/64 of a turn wide, and the mirror looks at the middle of a white one.
    let stripe = |x, _| if (x + 2) / 4 % 2 == 0 { u32::MAX } else { 0xFF00_0000 };
    let sky = Texture::new(&Image::from_fn(size(256, 128), stripe));
    for (stripes, expected) in [(0.0, 1.0), (0.5, 1.0), (2.0, 0.5), (10.0, 0.5)] {
        let blur = stripes * TAU / 64.0;
        let mirror = Material { mirror: Rgb::WHITE, blur, ..Material::matte(Rgb::BLACK) };
        let found = middle_of_card(mirror, &[], Some(&sky));
        assert!((found - expected).abs() < 0.01, "a blur of {stripes} stripes gives {found}");
    }
}

#[test]
fn a_wide_floor_does_not_coarsen_the_shadows_on_it() {
    let (ball, flat, block) = (shapes::sphere(16), shapes::floor(), shapes::cube());
    let picture = |floor: &Mesh, width: f32| {
        let mut frame = Frame::new(Camera::looking_at([0.0, 4.0, 2.0], [0.0, 0.0, 0.0]));
        frame.shadow_lights.push(Light::distant(Rgb::WHITE, [1.0, -2.0, 0.0]));
        frame.draw(&ball, Material::matte(Rgb::WHITE)).at(translation(Vector3::y()));
        let sunk = translation(-Vector3::y() * floor.bounds().unwrap().max.y);
        frame
            .draw(floor, Material::matte(Rgb::WHITE))
            .at(sunk * scaling(Vector3::new(width, 1.0, width)));
        draw(&frame, size(64, 48))
    };
    let sharp = picture(&flat, 12.0);
    assert!(largest_difference(&picture(&flat, 100.0), &sharp) <= 3);
    assert!(largest_difference(&picture(&block, 100.0), &sharp) <= 3);
}

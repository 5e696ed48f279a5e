//! Chapter 12: textures.

use std::f64::consts::{PI, TAU};

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::mapping::{self, Mapping, Mender, Projector};
use rasterbook::render::texture::{self, level_of_detail};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/12-textures/mod.rs"]
mod chapter;

crate::hold!("12-textures":
    perspective_shares => PERSPECTIVE_SHARES,
    spherical_uv => SPHERICAL,
    mend_seam => MEND_SEAM,
    bilinear_sample => BILINEAR,
    pixel_footprint => FOOTPRINT,
);

type Corrector = fn([f32; 3], [f32; 3]) -> Option<[f32; 3]>;
type Magnifier = fn(&dyn Fn(i32, i32) -> Rgb, Size, Vector2<f32>) -> Rgb;

/// How far apart two fractions of a turn are, the short way.
fn turns_apart(a: f32, b: f32) -> f32 {
    (a - b - (a - b).round()).abs()
}

/// The shares are those of the point that a ray through that place on the screen hits.
pub fn perspective_shares(candidate: Corrector) -> Verdict {
    let distance = || prop_oneof![Just(1.0), 0.1..50.0f32];
    let part = || prop_oneof![1 => Just(0.0), 3 => 0.01..1.0f32];
    let parts = [part(), part(), part()].prop_filter("all zero", |parts| *parts != [0.0; 3]);
    for_all(300, (parts, [distance(), distance(), distance()]), |(parts, w)| {
        let b = parts.map(|part| part / parts.iter().sum::<f32>());
        // The eye is at the origin, and the corners appear at (0, 0), (1, 0) and (0, 1).
        let sights = [[0.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 1.0, -1.0]].map(Point3::from);
        let ray = Sight { origin: Point3::origin(), step: Vector3::new(b[1], b[2], -1.0).cast() };
        let (_, expected) = ray.meet([0, 1, 2].map(|k| sights[k] * w[k])).ok_or("no hit")?;
        let found = candidate(b, w).ok_or("The answer is None, though every w is above zero.")?;
        all_close(&format!("For b = {b:.4?}, λ"), &found, &expected, 1e-4)
    })?;
    [[1.0, -2.0, 1.0], [1.0, 1.0, 0.0], [-1.0; 3]].into_iter().try_for_each(|w| {
        ensure(candidate([0.25, 0.25, 0.5], w).is_none(), || {
            format!("With w = {w:?} a corner is not ahead of the eye, so the answer must be None.")
        })
    })
}

/// A point that is put at some longitude and latitude gets them back, at any distance.
pub fn spherical_uv(candidate: Projector) -> Verdict {
    // The eighths reach the seam, the poles, and the planes on which x, y or z is zero.
    let fraction = || prop_oneof![(0..=8).prop_map(|k| k as f32 / 8.0), 0.01..0.99f32];
    for_all(400, (fraction(), fraction(), 0.01..100.0f64), |(u, v, distance)| {
        let (longitude, latitude) = (TAU * (f64::from(u) - 0.5), PI * (f64::from(v) - 0.5));
        let turn = nalgebra::Rotation3::from_euler_angles(-latitude, longitude, 0.0);
        let p = (turn * Point3::new(0.0, 0.0, distance))
            .map(|c| if c.abs() < 1e-9 { 0.0 } else { c as f32 });
        let found = candidate(p);
        close(&format!("At {p:?}, v"), found.y, v, 1e-3)?;
        let at_pole = v == 0.0 || v == 1.0;
        ensure(
            (0.0..=1.0).contains(&found.x) && (at_pole || turns_apart(found.x, u) < 1e-3),
            || format!("At {p:?}, u is {:.4}, and should be {u:.4}.", found.x),
        )
    })
}

/// A triangle is laid on the picture anywhere, and its u folded into one turn. Mending must give
/// back its shape.
pub fn mend_seam(candidate: Mender) -> Verdict {
    let start = prop_oneof![0.0..1.0f32, 0.6..1.0f32, (0..=8).prop_map(|k| k as f32 / 8.0)];
    let offset = || {
        prop::option::weighted(0.8, prop_oneof![1 => Just(0.0), 1 => Just(0.25), 4 => 0.0..0.49f32])
    };
    for_all(600, (start, [offset(), offset(), offset()]), |(start, offsets)| {
        let whole = offsets.map(|offset| offset.map(|offset| start + offset));
        let given = whole.map(|u| u.map(|u| if u > 1.0 { u - 1.0 } else { u }));
        let found = candidate(given);
        let complain = |why: &str| format!("{given:.3?} became {found:.3?}. {why}");
        ensure(found.iter().all(|u| u.is_finite()), || complain("Each must be a number."))?;

        let known: Vec<(f32, f32)> = (0..3).filter_map(|k| Some((whole[k]?, found[k]))).collect();
        let Some(&(first, first_found)) = known.first() else { return Ok(()) };
        ensure(known.iter().all(|&(u, found)| turns_apart(u, found) < 1e-4), || {
            complain("A corner may move only by whole turns.")
        })?;
        ensure(
            known.iter().all(|&(u, found)| (found - first_found - (u - first)).abs() < 1e-3),
            || complain("A side goes the long way round."),
        )?;
        let between = |u: &f32| {
            known.iter().any(|known| known.1 <= u + 1e-4)
                && known.iter().any(|known| known.1 >= u - 1e-4)
        };
        ensure(found.iter().all(between), || {
            complain("A pole must be within the span of the others.")
        })
    })
}

/// Each texel counts by a tent that is 1 at its centre and 0 at its neighbours'.
pub fn bilinear_sample(candidate: Magnifier) -> Verdict {
    let texel = |i: i32, j: i32| {
        let noise = |a: i32, b: i32| (a * i + b * j + i * j).rem_euclid(11) as f32 / 10.0;
        Rgb::new(noise(3, 7), noise(5, 2), noise(1, 4))
    };
    let place = || prop_oneof![-1.0..2.0f32, (-8..=16).prop_map(|k| k as f32 / 8.0)];
    for_all(300, (1..=6u32, 1..=6u32, place(), place()), |(width, height, u, v)| {
        let tent =
            |c: f32, side: u32, k: i32| (1.0 - (c * side as f32 - (k as f32 + 0.5)).abs()).max(0.0);
        let all = (-8..14).flat_map(|i| (-8..14).map(move |j| (i, j)));
        let sum = all.fold(Rgb::BLACK, |sum, (i, j)| {
            sum + texel(i, j) * (tent(u, width, i) * tent(v, height, j))
        });
        let Rgb { r, g, b } = candidate(&texel, size(width, height), Vector2::new(u, v));
        let what = format!("At ({u}, {v}) of {width} × {height} texels, the colour");
        all_close(&what, &[r, g, b], &[sum.r, sum.g, sum.b], 1e-4)
            .map_err(|why| format!("{why} The centre of texel (i, j) is at (i + ½, j + ½)."))
    })
}

/// In the chosen level, the longer of a pixel's two steps is one texel long.
pub fn pixel_footprint(candidate: fn([f32; 2], [f32; 2], Size) -> f32) -> Verdict {
    let step = || (prop_oneof![1 => Just(0.0), 4 => 0.1..200.0f32], 0.0..7.0f32);
    for_all(300, (step(), step(), 1..600u32, 1..600u32), |(across, down, width, height)| {
        let [x, y] = [across, down].map(|(texels, angle)| {
            [texels * angle.cos() / width as f32, texels * angle.sin() / height as f32]
        });
        let level = level_of_detail(candidate([x[0], y[0]], [x[1], y[1]], size(width, height)), 7);
        close("The level", level, across.0.max(down.0).log2().clamp(0.0, 6.0), 1e-3)
    })
}

fn area(mesh: &Mesh) -> f32 {
    let corners = mesh.triangles().iter().map(|t| t.map(|k| mesh.positions()[k as usize]));
    corners.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum()
}

/// Frames that put a model's vertices and edges on the axis and the seam, and frames that do not.
fn map_frame() -> impl Strategy<Value = Matrix4<f32>> {
    let square = (0..3usize, 0..4).prop_map(|(axis, quarters)| {
        rotation(Vector3::ith(axis, 1.0), quarters as f32 * std::f32::consts::FRAC_PI_2)
    });
    let any = (direction(), 0.0..7.0f32, vector(0.2));
    prop_oneof![
        square,
        any.prop_map(|(axis, angle, shift)| translation(shift) * rotation(axis, angle))
    ]
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn a_sheet_and_a_tube_give_each_point_the_place_that_it_faces(u in 0.001..0.999f32, v in 0.0..1.0f32, away in 0.1..5.0f32) {
        let on_sheet = Point3::new(lerp(-1.0, 1.0, u), lerp(-1.0, 1.0, v), away);
        let turn = nalgebra::Rotation3::new(Vector3::y() * lerp(-1.0, 1.0, u) * PI as f32);
        let on_tube = turn * Point3::new(0.0, on_sheet.y, away);
        for found in [mapping::planar(on_sheet), mapping::cylindrical(on_tube)] {
            prop_assert!((found - Vector2::new(u, v)).amax() < 1e-5);
        }
    }

    #[test]
    fn a_mapped_mesh_is_the_same_surface_and_is_whole_at_seam_and_poles(
        segments in prop::option::weighted(0.6, 6..14u32),
        to_map in map_frame(),
    ) {
        let mesh = segments.map_or(shapes::cube(), shapes::sphere);
        let colors: Vec<_> = mesh.positions().iter().map(|p| p.to_homogeneous()).collect();
        let mesh = mesh.with_colors(colors)?;
        let mapped = Mapping::Spherical.apply(&mesh, &to_map);
        prop_assert!((area(&mapped) - area(&mesh)).abs() < 1e-4);
        prop_assert_eq!(mapped.normals().len(), mapped.positions().len());
        // Only the seam and the poles need copies.
        let ordinary = mapped.uvs().iter().filter(|uv| uv.x < 1.0 && (uv.y - 0.5).abs() < 0.499);
        prop_assert!(ordinary.count() <= mesh.positions().len());
        for ((p, uv), color) in mapped.positions().iter().zip(mapped.uvs()).zip(mapped.colors()) {
            let (in_map, carried) = (to_map.transform_point(p), color - p.to_homogeneous());
            let own = mapping::spherical(in_map);
            prop_assert!(carried.amax() < 1e-5 && (uv.y - own.y).abs() < 1e-5);
            prop_assert!(turns_apart(uv.x, own.x) < 1e-4 || in_map.xz().coords.norm() < 1e-4);
        }

        // The axis passes through a convex mesh twice. Each time there must be a fan of triangles,
        // whose outer sides go round once.
        let mut round_pole = [0.0; 2];
        for triangle in mapped.triangles() {
            let [a, b, c] = triangle.map(|k| mapped.positions()[k as usize]);
            let uvs = triangle.map(|k| mapped.uvs()[k as usize]);
            for k in (0..3).filter(|_| (b - a).cross(&(c - a)).norm() > 1e-7) {
                let span = uvs[(k + 1) % 3].x - uvs[(k + 2) % 3].x;
                prop_assert!(span.abs() < 0.5);
                if (uvs[k].y - 0.5).abs() > 0.49999 {
                    round_pole[usize::from(uvs[k].y > 0.5)] += span;
                }
            }
        }
        prop_assert!(round_pole.iter().all(|turns| (turns.abs() - 1.0).abs() < 1e-3), "{:?}", round_pole);
    }

    /// Rolling the picture into a tube through a vertex brings that vertex's (u, v) on to it.
    #[test]
    fn a_mesh_in_a_tube_wears_what_is_level_with_it(segments in 6..14u32, to_map in map_frame()) {
        let mapped = Mapping::Cylindrical.apply(&shapes::sphere(segments), &to_map);
        for (p, uv) in mapped.positions().iter().zip(mapped.uvs()) {
            let (p, turn) = (to_map.transform_point(p), nalgebra::Rotation3::new(Vector3::y() * (uv.x - 0.5) * TAU as f32));
            let rolled = turn * Point3::new(0.0, lerp(-1.0, 1.0, uv.y), p.xz().coords.norm());
            prop_assert!((rolled - p).amax() < 1e-3, "{:?} has {:?}", p, uv);
        }
        for triangle in mapped.triangles() {
            let us = Vector3::from(triangle.map(|k| mapped.uvs()[k as usize].x));
            prop_assert!(us.max() - us.min() < 0.5001, "{:?}", us);
        }
    }

    /// The truth is worked out on whole texel numbers, and the library folds the coordinate.
    #[test]
    fn each_wrap_reads_the_texel_that_counting_gives(
        (width, height) in (1..6i32, 1..6i32),
        (i, j) in (-20..20i32, -20..20i32),
        (s, t) in (0.01..0.99f32, 0.01..0.99f32),
        wrap in [0..3usize, 0..3].prop_map(|both| both.map(|k| Wrap::ALL[k])),
    ) {
        let size = size(width as u32, height as u32);
        let image = Image::from_fn(size, |x, y| 0xFF00_0000 | (50 * x) << 16 | (50 * y) << 8 | (9 * x * y));
        let counted = |k: i32, side: i32, wrap| match wrap {
            Wrap::Repeat => k.rem_euclid(side),
            Wrap::Clamp => k.clamp(0, side - 1),
            Wrap::Mirror => k.rem_euclid(2 * side).min((-1 - k).rem_euclid(2 * side)),
        } as u32;
        let texel = |i, j| Rgb::from_srgb(image.pixel(counted(i, width, wrap[0]), size.height() - 1 - counted(j, height, wrap[1])));
        let (uv, texture) = (Vector2::new((i as f32 + s) / width as f32, (j as f32 + t) / height as f32), Texture::new(&image));
        for (filter, expected) in [(Filter::Nearest, texel(i, j)), (Filter::Bilinear, texture::bilinear(&texel, size, uv))] {
            let found = Sampler { texture: &texture, filter, wrap }.sample(uv, 1.0);
            prop_assert!(levels_apart(found.rgb.to_srgb(), expected.to_srgb()) <= 1, "{:?}", filter);
        }
    }
}

#[test]
fn fitting_takes_any_box_to_the_whole_sheet() {
    let place = translation(Vector3::new(3.0, -7.0, 1.0)) * scaling(Vector3::new(5.0, 0.2, 0.0));
    let corners =
        shapes::cube().positions().iter().map(|p| place.transform_point(p)).collect::<Vec<_>>();
    let slab = Mesh::new(corners, shapes::cube().triangles().to_vec()).unwrap();
    let mapped = Mapping::Planar.apply(&slab, &mapping::fit(&slab));
    for (uv, p) in mapped.uvs().iter().zip(shapes::cube().positions()) {
        assert!((uv - p.coords.xy().add_scalar(0.5)).amax() < 1e-4);
    }
}

#[test]
fn broken_meshes_are_mapped_without_a_panic() {
    let odd = [0.0, f32::NAN, f32::INFINITY, f32::MAX].map(|c| {
        Mesh::new([[0.0; 3], [c, 1.0, 0.0], [0.0, c, -c]], [[0, 1, 2], [0, 0, 0]]).unwrap()
    });
    for mesh in odd.iter().chain([&Mesh::default()]) {
        for mapping in Mapping::ALL {
            let mapped = mapping.apply(mesh, &mapping::fit(mesh));
            assert_eq!(mapped.uvs().len(), mapped.positions().len());
            assert!(mapped.triangles().len() >= mesh.triangles().len());
        }
    }
}

#[test]
fn a_mipmaps_levels_run_from_the_image_to_its_mean_light() {
    let image =
        Image::from_fn(
            size(4, 2),
            |x, y| if x + y < 2 || x + y > 3 { u32::MAX } else { 0xFF00_0000 },
        );
    let levels: Vec<_> = Texture::new(&image).levels().collect();
    assert_same(&levels[0], &image);
    let grays =
        |lights: &[f64]| lights.iter().map(|&light| srgb_pixel([light; 3])).collect::<Vec<_>>();
    assert_eq!(levels.len(), 3);
    assert_eq!(levels[1].pixels(), grays(&[0.75, 0.25]));
    assert!(levels_apart(levels[2].pixel(0, 0), grays(&[0.5])[0]) <= 1);
}

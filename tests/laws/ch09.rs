//! Chapter 9: visibility. `coverage.rs` and `depth.rs` hold the whole pipelines to the same rules.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::raster::ScreenPoint;

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/09-visibility/mod.rs"]
mod chapter;

crate::hold!("09-visibility":
    covers_pixel => COVERS,
    faces_eye => FACES_EYE,
    depth_at_pixel => DEPTH_AT,
    resolve_samples => RESOLVE,
);

const SIDE: i32 = 8;

/// Mostly on pixel centres, which makes ties, and now and then far away.
fn corner() -> impl Strategy<Value = ScreenPoint> {
    let coordinate = || prop_oneof![6 => (0..SIDE).prop_map(|k| 256 * k + 128), 2 => 0..256 * SIDE, 1 => -4_000_000..4_000_000];
    (coordinate(), coordinate(), -1.0..1.0f32).prop_map(|(x, y, depth)| ScreenPoint { x, y, depth })
}

/// Whether a pixel's centre, nudged a hair to the right and far less downwards, is inside. No edge
/// passes through such a point, so a ray from it crosses the outline once if it is.
fn nudged_inside(corners: [ScreenPoint; 3], x: i32, y: i32) -> bool {
    let fine = |c: i32| i128::from(c) << 30;
    let (x, y) = (fine(256 * x + 128) + (1 << 5), 256 * y + 128);
    let crosses = |k: &usize| {
        let (a, b) = (corners[*k], corners[(k + 1) % 3]);
        let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
        (top.y..bottom.y).contains(&y)
            && (fine(top.x) - x) * i128::from(bottom.y - top.y)
                + fine(bottom.x - top.x) * i128::from(y - top.y)
                > 0
    };
    (0..3).filter(crosses).count() == 1
}

/// The top-left rule is a test of the centre after a tiny nudge.
pub fn covers_pixel(candidate: fn([ScreenPoint; 3], [i32; 2]) -> bool) -> Verdict {
    for_all(600, [corner(), corner(), corner()], |corners| {
        let wrong = size(SIDE as u32, SIDE as u32)
            .rect()
            .pixels()
            .find(|&(x, y)| candidate(corners, [x, y]) != nudged_inside(corners, x, y));
        let Some((x, y)) = wrong else { return Ok(()) };
        let (yours, right) = (
            |x, y| shade(candidate(corners, [x, y]).into()),
            |x, y| shade(nudged_inside(corners, x, y).into()),
        );
        let places = corners.map(|corner| [corner.x, corner.y].map(|c| f64::from(c) / 256.0));
        Err(format!(
            "Pixel ({x}, {y}) is wrong for the corners {places:?}.\n{}",
            pictures(SIDE, SIDE, &[("yours", &yours), ("right", &right)])
        ))
    })
}

/// A triangle faces the eye if, in the eye's own picture, its corners run anticlockwise.
pub fn faces_eye(candidate: fn([Point3<f32>; 3], Point3<f32>) -> bool) -> Verdict {
    for_all(
        500,
        ([point(2.0), point(2.0), point(2.0)], direction(), 4.0..9.0f32),
        |(corners, back, distance)| {
            let eye = Point3::from(back * distance);
            let view = nalgebra::Isometry3::look_at_rh(
                &eye,
                &Point3::origin(),
                &Vector3::ith(back.iamin(), 1.0),
            );
            let [a, b, c] = corners.map(|corner| view * corner).map(|p| p.xy() / -p.z);
            let area = (b - a).perp(&(c - a));
            let side = if area > 0.0 { "front" } else { "back" };
            ensure(area.abs() < 1e-4 || candidate(corners, eye) == (area > 0.0), || {
                format!("The eye at {eye} sees its {side}.")
            })
        },
    )
}

/// Corners that are taken from a known plane give that plane back.
pub fn depth_at_pixel(candidate: fn([ScreenPoint; 3], [i32; 2]) -> f32) -> Verdict {
    let place = || [0..256 * SIDE, 0..256 * SIDE];
    for_all(
        300,
        ([place(), place(), place()], [-0.05..0.05f64, -0.05..0.05]),
        |(places, [per_x, per_y])| {
            let plane =
                |x: i32, y: i32| 0.1 + (per_x * f64::from(x) + per_y * f64::from(y)) / 256.0;
            let corners = places.map(|[x, y]| ScreenPoint { x, y, depth: plane(x, y) as f32 });
            let mut covered = size(SIDE as u32, SIDE as u32)
                .rect()
                .pixels()
                .filter(|&(x, y)| nudged_inside(corners, x, y));
            covered.try_for_each(|(x, y)| {
                close(
                    &format!("The depth at pixel ({x}, {y})"),
                    candidate(corners, [x, y]),
                    plane(256 * x + 128, 256 * y + 128),
                    1e-4,
                )
            })
        },
    )
}

/// A pixel gives as much light as a finer screen would, with a pixel for each sample.
pub fn resolve_samples(candidate: fn(&[Rgb]) -> Rgb) -> Verdict {
    let light = (color(), prop_oneof![3 => Just(1.0), 1 => Just(10.0f32)])
        .prop_map(|(color, gain)| color * gain);
    for_all(200, prop::collection::vec(light, 1..=4), |samples| {
        let shown = samples
            .iter()
            .map(|light| Vector3::new(light.r, light.g, light.b).inf(&Vector3::repeat(1.0)));
        let (Rgb { r, g, b }, mean) =
            (candidate(&samples), shown.sum::<Vector3<f32>>() / samples.len() as f32);
        all_close("The pixel's light", &[r, g, b], &mean, 1e-5)
    })
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn each_of_four_samples_shows_what_its_own_ray_hits(
        camera in camera(),
        triangles in prop::collection::vec(([point(2.0), point(2.0), point(2.0)], color()), 1..5),
    ) {
        let meshes: Vec<_> = triangles.iter().map(|(corners, _)| Mesh::new(*corners, [[0, 1, 2]]).unwrap()).collect();
        let (mut frame, size) = (Frame::new(camera), size(24, 18));
        frame.samples = Samples::Four;
        meshes.iter().zip(&triangles).for_each(|(mesh, (_, color))| _ = frame.draw(mesh, two_sided(Material::unlit(*color))));
        let image = draw(&frame, size);

        let nearest = |x: f64, y: f64| {
            let sight = Sight::through(&camera, size, x, y);
            let hits = triangles.iter().filter_map(|(corners, color)| Some((sight.meet(*corners)?, *color)));
            let seen = hits.filter(|((distance, weights), _)| weights.iter().all(|&w| w >= 0.0) && (camera.near..camera.far).contains(&(*distance as f32)));
            // Two rays with the same sides have no edge between them, not even both edges of a sliver.
            let sides: Vec<_> = triangles.iter().map(|(corners, _)| sight.meet(*corners).map(|hit| hit.1.map(|w| w >= 0.0))).collect();
            (seen.min_by(|a, b| a.0.0.total_cmp(&b.0.0)).map_or(Rgb::BLACK, |hit| hit.1), sides)
        };
        for (x, y) in places(size) {
            // Pass over a pixel with a sample within 1/50 of a pixel of an edge.
            let sure = |(dx, dy): (f64, f64)| {
                let around = [(-0.02, -0.02), (0.02, -0.02), (-0.02, 0.02), (0.02, 0.02)].map(|(i, j)| nearest(f64::from(x) + dx + i, f64::from(y) + dy + j));
                around.iter().all(|found| *found == around[0]).then_some(around[0].0)
            };
            if let [Some(a), Some(b), Some(c), Some(d)] = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)].map(sure) {
                let Rgb { r, g, b } = (a + b + c + d) * 0.25;
                prop_assert!(levels_apart(image.pixel(x, y), srgb_pixel([r, g, b].map(f64::from))) <= 1, "at ({}, {})", x, y);
            }
        }
    }

    #[test]
    fn four_samples_leave_no_seam_between_triangles(hub in [1.0..39.0f32, 1.0..29.0]) {
        let corners = [[hub[0], hub[1], 0.0], [-3.0, -1.0, 0.0], [41.0, -2.0, 0.0], [45.0, 31.0, 0.0], [-1.0, 37.0, 0.0]];
        let fan = Mesh::new(corners, [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]])?;
        let mut frame = Frame::new(pixel_camera(size(40, 30)));
        frame.samples = Samples::Four;
        frame.draw(&fan, counter());
        prop_assert!(draw(&frame, size(40, 30)).pixels().iter().all(|&pixel| pixel == srgb_pixel([0.125; 3])));
    }
}

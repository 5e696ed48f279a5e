//! The Z-buffer, against cast rays.

use proptest::prelude::*;
use rasterbook::prelude::*;

use crate::common::*;

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn each_pixel_shows_the_nearest_triangle_in_either_order(
        camera in camera(),
        triangles in prop::collection::vec([point(2.0), point(2.0), point(2.0)], 2..7),
    ) {
        let size = size(40, 30);
        let meshes: Vec<_> = triangles.iter().map(|&corners| Mesh::new(corners, [[0, 1, 2]]).unwrap()).collect();
        let paint = |k: usize| 0xFF00_0020 + 30 * k as u32;
        let picture = |order: &mut dyn Iterator<Item = usize>| {
            let mut frame = Frame::new(camera);
            for k in order {
                frame.draw(&meshes[k], two_sided(Material::unlit(Rgb::from_srgb(paint(k)))));
            }
            draw(&frame, size)
        };
        let pictures = [picture(&mut (0..meshes.len())), picture(&mut (0..meshes.len()).rev())];

        for (x, y) in places(size) {
            let seen: Option<Vec<bool>> = triangles.iter().map(|&t| surely_seen(&camera, size, x, y, t)).collect();
            let Some(seen) = seen else { continue };
            // The winner must not change within a fiftieth of a pixel.
            let winners = [(0.48, 0.48), (0.52, 0.48), (0.48, 0.52), (0.52, 0.52)].map(|(dx, dy)| {
                let sight = Sight::through(&camera, size, f64::from(x) + dx, f64::from(y) + dy);
                let distance = |k: &usize| sight.meet(triangles[*k]).unwrap().0;
                (0..seen.len()).filter(|&k| seen[k]).min_by(|a, b| distance(a).total_cmp(&distance(b)))
            });
            if winners.iter().all(|&winner| winner == winners[0]) {
                for picture in &pictures {
                    prop_assert_eq!(picture.pixel(x, y), winners[0].map_or(0xFF00_0000, paint), "at ({}, {})", x, y);
                }
            }
        }
    }
}

//! Lines and points in 3D.

use proptest::prelude::*;
use rasterbook::prelude::*;

use crate::common::*;

const WHITE: u32 = 0xFFFF_FFFF;

proptest! {
    #![proptest_config(cases(300))]

    /// One end is often behind the eye.
    #[test]
    fn a_line_lights_the_pixels_whose_centres_are_in_its_rectangle(
        camera in camera(),
        (from, to) in (point(3.0), point(3.0)),
        width in 1.0..6.0f32,
    ) {
        let (camera, size) = (Camera { far: 100.0, ..camera }, size(60, 40));
        let mut frame = Frame::new(camera);
        frame.lines([Segment { from, to, color: Rgb::WHITE.opaque() }], width);
        let image = draw(&frame, size);

        // The part of the line beyond the near plane, on the screen.
        let ahead = |p: Point3<f32>| (p - camera.eye).dot(&(camera.target - camera.eye).normalize()) - camera.near;
        let cut = |p: Point3<f32>, q| if ahead(p) >= 0.0 { p } else { p + (q - p) * (ahead(p) / (ahead(p) - ahead(q))) };
        if ahead(from) < 0.0 && ahead(to) < 0.0 {
            prop_assert!(!image.pixels().contains(&WHITE));
            return Ok(());
        }
        let tolerant = Camera { near: camera.near / 2.0, ..camera };
        let [a, b] = [cut(from, to), cut(to, from)].map(|end| tolerant.project(end, size).unwrap());
        let (along, length) = ((b - a).normalize(), (b - a).norm());
        for (x, y) in places(size) {
            let p = Point2::new(x as f32 + 0.5, y as f32 + 0.5) - a;
            let inside = (width / 2.0 - along.perp(&p).abs()).min(along.dot(&p)).min(length - along.dot(&p));
            if inside.abs() > 0.05 {
                prop_assert_eq!(image.pixel(x, y) == WHITE, inside > 0.0, "at ({}, {})", x, y);
            }
        }
    }

    #[test]
    fn a_point_is_a_disc_and_the_smallest_is_one_pixel(x in 15.0..25.0f32, y in 15.0..25.0f32, width in 6.0..24.0f32) {
        let lit = |width| {
            let mut frame = Frame::new(pixel_camera(size(40, 40)));
            frame.points([Dot { position: Point3::new(x, y, 0.0), color: Rgb::WHITE.opaque() }], width);
            let image = draw(&frame, size(40, 40));
            places(image.size()).filter(|&(x, y)| image.pixel(x, y) == WHITE).collect::<Vec<_>>()
        };
        prop_assert_eq!(lit(1.0).len(), 1);
        let disc = lit(width);
        for (i, j) in places(size(40, 40)) {
            let outside = (i as f32 + 0.5 - x).hypot(40.0 - j as f32 - 0.5 - y) - width / 2.0;
            prop_assert!(outside.abs() < 0.2 || disc.contains(&(i, j)) == (outside < 0.0));
        }
    }
}

#[test]
fn strokes_hide_behind_a_surface_and_show_on_and_before_it() {
    let (floor, size) = (shapes::floor(), size(201, 201));
    for (height, shows) in [(-0.2, false), (0.0, true), (0.2, true)] {
        let (position, color) = (Point3::new(0.0, height, 0.0), Rgb::WHITE.opaque());
        let picture = |with_floor: bool| {
            let mut frame = Frame::new(Camera::looking_at([0.0, 1.5, 3.0], [0.0; 3]));
            frame.lines(
                [Segment { from: position - Vector3::x(), to: position + Vector3::x(), color }],
                3.0,
            );
            frame.points([Dot { position: position + Vector3::z() * 0.5, color }], 7.0);
            if with_floor {
                frame.draw(&floor, Material::unlit(Rgb::BLACK)).at(scaling(Vector3::repeat(9.0)));
            }
            draw(&frame, size)
        };
        assert!(picture(false).pixels().contains(&WHITE));
        assert_same(&picture(true), &if shows { picture(false) } else { Image::new(size) });
    }
}

#[test]
fn a_very_long_line_through_the_near_plane_keeps_its_depth() {
    let (floor, size, color) = (shapes::floor(), size(101, 480), Rgb::WHITE.opaque());
    for (height, shows) in [(-1.05, false), (-0.95, true)] {
        let mut frame = Frame::new(Camera::default());
        frame.lines(
            [Segment {
                from: Point3::new(0.0, height, 1e6),
                to: Point3::new(0.0, height, -1e6),
                color,
            }],
            1.0,
        );
        frame
            .draw(&floor, Material::unlit(Rgb::BLACK))
            .at(translation(-Vector3::y()) * scaling(Vector3::repeat(20.0)));
        assert_eq!(draw(&frame, size).pixel(50, 440) == WHITE, shows);
    }
}

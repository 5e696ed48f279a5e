//! Chapter 11: shading.

use std::cell::Cell;

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::shading::{self, Corners, LightAt};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/11-shading/mod.rs"]
mod chapter;

crate::hold!("11-shading":
    flat_shade => FLAT,
    gouraud_shade => GOURAUD,
    phong_shade => PHONG,
    twist_vertex => TWIST,
);

type Method = fn(Corners, [f32; 3], LightAt) -> Rgb;
type Exact = Vector3<f64>;

/// A triangle with some area, and any normals.
fn corners() -> impl Strategy<Value = Corners> {
    let corner = || (point(2.0), direction());
    [corner(), corner(), corner()]
        .prop_filter("no area", |[a, b, c]| (b.0 - a.0).cross(&(c.0 - a.0)).norm() > 0.05)
}

/// Many are at a corner or on an edge.
fn shares() -> impl Strategy<Value = [f32; 3]> {
    let part = || prop_oneof![1 => Just(0.0), 3 => 0.01..1.0f32];
    [part(), part(), part()].prop_filter_map("all zero", |parts| {
        let sum: f32 = parts.iter().sum();
        (sum > 0.0).then(|| parts.map(|part| part / sum))
    })
}

/// A made-up lighting formula. It is curved in both its arguments, so that lighting a mix and
/// mixing the light differ, and it tells a normal from its opposite.
fn strange_light(position: Exact, normal: Exact) -> Exact {
    normal.map(f64::exp) + position.map(|c| (c + 2.0).powi(2) / 8.0)
}

/// Holds a method's colour under [`strange_light`] against the right one.
fn lights_as(
    candidate: Method,
    corners: Corners,
    shares: [f32; 3],
    expected: Exact,
    hint: &str,
) -> Verdict {
    let wrong_length = Cell::new(None);
    let Rgb { r, g, b } = candidate(corners, shares, &|position, normal| {
        if (normal.norm() - 1.0).abs() > 1e-3 {
            wrong_length.set(Some(normal.norm()));
        }
        strange_light(position.coords.cast(), normal.cast()).cast::<f32>().into()
    });
    wrong_length
        .get()
        .map_or(Ok(()), |length| close("The length of the normal that was lit", length, 1, 1e-3))?;
    all_close("The colour", &[r, g, b], &expected, 1e-3).map_err(|why| format!("{why} {hint}"))
}

fn mixed(values: [Exact; 3], shares: [f32; 3]) -> Exact {
    nalgebra::Matrix3::from_columns(&values) * Vector3::from(shares).cast()
}

/// Every point has the light of the centroid, with the normal that Newell's sum gives.
pub fn flat_shade(candidate: Method) -> Verdict {
    for_all(300, (corners(), shares()), |(corners, shares)| {
        let [a, b, c] = corners.map(|(position, _)| position.coords.cast::<f64>());
        let normal = (a.cross(&b) + b.cross(&c) + c.cross(&a)).normalize();
        let hint = "Light the centroid, with the normal of the side from which the corners run anticlockwise.";
        lights_as(candidate, corners, shares, strange_light((a + b + c) / 3.0, normal), hint)
    })
}

/// The colour is the mean of the three corners' own, weighted by their shares.
pub fn gouraud_shade(candidate: Method) -> Verdict {
    for_all(300, (corners(), shares()), |(corners, shares)| {
        let lit = corners.map(|(p, n)| strange_light(p.coords.cast(), n.cast()));
        let hint = "Light each corner with its own position and normal, and then mix.";
        lights_as(candidate, corners, shares, mixed(lit, shares), hint)
    })
}

/// The colour is that of the point itself, facing the way of the mixed normals.
pub fn phong_shade(candidate: Method) -> Verdict {
    for_all(300, (corners(), shares()), |(corners, shares)| {
        let position = mixed(corners.map(|(p, _)| p.coords.cast()), shares);
        let normal = mixed(corners.map(|(_, n)| n.cast()), shares);
        let Some(normal) = normal.try_normalize(0.01) else { return Ok(()) };
        let hint = "Mix the positions as well as the normals, and then light once.";
        lights_as(candidate, corners, shares, strange_light(position, normal), hint)
    })?;
    let opposed = [
        ([0.0; 3], Vector3::x()),
        ([1.0, 0.0, 0.0], -Vector3::x()),
        ([0.0, 1.0, 0.0], Vector3::z()),
    ];
    let color = candidate(opposed.map(|(p, n)| (p.into(), n)), [0.5, 0.5, 0.0], &|_, n| n.into());
    ensure(color.luminance().is_finite(), || {
        format!(
            "Half way between the normals x and −x the colour is {color:?}. It must not be NaN."
        )
    })
}

/// The position turns as nalgebra turns it, and the normal is that of a tiny twisted patch.
pub fn twist_vertex(candidate: fn(Vertex, f32) -> Vertex) -> Verdict {
    let places =
        prop_oneof![4 => point(1.5), 1 => point(1.5).prop_map(|p| Point3::new(0.0, p.y, 0.0))];
    let normals =
        prop_oneof![3 => direction(), 1 => (0..3usize).prop_map(|k| Vector3::ith(k, 1.0))];
    let rates = prop_oneof![4 => -2.0..2.0f32, 1 => Just(0.0)];
    for_all(300, (places, normals, rates), |(position, normal, rate)| {
        let (uv, color) = (Vector2::new(0.25, 0.75), Rgb::gray(0.5).opaque());
        let found = candidate(Vertex { position, normal, uv, color }, rate);
        let twisted = |p: Exact| nalgebra::Rotation3::new(Vector3::y() * f64::from(rate) * p.y) * p;
        let (p, n) = (position.coords.cast::<f64>(), normal.cast::<f64>());
        all_close("The position", found.position.iter(), &twisted(p), 1e-3)?;

        let first = n.cross(&Vector3::ith(n.iamin(), 1.0));
        let step = |way: Exact| twisted(p + way * 1e-5) - twisted(p - way * 1e-5);
        let expected = step(first).cross(&step(n.cross(&first))).normalize();
        all_close("The normal", &found.normal, &expected, 5e-3).map_err(|why| {
            format!("{why} It must be square to the twisted surface, and of length 1.")
        })?;
        ensure((found.uv, found.color) == (uv, color), || {
            "The uv and the colour must not change.".into()
        })
    })
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_pipelines_shade_as_the_three_definitions_do(camera in camera(), corners in corners(), lamp in point(4.0)) {
        let triangle = corners.map(|(position, _)| position);
        let mesh = Mesh::new(triangle, [[0, 1, 2]])?.with_normals(corners.map(|(_, normal)| normal))?;
        let light = |p: Point3<f32>, n: Vector3<f32>| Rgb::gray(n.dot(&(lamp - p).normalize()).max(0.0));
        let methods: [(_, Method); 3] =
            [(Shading::Flat, shading::flat), (Shading::Gouraud, shading::gouraud), (Shading::Phong, shading::phong)];
        // Seen from behind, it is culled.
        let [a, b, c] = triangle;
        let front = (b - a).cross(&(c - a)).normalize();
        for (shading, method) in methods {
            let (mut frame, size) = (Frame::new(camera), size(20, 16));
            frame.lights.push(Light::point(Rgb::WHITE, lamp, Attenuation::NONE));
            frame.draw(&mesh, Material { shading, ..Material::matte(Rgb::WHITE) });
            let image = draw(&frame, size);
            for (x, y) in places(size).filter(|&(x, y)| surely_seen(&camera, size, x, y, triangle) == Some(true)) {
                let sight = Sight::at_pixel(&camera, size, x, y);
                let shares = sight.meet(triangle).unwrap().1.map(|share| share as f32);
                let expected = if front.cast().dot(&sight.step) < 0.0 { method(corners, shares, &light) } else { Rgb::BLACK };
                prop_assert!(levels_apart(image.pixel(x, y), expected.to_srgb()) <= 1, "{:?} at ({}, {})", shading, x, y);
            }
        }
    }
}

/// A ball is seen along its axis, with a side of its equator square to the middle column.
#[test]
fn no_shading_closes_the_outlines_gap() {
    let (size, radius) = (size(1, 2000), 1000.0);
    for sides in [4, 8, 12, 16, 24] {
        let ball = shapes::sphere(sides);
        let half_a_side = rotation(Vector3::y(), std::f32::consts::PI / sides as f32);
        let place = translation(Vector3::new(0.5, radius, 0.0))
            * scaling(Vector3::new(radius, radius, 1.0))
            * rotation(Vector3::x(), std::f32::consts::FRAC_PI_2)
            * half_a_side;
        for shading in Shading::ALL {
            let mut frame = Frame::new(pixel_camera(size));
            frame.lights.push(Light::Ambient(Rgb::WHITE));
            frame.draw(&ball, Material { shading, ..Material::matte(Rgb::WHITE) }).at(place);
            let image = draw(&frame, size);
            let gap = image.pixels().iter().take_while(|&&pixel| pixel == 0xFF00_0000).count();
            let expected = shading::outline_gap(radius, sides).unwrap();
            assert!((gap as f32 - expected).abs() <= 0.51, "{sides} sides: {gap}, not {expected}");
        }
    }
    assert_eq!(shading::outline_gap(1.0, 2), None);
}

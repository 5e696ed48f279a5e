//! Chapter 10: lighting, one formula at a time. `lighting.rs` tests their sum, as it is drawn.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use nalgebra::{Rotation3, Unit};
use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::light::{Incident, PointLight, SpotLight, Surface};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/10-lighting/mod.rs"]
mod chapter;

crate::hold!("10-lighting":
    diffuse_term => DIFFUSE_TERM,
    point_light => POINT_LIGHT,
    spot_light => SPOT_LIGHT,
    phong_alignment => PHONG_ALIGNMENT,
    blinn_alignment => BLINN_ALIGNMENT,
    sphere_glint => SPHERE_GLINT,
);

type Alignment = fn(&Surface, Incident) -> f32;
type Glint = fn(Point3<f32>, f32, Point3<f32>, Point3<f32>) -> Option<Point3<f32>>;

/// Half are along the axes, which makes them equal, opposite or square to each other.
fn way() -> impl Strategy<Value = Vector3<f32>> {
    let axis = (0..6usize).prop_map(|k| Vector3::ith(k % 3, if k < 3 { 1.0 } else { -1.0 }));
    prop_oneof![axis, direction()]
}

fn turned(v: Vector3<f64>, axis: Vector3<f64>, angle: f64) -> Vector3<f64> {
    Rotation3::from_axis_angle(&Unit::new_normalize(axis), angle) * v
}

/// The unit vector that is `tilt` radians from `axis`, and `spin` round it.
fn off(axis: Vector3<f64>, tilt: f64, spin: f64) -> Vector3<f64> {
    let across = axis.cross(&Vector3::ith(axis.iamin(), 1.0));
    turned(turned(axis, across, tilt), axis, spin)
}

/// A unit square catches as much of a beam as its outline, seen from the light, has area.
pub fn diffuse_term(candidate: fn(Vector3<f32>, Incident) -> f32) -> Verdict {
    for_all(300, (way(), way(), 0.0..3.0f32), |(n, l, strength)| {
        let seen = |side: Vector3<f64>| {
            let [x, y] = [0.0, FRAC_PI_2].map(|spin| off(l.cast(), FRAC_PI_2, spin));
            Vector2::new(side.dot(&x), side.dot(&y))
        };
        let [first, second] = [0.0, FRAC_PI_2].map(|spin| seen(off(n.cast(), FRAC_PI_2, spin)));
        // An outline that runs clockwise is the square's back.
        let caught = f64::from(strength) * first.perp(&second).max(0.0);
        let angle = n.angle(&l).to_degrees();
        let what =
            format!("With a strength of {strength:.2}, {angle:.0}° from the normal, the term");
        close(&what, candidate(n, Incident { towards: l, strength }), caught, 1e-4)
    })
}

/// L leads to the lamp, and under the inverse square law any box round a lamp catches all 4π of it.
pub fn point_light(candidate: fn(&PointLight, Point3<f32>) -> Incident) -> Verdict {
    let lamp = |position, attenuation| PointLight { color: Rgb::WHITE, position, attenuation };
    let inputs = (point(3.0), way(), 0.1..9.0f32, [0.1..1.0f32, 0.0..1.0, 0.0..1.0]);
    for_all(200, inputs, |(p, l, d, [a, b, c])| {
        let found = candidate(&lamp(p + l * d, Attenuation::new(a, b, c)), p);
        all_close("L", found.towards.iter(), l.iter(), 1e-4)?;
        close(
            "The strength times a + b d + c d²",
            found.strength * (a + b * d + c * d * d),
            1,
            1e-4,
        )
    })?;
    let physical = Attenuation::new(0.0, 0.0, 1.0);
    for_all(10, point(0.6), |position| {
        let mut caught = 0.0;
        for (wall, (x, y)) in (0..6).flat_map(|wall| places(size(40, 40)).map(move |at| (wall, at)))
        {
            let mut p = Point3::origin();
            p[wall % 3] = if wall < 3 { 1.0 } else { -1.0 };
            [p[(wall + 1) % 3], p[(wall + 2) % 3]] = [x, y].map(|k| (k as f32 + 0.5) / 20.0 - 1.0);
            let ray = candidate(&lamp(position, physical), p);
            caught += f64::from(ray.strength * ray.towards[wall % 3].abs()) / 400.0;
        }
        close("The light on the walls of a box", caught, 4.0 * PI, 0.01)
    })?;
    let inside = candidate(&lamp(Point3::origin(), physical), Point3::origin());
    ensure((inside.towards * inside.strength).iter().all(|c| c.is_finite()), || {
        format!("At the lamp itself the light is {inside:?}, and must be finite.")
    })
}

/// A ray that is made at a known angle off the axis is dimmed by that angle's cosine, or cut off.
pub fn spot_light(candidate: fn(&SpotLight, Incident) -> Incident) -> Verdict {
    let exponent = prop_oneof![Just(0.0), 0.0..40.0f32];
    let inputs =
        (way(), prop_oneof![Just(0.0), 0.0..PI], 0.0..TAU, 0.02..FRAC_PI_2, exponent, 0.0..3.0f32);
    for_all(300, inputs, |(axis, angle, spin, cutoff, exponent, strength)| {
        let lamp = PointLight {
            color: Rgb::WHITE,
            position: Point3::origin(),
            attenuation: Attenuation::NONE,
        };
        let Light::Spot(spot) = Light::spot(lamp, axis * 3.0, cutoff as f32, exponent) else {
            return Err("`Light::spot` must make a spot light.".into());
        };
        let found =
            candidate(&spot, Incident { towards: -off(axis.cast(), angle, spin).cast(), strength });
        let fade = if angle < cutoff { angle.cos().powf(exponent.into()) } else { 0.0 };
        let what = format!(
            "{:.0}° off the axis of a {:.0}° spot, the strength",
            angle.to_degrees(),
            cutoff.to_degrees()
        );
        close(&what, found.strength, f64::from(strength) * fade, 1e-3)
            .or_else(|why| ensure((angle - cutoff).abs() < 1e-4, || why))
    })
}

/// Holds a candidate against `truth(N, L, V)` on the lit side, and against 0 on the other. Every
/// cosine below 0 means the same: no highlight.
fn aligned(candidate: Alignment, truth: fn([Vector3<f64>; 3]) -> f64) -> Verdict {
    for_all(600, [way(), way(), way()], |[n, l, v]| {
        let surface = Surface { position: Point3::new(1.0, 2.0, 3.0), normal: n, to_eye: v };
        let found = candidate(&surface, Incident { towards: l, strength: 0.7 });
        let (side, right) = if n.dot(&l) > 0.0 {
            ("lit", truth([n, l, v].map(|x| x.cast())))
        } else {
            ("unlit", 0.0)
        };
        let what = format!("On the {side} side, with [N, L, V] as below, the cosine");
        close(&what, if found < 0.0 { 0.0 } else { found }, right.max(0.0), 1e-4)
    })
}

/// R is L after half a turn about the normal.
pub fn phong_alignment(candidate: Alignment) -> Verdict {
    aligned(candidate, |[n, l, v]| turned(l, n, PI).angle(&v).cos())
}

/// H is L after it has turned half of the way to V. If they are opposite there is no highlight.
pub fn blinn_alignment(candidate: Alignment) -> Verdict {
    aligned(candidate, |[n, l, v]| match l.cross(&v).try_normalize(1e-9) {
        Some(axis) => turned(l, axis, l.angle(&v) / 2.0).angle(&n).cos(),
        None if l.dot(&v) > 0.0 => l.angle(&n).cos(),
        None => 0.0,
    })
}

/// The answer is chosen first, and the lamp and the eye are put on rays that it mirrors into each other.
pub fn sphere_glint(candidate: Glint) -> Verdict {
    let far = || prop_oneof![0.02..0.2f64, 0.2..20.0];
    let inputs = (
        point(2.0),
        0.5..2.0f32,
        way(),
        prop_oneof![1 => Just(0.0), 5 => 0.0..1.5],
        0.0..TAU,
        [far(), far()],
    );
    for_all(300, inputs, |(center, radius, n, tilt, spin, [near, far])| {
        let at = |offset: Vector3<f64>| center + offset.cast() * radius;
        let n: Vector3<f64> = n.cast();
        let (lamp, eye) =
            (at(n + off(n, tilt, spin) * near), at(n + off(n, tilt, spin + PI) * far));
        let found = candidate(center, radius, lamp, eye);
        let what = format!(
            "On the sphere of radius {radius} at {center}, with the lamp at {lamp} and the eye at {eye}, the glint"
        );
        let found = found.ok_or_else(|| format!("{what} is None, and should be {}.", at(n)))?;
        all_close(&what, found.iter(), at(n).iter(), 1e-3 * f64::from(radius))?;

        // A point within, and a line through that point with both ends outside.
        let (within, along) = (n * (tilt / 1.6), off(n, FRAC_PI_2, spin));
        let hidden = [
            ("The lamp is inside the sphere", at(within), eye),
            ("The eye is inside the sphere", lamp, at(within)),
            (
                "The sphere hides the lamp",
                at(within + along * (1.0 + near)),
                at(within - along * (1.0 + far)),
            ),
        ];
        hidden.into_iter().try_for_each(|(why, lamp, eye)| {
            let found = candidate(center, radius, lamp, eye);
            ensure(found.is_none(), || {
                format!("{why}, so there is no glint, but yours is {found:?}.")
            })
        })
    })
}

/// Under a light that is straight above, the highlight falls to a half at `acos 2^(−1/n)`, and over
/// the whole sky a level surface sends out `2π/(n + 2)` in it.
#[test]
fn a_highlight_has_its_known_width_and_total() {
    use rasterbook::render::light::Gloss;
    let ray = Incident { towards: Vector3::y(), strength: 1.0 };
    for n in [1.0, 10.0, 100.0, 1000.0] {
        let gloss = Gloss::new(Highlight::Phong, n as f32);
        let at = |angle: f64| f64::from(gloss.specular_term(angle.cos() as f32, ray));
        assert!((at(0.5f64.powf(1.0 / n).acos()) - 0.5).abs() < 1e-3);
        assert_eq!(at(2.0), 0.0);
        let step = FRAC_PI_2 / 2000.0;
        let rings = (0..2000).map(|k| (f64::from(k) + 0.5) * step);
        let total: f64 = rings.map(|a| at(a) * a.cos() * TAU * a.sin() * step).sum();
        assert!((total * (n + 2.0) / TAU - 1.0).abs() < 1e-3, "{n}: {total}");
    }
}

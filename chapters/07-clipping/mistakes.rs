//! Wrong ways to clip. The laws reject each, and the demo can show each.

use rasterbook::prelude::*;
use rasterbook::render::clip::{self, ClipVertex, Fate, Plane, Volume};

use super::Textured;

/// Discards a shape whose corners are all outside, without asking if they are outside one plane.
pub fn all_outside(band: &Volume, corners: &[Vector4<f32>]) -> Fate {
    if corners.iter().all(|&p| Volume::VIEW.outcode(p) != 0) {
        Fate::Discard
    } else {
        clip::triage(band, corners)
    }
}

/// Walks from the first corner to the last, and never back to the first.
pub fn open_loop(
    polygon: &[Textured],
    inside: &dyn Fn(&Textured) -> bool,
    crossing: &dyn Fn(&Textured, &Textured) -> Textured,
) -> Vec<Textured> {
    let mut kept = Vec::new();
    for (k, a) in polygon.iter().enumerate() {
        kept.extend(inside(a).then_some(*a));
        kept.extend(polygon.get(k + 1).filter(|b| inside(a) != inside(b)).map(|b| crossing(a, b)));
    }
    kept
}

/// Puts the corner in the right place, but mixes its attributes by how far along it looks.
pub fn screen_fraction(plane: &Plane, a: &Textured, b: &Textured) -> Textured {
    let [d_a, d_b] = [a, b].map(|end| plane.distance(&end.clip) / end.clip.w);
    let value = lerp(a.value, b.value, (d_a / (d_a - d_b)) as f32);
    ClipVertex { clip: plane.crossing(&a.clip, &b.clip), value }
}

/// Right in exact arithmetic, but its rounding depends on which end comes first.
pub fn one_way(plane: &Plane, a: &Textured, b: &Textured) -> Textured {
    let (d_a, d_b) = (plane.distance(&a.clip), plane.distance(&b.clip));
    let t = d_a / (d_a - d_b);
    ClipVertex { clip: a.clip + (b.clip - a.clip) * t, value: lerp(a.value, b.value, t as f32) }
}

/// Goes to normalised coordinates, and clips to the cube there.
pub fn divide_first(volume: &Volume, polygon: &[Textured]) -> Vec<Textured> {
    let divided: Vec<_> =
        polygon.iter().map(|p| ClipVertex { clip: p.clip / p.clip.w, ..*p }).collect();
    clip::clip_vertices(volume, &divided)
}

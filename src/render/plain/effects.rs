//! Chapter 13's additions to the plain pipeline: relief, shadows and reflections at one pixel.

use super::Face;
use crate::math::{Vector2, reflect};
use crate::render::environment::panorama_uv;
use crate::render::job::Job;
use crate::render::light::{Illumination, Surface, facet};
use crate::render::relief::{bend, stored_normal, tangents};
use crate::render::varying::mix;
use crate::render::{Rgb, Rgba, Sampler};

/// The surface at a pixel, before and after any normal map has bent its normal.
pub fn surfaces(
    job: &Job,
    face: &Face,
    clockwise: bool,
    shares: [f32; 3],
    read: impl Fn(Sampler) -> Rgba,
) -> (Surface, Surface) {
    let (side, positions) = (job.side_seen(clockwise), face.corners.map(|corner| corner.position));
    let normals = face.corners.map(|corner| corner.normal * side);
    let normal =
        if job.effects.faceted { facet(positions, clockwise).1 } else { mix(normals, shares) };
    let smooth = Surface::new(mix(positions, shares), normal, job.transforms.eye);

    let bent = job.effects.relief.map_or(smooth.normal, |sampler| {
        // From behind, a bump is a dent.
        let uvs: [Vector2<f32>; 3] = face.corners.map(|corner| corner.uv);
        let tangents = tangents(positions, uvs).map(|tangent| tangent * side);
        bend(smooth.normal, tangents, stored_normal(read(sampler).rgb))
    });
    (smooth, Surface { normal: bent, ..smooth })
}

/// Adds the lights that had to wait for the bent normal, and those that may be hidden.
pub fn add_lights(
    job: &Job,
    smooth: &Surface,
    bent: &Surface,
    mut sums: Illumination,
) -> Illumination {
    for light in job.effects.lights {
        sums = sums.plus(light, 1.0, bent, job.gloss);
    }
    for map in job.effects.shadows {
        sums = sums.plus(&map.light, map.share_at(smooth.position, smooth.normal), bent, job.gloss);
    }
    sums
}

/// What the eye would see if the surface were a mirror.
pub fn reflection(job: &Job, surface: &Surface) -> Rgb {
    let direction = reflect(surface.to_eye, surface.normal);
    job.effects.environment.map_or(job.effects.backdrop, |sky| sky.at(panorama_uv(direction)).rgb)
}

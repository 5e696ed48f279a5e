//! Relief, shadows and reflections for a batch: `plain/effects.rs` with its loops turned inside out.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::batch::{BATCH, PixelInputs, Table};
use super::gather::Quads;
use super::lighting::{Lighting, Surfaces};
use super::texturing::{Lookups, Texturing};
use crate::math::{Point3, Vector3, reflect};
use crate::render::environment::panorama_uv;
use crate::render::job::Job;
use crate::render::light::Surface;
use crate::render::relief::{bend, stored_normal};
use crate::render::shadow::{LightEye, Lookup, ShadowMap, lit_share};

/// Working memory.
#[derive(Default)]
pub struct Effects {
    /// The caller puts look-ups in the normal map here, and the two tangents below.
    pub lookups: Lookups,
    pub tangents: Table<6>,
    texels: Table<4>,
    /// Positions and normals from before the normal map.
    smooth: Surfaces,
    quads: Quads,
    /// The `s`, `t` and `depth` of each point in a shadow map.
    places: Table<3>,
}

impl Effects {
    /// The surfaces are in `lighting`, and the sums so far in `inputs`.
    #[simd]
    pub fn apply<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        lighting: &mut Lighting,
        texturing: &mut Texturing,
        inputs: &mut PixelInputs,
    ) {
        let effects = &job.effects;
        if let Some(sampler) = effects.relief {
            texturing.sample(simd, sampler, &mut self.lookups, &mut self.texels);
            self.smooth.0[..6].copy_from_slice(&lighting.surfaces.0[..6]);
            bend_normals(simd, &self.tangents, &self.texels, &mut lighting.surfaces);
        }
        for light in effects.lights {
            if let Some(color) = lighting.shine(simd, light) {
                lighting.add(simd, color, job.gloss, &mut inputs.light);
            }
        }
        for map in effects.shadows {
            let Some(color) = lighting.shine(simd, &map.light) else { continue };
            let smooth = if effects.relief.is_some() { &self.smooth } else { &lighting.surfaces };
            dim(simd, map, smooth, &mut self.quads, &mut self.places, &mut lighting.incidents);
            lighting.add(simd, color, job.gloss, &mut inputs.light);
        }
        if let Some(sky) = effects.environment {
            aim_mirrors(simd, &lighting.surfaces, sky.footprint, &mut self.lookups);
            texturing.sample(simd, sky.sampler, &mut self.lookups, &mut inputs.reflection);
        }
    }
}

#[simd]
fn bend_normals<S: Simd>(_: S, tangents: &Table<6>, texels: &Table<4>, surfaces: &mut Surfaces) {
    for lane in 0..BATCH {
        let ((position, normal), (along_u, along_v)): ((Point3<f32>, _), _) =
            (surfaces.get(lane), tangents.get(lane));
        surfaces.set(
            lane,
            (position, bend(normal, [along_u, along_v], stored_normal(texels.get(lane)))),
        );
    }
}

#[simd]
fn aim_mirrors<S: Simd>(_: S, surfaces: &Surfaces, footprint: f32, lookups: &mut Lookups) {
    for lane in 0..BATCH {
        let Surface { normal, to_eye, .. } = surfaces.get(lane);
        lookups.set(lane, (panorama_uv(reflect(to_eye, normal)), footprint));
    }
}

/// Multiplies the strength of each incident ray by the share of it that nothing stops.
#[simd]
fn dim<S: Simd>(
    simd: S,
    map: &ShadowMap,
    surfaces: &Surfaces,
    quads: &mut Quads,
    places: &mut Table<3>,
    incidents: &mut Table<4>,
) {
    let reached = if map.eye.cube {
        look_up::<S, true>(simd, map.eye, surfaces, quads, places)
    } else {
        look_up::<S, false>(simd, map.eye, surfaces, quads, places)
    };
    if !reached {
        return;
    }
    quads.gather(simd, map.depths.pixels(), map.size().width() as usize);
    let [a, b, c, d] = &quads.values;
    for lane in 0..BATCH {
        let stored = [
            f32::from_bits(a[lane]),
            f32::from_bits(b[lane]),
            f32::from_bits(c[lane]),
            f32::from_bits(d[lane]),
        ];
        let (s, t, depth) = places.get(lane);
        incidents.0[3][lane] *= lit_share(stored, depth, s, t);
    }
}

/// Returns whether any point is within the map.
#[simd]
fn look_up<S: Simd, const CUBE: bool>(
    _: S,
    eye: LightEye,
    surfaces: &Surfaces,
    quads: &mut Quads,
    places: &mut Table<3>,
) -> bool {
    let mut any = false;
    for lane in 0..BATCH {
        let (position, normal): (Point3<f32>, Vector3<f32>) = surfaces.get(lane);
        let Lookup { index, s, t, depth } = eye.look_up(CUBE, position, normal);
        quads.index[lane] = index;
        places.set(lane, (s, t, depth));
        any |= depth > f32::NEG_INFINITY;
    }
    any
}

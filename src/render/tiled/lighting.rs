//! [`illuminate`](crate::render::light::illuminate) for a batch. The loops are swapped: each light
//! in turn passes over all the points, so the inner loop has nothing to decide.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::batch::{BATCH, Table};
use crate::render::frame::Job;
use crate::render::light::{Illumination, Source, Surface};
use crate::render::{Light, Varying};

/// A batch of [`Surface`].
pub type Surfaces = Table<{ Surface::FLOATS }>;
/// A batch of [`Illumination`].
pub type Sums = Table<{ Illumination::FLOATS }>;

/// Lights a batch whose first six rows hold positions and normals.
#[simd]
pub fn illuminate<S: Simd>(simd: S, job: &Job, surfaces: &mut Surfaces, sums: &mut Sums) {
    let (eye, shininess) = (job.transforms.eye, job.settings.shininess);
    for lane in 0..BATCH {
        let (position, normal) = surfaces.get(lane);
        surfaces.set(lane, Surface::new(position, normal, eye));
        sums.set(lane, Illumination::default());
    }
    for light in job.lights {
        match *light {
            Light::Ambient(_) => {}
            Light::Distant(source) => add(simd, source, shininess, surfaces, sums),
            Light::Point(source) => add(simd, source, shininess, surfaces, sums),
            Light::Spot(source) => add(simd, source, shininess, surfaces, sums),
        }
    }
}

#[simd]
fn add<S: Simd, L: Source>(
    _: S,
    source: L,
    shininess: Option<f32>,
    surfaces: &Surfaces,
    sums: &mut Sums,
) {
    // Two loops, so that the one without highlights does not compute them and throw them away.
    if let Some(shininess) = shininess {
        for lane in 0..BATCH {
            let sum: Illumination = sums.get(lane);
            sums.set(lane, sum.plus(&source, &surfaces.get(lane), Some(shininess)));
        }
    } else {
        for lane in 0..BATCH {
            let sum: Illumination = sums.get(lane);
            sums.set(lane, sum.plus(&source, &surfaces.get(lane), None));
        }
    }
}

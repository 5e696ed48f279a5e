//! [`illuminate`](crate::render::light::illuminate) for a batch.
//!
//! The loops are swapped: each light in turn passes over all the points, so the inner loops have
//! nothing to decide. They are also kept short, because a processor overlaps the turns of a short
//! loop, and because a term that is zero for the whole batch can then be left out.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::batch::{BATCH, Table};

use crate::render::job::Job;
use crate::render::light::{Gloss, Illumination, Incident, PointLight, Surface, diffuse_term};
use crate::render::{Light, Rgb, Varying};

pub type Surfaces = Table<{ Surface::FLOATS }>;
type Incidents = Table<{ Incident::FLOATS }>;
type Sums = Table<{ Illumination::FLOATS }>;

/// Working memory.
#[derive(Default)]
pub struct Lighting {
    /// The caller puts positions and normals in the first six rows.
    pub surfaces: Surfaces,
    pub incidents: Incidents,
    alignments: Table<1>,
}

impl Lighting {
    #[simd]
    pub fn illuminate<S: Simd>(&mut self, simd: S, job: &Job, sums: &mut Sums) {
        self.face_the_eye(simd, job);
        sums.fill(Illumination::default());
        for light in job.lights {
            if let Some(color) = self.shine(simd, light) {
                self.add(simd, color, job.gloss, sums);
            }
        }
    }

    /// Makes each position and normal a [`Surface`].
    #[simd]
    pub fn face_the_eye<S: Simd>(&mut self, _: S, job: &Job) {
        let eye = job.transforms.eye;
        if job.gloss.is_none() && job.effects.environment.is_none() {
            // Nothing will ask where the eye is, so the compiler can leave that out.
            for lane in 0..BATCH {
                let (position, normal) = self.surfaces.get(lane);
                Surface::new(position, normal, eye).normal.write(&mut self.surfaces.0[3..], lane);
            }
            return;
        }
        for lane in 0..BATCH {
            let (position, normal) = self.surfaces.get(lane);
            self.surfaces.set(lane, Surface::new(position, normal, eye));
        }
    }

    /// Fills `incidents`, and returns the light's colour unless it reaches none of the points.
    #[simd]
    pub fn shine<S: Simd>(&mut self, simd: S, light: &Light) -> Option<Rgb> {
        let Self { surfaces, incidents, .. } = self;
        match *light {
            Light::Ambient(_) => None,
            Light::Distant(sun) => {
                incidents.fill(sun.incident());
                Some(sun.color)
            }
            Light::Point(lamp) => {
                radiate(simd, lamp, surfaces, incidents);
                Some(lamp.color)
            }
            Light::Spot(spot) => {
                radiate(simd, spot.lamp, surfaces, incidents);
                let mut any = false;
                for lane in 0..BATCH {
                    any |= spot.holds(incidents.get(lane));
                }
                if any {
                    for lane in 0..BATCH {
                        incidents.set(lane, spot.narrow(incidents.get(lane)));
                    }
                }
                any.then_some(spot.lamp.color)
            }
        }
    }

    /// Adds the `incidents` of a light of this colour to the sums.
    #[simd]
    pub fn add<S: Simd>(&mut self, simd: S, color: Rgb, gloss: Option<Gloss>, sums: &mut Sums) {
        let Self { surfaces, incidents, alignments } = self;
        match gloss {
            None => add_matte(simd, color, surfaces, incidents, sums),
            Some(gloss) => {
                add_with_highlights(simd, gloss, color, surfaces, incidents, alignments, sums)
            }
        }
    }
}

/// Adds the diffuse term at one point.
#[inline(always)]
fn scatter(color: Rgb, surfaces: &Surfaces, incidents: &Incidents, sums: &mut Sums, lane: usize) {
    let term = diffuse_term(surfaces.get::<Surface>(lane).normal, incidents.get(lane));
    sums.set(lane, sums.get::<Rgb>(lane) + color * term);
}

#[simd]
fn radiate<S: Simd>(_: S, lamp: PointLight, surfaces: &Surfaces, incidents: &mut Incidents) {
    for lane in 0..BATCH {
        incidents.set(lane, lamp.incident(surfaces.get(lane)));
    }
}

#[simd]
fn add_matte<S: Simd>(
    _: S,
    color: Rgb,
    surfaces: &Surfaces,
    incidents: &Incidents,
    sums: &mut Sums,
) {
    for lane in 0..BATCH {
        scatter(color, surfaces, incidents, sums, lane);
    }
}

#[simd]
fn add_with_highlights<S: Simd>(
    _: S,
    gloss: Gloss,
    color: Rgb,
    surfaces: &Surfaces,
    incidents: &Incidents,
    alignments: &mut Table<1>,
    sums: &mut Sums,
) {
    let mut any = false;
    for lane in 0..BATCH {
        let alignment = gloss.alignment(&surfaces.get(lane), incidents.get(lane));
        scatter(color, surfaces, incidents, sums, lane);
        alignments.set(lane, alignment);
        any |= gloss.shows(alignment);
    }
    if any {
        for lane in 0..BATCH {
            let sum: Illumination = sums.get(lane);
            let term = gloss.specular_term(alignments.get(lane), incidents.get(lane));
            sums.set(lane, Illumination { specular: sum.specular + color * term, ..sum });
        }
    }
}

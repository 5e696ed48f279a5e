//! Orbit, pan and zoom: the reader's changes to a demo's camera.

use std::f32::consts::{PI, TAU};

use super::Control;
use crate::math::{Point3, Vector2, angle_between, rotation, transform_point};
use crate::render::{Camera, Lens};

/// How close the eye may come to straight above or below, where `up` would say nothing.
const POLE: f32 = 0.02;
/// The turn for a drag across the picture's whole height.
const TURN_PER_HEIGHT: f32 = PI;
/// The logarithm of 100.
const MOST_ZOOM: f32 = 4.6;

/// Changes to a camera. They are kept apart from it, so that the demo may still move it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Orbit {
    /// About `up`.
    yaw: f32,
    /// Towards `up`.
    pitch: f32,
    /// The logarithm of the change in distance.
    zoom: f32,
    /// Where the origin of the world has been carried.
    pan: Point3<f32>,
}

impl Orbit {
    /// The camera `home`, as the reader has moved it.
    pub fn apply(&self, home: Camera) -> Camera {
        let Ok([right, ..]) = home.axes() else { return home };
        let turn = rotation(home.up, self.yaw) * rotation(right, -self.pitch);
        let scale = self.zoom.exp();
        let offset = transform_point(&turn, (home.eye - home.target).into()).coords * scale;
        let target = home.target + self.pan.coords;
        let lens = match home.lens {
            Lens::Orthographic { height } => Lens::Orthographic { height: height * scale },
            perspective => perspective,
        };
        let (near, far) = (home.near * scale.min(1.0), home.far * scale.max(1.0));
        Camera { eye: target + offset, target, lens, near, far, ..home }
    }

    /// Turns the scene with a drag, given in picture heights.
    pub fn turn(&mut self, home: &Camera, drag: Vector2<f32>) {
        let from_pole = angle_between(home.up, home.eye - home.target);
        self.yaw = (self.yaw - drag.x * TURN_PER_HEIGHT) % TAU;
        self.pitch = (self.pitch + drag.y * TURN_PER_HEIGHT)
            .min(from_pole - POLE)
            .max(from_pole - PI + POLE);
    }

    /// Slides the scene with a drag, so that the target keeps pace with the pointer.
    pub fn slide(&mut self, home: &Camera, drag: Vector2<f32>) {
        let camera = self.apply(*home);
        if let Ok([right, up, _]) = camera.axes() {
            self.pan += (up * drag.y - right * drag.x)
                * camera.height_at((camera.eye - camera.target).norm());
        }
    }

    /// Makes things look `factor` times as large, within a range of 100 either way.
    pub fn magnify(&mut self, factor: f32) {
        self.zoom = (self.zoom - factor.ln()).clamp(-MOST_ZOOM, MOST_ZOOM);
    }

    /// Its numbers, for saving and restoring them.
    pub fn controls(&mut self) -> [Control<'_>; 4] {
        [
            Control::slider("_yaw", &mut self.yaw, -TAU..=TAU),
            Control::slider("_pitch", &mut self.pitch, -PI..=PI),
            Control::slider("_zoom", &mut self.zoom, -MOST_ZOOM..=MOST_ZOOM),
            Control::handle("_pan", &mut self.pan),
        ]
    }
}

//! Chapter 10's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::geometry;
use rasterbook::prelude::*;
use rasterbook::render::light::{self, Incident, PointLight, SpotLight, Surface};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod blinn_alignment;
    pub mod diffuse_term;
    pub mod phong_alignment;
    pub mod sphere_glint;
}

pub type Diffuse = fn(Vector3<f32>, Incident) -> f32;
pub type Lamp = fn(&PointLight, Point3<f32>) -> Incident;
pub type Cone = fn(&SpotLight, Incident) -> Incident;
pub type Alignment = fn(&Surface, Incident) -> f32;
pub type Glint = fn(Point3<f32>, f32, Point3<f32>, Point3<f32>) -> Option<Point3<f32>>;

pub const DIFFUSE_TERM: Formula<Diffuse> = Formula {
    library: light::diffuse_term,
    mistakes: &[(
        "no-clamp",
        "A light behind the surface takes light away, and its far side goes black",
        mistakes::no_clamp,
    )],
    exercise: Some(("my-diffuse-term", exercises::diffuse_term::diffuse_term)),
};

pub const POINT_LIGHT: Formula<Lamp> = Formula {
    library: PointLight::incident,
    mistakes: &[(
        "long-l",
        "L is not of length 1, so the lamp reaches too far and its highlights burn out",
        mistakes::long_l,
    )],
    exercise: None,
};

pub const SPOT_LIGHT: Formula<Cone> = Formula {
    library: SpotLight::narrow,
    mistakes: &[(
        "angle-for-cosine",
        "Comparing a cosine with an angle makes the cone widen as you narrow it",
        mistakes::angle_for_cosine,
    )],
    exercise: None,
};

pub const PHONG_ALIGNMENT: Formula<Alignment> = Formula {
    library: light::phong_alignment,
    mistakes: &[(
        "light-leak",
        "Without the test of N·L, a highlight shows on the side that the light cannot reach",
        mistakes::light_leak,
    )],
    exercise: Some(("my-phong-alignment", exercises::phong_alignment::phong_alignment)),
};

pub const BLINN_ALIGNMENT: Formula<Alignment> = Formula {
    library: light::blinn_alignment,
    mistakes: &[(
        "short-half",
        "The mean of L and V is shorter than 1, so Blinn's highlight fades unless the light is by the eye",
        mistakes::short_half,
    )],
    exercise: Some(("my-blinn-alignment", exercises::blinn_alignment::blinn_alignment)),
};

pub const SPHERE_GLINT: Formula<Glint> = Formula {
    library: geometry::sphere_glint,
    mistakes: &[],
    exercise: Some(("my-sphere-glint", exercises::sphere_glint::sphere_glint)),
};

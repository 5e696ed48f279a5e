//! Chapter 19's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::prelude::*;
use rasterbook::sim::springs::{self, Bend, Gains};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod hinge_bend;
    pub mod longest_stable_step;
    pub mod pd_control;
    pub mod spring_force;
}

pub type Spring = fn(Gains, f32, Vector3<f32>, Vector3<f32>) -> Vector3<f32>;
pub type Controller = fn(Gains, [f32; 2], [f32; 2]) -> f32;
pub type Hinge = fn([Point3<f32>; 4]) -> Option<Bend>;

pub const SPRING_FORCE: Formula<Spring> = Formula {
    library: springs::spring_force,
    mistakes: &[
        ("damper-sign", "A damper with the wrong sign feeds the motion", mistakes::damper_sign),
        (
            "whole-velocity",
            "Damping the whole relative velocity stops things turning",
            mistakes::whole_velocity,
        ),
    ],
    exercise: Some(("my-spring-force", exercises::spring_force::spring_force)),
};

pub const PD_CONTROL: Formula<Controller> = Formula {
    library: springs::pd_control,
    mistakes: &[(
        "pushes-away",
        "Without its minus sign, the spring drives the error up",
        mistakes::pushes_away,
    )],
    exercise: Some(("my-pd-control", exercises::pd_control::pd_control)),
};

pub const HINGE_BEND: Formula<Hinge> = Formula {
    library: springs::hinge_bend,
    mistakes: &[(
        "wings-only",
        "With no reaction on its edge, a hinge gets momentum from nowhere",
        mistakes::wings_only,
    )],
    exercise: Some(("my-hinge-bend", exercises::hinge_bend::hinge_bend)),
};

pub const LONGEST_STABLE_STEP: Formula<fn(f64, f64) -> f64> = Formula {
    library: springs::longest_stable_step,
    mistakes: &[(
        "damping-is-safe",
        "A step chosen from the stiffness alone is too long for the dampers",
        mistakes::damping_is_safe,
    )],
    exercise: Some(("my-stable-step", exercises::longest_stable_step::longest_stable_step)),
};

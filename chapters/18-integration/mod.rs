//! Chapter 18's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::Vector3;
use rasterbook::sim::forces;
use rasterbook::sim::integrate::{self, Motion, Unsolved, exact};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod inverse_square;
    pub mod kepler_anomaly;
    pub mod runge_kutta_step;
    pub mod verlet_step;
}

pub type Particle = Motion<Vector3<f64>>;
/// An acceleration, or a rate of change, at any state.
pub type Field<T> = Box<dyn Fn(&Particle) -> T>;
pub type Stepper<T = Vector3<f64>, Outcome = ()> = fn(&mut Particle, f64, Field<T>) -> Outcome;
pub type Pull = fn(Vector3<f64>, f64, f64) -> Vector3<f64>;
pub type Anomaly = fn(f64, f64) -> Option<f64>;

pub const GRAVITATION: Formula<Pull> = Formula {
    library: forces::gravitation,
    mistakes: &[(
        "long-direction",
        "A direction that is not a unit vector makes gravity fall off too slowly",
        mistakes::long_direction,
    )],
    exercise: Some(("my-inverse-square", exercises::inverse_square::inverse_square)),
};

pub const SEMI_IMPLICIT: Formula<Stepper> = Formula {
    library: integrate::semi_implicit_euler,
    mistakes: &[(
        "old-velocity",
        "Moving with the old velocity turns semi-implicit Euler into explicit",
        mistakes::old_velocity,
    )],
    exercise: None,
};

pub const VERLET: Formula<Stepper> = Formula {
    library: integrate::verlet,
    mistakes: &[(
        "stale-kick",
        "Using the old acceleration twice makes Verlet gain energy",
        mistakes::stale_kick,
    )],
    exercise: Some(("my-verlet-step", exercises::verlet_step::verlet_step)),
};

pub const RUNGE_KUTTA: Formula<Stepper<Particle>> = Formula {
    library: integrate::runge_kutta,
    mistakes: &[(
        "even-weights",
        "A plain mean of the four slopes is only of second order",
        mistakes::even_weights,
    )],
    exercise: Some(("my-runge-kutta-step", exercises::runge_kutta_step::runge_kutta_step)),
};

pub const IMPLICIT: Formula<Stepper<Vector3<f64>, Result<(), Unsolved>>> = Formula {
    library: integrate::implicit_motion,
    mistakes: &[(
        "fixed-point",
        "Solving the implicit step by repeating it fails just when it is needed",
        mistakes::fixed_point,
    )],
    exercise: None,
};

pub const KEPLER: Formula<Anomaly> = Formula {
    library: exact::eccentric_anomaly,
    mistakes: &[],
    exercise: Some(("my-kepler-anomaly", exercises::kepler_anomaly::kepler_anomaly)),
};

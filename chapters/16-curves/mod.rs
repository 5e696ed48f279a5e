//! Chapter 16's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::curve::{self, ArcLength, Cubic, Nodes};
use rasterbook::math::{Point2, Vector2};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod hermite_to_bezier;
    pub mod lagrange_weight;
    pub mod natural_velocities;
    pub mod split_bezier;
}

pub type Weight = fn(&[f32], usize, f32) -> Option<f32>;
pub type Split = fn(Cubic<2>, f32) -> [Cubic<2>; 2];
pub type Hermite = fn([Point2<f32>; 2], [Vector2<f32>; 2], f32) -> Cubic<2>;
pub type Velocities = fn(&Nodes<2>) -> Vec<Vector2<f32>>;

pub const LAGRANGE_WEIGHT: Formula<Weight> = Formula {
    library: curve::lagrange_weight,
    mistakes: &[],
    exercise: Some(("my-lagrange-weight", exercises::lagrange_weight::lagrange_weight)),
};

pub const BERNSTEIN: Formula<fn(u8, u8, f32) -> f32> = Formula {
    library: curve::bernstein,
    mistakes: &[(
        "no-binomial",
        "Weights that sum to less than 1 pull the curve towards the origin",
        mistakes::no_binomial,
    )],
    exercise: None,
};

pub const SPLIT_BEZIER: Formula<Split> = Formula {
    library: curve::split_bezier,
    mistakes: &[],
    exercise: Some(("my-split-bezier", exercises::split_bezier::split_bezier)),
};

pub const HULLS_APART: Formula<fn(Cubic<2>, Cubic<2>) -> bool> = Formula {
    library: curve::hulls_apart,
    mistakes: &[(
        "chords-only",
        "Curves can cross where their chords do not, so crossings are lost",
        mistakes::chords_only,
    )],
    exercise: None,
};

pub const HERMITE_TO_BEZIER: Formula<Hermite> = Formula {
    library: curve::hermite_to_bezier,
    mistakes: &[
        (
            "whole-tangent",
            "Handles three times too long make the curve swerve and double back",
            mistakes::whole_tangent,
        ),
        (
            "no-duration",
            "Ignoring each leg's duration makes the speed jump at the nodes",
            mistakes::no_duration,
        ),
    ],
    exercise: Some(("my-hermite-to-bezier", exercises::hermite_to_bezier::hermite_to_bezier)),
};

pub const NATURAL_VELOCITIES: Formula<Velocities> = Formula {
    library: curve::natural_velocities,
    mistakes: &[],
    exercise: Some(("my-natural-velocities", exercises::natural_velocities::natural_velocities)),
};

pub const PARAMETER_AT: Formula<fn(&ArcLength, f32) -> f32> = Formula {
    library: ArcLength::parameter_at,
    mistakes: &[(
        "parameter-as-distance",
        "Even steps of the parameter are not even steps along the curve",
        mistakes::parameter_as_distance,
    )],
    exercise: None,
};

//! Chapter 20's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::geometry::grid;
use rasterbook::math::{Point3, Vector3};
use rasterbook::sim::particles::{self, Particle, World};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod advance_particle;
    pub mod birth_count;
    pub mod cone_direction;
    pub mod neighbour_pairs;
}

pub type Births = fn(&mut f32, f32, f32, f32, f32) -> usize;
pub type Cone = fn(f32, [f32; 2]) -> Vector3<f32>;
pub type Advance = fn(Particle, &World, f32) -> Option<Particle>;
pub type Pairs = fn(&[Point3<f32>], f32) -> Vec<[usize; 2]>;

pub const BIRTH_COUNT: Formula<Births> = Formula {
    library: particles::birth_count,
    mistakes: &[(
        "lopsided-count",
        "A random number from 0 to 1 only ever adds to the rate",
        mistakes::lopsided_count,
    )],
    exercise: Some(("my-birth-count", exercises::birth_count::birth_count)),
};

pub const CONE_DIRECTION: Formula<Cone> = Formula {
    library: particles::cone_direction,
    mistakes: &[(
        "even-angle",
        "Choosing the angle evenly crowds the cone's axis",
        mistakes::even_angle,
    )],
    exercise: Some(("my-cone-direction", exercises::cone_direction::cone_direction)),
};

pub const ADVANCE_PARTICLE: Formula<Advance> = Formula {
    library: particles::advance_particle,
    mistakes: &[
        (
            "life-in-frames",
            "Counting life in frames makes the plume depend on the frame rate",
            mistakes::life_in_frames,
        ),
        (
            "stored-derivative",
            "Storing the derivative as the state throws the state away",
            mistakes::stored_derivative,
        ),
    ],
    exercise: Some(("my-advance-particle", exercises::advance_particle::advance_particle)),
};

pub const NEIGHBOUR_PAIRS: Formula<Pairs> = Formula {
    library: grid::neighbour_pairs,
    mistakes: &[(
        "own-cell",
        "Searching one cell misses every pair that crosses a wall",
        mistakes::own_cell,
    )],
    exercise: Some(("my-neighbour-pairs", exercises::neighbour_pairs::neighbour_pairs)),
};

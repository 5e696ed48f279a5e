//! Chapter 4's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::{self, Point2, Point3};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod tetrahedron_weights;
    pub mod weights_by_areas;
    pub mod weights_by_dots;
    pub mod winding_number;
}

type Flat = Point2<f32>;
type Spatial = Point3<f32>;
/// From a triangle, a point and a tolerance to whether the point is inside.
pub type ContainsWithin = fn([Spatial; 3], Spatial, f32) -> bool;
/// From `N` corners and a point to that point's weights.
pub type Weigh<P, const N: usize> = fn([P; N], P) -> Option<[f32; N]>;

pub const WEIGHTS_BY_AREAS: Formula<Weigh<Flat, 3>> = Formula {
    library: math::weights_by_areas,
    mistakes: &[(
        "unsigned-areas",
        "Without their signs, the weights go wrong once p is outside",
        mistakes::unsigned_areas,
    )],
    exercise: Some(("my-weights-by-areas", exercises::weights_by_areas::weights_by_areas)),
};

pub const TRIANGLE_CONTAINS: Formula<fn([Flat; 3], Flat) -> bool> = Formula {
    library: math::triangle_contains,
    mistakes: &[(
        "parallelogram",
        "Keeping s and t from 0 to 1 lets in twice the area",
        mistakes::parallelogram,
    )],
    exercise: None,
};

pub const WEIGHTS_BY_DOTS: Formula<Weigh<Spatial, 3>> = Formula {
    library: math::weights_by_dots,
    mistakes: &[(
        "edge-by-edge",
        "Projecting on each edge alone works only at a right angle",
        mistakes::edge_by_edge,
    )],
    exercise: Some(("my-weights-by-dots", exercises::weights_by_dots::weights_by_dots)),
};

pub const TRIANGLE_CONTAINS_3D: Formula<ContainsWithin> = Formula {
    library: math::triangle_contains_3d,
    mistakes: &[(
        "shadow-only",
        "The weights alone accept a point at any height over the triangle",
        mistakes::shadow_only,
    )],
    exercise: None,
};

pub const WINDING_NUMBER: Formula<fn(&[Flat], Flat) -> i32> = Formula {
    library: math::winding_number,
    mistakes: &[(
        "corner-twice",
        "A ray through a corner counts both its edges, and leaves a streak",
        mistakes::corner_twice,
    )],
    exercise: Some(("my-winding-number", exercises::winding_number::winding_number)),
};

pub const TETRAHEDRON_WEIGHTS: Formula<Weigh<Spatial, 4>> = Formula {
    library: math::tetrahedron_weights,
    mistakes: &[],
    exercise: Some(("my-tetrahedron-weights", exercises::tetrahedron_weights::tetrahedron_weights)),
};

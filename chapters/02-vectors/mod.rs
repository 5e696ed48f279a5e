//! Chapter 2's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::line::{self, Extent};
use rasterbook::math::{self, Point3, Vector3, basis};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod basis_coordinates;
    pub mod cross_product;
    pub mod nearest_on_line;
    pub mod split_along;
}

type Vector = Vector3<f32>;
pub type Splitter = fn(Vector, Vector) -> Option<[Vector; 2]>;
pub type Solver = fn([Vector; 3], Vector) -> Option<[f32; 3]>;
pub type Nearest = fn(Extent, [Point3<f32>; 2], Point3<f32>) -> Point3<f32>;

pub const SPLIT_ALONG: Formula<Splitter> = Formula {
    library: math::split_along,
    mistakes: &[(
        "unit-assumed",
        "Projecting on an axis that is not of length 1 multiplies by its length twice",
        mistakes::unit_assumed,
    )],
    exercise: Some(("my-split-along", exercises::split_along::split_along)),
};

pub const CROSS_PRODUCT: Formula<fn(Vector, Vector) -> Vector> = Formula {
    library: math::cross,
    mistakes: &[(
        "middle-sign",
        "With its y reversed, the cross product has the right length and is not perpendicular",
        mistakes::middle_sign,
    )],
    exercise: Some(("my-cross-product", exercises::cross_product::cross_product)),
};

pub const SPAN_DIMENSION: Formula<fn(&[Vector]) -> usize> = Formula {
    library: basis::dimension,
    mistakes: &[(
        "not-parallel",
        "Three vectors can lie in one plane although no two are parallel",
        mistakes::not_parallel,
    )],
    exercise: None,
};

pub const BASIS_COORDINATES: Formula<Solver> = Formula {
    library: basis::coordinates,
    mistakes: &[(
        "projected-coordinates",
        "Projections are coordinates only if the axes are perpendicular",
        mistakes::projected_coordinates,
    )],
    exercise: Some(("my-basis-coordinates", exercises::basis_coordinates::basis_coordinates)),
};

pub const NEAREST_ON_LINE: Formula<Nearest> = Formula {
    library: line::nearest_point,
    mistakes: &[(
        "endless",
        "Without clamping t, a segment behaves as the whole line",
        mistakes::endless,
    )],
    exercise: Some(("my-nearest-on-line", exercises::nearest_on_line::nearest_on_line)),
};

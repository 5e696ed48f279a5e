//! Chapter 15's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::euler::{self, Order};
use rasterbook::math::quaternion::{self, Quaternion, UnitQuaternion};
use rasterbook::math::{Matrix3, Vector3};

pub mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod hamilton_product;
    pub mod quaternion_of_matrix;
    pub mod shortest_turn;
    pub mod steady_slerp;
}

pub type Turn = UnitQuaternion<f32>;
pub type ReadAngles = fn(Order, &Matrix3<f32>) -> [f32; 3];
pub type Product = fn(Quaternion<f32>, Quaternion<f32>) -> Quaternion<f32>;
pub type Between = fn(Vector3<f32>, Vector3<f32>) -> Turn;

pub const EULER_ANGLES: Formula<ReadAngles> = Formula {
    library: euler::from_matrix,
    mistakes: &[(
        "separate-angles",
        "In gimbal lock, α and γ found separately are both rounding error",
        mistakes::separate_angles,
    )],
    exercise: None,
};

pub const PRODUCT: Formula<Product> = Formula {
    library: quaternion::product,
    mistakes: &[(
        "swapped-product",
        "With the cross product backwards, turns happen in the wrong order",
        mistakes::swapped_product,
    )],
    exercise: Some(("my-hamilton-product", exercises::hamilton_product::hamilton_product)),
};

pub const AXIS_ANGLE: Formula<fn(Vector3<f32>, f32) -> Turn> = Formula {
    library: quaternion::from_axis_angle,
    mistakes: &[(
        "full-angle",
        "Without the half angle, everything turns twice as far",
        mistakes::full_angle,
    )],
    exercise: None,
};

pub const BETWEEN: Formula<Between> = Formula {
    library: quaternion::between,
    mistakes: &[],
    exercise: Some(("my-shortest-turn", exercises::shortest_turn::shortest_turn)),
};

pub const FROM_MATRIX: Formula<fn(&Matrix3<f32>) -> Turn> = Formula {
    library: quaternion::from_matrix,
    mistakes: &[(
        "trace-only",
        "Always dividing by w loses the axis of a half turn",
        mistakes::trace_only,
    )],
    exercise: Some((
        "my-quaternion-of-matrix",
        exercises::quaternion_of_matrix::quaternion_of_matrix,
    )),
};

pub const SLERP: Formula<fn(Turn, Turn, f32) -> Turn> = Formula {
    library: quaternion::slerp,
    mistakes: &[(
        "long-way",
        "Without a choice between b and −b, slerp may go the long way round",
        mistakes::long_way,
    )],
    exercise: Some(("my-steady-slerp", exercises::steady_slerp::steady_slerp)),
};

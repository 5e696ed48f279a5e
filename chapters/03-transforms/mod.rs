//! Chapter 3's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::{self, Matrix3, Matrix4, Point3, Vector3};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod about_pivot;
    pub mod affine_inverse;
    pub mod rotation_2d;
    pub mod scaling_along;
}

type Transform = Matrix4<f32>;

pub const ROTATION_2D: Formula<fn(f32) -> Matrix3<f32>> = Formula {
    library: math::rotation_2d,
    mistakes: &[(
        "rows-for-columns",
        "With the axes' images in its rows, a rotation turns backwards",
        mistakes::rows_for_columns,
    )],
    exercise: Some(("my-rotation-2d", exercises::rotation_2d::rotation_2d)),
};

pub const SCALING_ALONG: Formula<fn(Vector3<f32>, f32) -> Transform> = Formula {
    library: math::scaling_along,
    mistakes: &[],
    exercise: Some(("my-scaling-along", exercises::scaling_along::scaling_along)),
};

pub const IN_ORDER: Formula<fn(&[Transform]) -> Transform> = Formula {
    library: math::in_order,
    mistakes: &[(
        "left-to-right",
        "Multiplying in reading order takes the last step first",
        mistakes::left_to_right,
    )],
    exercise: None,
};

pub const ABOUT_PIVOT: Formula<fn(Point3<f32>, &Transform) -> Transform> = Formula {
    library: math::about_pivot,
    mistakes: &[(
        "pivot-backwards",
        "With the two moves swapped, the fixed point is opposite the pivot",
        mistakes::pivot_backwards,
    )],
    exercise: Some(("my-about-pivot", exercises::about_pivot::about_pivot)),
};

pub const AFFINE_INVERSE: Formula<fn(&Transform) -> Option<Transform>> = Formula {
    library: math::affine_inverse,
    mistakes: &[(
        "always-transpose",
        "The transpose undoes only perpendicular axes of length 1",
        mistakes::always_transpose,
    )],
    exercise: Some(("my-affine-inverse", exercises::affine_inverse::affine_inverse)),
};

pub const NORMAL_MATRIX: Formula<fn(&Transform) -> Matrix3<f32>> = Formula {
    library: math::normal_matrix,
    mistakes: &[(
        "normals-as-vectors",
        "Stretched with the surface, normals lean over and the light slips",
        mistakes::normals_as_vectors,
    )],
    exercise: None,
};

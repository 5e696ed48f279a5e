//! Chapter 6's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::prelude::*;
use rasterbook::render::{CameraError, camera};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod camera_axes;
    pub mod perspective_matrix;
    pub mod unproject;
    pub mod viewport;
}

pub type Axes =
    fn(Point3<f32>, Point3<f32>, Vector3<f32>) -> Result<[Vector3<f32>; 3], CameraError>;
pub type View = fn(Point3<f32>, [Vector3<f32>; 3]) -> Matrix4<f32>;
pub type Projection = fn(f32, f32, f32, f32) -> Matrix4<f32>;
pub type Viewport = fn(Point2<f32>, Size) -> Point2<f32>;
pub type Unproject = fn(&Matrix4<f32>, Size, Point2<f32>, f32) -> Option<Point3<f32>>;

pub const CAMERA_AXES: Formula<Axes> = Formula {
    library: camera::camera_axes,
    mistakes: &[(
        "short-axes",
        "Unless up × n is scaled to length 1, the picture shrinks as the camera tilts",
        mistakes::short_axes,
    )],
    exercise: Some(("my-camera-axes", exercises::camera_axes::camera_axes)),
};

pub const VIEW_MATRIX: Formula<View> = Formula {
    library: camera::view_matrix,
    mistakes: &[(
        "untransposed",
        "With the axes as columns the camera turns the wrong way: up, when it should look down",
        mistakes::untransposed,
    )],
    exercise: None,
};

pub const PERSPECTIVE_MATRIX: Formula<Projection> = Formula {
    library: camera::perspective,
    mistakes: &[
        (
            "flat-depth",
            "A third row of (0, 0, 1, 0) gives everything one depth, so the first drawn wins",
            mistakes::flat_depth,
        ),
        (
            "no-aspect",
            "Leaving out the aspect stretches a square view over a wide picture",
            mistakes::no_aspect,
        ),
    ],
    exercise: Some(("my-perspective-matrix", exercises::perspective_matrix::perspective_matrix)),
};

pub const VIEWPORT: Formula<Viewport> = Formula {
    library: camera::viewport,
    mistakes: &[(
        "rows-upwards",
        "Rows are counted from the top, so y must be turned over",
        mistakes::rows_upwards,
    )],
    exercise: Some(("my-viewport", exercises::viewport::viewport)),
};

pub const UNPROJECT: Formula<Unproject> = Formula {
    library: camera::unproject,
    mistakes: &[],
    exercise: Some(("my-unproject", exercises::unproject::unproject)),
};

//! Chapter 9's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::prelude::*;
use rasterbook::render::raster::{self, ScreenPoint};
use rasterbook::render::samples;

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod covers_pixel;
    pub mod depth_at_pixel;
    pub mod faces_eye;
    pub mod resolve_samples;
}

pub type Covers = fn([ScreenPoint; 3], [i32; 2]) -> bool;
pub type DepthAt = fn([ScreenPoint; 3], [i32; 2]) -> f32;
pub type Facing = fn([Point3<f32>; 3], Point3<f32>) -> bool;

pub const COVERS: Formula<Covers> = Formula {
    library: raster::covers,
    mistakes: &[
        (
            "closed-edges",
            "Keeping every centre on an edge draws shared edges twice",
            mistakes::closed_edges,
        ),
        ("open-edges", "Keeping no centre on an edge leaves cracks", mistakes::open_edges),
    ],
    exercise: Some(("my-covers-pixel", exercises::covers_pixel::covers_pixel)),
};

pub const FACES_EYE: Formula<Facing> = Formula {
    library: raster::faces_eye,
    mistakes: &[(
        "one-view-direction",
        "One view direction for all triangles culls sides that we can see",
        mistakes::one_view_direction,
    )],
    exercise: Some(("my-faces-eye", exercises::faces_eye::faces_eye)),
};

pub const DEPTH_AT: Formula<DepthAt> = Formula {
    library: raster::depth_at,
    mistakes: &[(
        "one-depth",
        "One depth for a whole triangle cannot show triangles that cross",
        mistakes::one_depth,
    )],
    exercise: Some(("my-depth-at-pixel", exercises::depth_at_pixel::depth_at_pixel)),
};

pub const RESOLVE: Formula<fn(&[Rgb]) -> Rgb> = Formula {
    library: samples::resolve,
    mistakes: &[("srgb-mean", "Averaging sRGB levels darkens every edge", mistakes::srgb_mean)],
    exercise: Some(("my-resolve-samples", exercises::resolve_samples::resolve_samples)),
};

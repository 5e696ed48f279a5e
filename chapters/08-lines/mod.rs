//! Chapter 8's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::render::lines::{self, Line};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod box_coverage;
    pub mod bresenham;
    pub mod gaussian_coverage;
    pub mod point_sample;
}

pub type Coverage = fn(&Line, [i32; 2]) -> f32;
pub type Stepper = fn([i32; 2], [i32; 2]) -> Vec<[i32; 2]>;

pub const POINT_SAMPLE: Formula<Coverage> = Formula {
    library: lines::point_sample,
    mistakes: &[(
        "corner-sample",
        "Sampling a pixel's corner moves the line half a pixel",
        mistakes::corner_sample,
    )],
    exercise: Some(("my-point-sample", exercises::point_sample::point_sample)),
};

pub const BRESENHAM: Formula<Stepper> = Formula {
    library: lines::bresenham,
    mistakes: &[
        (
            "always-along-x",
            "Stepping along x alone breaks a steep line into dots",
            mistakes::always_along_x,
        ),
        (
            "late-step",
            "Waiting for a whole pixel of error leaves the pixels to one side",
            mistakes::late_step,
        ),
    ],
    exercise: Some(("my-bresenham", exercises::bresenham::bresenham)),
};

pub const BOX_COVERAGE: Formula<Coverage> = Formula {
    library: lines::box_coverage,
    mistakes: &[(
        "upright-width",
        "Measuring the width along an axis thins slanting lines",
        mistakes::upright_width,
    )],
    exercise: Some(("my-box-coverage", exercises::box_coverage::box_coverage)),
};

pub const GAUSSIAN_COVERAGE: Formula<Coverage> = Formula {
    library: lines::gaussian_coverage,
    mistakes: &[(
        "bell-height",
        "Reading the bell's height, not its integral, ignores the width",
        mistakes::bell_height,
    )],
    exercise: Some(("my-gaussian-coverage", exercises::gaussian_coverage::gaussian_coverage)),
};

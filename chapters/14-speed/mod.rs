//! Chapter 14's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::fast;
use rasterbook::render::raster::Edge;
use rasterbook::render::tiled;

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod edge_rise;
    pub mod fast_exp2;
    pub mod may_touch;
}

pub type MayTouch = fn(&[Edge; 3], [i32; 2], i32) -> bool;

pub const RISE: Formula<fn(i32, i32, i32) -> i32> = Formula {
    library: tiled::rise,
    mistakes: &[(
        "far-corner",
        "The opposite corner is not always the best, so blocks along some edges are lost",
        mistakes::far_corner,
    )],
    exercise: Some(("my-edge-rise", exercises::edge_rise::edge_rise)),
};

pub const MAY_TOUCH: Formula<MayTouch> = Formula {
    library: tiled::may_touch,
    mistakes: &[(
        "any-corner-inside",
        "A thin triangle can cross a tile and miss all four of its corners",
        mistakes::any_corner_inside,
    )],
    exercise: Some(("my-may-touch", exercises::may_touch::may_touch)),
};

pub const EXP2: Formula<fn(f32) -> f32> = Formula {
    library: fast::exp2,
    mistakes: &[("plain-series", "A power series is good only near zero", mistakes::plain_series)],
    exercise: Some(("my-fast-exp2", exercises::fast_exp2::fast_exp2)),
};

//! Chapter 13's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::prelude::*;
use rasterbook::render::{environment, relief, shadow};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod bump_normal;
    pub mod lit_share;
    pub mod panorama_uv;
    pub mod triangle_tangents;
}

pub type Tangents = fn([Point3<f32>; 3], [Vector2<f32>; 3]) -> [Vector3<f32>; 2];
pub type LitShare = fn([f32; 4], f32, f32, f32) -> f32;

pub const BUMP_NORMAL: Formula<fn(Vector2<f32>) -> Vector3<f32>> = Formula {
    library: relief::bump_normal,
    mistakes: &[(
        "uphill-normal",
        "Leaning the normal uphill turns bumps into dents",
        mistakes::uphill_normal,
    )],
    exercise: Some(("my-bump-normal", exercises::bump_normal::bump_normal)),
};

pub const TANGENTS: Formula<Tangents> = Formula {
    library: relief::tangents,
    mistakes: &[(
        "first-side",
        "A side of the triangle is not the way that u runs (see the preset 'tangents')",
        mistakes::first_side,
    )],
    exercise: Some(("my-triangle-tangents", exercises::triangle_tangents::triangle_tangents)),
};

pub const PANORAMA_UV: Formula<fn(Vector3<f32>) -> Vector2<f32>> = Formula {
    library: environment::panorama_uv,
    mistakes: &[(
        "half-turn",
        "atan(x / z) cannot tell ahead from behind, so the sky has two halves alike",
        mistakes::half_turn,
    )],
    exercise: Some(("my-panorama-uv", exercises::panorama_uv::panorama_uv)),
};

pub const LIT_SHARE: Formula<LitShare> = Formula {
    library: shadow::lit_share,
    mistakes: &[(
        "mixed-depths",
        "Interpolating depths before the test leaves the steps in a shadow’s edge",
        mistakes::mixed_depths,
    )],
    exercise: Some(("my-lit-share", exercises::lit_share::lit_share)),
};

//! Chapter 12's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::math::Vector2;
use rasterbook::render::mapping::{self, Mender, Projector};
use rasterbook::render::{Rgb, Size, texture, weights};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod bilinear_sample;
    pub mod mend_seam;
    pub mod perspective_shares;
    pub mod spherical_uv;
}

pub type Corrector = fn([f32; 3], [f32; 3]) -> Option<[f32; 3]>;
pub type Magnifier = fn(&dyn Fn(i32, i32) -> Rgb, Size, Vector2<f32>) -> Rgb;
pub type Footprint = fn([f32; 2], [f32; 2], Size) -> f32;

pub const PERSPECTIVE_SHARES: Formula<Corrector> = Formula {
    library: weights::perspective_shares,
    mistakes: &[
        (
            "affine",
            "Using the screen's shares folds the picture along each diagonal",
            mistakes::affine,
        ),
        (
            "times-w",
            "Multiplying by w, not dividing, makes the far squares the large ones",
            mistakes::times_w,
        ),
    ],
    exercise: Some(("my-perspective-shares", exercises::perspective_shares::perspective_shares)),
};

pub const SPHERICAL: Formula<Projector> = Formula {
    library: mapping::spherical,
    mistakes: &[(
        "half-turn",
        "atan(x/z) cannot tell back from front, so the ball wears half the picture twice",
        mistakes::half_turn,
    )],
    exercise: Some(("my-spherical-uv", exercises::spherical_uv::spherical_uv)),
};

pub const MEND_SEAM: Formula<Mender> = Formula {
    library: mapping::mend_seam,
    mistakes: &[(
        "open-seam",
        "Triangles that cross the seam run through the whole picture backwards",
        mistakes::open_seam,
    )],
    exercise: Some(("my-mend-seam", exercises::mend_seam::mend_seam)),
};

pub const BILINEAR: Formula<Magnifier> = Formula {
    library: texture::bilinear,
    mistakes: &[(
        "corner-texels",
        "Forgetting the half moves the bilinear picture half a texel down and left",
        mistakes::corner_texels,
    )],
    exercise: Some(("my-bilinear-sample", exercises::bilinear_sample::bilinear_sample)),
};

pub const FOOTPRINT: Formula<Footprint> = Formula {
    library: texture::footprint,
    mistakes: &[(
        "width-only",
        "Choosing the level by a pixel's width alone brings the moiré back",
        mistakes::width_only,
    )],
    exercise: None,
};

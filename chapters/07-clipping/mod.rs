//! Chapter 7's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::prelude::*;
use rasterbook::render::clip::{self, ClipVertex, Fate, Plane, Volume};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod cut_edge;
    pub mod liang_barsky;
    pub mod outcode_triage;
    pub mod sutherland_hodgman;
}

/// A corner that carries a texture coordinate.
pub type Textured = ClipVertex<Vector2<f32>>;

pub type Triage = fn(&Volume, &[Vector4<f32>]) -> Fate;
pub type ClipLine = fn(&Volume, [Vector4<f32>; 2]) -> Option<[f64; 2]>;
pub type CutEdge = fn(&Plane, &Textured, &Textured) -> Textured;
pub type Walk = fn(
    &[Textured],
    &dyn Fn(&Textured) -> bool,
    &dyn Fn(&Textured, &Textured) -> Textured,
) -> Vec<Textured>;
pub type ClipPolygon = fn(&Volume, &[Textured]) -> Vec<Textured>;

pub const OUTCODE_TRIAGE: Formula<Triage> = Formula {
    library: clip::triage,
    mistakes: &[(
        "all-outside",
        "Every corner may be out of sight while the middle is in it, so large triangles vanish",
        mistakes::all_outside,
    )],
    exercise: Some(("my-outcode-triage", exercises::outcode_triage::outcode_triage)),
};

pub const LIANG_BARSKY: Formula<ClipLine> = Formula {
    library: clip::liang_barsky,
    mistakes: &[],
    exercise: Some(("my-liang-barsky", exercises::liang_barsky::liang_barsky)),
};

pub const SUTHERLAND_HODGMAN: Formula<Walk> = Formula {
    library: clip::sutherland_hodgman,
    mistakes: &[(
        "open-loop",
        "Without the edge from the last corner back to the first, wedges go missing",
        mistakes::open_loop,
    )],
    exercise: Some(("my-sutherland-hodgman", exercises::sutherland_hodgman::sutherland_hodgman)),
};

pub const CUT_EDGE: Formula<CutEdge> = Formula {
    library: clip::cut_edge,
    mistakes: &[
        (
            "screen-fraction",
            "A fraction measured on the screen is not the fraction along the edge, so textures warp",
            mistakes::screen_fraction,
        ),
        (
            "one-way",
            "a + t (b − a) rounds differently from each end, so neighbours disagree: see `seams`",
            mistakes::one_way,
        ),
    ],
    exercise: Some(("my-cut-edge", exercises::cut_edge::cut_edge)),
};

pub const CLIP_POLYGON: Formula<ClipPolygon> = Formula {
    library: clip::clip_vertices,
    mistakes: &[(
        "divide-first",
        "Dividing by w before clipping sends edges from behind the eye the wrong way",
        mistakes::divide_first,
    )],
    exercise: None,
};

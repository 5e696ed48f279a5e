//! Chapter 11's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::render::shading::{self, Corners, LightAt};
use rasterbook::render::{Rgb, Vertex, twist};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod flat_shade;
    pub mod gouraud_shade;
    pub mod phong_shade;
    pub mod twist_vertex;
}

pub type Method = fn(Corners, [f32; 3], LightAt) -> Rgb;
pub type Twist = fn(Vertex, f32) -> Vertex;

pub const FLAT: Formula<Method> = Formula {
    library: shading::flat,
    mistakes: &[(
        "inward-normal",
        "Crossing the sides in the wrong order lights each flat face from inside",
        mistakes::inward_normal,
    )],
    exercise: Some(("my-flat-shade", exercises::flat_shade::flat_shade)),
};

pub const GOURAUD: Formula<Method> = Formula {
    library: shading::gouraud,
    mistakes: &[(
        "face-normals",
        "Giving the corners their face's normal leaves Gouraud shading faceted",
        mistakes::face_normals,
    )],
    exercise: Some(("my-gouraud-shade", exercises::gouraud_shade::gouraud_shade)),
};

pub const PHONG: Formula<Method> = Formula {
    library: shading::phong,
    mistakes: &[(
        "short-normal",
        "A mixed normal is too short, so Phong's highlight fades between the vertices",
        mistakes::short_normal,
    )],
    exercise: Some(("my-phong-shade", exercises::phong_shade::phong_shade)),
};

pub const TWIST: Formula<Twist> = Formula {
    library: twist,
    mistakes: &[
        (
            "stale-normal",
            "A vertex function that moves only the position drags the old light along",
            mistakes::stale_normal,
        ),
        (
            "turned-normal",
            "Turning the normal without tipping it smears the column's highlights, or loses them",
            mistakes::turned_normal,
        ),
    ],
    exercise: Some(("my-twist-vertex", exercises::twist_vertex::twist_vertex)),
};

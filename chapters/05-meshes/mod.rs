//! Chapter 5's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::geometry::{self, Edge, TopologyError, Welded};
use rasterbook::prelude::*;

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod corner_normals;
    pub mod edges_around;
    pub mod flip_edge;
    pub mod unique_edges;
}

pub type Wireframe = fn(&[[u32; 3]]) -> Vec<[u32; 2]>;
pub type Walk = fn(&[Edge], u32, u32) -> Vec<u32>;
pub type Flip = fn(&mut [Edge], u32) -> Result<(), TopologyError>;
pub type Normals = fn(&[Point3<f32>], &[[u32; 3]], f32) -> Vec<[Vector3<f32>; 3]>;

pub const UNIQUE_EDGES: Formula<Wireframe> = Formula {
    library: geometry::unique_edges,
    mistakes: &[(
        "rising-only",
        "Keeping only the sides that run to a higher index loses edges of the boundary",
        mistakes::rising_only,
    )],
    exercise: Some(("my-unique-edges", exercises::unique_edges::unique_edges)),
};

pub const WELD: Formula<fn(&Mesh) -> Welded> = Formula {
    library: geometry::weld,
    mistakes: &[(
        "signed-zero",
        "Comparing bits tells 0 from −0, and leaves a hole at each pole of the globe",
        mistakes::signed_zero,
    )],
    exercise: None,
};

pub const EDGES_AROUND: Formula<Walk> = Formula {
    library: geometry::edges_around,
    mistakes: &[(
        "always-left",
        "Taking the left wing whichever way the edge points goes round a face, not the vertex",
        mistakes::always_left,
    )],
    exercise: Some(("my-edges-around", exercises::edges_around::edges_around)),
};

pub const FLIP_EDGE: Formula<Flip> = Formula {
    library: geometry::flip_edge,
    mistakes: &[(
        "stale-wings",
        "Rewriting only the flipped edge leaves the four round it pointing at the old faces",
        mistakes::stale_wings,
    )],
    exercise: Some(("my-flip-edge", exercises::flip_edge::flip_edge)),
};

pub const CORNER_NORMALS: Formula<Normals> = Formula {
    library: geometry::corner_normals,
    mistakes: &[(
        "plain-mean",
        "Counting every triangle alike tilts a normal towards the face that is cut in two",
        mistakes::plain_mean,
    )],
    exercise: Some(("my-corner-normals", exercises::corner_normals::corner_normals)),
};

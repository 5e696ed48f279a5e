//! What turns the renderer into an application's engine: a clock, input, the life cycle of the
//! things in a game, scenes with their graph and their file, and the resource manager.

mod body_file;
mod button;
mod cast;
mod clock;
mod culling;
mod experiment;
mod framing;
mod graph;
mod loader;
mod performance;
mod props;
mod resources;
mod scene;
mod scene_file;
mod smoothing;
mod strokes;

pub use button::Button;
pub use cast::{Actor, Actors, Cast, step_cast};
pub use clock::{Clock, steps_due};
pub use culling::{box_outside, frustum_planes};
pub use experiment::Experiment;
pub use framing::{BACKGROUND, Viewpoint, studio_lights};
pub use graph::{Culled, Graph, GraphError, Node, NodeId, world_transform};
pub use performance::Performance;
pub use props::{body_color, marked_mesh, stage_lights, tiled_floor};
pub use resources::{
    Listing, Maker, Mask, Opacity, Paint, Pending, Resource, Resources, SharedModel, SharedPart,
    next_to_evict,
};
pub use scene::{Object, Scene};
pub use smoothing::{Interpolated, easing_share};
pub use strokes::Strokes;

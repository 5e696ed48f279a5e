//! What turns the renderer into an application's engine: a clock, scenes, and the scene file.

mod clock;
mod framing;
mod loader;
mod scene;
mod scene_file;

pub use clock::Clock;
pub use framing::{BACKGROUND, Viewpoint, studio_lights};
pub use scene::{Object, Scene};

//! The demo runner and the `rasterbook` command.
//!
//! A demo holds only its own subject. It implements [`Demo`], or is a closure given to [`show`],
//! and the runner supplies the rest: a window, a panel, a camera to orbit, a clock, and capture to
//! a file.
//!
//! ```no_run
//! use rasterbook::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     let cube = shapes::cube();
//!     rasterbook::app::show("A cube", move |stage| {
//!         let mut frame = stage.frame();
//!         let turn = rotation(Vector3::new(1.0, 1.0, 0.0), stage.time);
//!         frame.draw(&cube, Material::matte(Rgb::new(0.9, 0.4, 0.1))).at(turn);
//!         stage.render(&frame)
//!     })
//! }
//! ```
//!
//! The [`Runner`] is a function from input and elapsed time to pixels. The window, headless
//! capture and the web site's canvas are thin hosts round it.

pub mod assets;
mod bench;
mod capture;
mod cli;
mod control;
mod demo;
mod gallery;
mod info;
mod inspector;
mod keys;
mod launch;
mod map_viewer;
mod orbit;
mod overlay;
mod paint;
mod panel;
mod path;
mod pointer;
mod render;
mod runner;
mod series;
mod session;
mod simulate;
mod sketch;
mod stage;
mod terminal;
mod viewer;
mod window;

pub use cli::{main, run_chapter, show};
pub use control::Control;
pub use demo::{Chapter, Demo, Preset};
pub use runner::{Input, Requests, Runner};
pub use sketch::{Place, Sketch, ink};
pub use stage::{Plot, Stage};

/// The input events that a [`Runner`] takes are this crate's.
pub use egui;

/// Any error that stops a demo or a command.
pub type Error = Box<dyn std::error::Error + Send + Sync>;

/// A result with any [`Error`].
pub type Result<T = ()> = std::result::Result<T, Error>;

/// Real seconds since it was first read. Unlike the standard library's clock, it works in a web page too.
pub fn stopwatch() -> f64 {
    use {std::sync::LazyLock, web_time::Instant};
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

/// A fault in how a command was called, rather than in a file that it was given.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

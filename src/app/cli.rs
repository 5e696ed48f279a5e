//! The command line: its arguments, and the ways into the program.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand, value_parser};

use super::bench::bench;
use super::info::info;
use super::path::{Algorithm, path};
use super::render::{inspect, render};
use super::session::Session;
use super::simulate::simulate;
use super::{Chapter, Demo, Result, Stage, Usage, launch};
use crate::render::{Diagnostic, InstructionSet, Pipeline, RendererOptions, Size};

/// The most frames in an animation or a benchmark: nearly an hour at 30 a second.
pub(super) const MAX_FRAMES: i64 = 100_000;

/// Learn graphics from code. Without a command, opens the gallery of chapters.
#[derive(Parser)]
#[command(name = "rasterbook", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    /// List the chapters
    List,
    /// Run a chapter's demo
    Run {
        /// Its id or number, as `list` gives them
        chapter: String,
        #[command(flatten)]
        demo: DemoArgs,
    },
    /// Open a scene (.toml), a model (.obj), motion capture (.bvh) or a grid map (.map), and reload it when it is saved
    View {
        /// The scene, model, motion or map
        file: PathBuf,
        #[command(flatten)]
        demo: DemoArgs,
    },
    /// Draw a scene (.toml), a model (.obj) or motion capture (.bvh) into a file
    Render {
        /// The scene, model or motion
        file: PathBuf,
        /// Where to write: .png or .gif; `%04d` in the name writes a file for each frame
        #[arg(long, short, value_name = "IMAGE")]
        out: PathBuf,
        /// The first frame; the camera turns 0.25° a frame, or motion capture and bodies move on by 1/30 s
        #[arg(long, value_name = "K", default_value_t = 0)]
        frame: u32,
        /// How many frames to write
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
        frames: u32,
    },
    /// Print what is in a model (.obj): its triangles, area, bounds, materials, textures and warnings
    Info {
        /// The model
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print how one pixel of a scene (.toml), a model (.obj) or motion capture (.bvh) got its colour
    Inspect {
        /// The scene, model or motion
        file: PathBuf,
        /// Its column and row, from 0,0 at the top left
        #[arg(long, value_name = "X,Y", value_parser = pixel, allow_hyphen_values = true)]
        pixel: [u32; 2],
        /// The frame; the camera turns 0.25° a frame, or motion capture and bodies move on by 1/30 s
        #[arg(long, value_name = "K", default_value_t = 0)]
        frame: u32,
    },
    /// Time the frames of a scene or of a chapter's demo, and print the result as JSON
    Bench {
        /// The scene, model or motion, or a chapter's id
        scene: PathBuf,
        /// Start a chapter's demo from a preset
        #[arg(long, value_name = "NAME")]
        preset: Option<String>,
        /// How many frames to time
        #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
        frames: u32,
        /// Where to write the last frame
        #[arg(long, short, value_name = "IMAGE")]
        out: Option<PathBuf>,
    },
    /// Step a scene's bodies without drawing them, and print the time of a step as JSON
    Simulate {
        /// The scene
        scene: PathBuf,
        /// How many steps to take; a second has 60, unless the scene sets a `rate`
        #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u32).range(0..=100_000_000))]
        steps: u32,
        /// Where to write each body's position, orientation, velocity and spin
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
        /// Write them at steps 0, K, 2K and so on
        #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
        every: u32,
    },
    /// Find a route for each query of a scenario (.scen) on a grid map (.map), and print its length
    Path {
        /// The map
        map: PathBuf,
        /// The queries; the map that they name is passed over
        scenario: PathBuf,
        /// How to search
        #[arg(long, value_enum, default_value = "jps")]
        algorithm: Algorithm,
        /// Print the lengths and the times as JSON
        #[arg(long)]
        json: bool,
    },
}

/// The options of everything that draws.
#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub(super) struct Common {
    /// The picture's size, up to 16384 a side [default: the scene's, or 1280x720]
    #[arg(long, global = true, value_name = "WxH")]
    pub size: Option<Size>,
    /// How many threads draw and simulate [default: one for each core]
    #[arg(long, global = true, value_name = "T", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// The widest vector instructions to use: baseline, sse4.2, avx2 or avx512
    #[arg(long, global = true, value_name = "LEVEL")]
    simd: Option<InstructionSet>,
    /// The loop that draws
    #[arg(long, global = true, value_enum, default_value_t)]
    pipeline: Pipeline,
    /// Draw this in place of the colours of 3D pictures
    #[arg(long, global = true, value_enum, value_name = "VIEW")]
    pub show: Option<Diagnostic>,
    /// Take z to be up, as CAD programs and some exporters do
    #[arg(long, global = true)]
    pub z_up: bool,
    /// Enlarge the panel and all text, as a high-density screen needs: from 0.5 to 4
    #[arg(long, global = true, value_name = "FACTOR", default_value_t = 1.0, value_parser = interface_scale)]
    pub ui_scale: f32,
}

fn interface_scale(text: &str) -> std::result::Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.5..=4.0).contains(scale))
        .ok_or("give a number from 0.5 to 4")
}

fn pixel(text: &str) -> std::result::Result<[u32; 2], &'static str> {
    let read = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(read).ok_or("give a column and a row, like 640,360")
}

impl Common {
    /// Holds loading and simulation, as well as drawing, to the threads and instructions that were asked for.
    fn limit_program(&self) {
        self.simd.into_iter().for_each(InstructionSet::limit_program);
        if let Some(threads) = self.threads {
            // It fails only where the caller has set the threads up already.
            _ = rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global();
        }
    }

    pub fn renderer(&self) -> RendererOptions {
        let threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        RendererOptions { pipeline: self.pipeline, threads, simd: self.simd }
    }
}

/// The options of a demo.
#[derive(Args, Default)]
#[command(group = clap::ArgGroup::new("files").multiple(true))]
pub(super) struct DemoArgs {
    /// Set a control; `--set help` lists them
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
    /// Show this model (.obj) in place of the teapot
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Start from a preset
    #[arg(long, value_name = "NAME")]
    pub preset: Option<String>,
    /// Open no window, and write here: .png or .gif; `%04d` in the name writes a file for each frame
    #[arg(long, short, value_name = "FILE", group = "files")]
    pub out: Option<PathBuf>,
    /// Open no window, and write the plotted series here
    #[arg(long, value_name = "FILE", group = "files")]
    pub csv: Option<PathBuf>,
    /// How many frames to write, at 30 a second [default: 1, or 301 for --csv alone]
    #[arg(long, value_name = "N", requires = "files", value_parser = value_parser!(u32).range(1..=MAX_FRAMES))]
    pub frames: Option<u32>,
    /// Draw the panel into the file too
    #[arg(long, requires = "out")]
    pub panel: bool,
    /// Whether the window opens with the gallery beside the demo.
    #[arg(skip)]
    pub browsing: bool,
}

/// Shows this example in a window, or with --out writes it to a file.
#[derive(Parser)]
struct Example {
    #[command(flatten)]
    demo: DemoArgs,
    #[command(flatten)]
    common: Common,
}

/// The whole `rasterbook` command, over these chapters. The gallery opens at the one with the id `first`.
pub fn main(chapters: &'static [Chapter], first: &str) -> ExitCode {
    let Cli { command, common } = Cli::parse();
    common.limit_program();
    exit_code(match command {
        None => launch::gallery(chapters, first, &common),
        Some(Command::List) => launch::list(chapters),
        Some(Command::Run { chapter, demo }) => launch::run(chapters, &chapter, &demo, &common),
        Some(Command::View { file, demo }) => launch::view(&file, &demo, &common),
        Some(Command::Render { file, out, frame, frames }) => {
            render(&file, &out, frame, frames, &common)
        }
        Some(Command::Info { file, json }) => info(&file, json),
        Some(Command::Inspect { file, pixel, frame }) => inspect(&file, pixel, frame, &common),
        Some(Command::Bench { scene, preset, frames, out }) => {
            bench(chapters, &scene, preset.as_deref(), frames, out.as_deref(), &common)
        }
        Some(Command::Simulate { scene, steps, csv, every }) => {
            simulate(&scene, steps, every, csv.as_deref(), &common)
        }
        Some(Command::Path { map, scenario, algorithm, json }) => {
            path(&map, &scenario, algorithm, json)
        }
    })
}

/// The `main` of a chapter's example. It takes the options of `rasterbook run`.
pub fn run_chapter(chapter: &Chapter) -> ExitCode {
    run_example(|| Session::of(chapter))
}

/// The `main` of a demo that only draws. It takes the options of `rasterbook run`.
pub fn show(title: &str, draw: impl FnMut(&mut Stage) -> Result + 'static) -> ExitCode {
    struct Sketch<F>(F);
    impl<F: FnMut(&mut Stage) -> Result> Demo for Sketch<F> {
        fn draw(&mut self, stage: &mut Stage) -> Result {
            self.0(stage)
        }
    }
    run_example(|| Ok(Session::new("sketch", title, Box::new(Sketch(draw)))))
}

fn run_example(start: impl FnOnce() -> Result<Session>) -> ExitCode {
    let Example { demo, common } = Example::parse();
    common.limit_program();
    exit_code(launch::present(start, &[], &demo, &common))
}

/// Reports an error: 1 for bad input, and 2 for bad usage.
fn exit_code(outcome: Result) -> ExitCode {
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

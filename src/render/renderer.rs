//! The renderer: a pipeline, its threads, and the memory that it reuses from frame to frame.

use std::num::NonZeroUsize;

use super::history::History;
use super::shadow::ShadowMap;
use super::tiled::{Profile, Stopwatch, Tiled};
use super::{CameraError, Frame, Image, InstructionSet, Size, Target, plain};

/// Which loop draws the picture. Both give the same pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::ValueEnum))]
pub enum Pipeline {
    /// In tiles, with vector instructions and threads.
    #[default]
    Tiled,
    /// The textbook loop: one pixel at a time, on one thread.
    Plain,
}

/// How a [`Renderer`] works. The default is the fastest that the machine allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RendererOptions {
    /// The pipeline.
    pub pipeline: Pipeline,
    /// How many threads draw, or `None` for one on each core.
    pub threads: Option<NonZeroUsize>,
    /// The widest instruction set to use, or `None` for no limit.
    pub simd: Option<InstructionSet>,
}

/// Why a renderer could not start.
#[derive(Debug, thiserror::Error)]
pub enum RendererError {
    /// More than [`Renderer::MAX_THREADS`] were asked for.
    #[error("{0} threads are too many: the limit is {max}", max = Renderer::MAX_THREADS)]
    TooManyThreads(usize),
    /// The system would not start them.
    #[error("cannot start the drawing threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Draws [`Frame`]s. Keep one for as long as you draw, since it reuses its threads and memory.
pub struct Renderer {
    pipeline: Pipeline,
    threads: usize,
    instruction_set: InstructionSet,
    tiled: Tiled,
    shadow_maps: Vec<ShadowMap>,
}

impl Renderer {
    /// The most threads that a renderer will use.
    pub const MAX_THREADS: usize = 256;

    /// The tiled pipeline on every core, or on this thread alone if no other can be started.
    pub fn new() -> Self {
        Self::with(RendererOptions::default()).unwrap_or_else(|_| Self::serial())
    }

    fn serial() -> Self {
        let (instruction_set, level) = InstructionSet::widest(InstructionSet::Avx512);
        Self {
            pipeline: Pipeline::Tiled,
            threads: 1,
            instruction_set,
            tiled: Tiled::new(level, None),
            shadow_maps: Vec::new(),
        }
    }

    /// A renderer with the given pipeline, threads and instruction set.
    pub fn with(
        RendererOptions { pipeline, threads, simd }: RendererOptions,
    ) -> Result<Self, RendererError> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = threads.map_or(cores.min(Self::MAX_THREADS), usize::from);
        if threads > Self::MAX_THREADS {
            return Err(RendererError::TooManyThreads(threads));
        }
        let threads = if pipeline == Pipeline::Plain { 1 } else { threads };
        // The calling thread draws too, so the pool has one fewer.
        let helpers =
            (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads - 1).build());
        let (instruction_set, level) =
            InstructionSet::widest(simd.unwrap_or(InstructionSet::Avx512));
        Ok(Self {
            pipeline,
            threads,
            instruction_set,
            tiled: Tiled::new(level, helpers.transpose()?),
            shadow_maps: Vec::new(),
        })
    }

    /// Draws a frame into an [`Image`], or into a region of one. On an error nothing is drawn.
    pub fn render<'a>(
        &mut self,
        frame: &Frame,
        target: impl Into<Target<'a>>,
    ) -> Result<(), CameraError> {
        self.render_into(frame, target.into())
    }

    fn render_into(&mut self, frame: &Frame, target: Target) -> Result<(), CameraError> {
        match self.pipeline {
            Pipeline::Tiled => {
                self.tiled.render(frame, target, &mut self.shadow_maps, None).map(drop)
            }
            Pipeline::Plain => plain::render(frame, target),
        }
    }

    /// Draws a frame with the tiled pipeline, and says where the work went.
    pub fn profile(
        &mut self,
        frame: &Frame,
        target: Target,
        stopwatch: Stopwatch,
    ) -> Result<Profile, CameraError> {
        self.tiled.render(frame, target, &mut self.shadow_maps, Some(stopwatch))
    }

    /// The maps that a frame's shadow lights have in a picture of this size.
    pub fn shadow_maps(&mut self, frame: &Frame, size: Size) -> &[ShadowMap] {
        self.tiled.cast_shadows(frame, size, &mut self.shadow_maps);
        &self.shadow_maps
    }

    /// How pixel (x, y) of a picture of this size gets its colour. A frame without a background is
    /// taken to be drawn over black.
    pub fn history(
        &mut self,
        frame: &Frame,
        size: Size,
        x: u32,
        y: u32,
    ) -> Result<History, CameraError> {
        History::trace(frame, size, self.shadow_maps(frame, size), [x, y])
    }

    /// The pipeline in use.
    pub fn pipeline(&self) -> Pipeline {
        self.pipeline
    }

    /// The number of threads that draw.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The vector instructions that the tiled pipeline uses.
    pub fn instruction_set(&self) -> InstructionSet {
        self.instruction_set
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Frame<'_> {
    /// Draws this frame into a new image. To draw many, keep a [`Renderer`] instead.
    pub fn to_image(&self, size: Size) -> Result<Image, CameraError> {
        let mut image = Image::new(size);
        Renderer::new().render(self, &mut image)?;
        Ok(image)
    }
}

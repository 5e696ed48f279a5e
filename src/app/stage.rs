//! The stage: where a demo draws.

use super::Result;
use crate::engine::{BACKGROUND, studio_lights};
use crate::math::Point2;
use crate::render::{Camera, Frame, Image, Rect, Renderer, Size};

/// A graph on the panel.
#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    /// What it shows, with units.
    pub title: String,
    /// Each curve's name and its (x, y) points.
    pub curves: Vec<(String, Vec<[f64; 2]>)>,
}

/// A rectangle of the window, and the camera that it was drawn with.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub rect: Rect,
    pub size: Size,
    pub camera: Camera,
}

/// All that a demo showed in one frame, apart from its pixels.
#[derive(Default)]
pub(super) struct Shown {
    /// The first picture that it rendered. Handles are drawn and dragged there.
    pub view: Option<View>,
    pub labels: Vec<(Point2<f32>, String)>,
    pub plots: Vec<Plot>,
    pub notice: Option<String>,
}

/// The part of the window that belongs to the demo, and what it needs to draw one frame there.
/// Places on it are in pixels from its own top left.
pub struct Stage<'a> {
    /// The demo's camera, as the reader has moved it.
    pub camera: Camera,
    /// Simulated seconds since the start, running smoothly between steps.
    pub time: f32,
    /// How far `time` is from the last step to the next, from 0 to 1.
    pub between_steps: f32,
    /// The renderer, for pictures that do not go straight on the stage.
    pub renderer: &'a mut Renderer,
    pub(super) image: &'a mut Image,
    pub(super) area: Rect,
    pub(super) shown: Shown,
}

impl Stage<'_> {
    /// Its width and height.
    pub fn size(&self) -> Size {
        Size::clamped(self.area.width() as u32, self.area.height() as u32)
    }

    /// An empty frame with the stage's camera, a dark background and studio lights.
    pub fn frame<'f>(&self) -> Frame<'f> {
        let mut frame = Frame::new(self.camera);
        frame.background = Some(BACKGROUND);
        frame.lights = studio_lights(&self.camera);
        frame
    }

    /// Draws a frame over the whole stage.
    pub fn render(&mut self, frame: &Frame) -> Result {
        self.render_in(self.size().rect(), frame)
    }

    /// Draws a frame in one part of the stage.
    pub fn render_in(&mut self, pane: Rect, frame: &Frame) -> Result {
        let rect = pane.shifted(self.area.left, self.area.top).intersect(self.area);
        if let Some(target) = self.image.region(rect) {
            self.shown.view.get_or_insert(View { rect, size: target.size(), camera: frame.camera });
            self.renderer.render(frame, target)?;
        }
        Ok(())
    }

    /// Writes a line of text whose top is centred at `place`.
    pub fn label(&mut self, place: Point2<f32>, text: impl Into<String>) {
        let place = Point2::new(place.x + self.area.left as f32, place.y + self.area.top as f32);
        self.shown.labels.push((place, text.into()));
    }

    /// Writes a line of text along the top of a pane.
    pub fn title(&mut self, pane: Rect, text: impl Into<String>) {
        self.label(Point2::new((pane.left + pane.right) as f32 / 2.0, pane.top as f32), text);
    }

    /// Puts a graph on the panel for this frame.
    pub fn plot(&mut self, plot: Plot) {
        self.shown.plots.push(plot);
    }

    /// Tells the reader, prominently, that something is wrong.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.shown.notice = Some(text.into());
    }
}

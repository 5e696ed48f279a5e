//! The runner: a function from input and elapsed time to pixels.
//!
//! It reads no clock, starts no thread of its own and opens no window. Its host does.

mod actions;
mod state;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use egui::{Color32, Event, Key, Ui};

use super::gallery::{self, Gallery};
use super::keys::Action;
use super::paint::{Painter, in_pixels};
use super::panel::{self, Panel};
use super::session::Session;
use super::stage::{Probe, Shown};
use super::{Chapter, Result, Stage, inspector, overlay, pointer};
use crate::io::{FileError, save_bytes};
use crate::math::Vector2;
use crate::render::history::History;
use crate::render::tiled::Stopwatch;
use crate::render::{Diagnostic, Image, Pipeline, Renderer};

/// How much larger large text is.
const LARGE: f32 = 1.5;
/// How long a message stays up, in seconds.
const MESSAGE_TIME: f64 = 4.0;

/// What `todo!()` says.
pub(super) const UNSOLVED: &str = "not yet implemented";

/// What has happened since the last frame.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// Keys, typed text and the pointer. Positions are in pixels.
    pub events: Vec<Event>,
    /// Real seconds.
    pub elapsed: f64,
    /// How many of them the last frame took to make, for the panel. Zero if unknown.
    pub frame_time: f64,
}

/// What a frame asks of its host.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Requests {
    /// Save this frame's image.
    pub screenshot: bool,
    /// Save its plots, by [`Runner::save_plots`].
    pub plots: bool,
    /// Close the window.
    pub quit: bool,
    /// The demo could not draw, for this reason. The image says so too.
    pub fault: Option<String>,
}

/// Runs one demo at a time, with its panel, camera and clock.
///
/// ```
/// use rasterbook::app::{Chapter, Control, Demo, Input, Result, Runner, Stage};
/// use rasterbook::prelude::*;
///
/// struct Wall {
///     red: f32,
/// }
///
/// impl Demo for Wall {
///     fn controls(&mut self) -> Vec<Control<'_>> {
///         vec![Control::slider("red", &mut self.red, 0.0..=1.0)]
///     }
///
///     fn draw(&mut self, stage: &mut Stage) -> Result {
///         let mut frame = stage.frame();
///         frame.background = Some(Rgb::new(self.red, 0.0, 0.0));
///         stage.render(&frame)
///     }
/// }
///
/// let start = || Ok(Box::new(Wall { red: 0.0 }) as Box<dyn Demo>);
/// let wall = Chapter { number: 0, id: "wall", title: "A wall", summary: "", presets: &[], start };
/// let mut runner = Runner::new(&wall, Renderer::new())?;
/// runner.panel = false;
/// runner.set("red=1")?;
///
/// // It needs no window.
/// let mut image = Image::new(Size::new(64, 48)?);
/// runner.frame(Input { elapsed: 1.0 / 60.0, ..Input::default() }, &mut image)?;
/// assert_eq!(image.pixel(32, 24), 0xFFFF_0000);
/// # Ok::<(), rasterbook::app::Error>(())
/// ```
pub struct Runner {
    /// Whether the panel and the handles are shown.
    pub panel: bool,
    /// Pixels to a point of the interface: 2 suits a high-density screen.
    pub interface_scale: f32,
    /// Whether everything is drawn half as large again, for a projector.
    pub large_text: bool,
    /// What 3D pictures show in place of their colours, if anything.
    pub diagnostic: Option<Diagnostic>,
    /// A real clock, for demos that time themselves.
    pub stopwatch: Option<Stopwatch>,
    /// Whether the gallery stands in the panel's place.
    pub browsing: bool,
    /// Whether it is part of a web page. That has its own list of chapters, and needs Tab for itself.
    pub embedded: bool,
    pub(super) session: Session,
    /// A command to print under the picture.
    pub(super) caption: Option<String>,
    /// The chapters that the reader may move to.
    pub chapters: &'static [Chapter],
    gallery: Gallery,
    probe: Option<Probe>,
    pub(super) renderer: Renderer,
    context: egui::Context,
    painter: Painter,
    shown: Shown,
    key_list: bool,
    /// Real seconds since the start.
    now: f64,
    frame_time: f64,
    message: Option<(String, f64)>,
}

impl Runner {
    /// Starts a chapter's demo.
    pub fn new(chapter: &Chapter, renderer: Renderer) -> Result<Self> {
        Ok(Self::of(Session::of(chapter)?, renderer))
    }

    pub(super) fn of(session: Session, renderer: Renderer) -> Self {
        let context = egui::Context::default();
        panel::style(&context);
        Self {
            panel: true,
            interface_scale: 1.0,
            large_text: false,
            session,
            caption: None,
            chapters: &[],
            diagnostic: None,
            stopwatch: None,
            browsing: false,
            embedded: false,
            gallery: Gallery::default(),
            probe: None,
            renderer,
            context,
            painter: Painter::default(),
            shown: Shown::default(),
            key_list: false,
            now: 0.0,
            frame_time: 0.0,
            message: None,
        }
    }

    /// Changes a control, given `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) -> Result {
        self.session.set(setting)
    }

    /// Starts again from one of the demo's presets.
    pub fn choose_preset(&mut self, name: &str) -> Result {
        self.session.choose_preset(name)
    }

    /// A control's value, as [`set`](Self::set) would take it.
    pub fn get(&mut self, name: &str) -> Option<String> {
        self.session
            .demo
            .controls()
            .iter()
            .find(|control| control.name == name)
            .map(|control| control.get())
    }

    /// Writes the last frame's plots to a CSV file. Those against time go back to the last reset.
    pub fn save_plots(&self, path: &Path) -> std::result::Result<(), FileError> {
        let table = self
            .plots_as_csv()
            .map_err(|why| FileError::new(path, format!("is not written, since {why}")))?;
        save_bytes(path, &table)
    }

    /// What [`save_plots`](Self::save_plots) writes.
    pub fn plots_as_csv(&self) -> Result<Vec<u8>> {
        self.session.series.table(&self.shown.plots)
    }

    /// The id of the demo that is running.
    pub fn id(&self) -> &str {
        &self.session.id
    }

    /// The history of the pixel that was clicked, while it is shown.
    pub fn history(&self) -> Option<&History> {
        self.probe.as_ref()?.history.as_ref()
    }

    /// Shows a line of text for a few seconds.
    pub fn announce(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), self.now + MESSAGE_TIME));
    }

    /// Takes the input, advances the demo, and draws it and the interface over all of `image`.
    pub fn frame(&mut self, input: Input, image: &mut Image) -> Result<Requests> {
        let Input { mut events, mut elapsed, frame_time } = input;
        self.now += elapsed;
        // A running mean, since a figure that changes every frame cannot be read.
        let is_far_off = !(0.5..2.0).contains(&(frame_time / self.frame_time));
        self.frame_time += (frame_time - self.frame_time) * if is_far_off { 0.5 } else { 0.05 };
        self.message.take_if(|(_, until)| *until < self.now);

        let mut requests = Requests::default();
        if !self.context.egui_wants_keyboard_input() {
            events.iter().for_each(|event| self.take_key(event, &mut requests));
        }
        // egui would move its focus on Tab, and then keep the keys.
        events.retain(|event| !matches!(event, Event::Key { key: Key::Tab, .. }));

        // egui measures in points.
        let scale = self.interface_scale * if self.large_text { LARGE } else { 1.0 };
        for event in &mut events {
            if let Event::PointerMoved(pos)
            | Event::PointerButton { pos, .. }
            | Event::Touch { pos, .. } = event
            {
                *pos = *pos / scale;
            }
        }
        let extent = egui::vec2(image.size().width() as f32, image.size().height() as f32) / scale;
        let mut raw = egui::RawInput { events, time: Some(self.now), ..Default::default() };
        raw.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, extent));
        raw.viewports.entry(raw.viewport_id).or_default().native_pixels_per_point = Some(scale);

        // egui may lay a frame out twice, and time must pass only once.
        let context = self.context.clone();
        let output = context
            .run_ui(raw, |ui| self.compose(ui, std::mem::take(&mut elapsed), image, &mut requests));
        self.painter.update(output.textures_delta);
        let primitives = context.tessellate(output.shapes, output.pixels_per_point);
        self.painter.paint(&mut self.renderer, image, &primitives, output.pixels_per_point)?;
        Ok(requests)
    }

    /// One frame, in order: the panel, the pointer, time, the demo's picture, and what lies over it.
    fn compose(&mut self, ui: &mut Ui, elapsed: f64, image: &mut Image, requests: &mut Requests) {
        let (whole, mut actions) = (ui.max_rect(), Vec::new());
        let (side, mut area) = self.divide(whole);
        image.pixels_mut().fill(panel::FILL);
        if self.panel {
            self.show_side(ui, side, image, &mut actions);
        }
        actions.drain(..).for_each(|action| self.perform(action, requests));

        if let Some(caption) = &self.caption {
            area = overlay::caption(ui, area, caption);
        }
        // In a live showing, which is one with a clock, hiding the panel hides the answer too, so that
        // a class can guess the mistake.
        let told = self.panel || self.stopwatch.is_none();
        for control in
            self.session.demo.controls().iter().filter(|control| told && !control.note.is_empty())
        {
            area = overlay::banner(ui, area, &format!("{}: {}", control.get(), control.note));
        }
        if let Some(kind) = self.diagnostic.filter(|_| self.panel && self.shown.rendered) {
            area = overlay::banner(ui, area, kind.legend());
        }
        requests.fault = self.play(ui, area, elapsed, image).err().map(|error| error.to_string());

        ui.set_clip_rect(area);
        overlay::labels(ui, &self.shown);
        if self.panel {
            pointer::rings(ui, &self.shown, &mut self.session);
        }
        if let Some((text, _)) = self.message.as_ref().filter(|_| !requests.screenshot) {
            overlay::message(ui, area, text, Color32::from_rgb(36, 60, 108));
        } else if let Some(text) = requests.fault.as_ref().or(self.shown.notice.as_ref()) {
            overlay::message(ui, area, text, Color32::from_rgb(140, 36, 36));
        }
        if self.shown.offers_reset && self.panel && overlay::reset_button(ui, area) {
            actions.push(Action::Reset);
        }
        if let Some(Probe { at, history: Some(history) }) = &self.probe
            && !inspector::show(ui, area, *at, history, self.chapters, &mut actions)
        {
            self.close_history();
        }
        let has_gallery = self.has_gallery();
        overlay::key_list(ui, &mut self.session, has_gallery, &mut self.key_list);
        actions.into_iter().for_each(|action| self.perform(action, requests));
    }

    /// The room for the panel and for the picture. Where they are narrow and upright, as on a
    /// phone, the panel goes underneath.
    fn divide(&self, whole: egui::Rect) -> (egui::Rect, egui::Rect) {
        let width = if self.browsing { gallery::WIDTH } else { panel::WIDTH };
        if !self.panel {
            whole.split_left_right_at_x(0.0)
        } else if whole.width() < whole.height().min(2.5 * width) {
            let (above, below) =
                whole.split_top_bottom_at_y(whole.width().min(0.55 * whole.height()));
            (below, above)
        } else {
            whole.split_left_right_at_x(width.min(whole.width() * 0.6))
        }
    }

    fn has_gallery(&self) -> bool {
        !self.chapters.is_empty() && !self.embedded
    }

    /// The panel, or the gallery.
    fn show_side(
        &mut self,
        ui: &mut Ui,
        side: egui::Rect,
        image: &mut Image,
        actions: &mut Vec<Action>,
    ) {
        let mut inside = ui.new_child(
            egui::UiBuilder::new().max_rect(side.shrink(10.0_f32.min(side.width() / 2.0))),
        );
        inside.set_clip_rect(side);
        let (status, chapters, shown) = (self.status(), self.chapters, &self.shown);
        if self.browsing {
            self.gallery.show(&mut inside, chapters, &self.session.id, actions);
            self.gallery.paint(chapters, &mut self.renderer, image);
        } else {
            Panel {
                has_gallery: self.has_gallery(),
                session: &mut self.session,
                shown,
                view: &mut self.diagnostic,
                status,
                actions,
            }
            .show(&mut inside);
        }
    }

    /// Steps the demo and draws it in `area`. Time stands still while a pixel's history is read.
    fn play(&mut self, ui: &mut Ui, area: egui::Rect, elapsed: f64, image: &mut Image) -> Result {
        let click = pointer::steer(ui, area, &self.shown, &mut self.session);
        let elapsed = if self.probe.is_some() { 0.0 } else { elapsed };
        let stepped = contained(|| {
            self.session.advance(elapsed);
            Ok(())
        });

        let held = |key| f32::from(ui.input(|input| input.key_down(key)));
        let Session { demo, clock, orbit, series, .. } = &mut self.session;
        let mut stage = Stage {
            camera: orbit.apply(demo.camera()),
            time: (clock.time() + clock.step() * f64::from(clock.between_steps())) as f32,
            between_steps: clock.between_steps(),
            arrows: Vector2::new(
                held(Key::ArrowRight) - held(Key::ArrowLeft),
                held(Key::ArrowUp) - held(Key::ArrowDown),
            ),
            renderer: &mut self.renderer,
            stopwatch: self.stopwatch,
            diagnostic: self.diagnostic,
            series,
            stepped_to: clock.time(),
            probe: self.probe.as_mut(),
            area: in_pixels(area, ui.pixels_per_point()).intersect(image.size().rect()),
            image,
            shown: Shown::default(),
            painter: ui.painter().clone(),
            click,
        };
        let drawn = stepped.and_then(|()| contained(|| demo.draw(&mut stage)));

        let click;
        (self.shown, click) = (stage.shown, stage.click);
        self.probe.take_if(|probe| probe.history.is_none());
        if let Some(at) = click {
            self.probe = Some(Probe { at, history: None });
        }
        drawn
    }

    /// Returns whether one was open.
    fn close_history(&mut self) -> bool {
        self.probe.take().is_some()
    }

    fn status(&self) -> String {
        let threads = self.renderer.threads();
        let how = match self.renderer.pipeline() {
            Pipeline::Plain => "plain pipeline".into(),
            Pipeline::Tiled if self.embedded => "WebAssembly".into(),
            Pipeline::Tiled if threads == 1 => {
                format!("1 thread, {}", self.renderer.instruction_set())
            }
            Pipeline::Tiled => format!("{threads} threads, {}", self.renderer.instruction_set()),
        };
        if self.frame_time > 0.0 {
            format!("{:.1} ms a frame, {how}", 1e3 * self.frame_time)
        } else {
            how
        }
    }
}

/// Runs a demo's code, which may be a reader's unfinished answer, and makes a panic an error.
fn contained(work: impl FnOnce() -> Result) -> Result {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(panic.downcast_ref::<&str>().copied());
        Err(match text.unwrap_or_default() {
            UNSOLVED => "This exercise is not solved yet: replace its `todo!()`".into(),
            text => format!("The demo panicked: {text}").into(),
        })
    })
}

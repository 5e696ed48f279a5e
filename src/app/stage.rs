//! The stage: where a demo draws.

use super::series::Series;
use super::{Result, Sketch};
use crate::engine::{BACKGROUND, stage_lights, studio_lights};
use crate::geometry::Mesh;
use crate::math::{Point2, Vector2, Vector3};
use crate::render::history::History;
use crate::render::tiled::{Profile, Stopwatch};
use crate::render::{
    Camera, Diagnostic, Frame, Image, Lens, Material, Rect, Renderer, Rgb, Samples, Size, Target,
};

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
    /// The first picture or diagram that it drew. Handles are drawn and dragged there.
    pub view: Option<View>,
    /// The middle of the top of each, its text, and the width in pixels that it must fit.
    pub labels: Vec<(Point2<f32>, String, f32)>,
    pub plots: Vec<Plot>,
    pub notice: Option<String>,
    pub offers_reset: bool,
    /// The colours of the curves with these names.
    pub inks: Vec<(String, Rgb)>,
    /// Whether it rendered any 3D picture.
    pub rendered: bool,
    /// The controls that are no part of this view.
    pub hidden: Vec<&'static str>,
}

/// A pixel of the window whose history is wanted.
pub(super) struct Probe {
    pub at: Point2<f32>,
    pub history: Option<History>,
}

/// A history follows the controls, unless tracing it again in every frame would be slow.
const MOST_TRIANGLES_RETRACED: usize = 100_000;

/// The part of the window that belongs to the demo, and what it needs to draw one frame there.
/// Places on it are in pixels from its own top left.
pub struct Stage<'a> {
    /// The demo's camera, as the reader has moved it.
    pub camera: Camera,
    /// Simulated seconds since the start, running smoothly between steps.
    pub time: f32,
    /// How far `time` is from the last step to the next, from 0 to 1.
    pub between_steps: f32,
    /// The arrow keys that are held: x is 1 for right and −1 for left, and y is 1 for up.
    pub arrows: Vector2<f32>,
    /// The renderer, for pictures that do not go straight on the stage.
    pub renderer: &'a mut Renderer,
    /// A real clock, in a window or a page. Pictures that go to a file have none, so that they repeat exactly.
    pub stopwatch: Option<Stopwatch>,
    pub(super) diagnostic: Option<Diagnostic>,
    pub(super) series: &'a mut Series,
    /// The time of the last step.
    pub(super) stepped_to: f64,
    pub(super) probe: Option<&'a mut Probe>,
    pub(super) image: &'a mut Image,
    pub(super) area: Rect,
    pub(super) shown: Shown,
    pub(super) painter: egui::Painter,
    /// The pixel of the window that was just clicked, until someone takes it.
    pub(super) click: Option<Point2<f32>>,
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

    /// A frame with a floor, smooth edges, and [`stage_lights`], one of which casts shadows.
    pub fn frame_over<'f>(&self, floor: &'f Mesh) -> Frame<'f> {
        let (mut frame, (lights, key)) = (self.frame(), stage_lights());
        (frame.lights, frame.shadow_lights) = (lights.into(), vec![key]);
        frame.samples = Samples::Four;
        frame.draw(floor, Material::matte(Rgb::WHITE)).without_shadow();
        frame
    }

    /// Draws a frame over the whole stage.
    pub fn render(&mut self, frame: &Frame) -> Result {
        self.render_in(self.size().rect(), frame)
    }

    /// Draws a frame in one part of the stage.
    pub fn render_in(&mut self, pane: Rect, frame: &Frame) -> Result {
        self.render_zoomed(pane, frame, 1)
    }

    /// The same with pixels `zoom` times as large, for a shader that is too slow at full size.
    pub fn render_zoomed(&mut self, pane: Rect, frame: &Frame, zoom: u32) -> Result {
        self.render_timed(pane, frame, zoom.max(1), None).map(drop)
    }

    /// Draws a frame over the whole stage with the tiled pipeline, and says where the work went.
    pub fn profile(&mut self, frame: &Frame, stopwatch: Stopwatch) -> Result<Profile> {
        self.render_timed(self.size().rect(), frame, 1, Some(stopwatch))
    }

    fn render_timed(
        &mut self,
        pane: Rect,
        frame: &Frame,
        zoom: u32,
        stopwatch: Option<Stopwatch>,
    ) -> Result<Profile> {
        let (rect, mut profile) = (self.in_window(pane), Profile::default());
        let Some(target) = self.image.region(rect) else { return Ok(profile) };
        self.shown.view.get_or_insert(View { rect, size: target.size(), camera: frame.camera });
        let size = Size::clamped(
            target.size().width().div_ceil(zoom),
            target.size().height().div_ceil(zoom),
        );
        let mut small = (zoom > 1).then(|| Image::new(size));
        let target = small.as_mut().map_or(target, Target::from);
        self.shown.rendered = true;
        let diagnostic = self.diagnostic.map(|kind| frame.diagnostic(kind, size)).transpose()?;
        match (diagnostic.as_ref().unwrap_or(frame), stopwatch) {
            (frame, Some(stopwatch)) => {
                profile = self.renderer.profile(frame, target, stopwatch)?
            }
            (frame, None) => self.renderer.render(frame, target)?,
        }
        if let Some(small) = small {
            self.enlarge(rect, &small, zoom as usize);
        }
        if let Some(Probe { at, history }) =
            self.probe.as_mut().filter(|probe| rect.contains(probe.at.x as i32, probe.at.y as i32))
            && (history.is_none() || frame.triangle_count() <= MOST_TRIANGLES_RETRACED)
        {
            let place = *at - rect.top_left();
            *history = Some(self.renderer.history(
                frame,
                size,
                place.x as u32 / zoom,
                place.y as u32 / zoom,
            )?);
        }
        Ok(profile)
    }

    /// A flat diagram on a dark pane, with y upwards. It shows at least `reach` to each side of
    /// `center`, at one scale both ways.
    pub fn sheet(&mut self, pane: Rect, center: [f32; 2], reach: [f32; 2]) -> Sketch {
        if let Some(mut target) = self.image.region(self.in_window(pane)) {
            target.rows().for_each(|row| row.fill(BACKGROUND.to_srgb()));
        }
        self.overlay(pane, flat_camera(pane, center, reach, 1.0))
    }

    /// A flat diagram in the coordinates of a small picture: (0, 0) is its top left, y runs
    /// downwards, and a unit is one of its pixels.
    pub fn pixel_sheet(&mut self, pane: Rect, size: Size) -> Sketch {
        let half = [size.width() as f32 / 2.0, size.height() as f32 / 2.0];
        self.overlay(pane, flat_camera(pane, half, half.map(|side| 1.01 * side), -1.0))
    }

    /// A flat diagram over whatever is in a pane, in the pane's own pixels.
    pub fn picture_sheet(&mut self, pane: Rect) -> Sketch {
        let half = [pane.width().max(1) as f32 / 2.0, pane.height().max(1) as f32 / 2.0];
        self.overlay(pane, flat_camera(pane, half, half, -1.0))
    }

    /// A diagram in 3D, as `camera` sees it, over whatever is rendered in the pane.
    pub fn overlay(&mut self, pane: Rect, camera: Camera) -> Sketch {
        let rect = self.in_window(pane);
        let view = View {
            rect,
            size: Size::clamped(rect.width().max(0) as u32, rect.height().max(0) as u32),
            camera,
        };
        self.shown.view.get_or_insert(view);
        let corner =
            |x: i32, y: i32| egui::pos2(x as f32, y as f32) / self.painter.pixels_per_point();
        let clip =
            egui::Rect::from_min_max(corner(rect.left, rect.top), corner(rect.right, rect.bottom));
        Sketch { view, painter: self.painter.with_clip_rect(clip) }
    }

    /// Shows an image in the middle of a pane, enlarged by the largest whole factor that fits.
    pub fn image(&mut self, pane: Rect, image: &Image) {
        let (width, height) = (image.size().width() as i32, image.size().height() as i32);
        let zoom = (pane.width() / width).min(pane.height() / height).max(1);
        let left = pane.left + (pane.width() - zoom * width).max(0) / 2;
        let top = pane.top + (pane.height() - zoom * height).max(0) / 2;
        let rect = Rect { left, top, right: left + zoom * width, bottom: top + zoom * height };
        self.enlarge(self.in_window(rect.intersect(pane)), image, zoom as usize);
    }

    /// Fills a rectangle of the window with as much of an enlarged image as fits.
    fn enlarge(&mut self, rect: Rect, image: &Image, zoom: usize) {
        let Some(mut target) = self.image.region(rect) else { return };
        let rows = image.pixels().chunks(image.size().width() as usize);
        for (row, source) in target.rows().zip(rows.flat_map(|row| std::iter::repeat_n(row, zoom)))
        {
            row.chunks_mut(zoom).zip(source).for_each(|(block, &pixel)| block.fill(pixel));
        }
    }

    /// Where a pane was just clicked, in pixels from its top left. [`Camera::ray`] makes that a line
    /// of sight. A click that no demo takes opens the pixel's history.
    pub fn take_click(&mut self, pane: Rect) -> Option<Point2<f32>> {
        let rect = self.in_window(pane);
        let click = self.click.take_if(|at| rect.contains(at.x as i32, at.y as i32))?;
        Some(click - rect.top_left().coords)
    }

    /// Writes a [`title`](Self::title), and returns the rest of the pane, less a thin border.
    pub fn under_title(&mut self, pane: Rect, text: impl Into<String>) -> Rect {
        self.title(pane, text);
        let pixels = |points: f32| (points * self.painter.pixels_per_point()) as i32;
        Rect { top: pane.top + pixels(34.0), ..pane.inset(pixels(6.0)) }
    }

    fn in_window(&self, pane: Rect) -> Rect {
        pane.shifted(self.area.left, self.area.top).intersect(self.area)
    }

    /// Writes a line of text whose top is centred at `place`.
    pub fn label(&mut self, place: Point2<f32>, text: impl Into<String>) {
        self.shown.labels.push((place + self.area.top_left().coords, text.into(), f32::INFINITY));
    }

    /// Writes a line of text along the top of a pane, smaller if it must be to fit.
    pub fn title(&mut self, pane: Rect, text: impl Into<String>) {
        let place = Point2::new((pane.left + pane.right) as f32 / 2.0, pane.top as f32);
        self.shown.labels.push((
            place + self.area.top_left().coords,
            text.into(),
            pane.width() as f32,
        ));
    }

    /// Leaves these controls off the panel, and their handles out of the picture, for this frame.
    pub fn hide_controls(&mut self, names: &[&'static str]) {
        self.shown.hidden.extend(names);
    }

    /// Puts a graph on the panel for this frame.
    pub fn plot(&mut self, plot: Plot) {
        self.shown.plots.push(plot);
    }

    /// Gives the curves of this name the colour that their subject has in the picture, for this frame.
    pub fn ink_curve(&mut self, name: &str, color: Rgb) {
        self.shown.inks.push((name.into(), color));
    }

    /// Adds the present values to a graph against time, and puts that on the panel. The runner keeps
    /// the whole series until a reset, for `--csv`.
    pub fn record(&mut self, title: &str, values: &[(&str, f64)]) {
        let plot = self.series.record(title, self.stepped_to, values);
        self.plot(plot);
    }

    /// Tells the reader why the simulation cannot go on, and offers a button to start it again.
    pub fn offer_reset(&mut self, why: impl Into<String>) {
        self.notice(why);
        self.shown.offers_reset = true;
    }

    /// Tells the reader, prominently, that something is wrong.
    pub fn notice(&mut self, text: impl Into<String>) {
        self.shown.notice = Some(text.into());
    }
}

/// Looks square on at the plane z = 0, with x to the right. `up` is 1 for y upwards, or −1.
fn flat_camera(pane: Rect, [x, y]: [f32; 2], [wide, high]: [f32; 2], up: f32) -> Camera {
    let height = 2.0 * high.max(wide * pane.height().max(1) as f32 / pane.width().max(1) as f32);
    Camera {
        up: Vector3::y() * up,
        lens: Lens::Orthographic { height },
        ..Camera::looking_at([x, y, 10.0 * up], [x, y, 0.0])
    }
}

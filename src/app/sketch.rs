//! Diagrams: smooth lines, arrows, dots and text, flat or laid over a 3D picture.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, FontId, Pos2, Shape, Stroke, pos2, vec2};

use super::stage::View;
use crate::math::{Point2, Point3, lerp};
use crate::render::{Image, Rgb, Rgba};

/// Colours for diagrams. The first six stay apart for colour-blind readers too.
pub mod ink {
    use crate::render::Rgb;

    /// The first thing in a diagram.
    pub const ORANGE: Rgb = Rgb::new(0.87, 0.305, 0.061);
    /// The second.
    pub const BLUE: Rgb = Rgb::new(0.102, 0.456, 0.913);
    /// The third, or something that is right.
    pub const GREEN: Rgb = Rgb::new(0.045, 0.515, 0.262);
    /// The fourth.
    pub const PINK: Rgb = Rgb::new(0.68, 0.223, 0.515);
    /// Something picked out.
    pub const YELLOW: Rgb = Rgb::new(0.91, 0.75, 0.13);
    /// Something that is wrong.
    pub const RED: Rgb = Rgb::new(0.9, 0.08, 0.07);
    /// Text, and exact answers.
    pub const WHITE: Rgb = Rgb::gray(0.87);
    /// Construction lines.
    pub const GRAY: Rgb = Rgb::new(0.25, 0.27, 0.32);
    /// Grids.
    pub const FAINT: Rgb = Rgb::new(0.035, 0.04, 0.055);
}

/// A place in a [`Sketch`]: a 3D point, or a 2D one, which has z = 0.
pub trait Place: Copy {
    /// As a 3D point.
    fn point(self) -> Point3<f32>;
}

impl Place for Point3<f32> {
    fn point(self) -> Point3<f32> {
        self
    }
}

impl Place for [f32; 3] {
    fn point(self) -> Point3<f32> {
        self.into()
    }
}

impl Place for Point2<f32> {
    fn point(self) -> Point3<f32> {
        Point3::new(self.x, self.y, 0.0)
    }
}

impl Place for [f32; 2] {
    fn point(self) -> Point3<f32> {
        Point2::from(self).point()
    }
}

pub(super) fn color32(color: impl Into<Rgba>) -> Color32 {
    let Rgba { rgb, alpha } = color.into();
    let [_, r, g, b] = rgb.to_srgb().to_be_bytes();
    Color32::from_rgba_unmultiplied(r, g, b, (alpha * 255.0).round() as u8)
}

/// A diagram in one pane. Get one from [`Stage::sheet`](super::Stage::sheet) or
/// [`Stage::overlay`](super::Stage::overlay). It is drawn in order, over any rendered
/// picture and without a depth test.
///
/// Places are in the diagram's own coordinates. Widths, radii and text sizes are in points, which
/// are pixels unless the interface is enlarged. Anything that is not finite is left out.
pub struct Sketch {
    pub(super) view: View,
    pub(super) painter: egui::Painter,
}

impl Sketch {
    /// Where a place is on the screen, in points.
    fn locate(&self, place: impl Place) -> Option<Pos2> {
        let pixel = self.view.camera.project(place.point(), self.view.size)?;
        let at = pos2(pixel.x + self.view.rect.left as f32, pixel.y + self.view.rect.top as f32);
        (at.x.abs() + at.y.abs() < 1e7).then(|| at / self.painter.pixels_per_point())
    }

    /// The ends of a line on the screen, after cutting off what is behind the camera.
    fn ends(&self, a: impl Place, b: impl Place) -> Option<[Pos2; 2]> {
        let (camera, a, b) = (&self.view.camera, a.point(), b.point());
        let ahead = |p: Point3<f32>| {
            (p - camera.eye).dot(&(camera.target - camera.eye).normalize()) - 1.01 * camera.near
        };
        let cut = |p: Point3<f32>, q: Point3<f32>| {
            if ahead(p) >= 0.0 {
                p
            } else {
                lerp(p.coords, q.coords, ahead(p) / (ahead(p) - ahead(q))).into()
            }
        };
        (ahead(a) >= 0.0 || ahead(b) >= 0.0).then_some(())?;
        Some([self.locate(cut(a, b))?, self.locate(cut(b, a))?])
    }

    /// How many points one unit of a flat diagram spans.
    pub fn points_per_unit(&self) -> f32 {
        self.view.size.height() as f32
            / self.view.camera.height_at(1.0)
            / self.painter.pixels_per_point()
    }

    /// A straight line.
    pub fn line(&self, a: impl Place, b: impl Place, color: impl Into<Rgba>, width: f32) {
        if let Some(ends) = self.ends(a, b) {
            self.painter.line_segment(ends, Stroke::new(width, color32(color)));
        }
    }

    /// A dashed line.
    pub fn dashed(&self, a: impl Place, b: impl Place, color: impl Into<Rgba>, width: f32) {
        if let Some(ends) = self.ends(a, b) {
            // A line that runs far off the screen gets longer dashes, not millions of them.
            let dash = (ends[0].distance(ends[1]) / 500.0).max(6.0);
            self.painter.extend(Shape::dashed_line(
                &ends,
                Stroke::new(width, color32(color)),
                dash,
                0.7 * dash,
            ));
        }
    }

    /// A line with a head at `to`.
    pub fn arrow(&self, from: impl Place, to: impl Place, color: impl Into<Rgba>, width: f32) {
        let Some([tail, tip]) = self.ends(from, to) else { return };
        let (color, head) = (color32(color), (7.0 + 2.5 * width).min(tail.distance(tip)));
        let back = (tail - tip).normalized() * head;
        self.painter.line_segment([tail, tip + back * 0.9], Stroke::new(width, color));
        self.fill(
            vec![tip, tip + back + back.rot90() * 0.38, tip + back - back.rot90() * 0.38],
            color,
        );
    }

    /// Lines from each place to the next.
    pub fn path<P: Place>(
        &self,
        places: impl IntoIterator<Item = P>,
        color: impl Into<Rgba>,
        width: f32,
    ) {
        let (places, color): (Vec<P>, Rgba) = (places.into_iter().collect(), color.into());
        places.windows(2).for_each(|pair| self.line(pair[0], pair[1], color, width));
    }

    /// The outline of a polygon.
    pub fn outline<P: Place>(
        &self,
        corners: impl IntoIterator<Item = P>,
        color: impl Into<Rgba>,
        width: f32,
    ) {
        let corners: Vec<P> = corners.into_iter().collect();
        self.path(corners.iter().chain(corners.first()).copied(), color, width);
    }

    /// A filled convex polygon. Blending is in linear light, so an opacity of 0.1 is already strong.
    pub fn polygon<P: Place>(&self, corners: impl IntoIterator<Item = P>, color: impl Into<Rgba>) {
        if let Some(corners) =
            corners.into_iter().map(|corner| self.locate(corner)).collect::<Option<Vec<_>>>()
        {
            // Unsmoothed, so that neighbours meet without a seam and slivers grow no spikes.
            let (mut mesh, color) = (egui::Mesh::default(), color32(color));
            corners.iter().for_each(|&corner| mesh.colored_vertex(corner, color));
            (2..corners.len() as u32).for_each(|k| mesh.add_triangle(0, k - 1, k));
            self.painter.add(mesh);
        }
    }

    fn fill(&self, corners: Vec<Pos2>, color: Color32) {
        self.painter.add(Shape::convex_polygon(corners, color, Stroke::NONE));
    }

    /// A filled disc.
    pub fn dot(&self, center: impl Place, color: impl Into<Rgba>, radius: f32) {
        if let Some(center) = self.locate(center) {
            self.painter.circle_filled(center, radius, color32(color));
        }
    }

    /// A circle.
    pub fn ring(&self, center: impl Place, color: impl Into<Rgba>, radius: f32, width: f32) {
        if let Some(center) = self.locate(center) {
            self.painter.circle_stroke(center, radius, Stroke::new(width, color32(color)));
        }
    }

    /// Text centred on a place. A size of 16 reads well, and 11 is the least that does.
    pub fn text(&self, place: impl Place, text: impl ToString, color: impl Into<Rgba>, size: f32) {
        if let Some(at) = self.locate(place).filter(|_| size >= 4.0) {
            self.painter.text(
                at,
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(size.round().min(64.0)),
                color32(color),
            );
        }
    }

    /// Text beside a place, on the side that `[right, up]` points to.
    pub fn label(
        &self,
        place: impl Place,
        [right, up]: [f32; 2],
        text: impl ToString,
        color: impl Into<Rgba>,
    ) {
        let Some(at) = self.locate(place) else { return };
        let (color, away) = (color32(color), vec2(right, -up).normalized());
        let text = self.painter.layout_no_wrap(text.to_string(), FontId::proportional(16.0), color);
        let center = at + away * (text.size() / 2.0 + vec2(9.0, 7.0));
        self.painter.galley(center - text.size() / 2.0, text, color);
    }

    /// Lines of figures in a fixed-width font, on a plate in the corner that `[right, up]` points to.
    pub fn readout(&self, [right, up]: [f32; 2], lines: impl IntoIterator<Item = (Rgb, String)>) {
        let mut job = egui::text::LayoutJob::default();
        for (color, line) in lines {
            let line = if job.is_empty() { line } else { format!("\n{line}") };
            job.append(
                &line,
                0.0,
                egui::TextFormat::simple(FontId::monospace(14.0), color32(color)),
            );
        }
        let text = self.painter.layout_job(job);
        let side = |toward: f32| {
            [egui::Align::Min, egui::Align::Center, egui::Align::Max]
                [usize::from(toward >= 0.0) + usize::from(toward > 0.0)]
        };
        let rect = Align2([side(right), side(-up)])
            .align_size_within_rect(text.size(), self.painter.clip_rect().shrink(16.0));
        self.painter.rect_filled(rect.expand(8.0), 5.0, Color32::from_rgb(16, 18, 24));
        self.painter.galley(rect.min, text, Color32::WHITE);
    }

    /// Faint lines at every multiple of `step` in the plane z = 0, within these ranges of x and y.
    pub fn grid(
        &self,
        x: RangeInclusive<f32>,
        y: RangeInclusive<f32>,
        step: f32,
        color: impl Into<Rgba>,
    ) {
        let color = color.into();
        let marks = |range: &RangeInclusive<f32>| {
            ((range.start() / step).ceil() as i32..=(range.end() / step).floor() as i32)
                .take(1000)
                .map(|k| k as f32 * step)
        };
        marks(&x).for_each(|at| self.line([at, *y.start()], [at, *y.end()], color, 1.0));
        marks(&y).for_each(|at| self.line([*x.start(), at], [*x.end(), at], color, 1.0));
    }

    /// Squared paper over the whole of a flat diagram, with the two axes stronger.
    pub fn paper(&self, step: f32) {
        let (center, half) = (self.view.camera.target, self.view.camera.height_at(1.0) / 2.0);
        let wide = half * self.view.size.aspect();
        let (x, y) = (center.x - wide..=center.x + wide, center.y - half..=center.y + half);
        self.grid(x.clone(), y.clone(), step, ink::FAINT);
        self.line([*x.start(), 0.0], [*x.end(), 0.0], ink::GRAY * 0.6, 1.0);
        self.line([0.0, *y.start()], [0.0, *y.end()], ink::GRAY * 0.6, 1.0);
    }

    /// Fills the unit square from (x, y) to (x + 1, y + 1): one pixel of a magnified picture.
    pub fn cell(&self, x: i32, y: i32, color: impl Into<Rgba>) {
        let (x, y) = (x as f32, y as f32);
        self.polygon([[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]], color);
    }

    /// A small image with each pixel as a [`cell`](Self::cell).
    pub fn pixels(&self, image: &Image) {
        let (Some(origin), Some(unit)) = (self.locate([0.0, 0.0]), self.locate([1.0, 1.0])) else {
            return;
        };
        let (mut mesh, step) = (egui::Mesh::default(), unit - origin);
        let corner = |x: usize, y: usize| origin + step * vec2(x as f32, y as f32);
        for (y, row) in image.pixels().chunks(image.size().width() as usize).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let [_, r, g, b] = run[0].to_be_bytes();
                mesh.add_colored_rect(
                    egui::Rect::from_two_pos(corner(x, y), corner(x + run.len(), y + 1)),
                    Color32::from_rgb(r, g, b),
                );
                x += run.len();
            }
        }
        self.painter.add(mesh);
    }
}

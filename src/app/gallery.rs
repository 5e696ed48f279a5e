//! The gallery: a picture of each chapter, part by part, in place of the panel.

use std::num::NonZeroUsize;

use egui::{Align2, Color32, FontId, RichText, Sense, Stroke, StrokeKind, Ui, vec2};

use super::keys::Action;
use super::paint::in_pixels;
use super::panel::ACCENT;
use super::session::Session;
use super::{Chapter, Input, Result, Runner};
use crate::render::{Image, Rect, Renderer, RendererOptions, Rgb, Size};

/// The gallery's width, in points.
pub(super) const WIDTH: f32 = 460.0;
/// The width and height of a chapter's picture, in the gallery and the contact sheet.
pub(super) const PORTRAIT: [u32; 2] = [960, 600];
/// The parts of the book, and the first chapter of each.
const PARTS: [(u32, &str); 5] = [
    (0, "Foundations"),
    (6, "Rendering"),
    (15, "Animation"),
    (18, "Simulation"),
    (26, "Agents and the engine"),
];

/// Keeps the thumbnails, each drawn by its demo when it is first seen.
#[derive(Default)]
pub(super) struct Gallery {
    thumbnails: Vec<Option<Image>>,
    /// Each chapter that is in view: its index, its place, and the part of that which shows.
    places: Vec<(usize, Rect, Rect)>,
}

impl Gallery {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        chapters: &[Chapter],
        current: &str,
        actions: &mut Vec<Action>,
    ) {
        ui.horizontal(|ui| {
            ui.label(RichText::new("rasterbook").heading().color(ACCENT));
            actions.extend(ui.button("Controls (Tab)").clicked().then_some(Action::Gallery));
        });
        let part_of = |chapter: &Chapter| {
            PARTS.iter().rfind(|(first, _)| *first <= chapter.number).map_or("", |part| part.1)
        };
        let numbered: Vec<_> = chapters.iter().enumerate().collect();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let width = ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0)
                .floor()
                .max(16.0);
            for part in numbered.chunk_by(|a, b| part_of(a.1) == part_of(b.1)) {
                ui.separator();
                ui.label(RichText::new(part_of(part[0].1)).strong());
                for row in part.chunks(3) {
                    ui.horizontal(|ui| {
                        for &(index, chapter) in row {
                            let clicked =
                                self.card(ui, width, index, chapter, chapter.id == current);
                            actions.extend(
                                [Action::Chapter(index), Action::Gallery]
                                    .into_iter()
                                    .filter(|_| clicked),
                            );
                        }
                    });
                }
            }
        });
    }

    /// Makes room for one thumbnail, names it, and returns whether it was clicked.
    fn card(
        &mut self,
        ui: &mut Ui,
        width: f32,
        index: usize,
        chapter: &Chapter,
        current: bool,
    ) -> bool {
        let (rect, response) =
            ui.allocate_exact_size(vec2(width, width * 0.625 + 22.0), Sense::CLICK);
        let (picture, name) = rect.split_top_bottom_at_y(rect.bottom() - 22.0);
        let lit = current || response.hovered();
        let painter = ui.painter().with_clip_rect(rect);
        painter.rect_stroke(
            picture,
            0.0,
            if lit { Stroke::new(2.0, ACCENT) } else { Stroke::new(1.0, Color32::from_gray(70)) },
            StrokeKind::Inside,
        );
        let (title, color) = (
            format!("{}. {}", chapter.number, chapter.title),
            if lit { ACCENT } else { Color32::from_gray(220) },
        );
        painter.text(
            name.left_center(),
            Align2::LEFT_CENTER,
            title,
            FontId::proportional(14.0),
            color,
        );

        let [whole, seen] = [picture, picture.intersect(ui.clip_rect())]
            .map(|rect| in_pixels(rect, ui.pixels_per_point()));
        self.places.extend((!seen.is_empty()).then_some((index, whole, seen)));
        response.on_hover_text(chapter.summary).clicked()
    }

    /// Copies the thumbnails to the places that [`show`](Self::show) left. To keep the window lively,
    /// it makes at most one that is missing.
    pub fn paint(&mut self, chapters: &[Chapter], renderer: &mut Renderer, image: &mut Image) {
        self.thumbnails.resize(chapters.len(), None);
        let mut made = false;
        for (index, whole, seen) in self.places.drain(..) {
            let (kept, size) = (
                &mut self.thumbnails[index],
                Size::clamped(whole.width() as u32, whole.height() as u32),
            );
            if kept.as_ref().is_none_or(|old| old.size() != size)
                && !std::mem::replace(&mut made, true)
            {
                *kept = Some(
                    portrait(&chapters[index], None, renderer)
                        .map_or_else(|_| Image::new(size), |large| shrunk(&large, size)),
                );
            }
            if let Some(thumbnail) = kept {
                image.paste(thumbnail, whole.left, whole.top, seen);
            }
        }
    }
}

/// The first frame of a chapter's demo, without its panel.
pub(super) fn portrait(
    chapter: &Chapter,
    caption: Option<String>,
    renderer: &mut Renderer,
) -> Result<Image> {
    // A runner owns its renderer. It is given one that starts no thread, and lent the real one for the frame.
    let alone = RendererOptions { threads: NonZeroUsize::new(1), ..Default::default() };
    let mut runner = Runner::of(Session::of(chapter)?, Renderer::with(alone)?);
    (runner.panel, runner.caption) = (false, caption);
    let mut image = Image::new(Size::new(PORTRAIT[0], PORTRAIT[1])?);
    std::mem::swap(renderer, &mut runner.renderer);
    let drawn = runner.frame(Input::default(), &mut image);
    std::mem::swap(renderer, &mut runner.renderer);
    drawn?.fault.map_or(Ok(image), |fault| Err(fault.into()))
}

/// A smaller copy, in which each pixel is the mean light of those that it stands for.
fn shrunk(image: &Image, size: Size) -> Image {
    let span = |k: u32, new: u32, old: u32| k * old / new..((k + 1) * old).div_ceil(new);
    Image::from_fn(size, |x, y| {
        let (columns, rows) = (
            span(x, size.width(), image.size().width()),
            span(y, size.height(), image.size().height()),
        );
        let share = 1.0 / (columns.len() * rows.len()) as f32;
        let pixels =
            rows.flat_map(|y| columns.clone().map(move |x| Rgb::from_srgb(image.pixel(x, y))));
        (pixels.fold(Rgb::BLACK, |sum, light| sum + light) * share).to_srgb()
    })
}

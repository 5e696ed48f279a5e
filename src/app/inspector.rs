//! The window that tells the history of a clicked pixel.

use egui::{Align2, Color32, RichText, Stroke, Ui, pos2, vec2};

use super::Chapter;
use super::keys::Action;
use super::panel::ACCENT;
use crate::math::Point2;
use crate::render::history::{Fate, History, Line};

/// The most triangles that the window lists. `rasterbook inspect` has no limit.
const MOST_VISITS: usize = 200;

/// Marks the pixel `at`, and shows its history on the other side of `area`. Returns false once closed.
pub(super) fn show(
    ui: &Ui,
    area: egui::Rect,
    at: Point2<f32>,
    history: &History,
    chapters: &[Chapter],
    actions: &mut Vec<Action>,
) -> bool {
    let center = pos2(at.x.floor() + 0.5, at.y.floor() + 0.5) / ui.pixels_per_point();
    for stroke in [Stroke::new(4.0, Color32::BLACK), Stroke::new(1.5, ACCENT)] {
        for way in [vec2(1.0, 0.0), vec2(-1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, -1.0)] {
            ui.painter().line_segment([center + way * 4.0, center + way * 14.0], stroke);
        }
    }

    let (mut open, on_right) = (true, center.x < ui.max_rect().center().x);
    let (corner, offset, room) = if ui.max_rect().bottom() - area.bottom() > 200.0 {
        // The panel is under the picture, and the history takes its place.
        let below = ui.max_rect().bottom() - area.bottom();
        (Align2::CENTER_BOTTOM, [0.0, -8.0], vec2(area.width() - 16.0, below - 16.0))
    } else {
        let room = vec2(
            (ui.max_rect().width() / 2.0 - 50.0).clamp(200.0, 580.0),
            (area.height() - 70.0).max(50.0),
        );
        if on_right {
            (Align2::RIGHT_TOP, [-8.0, 8.0], room)
        } else {
            (Align2::LEFT_TOP, [8.0, 8.0], room)
        }
    };
    let window =
        egui::Window::new(history.heading()).id(egui::Id::unique("history")).open(&mut open);
    window.collapsible(false).fixed_size(room).anchor(corner, offset).show(ui.ctx(), |ui| {
        egui::ScrollArea::both().auto_shrink([false, true]).show(ui, |ui| {
            for (k, visit) in history.visits.iter().enumerate().take(MOST_VISITS) {
                let drawn = visit.fate == Fate::Drawn;
                let heading = RichText::new(visit.heading()).color(if drawn {
                    ACCENT
                } else {
                    Color32::from_gray(190)
                });
                let fold = egui::CollapsingHeader::new(heading)
                    .id_salt((history.pixel, k))
                    .default_open(drawn);
                fold.show(ui, |ui| table(ui, k, &visit.lines(), chapters, actions));
            }
            if history.visits.len() > MOST_VISITS {
                ui.label(format!("and {} more", history.visits.len() - MOST_VISITS));
            }
            ui.separator();
            table(ui, MOST_VISITS, &history.ending(), chapters, actions);
        });
    });
    open
}

/// Some steps. The number of each one's chapter is a link, if the reader can move there.
fn table(ui: &mut Ui, id: usize, lines: &[Line], chapters: &[Chapter], actions: &mut Vec<Action>) {
    egui::Grid::new(("history", id)).spacing([8.0, 1.0]).min_row_height(0.0).show(ui, |ui| {
        for Line { step, text, chapter } in lines {
            let name = format!("ch {chapter}");
            match chapters.iter().position(|known| known.number == *chapter) {
                Some(index) => actions.extend(
                    ui.link(name)
                        .on_hover_text(chapters[index].title)
                        .clicked()
                        .then_some(Action::Chapter(index)),
                ),
                None => _ = ui.label(name),
            }
            ui.strong(*step);
            ui.label(text);
            ui.end_row();
        }
    });
}

//! What is written over the picture: labels, messages and the list of keys.

use egui::{Align2, Color32, FontId, Ui, pos2, vec2};

use super::keys::{GESTURES, KEYS};
use super::panel::ACCENT;
use super::session::Session;
use super::stage::Shown;

/// Draws the demo's labels.
pub(super) fn labels(ui: &Ui, shown: &Shown) {
    for (place, text, room) in &shown.labels {
        let full = ui
            .painter()
            .layout_no_wrap(text.clone(), FontId::proportional(17.0), Color32::WHITE)
            .size()
            .x;
        // It shrinks to fit its room, and when it is as small as can be read, it wraps.
        let room = room / ui.pixels_per_point();
        let font =
            FontId::proportional((17.0 * (room - 8.0) / full.max(1.0)).floor().clamp(10.0, 17.0));
        let mut job = egui::text::LayoutJob::simple(
            text.clone(),
            font,
            Color32::from_gray(235),
            room.max(60.0),
        );
        job.halign = egui::Align::Center;
        let lines = ui.painter().layout_job(job);
        let margin = if lines.rows.len() > 1 { 2.0 } else { 8.0 };
        let top = pos2(place.x, place.y) / ui.pixels_per_point() + vec2(0.0, margin);
        ui.painter().galley(top, lines, Color32::WHITE);
    }
}

/// Prints a command along the bottom of `area`, and returns what is left of that.
pub(super) fn caption(ui: &Ui, area: egui::Rect, text: &str) -> egui::Rect {
    let (rest, strip) = area.split_top_bottom_at_y(area.bottom() - 36.0);
    ui.painter().text(strip.center(), Align2::CENTER_CENTER, text, FontId::monospace(16.0), ACCENT);
    rest
}

/// Prints a note on a strip along the bottom of `area`, and returns what is left of that.
pub(super) fn banner(ui: &Ui, area: egui::Rect, text: &str) -> egui::Rect {
    let text = ui.painter().layout(
        text.into(),
        FontId::proportional(15.0),
        Color32::WHITE,
        (area.width() - 20.0).max(40.0),
    );
    let (rest, strip) =
        area.split_top_bottom_at_y((area.bottom() - text.size().y - 12.0).max(area.top()));
    ui.painter().rect_filled(strip, 0.0, Color32::from_rgb(118, 72, 14));
    ui.painter().galley(strip.center() - text.size() / 2.0, text, Color32::WHITE);
    rest
}

/// Draws a message on a plate at the bottom of `area`.
pub(super) fn message(ui: &Ui, area: egui::Rect, text: &str, plate: Color32) {
    let painter = ui.painter();
    let text = painter.layout(
        text.into(),
        FontId::proportional(15.0),
        Color32::WHITE,
        (area.width() - 60.0).max(40.0),
    );
    let rect =
        Align2::CENTER_BOTTOM.anchor_size(area.center_bottom() - vec2(0.0, 20.0), text.size());
    painter.rect_filled(rect.expand2(vec2(12.0, 8.0)), 5.0, plate);
    painter.galley(rect.min, text, Color32::WHITE);
}

/// Offers to start again, above any message. Returns whether that was taken up.
pub(super) fn reset_button(ui: &mut Ui, area: egui::Rect) -> bool {
    let place =
        egui::Rect::from_center_size(area.center_bottom() - vec2(0.0, 105.0), vec2(150.0, 30.0));
    ui.put(place, egui::Button::new("Start again (R)").selected(true)).clicked()
}

/// Shows the list of keys, while `open`.
pub(super) fn key_list(ui: &Ui, session: &mut Session, has_gallery: bool, open: &mut bool) {
    let window = egui::Window::new("Keys").open(open).collapsible(false).resizable(false);
    window.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).show(ui.ctx(), |ui| {
        egui::Grid::new("keys").spacing([16.0, 4.0]).show(ui, |ui| {
            // Two to a row where there is room, so that the list fits even in large text.
            let (mut count, columns) =
                (0, if ui.ctx().content_rect().width() < 640.0 { 1 } else { 2 });
            let mut row = |key: &str, does: &str| {
                ui.colored_label(ACCENT, key);
                ui.label(does);
                count += 1;
                if count % columns == 0 {
                    ui.end_row();
                }
            };
            for control in session.demo.controls() {
                if let Some(key) = control.key {
                    row(&key.to_uppercase().to_string(), &format!("Change {}", control.name));
                }
            }
            KEYS.iter().for_each(|(_, key, _, does)| row(key, does));
            if has_gallery {
                row("Tab", "The gallery of chapters");
            }
            GESTURES.iter().for_each(|(key, does)| row(key, does));
        });
    });
}

//! The panel beside the picture: time, presets, the demo's controls and its plots.

use egui::{Color32, RichText, Slider, Ui};

use super::control::{FARTHEST, Value};
use super::keys::Action;
use super::session::Session;
use super::sketch::color32;
use super::stage::Shown;
use super::{Control, Plot};
use crate::render::{Diagnostic, Rgb};

/// The panel's width, in points.
pub(super) const WIDTH: f32 = 330.0;
/// A panel that is lower than this puts its controls first, and the rest where it must be scrolled to.
const ROOMY: f32 = 560.0;
/// The height of a plot there.
const PLOT_HEIGHT: f32 = 170.0;
/// The panel's colour, in sRGB.
pub(super) const FILL: u32 = 0xFF14_161C;
pub(super) const ACCENT: Color32 = Color32::from_rgb(240, 196, 108);
/// Curves, in colours that stay apart for colour-blind readers too.
const CURVES: [Color32; 6] = [
    Color32::from_rgb(240, 150, 70),
    Color32::from_rgb(90, 180, 245),
    Color32::from_rgb(240, 240, 240),
    Color32::from_rgb(60, 190, 140),
    Color32::from_rgb(215, 130, 190),
    Color32::from_rgb(245, 225, 100),
];

/// Sets the interface's look.
pub(super) fn style(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    // The fixed-width font has the arrows and mathematical signs that the other lacks.
    let mut fonts = egui::FontDefinitions::default();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().insert(1, "Hack".into());
    context.set_fonts(fonts);
    context.global_style_mut(|style| {
        for (kind, font) in &mut style.text_styles {
            font.size = match kind {
                egui::TextStyle::Heading => 19.0,
                egui::TextStyle::Small => 12.0,
                _ => 14.0,
            };
        }
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.button_padding = egui::vec2(6.0, 2.0);
        style.spacing.slider_width = 145.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        // We blend in linear light, so letters need none of egui's correction for sRGB blending.
        visuals.text_options.color_transfer_function = egui::epaint::FontColorTransferFunction::Off;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(200);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(44, 48, 60);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(54, 59, 73);
        visuals.selection.bg_fill = Color32::from_rgb(44, 84, 160);
        visuals.selection.stroke.color = Color32::WHITE;
        visuals.slider_trailing_fill = true;
        visuals.window_fill = Color32::from_rgb(24, 27, 35);
        (visuals.window_shadow, visuals.popup_shadow) = (egui::Shadow::NONE, egui::Shadow::NONE);
    });
}

/// What the panel shows.
pub(super) struct Panel<'a> {
    pub session: &'a mut Session,
    pub has_gallery: bool,
    /// What the demo showed in the last frame.
    pub shown: &'a Shown,
    pub view: &'a mut Option<Diagnostic>,
    /// The frame time, and how the frame was drawn.
    pub status: String,
    /// What the reader asked for.
    pub actions: &'a mut Vec<Action>,
}

impl Panel<'_> {
    pub fn show(mut self, ui: &mut Ui) {
        let is_roomy = ui.available_height() >= ROOMY;
        if ui.available_width() > WIDTH {
            // Under the picture it is wider, and fingers need the room.
            let spare = ui.available_width() - WIDTH;
            let spacing = ui.spacing_mut();
            (spacing.slider_width, spacing.interact_size.y) = (spacing.slider_width + spare, 26.0);
        }
        let bare = egui::Frame::NONE.inner_margin(egui::Margin { top: 4, ..Default::default() });
        egui::Panel::bottom("status").frame(bare).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.button(ui, "Keys (H)", false, Action::Help);
                ui.small(&self.status);
            });
        });
        // The plots have the foot of the panel to themselves, so that a long list of controls never hides them.
        if is_roomy && !self.shown.plots.is_empty() {
            let height =
                ui.available_height() * if self.shown.plots.len() > 1 { 0.5 } else { 0.36 };
            egui::Panel::bottom("plots").frame(bare).resizable(false).exact_size(height).show(
                ui,
                |ui| {
                    let share = (ui.available_height() - 26.0) / self.shown.plots.len() as f32;
                    egui::ScrollArea::vertical()
                        .id_salt("plots")
                        .auto_shrink(false)
                        .show(ui, |ui| self.plots(ui, share));
                },
            );
        }
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if is_roomy {
                self.heading(ui);
                ui.separator();
            }
            self.time(ui);
            self.presets(ui);
            ui.separator();
            egui::Grid::new("controls").num_columns(2).spacing([8.0, 6.0]).show(ui, |ui| {
                self.session
                    .demo
                    .controls()
                    .into_iter()
                    .filter(|control| !self.shown.hidden.contains(&control.name))
                    .for_each(|control| row(ui, control));
                if self.shown.rendered {
                    row(ui, Control::diagnostic("pixels", self.view));
                }
            });
            if !is_roomy {
                self.plots(ui, PLOT_HEIGHT);
                ui.separator();
                self.heading(ui);
            }
        });
    }

    fn plots(&mut self, ui: &mut Ui, height: f32) {
        self.shown.plots.iter().for_each(|plot| graph(ui, plot, &self.shown.inks, height));
        if !self.shown.plots.is_empty() {
            self.button(ui, "Save as CSV", false, Action::SavePlots);
        }
    }

    fn button(&mut self, ui: &mut Ui, text: &str, lit: bool, action: Action) -> egui::Response {
        let response = ui.add(egui::Button::new(text).selected(lit));
        self.actions.extend(response.clicked().then_some(action));
        response
    }

    fn heading(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.label(RichText::new(&self.session.title).heading().color(ACCENT));
            if self.has_gallery {
                self.button(ui, "Chapters (Tab)", false, Action::Gallery);
            }
        });
        if !self.session.summary.is_empty() {
            ui.label(self.session.summary);
        }
    }

    fn time(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.button(ui, "Pause", self.session.clock.paused, Action::Pause);
            self.button(ui, "Step", false, Action::Step);
            self.button(ui, "Slow", self.session.is_slow(), Action::Slow);
            self.button(ui, "Reset", false, Action::Reset);
            ui.label(format!("{:.2} s", self.session.clock.time()));
        });
    }

    fn presets(&mut self, ui: &mut Ui) {
        if !self.session.presets.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (index, preset) in self.session.presets.iter().enumerate() {
                    let text = format!("{} {}", index + 1, preset.name);
                    self.button(ui, &text, false, Action::Preset(index))
                        .on_hover_text(preset.about);
                }
            });
        }
    }
}

/// One control, as its name and a widget.
fn row(ui: &mut Ui, Control { name, help, value, .. }: Control) {
    let label = ui.label(name);
    if !help.is_empty() {
        label.on_hover_text(help);
    }
    match value {
        Value::Number { value, range, logarithmic } => {
            let slider = Slider::new(value, range).logarithmic(logarithmic);
            ui.add(slider.clamping(egui::SliderClamping::Edits));
        }
        Value::Count { value, range } => _ = ui.add(Slider::new(value, range)),
        Value::Switch(on) => _ = ui.checkbox(on, ""),
        Value::Choice { names, chosen, mut choose }
            if name == "version" || !fit_in_a_row(ui, &names) =>
        {
            let list = egui::ComboBox::from_id_salt(name).selected_text(&names[chosen]);
            list.width(200.0).height(500.0).show_ui(ui, |ui| {
                for (index, name) in names.iter().enumerate() {
                    if ui.selectable_label(index == chosen, name).clicked() {
                        choose(index);
                    }
                }
            });
        }
        Value::Choice { names, chosen, mut choose } => {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (index, name) in names.iter().enumerate() {
                    if ui.add(egui::Button::new(name).selected(index == chosen)).clicked() {
                        choose(index);
                    }
                }
            });
        }
        Value::Handle(point) => {
            ui.horizontal(|ui| {
                for coordinate in point.iter_mut() {
                    ui.add(
                        egui::DragValue::new(coordinate)
                            .speed(0.02)
                            .max_decimals(2)
                            .range(-FARTHEST..=FARTHEST),
                    );
                }
            });
        }
    }
    ui.end_row();
}

/// Whether buttons with these names fit side by side in what is left of the panel's width.
fn fit_in_a_row(ui: &Ui, names: &[String]) -> bool {
    let text = ui.painter().layout_no_wrap(
        names.concat(),
        egui::TextStyle::Button.resolve(ui.style()),
        Color32::WHITE,
    );
    text.size().x + names.len() as f32 * (2.0 * ui.spacing().button_padding.x + 2.0)
        < ui.clip_rect().right() - ui.cursor().left() - 4.0
}

/// A plot with its title and legend, in about this `height`.
fn graph(ui: &mut Ui, plot: &Plot, inks: &[(String, Rgb)], height: f32) {
    let bottom = ui.cursor().top() + height - ui.spacing().item_spacing.y;
    let ink = |name: &String| inks.iter().find(|ink| ink.0 == *name).map(|ink| color32(ink.1));
    let colored = || {
        plot.curves
            .iter()
            .zip(CURVES.into_iter().cycle())
            .map(|(curve, usual)| (curve, ink(&curve.0).unwrap_or(usual)))
    };
    ui.label(&plot.title);
    ui.horizontal_wrapped(|ui| {
        for ((name, _), color) in colored() {
            ui.add(egui::Label::new(RichText::new(format!("— {name}")).color(color)).extend());
        }
    });
    let area = egui_plot::Plot::new(&plot.title).height((bottom - ui.cursor().top()).max(90.0));
    area.grid_spacing(16.0..=160.0)
        .grid_color(Color32::from_gray(90))
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .show(ui, |area| {
            for ((name, points), color) in colored() {
                area.line(egui_plot::Line::new(name, points.clone()).color(color).width(1.5));
            }
        });
}

//! What the runner does for a key or a button.

use egui::{Event, Key};

use super::{Requests, Runner};
use crate::app::keys::{Action, action_for};
use crate::app::orbit::Orbit;
use crate::app::session::Session;
use crate::app::stage::Shown;
use crate::render::Diagnostic;

impl Runner {
    pub(super) fn take_key(&mut self, event: &Event, requests: &mut Requests) {
        match event {
            Event::Key { key: egui::Key::Escape, pressed: true, .. } => {
                let closes_something = std::mem::take(&mut self.key_list)
                    || self.close_history()
                    || self.context.any_popup_open();
                requests.quit |= !closes_something;
            }
            Event::Key { key: Key::Tab, pressed: true, .. } => {
                self.perform(Action::Gallery, requests)
            }
            Event::Text(text) => {
                for typed in text.to_lowercase().chars() {
                    match (typed, action_for(typed)) {
                        ('+' | '=', _) => self.session.orbit.magnify(1.2),
                        ('-', _) => self.session.orbit.magnify(1.0 / 1.2),
                        (_, Some(action)) => self.perform(action, requests),
                        (_, None) => {
                            let controls = self.session.demo.controls().into_iter();
                            controls.filter(|c| c.key == Some(typed)).for_each(|mut c| c.press());
                        }
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn perform(&mut self, action: Action, requests: &mut Requests) {
        let (session, mut outcome) = (&mut self.session, Ok(()));
        match action {
            Action::Pause => session.clock.paused ^= true,
            Action::Step => session.clock.single_step(),
            Action::Slow => session.toggle_slow(),
            Action::Reset => session.reset(),
            Action::Recenter => session.orbit = Orbit::default(),
            Action::Screenshot => requests.screenshot = true,
            Action::SavePlots => requests.plots = true,
            Action::LargeText => self.large_text ^= true,
            Action::Panel => self.panel ^= true,
            Action::Help => self.key_list ^= true,
            Action::Preset(index) => {
                if let Some(preset) = session.presets.get(index) {
                    outcome = session.choose_preset(preset.name);
                    self.announce(preset.about);
                }
            }
            Action::Gallery => {
                (self.browsing, self.panel) = (!self.browsing && self.has_gallery(), true)
            }

            Action::NextView => {
                let after = Diagnostic::ALL
                    .iter()
                    .position(|&kind| Some(kind) == self.diagnostic)
                    .map_or(0, |k| k + 1);
                self.diagnostic = Diagnostic::ALL.get(after).copied();
            }
            Action::Next | Action::Previous => {
                let (count, here) = (
                    self.chapters.len(),
                    self.chapters.iter().position(|chapter| chapter.id == session.id),
                );
                if let Some(here) = here {
                    self.perform(
                        Action::Chapter(
                            (here + if action == Action::Next { 1 } else { count - 1 }) % count,
                        ),
                        requests,
                    );
                }
            }
            Action::Chapter(index) => {
                outcome = Session::of(&self.chapters[index]).map(|next| *session = next);
                (self.probe, self.diagnostic, self.message, self.shown) =
                    (None, None, None, Shown::default());
            }
        }
        if let Err(error) = outcome {
            self.announce(error.to_string());
        }
    }
}

//! The state of a demo as a list of settings, which a web page keeps in its address.

use super::Runner;
use crate::app::session::set;
use crate::app::{Control, Result};

/// The runner's own settings, as it starts. The underscore keeps them apart from any demo's.
const DEFAULTS: [&str; 8] = [
    "_yaw=0",
    "_pitch=0",
    "_zoom=0",
    "_pan=0,0,0",
    "_paused=off",
    "_slow=off",
    "_panel=on",
    "_pixels=colour",
];

impl Runner {
    /// `NAME=VALUE` for all that the reader has changed: the demo's controls, the camera, the clock's
    /// switches and what the pixels show.
    pub fn state(&mut self) -> Vec<String> {
        let mut all =
            self.with_controls(|all| all.iter().map(Control::setting).collect::<Vec<_>>());
        all.retain(|setting| {
            !self.session.defaults.contains(setting) && !DEFAULTS.contains(&setting.as_str())
        });
        all
    }

    /// Applies one setting of a [`state`](Self::state), or `_preset=NAME`, and goes back to time zero.
    pub fn restore(&mut self, setting: &str) -> Result {
        self.session.reset();
        match setting.strip_prefix("_preset=") {
            Some(name) => self.choose_preset(name),
            None => self.with_controls(|all| set(all, setting)),
        }
    }

    /// Lends out the demo's controls and the runner's own.
    fn with_controls<T>(&mut self, work: impl FnOnce(&mut [Control]) -> T) -> T {
        let (mut slow, session) = (self.session.is_slow(), &mut self.session);
        let mut controls = session.demo.controls();
        controls.extend(session.orbit.controls());
        controls.extend([
            Control::switch("_paused", &mut session.clock.paused),
            Control::switch("_slow", &mut slow),
            Control::switch("_panel", &mut self.panel),
            Control::diagnostic("_pixels", &mut self.diagnostic),
        ]);
        let outcome = work(&mut controls);
        drop(controls);
        if slow != session.is_slow() {
            session.toggle_slow();
        }
        outcome
    }
}

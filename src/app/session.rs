//! One running demo: its state, its clock and its camera.

use super::orbit::Orbit;
use super::series::Series;
use super::{Chapter, Control, Demo, Preset, Result, Usage};
use crate::engine::Clock;

/// Steps in a second.
const RATE: u32 = 60;
/// The speed of slow motion.
const SLOW: f64 = 0.1;

pub(super) struct Session {
    /// A word for file names.
    pub id: String,
    pub title: String,
    pub summary: &'static str,
    pub presets: &'static [Preset],
    pub demo: Box<dyn Demo>,
    pub clock: Clock,
    pub orbit: Orbit,
    pub series: Series,
    /// `NAME=VALUE` for each control, as the demo began.
    pub defaults: Vec<String>,
    /// Where the demo came from, so that a preset can start from a new one.
    chapter: Option<Chapter>,
    /// The demo is reset as its next frame begins, where the runner can catch a reader's panic.
    needs_reset: bool,
}

impl Session {
    pub fn new(id: &str, title: &str, mut demo: Box<dyn Demo>) -> Self {
        let (clock, orbit) = (Clock::new(RATE), Orbit::default());
        let defaults = demo.controls().iter().map(Control::setting).collect();
        Self {
            id: id.into(),
            title: title.into(),
            summary: "",
            presets: &[],
            defaults,
            demo,
            clock,
            orbit,
            series: Series::default(),
            chapter: None,
            needs_reset: true,
        }
    }

    pub fn of(chapter: &Chapter) -> Result<Self> {
        let title = format!("{}. {}", chapter.number, chapter.title);
        let session = Self::new(chapter.id, &title, (chapter.start)()?);
        Ok(Self {
            summary: chapter.summary,
            presets: chapter.presets,
            chapter: Some(*chapter),
            ..session
        })
    }

    /// Applies one `NAME=VALUE`.
    pub fn set(&mut self, setting: &str) -> Result {
        set(&mut self.demo.controls(), setting)
    }

    /// Sets the controls to their defaults and then to a preset, and starts again.
    pub fn choose_preset(&mut self, name: &str) -> Result {
        let names: Vec<_> = self.presets.iter().map(|preset| preset.name).collect();
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name));
        let preset = self.presets[index.ok_or_else(|| unknown("preset", name, &names))?];
        if let Some(chapter) = self.chapter {
            self.demo = (chapter.start)()?;
        }
        preset.settings.iter().try_for_each(|setting| self.set(setting))?;
        self.reset();
        Ok(())
    }

    /// The text of `--set help`.
    pub fn help(&mut self) -> String {
        let mut lines = vec![format!("Controls of {}, for --set NAME=VALUE:", self.id)];
        for control in self.demo.controls() {
            let (name, value, takes) = (control.name, control.get(), control.takes());
            lines.push(format!("  {name:12} {value} ({takes})"));
            lines.extend(
                (!control.help.is_empty()).then(|| format!("  {:12} {}", "", control.help)),
            );
        }
        if !self.presets.is_empty() {
            lines.push("Presets, for --preset NAME:".into());
            lines.extend(
                self.presets.iter().map(|preset| format!("  {:12} {}", preset.name, preset.about)),
            );
        }
        lines.join("\n")
    }

    /// Goes back to time zero. The controls and the camera stay as they are.
    pub fn reset(&mut self) {
        self.clock.reset();
        self.series = Series::default();
        self.needs_reset = true;
    }

    pub fn is_slow(&self) -> bool {
        self.clock.speed < 1.0
    }

    pub fn toggle_slow(&mut self) {
        self.clock.speed = if self.is_slow() { 1.0 } else { SLOW };
    }

    /// Takes the steps that are due after `elapsed` real seconds.
    pub fn advance(&mut self, elapsed: f64) {
        if self.needs_reset {
            self.demo.reset();
            self.needs_reset = false;
        }
        for _ in 0..self.clock.advance(elapsed) {
            self.demo.step(self.clock.step() as f32);
        }
    }
}

/// Applies `NAME=VALUE` to one of these controls.
pub(super) fn set(controls: &mut [Control], setting: &str) -> Result {
    let Some((name, value)) = setting.split_once('=') else {
        return Err(Usage(format!(
            "`{setting}` is not NAME=VALUE; `--set help` lists the controls"
        ))
        .into());
    };
    let names: Vec<_> = controls.iter().map(|control| control.name).collect();
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
    Ok(controls[index.ok_or_else(|| unknown("control", name, &names))?]
        .set(value)
        .map_err(Usage)?)
}

/// The complaint about a name that is none of those `known`.
pub(super) fn unknown(kind: &str, name: &str, known: &[&str]) -> super::Error {
    let list = if known.is_empty() {
        "there are none".into()
    } else {
        format!("choose from {}", known.join(", "))
    };
    Usage(format!("there is no {kind} `{name}`: {list}")).into()
}

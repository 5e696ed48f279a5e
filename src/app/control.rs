//! Controls: a demo's fields, lent to the runner with a name and a range.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use crate::book::{ANSWER, Version, Versions};
use crate::math::{Point2, Point3};
use crate::render::Diagnostic;

/// The largest coordinate of a handle.
pub(super) const FARTHEST: f32 = 1e6;

/// One value that the reader can change, on the panel or with `--set NAME=VALUE`.
pub struct Control<'a> {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) key: Option<char>,
    /// What to tell the reader about its present value, over the picture.
    pub(super) note: &'static str,
    pub(super) value: Value<'a>,
}

pub(super) enum Value<'a> {
    Number {
        value: &'a mut f32,
        range: RangeInclusive<f32>,
        logarithmic: bool,
    },
    Count {
        value: &'a mut u32,
        range: RangeInclusive<u32>,
    },
    Switch(&'a mut bool),
    Choice {
        names: Vec<String>,
        chosen: usize,
        choose: Box<dyn FnMut(usize) + 'a>,
    },
    /// The two or three coordinates of a point.
    Handle(&'a mut [f32]),
}

impl<'a> Control<'a> {
    fn new(name: &'static str, value: Value<'a>) -> Self {
        Self { name, help: "", key: None, note: "", value }
    }

    /// A slider. It is logarithmic if the range is positive and spans a factor of 100 or more.
    pub fn slider(name: &'static str, value: &'a mut f32, range: RangeInclusive<f32>) -> Self {
        let logarithmic = *range.start() > 0.0 && *range.end() >= 100.0 * range.start();
        Self::new(name, Value::Number { value, range, logarithmic })
    }

    /// A slider of whole numbers.
    pub fn count(name: &'static str, value: &'a mut u32, range: RangeInclusive<u32>) -> Self {
        Self::new(name, Value::Count { value, range })
    }

    /// Something that is on or off.
    pub fn switch(name: &'static str, value: &'a mut bool) -> Self {
        Self::new(name, Value::Switch(value))
    }

    /// One of several variants. `MyVariant` is shown, and set, as `my-variant`.
    pub fn choice<T: Copy + Debug + PartialEq>(
        name: &'static str,
        value: &'a mut T,
        options: &'a [T],
    ) -> Self {
        let names = options.iter().map(|option| kebab_case(&format!("{option:?}"))).collect();
        let chosen = options.iter().position(|option| option == value).unwrap_or(0);
        let choose = Box::new(move |index: usize| *value = options[index]);
        Self::new(name, Value::Choice { names, chosen, choose })
    }

    /// A point of the world that is dragged in the picture.
    pub fn handle(name: &'static str, value: &'a mut Point3<f32>) -> Self {
        Self::new(name, Value::Handle(value.coords.as_mut_slice()))
    }

    /// A point of a flat diagram that is dragged in the picture.
    pub fn flat_handle(name: &'static str, value: &'a mut Point2<f32>) -> Self {
        Self::new(name, Value::Handle(value.coords.as_mut_slice()))
    }

    /// The control `version`: the library's formulas, one classic mistake, or the reader's answer.
    pub fn version(value: &'a mut Version, formulas: &[&dyn Versions]) -> Self {
        let mut all = vec![Version::default()];
        all.extend(formulas.iter().flat_map(|formula| formula.versions()));
        // A web page has no compiler, so it can have no answers.
        all.retain(|version| !(cfg!(target_family = "wasm") && version.about == ANSWER));
        let names = all.iter().map(|version| version.name.into()).collect();
        let (chosen, note) =
            (all.iter().position(|version| version == value).unwrap_or(0), value.about);
        let choose = Box::new(move |index: usize| *value = all[index]);
        let help = "Run on a classic mistake, or on your answer to an exercise";
        Self { note, help, ..Self::new("version", Value::Choice { names, chosen, choose }) }
    }

    /// What the pixels of 3D pictures show: their colour, or a diagnostic.
    pub(super) fn diagnostic(name: &'static str, value: &'a mut Option<Diagnostic>) -> Self {
        let all: Vec<_> = [None].into_iter().chain(Diagnostic::ALL.map(Some)).collect();
        let word = |view: &Option<Diagnostic>| {
            view.map_or("colour".into(), |view| kebab_case(&format!("{view:?}")))
        };
        let (names, chosen) = (
            all.iter().map(word).collect(),
            all.iter().position(|view| view == value).unwrap_or(0),
        );
        let choose = Box::new(move |index: usize| *value = all[index]);
        Self::new(name, Value::Choice { names, chosen, choose })
            .help("What the pixels show. Click one to read its history")
    }

    /// Explains the control, in a tooltip and in `--set help`.
    pub fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Lets a lower-case letter flip this switch, or move this choice on.
    pub fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    /// What its key does.
    pub(super) fn press(&mut self) {
        match &mut self.value {
            Value::Switch(on) => **on = !**on,
            Value::Choice { names, chosen, choose } if !names.is_empty() => {
                choose((*chosen + 1) % names.len())
            }
            _ => {}
        }
    }

    /// The value, as [`set`](Self::set) reads it.
    pub(super) fn get(&self) -> String {
        match &self.value {
            Value::Number { value, .. } => value.to_string(),
            Value::Count { value, .. } => value.to_string(),
            Value::Switch(on) => if **on { "on" } else { "off" }.into(),
            Value::Choice { names, chosen, .. } => names.get(*chosen).cloned().unwrap_or_default(),
            Value::Handle(p) => p.iter().map(f32::to_string).collect::<Vec<_>>().join(","),
        }
    }

    /// `NAME=VALUE`.
    pub(super) fn setting(&self) -> String {
        format!("{}={}", self.name, self.get())
    }

    /// The values that it takes.
    pub(super) fn takes(&self) -> String {
        match &self.value {
            Value::Number { range, .. } => {
                format!("a number from {} to {}", range.start(), range.end())
            }
            Value::Count { range, .. } => {
                format!("a whole number from {} to {}", range.start(), range.end())
            }
            Value::Switch(_) => "on or off".into(),
            Value::Choice { names, .. } => format!("one of {}", names.join(", ")),
            Value::Handle(p) => {
                format!("a point {} within ±{FARTHEST}", ["x", "y", "z"][..p.len()].join(","))
            }
        }
    }

    /// Reads a value from text, or says what is wrong with it.
    pub(super) fn set(&mut self, text: &str) -> Result<(), String> {
        self.try_set(&text.trim().to_lowercase())
            .ok_or_else(|| format!("`{}` takes {}, not `{text}`", self.name, self.takes()))
    }

    fn try_set(&mut self, text: &str) -> Option<()> {
        match &mut self.value {
            Value::Number { value, range, .. } => {
                **value = text.parse().ok().filter(|x| range.contains(x))?
            }
            Value::Count { value, range } => {
                **value = text.parse().ok().filter(|n| range.contains(n))?
            }
            Value::Switch(on) => {
                **on = match text {
                    "on" | "true" | "yes" | "1" => true,
                    "off" | "false" | "no" | "0" => false,
                    _ => return None,
                }
            }
            Value::Choice { names, choose, .. } => {
                choose(names.iter().position(|name| name == text)?)
            }
            Value::Handle(point) => {
                let near =
                    |word: &str| word.trim().parse().ok().filter(|c: &f32| c.abs() <= FARTHEST);
                let coordinates: Vec<f32> = text.split(',').map(near).collect::<Option<_>>()?;
                (coordinates.len() == point.len()).then(|| point.copy_from_slice(&coordinates))?;
            }
        }
        Some(())
    }
}

fn kebab_case(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && !words.is_empty() {
            words.push('-');
        }
        words.extend(letter.to_lowercase());
    }
    words
}

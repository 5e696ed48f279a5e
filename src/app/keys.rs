//! The runner's own actions, and the keys for them. A key is the character that it types, so it is
//! where its label says on any keyboard layout.

/// Something that the reader asks for, by a key or a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Pause,
    Step,
    Slow,
    Reset,
    Recenter,
    Screenshot,
    SavePlots,
    LargeText,
    Panel,
    Help,
    Gallery,
    Next,
    Previous,
    /// Show the next diagnostic view.
    NextView,
    Preset(usize),
    Chapter(usize),
}

/// Each key, the name that it is listed by, its action, and what that does.
pub(super) const KEYS: [(char, &str, Action, &str); 12] = [
    (' ', "Space", Action::Pause, "Pause or play"),
    ('n', "N", Action::Step, "Take one step"),
    ('s', "S", Action::Slow, "Slow motion"),
    ('r', "R", Action::Reset, "Start again"),
    ('c', "C", Action::Recenter, "Put the camera back"),
    ('p', "P", Action::Screenshot, "Save a picture of the window"),
    ('t', "T", Action::LargeText, "Large text, for a projector"),
    ('f', "F", Action::Panel, "Hide or show the panel"),
    ('v', "V", Action::NextView, "Depth, normals, UVs, wires, overdraw"),
    ('[', "[", Action::Previous, "The chapter before"),
    (']', "]", Action::Next, "The next chapter"),
    ('h', "H", Action::Help, "This list"),
];

/// The rest of the list of keys.
pub(super) const GESTURES: [(&str, &str); 6] = [
    ("Click", "A 3D pixel's history"),
    ("1 to 9", "Choose a preset"),
    ("Esc", "Close what is open, or quit"),
    ("Drag", "Orbit, or move a ringed handle"),
    ("Right drag", "Pan (or Shift and drag)"),
    ("Wheel, + and -", "Zoom"),
];

/// The action of a typed character, if it has one.
pub(super) fn action_for(typed: char) -> Option<Action> {
    match typed {
        '?' => Some(Action::Help),
        '1'..='9' => Some(Action::Preset(typed as usize - '1' as usize)),
        _ => KEYS.iter().find(|(key, ..)| *key == typed).map(|&(_, _, action, _)| action),
    }
}

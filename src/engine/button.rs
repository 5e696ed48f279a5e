//! A key, as a fixed step needs to see it.
//!
//! Input arrives once a frame, and a frame may have no step or several. A flag that meant "pressed
//! in this frame" would be missed in the first case and obeyed twice in the second. So a press is
//! kept until a step takes it.

/// A key or button: whether it is down now, and the presses that no step has yet acted on.
///
/// ```
/// let mut jump = rasterbook::engine::Button::default();
/// jump.set(true);
/// jump.set(false);
/// assert!(!jump.is_held() && jump.take_press() && !jump.take_press());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Button {
    held: bool,
    presses: u32,
}

impl Button {
    /// Records whether the key is down. Call it in every frame, or for every event.
    pub fn set(&mut self, down: bool) {
        if down && !self.held {
            self.presses = self.presses.saturating_add(1);
        }
        self.held = down;
    }

    /// Whether it is down: for what goes on while a key is held, like steering.
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// True once for each time that it went down: for what happens once, like a jump.
    pub fn take_press(&mut self) -> bool {
        let waiting = self.presses > 0;
        self.presses -= u32::from(waiting);
        waiting
    }
}

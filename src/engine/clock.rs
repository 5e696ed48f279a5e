//! A fixed time step, whatever the frame rate.
//!
//! A simulation that took each frame's duration as its step would behave differently on every
//! machine. Instead, real time is saved up, and spent in steps of one size.

/// How many whole steps `saved` seconds will pay for, and the seconds left over (equation 1.4).
///
/// `n = ⌊saved / step⌋`, leaving `saved − n × step`
///
/// A step that is not positive, or savings that are not finite, buy nothing.
pub fn steps_due(saved: f64, step: f64) -> (u32, f64) {
    if !(step > 0.0 && step.is_finite() && saved.is_finite()) {
        return (0, saved);
    }
    // The margin keeps a step that is due to the last bit from slipping to the next frame.
    let due = (saved / step + 1e-6) as u32;
    (due, saved - f64::from(due) * step)
}

/// Turns real time into a whole number of equal steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Clock {
    /// While paused, real time is ignored.
    pub paused: bool,
    /// Simulated seconds for each real second.
    pub speed: f64,
    step: f64,
    steps_taken: u64,
    saved: f64,
}

impl Clock {
    /// The most real time that one frame may claim. After a stall, catching up in full would make
    /// the next frame slower still.
    pub const LONGEST_FRAME: f64 = 0.25;

    /// A running clock with this many steps to the second, and at least one.
    pub fn new(rate: u32) -> Self {
        Self {
            paused: false,
            speed: 1.0,
            step: 1.0 / f64::from(rate.max(1)),
            steps_taken: 0,
            saved: 0.0,
        }
    }

    /// The length of a step, in seconds.
    pub fn step(&self) -> f64 {
        self.step
    }

    /// Takes in `elapsed` real seconds, and returns how many steps are now due (equation 1.4).
    pub fn advance(&mut self, elapsed: f64) -> u32 {
        let gained = elapsed.min(Self::LONGEST_FRAME) * self.speed;
        if !self.paused && elapsed > 0.0 && gained > 0.0 && gained.is_finite() {
            self.saved += gained;
        }
        let (due, left) = steps_due(self.saved, self.step);
        self.saved = left;
        self.steps_taken += u64::from(due);
        due
    }

    /// Pauses, and makes exactly one more step due.
    pub fn single_step(&mut self) {
        self.paused = true;
        self.saved += self.step;
    }

    /// The simulated time, in seconds.
    pub fn time(&self) -> f64 {
        self.steps_taken as f64 * self.step
    }

    /// How far real time has run towards the next step, from 0 to 1 (equation 1.5). Drawing the
    /// state that far between its last two steps makes motion smooth at any frame rate.
    pub fn between_steps(&self) -> f32 {
        (self.saved / self.step).clamp(0.0, 1.0) as f32
    }

    /// Goes back to time zero.
    pub fn reset(&mut self) {
        (self.steps_taken, self.saved) = (0, 0.0);
    }
}

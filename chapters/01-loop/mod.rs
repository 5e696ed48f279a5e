//! Chapter 1's formulas, each with its classic mistakes and its exercise.
#![allow(dead_code, reason = "the demo and the laws each use a part")]

use rasterbook::book::Formula;
use rasterbook::engine::{self, Cast};
use rasterbook::render::{Image, color};

mod mistakes;
mod exercises {
    #![allow(unused, reason = "an exercise is handed out empty")]
    pub mod easing_share;
    pub mod light_to_level;
    pub mod step_cast;
    pub mod steps_due;
}

pub type Reader = fn(&Image, u32, u32) -> u32;
pub type Spender = fn(f64, f64) -> (u32, f64);
pub type Stepper<W> = fn(&mut Cast<W>, f32);

pub const READ_PIXEL: Formula<Reader> = Formula {
    library: Image::pixel,
    mistakes: &[(
        "height-as-stride",
        "Multiplying y by the height starts each row in the wrong place",
        mistakes::height_as_stride,
    )],
    exercise: None,
};

pub const LIGHT_TO_LEVEL: Formula<fn(f32) -> u32> = Formula {
    library: color::encode_srgb,
    mistakes: &[(
        "times-255",
        "Storing light without the sRGB curve makes every mixture too dark",
        mistakes::times_255,
    )],
    exercise: Some(("my-light-to-level", exercises::light_to_level::light_to_level)),
};

pub const STEPS_DUE: Formula<Spender> = Formula {
    library: engine::steps_due,
    mistakes: &[(
        "lost-change",
        "Emptying the savings after a step loses time, by an amount that depends on the frame rate",
        mistakes::lost_change,
    )],
    exercise: Some(("my-steps-due", exercises::steps_due::steps_due)),
};

pub const EASING_SHARE: Formula<fn(f32, f32) -> f32> = Formula {
    library: engine::easing_share,
    mistakes: &[(
        "rate-times-dt",
        "Closing rate × dt of the gap overshoots when a frame is long",
        mistakes::rate_times_dt,
    )],
    exercise: Some(("my-easing-share", exercises::easing_share::easing_share)),
};

/// The life cycle in any world. The law's world is a diary of calls, and the demo's is a game.
pub const fn life_cycle<W: 'static>() -> Formula<Stepper<W>> {
    Formula {
        library: engine::step_cast,
        mistakes: &[(
            "one-pass",
            "A late update straight after the actor's own update sees the others a step behind",
            mistakes::one_pass,
        )],
        exercise: Some(("my-step-cast", exercises::step_cast::step_cast)),
    }
}

pub const STEP_CAST: Formula<Stepper<Vec<String>>> = life_cycle();

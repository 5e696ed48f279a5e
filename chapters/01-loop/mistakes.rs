//! Wrong ways to store a picture and to keep time. The laws reject each, and the demo can show each.

use rasterbook::engine::{self, Cast};
use rasterbook::render::Image;

/// Skips `height` pixels for each row, where a row holds `width`. A square image hides the fault.
pub fn height_as_stride(image: &Image, x: u32, y: u32) -> u32 {
    image.pixels().get((y * image.size().height() + x) as usize).copied().unwrap_or(0)
}

/// Takes a level to be a 255th of white's light. Black and white come out right, and little else.
pub fn times_255(light: f32) -> u32 {
    (255.0 * light.clamp(0.0, 1.0)).round() as u32
}

/// Sets the savings to zero after stepping, where it should take away only what was spent.
pub fn lost_change(saved: f64, step: f64) -> (u32, f64) {
    let (due, _) = engine::steps_due(saved, step);
    (due, if due > 0 { 0.0 } else { saved })
}

/// Treats the share as a speed, to be multiplied by the time. That holds only for a short time.
pub fn rate_times_dt(rate: f32, dt: f32) -> f32 {
    rate * dt
}

/// Saves a loop by giving each actor both of its updates together.
pub fn one_pass<W>(cast: &mut Cast<W>, dt: f32) {
    let Cast { world, waiting, living } = cast;
    for mut actor in waiting.drain(..) {
        actor.start(world);
        living.push(actor);
    }
    for actor in living.iter_mut() {
        actor.update(world, dt, waiting);
        actor.late_update(world, dt);
    }
    for mut actor in living.extract_if(.., |actor| actor.is_finished(world)).collect::<Vec<_>>() {
        actor.destroy(world);
    }
}

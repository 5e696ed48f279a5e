//! Hard. Mark it with `cargo mark 1`, and see it with `--preset life --set version=my-step-cast`.
//!
//! Solution: `rasterbook::engine::step_cast`

use rasterbook::engine::Cast;

/// One step of the life cycle, for every actor.
///
/// Start those in `cast.waiting` and move them to the end of `cast.living`. Update all the living,
/// and then late-update them all. Last, destroy and remove those that are finished. Within a phase,
/// go from the oldest to the newest. An actor that is made during this step waits for the next.
///
/// `let Cast { world, waiting, living } = cast;` borrows the three fields separately.
pub fn step_cast<W>(cast: &mut Cast<W>, dt: f32) {
    todo!()
}

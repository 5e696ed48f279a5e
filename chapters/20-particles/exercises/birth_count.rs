//! Easy. Mark it with `cargo mark 20`, and see it with `--preset rates --set version=my-birth-count`.
//!
//! Solution: `rasterbook::sim::particles::birth_count`

/// How many particles are born in a step of `h` seconds (equation 20.1).
///
/// The rate strays by up to `variation` each way, but never below zero. `u` is random from 0 to 1.
/// `owed` starts at 0, and is yours to keep a fraction of a birth in from one step to the next.
pub fn birth_count(owed: &mut f32, rate: f32, variation: f32, u: f32, h: f32) -> usize {
    todo!()
}

//! Easy. Mark it with `cargo mark 1`, and see it with `--preset light --set version=my-light-to-level`.
//!
//! Solution: `rasterbook::render::color::encode_srgb`
//! Off limits: `to_srgb`

/// The nearest sRGB level, from 0 to 255, to an amount of light (equation 1.3).
///
/// Light below 0 gives 0, and light above 1 gives 255. `x.powf(y)` is x to the power y.
pub fn light_to_level(light: f32) -> u32 {
    todo!()
}

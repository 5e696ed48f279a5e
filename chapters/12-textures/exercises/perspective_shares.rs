//! Easy. Mark it with `cargo mark 12`, and see it with `--preset slant --set version=my-perspective-shares`.
//!
//! Solution: `rasterbook::render::weights::perspective_shares`

/// The corners' shares λ on the surface, from their shares `b` on the screen and their clip-space
/// `w` (equation 12.2). Return `None` unless every `w` is above zero.
pub fn perspective_shares(b: [f32; 3], w: [f32; 3]) -> Option<[f32; 3]> {
    todo!()
}

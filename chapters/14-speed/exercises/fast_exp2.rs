//! Hard. Mark it with `cargo mark 14`, and see it with `--preset powers --set version=my-fast-exp2`.
//!
//! Solution: `rasterbook::math::fast::exp2`
//! Off limits: `powf`, `powi`, `exp`, `exp_m1`

/// 2ˣ for x from −60 to 60, to within 2 parts in 10,000 (equation 14.3).
///
/// Use only arithmetic, `round`, casts, `to_bits` and `f32::from_bits`. A series will do for the
/// fraction, if it has enough terms.
pub fn fast_exp2(x: f32) -> f32 {
    todo!()
}

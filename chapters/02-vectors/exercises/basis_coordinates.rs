//! Hard. Mark it with `cargo mark 2`, and see it with `--preset basis --set version=my-basis-coordinates`.
//!
//! Solution: `rasterbook::math::basis::coordinates`
//! Off limits: `independent`, `dimension`, `orthonormal_basis`, `try_inverse`, `solve`

use rasterbook::math::{cross, dot, length};
use rasterbook::prelude::*;

/// The `[α, β, γ]` for which `v = α a + β b + γ c` (equation 2.9), or `None` if `a`, `b` and `c` are
/// not a basis.
///
/// The hard part is the `None`. Three vectors in a plane seldom have a volume of exactly zero once
/// they are rounded, and a good basis of short vectors has a tiny one. Compare the volume with
/// something that shrinks as it does.
pub fn basis_coordinates([a, b, c]: [Vector3<f32>; 3], v: Vector3<f32>) -> Option<[f32; 3]> {
    todo!()
}

//! Hard. Mark it with `cargo mark 3`, and see it with `--preset frame --set version=my-affine-inverse`.
//!
//! Solution: `rasterbook::math::affine_inverse`
//! Off limits: `try_inverse`, `try_inverse_mut`, `pseudo_inverse`, `lu`, `qr`, `change_of_frame`

use rasterbook::math::{Matrix3, Matrix4, Vector3, affine};

/// The transform that undoes the affine transform `m`, or `None` if `m` flattens space (equation 3.10).
///
/// `m.column(k).xyz()` is a column without its last number. Take care over what you call flat: a
/// transform that makes everything a thousand times smaller has a tiny determinant, and can be undone.
pub fn affine_inverse(m: &Matrix4<f32>) -> Option<Matrix4<f32>> {
    todo!()
}

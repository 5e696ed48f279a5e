//! Medium. Mark it with `cargo mark 15`, and see it with
//! `--preset trips --set version=my-quaternion-of-matrix`.
//!
//! Solution: `rasterbook::math::quaternion::from_matrix`
//! Off limits: `from_rotation_matrix`, `from_matrix_eps`, `from_basis_unchecked`

use rasterbook::math::Matrix3;
use rasterbook::math::quaternion::{Quaternion, UnitQuaternion};

/// Either of the two quaternions of a rotation matrix (equation 15.12).
///
/// `m.m23` is the entry in row 2 and column 3. `Quaternion::new` takes `w` first. It must be right
/// to 0.0001 radians, for half turns too.
pub fn quaternion_of_matrix(m: &Matrix3<f32>) -> UnitQuaternion<f32> {
    todo!()
}

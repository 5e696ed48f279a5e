//! Between quaternions and rotation matrices.

use super::{Quaternion, UnitQuaternion, norm};
use crate::math::Matrix3;

/// Whether a matrix is a rotation: no entry of `RᵀR` is further than `tolerance` from the
/// identity's, and it does not mirror.
pub fn is_rotation(m: &Matrix3<f32>, tolerance: f32) -> bool {
    let error = m.transpose() * m - Matrix3::identity();
    error.iter().all(|e| e.abs() <= tolerance) && m.determinant() > 0.0
}

/// The matrix of a rotation (equation 15.11): its columns are where `q` takes the three axes.
#[inline(always)]
pub fn to_matrix(q: UnitQuaternion<f32>) -> Matrix3<f32> {
    let (w, x, y, z) = (q.w, q.i, q.j, q.k);
    let (x2, y2, z2) = (x + x, y + y, z + z);
    Matrix3::from_columns(&[
        [1.0 - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2].into(),
        [x * y2 - w * z2, 1.0 - (x * x2 + z * z2), y * z2 + w * x2].into(),
        [x * z2 + w * y2, y * z2 - w * x2, 1.0 - (x * x2 + y * y2)].into(),
    ])
}

/// One of the two quaternions of a rotation matrix (equation 15.12). A matrix that has drifted a
/// little gives a rotation close to it. One that scales or mirrors gives a rotation that means
/// nothing, and NaN gives NaN: [`is_rotation`] tells them apart.
///
/// Sums and differences of the entries give `4w q`, `4x q`, `4y q` and `4z q`. This takes one
/// whose factor is at least 2, and scales it to length 1.
#[inline(always)]
pub fn from_matrix(m: &Matrix3<f32>) -> UnitQuaternion<f32> {
    let scaled = |w, x, y, z| {
        let multiple = Quaternion::new(w, x, y, z);
        UnitQuaternion::new_unchecked(multiple / norm(multiple))
    };
    // m₃₃ = 1 − 2(x² + y²) says which pair of parts is larger, and m₁₁ ± m₂₂ which of that pair.
    if m.m33 >= 0.0 {
        let (rest, both) = (1.0 + m.m33, m.m11 + m.m22);
        if both >= 0.0 {
            scaled(rest + both, m.m32 - m.m23, m.m13 - m.m31, m.m21 - m.m12)
        } else {
            scaled(m.m21 - m.m12, m.m13 + m.m31, m.m23 + m.m32, rest - both)
        }
    } else {
        let (rest, lead) = (1.0 - m.m33, m.m11 - m.m22);
        if lead >= 0.0 {
            scaled(m.m32 - m.m23, rest + lead, m.m12 + m.m21, m.m13 + m.m31)
        } else {
            scaled(m.m13 - m.m31, m.m12 + m.m21, rest - lead, m.m23 + m.m32)
        }
    }
}

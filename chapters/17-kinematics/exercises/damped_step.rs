//! Hard. Mark it with `cargo mark 17`, and see it with `--preset race --set version=my-damped-step`.
//!
//! Solution: `rasterbook::anim::inverse::damped_step`

use rasterbook::math::{Matrix3, Vector3};

/// The changes of angle, one for each column of the Jacobian `J`, that make
/// `‖J Δθ − error‖² + damping² ‖Δθ‖²` least (equation 17.5).
///
/// The damping is positive. `J Jᵀ` is the sum of `c * c.transpose()` over the columns, and you may
/// use nalgebra to solve the three equations.
pub fn damped_step(columns: &[Vector3<f32>], error: Vector3<f32>, damping: f32) -> Vec<f32> {
    todo!()
}

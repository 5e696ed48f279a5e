//! Easy. Mark it with `cargo mark 15`, and see it with
//! `--preset order --set version=my-hamilton-product`.
//!
//! Solution: `rasterbook::math::quaternion::product`
//! Off limits: `compose`

use rasterbook::math::quaternion::Quaternion;

/// The product `p q`, for quaternions of any length (equation 15.5).
///
/// `q.w` is the scalar part and `q.imag()` the vector part, and `Quaternion::from_parts` joins
/// them again. nalgebra's `p * q` would pass, and teach you nothing.
pub fn hamilton_product(p: Quaternion<f32>, q: Quaternion<f32>) -> Quaternion<f32> {
    todo!()
}

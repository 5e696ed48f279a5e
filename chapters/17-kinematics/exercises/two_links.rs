//! Medium. Mark it with `cargo mark 17`, and see it with `--preset two --set version=my-two-links`.
//!
//! Solution: `rasterbook::anim::inverse::two_links`

use rasterbook::prelude::*;

/// Both `[shoulder, elbow]` that bring links of lengths `a` and `b` from the origin to `target`, in
/// either order (equation 17.2).
///
/// If the target is too far away, or too near, get as close as you can. Return `None` only if a
/// length is not positive.
pub fn two_links(a: f32, b: f32, target: Point2<f32>) -> Option<[[f32; 2]; 2]> {
    todo!()
}

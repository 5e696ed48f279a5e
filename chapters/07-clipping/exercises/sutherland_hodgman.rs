//! Medium. Mark it with `cargo mark 7`, and see it with `--set version=my-sutherland-hodgman`.
//!
//! Solution: `rasterbook::render::clip::sutherland_hodgman`

/// The part of a convex polygon that is on the inner side of one plane, winding as it did.
///
/// `inside(a)` says whether a corner is kept. `crossing(a, b)` is the new corner on an edge that has
/// one end on each side. The result may start at any corner. The polygon may be empty, since an
/// earlier plane may have left nothing.
pub fn sutherland_hodgman<T: Copy>(
    polygon: &[T],
    inside: &dyn Fn(&T) -> bool,
    crossing: &dyn Fn(&T, &T) -> T,
) -> Vec<T> {
    todo!()
}

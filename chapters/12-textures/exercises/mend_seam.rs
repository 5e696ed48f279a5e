//! Hard. Mark it with `cargo mark 12`, and see it with `--preset seam --set version=my-mend-seam`.
//!
//! Solution: `rasterbook::render::mapping::mend_seam`

/// The u of a triangle's three corners, made fit to interpolate (equation 12.5).
///
/// Each comes as a fraction of a turn from 0 to 1, and the triangle spans less than half a turn.
/// Add or take away whole turns, so that no side goes the long way round. A corner on the axis
/// comes as `None`, and any number of them may: give it a u within the span of the others.
pub fn mend_seam(us: [Option<f32>; 3]) -> [f32; 3] {
    todo!()
}

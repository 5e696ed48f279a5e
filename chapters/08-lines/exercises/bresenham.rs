//! Medium. Mark it with `cargo mark 8`, and see it with `--set version=my-bresenham`.
//!
//! Solution: `rasterbook::render::lines::bresenham`

/// The pixels from `from` to `to`, both included and in that order (equation 8.3).
///
/// Use only integers. Start with lines that run right and a little down, then let the law show you
/// the other seven directions. When two pixels are equally near, either will do.
pub fn bresenham(from: [i32; 2], to: [i32; 2]) -> Vec<[i32; 2]> {
    todo!()
}

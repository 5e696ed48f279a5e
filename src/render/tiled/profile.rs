//! Where a frame's work went.

use crate::render::Rect;

/// A clock: seconds since any fixed moment. The library reads none of its own.
pub type Stopwatch = fn() -> f64;

/// The work in one tile that has any triangles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TileWork {
    /// Its pixels.
    pub area: Rect,
    /// How many triangles were listed under it.
    pub triangles: usize,
    /// How many times a pixel was shaded.
    pub shaded: usize,
    /// Seconds spent finding the nearest opaque triangles.
    pub visibility: f64,
    /// Seconds spent on the rest: shading, cut-outs, blending and encoding.
    pub shading: f64,
}

/// The work of one frame of the tiled pipeline. See [`Renderer::profile`](crate::render::Renderer::profile).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// Seconds spent making shadow maps.
    pub shadows: f64,
    /// Seconds spent placing vertices.
    pub vertices: f64,
    /// Seconds spent sorting triangles into tiles.
    pub bins: f64,
    /// Seconds spent drawing tiles. With several threads, the tiles' own times sum to more.
    pub drawing: f64,
    /// The tiles, row by row.
    pub tiles: Vec<TileWork>,
}

/// Amdahl's law (equation 14.4): how many times as fast a job gets when all but the share `rest` of
/// its time is made `factor` times as fast.
pub fn speedup(rest: f64, factor: f64) -> f64 {
    1.0 / (rest + (1.0 - rest) / factor)
}

//! Curves: points that depend on one number, which is usually a time.
//!
//! | To get | Use |
//! |---|---|
//! | One polynomial through a few [`Nodes`] | [`lagrange`] |
//! | A smooth motion through any number of them | [`Spline`] |
//! | A shape from control points | [`de_casteljau`], [`split_bezier`] |
//! | A cubic from its ends and their velocities | [`hermite_to_bezier`] |
//! | How smoothly two cubics meet | [`Join`] |
//! | Where two cubics cross | [`crossings`] |
//! | A steady speed along any curve | [`ArcLength`] |
//!
//! `D` is the number of dimensions: the same functions take a `Point2`, a `Point3`, or a point of
//! one coordinate for a plain number.
//!
//! ```
//! use rasterbook::math::Point2;
//! use rasterbook::math::curve::{Nodes, Spline};
//!
//! let nodes = Nodes::new([(0.0, [0.0, 0.0]), (1.0, [1.0, 1.0]), (3.0, [3.0, 0.0])])?;
//! let path = Spline::natural(nodes)?;
//! assert_eq!(path.at(1.0), Point2::new(1.0, 1.0));
//! assert!(path.at(1.2).y > 1.0);
//! # Ok::<(), rasterbook::math::curve::CurveError>(())
//! ```

mod bezier;
mod crossing;
mod hermite;
mod hull;
mod join;
mod lagrange;
mod length;
mod nodes;
mod spline;

pub use bezier::*;
pub use crossing::{Piece, crossings, refine_pairs};
pub use hermite::{hermite, hermite_to_bezier};
pub use hull::{convex_hull, hulls_apart};
pub use join::{Join, continuation};
pub use lagrange::{chebyshev_times, lagrange, lagrange_weight};
pub use length::ArcLength;
pub use nodes::Nodes;
pub use spline::{Spline, catmull_rom_velocities, natural_velocities};

/// A point of `D` coordinates. `Point<2>` is `Point2<f32>`, and `Point<3>` is `Point3<f32>`.
pub type Point<const D: usize> = nalgebra::Point<f32, D>;

/// A vector of `D` components.
pub type Vector<const D: usize> = nalgebra::SVector<f32, D>;

/// The four control points of a cubic Bézier curve.
pub type Cubic<const D: usize> = [Point<D>; 4];

/// Why a curve cannot be made, or a question about it has no answer. Entries count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CurveError {
    /// There are no nodes or keys.
    #[error("the list is empty: a curve needs at least one node or key")]
    Empty,
    /// This node, key, control point or sample is infinite or NaN, or leads to a number that is.
    #[error("entry {0} is not finite, or needs a speed or a length that is too large to hold")]
    NotFinite(usize),
    /// This node or key has the time of the one before.
    #[error("entry {0} has the same time as the one before it: times must increase")]
    RepeatedTime(usize),
    /// This node or key is earlier than the one before.
    #[error("entry {0} is earlier than the one before it: times must increase")]
    OutOfOrder(usize),
    /// A spline was not given one velocity for each node.
    #[error("there are {nodes} nodes but {velocities} velocities")]
    Unmatched {
        /// How many nodes there are.
        nodes: usize,
        /// How many velocities.
        velocities: usize,
    },
    /// Two curves share a stretch, and so have no list of crossings.
    #[error("the curves run along each other, so they meet at more points than can be listed")]
    Overlap,
}

fn finite<const D: usize>(v: &Vector<D>) -> bool {
    v.iter().all(|c| c.is_finite())
}

//! The mathematics that everything else stands on.
//!
//! Points, vectors and matrices are nalgebra's types; the formulas on them are ours. Space is
//! right-handed with y up, vectors are columns, and angles are in radians.

mod barycentric;
pub mod basis;
pub mod combination;
pub mod curve;
pub mod euler;
pub mod fast;
mod lanes;
pub mod line;
pub mod plane;
pub mod quaternion;
mod simd;
mod transform;
mod vector;

pub use barycentric::*;
pub use lanes::{Lanes, Ramp};
pub use nalgebra::{Matrix3, Matrix4, Point2, Point3, Vector2, Vector3, Vector4};
pub use simd::InstructionSet;
pub(crate) use simd::simd_level;
pub use transform::*;
pub use vector::{angle_between, cross, direction_of, dot, length, reflect, split_along, unit};

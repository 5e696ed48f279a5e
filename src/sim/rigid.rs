//! Rigid bodies: how their mass is spread, and how they move and turn under forces.
//!
//! [`MassProperties`] measures a shape, and a [`RigidBody`] made from it carries the state. The
//! state holds angular momentum, which only a torque can change. The spin is derived from it.
//!
//! ```
//! use rasterbook::math::{Point3, Vector3};
//! use rasterbook::sim::rigid::{MassProperties, RigidBody};
//!
//! let brick = MassProperties::cuboid(Vector3::new(0.2, 0.6, 1.0), 100.0)?;
//! let mut body = RigidBody::new(&brick)?;
//! body.apply_impulse(Vector3::new(12.0, 0.0, 0.0), Point3::new(-0.1, 0.0, 0.5));
//! for _ in 0..60 {
//!     body.step(Vector3::zeros(), Vector3::zeros(), 1.0 / 60.0);
//! }
//! assert!((body.position.x - 1.0).abs() < 1e-5);
//! assert_eq!(body.angular_momentum, Vector3::new(0.0, 6.0, 0.0));
//! # Ok::<(), rasterbook::sim::rigid::MassError>(())
//! ```

mod body;
mod inertia;
mod mass;
mod solid;
mod turning;

pub use body::{RigidBody, after_impulse, point_velocity, torque_of};
pub use inertia::{Inertia, angular_velocity, turn_tensor};
pub use mass::{MassError, MassProperties, point_inertia};
pub(crate) use solid::Solid;
pub use solid::{Moments, tetrahedron_moments};
pub use turning::{flip_time, free_rotation, orientation_rate, turn_by};

//! Hard. Mark it with `cargo mark 16`, and see it with
//! `--preset spline --set version=my-natural-velocities`.
//!
//! Solution: `rasterbook::math::curve::natural_velocities`
//! Off limits: `natural`

use rasterbook::math::curve::Nodes;
use rasterbook::prelude::*;

/// The natural spline's velocity at each node (equation 16.12), by any method of solving.
///
/// There are `nodes.times().len()` nodes. `nodes.leg(i)` gives the duration and mean velocity from
/// node `i` to the next, or `None` for the last. A single node has velocity zero.
pub fn natural_velocities(nodes: &Nodes<2>) -> Vec<Vector2<f32>> {
    todo!()
}

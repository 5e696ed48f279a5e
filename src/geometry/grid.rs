//! The neighbour grid.

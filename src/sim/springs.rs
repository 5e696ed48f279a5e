//! Springs and flexible bodies.

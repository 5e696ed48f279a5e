//! Euler angles.

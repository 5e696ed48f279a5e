//! Chapter 15: rotations.

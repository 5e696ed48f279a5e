//! Chapter 20: particles.

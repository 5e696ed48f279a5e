//! Chapter 14: speed.

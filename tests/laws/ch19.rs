//! Chapter 19: springs.

//! Chapter 2: vectors.

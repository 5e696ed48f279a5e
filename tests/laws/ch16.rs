//! Chapter 16: curves.

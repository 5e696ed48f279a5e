//! Chapter 10: lighting.

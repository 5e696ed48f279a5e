//! Chapter 11: shading.

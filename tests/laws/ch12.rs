//! Chapter 12: textures.

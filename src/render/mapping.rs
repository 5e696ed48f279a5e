//! Texture coordinates for a mesh that has none.

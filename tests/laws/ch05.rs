//! Chapter 5: meshes.

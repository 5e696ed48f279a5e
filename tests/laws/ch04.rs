//! Chapter 4: triangles.

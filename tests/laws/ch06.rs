//! Chapter 6: the camera.

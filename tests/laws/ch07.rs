//! Chapter 7: clipping.

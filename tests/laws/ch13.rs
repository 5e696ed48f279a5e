//! Chapter 13: effects.

//! Chapter 1: the loop.

//! Chapter 9: visibility.

//! Chapter 3: transforms.

//! Chapter 18: integration.

//! Quaternions.

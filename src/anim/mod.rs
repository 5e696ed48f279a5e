//! Animation: keyframes, skeletons and kinematics.

pub mod keyframes;

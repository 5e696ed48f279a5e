//! Animation: keyframes, skeletons and kinematics.

pub mod arm;
pub mod figure;
pub mod inverse;
pub mod keyframes;
pub mod motion;
pub mod skeleton;
pub mod skin;

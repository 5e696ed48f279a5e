//! Chapter 17: kinematics.

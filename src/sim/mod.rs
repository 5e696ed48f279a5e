//! Simulation: how things move under forces. It knows nothing of drawing.
//!
//! Units are metres, kilograms and seconds. A run repeats exactly, on any number of threads and any
//! instruction set, so nothing here uses a fused multiply-add or an approximate root.
//!
//! From one system to another, the last bit of a sine, an arc tangent or a power may differ. Rigid
//! bodies, linkages and particles are stepped without those. The hinges of cloth and jelly, the lamp
//! and the surfaces of [`constraints`], and [exact solutions](integrate::exact) do call the system's.

pub mod collision;
pub mod constraints;
pub mod forces;
pub mod integrate;
pub mod linkage;
pub mod particles;
pub mod rigid;
pub mod springs;
pub mod world;

//! Times animation and simulation: `cargo bench --bench motion`. Pictures are 1280×720.

mod kinematics;
mod particles;
mod rotations;
mod springs;

fn main() {
    divan::main();
}

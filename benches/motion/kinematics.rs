//! Kinematics: each case at one size and at ten times that.

use divan::Bencher;
use rasterbook::anim::arm::Arm;
use rasterbook::anim::figure::figure;
use rasterbook::anim::inverse::{Method, solve};
use rasterbook::anim::skeleton::{Joint, Skeleton, forward_kinematics};
use rasterbook::prelude::*;

fn tree(joints: usize) -> Skeleton {
    let joint = |k: usize| Joint {
        name: String::new(),
        parent: k.checked_sub(1).map(|k| k / 2),
        offset: Vector3::ith(k % 3, 1.0),
    };
    Skeleton::new((0..joints).map(joint).collect()).unwrap()
}

#[divan::bench(args = [100, 1000])]
fn forward(bencher: Bencher, joints: usize) {
    let skeleton = tree(joints);
    let pose = skeleton.rest_pose();
    bencher.bench(|| forward_kinematics(&skeleton, &pose));
}

/// A bone has 256 vertices.
#[divan::bench(args = [30, 300])]
fn skinning(bencher: Bencher, bones: usize) {
    let skeleton = tree(bones + 1);
    let (skin, world) = (figure(&skeleton, &[]), forward_kinematics(&skeleton, &[]));
    bencher.bench(|| skin.pose(&world));
}

fn ten_iterations(bencher: Bencher, hinges: usize, method: Method) {
    let (arm, target) = (Arm::flat(&vec![1.0 / hinges as f32; hinges]), Point3::new(0.0, 1.5, 0.0));
    bencher.bench(|| solve(&arm, &mut vec![0.01; hinges], target, method, 0.0, 10));
}

#[divan::bench(args = [10, 100])]
fn ccd(bencher: Bencher, hinges: usize) {
    ten_iterations(bencher, hinges, Method::Ccd);
}

#[divan::bench(args = [10, 100])]
fn damped(bencher: Bencher, hinges: usize) {
    ten_iterations(bencher, hinges, Method::Damped(0.1));
}

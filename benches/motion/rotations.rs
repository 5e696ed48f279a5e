//! Each quaternion function beside nalgebra's, over the same 1,024 inputs.

use divan::{Bencher, black_box, counter::ItemsCount};
use nalgebra::{Rotation3, Unit};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rasterbook::math::quaternion::{self as ours, Quaternion, UnitQuaternion};
use rasterbook::math::{Matrix3, Vector3, euler};

struct Input {
    a: UnitQuaternion<f32>,
    b: UnitQuaternion<f32>,
    u: Vector3<f32>,
    v: Vector3<f32>,
    m: Matrix3<f32>,
    t: f32,
}

fn time<T>(bencher: Bencher, function: impl Fn(&Input) -> T) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(15);
    let inputs: Vec<_> = (0..1024)
        .map(|_| {
            let [p, q, r, s] = [(); 4]
                .map(|()| Quaternion::from([(); 4].map(|()| random.random_range(-1.0..1.0_f32))));
            let [a, b] = [p, q].map(UnitQuaternion::new_normalize);
            Input { a, b, u: r.imag(), v: s.imag(), m: ours::to_matrix(a), t: r.w.abs() }
        })
        .collect();
    let mut outputs: Vec<T> = inputs.iter().map(&function).collect();
    bencher.counter(ItemsCount::new(inputs.len())).bench_local(|| {
        for (output, input) in outputs.iter_mut().zip(black_box(&inputs)) {
            *output = function(input);
        }
        black_box(&mut outputs);
    });
}

/// A module of two benchmarks for each `name: ours, nalgebra's;`.
macro_rules! pairs {
    ($($name:ident: $ours:expr, $theirs:expr;)+) => {$(
        mod $name {
            use super::*;

            #[divan::bench(sample_count = 1000)]
            fn rasterbook(bencher: Bencher) {
                time(bencher, $ours);
            }

            #[divan::bench(sample_count = 1000)]
            fn nalgebra(bencher: Bencher) {
                time(bencher, $theirs);
            }
        }
    )+};
}

pairs! {
    sum: |x| ours::sum(*x.a, *x.b), |x| *x.a + *x.b;
    product: |x| ours::product(*x.a, *x.b), |x| *x.a * *x.b;
    conjugate: |x| ours::conjugate(*x.a), |x| (*x.a).conjugate();
    inner: |x| ours::inner(*x.a, *x.b), |x| x.a.dot(&x.b);
    norm: |x| ours::norm(*x.a), |x| (*x.a).norm();
    inverse: |x| ours::inverse(*x.a), |x| (*x.a).try_inverse();
    normalize: |x| ours::normalize(*x.a), |x| UnitQuaternion::try_new(*x.a, 0.0);
    sandwich: |x| ours::sandwich(*x.a, x.v),
        |x| (*x.a * Quaternion::from_imag(x.v) * (*x.a).conjugate()).imag();
    compose: |x| ours::compose(x.a, x.b), |x| x.a * x.b;
    inverse_rotation: |x| ours::inverse_rotation(x.a), |x| x.a.inverse();
    rotate: |x| ours::rotate(x.a, x.v), |x| x.a * x.v;
    angle_apart: |x| ours::angle_apart(x.a, x.b), |x| x.a.angle_to(&x.b);
    between: |x| ours::between(x.u, x.v), |x| UnitQuaternion::rotation_between(&x.u, &x.v);
    from_axis_angle: |x| ours::from_axis_angle(x.u, x.t),
        |x| Unit::try_new(x.u, 0.0)
            .map_or(UnitQuaternion::identity(), |a| UnitQuaternion::from_axis_angle(&a, x.t));
    to_axis_angle: |x| ours::to_axis_angle(x.a), |x| x.a.axis_angle();
    to_matrix: |x| ours::to_matrix(x.a), |x| x.a.to_rotation_matrix();
    from_matrix: |x| ours::from_matrix(&x.m),
        |x| UnitQuaternion::from_rotation_matrix(&Rotation3::from_matrix_unchecked(x.m));
    nlerp: |x| ours::nlerp(x.a, x.b, x.t),
        // nalgebra's does not choose the shorter way by itself.
        |x| x.a.nlerp(&Unit::new_unchecked(*x.b * 1_f32.copysign(x.a.dot(&x.b))), x.t);
    slerp: |x| ours::slerp(x.a, x.b, x.t), |x| x.a.slerp(&x.b, x.t);
    from_euler: |x| euler::to_quaternion(euler::Order::Zyx, x.v.into()),
        |x| UnitQuaternion::from_euler_angles(x.v.z, x.v.y, x.v.x);
    to_euler: |x| euler::from_quaternion(euler::Order::Zyx, x.a), |x| x.a.euler_angles();
}

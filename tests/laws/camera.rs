//! The viewing transform and the projections.

use nalgebra::{Isometry3, Orthographic3, Perspective3};
use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::CameraError;

use crate::common::*;

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn the_matrices_are_nalgebras(camera in camera(), aspect in 0.2..5.0f32) {
        let Camera { eye, target, up, near, far, lens } = camera;
        let projection = match lens {
            Lens::Perspective { fov } => Perspective3::new(aspect, fov, near, far).to_homogeneous(),
            Lens::Orthographic { height } => {
                let (x, y) = (height * aspect / 2.0, height / 2.0);
                Orthographic3::new(-x, x, -y, y, near, far).to_homogeneous()
            }
        };
        let theirs = projection * Isometry3::look_at_rh(&eye, &target, &up).to_homogeneous();
        prop_assert!((camera.world_to_clip(aspect)? - theirs).amax() < 1e-4 * theirs.amax());
    }

    #[test]
    fn a_ray_and_a_projection_undo_each_other(camera in camera(), x in 0.0..320.0f32, y in 0.0..200.0f32) {
        let (place, size) = (Point2::new(x, y), size(320, 200));
        let sight = Sight::through(&camera, size, x.into(), y.into());
        let ray = camera.ray(place, size)?;
        prop_assert!((ray.origin.cast() - sight.origin).amax() < 1e-4);
        prop_assert!((ray.direction.cast() - sight.step.normalize()).amax() < 1e-4);
        prop_assert!((camera.project((sight.origin + sight.step).cast(), size).unwrap() - place).amax() < 0.02);
        prop_assert_eq!(camera.project((sight.origin - sight.step).cast(), size), None);
    }
}

#[test]
fn a_camera_that_cannot_see_says_why_and_draws_nothing() {
    let good = Camera::default();
    let cases = [
        (Camera { eye: good.target, ..good }, CameraError::EyeAtTarget),
        (Camera { up: Vector3::z(), ..good }, CameraError::UpAlongSight),
        (Camera { up: Vector3::zeros(), ..good }, CameraError::UpAlongSight),
        (Camera { near: 5.0, far: 5.0, ..good }, CameraError::NearNotBeforeFar(5.0, 5.0)),
        (Camera { near: 0.0, ..good }, CameraError::NearNotPositive(0.0)),
        (Camera { far: f32::NAN, ..good }, CameraError::NotFinite),
        (Camera { eye: Point3::new(f32::INFINITY, 0.0, 0.0), ..good }, CameraError::NotFinite),
        (Camera { lens: Lens::Perspective { fov: 45.0 }, ..good }, CameraError::FieldOfView(45.0)),
        (Camera { lens: Lens::Orthographic { height: 0.0 }, ..good }, CameraError::Height(0.0)),
    ];
    let before = Image::from_fn(size(8, 8), |x, y| x * y);
    for (camera, error) in cases {
        let mut image = before.clone();
        assert_eq!(Renderer::new().render(&Frame::new(camera), &mut image), Err(error));
        assert_eq!(image, before);
    }
}

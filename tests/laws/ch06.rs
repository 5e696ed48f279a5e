//! Chapter 6: the camera. `camera.rs` holds the whole matrices against nalgebra's.

use proptest::prelude::*;
use rasterbook::prelude::*;
use rasterbook::render::CameraError;
use rasterbook::render::camera::{self, DepthRange, F32_STEP, Frustum};
use rasterbook::render::raster::{PIXEL, ScreenPoint};

use crate::common::*;
use crate::law::*;

#[cfg(test)]
#[path = "../../chapters/06-camera/mod.rs"]
mod chapter;

crate::hold!("06-camera":
    camera_axes => CAMERA_AXES,
    view_matrix => VIEW_MATRIX,
    perspective_matrix => PERSPECTIVE_MATRIX,
    viewport => VIEWPORT,
    unproject => UNPROJECT,
);

type Axes = fn(Point3<f32>, Point3<f32>, Vector3<f32>) -> Result<[Vector3<f32>; 3], CameraError>;
type Unproject = fn(&Matrix4<f32>, Size, Point2<f32>, f32) -> Option<Point3<f32>>;

/// The axes are those of nalgebra's camera, however long `up` is, and a camera without any says why.
pub fn camera_axes(candidate: Axes) -> Verdict {
    for_all(300, (camera(), 0.1..10.0f32), |(Camera { eye, target, up, .. }, length)| {
        let axes = candidate(eye, target, up * length)
            .map_err(|why| format!("A good camera was refused: {why}"))?;
        let truth = nalgebra::Rotation3::look_at_rh(&(target - eye), &up);
        let names = ["u, to the right,", "v, upwards,", "n, backwards,"];
        (0..3).rev().try_for_each(|k| {
            close(&format!("The length of {}", names[k]), axes[k].norm(), 1, 1e-4)?;
            all_close(names[k], axes[k].iter(), truth.matrix().row(k).iter(), 1e-4)
        })
    })?;
    let (eye, y) = (Point3::new(1.0, 2.0, 3.0), Vector3::y());
    let cases = [
        ("looks at its own eye", eye, y, CameraError::EyeAtTarget),
        ("looks straight up", eye + y * 2.0, y, CameraError::UpAlongSight),
        ("looks straight down", eye - y, y, CameraError::UpAlongSight),
        (
            "looks along a slanting `up`, but for rounding,",
            Point3::origin(),
            eye.coords * 0.3,
            CameraError::UpAlongSight,
        ),
        ("has an `up` of zero", Point3::origin(), y * 0.0, CameraError::UpAlongSight),
    ];
    cases.into_iter().try_for_each(|(case, target, up, error)| {
        let found = candidate(eye, target, up);
        ensure(found == Err(error), || {
            format!("A camera that {case} should give {error:?}, not {found:?}.")
        })
    })
}

/// The point that is x along u, y along v and z along n from the eye goes to (x, y, z).
pub fn view_matrix(candidate: fn(Point3<f32>, [Vector3<f32>; 3]) -> Matrix4<f32>) -> Verdict {
    for_all(300, (camera(), vector(3.0)), |(camera, p)| {
        let [u, v, n] = camera.axes().map_err(|why| why.to_string())?;
        let point = camera.eye + u * p.x + v * p.y + n * p.z;
        let found = candidate(camera.eye, [u, v, n]) * point.to_homogeneous();
        all_close("The point in view space", found.iter(), p.push(1.0).iter(), 1e-4)
    })
}

/// The frustum's eight corners have `w > 0` and divide to the cube's. That fixes the matrix, but
/// for a positive factor that changes no picture.
pub fn perspective_matrix(candidate: fn(f32, f32, f32, f32) -> Matrix4<f32>) -> Verdict {
    let ratio = prop_oneof![1.1..3.0f32, 3.0..1e4f32];
    for_all(300, (0.1..3.0f32, 0.3..3.0f32, 0.01..5.0f32, ratio), |(fov, aspect, near, ratio)| {
        let (far, slope) = (near * ratio, (f64::from(fov) / 2.0).tan());
        let matrix = candidate(fov, aspect, near, far).cast::<f64>();
        Frustum::cube().corners.iter().try_for_each(|cube| {
            let d = f64::from(if cube.z < 0.0 { near } else { far });
            let corner = Vector4::new(f64::from(cube.x * aspect) * slope * d, f64::from(cube.y) * slope * d, -d, 1.0);
            let (clip, place) = (matrix * corner, corner.xyz().data.0[0]);
            let what = format!("With fov {fov}, aspect {aspect}, near {near} and far {far}, the frustum's corner {place:.5?}");
            ensure(clip.w > 0.0, || format!("{what} has w = {}, which should be positive.", clip.w))?;
            all_close(&format!("{what}, normalised,"), (clip.xyz() / clip.w).iter(), cube.iter(), 1e-4)
        })
    })
}

/// Corners go to corners, and every point goes where the rasterizer puts it, outside the picture too.
pub fn viewport(candidate: fn(Point2<f32>, Size) -> Point2<f32>) -> Verdict {
    for_all(300, (1..2000u32, 1..2000u32, -2.0..2.0f32, -2.0..2.0f32), |(width, height, x, y)| {
        let at = |x, y| candidate(Point2::new(x, y), size(width, height));
        all_close("The top left corner, (−1, 1),", at(-1.0, 1.0).iter(), &[0, 0], 1e-3)?;
        all_close(
            "The bottom right corner, (1, −1),",
            at(1.0, -1.0).iter(),
            &[width, height],
            1e-3,
        )?;
        let snapped =
            ScreenPoint::from_clip(Vector4::new(x, y, 0.0, 1.0) * 3.0, size(width, height));
        let expected = [snapped.x, snapped.y].map(|c| f64::from(c) / f64::from(PIXEL));
        all_close(&format!("({x}, {y})"), at(x, y).iter(), &expected, 1.0 / f64::from(PIXEL))
    })
}

/// A pixel and a depth lead back to the point that is so far along that pixel's line of sight.
pub fn unproject(candidate: Unproject) -> Verdict {
    let picture = size(320, 200);
    for_all(
        300,
        (camera(), 0.0..320.0f32, 0.0..200.0f32, 0.0..2.0f64),
        |(camera, x, y, beyond)| {
            let (near, far) = (f64::from(camera.near), f64::from(camera.far));
            let (d, sight) = (near + beyond, Sight::through(&camera, picture, x.into(), y.into()));
            let share = match camera.lens {
                Lens::Perspective { .. } => far / d * beyond / (far - near),
                Lens::Orthographic { .. } => beyond / (far - near),
            };
            let matrix = camera.world_to_clip(picture.aspect()).map_err(|why| why.to_string())?;
            let found = candidate(&matrix, picture, Point2::new(x, y), (2.0 * share - 1.0) as f32);
            let found = found.ok_or("There is such a point, but the answer is None.")?;
            all_close("The point", found.iter(), (sight.origin + sight.step * d).iter(), 5e-3)
        },
    )?;
    let nowhere = |case: &str, matrix: Matrix4<f32>, depth: f32| {
        let found = candidate(&matrix, picture, Point2::new(160.0, 100.0), depth);
        ensure(found.is_none(), || format!("{case}, the answer should be None, not {found:?}."))
    };
    nowhere("For a matrix with no inverse", Matrix4::zeros(), 0.0)?;
    // Its depth is 2 − 3/d.
    nowhere("For the depth of a point at infinity", camera::perspective(1.0, 1.0, 1.0, 3.0), 2.0)
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn every_multiple_of_a_point_is_that_point(p in point(5.0), w in 1e-3..1e3f32) {
        let divided = |w: f32| camera::normalised(p.to_homogeneous() * w);
        prop_assert!((divided(w).unwrap() - p).amax() < 1e-5);
        prop_assert_eq!([-w, 0.0, f32::NAN, f32::INFINITY].map(divided), [None; 4]);
    }

    #[test]
    fn a_frustum_ends_the_lines_of_sight_through_the_pictures_corners(camera in camera()) {
        let frustum = Frustum::new(&camera.world_to_clip(1.5)?).unwrap();
        for (k, corner) in frustum.corners.iter().enumerate() {
            let sight = Sight::through(&camera, size(3, 2), [0.0, 3.0][k & 1], [2.0, 0.0][k >> 1 & 1]);
            let along = sight.step * f64::from([camera.near, camera.far][k >> 2]);
            prop_assert!((corner.cast() - (sight.origin + along)).norm() < 1e-2 * along.norm());
        }
    }

    #[test]
    fn depth_is_what_the_projection_gives(near in 0.01..5.0, ratio in 1.1..1e4, share in 0.0..=1.0) {
        let (far, d): (f64, f64) = (near * ratio, near * (1.0 + share * (ratio - 1.0)));
        let range = DepthRange::new(near, far).unwrap();
        let depth = nalgebra::Perspective3::new(1.0, 1.0, near, far).project_point(&Point3::new(0.0, 0.0, -d)).z;
        prop_assert!((range.depth(d) - depth).abs() < 1e-12);
        prop_assert!((range.distance(depth) / d - 1.0).abs() < 1e-9);
    }

    #[test]
    fn resolution_is_the_distance_between_neighbouring_depths(near in 0.01..5.0, depth in 0.5..0.999f32) {
        let lens = nalgebra::Perspective3::new(1.0, 1.0, near, 1000.0);
        let [d, next] = [depth, depth.next_up()].map(|z| -lens.unproject_point(&Point3::new(0.0, 0.0, z.into())).z);
        let predicted = DepthRange::new(near, 1000.0).unwrap().resolution(d, F32_STEP);
        prop_assert!((predicted / (next - d) - 1.0).abs() < 1e-3);
    }
}

#[test]
fn the_cubes_faces_lie_in_the_order_of_the_outcodes_bits_and_are_bounded_by_its_edges() {
    let cube = Frustum::cube();
    assert_eq!(cube.edges().count(), 12);
    for (k, face) in cube.faces().iter().enumerate() {
        assert!(face.iter().all(|corner| corner[k / 2] == [-1.0, 1.0][k % 2]));
        for [a, b] in (0..4).map(|i| [face[i], face[(i + 1) % 4]]) {
            assert!(cube.edges().any(|edge| edge == [a, b] || edge == [b, a]));
        }
    }
}

#[test]
fn a_depth_range_must_be_ahead_of_the_eye_and_may_be_endless() {
    for (near, far) in [(0.0, 1.0), (-1.0, 1.0), (2.0, 2.0), (f64::NAN, 1.0), (1.0, f64::NAN)] {
        assert_eq!(DepthRange::new(near, far), None);
    }
    assert_eq!(DepthRange::new(2.0, f64::INFINITY).unwrap().depth(4.0), 0.0);
}

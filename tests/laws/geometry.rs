//! Meshes, normals and generated shapes.

use std::f32::consts::{PI, TAU};

use proptest::prelude::*;
use rasterbook::geometry::{Bounds, MeshError, corner_normals, face_normal, triangulate};
use rasterbook::prelude::*;

use crate::common::*;

fn faces(mesh: &Mesh) -> impl Iterator<Item = [Point3<f32>; 3]> {
    mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.positions()[index as usize]))
}

#[test]
fn arrays_that_do_not_fit_together_are_refused() {
    let corners = [[0.0; 3]; 3];
    let error = MeshError::IndexOutOfRange { triangle: 1, index: 3, vertices: 3 };
    assert_eq!(Mesh::new(corners, [[0, 1, 2], [0, 1, 3]]), Err(error));
    let short = Mesh::new(corners, [[0, 1, 2]]).unwrap().with_normals([[0.0; 3]; 2]);
    assert_eq!(short.unwrap_err().to_string(), "there are 2 normals for 3 vertices");
}

#[test]
fn generated_shapes_have_their_known_volumes() {
    let volume = |mesh: &Mesh| {
        faces(mesh).map(|[a, b, c]| a.coords.cross(&b.coords).dot(&c.coords) / 6.0).sum::<f32>()
    };
    let known = [
        (shapes::cube(), 1.0),
        (shapes::sphere(128), 4.0 * PI / 3.0),
        (shapes::torus(0.3, 128), TAU * PI * 0.09),
    ];
    for (mesh, expected) in known {
        assert!((volume(&mesh) / expected - 1.0).abs() < 0.003);
    }
}

#[test]
fn generated_normals_point_the_way_that_the_faces_do() {
    for mesh in [
        shapes::floor(),
        shapes::cube(),
        shapes::sphere(32),
        shapes::torus(0.3, 32),
        shapes::teapot(128),
    ] {
        for (corners, face) in mesh.triangles().iter().zip(faces(&mesh).map(face_normal)) {
            let agrees = |&index: &u32| mesh.normals()[index as usize].dot(&face) > 0.9;
            assert!(face == Vector3::zeros() || corners.iter().all(agrees), "{corners:?}");
        }
    }
}

#[test]
fn made_normals_weigh_faces_by_angle_across_seams_and_respect_creases() {
    // Each face has its own vertices, and is cut into two triangles.
    let cube = shapes::cube();
    let smooth = corner_normals(cube.positions(), cube.triangles(), PI);
    let creased = corner_normals(cube.positions(), cube.triangles(), PI / 3.0);
    for ((corners, smooth), creased) in faces(&cube).zip(smooth).zip(creased) {
        for k in 0..3 {
            assert!((smooth[k] - corners[k].coords.normalize()).amax() < 1e-6);
            assert!((creased[k] - face_normal(corners)).amax() < 1e-6);
        }
    }
}

proptest! {
    #![proptest_config(cases(300))]

    /// A star is concave, and its area is the sum of the wedges from its centre.
    #[test]
    fn a_concave_polygon_is_cut_into_triangles_of_its_own_area_and_winding(
        radii in prop::collection::vec(0.1..2.0f32, 3..24),
        axis in direction(),
        angle in 0.0..TAU,
    ) {
        let (step, turn) = (TAU / radii.len() as f32, rotation(axis, angle));
        let corners: Vec<_> = (radii.iter().zip(0..))
            .map(|(r, k)| turn.transform_point(&Point3::new(r * (step * k as f32).cos(), r * (step * k as f32).sin(), 0.0)))
            .collect();
        let expected: f32 = (0..radii.len()).map(|k| radii[k] * radii[(k + 1) % radii.len()] * step.sin() / 2.0).sum();
        let front = turn.transform_vector(&Vector3::z());
        let area = |&[a, b, c]: &[usize; 3]| (corners[b] - corners[a]).cross(&(corners[c] - corners[a])).dot(&front) / 2.0;
        let triangles = triangulate(&corners);
        prop_assert!(triangles.iter().all(|triangle| area(triangle) > -1e-6));
        prop_assert!((triangles.iter().map(area).sum::<f32>() - expected).abs() < 1e-4);
    }
}

#[test]
fn a_box_that_overflows_at_one_end_has_no_bounds() {
    let long = Bounds { min: Point3::origin(), max: Point3::new(1e30, 1.0, 1.0) };
    assert_eq!(long.transformed(&scaling(Vector3::repeat(1e10))), None);
}

#[test]
fn a_transformed_cube_faces_outwards_even_in_a_mirror() {
    for stretch in [2.0, -2.0] {
        let m = scaling(Vector3::new(stretch, 1.0, 3.0)) * rotation(Vector3::repeat(1.0), 0.7);
        let mesh = shapes::cube().transformed(&m);
        let volume: f32 =
            faces(&mesh).map(|[a, b, c]| a.coords.dot(&(b - a).cross(&(c - a))) / 6.0).sum();
        assert!((volume - 6.0).abs() < 1e-4, "{volume}");
        for ([a, b, c], corners) in faces(&mesh).zip(mesh.triangles()) {
            let out = (b - a).cross(&(c - a)).normalize();
            assert!((mesh.normals()[corners[0] as usize] - out).norm() < 1e-5);
        }
    }
}

#[test]
fn meshes_with_different_attributes_join_into_a_sound_one() {
    let bare = Mesh::new([[0.0, 0.0, 5.0], [1.0, 0.0, 5.0], [0.0, 1.0, 5.0]], [[0, 1, 2]]).unwrap();
    let red = bare.with_colors([[1.0, 0.0, 0.0, 1.0]; 3]).unwrap();
    let cube = shapes::cube();
    let mut whole = red.clone();
    whole.append(cube.clone());
    assert!(faces(&whole).eq(faces(&red).chain(faces(&cube))));
    assert!(whole.normals().is_empty());
    assert_eq!(whole.uvs(), [&[Vector2::zeros(); 3], cube.uvs()].concat());
    assert_eq!(whole.colors(), [red.colors(), &[Vector4::repeat(1.0); 24]].concat());

    let mut from_nothing = Mesh::default();
    from_nothing.append(cube.clone());
    assert_eq!(from_nothing, cube);
}

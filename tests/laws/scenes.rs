//! Scene files.

use rasterbook::engine::Scene;
use rasterbook::io::FileError;
use rasterbook::prelude::*;

use crate::common::*;

const SQUARE: &str = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

fn load(text: impl AsRef<[u8]>) -> Result<Scene, FileError> {
    let folder = Folder::new();
    folder.write("square.obj", SQUARE);
    Scene::load(folder.write("s.toml", text))
}

fn picture(scene: &Scene) -> Image {
    draw(&scene.frame(scene.camera(0).unwrap()), scene.size)
}

const PLACED: &str = r#"[image]
size = [8, 8]
background = [0, 0, 1]
[camera]
eye = [0, 0, 5]
target = [0, 0, 0]
ortho_height = 8
[[light]]
kind = "distant"
color = [0.5, 1, 1]
direction = [0, 0, -2]
[[object]]
model = "square.obj"
diffuse = [1, 0.25, 0]
scale = [2, 1, 1]
rotate = { axis = [0, 0, 1], degrees = 90 }
translate = [2, 1, 0]
"#;

#[test]
fn an_object_is_scaled_then_turned_then_moved_however_the_file_was_saved() {
    let inside = |x, y| (5..7).contains(&x) && (1..5).contains(&y);
    let expected = Image::from_fn(size(8, 8), |x, y| {
        srgb_pixel(if inside(x, y) { [0.5, 0.25, 0.0] } else { [0.0, 0.0, 1.0] })
    });
    let utf16: Vec<u8> =
        format!("\u{FEFF}{PLACED}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for text in [
        PLACED.into(),
        PLACED.replace('\n', "\r\n").into(),
        format!("\u{FEFF}{PLACED}").into(),
        utf16,
    ] {
        assert!(largest_difference(&picture(&load(text).unwrap()), &expected) <= 1);
    }
}

#[test]
fn frames_turn_the_eye_anticlockwise_seen_from_above() {
    let eye = load(PLACED).unwrap().camera(360).unwrap().eye;
    assert!((eye - Point3::new(5.0, 0.0, 0.0)).amax() < 1e-5);
}

#[test]
fn a_bare_model_is_framed_lit_and_two_sided_at_any_scale() {
    let folder = Folder::new();
    for (scale, face) in [("1", "f 1 2 3 4"), ("1e-6", "f 4 3 2 1"), ("1e8", "f 1 2 3 4")] {
        let obj = SQUARE.replace("f 1 2 3 4", "").replace('1', scale) + face;
        let scene =
            Scene { size: size(40, 60), ..Scene::load(folder.write("m.obj", obj)).unwrap() };
        let image = picture(&scene);
        let covered = |&(x, y): &(u32, u32)| image.pixel(x, y) != scene.background.to_srgb();
        assert!(Rgb::from_srgb(image.pixel(20, 30)).luminance() > 0.2);
        assert!(
            places(scene.size)
                .filter(covered)
                .all(|(x, y)| (1..39).contains(&x) && (1..59).contains(&y))
        );
        assert!(places(scene.size).filter(covered).count() > 400);
    }
}

#[test]
fn an_empty_file_is_an_empty_scene_and_the_shipped_one_loads() {
    assert!(load("").unwrap().objects.is_empty());
    let tea = Scene::load(project_file("assets/tea.toml")).unwrap();
    assert_eq!((tea.objects.len(), tea.lights.len(), tea.warnings.len()), (3, 4, 0));
    assert!(std::sync::Arc::ptr_eq(&tea.objects[0].mesh, &tea.objects[2].mesh));
}

#[test]
fn a_fault_is_reported_with_its_line_and_its_cause() {
    let faults = [
        ("size = [8, 8]", "size = [0, 8]", 2, "size 0x8"),
        ("size = [8, 8]", "size = [900000, 900000]", 2, "16384"),
        ("size = [8, 8]", "size = []", 2, "width and a height"),
        ("size = [8, 8]", "shading = \"blinn\"", 2, "gouraud"),
        ("ortho_height = 8", "fvo = 40", 7, "`fvo`"),
        ("[camera]", "[camara]", 4, "`camara`"),
        ("eye = [0, 0, 5]", "eye = [0, 0, 0]", 4, "same point"),
        ("eye = [0, 0, 5]", "eye = [0, 5, 0]", 4, "line of sight"),
        ("eye = [0, 0, 5]", "eye = [0, 5]", 5, "3 numbers"),
        ("eye = [0, 0, 5]", "eye = [0, 0, nan]", 5, "finite"),
        ("ortho_height = 8", "near = 9\nfar = 2", 4, "`near` (9) must be less than `far` (2)"),
        ("ortho_height = 8", "fov = 180", 4, "`fov`"),
        ("direction = [0, 0, -2]", "direction = [0, 0, 0]", 11, "all zeros"),
        ("direction = [0, 0, -2]", "position = [0, 0, 2]", 8, "no `position`"),
        ("direction = [0, 0, -2]", "", 8, "needs a `direction`"),
        ("square.obj", "lost.obj", 12, "lost.obj: cannot be read"),
        ("diffuse = [1, 0.25, 0]", "texture = \"lost.png\"", 12, "lost.png: cannot be read"),
        ("diffuse = [1, 0.25, 0]", "texture = \".\"", 12, "folder"),
        ("diffuse = [1, 0.25, 0]", "diffuse = [-1, 0, 0]", 14, "negative"),
    ];
    for (good, bad, line, cause) in faults {
        let message = load(PLACED.replace(good, bad)).unwrap_err().to_string();
        assert!(
            message.contains(&format!("s.toml, line {line}:")) && message.contains(cause),
            "{bad}: {message}"
        );
    }
}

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
        ("size = [8, 8]", "samples = 3", 2, "1 or 4"),
        ("size = [8, 8]", "shadow_size = 1e9", 2, "from 16 to 4096"),
        ("size = [8, 8]", "sky = \"lost.png\"", 2, "lost.png: cannot be read"),
        ("diffuse = [1, 0.25, 0]", "bump_map = \"lost.png\"", 12, "lost.png: cannot be read"),
        ("diffuse = [1, 0.25, 0]", "bump_map = \"a\"\nnormal_map = \"b\"", 12, "not both"),
        ("diffuse = [1, 0.25, 0]", "blend = \"glass\"", 14, "cutout"),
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

#[test]
fn each_effect_has_its_key() {
    let folder = Folder::new();
    folder.write("card.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    let save = |name, width, pixel: fn(u32) -> u32| {
        rasterbook::io::save_image(
            folder.path(name),
            &Image::from_fn(size(width, 1), |x, _| pixel(x)),
        )
        .unwrap()
    };
    save("green.png", 1, |_| 0xFF00_FF00);
    // Both lean the normal by 45° towards −x, which is straight at the light.
    save("normals.png", 1, |_| 0xFF25_80DA);
    save("ramp.png", 256, |x| 0xFF00_0000 | (x * 0x01_0101));
    folder.write(
        "clear.png",
        crate::models::png(
            [1, 1],
            png::ColorType::Rgba,
            png::BitDepth::Eight,
            &[255, 255, 255, 100],
        ),
    );

    // The light at pixel (4, 4), which is on a card. A second card would shadow it from out of sight.
    let seen = |image: &str, light: &str, card: &str, caster: &str| {
        let text = format!(
            "[image]\nsize = [9, 9]\nbackground = [0, 0, 1]\n{image}\n[camera]\neye = [0, 0, 9]\ntarget = [0, 0, 0]\northo_height = 1
            [[light]]\nkind = 'distant'\ndirection = [1, 0, -1]\n{light}\n[[object]]\nmodel = 'card.obj'\n{card}
            [[object]]\nmodel = 'card.obj'\ntranslate = [-3, 0, 3]\n{caster}"
        );
        picture(&Scene::load(folder.write("s.toml", text)).unwrap()).pixel(4, 4)
    };
    let lit = 0.5f64.sqrt();
    let cases = [
        (["", "", "", ""], [lit; 3]),
        (["shadow_size = 64", "shadows = true", "", ""], [0.0; 3]),
        (["", "shadows = true", "", "casts_shadow = false"], [lit; 3]),
        (["", "shadows = true", "", "texture = 'clear.png'\nblend = 'cutout'"], [lit; 3]),
        (["samples = 4", "", "translate = [1, 0, 0]", ""], [lit / 2.0, lit / 2.0, lit / 2.0 + 0.5]),
        (["", "", "normal_map = 'normals.png'", ""], [1.0; 3]),
        (["", "", "bump_map = 'ramp.png'\nbump_height = 1", ""], [1.0; 3]),
        (
            [
                "sky = 'green.png'",
                "",
                "diffuse = [0, 0, 0]\nmirror = [0.5, 0.5, 0.5]\nblur = 5",
                "",
            ],
            [0.0, 0.5, 0.0],
        ),
        (["sky = 'green.png'", "", "texture = 'clear.png'\nblend = 'cutout'", ""], [0.0, 1.0, 0.0]),
        (["", "", "blend = 'additive'", ""], [lit, lit, 1.0]),
        (
            [
                "",
                "",
                "diffuse = [0, 0, 0]\nspecular = [1, 1, 1]\nshininess = 2\nhighlight = 'blinn'",
                "",
            ],
            [(1.0 + lit) / 2.0; 3],
        ),
    ];
    for (keys @ [image, light, card, caster], expected) in cases {
        assert!(
            levels_apart(seen(image, light, card, caster), srgb_pixel(expected)) <= 1,
            "{keys:?}"
        );
    }
}

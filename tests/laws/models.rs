//! OBJ, MTL and PNG files, as people really save them.

use rasterbook::io::{DEFAULT_CREASE, FileError, Model, ModelMaterial, decode_png, load_obj};
use rasterbook::prelude::*;

use crate::common::*;

const OBJ: &str = "mtllib m.mtl
v 0 0 0
v 1.5 0 0
v 1.5 1 0
v 0 1 0
vt 0 0
vt 0.5 1
vn 0 0 1
usemtl red
f 1/1/1 2/1/1 3/2/1
usemtl painted
f 1/1/1 3/2/1 4/2/1
";
const MTL: &str = "newmtl red\nKd 0.5 0 0\nKs 0.25 0.25 0.25\nNs 20\nnewmtl painted\nd 0.5\nmap_Kd my paint.png\n";

fn load(folder: &Folder, obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>) -> Result<Model, FileError> {
    folder.write("m.mtl", mtl);
    load_obj(folder.write("m.obj", obj), DEFAULT_CREASE)
}

fn assert_is_the_sample(folder: &Folder, model: &Model, how: &str) {
    let red = ModelMaterial {
        diffuse: Some(Rgb::new(0.5, 0.0, 0.0)),
        specular: Some(Rgb::gray(0.25)),
        shininess: Some(20.0),
        ..Default::default()
    };
    let painted = ModelMaterial {
        opacity: Some(0.5),
        texture: Some(folder.path("my paint.png")),
        ..Default::default()
    };
    let triangle = |corners: [[f32; 3]; 3], uvs: [[f32; 2]; 3]| {
        Mesh::new(corners, [[0, 1, 2]])
            .unwrap()
            .with_uvs(uvs)
            .unwrap()
            .with_normals([Vector3::z(); 3])
            .unwrap()
    };
    let expected = [
        (
            triangle(
                [[0.0; 3], [1.5, 0.0, 0.0], [1.5, 1.0, 0.0]],
                [[0.0; 2], [0.0; 2], [0.5, 1.0]],
            ),
            red,
        ),
        (
            triangle(
                [[0.0; 3], [1.5, 1.0, 0.0], [0.0, 1.0, 0.0]],
                [[0.0; 2], [0.5, 1.0], [0.5, 1.0]],
            ),
            painted,
        ),
    ];
    let found: Vec<_> =
        model.parts.iter().map(|part| (part.mesh.clone(), part.material.clone())).collect();
    assert_eq!(found, expected, "{how}");
}

#[test]
fn a_model_is_the_same_however_it_was_saved() {
    let utf16 = |text: &str| {
        "\u{FEFF}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
    };
    let replacing = |from: &'static str, to: &'static str| {
        move |text: &str| text.replace(from, to).into_bytes()
    };
    type Habit<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let habits: [(&str, Habit); _] = [
        ("clean", &|text| text.into()),
        ("byte-order mark", &|text| format!("\u{FEFF}{text}").into()),
        ("UTF-16", &utf16),
        ("a Latin-1 comment", &|text| [b"# mod\xE8le\n", text.as_bytes()].concat()),
        ("CRLF", &replacing("\n", "\r\n")),
        ("CR", &replacing("\n", "\r")),
        ("indented, with blank lines", &replacing("\n", " \n\n\t")),
        ("comments", &replacing("\n", " # note\n")),
        ("a hash in a name", &replacing("red", "Material #25")),
        ("continued lines", &replacing("/1 3", "/1 \\\n 3")),
        ("decimal commas", &replacing(".5", ",5")),
        ("capitals", &|text| text.replace("\nv", "\nV").replace("Kd", "KD").into()),
        ("negative indices", &replacing("f 1/1/1 2/1/1", "f -4/-2/-1 -3/-2/-1")),
        ("a face without normals", &replacing("f 1/1/1 2/1/1 3/2/1", "f 1/1 2/1 3/2")),
        ("mtllib last", &|text| {
            text.strip_prefix("mtllib m.mtl\n")
                .map_or(text.into(), |rest| format!("{rest}mtllib m.mtl").into())
        }),
        ("a grey as one number", &replacing("0.25 0.25 0.25", "0.25")),
        ("texture options", &replacing("map_Kd", "map_Kd -s 1 1 1 -clamp off")),
    ];
    let folder = Folder::new();
    for (how, save) in habits {
        let model = load(&folder, save(OBJ), save(MTL)).unwrap();
        assert_is_the_sample(&folder, &model, how);
        assert_eq!(model.warnings, [], "{how}");
    }
}

#[test]
fn a_bad_model_is_refused_with_its_line() {
    let folder = Folder::new();
    let faults = [
        (OBJ.replace("v 1.5 1 0", "v 1.5 one 0"), Some(4), "`one`"),
        (OBJ.replace("v 1.5 1 0", "v 1.5 nan 0"), Some(4), "`nan`"),
        (OBJ.replace("v 1.5 1 0", "v 1.5 1"), Some(4), "three numbers"),
        (OBJ.replace("4/2/1", "5/2/1"), Some(12), "no vertex 5"),
        (OBJ.replace("4/2/1", "0"), Some(12), "no vertex 0"),
        (OBJ.replace("4/2/1", "-9"), Some(12), "no vertex -9"),
        ("<!DOCTYPE html>\n<p>Sign in".into(), None, "no faces"),
        (String::new(), None, "no faces"),
    ];
    for (obj, line, cause) in faults {
        let fault = load(&folder, obj, MTL).unwrap_err();
        assert!(
            fault.path.ends_with("m.obj") && fault.line == line && fault.cause.contains(cause),
            "{fault}"
        );
    }
}

#[test]
fn lesser_faults_warn_once_and_the_model_still_loads() {
    let folder = Folder::new();
    let model = load(&folder, OBJ.replace("/2/1", "/2/7"), MTL).unwrap();
    assert_is_the_sample(&folder, &model, "a bad normal index");
    assert_eq!(model.warnings.iter().map(|warning| warning.line).collect::<Vec<_>>(), [Some(10)]);

    let model = load(&folder, OBJ.replace("m.mtl", "lost.mtl"), MTL).unwrap();
    assert!(model.parts.iter().all(|part| part.material == ModelMaterial::default()));
    assert!(matches!(&model.warnings[..], [only] if only.path.ends_with("lost.mtl")));
}

pub fn png(size: [u32; 2], color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == png::ColorType::Indexed {
        encoder.set_palette(vec![1, 2, 3, 4, 5, 6]);
    }
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn every_kind_of_png_becomes_eight_bit_colour() {
    use png::{BitDepth::*, ColorType::*};
    let kinds: [(_, _, &[u8], u32); 5] = [
        (Grayscale, One, &[0x80], 0xFFFF_FFFF),
        (GrayscaleAlpha, Eight, &[7, 9], 0x0907_0707),
        (Indexed, Eight, &[1], 0xFF04_0506),
        (Rgb, Sixteen, &[1, 0, 2, 0, 3, 0], 0xFF01_0203),
        (Rgba, Eight, &[1, 2, 3, 4], 0x0401_0203),
    ];
    for (color, depth, samples, pixel) in kinds {
        assert_eq!(
            decode_png("t.png", &png([1, 1], color, depth, samples)).unwrap().pixels(),
            [pixel]
        );
    }
}

#[test]
fn a_huge_damaged_or_foreign_image_is_refused() {
    let wide = png([16385, 1], png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 16385]);
    let whole = png([9, 9], png::ColorType::Grayscale, png::BitDepth::Eight, &[0; 81]);
    for (bytes, cause) in
        [(&wide[..], "16384"), (&whole[..45], "damaged"), (b"GIF89a", "not a PNG")]
    {
        assert!(decode_png("t.png", bytes).unwrap_err().cause.contains(cause));
    }
}

//! The files in `assets/` are made by the recipes here, and these tests hold them to those recipes.
//! After changing one, run the tests with the environment variable `REMAKE_ASSETS` set.

mod glaze;
mod walk;

use std::fmt::Write;
use std::path::PathBuf;

use rasterbook::io::{DEFAULT_CREASE, load_obj, load_png, save_image};
use rasterbook::prelude::*;

use crate::common::{largest_difference, project_file};

/// The path of an asset, after writing it anew if that was asked for.
fn asset(name: &str, write: impl FnOnce(&PathBuf)) -> PathBuf {
    let path = project_file("assets").join(name);
    if std::env::var_os("REMAKE_ASSETS").is_some() {
        write(&path);
    }
    path
}

#[test]
fn the_glaze_is_what_its_recipe_makes() {
    let made = glaze::glaze();
    let path = asset("teapot.png", |path| save_image(path, &made).unwrap());
    // Systems differ in the last bit of a sine, which can move a level by one.
    assert!(
        largest_difference(&load_png(path).unwrap(), &made) <= 1,
        "stale: set REMAKE_ASSETS and test again"
    );
}

fn obj_text(mesh: &Mesh) -> Result<String, std::fmt::Error> {
    let mut text = String::from("# The rasterbook teapot.\nmtllib teapot.mtl\nusemtl glaze\n");
    for ((p, uv), n) in mesh.positions().iter().zip(mesh.uvs()).zip(mesh.normals()) {
        writeln!(text, "v {:.4} {:.4} {:.4}\nvt {:.4} {:.4}", p.x, p.y, p.z, uv.x, uv.y)?;
        writeln!(text, "vn {:.3} {:.3} {:.3}", n.x, n.y, n.z)?;
    }
    for triangle in mesh.triangles() {
        let [a, b, c] = triangle.map(|index| index + 1);
        writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
    }
    Ok(text)
}

#[test]
fn the_model_is_the_generated_teapot() {
    let made = shapes::teapot(48);
    let path = asset("teapot.obj", |path| std::fs::write(path, obj_text(&made).unwrap()).unwrap());
    let stored = &load_obj(path, DEFAULT_CREASE).unwrap().parts[0].mesh;

    let corners = |mesh: &Mesh| -> Vec<_> {
        let indices = mesh.triangles().as_flattened().iter().map(|&index| index as usize);
        indices.map(|k| (mesh.positions()[k], mesh.uvs()[k])).collect()
    };

    let same = stored.triangles().len() == made.triangles().len()
        && corners(stored)
            .into_iter()
            .zip(corners(&made))
            .all(|(a, b)| (a.0 - b.0).amax().max((a.1 - b.1).amax()) < 1e-4);
    assert!(same, "stale: set REMAKE_ASSETS and test again");
}

#[test]
fn the_walk_is_what_its_recipe_makes() {
    let made = walk::walk();
    let path = asset("walk.bvh", |path| std::fs::write(path, &made).unwrap());
    let stored = std::fs::read_to_string(path).unwrap();
    let [made, stored] = [&made, &stored].map(|text| text.split_whitespace().collect::<Vec<_>>());
    // The last bit of a sine can move a number's last digit.
    let alike = |(a, b): (&&str, &&str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() < 0.015,
        _ => a == b,
    };
    let same = made.len() == stored.len() && made.iter().zip(&stored).all(alike);
    assert!(same, "stale: set REMAKE_ASSETS and test again");
}

//! MTL files. Nothing in one is fatal: a fault gives a warning, and the model is drawn without it.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::ModelMaterial;
use super::canonical::Named;
use super::maps::Map;
use super::statements::{Statement, Warnings, number, statements};
use crate::io::{FileError, Files, quoted};
use crate::math::Vector2;
use crate::render::{Rgb, Wrap};

/// The most MTL files that one model may name.
const MOST_LIBRARIES: usize = 10_000;

/// A material, and the scale and offset that its texture gives to UVs.
pub type Look = (ModelMaterial, [Vector2<f32>; 2]);

/// A name as it is matched if no other is spelt exactly so.
fn loose(name: &str) -> String {
    name.trim_matches('"')
        .split([' ', '\t', '_'])
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
        .to_lowercase()
}

/// The materials with the `wanted` names, and the paths of the `libraries`.
pub fn look_up(
    files: &mut Files,
    obj: &Path,
    libraries: &[Named],
    wanted: &[Named],
    warnings: &mut Warnings,
) -> (Vec<Look>, Vec<PathBuf>) {
    let mut seen = HashSet::new();
    let names = libraries.iter().filter(|(names, _)| seen.insert(names)).take(MOST_LIBRARIES);
    let mut paths: Vec<_> = names.flat_map(|(names, _)| library_paths(files, obj, names)).collect();
    // A model is often renamed with its MTL file, and some exporters name none.
    let twin = obj.with_extension("mtl");
    let uses_any = wanted.iter().any(|(name, _)| !name.is_empty());
    if uses_any && !paths.iter().any(|path| files.has(path)) {
        paths.extend(files.find(obj, &twin.file_name().unwrap_or_default().to_string_lossy()));
    }
    let mut seen = HashSet::new();
    paths.retain(|path| seen.insert(path.clone()));

    let (mut known, mut all_read) = (Vec::new(), true);
    for path in &paths {
        match read_library(files, path, warnings) {
            Ok(materials) => known.extend(materials.into_iter().map(|material| (path, material))),
            Err(fault) => {
                warnings.add(fault);
                all_read = false;
            }
        }
    }

    // Of two with one name, the later counts.
    let exact: HashMap<_, _> = known.iter().map(|entry| (entry.1.name.clone(), entry)).collect();
    let similar: HashMap<_, _> = known.iter().map(|entry| (loose(&entry.1.name), entry)).collect();
    if known
        .iter()
        .filter(|entry| entry.1.name.contains('\u{FFFD}'))
        .any(|entry| !std::ptr::eq(exact[&entry.1.name], entry))
    {
        warnings.add(FileError::new(
            obj,
            "has materials whose names cannot be told apart: save it and its MTL as UTF-8",
        ));
    }
    let look = |(name, line): &Named| {
        let found = exact.get(name).or_else(|| similar.get(&loose(name)));
        // Blender writes these for a face that has no material.
        if found.is_none()
            && all_read
            && !["", "(null)", "None"].contains(&name.as_str())
            && !warnings.has_from(obj, "no MTL")
        {
            warnings.add(FileError::at(
                obj,
                *line,
                format!("no MTL file defines the material {}", quoted(name)),
            ));
        }
        let plain = (ModelMaterial::default(), [Vector2::repeat(1.0), Vector2::zeros()]);
        found.map_or(plain, |(path, material)| convert(files, path, material, warnings))
    };
    (wanted.iter().map(look).collect(), paths)
}

/// `mtllib` gives one name, which may hold spaces, or several.
fn library_paths(files: &mut Files, obj: &Path, names: &str) -> Vec<PathBuf> {
    let words: Vec<_> = names.split_whitespace().take(100).collect();
    if files.find(obj, names).is_none() && words.iter().any(|name| files.find(obj, name).is_some())
    {
        words.iter().map(|name| files.locate(obj, name)).collect()
    } else {
        Vec::from_iter((!names.is_empty()).then(|| files.locate(obj, names)))
    }
}

fn read_library(
    files: &mut Files,
    path: &Path,
    warnings: &mut Warnings,
) -> Result<Vec<tobj::Material>, FileError> {
    let mut canonical = String::new();
    for statement in statements(&files.text(path)?) {
        match rewrite(&statement) {
            Ok(line) => _ = writeln!(canonical, "{line}"),
            Err(cause) => warnings.once(path, statement.line, &cause),
        }
    }
    let parsed = tobj::load_mtl_buf(&mut canonical.as_bytes());
    Ok(parsed.map_err(|error| FileError::new(path, error))?.0)
}

/// A statement as tobj wants it, or nothing if we have no use for it.
fn rewrite(statement: &Statement) -> Result<String, String> {
    let (keyword, name) = (statement.keyword(), statement.name());
    let words = statement.values().filter(|word| !word.eq_ignore_ascii_case("-halo"));
    let numbers: Option<Vec<f32>> =
        words.map(|word| Some(number(word)?.0.clamp(0.0, 1e9) as f32)).collect();
    let spelt = match &*keyword {
        "kd" => "Kd",
        "ks" => "Ks",
        "ke" => "Ke",
        "ns" => "Ns",
        "tr" => "Tr",
        "map_kd" => "map_Kd",
        "map_ke" => "map_Ke",
        "bump" | "map_bump" => "map_Bump",
        "norm" | "map_norm" | "map_normal" | "map_kn" => "norm",
        "map_opacity" => "map_d",
        other => other,
    };
    match (spelt, numbers.as_deref()) {
        ("newmtl", _) => Ok(format!("newmtl {}", if name.is_empty() { "(unnamed)" } else { name })),
        ("map_Kd" | "map_Ke" | "map_Bump" | "norm" | "map_d", _) if !name.is_empty() => {
            Ok(format!("{spelt} {name}"))
        }
        ("Kd" | "Ks" | "Ke", Some([gray])) => Ok(format!("{spelt} {gray} {gray} {gray}")),
        ("Kd" | "Ks" | "Ke", Some([r, g, b, ..])) => Ok(format!("{spelt} {r} {g} {b}")),
        ("Ns" | "d" | "Tr", Some([value, ..])) => Ok(format!("{spelt} {value}")),
        ("illum", Some([model])) => Ok(format!("illum {}", *model as u8)),
        ("Kd" | "Ks" | "Ke" | "Ns" | "d" | "Tr", _) => {
            Err(format!("{} is not a value for `{spelt}`, and is left out", quoted(name)))
        }
        _ => Ok(String::new()),
    }
}

/// What a material means, exporters' habits allowed for.
fn convert(
    files: &mut Files,
    library: &Path,
    material: &tobj::Material,
    warnings: &mut Warnings,
) -> Look {
    let extra = |key: &str| material.unknown_param.get(key);
    let [color_map, opacity_map, normal_map, bump_map, glow_map] = [
        material.diffuse_texture.as_ref(),
        material.dissolve_texture.as_ref(),
        extra("norm"),
        material.normal_texture.as_ref(),
        extra("map_Ke"),
    ]
    .map(|statement| Map::parse(statement?));
    let mut warn = |what: &str| {
        warnings.add(FileError::new(library, format!("in {}: {what}", quoted(&material.name))))
    };

    // `Tr` is 1 − `d` to most exporters, and `d` itself to some. Nobody means a material to be invisible.
    let opacity = material.dissolve.or_else(|| Some(1.0 - extra("Tr")?.parse::<f32>().ok()?));
    if material.dissolve == Some(0.0) && opacity_map.is_none() {
        warn("`d 0` would hide it, so it is drawn solid");
    }
    if glow_map.is_some() {
        warn("`map_Ke` is not drawn");
    }
    // Exporters leave `Ks` set where `illum` or a zero `Ns` says that there is no highlight.
    let glossy = material.illumination_model.is_none_or(|model| model > 1)
        && material.shininess != Some(0.0);
    let relief = normal_map.as_ref().or(bump_map.as_ref());
    let placed = color_map.as_ref().or(opacity_map.as_ref()).or(relief);
    let mut locate = |map: Option<&Map>| map.map(|map| files.locate(library, map.name));
    // A mirror or a glass has no colour of its own, and with no surroundings to show would be a black hole.
    let is_mirror = material.illumination_model.is_some_and(|model| model > 2)
        && color_map.is_none()
        && material.diffuse.is_some_and(|color| color.iter().all(|&c| c <= 0.02));
    let diffuse = material
        .specular
        .filter(|_| is_mirror)
        .map(|color| color.map(|c| c / 2.0))
        .or(material.diffuse);
    let converted = ModelMaterial {
        // Some write black where the texture alone gives the colour.
        diffuse: diffuse.filter(|&color| color != [0.0; 3] || color_map.is_none()).map(Rgb::from),
        specular: material.specular.filter(|_| glossy).map(Rgb::from),
        shininess: material.shininess.filter(|&exponent| exponent > 0.0),
        emission: material
            .emissive
            .filter(|&color| color != [0.0; 3] && glow_map.is_none())
            .map(Rgb::from),
        opacity: opacity.filter(|&opacity| opacity > 0.0),
        texture: locate(color_map.as_ref()),
        opacity_map: locate(opacity_map.as_ref()),
        relief: locate(relief),
        bump: bump_map.as_ref().filter(|_| normal_map.is_none()).map(|map| map.strength),
        wrap: placed.filter(|map| map.clamp).map(|_| Wrap::Clamp),
    };
    (
        converted,
        placed.map_or([Vector2::repeat(1.0), Vector2::zeros()], |map| [map.scale, map.offset]),
    )
}

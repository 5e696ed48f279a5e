//! `rasterbook info`: what is in a model.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::Result;
use super::terminal::{say, with_progress};
use crate::engine::{Resources, Scene, SharedModel, SharedPart};
use crate::geometry::Bounds;
use crate::io::{DEFAULT_CREASE, FileError, printable};
use crate::render::Rgb;

pub(super) fn info(file: &Path, as_json: bool) -> Result {
    // Making its scene opens its textures, so that their faults are among the warnings.
    let resources = Resources::default();
    let scene = with_progress(&resources, || resources.get::<Scene>(file, ()))?;
    if !file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("obj")) {
        return Err(FileError::new(
            file,
            "is not a model (.obj), which is all that `info` describes",
        )
        .into());
    }
    let model = resources.get::<SharedModel>(file, DEFAULT_CREASE)?;
    let place = model.placement;

    let area = |part: &SharedPart| -> f64 {
        let corners = part
            .mesh
            .triangles()
            .iter()
            .map(|t| t.map(|k| place.to_file(part.mesh.positions()[k as usize])));
        corners.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum()
    };
    let ends = Bounds::of(
        model
            .parts
            .iter()
            .flat_map(|part| part.bounds)
            .chain(model.strokes.bounds())
            .flat_map(|b| [b.min, b.max]),
    );
    let [min, max] = ends.map_or_else(Default::default, |ends| {
        [ends.min, ends.max].map(|p| {
            <[f64; 3]>::from(place.to_file(p)).map(|c| shortest(c, place == Default::default()))
        })
    });
    let color =
        |color: Option<Rgb>| color.map(|c| [c.r, c.g, c.b].map(|c| shortest(c.into(), true)));
    let material = |part: &SharedPart| {
        let own = &part.material;
        json!({
            "name": part.name,
            "triangles": part.mesh.triangles().len(),
            "diffuse": color(own.diffuse),
            "emission": color(own.emission),
            "opacity": shortest(own.opacity.unwrap_or(1.0).into(), true),
            "texture": own.texture.as_deref().map(Path::to_string_lossy),
        })
    };
    let pictures = model.parts.iter().flat_map(|part| {
        [&part.material.texture, &part.material.opacity_map, &part.material.relief]
    });
    let textures: BTreeSet<_> = pictures.flatten().map(|path| path.to_string_lossy()).collect();
    let report = json!({
        "triangles": model.parts.iter().map(|part| part.mesh.triangles().len()).sum::<usize>(),
        "vertices": model.parts.iter().map(|part| part.mesh.positions().len()).sum::<usize>(),
        "lines": model.strokes.lines.len(),
        "points": model.strokes.points.len(),
        "area": model.parts.iter().map(area).fold(0.0, |sum, area| sum + area),
        "bounds": { "min": min, "max": max },
        "materials": model.parts.iter().filter(|part| !part.name.is_empty()).map(material).collect::<Vec<_>>(),
        "textures": textures,
        "warnings": scene.warnings.iter().map(ToString::to_string).collect::<Vec<_>>(),
    });
    if as_json { say(report) } else { say_in_words(&report) }
}

/// A number that was an `f32`, with no more digits than it had.
fn shortest(value: f64, was_single: bool) -> f64 {
    if was_single { (value as f32).to_string().parse().unwrap_or(value) } else { value }
}

fn say_in_words(report: &Value) -> Result {
    for key in ["triangles", "vertices", "lines", "points"]
        .into_iter()
        .filter(|&key| key == "triangles" || report[key] != 0)
    {
        say(format!("{key:10} {}", report[key]))?;
    }
    say(format!("{:10} {}", "area", report["area"].as_f64().unwrap_or_default() as f32))?;
    say(format!("{:10} {} to {}", "bounds", report["bounds"]["min"], report["bounds"]["max"]))?;
    let text = |value: &Value| printable(value.as_str().unwrap_or_default());
    let list = |key: &str| report[key].as_array().into_iter().flatten();
    for material in list("materials") {
        say(format!(
            "{:10} {} ({} triangles)",
            "material",
            text(&material["name"]),
            material["triangles"]
        ))?;
    }
    list("textures").try_for_each(|path| say(format!("{:10} {}", "texture", text(path))))?;
    list("warnings").try_for_each(|warning| say(format!("{:10} {}", "warning", text(warning))))
}

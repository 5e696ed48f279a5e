//! Checks an OBJ file and rewrites it in the one form that tobj reads without fail.
//!
//! In that form all the attributes come first, each with exactly its numbers, and then the faces,
//! gathered by material. Every corner is `position/uv/normal` with positive indices. The first UV
//! and the first normal are zeros, which stand in wherever a corner has none.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use super::statements::{Statement, number, quoted, statements};
use crate::io::FileError;

/// A name in the file, and the line where it first stands.
pub type Named = (String, usize);

/// An OBJ file in canonical form.
pub struct Canonical {
    pub attributes: String,
    /// One object for each of `materials`.
    pub faces: String,
    /// The materials that have faces. Faces before any `usemtl` have the empty name.
    pub materials: Vec<Named>,
    pub libraries: Vec<Named>,
}

/// Keeps the first fault of each kind, so that a large file gives a short list.
struct Warnings<'a> {
    path: &'a Path,
    list: &'a mut Vec<FileError>,
}

impl Warnings<'_> {
    fn once(&mut self, line: usize, cause: &str) {
        if !self.list.iter().any(|warning| warning.cause == cause) {
            self.list.push(FileError::at(self.path, line, cause));
        }
    }
}

/// Which of the three lists a keyword adds to: positions, UVs or normals.
fn attribute(keyword: &str) -> Option<usize> {
    ["v", "vt", "vn"].iter().position(|&known| known == keyword)
}

pub fn rewrite(
    path: &Path,
    text: &str,
    warnings: &mut Vec<FileError>,
) -> Result<Canonical, FileError> {
    let mut warnings = Warnings { path, list: warnings };

    // The attributes. A face may name one that comes later, so count them all first.
    let mut attributes = String::from("vt 0 0\nvn 0 0 0\n");
    let mut totals = [0; 3];
    for statement in statements(text) {
        if let Some(kind) = attribute(&statement.keyword()) {
            totals[kind] += 1;
            write_attribute(&statement, kind, &mut attributes, &mut warnings)
                .map_err(|cause| FileError::at(path, statement.line, cause))?;
        }
    }

    let mut groups: Vec<(Named, String)> = Vec::new();
    let mut group_of: HashMap<String, usize> = HashMap::new();
    let (mut material, mut group) = ((String::new(), 0), None);
    let (mut libraries, mut so_far) = (Vec::new(), [0; 3]);
    for statement in statements(text) {
        let line = statement.line;
        match &*statement.keyword() {
            "f" | "fo" => {
                let index = *group.get_or_insert_with(|| {
                    *group_of.entry(material.0.clone()).or_insert_with(|| {
                        groups.push((material.clone(), String::new()));
                        groups.len() - 1
                    })
                });
                write_face(&statement, so_far, totals, &mut groups[index].1, &mut warnings)
                    .map_err(|cause| FileError::at(path, line, cause))?;
            }
            "usemtl" => (material, group) = ((statement.name().into(), line), None),
            "mtllib" => libraries.push((statement.name().into(), line)),
            "l" | "p" | "curv" | "surf" => {
                warnings.once(line, "points, lines and curves are not drawn")
            }
            keyword => attribute(keyword).into_iter().for_each(|kind| so_far[kind] += 1),
        }
    }

    groups.retain(|(_, faces)| !faces.is_empty());
    if groups.is_empty() {
        return Err(FileError::new(
            path,
            "has no faces (`f` lines), so it is not an OBJ model that can be drawn",
        ));
    }
    let (mut faces, mut materials) = (String::new(), Vec::new());
    for (material, own) in groups {
        faces.extend(["o part\n", &own]);
        materials.push(material);
    }
    Ok(Canonical { attributes, faces, materials, libraries })
}

fn write_attribute(
    statement: &Statement,
    kind: usize,
    out: &mut String,
    warnings: &mut Warnings,
) -> Result<(), String> {
    let (keyword, count) = [("v", 3), ("vt", 2), ("vn", 3)][kind];
    let start = out.len();
    out.push_str(keyword);
    let mut words = statement.values();
    for k in 0..count {
        // `vt` may give u alone.
        let word = words.next().or((kind == 1 && k == 1).then_some("0"));
        match (word.and_then(number), word) {
            (Some((_, spelling)), _) => out.extend([" ", &spelling]),
            (None, Some(word)) if kind == 0 => {
                return Err(format!("{} is not a finite number", quoted(word)));
            }
            (None, None) if kind == 0 => {
                return Err("a vertex needs three numbers: x, y and z".into());
            }
            (None, _) => {
                warnings.once(
                    statement.line,
                    "a normal or texture coordinate is not numbers, and is left out",
                );
                out.truncate(start);
                out.push_str(if kind == 1 { "vt 0 0" } else { "vn 0 0 0" });
                break;
            }
        }
    }
    out.push('\n');
    Ok(())
}

fn write_face(
    statement: &Statement,
    so_far: [i64; 3],
    totals: [i64; 3],
    out: &mut String,
    warnings: &mut Warnings,
) -> Result<(), String> {
    let (start, mut corners) = (out.len(), 0);
    out.push('f');
    for corner in statement.values() {
        let mut indices = [0; 3];
        for (kind, word) in corner.split('/').take(3).enumerate() {
            // Indices count from 1, or back from the latest attribute if negative.
            let index =
                word.parse::<i64>().ok().map(|n| if n < 0 { so_far[kind] + 1 + n } else { n });
            match index {
                Some(index) if (1..=totals[kind]).contains(&index) => indices[kind] = index,
                Some(_) if kind == 0 => {
                    return Err(format!(
                        "there is no vertex {word}: the file has {}, counted from 1",
                        totals[0]
                    ));
                }
                None if kind == 0 => {
                    return Err(format!("{} is not a vertex index", quoted(corner)));
                }
                _ if word.is_empty() => {}
                _ => warnings.once(
                    statement.line,
                    "a face names a normal or texture coordinate that does not exist",
                ),
            }
        }
        let _ = write!(out, " {}/{}/{}", indices[0], indices[1] + 1, indices[2] + 1);
        corners += 1;
    }
    out.push('\n');
    if corners < 3 {
        warnings.once(statement.line, "a face with fewer than three corners is not drawn");
        out.truncate(start);
    }
    Ok(())
}

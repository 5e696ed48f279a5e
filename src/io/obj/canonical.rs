//! Checks an OBJ file and rewrites it, a piece at a time, in the one form that tobj reads without fail.
//!
//! That form is one object of `v`, `vt`, `vn` and `f` alone, each with exactly its numbers. Every
//! corner has the same kinds of index, and they are positive. The first UV and the first normal are
//! zeros, which stand in wherever a corner has none. A line is an `f` of two corners, and a point of one.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;

use super::statements::{Statement, Warnings, number, statements};
use super::survey::{MOST_CORNERS, MOST_TRIANGLES, Survey, too_large};
use crate::io::{FileError, quoted};

/// About how many bytes are handed to tobj at a time.
const PIECE: usize = 1 << 17;

/// A name in the file, and the line where it first stands.
pub type Named = (String, usize);

/// The smoothing group of flat faces, and that of faces before any `s`.
pub const FLAT: u32 = 0;
const UNGROUPED: u32 = u32::MAX;

/// Some faces in a row that are alike.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub faces: usize,
    pub material: usize,
    pub smoothing: u32,
}

/// What the file says besides its geometry.
#[derive(Default)]
pub struct Notes {
    pub runs: Vec<Run>,
    /// The materials that are used. Faces before any `usemtl` have the empty name.
    pub materials: Vec<Named>,
    pub libraries: Vec<Named>,
    /// Whether a vertex has a colour, though the survey found none.
    pub missed_colors: bool,
    pub has_uvs: bool,
    pub warnings: Warnings,
}

/// Which of the three lists a keyword adds to: positions, UVs or normals.
fn attribute(keyword: &str) -> Option<usize> {
    ["v", "vt", "vn"].iter().position(|&known| known == keyword)
}

pub struct Rewriter<'a> {
    path: &'a Path,
    text: &'a str,
    survey: &'a Survey,
    out: String,
    /// How many of each attribute have been read, and how many the whole file has.
    so_far: [i64; 3],
    totals: OnceCell<[i64; 3]>,
    triangles: usize,
    material: Named,
    material_numbers: HashMap<String, usize>,
    smoothing: u32,
    /// Whether the next face belongs to the last run.
    is_running: bool,
    pub notes: Notes,
}

impl<'a> Rewriter<'a> {
    pub fn new(path: &'a Path, text: &'a str, survey: &'a Survey) -> Self {
        let (so_far, totals, material, material_numbers, notes) = Default::default();
        let out = "vt 0 0\nvn 0 0 0\n".into();
        Self {
            path,
            text,
            survey,
            out,
            so_far,
            totals,
            triangles: 0,
            material,
            material_numbers,
            smoothing: UNGROUPED,
            is_running: false,
            notes,
        }
    }

    /// Rewrites the whole file, and gives each piece to `take`, with the share that is done.
    pub fn rewrite(mut self, mut take: impl FnMut(String, f32)) -> Result<Notes, FileError> {
        for statement in statements(self.text) {
            self.statement(&statement)
                .map_err(|cause| FileError::at(self.path, statement.line, cause))?;
            if self.out.len() > PIECE {
                let piece = std::mem::replace(&mut self.out, String::with_capacity(PIECE + 256));
                take(piece, statement.offset as f32 / self.text.len() as f32);
            }
        }
        // Vertices and nothing else are a cloud of points.
        for vertex in
            (1..=self.so_far[0]).take(if self.notes.runs.is_empty() { MOST_TRIANGLES } else { 0 })
        {
            self.element(&[[vertex, 0, 0]]);
        }
        take(self.out, 1.0);
        Ok(Notes { has_uvs: self.so_far[1] > 0, ..self.notes })
    }

    fn statement(&mut self, statement: &Statement) -> Result<(), String> {
        let (keyword, line) = (statement.keyword(), statement.line);
        match &*keyword {
            "v" => self.position(statement)?,
            "vt" => self.uv_or_normal(statement, 1),
            "vn" => self.uv_or_normal(statement, 2),
            "f" | "fo" | "l" | "p" => self.elements(statement, &keyword)?,
            "usemtl" => (self.material, self.is_running) = ((statement.name().into(), line), false),
            "mtllib" => self.notes.libraries.push((statement.name().into(), line)),
            "s" => {
                let word = statement.values().next().unwrap_or("off").to_ascii_lowercase();
                let named = if ["off", "null"].contains(&&*word) { FLAT } else { 1 };
                (self.smoothing, self.is_running) = (word.parse().unwrap_or(named), false);
            }
            "curv" | "surf" => self.warn(line, "free-form curves and surfaces are not drawn"),
            _ => (),
        }
        Ok(())
    }

    fn warn(&mut self, line: usize, cause: &str) {
        self.notes.warnings.once(self.path, line, cause);
    }

    fn position(&mut self, statement: &Statement) -> Result<(), String> {
        let (mut words, place) = (statement.values(), self.survey.place);
        self.out.push('v');
        for axis in 0..3 {
            let word = words.next().ok_or("a vertex needs three numbers: x, y and z")?;
            let moved =
                number(word).map(|(value, spelling)| (place.to_mesh(axis, value), spelling));
            match moved.filter(|(value, _)| value.is_finite()) {
                Some((_, spelling)) if place.is_as_written() => self.out.extend([" ", &spelling]),
                Some((value, _)) => _ = write!(self.out, " {value:e}"),
                None => return Err(format!("{} is not a finite number", quoted(word))),
            }
        }

        // One more number is a weight, and three more are a colour. A negative one stands for none.
        let color =
            (|| Some([number(words.next()?)?, number(words.next()?)?, number(words.next()?)?]))();
        match color {
            Some(color) if self.survey.has_colors => {
                color.iter().for_each(|(_, c)| self.out.extend([" ", c]))
            }
            Some(_) => self.notes.missed_colors = true,
            None if self.survey.has_colors => self.out.push_str(" -1 -1 -1"),
            None => (),
        }
        self.out.push('\n');
        self.count(0)
    }

    fn uv_or_normal(&mut self, statement: &Statement, kind: usize) {
        let (start, mut words) = (self.out.len(), statement.values());
        self.out.push_str(if kind == 1 { "vt" } else { "vn" });
        for k in 0..=kind {
            // `vt` may give u alone.
            let word = words.next().or((kind == 1 && k == 1).then_some("0"));
            let Some((_, spelling)) = word.and_then(number).filter(|(value, _)| value.abs() < 1e30)
            else {
                self.warn(
                    statement.line,
                    "a normal or texture coordinate is not numbers, and is left out",
                );
                self.out.truncate(start);
                self.out.push_str(if kind == 1 { "vt 0 0" } else { "vn 0 0 0" });
                break;
            };
            self.out.extend([" ", &spelling]);
        }
        self.out.push('\n');
        self.so_far[kind] += 1;
    }

    fn count(&mut self, kind: usize) -> Result<(), String> {
        self.so_far[kind] += 1;
        if self.so_far[kind] as usize > 3 * MOST_TRIANGLES { Err(too_large()) } else { Ok(()) }
    }

    /// A face, a chain of lines or a list of points.
    fn elements(&mut self, statement: &Statement, keyword: &str) -> Result<(), String> {
        // Nearly every face is a triangle or a quadrilateral, and needs no allocation.
        let (mut few, mut many, mut count) = ([[0; 3]; 4], Vec::new(), 0);
        for word in statement.values() {
            let corner = self.corner(word, statement.line)?;
            match few.get_mut(count) {
                Some(place) => *place = corner,
                None if count == 4 => many.extend(few.into_iter().chain([corner])),
                None => many.push(corner),
            }
            count += 1;
        }
        let corners = if count <= 4 { &few[..count] } else { &many };
        match keyword {
            "p" => corners.chunks(1).for_each(|point| self.element(point)),
            "l" => corners.windows(2).for_each(|line| self.element(line)),
            _ if count < 3 => {
                self.warn(statement.line, "a face with fewer than three corners is not drawn")
            }
            _ if count > MOST_CORNERS => {
                return Err(format!("a face may have up to {MOST_CORNERS} corners"));
            }
            _ => self.element(corners),
        }
        if self.triangles > MOST_TRIANGLES { Err(too_large()) } else { Ok(()) }
    }

    /// The three indices of a corner, with 0 for none.
    fn corner(&mut self, corner: &str, line: usize) -> Result<[i64; 3], String> {
        let (mut indices, mut start) = ([0; 3], 0);
        for (kind, word) in corner.as_bytes().split(|&byte| byte == b'/').take(3).enumerate() {
            // Indices count from 1, or back from the latest attribute if negative.
            let word = &corner[start..start + word.len()];
            start += word.len() + 1;
            let index =
                word.parse::<i64>().ok().map(|n| if n < 0 { self.so_far[kind] + 1 + n } else { n });
            match index {
                Some(index)
                    if index > 0
                        && (index <= self.so_far[kind] || index <= self.totals()[kind]) =>
                {
                    indices[kind] = index;
                }
                Some(_) if kind == 0 => {
                    return Err(format!(
                        "there is no vertex {word}: the file has {}, counted from 1",
                        self.totals()[0]
                    ));
                }
                None if kind == 0 => {
                    return Err(format!("{} is not a vertex index", quoted(corner)));
                }
                _ if word.is_empty() => {}
                _ => self
                    .warn(line, "a face names a normal or texture coordinate that does not exist"),
            }
        }
        Ok(indices)
    }

    /// A face may name an attribute that comes later. Only then is the whole file counted.
    fn totals(&self) -> &[i64; 3] {
        self.totals.get_or_init(|| {
            let mut totals = [0; 3];
            statements(self.text)
                .filter_map(|statement| attribute(&statement.keyword()))
                .for_each(|kind| totals[kind] += 1);
            totals
        })
    }

    fn element(&mut self, corners: &[[i64; 3]]) {
        if !std::mem::replace(&mut self.is_running, true) {
            let material =
                *self.material_numbers.entry(self.material.0.clone()).or_insert_with(|| {
                    self.notes.materials.push(self.material.clone());
                    self.notes.materials.len() - 1
                });
            self.notes.runs.push(Run { faces: 0, material, smoothing: self.smoothing });
        }
        self.notes.runs.last_mut().into_iter().for_each(|run| run.faces += 1);
        self.triangles += corners.len().max(3) - 2;

        let (mut digits, Survey { has_uvs, has_normals, .. }) = (itoa::Buffer::new(), *self.survey);
        self.out.push('f');
        for &[position, uv, normal] in corners {
            self.out.extend([" ", digits.format(position)]);
            if has_uvs || has_normals {
                self.out.extend(["/", if has_uvs { digits.format(uv + 1) } else { "" }]);
            }
            if has_normals {
                self.out.extend(["/", digits.format(normal + 1)]);
            }
        }
        self.out.push('\n');
    }
}

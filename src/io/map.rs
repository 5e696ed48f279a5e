//! Grid maps (.map) and lists of queries on them (.scen), in the formats of the Moving AI benchmarks.

use std::path::Path;

use super::{FileError, quoted, read_text};
use crate::agents::search::{Cell, GridMap};

/// One line of a scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where the route starts.
    pub start: Cell,
    /// Where it ends.
    pub goal: Cell,
    /// The length that the file claims for the shortest route.
    pub length: f64,
}

/// The lines that are not blank, trimmed, with their numbers. They may end in any of the three ways.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(all.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads a map. `.`, `G` and `S` are open ground, and `@`, `O`, `T` and `W` are walls.
pub fn load_map(path: impl AsRef<Path>) -> Result<GridMap, FileError> {
    let path = path.as_ref();
    let text = read_text(path)?;
    let (mut lines, mut width, mut height) = (lines(&text), None, None);
    let mut last = loop {
        let (number, line) =
            lines.next().ok_or_else(|| FileError::new(path, "ends before the line `map`"))?;
        let fault = |cause: String| FileError::at(path, number, cause);
        let side = |word: &str| {
            let side = word.parse().ok().filter(|side| (1..=GridMap::MAX_SIDE).contains(side));
            side.ok_or_else(|| {
                fault(format!(
                    "a side must be from 1 to {}, not {}",
                    GridMap::MAX_SIDE,
                    quoted(word)
                ))
            })
        };
        match line.to_lowercase().split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["type", "octile"] => {}
            ["width", word] => width = Some(side(word)?),
            ["height", word] => height = Some(side(word)?),
            ["map"] => break number,
            _ => {
                let expected = "`type octile`, `height N`, `width N` or `map`";
                return Err(fault(format!("expected {expected}, not {}", quoted(line))));
            }
        }
    };
    let map = width.zip(height).and_then(|(width, height)| GridMap::new(width, height));
    let mut map = map
        .ok_or_else(|| FileError::at(path, last, "`height` and `width` must come before `map`"))?;

    let (width, height) = (map.width() as usize, map.height() as i32);
    for y in 0..height {
        let (number, row) = lines.next().ok_or_else(|| {
            FileError::at(path, last, format!("the map ends after {y} of its {height} rows"))
        })?;
        let (cells, fault) = (row.chars().count(), |cause| FileError::at(path, number, cause));
        if cells != width {
            return Err(fault(format!("this row has {cells} cells, but the width is {width}")));
        }
        for (x, mark) in (0..).zip(row.chars()) {
            match mark {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' | 'W' => map.set_weight([x, y], GridMap::WALL),
                _ => {
                    let known = "ground is `.`, `G` or `S`, and a wall `@`, `O`, `T` or `W`";
                    return Err(fault(format!("cell {} is {mark:?}, but {known}", x + 1)));
                }
            }
        }
        last = number;
    }
    match lines.next() {
        Some((number, _)) => Err(FileError::at(
            path,
            number,
            format!("there are more rows than the height, {height}"),
        )),
        None => Ok(map),
    }
}

/// Reads the queries on a map. What the file says of the map's name and size is passed over, but
/// every start and goal must lie on `map`.
pub fn load_scenario(path: impl AsRef<Path>, map: &GridMap) -> Result<Vec<Query>, FileError> {
    let path = path.as_ref();
    let text = read_text(path)?;
    let mut lines = lines(&text).peekable();
    lines.peek().ok_or_else(|| FileError::new(path, "is empty"))?;
    lines.next_if(|(_, line)| {
        line.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("version"))
    });
    lines
        .map(|(number, line)| query(line, map).map_err(|why| FileError::at(path, number, why)))
        .collect()
}

fn query(line: &str, map: &GridMap) -> Result<Query, String> {
    // The map's name may hold spaces, so the numbers are counted from the end.
    let words: Vec<_> = line.split_whitespace().collect();
    let [_, _, .., width, height, x0, y0, x1, y1, length] = words[..] else {
        let fields = "bucket, map, width, height, start x and y, goal x and y, length";
        return Err(format!("a query has 9 fields ({fields}), not {}", words.len()));
    };
    let whole = |name: &str, word: &str| {
        word.parse::<i32>()
            .map_err(|_| format!("the {name} must be a whole number, not {}", quoted(word)))
    };
    whole("map's width", width).and(whole("map's height", height))?;
    let cell = |name: &str, x: &str, y: &str| {
        let [x, y] = [whole(&format!("{name}'s x"), x)?, whole(&format!("{name}'s y"), y)?];
        let (right, bottom) = (map.width() - 1, map.height() - 1);
        map.node([x, y]).map(|_| [x, y]).ok_or_else(|| {
            format!("the {name} {x},{y} is off the map, which runs from 0,0 to {right},{bottom}")
        })
    };
    let claimed = length.replace(',', ".").parse();
    Ok(Query {
        start: cell("start", x0, y0)?,
        goal: cell("goal", x1, y1)?,
        length: claimed
            .map_err(|_| format!("the length must be a number, not {}", quoted(length)))?,
    })
}

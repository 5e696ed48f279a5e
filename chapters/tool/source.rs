//! Finding an item in a Rust file. rustfmt's layout makes that a matter of indentation.

/// A function, type or constant, with its documentation.
pub struct Item {
    /// The line of its signature, counted from 1.
    pub line: usize,
    /// Its lines, without their common indentation or the attributes that only guide the compiler.
    pub lines: Vec<String>,
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn defines(line: &str, name: &str) -> bool {
    let mut words = words(line).skip_while(|word| ["pub", "super", "crate"].contains(word));
    let (first, second, third) = (words.next(), words.next(), words.next());
    let kinds = ["fn", "struct", "enum", "trait", "const", "type"];
    !line.trim_start().starts_with("//")
        && (first.is_some_and(|kind| kinds.contains(&kind)) && second == Some(name)
            || (first, second, third) == (Some("const"), Some("fn"), Some(name)))
}

/// The item called `name`, or `Type::name` for one in an `impl` or a trait.
pub fn find(source: &str, name: &str) -> Result<Item, String> {
    let lines: Vec<&str> = source.lines().collect();
    let (owner, own) =
        name.rsplit_once("::").map_or((None, name), |(owner, own)| (Some(owner), own));
    let block = |at: usize| {
        lines[..at].iter().rfind(|line| line.starts_with(char::is_alphabetic) && **line != "where")
    };
    let mut found: Vec<usize> = (0..lines.len())
        .filter(|&at| defines(lines[at], own))
        .filter(|&at| {
            owner.is_none_or(|owner| {
                indentation(lines[at]) > 0
                    && block(at).is_some_and(|line| words(line).any(|word| word == owner))
            })
        })
        .collect();
    if found.iter().any(|&at| indentation(lines[at]) == 0) {
        found.retain(|&at| indentation(lines[at]) == 0);
    }
    let [at] = found[..] else { return Err(format!("has {} items called `{name}`", found.len())) };

    let depth = indentation(lines[at]);
    let leads =
        |line: &&&str| ["///", "#["].iter().any(|start| line.trim_start().starts_with(start));
    let first = at - lines[..at].iter().rev().take_while(leads).count();
    let closes = |line: &&str| indentation(line) == depth && line.ends_with(['}', ';']);
    let last =
        at + lines[at..].iter().position(closes).ok_or(format!("does not close `{name}`"))?;

    let shown = |line: &&&str| {
        !["#[inline", "#[rustfmt", "#[derive", "#[repr"]
            .iter()
            .any(|start| line.trim_start().starts_with(start))
    };
    let lines = lines[first..=last]
        .iter()
        .filter(shown)
        .map(|line| line.get(depth..).unwrap_or_default().to_owned());
    Ok(Item { line: at + 1, lines: lines.collect() })
}

impl Item {
    /// Its lines from the first that holds `from` to the next that holds `to`.
    pub fn part(&self, from: &str, to: &str) -> Result<Vec<String>, String> {
        let missing = |text: &str| format!("has no line with `{text}`");
        let first = self.lines.iter().position(|line| line.contains(from)).ok_or(missing(from))?;
        let count =
            self.lines[first..].iter().position(|line| line.contains(to)).ok_or(missing(to))?;
        let part = &self.lines[first..=first + count];
        let depth = part
            .iter()
            .filter(|line| !line.is_empty())
            .map(|line| indentation(line))
            .min()
            .unwrap_or(0);
        Ok(part.iter().map(|line| line.get(depth..).unwrap_or_default().to_owned()).collect())
    }

    /// Its code without comments or white space: what must stay the same for an equation to stay true.
    pub fn code(&self) -> String {
        self.lines
            .iter()
            .flat_map(|line| line.split("//").next().unwrap_or_default().split_whitespace())
            .collect()
    }
}

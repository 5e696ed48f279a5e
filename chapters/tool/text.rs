//! A chapter's text: the parts of it that are written from the code, and what it must hold.
//!
//! A *directive* is a comment on a line of its own. What follows it, up to `<!-- end -->`, is ours.
//! `docs/writing.md` lists them.

use std::path::{Path, PathBuf};

use super::source::{self, Item};

const END: &str = "<!-- end -->";
/// The most bytes in a still figure and in an animation.
const LARGEST_FIGURE: [u64; 2] = [320_000, 900_000];

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// A file's text, with Unix line endings.
pub fn read(path: &Path) -> Result<String, String> {
    let bytes = std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n"))
}

/// What a folder holds, in order. It is empty if there is no such folder.
pub fn listing(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// A folder such as `chapters/08-lines`.
pub struct Chapter {
    pub number: u32,
    pub id: String,
    pub folder: PathBuf,
}

pub fn chapters() -> Vec<Chapter> {
    let chapter = |folder: PathBuf| {
        let (number, id) = folder.file_name()?.to_str()?.split_once('-')?;
        Some(Chapter { number: number.parse().ok()?, id: id.into(), folder: folder.clone() })
    };
    listing(&root().join("chapters")).into_iter().filter_map(chapter).collect()
}

/// A picture, and the demo's arguments that draw it.
pub struct Figure {
    pub file: String,
    pub arguments: Vec<String>,
}

/// A chapter's text as it should be.
pub struct Rewritten {
    pub text: String,
    pub figures: Vec<Figure>,
}

impl Chapter {
    pub fn answers_to(&self, name: &str) -> bool {
        name == self.id || name.trim_start_matches("ch").parse() == Ok(self.number)
    }

    pub fn readme(&self) -> PathBuf {
        self.folder.join("README.md")
    }

    pub fn example(&self) -> String {
        format!("ch{:02}_{}", self.number, self.id)
    }

    /// The text with what follows each directive written anew.
    pub fn rewritten(&self) -> Result<Rewritten, String> {
        let old = read(&self.readme())?;
        let lines: Vec<&str> = old.lines().collect();
        let (mut new, mut at) = (Rewritten { text: String::new(), figures: Vec::new() }, 0);
        while let Some(line) = lines.get(at) {
            at += 1;
            new.text.extend([line, "\n"]);
            let Some(directive) =
                line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->"))
            else {
                continue;
            };
            let block = self.obey(directive, &mut new.figures);
            let block =
                block.map_err(|why| format!("{}, line {at}: {why}", self.readme().display()))?;
            new.text.extend([&block, "\n", END, "\n"]);

            // A directive that was only just written has no block yet.
            let next = lines[at..].iter().position(|line| line.starts_with("<!-- "));
            at += next.filter(|offset| lines[at + offset] == END).map_or(0, |offset| offset + 1);
        }
        Ok(new)
    }

    fn obey(&self, directive: &str, figures: &mut Vec<Figure>) -> Result<String, String> {
        let (kind, rest) = directive.split_once(": ").unwrap_or((directive, ""));
        match (kind, &rest.split(" | ").map(str::trim).collect::<Vec<_>>()[..]) {
            ("excerpt", [reference, range @ ..]) => {
                let (item, link) = look_up(reference)?;
                let lines = match range {
                    [from, to] => {
                        item.part(from, to).map_err(|why| format!("{reference} {why}"))?
                    }
                    _ => item.lines,
                };
                Ok(format!("```rust\n{}\n```\n<sub>From {link}</sub>", lines.join("\n")))
            }
            ("tie", [code, laws]) => {
                if !laws.split(", ").all(|law| law.starts_with("tests/")) {
                    return Err("a tie's laws must be in tests/".into());
                }
                let look_up_all = |list: &str| {
                    list.split(", ").map(look_up).collect::<Result<(Vec<_>, Vec<_>), _>>()
                };
                let ((items, code), (_, laws)) = (look_up_all(code)?, look_up_all(laws)?);
                // The mark changes with the code, even where no excerpt shows it.
                let mark = fingerprint(&items.iter().map(Item::code).collect::<String>());
                Ok(format!(
                    "<sub>Code: {} · Law: {}</sub><!--{mark:08x}-->",
                    code.join(", "),
                    laws.join(", ")
                ))
            }
            ("figure", [file, arguments, caption]) => {
                let mut arguments: Vec<String> = arguments
                    .split_whitespace()
                    .filter(|word| *word != "-")
                    .map(Into::into)
                    .collect();
                if !arguments.iter().any(|word| word == "--size") {
                    arguments.extend(["--size".into(), "960x540".into()]);
                }
                let command = format!(
                    "cargo run --example {} -- {} --out {file}",
                    self.example(),
                    arguments.join(" ")
                );
                figures.push(Figure { file: (*file).into(), arguments });
                let plain: String = caption.chars().filter(|c| !"[]`*$".contains(*c)).collect();
                Ok(format!("![{plain}]({file})\n\n*{caption}*<br><sub>`{command}`</sub>"))
            }
            _ => Err(format!("`{directive}` is not a directive that docs/writing.md lists")),
        }
    }

    /// Everything that is stale, missing or broken, apart from the figures' pixels.
    pub fn faults(&self) -> Vec<String> {
        let (text, fresh) =
            match read(&self.readme()).and_then(|text| Ok((text, self.rewritten()?))) {
                Ok(both) => both,
                Err(fault) => return vec![fault],
            };
        let mut faults = Vec::new();
        if fresh.text != text {
            faults.push("the code has changed. Check that the text is still true, and run `cargo book --text`".into());
        }

        // Each displayed equation with a number is followed by its tie.
        let numbered = text
            .split("```math\n")
            .skip(1)
            .filter(|rest| rest.split("```").next().is_some_and(|math| math.contains("\\tag")));
        for (rest, k) in numbered.zip(1..) {
            let (math, after) = rest.split_once("```").unwrap_or_default();
            if !math.contains(&format!("\\tag{{{}.{k}}}", self.number))
                || !after.trim_start().starts_with("<!-- tie: ")
            {
                faults.push(format!(
                    "equation {}.{k} must have that number, and a tie after it",
                    self.number
                ));
            }
        }

        let exercises = listing(&self.folder.join("exercises"));
        let mistakes =
            read(&self.folder.join("mod.rs")).unwrap_or_default().matches("mistakes::").count();
        let parts = [
            (text.matches("\\tag{").count(), 1, "numbered equations"),
            (text.matches("<!-- excerpt").count(), 1, "excerpts"),
            (fresh.figures.len(), 1, "figures"),
            (mistakes, 2, "classic mistakes"),
            (exercises.len(), 2, "exercises"),
            (text.matches("<details>").count(), 2, "pencil questions"),
        ];
        faults.extend(
            parts
                .iter()
                .filter(|(count, least, _)| count < least)
                .map(|(_, least, part)| format!("there must be at least {least} {part}")),
        );
        for name in exercises.iter().filter_map(|path| path.file_name()?.to_str()) {
            faults.extend(
                (!text.contains(&format!("(exercises/{name})")))
                    .then(|| format!("nothing links to exercises/{name}")),
            );
        }
        faults.extend(
            text.contains("\\operatorname")
                .then(|| "GitHub refuses \\operatorname: write \\mathrm".into()),
        );
        if text.replace("$`", "").replace("`$", "").contains('$') {
            faults.push(
                "write maths in a `math` fence or as $`x`$, which every renderer leaves whole"
                    .into(),
            );
        }

        for path in listing(&self.folder)
            .iter()
            .filter(|path| path.extension().is_some_and(|ending| ending == "png"))
        {
            match fresh.figures.iter().find(|figure| path.ends_with(&figure.file)) {
                None => faults.push(format!("no figure is {}", path.display())),
                Some(figure) => {
                    let largest = LARGEST_FIGURE
                        [usize::from(figure.arguments.iter().any(|word| word == "--frames"))];
                    let too_large = path.metadata().is_ok_and(|about| about.len() > largest);
                    faults.extend(
                        too_large.then(|| format!("{} is over {largest} bytes", figure.file)),
                    );
                }
            }
        }
        let located =
            faults.into_iter().map(|fault| format!("{}: {fault}", self.readme().display()));
        located.chain(dead_links(&self.readme())).collect()
    }
}

/// The item that `path name` refers to, and a link to it from a chapter.
fn look_up(reference: &str) -> Result<(Item, String), String> {
    let (path, name) =
        reference.split_once(' ').ok_or(format!("`{reference}` is not a path and a name"))?;
    let item =
        source::find(&read(&root().join(path))?, name).map_err(|why| format!("{path} {why}"))?;
    let link = format!("[`{name}`](../../{path}#L{})", item.line);
    Ok((item, link))
}

/// FNV-1a, which unlike the standard library's hash is the same in every release.
fn fingerprint(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// The links of a page that lead to no file, or to no heading of one.
pub fn dead_links(page: &Path) -> Vec<String> {
    let prose = |text: String| text.split("```").step_by(2).collect::<String>();
    let text = prose(read(page).unwrap_or_default());
    let after = |opening: &'static str, closing: char| {
        text.split(opening).skip(1).filter_map(move |rest| rest.split(closing).next())
    };
    let is_dead = |link: &&str| {
        let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
        let file = if path.is_empty() { page.into() } else { page.with_file_name(path) };
        let slug = |heading: &str| -> String {
            let kept = heading
                .trim_start_matches(['#', ' '])
                .chars()
                .filter(|c| c.is_alphanumeric() || " -_".contains(*c));
            kept.collect::<String>().to_lowercase().replace(' ', "-")
        };
        let has_heading = || {
            prose(read(&file).unwrap_or_default())
                .lines()
                .any(|line| line.starts_with('#') && slug(line) == anchor)
        };
        let needs_heading =
            !anchor.is_empty() && file.extension().is_some_and(|ending| ending == "md");
        !link.starts_with("https://") && (!file.exists() || needs_heading && !has_heading())
    };
    let links = after("](", ')').chain(after("src=\"", '"')).chain(after("href=\"", '"'));
    links
        .filter(is_dead)
        .map(|link| format!("{}: the link to {link} is dead", page.display()))
        .collect()
}

//! The source as a book of its own: a page for each file, with an anchor on each line.

use std::collections::BTreeMap;

use crate::contents::{place, to_root};
use crate::{Result, files, read, write};

const SHOWN: [&str; 10] = [
    "src",
    "examples",
    "chapters",
    "tests",
    "benches",
    "assets",
    "Cargo.toml",
    "CHANGELOG.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
];

/// Writes a page for each file and each folder into `folder`.
pub fn stage(folder: &str) -> Result {
    let mut summary = "[The source](index.md)\n\n".to_owned();
    // For each folder, links to what it holds.
    let mut folders: BTreeMap<String, String> = BTreeMap::new();
    for file in SHOWN.iter().map(|path| files(path)).collect::<Result<Vec<_>>>()?.concat() {
        // The text and the figures are in the other book, and pictures are not text.
        let Some(code) = read(&file).ok().filter(|_| place(&file).starts_with("source/")) else {
            continue;
        };
        let mut above = String::new();
        for (depth, name) in file.split('/').enumerate() {
            let path = format!("{above}{name}");
            let (shown, page) = if path == file {
                (name.into(), format!("{name}.md"))
            } else {
                (format!("{name}/"), format!("{name}/index.md"))
            };
            if !folders.contains_key(&format!("{path}/")) {
                summary += &format!("{}- [{shown}]({above}{page})\n", "  ".repeat(depth));
                *folders.entry(above).or_default() += &format!("- [`{shown}`]({page})\n");
            }
            above = path + "/";
        }
        write(&format!("{folder}/{file}.md"), heading(&file, &file) + &numbered(&file, &code))?;
    }
    for (path, links) in folders {
        let title = if path.is_empty() { "The source" } else { &path };
        write(&format!("{folder}/{path}index.md"), heading(title, &path) + &links)?;
    }
    write(&format!("{folder}/SUMMARY.md"), summary)
}

fn heading(title: &str, path: &str) -> String {
    let root = to_root(&format!("source/{path}"));
    format!(
        "# {title}\n\n<nav class=\"signposts\"><a href=\"{root}index.html\">The book</a> \
         <a href=\"{root}api/rasterbook/index.html\">API</a></nav>\n\n"
    )
}

/// The code beside its line numbers, as one line of HTML that Markdown leaves alone.
fn numbered(file: &str, code: &str) -> String {
    let numbers: String = (1..=code.lines().count())
        .map(|n| format!("<a id=\"L{n}\" href=\"#L{n}\">{n}</a>"))
        .collect();
    // Under the name `rust`, mdBook would hide some lines.
    let language =
        file.rsplit('.').next().filter(|ending| ["rs", "toml", "js", "css"].contains(ending));
    format!(
        "<div class=\"listing\"><div class=\"numbers\">{numbers}</div><pre><code class=\"language-{}\">{}</code></pre></div>\n",
        language.unwrap_or("plaintext"),
        html_escape::encode_text(code).replace('\n', "&#10;")
    )
}

//! Where each file of the repository is in the site, and the list of contents.

use std::path::Path;

use pulldown_cmark::{Event, Parser, Tag};

use crate::{Result, read};

/// The place of a file or a folder, from the root of the site.
pub fn place(path: &str) -> String {
    let is_text = [".md", ".png", ".gif"].iter().any(|ending| path.ends_with(ending));
    match path {
        "README.md" => "docs/index.md".into(),
        _ if is_text && (path.starts_with("chapters/") || path.starts_with("docs/")) => {
            path.trim_start_matches("chapters/").replace("README.md", "index.md")
        }
        _ if Path::new(path).is_dir() => format!("source/{path}/index.html"),
        _ => format!("source/{path}.html"),
    }
}

/// The way from a place back to the root.
pub fn to_root(place: &str) -> String {
    "../".repeat(place.matches('/').count())
}

/// The path that a relative link on this page names.
pub fn follow(page: &str, link: &str) -> String {
    let mut parts: Vec<_> = page.split('/').collect();
    parts.pop();
    for part in link.split('/') {
        match part {
            ".." => _ = parts.pop(),
            "." | "" => {}
            name => parts.push(name),
        }
    }
    parts.join("/")
}

/// mdBook's `SUMMARY.md`, and the pages in it. The parts and their pages are those of the book's own
/// contents, and the manual is what the README links to.
pub fn summary() -> Result<(String, Vec<String>)> {
    let mut pages = vec!["chapters/README.md".to_owned()];
    let mut summary = "[Contents](index.md)\n".to_owned();
    let manual = format!("## The manual\n[](README.md)\n{}", read("README.md")?.replace("## ", ""));
    for (from, text) in [("chapters/README.md", read("chapters/README.md")?), ("README.md", manual)]
    {
        for (event, range) in Parser::new(&text).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) if text[range.clone()].starts_with("## ") => {
                    summary += &format!("\n{}\n", &text[range][1..]);
                }
                Event::Start(Tag::Link { dest_url, .. }) if dest_url.ends_with(".md") => {
                    let page = follow(from, &dest_url);
                    let is_own = page.starts_with("chapters/") == from.starts_with("chapters/");
                    if is_own && place(&page).ends_with(".md") && !pages.contains(&page) {
                        let title =
                            read(&page)?.lines().next().unwrap_or_default().replace("# ", "");
                        summary += &format!("- [{title}]({})\n", place(&page));
                        pages.push(page);
                    }
                }
                _ => {}
            }
        }
    }
    Ok((summary, pages))
}

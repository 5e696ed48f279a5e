//! From a page as GitHub shows it to one that mdBook can: its links, its maths and its figures.

use std::ops::Range;

use html_escape::encode_double_quoted_attribute as quoted;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::contents::{follow, place, summary, to_root};
use crate::{Result, copy, files, read, write};

/// Writes every page and picture of the book into `folder`.
pub fn stage(folder: &str) -> Result {
    let (summary, pages) = summary()?;
    write(&format!("{folder}/SUMMARY.md"), summary)?;
    for page in pages {
        let text = rewrite(&page, &read(&page)?)?;
        write(&format!("{folder}/{}", place(&page)), with_signposts(&page, &text))?;
    }
    let all = files("chapters")?.into_iter().chain(files("docs")?);
    all.filter(|file| file.ends_with(".png") || file.ends_with(".gif"))
        .try_for_each(|picture| copy(&picture, &format!("{folder}/{}", place(&picture))))
}

/// A chapter's number and id: `("08", "lines")`.
fn chapter_of(page: &str) -> Option<(&str, &str)> {
    page.strip_prefix("chapters/")?.strip_suffix("/README.md")?.split_once('-')
}

/// Puts links to the code under the title.
fn with_signposts(page: &str, text: &str) -> String {
    let root = to_root(&place(page));
    let mut links = Vec::new();
    if let Some((number, id)) = chapter_of(page) {
        links.push(("This demo's code", place(&format!("examples/ch{number}_{id}.rs"))));
        links.push(("Its laws", place(&format!("tests/laws/ch{number}.rs"))));
    }
    links.extend([
        ("All the source", "source/index.html".into()),
        ("API", "api/rasterbook/index.html".into()),
    ]);
    let links: String = links
        .iter()
        .map(|(name, place)| format!("<a href=\"{root}{place}\">{name}</a> "))
        .collect();
    text.replacen('\n', &format!("\n\n<nav class=\"signposts\">{links}</nav>\n"), 1)
}

fn rewrite(page: &str, text: &str) -> Result<String> {
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    // The arguments of the demo that drew the next picture.
    let mut drawn_by = None;
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let whole = &text[range.clone()];
        match event {
            Event::Code(tex)
                if text[..range.start].ends_with('$') && text[range.end..].starts_with('$') =>
            {
                edits.push((range.start - 1..range.end + 1, maths("span", &tex)));
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if &*kind == "math" => {
                edits.push((
                    range,
                    maths("div", whole.trim_matches('`').trim_start_matches("math")) + "\n",
                ));
            }
            Event::Start(Tag::Image { dest_url, .. }) if let Some(arguments) = drawn_by.take() => {
                let about = whole[2..].split("](").next().unwrap_or_default();
                edits.push((range, figure(page, &dest_url, about, arguments)?));
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let at = whole.rfind(&*dest_url).map(|at| range.start + at);
                edits.extend(at.map(|at| (at..at + dest_url.len(), relink(page, &dest_url))));
            }
            Event::Html(_) if let Some(directive) = whole.strip_prefix("<!-- figure: ") => {
                drawn_by = directive.split(" | ").nth(1);
            }
            Event::Html(_) | Event::InlineHtml(_) => {
                for (at, opening) in
                    whole.match_indices(" href=\"").chain(whole.match_indices(" src=\""))
                {
                    let at = range.start + at + opening.len();
                    let link = text[at..].split('"').next().unwrap_or_default();
                    edits.push((at..at + link.len(), relink(page, link)));
                }
            }
            _ => {}
        }
    }
    edits.sort_by_key(|(range, _)| std::cmp::Reverse(range.start));
    let mut text = text.to_owned();
    edits.into_iter().for_each(|(range, new)| text.replace_range(range, &new));
    Ok(text)
}

/// Where a link of this page leads in the site.
fn relink(page: &str, link: &str) -> String {
    if link.starts_with('#') || link.contains("://") {
        return link.into();
    }
    let (path, anchor) = link.split_at(link.find('#').unwrap_or(link.len()));
    format!("{}{}{anchor}", to_root(&place(page)), place(&follow(page, path)))
}

/// A formula for `typeset.js`. Its signs are written as numbers, so that Markdown leaves them alone.
fn maths(tag: &str, tex: &str) -> String {
    let hide = |c: char| {
        if c.is_alphanumeric() || c == ' ' { c.into() } else { format!("&#{};", u32::from(c)) }
    };
    format!("<{tag} class=\"tex\">{}</{tag}>", tex.trim().chars().map(hide).collect::<String>())
}

/// A picture that `page/figures.js` can bring to life, in the state that it shows.
fn figure(page: &str, file: &str, about: &str, arguments: &str) -> Result<String> {
    let (number, id) =
        chapter_of(page).ok_or(format!("{page} is no chapter, so it can have no demo"))?;
    let (mut settings, mut size) = (Vec::new(), "960x540");
    for pair in arguments.split_whitespace().collect::<Vec<_>>().windows(2) {
        match *pair {
            ["--preset", name] => settings.insert(0, format!("_preset={name}")),
            ["--set", setting] => settings.push(setting.into()),
            ["--show", view] => settings.push(format!("_pixels={view}")),
            ["--size", given] => size = given,
            _ => {}
        }
    }
    let (width, height) = size.split_once('x').ok_or(format!("{page}: `{size}` is no size"))?;
    let code = [
        files(&format!("examples/ch{number}_{id}.rs"))?,
        files(&format!("chapters/{number}-{id}"))?,
    ]
    .concat();
    let steers = code.iter().any(|file| {
        file.ends_with(".rs") && read(file).is_ok_and(|code| code.contains("stage.arrows"))
    });
    Ok(format!(
        "<div class=\"demo\" id=\"demo-{}\" data-chapter=\"{id}\" data-settings=\"{}\"{}>\
         <img src=\"{file}\" alt=\"{}\" width=\"{width}\" height=\"{height}\"></div>",
        file.split('.').next().unwrap_or_default(),
        quoted(&settings.join("&")),
        if steers { " data-arrows=\"\"" } else { "" },
        quoted(about),
    ))
}

//! The chapters' text is true to the code.

#[path = "../../chapters/tool/source.rs"]
mod source;
#[path = "../../chapters/tool/text.rs"]
#[expect(dead_code, reason = "only the tool picks chapters by name")]
mod text;

use text::{chapters, dead_links, listing, root};

#[test]
fn every_chapter_is_whole_and_fresh() {
    let faults: Vec<String> = chapters().iter().flat_map(|chapter| chapter.faults()).collect();
    assert!(!chapters().is_empty() && faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn no_other_page_has_a_dead_link() {
    let files = ["", "docs", "chapters", "chapters/appendices"]
        .into_iter()
        .flat_map(|folder| listing(&root().join(folder)));
    let pages = files.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    assert_eq!(pages.flat_map(|page| dead_links(&page)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn no_two_exercises_share_a_name() {
    let sheets =
        chapters().into_iter().flat_map(|chapter| listing(&chapter.folder.join("exercises")));
    let mut names: Vec<_> = sheets.map(|sheet| sheet.file_name().unwrap().to_owned()).collect();
    names.sort();
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn the_checks_catch_what_they_are_for() {
    let folder = crate::common::Folder::new();
    let page = "# A title\n[lost](lost.md) [near](#a-title) [far](#no-title)\n```math\nx \\tag{3.1}\n```\n<!-- excerpt: src/math/vector.rs unit -->\n";
    folder.write("README.md", page);
    let faults =
        text::Chapter { number: 3, id: "test".into(), folder: folder.path("") }.faults().join("\n");
    for expected in [
        "run `cargo book --text`",
        "equation 3.1",
        "2 exercises",
        "lost.md is dead",
        "#no-title is dead",
    ] {
        assert!(faults.contains(expected), "{expected} is not in:\n{faults}");
    }
    assert!(!faults.contains("#a-title"));
}

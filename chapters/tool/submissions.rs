//! Marking a class: a folder for each student in, and a row for each answer out.

use std::io::Write;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use super::Result;
use super::marking::{Answer, Exercise, Grade, mark};
use super::text::{listing, read};

/// Words that reach outside an answer, and could forge its result or fetch another's.
const SUSPECT: [&str; 9] =
    ["laws", "process", "fs", "net", "env", "include", "include_str", "unsafe", "extern"];

pub fn mark_class(exercises: &[Exercise], folder: &Path, csv: &Path, seconds: u64) -> Result {
    let hidden = |path: &Path| {
        path.file_name()
            .is_some_and(|name| name.to_string_lossy().starts_with('.') || name == "__MACOSX")
    };
    let (students, strays): (Vec<_>, Vec<_>) =
        listing(folder).into_iter().filter(|path| !hidden(path)).partition(|path| path.is_dir());
    if students.is_empty() {
        return Err(format!("{} must hold a folder for each student", folder.display()).into());
    }
    for stray in strays.iter().filter(|stray| *stray != csv) {
        eprintln!("warning: {} is in no student's folder, and is not marked", stray.display());
    }
    let draft = tempfile::Builder::new()
        .make_in(std::path::absolute(csv)?.with_file_name(""), |path| {
            std::fs::File::create_new(path)
        });
    let mut draft =
        draft.map_err(|error| format!("{} cannot be written: {}", csv.display(), error.kind()))?;

    // Each row has an answer to mark, or the reason why it has none.
    let (mut rows, mut answers) = (Vec::new(), Vec::new());
    for student in &students {
        let files = files_under(student, 8);
        for exercise in exercises {
            let wanted = format!("{}.rs", exercise.name);
            let found: Vec<_> = files
                .iter()
                .filter(|file| {
                    file.file_name().is_some_and(|name| name.eq_ignore_ascii_case(&wanted))
                })
                .collect();
            let text = match found[..] {
                [file] => read(file),
                [] => Err(format!("There is no {wanted}.")),
                _ => Err(format!("There are {} files called {wanted}.", found.len())),
            };
            let path = |file: &Path| file.strip_prefix(folder).unwrap_or(file).to_owned();
            let place = text
                .map(|text| answers.push(Answer { exercise, path: path(found[0]), text }))
                .map(|()| answers.len() - 1);
            rows.push((student.file_name().unwrap_or_default().to_string_lossy(), exercise, place));
        }
    }
    let grades = mark(&answers, seconds)?;

    // The byte-order mark tells a spreadsheet that names are UTF-8.
    draft.write_all("\u{FEFF}".as_bytes())?;
    let mut table = csv::Writer::from_writer(&mut draft);
    table.write_record(["student", "chapter", "exercise", "result", "flag", "detail"])?;
    for (student, exercise, place) in &rows {
        let (grade, flag, detail) = match place {
            Ok(k) => (grades[*k].0, flag(&answers[*k]), &grades[*k].1),
            Err(reason) => (Grade::Missing, String::new(), reason),
        };
        let detail: String = detail.trim().chars().take(2000).collect();
        table.write_record(
            [student, &*exercise.chapter, &exercise.name, grade.word(), &flag, &detail]
                .map(as_text),
        )?;
    }
    table.flush()?;
    drop(table);
    draft
        .persist(csv)
        .map_err(|fault| format!("{} cannot be written: {}", csv.display(), fault.error))?;
    let right = grades.iter().filter(|(grade, _)| *grade == Grade::Pass).count();
    eprintln!("{right} of {} answers are right: see {}", rows.len(), csv.display());
    Ok(())
}

/// A cell that a spreadsheet will not take for a formula.
fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{cell}")
    } else {
        cell.into()
    }
}

/// The files in a folder and below it. A student may have handed in a whole checkout.
fn files_under(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let passed_over = |path: &PathBuf| {
        ["target", ".git", "src", "tests", "__MACOSX"].iter().any(|name| path.ends_with(name))
            && folder.join("Cargo.toml").exists()
    };
    let below = |path: PathBuf| {
        if path.is_dir() && depth > 0 { files_under(&path, depth - 1) } else { vec![path] }
    };
    listing(folder)
        .into_iter()
        .filter(|path| !passed_over(path))
        .flat_map(below)
        .filter(|path| path.is_file())
        .collect()
}

/// Why a teacher should read an answer, or nothing. Comments and strings are not code, and do not count.
fn flag(answer: &Answer) -> String {
    fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
        for token in stream {
            match token {
                TokenTree::Group(group) => flatten(group.stream(), tokens),
                TokenTree::Literal(_) => tokens.push(String::new()),
                other => tokens.push(other.to_string().trim_start_matches("r#").into()),
            }
        }
    }
    let mut tokens = Vec::new();
    flatten(answer.text.parse().unwrap_or_default(), &mut tokens);

    let paths =
        ["Solution:", "Off limits:"].into_iter().flat_map(|label| answer.exercise.listed(label));
    let solutions: Vec<String> =
        paths.filter_map(|path| Some(path.rsplit("::").next()?.into())).collect();
    let mut in_use = false;
    for (at, word) in tokens.iter().enumerate().skip(1) {
        in_use = tokens[at - 1] == "use" || in_use && word != ";";
        // A name is someone else's if it is imported, follows a path or a dot, or is not defined here.
        let reached =
            in_use || tokens[..at].ends_with(&[":".into(), ":".into()]) || tokens[at - 1] == ".";
        let own = tokens
            .windows(2)
            .any(|pair| pair[1] == *word && ["fn", "let", "mut"].contains(&&*pair[0]));
        if solutions.contains(word) && (reached || !own) {
            return format!("calls the solution: {word}");
        }
        if SUSPECT.contains(&&**word) && (reached || !own)
            || word == "path" && tokens[at - 1] == "#"
        {
            return format!("reaches outside the answer: {word}");
        }
    }
    String::new()
}

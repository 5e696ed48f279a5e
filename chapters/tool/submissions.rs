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
            let place = find_answer(exercise, &files, folder).map(|answer| {
                answers.push(answer);
                answers.len() - 1
            });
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

/// What a system or an editor has left beside a student's work.
fn hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.to_string_lossy().starts_with('.') || name == "__MACOSX")
}

/// The one answer among a student's `files`, or why there is none. Its path starts within `class`.
fn find_answer<'a>(
    exercise: &'a Exercise,
    files: &[PathBuf],
    class: &Path,
) -> std::result::Result<Answer<'a>, String> {
    let short = |file: &Path| file.strip_prefix(class).unwrap_or(file).to_owned();
    let named = |wanted: &dyn Fn(&str) -> bool| -> Vec<&PathBuf> {
        let name =
            |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        files.iter().filter(|file| wanted(&name(file))).collect()
    };
    let stem = exercise.name.to_lowercase();
    let mut found = named(&|name| name == format!("{stem}.rs"));
    if found.is_empty() {
        // Browsers, course sites and editors make `name (1).rs`, `name-2.rs` and `name.rs.txt`.
        found = named(&|name| {
            name.strip_prefix(&stem).is_some_and(|rest| {
                rest.starts_with([' ', '(', '-', '.'])
                    && rest.trim_end_matches(".txt").ends_with(".rs")
            })
        });
    }

    let mut answers: Vec<Answer> = Vec::new();
    for file in found {
        let text = read(file)?;
        if answers.iter().all(|other| other.text.trim() != text.trim()) {
            answers.push(Answer { exercise, path: short(file), text });
        }
    }
    if answers.iter().all(Answer::is_blank) {
        answers.truncate(1);
    } else {
        answers.retain(|answer| !answer.is_blank());
    }
    if answers.len() > 1 {
        let paths: Vec<_> = answers.iter().map(|answer| answer.path.to_string_lossy()).collect();
        return Err(format!("These differ, so keep only one: {}", paths.join(", ")));
    }
    answers.pop().ok_or_else(|| {
        let archives = named(&|name| {
            [".zip", ".7z", ".rar", ".tar", ".gz", ".tgz"].iter().any(|end| name.ends_with(end))
        });
        let hint = archives.first().map(|file| format!(" Unpack {}.", short(file).display()));
        format!("There is no {}.rs.{}", exercise.name, hint.unwrap_or_default())
    })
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
    // A checkout's `src` is the library, but that of a student's own crate holds their answers.
    let is_crate = folder.join("Cargo.toml").exists();
    let is_checkout = is_crate && folder.join("chapters").exists();
    let passed_over = |path: &PathBuf| {
        hidden(path)
            || is_crate && path.ends_with("target")
            || is_checkout && (path.ends_with("src") || path.ends_with("tests"))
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

    let [solutions, off_limits] = ["Solution:", "Off limits:"].map(|label| -> Vec<String> {
        let paths = answer.exercise.listed(label);
        paths.iter().filter_map(|path| Some(path.rsplit("::").next()?.into())).collect()
    });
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
        if off_limits.contains(word) && (reached || !own) {
            return format!("uses what is off limits: {word}");
        }
        if SUSPECT.contains(&&**word) && (reached || !own)
            || word == "path" && tokens[at - 1] == "#"
        {
            return format!("reaches outside the answer: {word}");
        }
    }
    String::new()
}

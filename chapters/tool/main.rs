//! The book's tool. `cargo book` keeps the chapters true to the code, and `cargo mark` marks exercises.

mod figures;
mod marking;
mod source;
mod submissions;
mod text;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Parser)]
#[command(bin_name = "cargo")]
enum Command {
    /// Rewrite the chapters' excerpts and links from the code, and redraw their figures
    #[command(display_name = "book")]
    Write {
        /// Chapters, by number or id [default: all]
        chapters: Vec<String>,
        /// Leave the figures as they are
        #[arg(long)]
        text: bool,
        /// Change nothing, and fail if anything is stale
        #[arg(long)]
        check: bool,
    },
    /// Run the laws on your answers to the exercises, or on a class's
    Mark {
        /// Chapters by number or id, or exercises by name [default: all]
        which: Vec<String>,
        /// Mark the answers in this folder, which has a folder for each student
        #[arg(long, value_name = "FOLDER", requires = "csv")]
        submissions: Option<PathBuf>,
        /// Write a row for each student and exercise here
        #[arg(long, value_name = "FILE", requires = "submissions")]
        csv: Option<PathBuf>,
        /// Also mark the exercises whose laws are in this folder
        #[arg(long, value_name = "FOLDER", requires = "submissions")]
        private: Option<PathBuf>,
        /// Mark the library's solutions, which must all pass
        #[arg(long, conflicts_with = "submissions")]
        solutions: bool,
        /// How long one answer may run
        #[arg(long, value_name = "SECONDS", default_value_t = 10)]
        seconds: u64,
    },
}

fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Write { chapters, text, check } => write(&chapters, !text, check),
        Command::Mark { which, submissions, csv, private, solutions, seconds } => {
            marking::exercises(&which, private.as_deref()).and_then(|exercises| {
                match submissions.zip(csv) {
                    Some((folder, csv)) => {
                        submissions::mark_class(&exercises, &folder, &csv, seconds)
                    }
                    None => marking::mark_own(&exercises, solutions, seconds),
                }
            })
        }
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn write(names: &[String], with_figures: bool, only_check: bool) -> Result {
    let all = text::chapters();
    if let Some(name) =
        names.iter().find(|name| !all.iter().any(|chapter| chapter.answers_to(name)))
    {
        return Err(format!("there is no chapter `{name}`").into());
    }
    let mut faults = Vec::new();
    for chapter in all
        .iter()
        .filter(|chapter| names.is_empty() || names.iter().any(|name| chapter.answers_to(name)))
    {
        let fresh = chapter.rewritten()?;
        if !only_check && fresh.text != text::read(&chapter.readme())? {
            std::fs::write(chapter.readme(), &fresh.text)?;
            eprintln!("rewrote {}", chapter.readme().display());
        }
        if with_figures {
            faults.extend(figures::redraw(chapter, &fresh.figures, only_check)?);
        }
        faults.extend(chapter.faults());
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

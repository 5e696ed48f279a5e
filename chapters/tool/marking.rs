//! Running the laws on one answer.
//!
//! Each answer is compiled by itself, against the library as Cargo has already built it, and runs
//! in a process of its own. So nothing that is wrong with one answer can touch another.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::text::{chapters, listing, read, root};
use super::{Result, figures};

/// The most memory that an answer may take, in bytes.
const MEMORY: usize = 1 << 30;

/// A function to write. Its file, the function in it, and its law all have the same name.
pub struct Exercise {
    pub name: String,
    /// The chapter's number, or `private`.
    pub chapter: String,
    /// The file that says what to write, and holds the reader's answer.
    pub sheet: PathBuf,
    laws: PathBuf,
}

impl Exercise {
    /// The names in backticks on the line of the sheet's heading that starts with `label`.
    pub fn listed(&self, label: &str) -> Vec<String> {
        let sheet = read(&self.sheet).unwrap_or_default();
        let line = sheet
            .lines()
            .find_map(|line| line.strip_prefix("//! ")?.strip_prefix(label))
            .unwrap_or_default();
        line.split('`').skip(1).step_by(2).map(Into::into).collect()
    }
}

/// The exercises that `which` names, or all of them.
pub fn exercises(which: &[String], private: Option<&Path>) -> Result<Vec<Exercise>> {
    let sheets = |folder: &Path| {
        listing(folder)
            .into_iter()
            .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
    };
    let name = |sheet: &Path| sheet.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (mut all, mut used) = (Vec::new(), vec![false; which.len()]);
    let mut add = |exercise: Exercise, names_chapter: &dyn Fn(&str) -> bool| {
        let named: Vec<bool> =
            which.iter().map(|word| names_chapter(word) || *word == exercise.name).collect();
        used.iter_mut().zip(&named).for_each(|(used, named)| *used |= named);
        all.extend((which.is_empty() || named.contains(&true)).then_some(exercise));
    };
    for chapter in chapters() {
        for sheet in sheets(&chapter.folder.join("exercises")) {
            let laws = root().join(format!("tests/laws/ch{:02}.rs", chapter.number));
            add(
                Exercise { name: name(&sheet), chapter: chapter.number.to_string(), sheet, laws },
                &|word| chapter.answers_to(word),
            );
        }
    }
    if let Some(folder) = private {
        let folder = std::path::absolute(folder)?;
        sheets(&folder).next().ok_or(format!("{} holds no laws (.rs files)", folder.display()))?;
        for sheet in sheets(&folder) {
            // Otherwise the teacher's slip would be every student's compile error.
            let (code, law): (String, _) =
                (read(&sheet)?.split_whitespace().collect(), name(&sheet));
            if !['(', '<'].iter().any(|next| code.contains(&format!("pubfn{law}{next}"))) {
                return Err(
                    format!("{} must hold a law called `pub fn {law}`", sheet.display()).into()
                );
            }
            add(
                Exercise {
                    name: name(&sheet),
                    chapter: "private".into(),
                    laws: sheet.clone(),
                    sheet,
                },
                &|word| word == "private",
            );
        }
    }
    match used.iter().position(|used| !used) {
        Some(k) => Err(format!("there is no chapter or exercise `{}`", which[k]).into()),
        None => Ok(all),
    }
}

/// How an answer fared.
#[derive(Clone, Copy, PartialEq)]
pub enum Grade {
    Pass,
    Fail,
    Unsolved,
    Missing,
    CompileError,
    Crash,
    Timeout,
}

impl Grade {
    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Unsolved => "unsolved",
            Self::Missing => "missing",
            Self::CompileError => "compile error",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
        }
    }
}

/// An answer's text, and the file that messages about it should name.
pub struct Answer<'a> {
    pub exercise: &'a Exercise,
    pub path: PathBuf,
    pub text: String,
}

impl Answer<'_> {
    /// Whether its function is still as it was handed out.
    pub fn is_blank(&self) -> bool {
        let code: String = self
            .text
            .lines()
            .flat_map(|line| line.split("//").next().unwrap_or_default().split_whitespace())
            .collect();
        code.ends_with("{todo!()}") && code.matches("fn").count() == 1
    }
}

/// Marks the answers, several at a time. Each gets a grade, and the reason for it.
pub fn mark(answers: &[Answer], seconds: u64) -> Result<Vec<(Grade, String)>> {
    let marker = Marker::new(seconds)?;
    let needed: BTreeMap<&Path, ()> = answers
        .iter()
        .filter(|answer| !answer.is_blank())
        .map(|answer| (&*answer.exercise.laws, ()))
        .collect();
    let laws: BTreeMap<&Path, PathBuf> = needed
        .par_iter()
        .map(|(&laws, ())| Ok((laws, marker.compile_laws(laws)?)))
        .collect::<Result<_>>()?;
    let progress = indicatif::ProgressBar::new(answers.len() as u64);
    let grades = answers.par_iter().map(|answer| {
        let grade = if answer.is_blank() {
            Ok((Grade::Unsolved, String::new()))
        } else {
            marker.mark(answer, &laws[&*answer.exercise.laws])
        };
        progress.inc(1);
        grade
    });
    grades.collect::<Result<_>>().inspect(|_| progress.finish_and_clear())
}

/// Marks the answers in this checkout, or the library's own.
pub fn mark_own(exercises: &[Exercise], solutions: bool, seconds: u64) -> Result {
    let mut answers = Vec::new();
    for exercise @ Exercise { sheet, name, .. } in exercises {
        let text = if solutions {
            format!("pub use {} as {name};", exercise.listed("Solution:").concat())
        } else {
            read(sheet)?
        };
        answers.push(Answer {
            exercise,
            path: sheet.strip_prefix(root()).unwrap_or(sheet).into(),
            text,
        });
    }
    // A reader that has gone away, as `head` does, is no error.
    let say = |line: &str| _ = writeln!(std::io::stdout(), "{line}");
    let grades = mark(&answers, seconds)?;
    for (answer, (grade, reason)) in answers.iter().zip(&grades) {
        say(&format!("{:13} {}", grade.word(), answer.path.display()));
        reason.lines().for_each(|line| say(&format!("    {line}")));
    }
    let count = |wanted: Grade| grades.iter().filter(|(grade, _)| *grade == wanted).count();
    let (right, blank) = (count(Grade::Pass), count(Grade::Unsolved));
    let summary =
        format!("{right} right, {} wrong, {blank} not yet solved", grades.len() - right - blank);
    if right + blank < grades.len() {
        return Err(summary.into());
    }
    say(&summary);
    Ok(())
}

struct Marker {
    /// The compiled libraries that laws and answers may use, by name.
    libraries: BTreeMap<String, PathBuf>,
    /// Where compiled laws are kept between runs.
    cache: PathBuf,
    limit: Duration,
}

impl Marker {
    fn new(seconds: u64) -> Result<Self> {
        let mut libraries = BTreeMap::new();
        for report in figures::build("book")? {
            let files = report["filenames"]
                .as_array()
                .into_iter()
                .flatten()
                .filter_map(|file| file.as_str());
            let name = report["target"]["name"].as_str().unwrap_or_default();
            if ["rasterbook", "nalgebra", "proptest", "tempfile", "cap"].contains(&name) {
                libraries.extend(
                    files
                        .filter(|file| file.ends_with(".rlib"))
                        .map(|file| (name.to_owned(), file.into())),
                );
            }
        }
        let cache = std::env::current_exe()?.with_file_name("laws");
        std::fs::create_dir_all(&cache)?;
        Ok(Self { libraries, cache, limit: Duration::from_secs(seconds) })
    }

    fn rustc(&self) -> Command {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args([
            "--edition=2024",
            "-Copt-level=1",
            "-Cdebug-assertions=on",
            "-Cstrip=debuginfo",
            "--cap-lints=allow",
        ]);
        for (name, file) in &self.libraries {
            rustc.arg("--extern").arg(format!("{name}={}", file.display()));
            rustc.arg("-L").arg(format!("dependency={}", file.with_file_name("").display()));
        }
        rustc.env("CARGO_MANIFEST_DIR", root());
        rustc
    }

    /// Compiles a file of laws into a library, unless nothing has changed since it last was.
    fn compile_laws(&self, laws: &Path) -> Result<PathBuf> {
        let [common, law] =
            ["common.rs", "law.rs"].map(|name| root().join("tests/laws").join(name));
        let mut stamp = DefaultHasher::new();
        for file in
            [laws, &common, &law].into_iter().chain(self.libraries.values().map(|file| &**file))
        {
            (file, file.metadata()?.modified()?).hash(&mut stamp);
        }
        let library = self.cache.join(format!("liblaws-{:016x}.rlib", stamp.finish()));
        if !library.exists() {
            let scratch = tempfile::tempdir_in(&self.cache)?;
            let source = format!(
                "#[path = {common:?}] mod common; #[path = {law:?}] mod law; #[path = {laws:?}] pub mod chapter;
                #[global_allocator] static HEAP: cap::Cap<std::alloc::System> = cap::Cap::new(std::alloc::System, {MEMORY});"
            );
            let [lib, draft] = ["laws.rs", "liblaws.rlib"].map(|name| scratch.path().join(name));
            std::fs::write(&lib, source)?;
            if !self
                .rustc()
                .arg("--crate-type=rlib")
                .arg(&lib)
                .arg("-o")
                .arg(&draft)
                .status()?
                .success()
            {
                return Err(format!("the laws in {} do not compile", laws.display()).into());
            }
            std::fs::rename(draft, &library)?;
        }
        Ok(library)
    }

    fn mark(&self, answer: &Answer, laws: &Path) -> Result<(Grade, String)> {
        let (scratch, name) = (tempfile::tempdir_in(&self.cache)?, &answer.exercise.name);
        let [copy, main, log, verdict] =
            ["answer.rs", "main.rs", "log", "verdict"].map(|file| scratch.path().join(file));
        let program = main.with_extension(std::env::consts::EXE_EXTENSION);
        std::fs::write(&copy, &answer.text)?;
        let source = format!(
            "mod answer;
            fn main() {{
                std::panic::set_hook(Box::new(|_| {{}}));
                let verdict = laws::chapter::{name}(answer::{name});
                std::fs::write({verdict:?}, verdict.err().unwrap_or_default()).unwrap();
            }}"
        );
        std::fs::write(&main, source)?;

        let mut rustc = self.rustc();
        rustc
            .arg("--extern")
            .arg(format!("laws={}", laws.display()))
            .arg(&main)
            .arg("-o")
            .arg(&program);
        let messages = || {
            read(&log)
                .map(|text| text.replace(&*copy.to_string_lossy(), &answer.path.to_string_lossy()))
        };
        // Compiling can be endless too.
        if run(rustc.stderr(std::fs::File::create(&log)?), 6 * self.limit)? != Some(true) {
            let (mut messages, call) = (messages()?, main.to_string_lossy());
            if messages.contains(&*call) {
                let messages_about_call = messages.replace(&*call, "the marker");
                messages = format!(
                    "The file must have `pub fn {name}`, with the sheet's signature.\n{messages_about_call}"
                );
            }
            return Ok((Grade::CompileError, messages));
        }
        let finished = run(
            Command::new(&program).current_dir(scratch.path()).stderr(Stdio::null()),
            self.limit,
        )?;
        Ok(match (finished, read(&verdict)) {
            (None, _) => (
                Grade::Timeout,
                format!("It was still running after {} seconds.", self.limit.as_secs()),
            ),
            (Some(true), Ok(reason)) if reason.is_empty() => (Grade::Pass, reason),
            (Some(true), Ok(reason)) if reason.contains("not yet implemented") => {
                (Grade::Unsolved, String::new())
            }
            (Some(true), Ok(reason)) => (Grade::Fail, reason),
            _ => (
                Grade::Crash,
                "It stopped the program: endless recursion, or a list that grows for ever?".into(),
            ),
        })
    }
}

/// Runs a command, and returns whether it succeeded, or `None` if it had to be stopped.
fn run(command: &mut Command, limit: Duration) -> Result<Option<bool>> {
    let (mut child, start) =
        (command.stdin(Stdio::null()).stdout(Stdio::null()).spawn()?, Instant::now());
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status.success()));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

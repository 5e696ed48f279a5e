//! `cargo site`: builds the book as a static web site. `docs/site.md` says what it needs.
//!
//! The pages are rewritten into a staging folder, and mdBook makes two books of them: the text, and
//! the source. Beside those go the demos, rustdoc's pages and KaTeX's fonts.

mod contents;
mod listing;
mod pages;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use walkdir::WalkDir;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// This package's folder. Other paths are from the root of the repository too, with `/` between their parts.
const HOME: &str = "chapters/site";
const STAGING: &str = "target/web/staging";
const SITE: &str = "target/site";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

fn main() -> ExitCode {
    if std::env::args().len() > 1 {
        eprintln!("`cargo site` takes no arguments. It writes {SITE}; see docs/site.md");
        return ExitCode::from(2);
    }
    if let Err(error) = build() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    eprintln!(
        "The site is in {SITE}. To read it: python3 -m http.server --bind 127.0.0.1 --directory {SITE}"
    );
    ExitCode::SUCCESS
}

fn build() -> Result {
    std::env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."))?;
    // A missing tool should be found out before minutes of compiling.
    run("mdbook", &["--version"])?;
    run(NPM, &["ci", "--loglevel=error", "--no-audit", "--no-fund", "--prefix", HOME])?;
    let cargo = |words: &str| run(env!("CARGO"), &words.split(' ').collect::<Vec<_>>());
    // Less inlining and unrolling makes the download smaller. The fast loops ask for what they need.
    cargo(
        "rustc --locked --package rasterbook-site --lib --target wasm32-unknown-unknown --profile web --target-dir target/web \
    -- -Cllvm-args=-inlinedefault-threshold=0 -Cllvm-args=-inlinehint-threshold=20 -Cllvm-args=-unroll-runtime=false",
    )?;
    cargo("doc --locked --no-deps --target-dir target/web")?;

    // The last site stays as it is until the new one is whole.
    remove(STAGING)?;
    let out = format!("{STAGING}/out");
    pages::stage(&format!("{STAGING}/text/src"))?;
    listing::stage(&format!("{STAGING}/source/src"))?;
    for (book, folder) in [("text", out.clone()), ("source", format!("{out}/source"))] {
        let staged = format!("{STAGING}/{book}");
        copy(&format!("{HOME}/{book}.toml"), &format!("{staged}/book.toml"))?;
        copy(&format!("{HOME}/theme"), &format!("{staged}/theme"))?;
        run("mdbook", &["build", &staged, "--dest-dir", &folder])?;
        run("node", &[&format!("{HOME}/typeset.js"), &folder])?;
    }
    copy(&format!("{HOME}/page"), &format!("{out}/demos"))?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path("target/web/wasm32-unknown-unknown/web/demos.wasm")
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(format!("{out}/demos"))?;
    copy("target/web/doc", &format!("{out}/api"))?;
    for part in ["LICENSE", "dist/katex.min.css", "dist/fonts"] {
        let name = part.trim_start_matches("dist/");
        copy(&format!("{HOME}/node_modules/katex/{part}"), &format!("{out}/katex/{name}"))?;
    }
    remove(SITE)?;
    Ok(std::fs::rename(out, SITE)?)
}

fn run(program: &str, arguments: &[&str]) -> Result {
    let outcome = Command::new(program).args(arguments).env("MDBOOK_LOG", "warn").status();
    let status = outcome.map_err(|why| {
        format!("cannot run `{program}` ({why}); docs/site.md lists what to install")
    })?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`{program} {}` failed", arguments.join(" ")).into())
    }
}

/// Every file in a folder, or the file itself, in order. Hidden ones and those of build tools are left out.
fn files(path: &str) -> Result<Vec<String>> {
    let is_ours = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "node_modules" || name == "target")
    };
    let mut found = Vec::new();
    for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_ours) {
        let entry = entry?;
        found.extend(
            entry.file_type().is_file().then(|| entry.path().to_string_lossy().replace('\\', "/")),
        );
    }
    Ok(found)
}

fn read(path: &str) -> Result<String> {
    let text = std::fs::read_to_string(path).map_err(|why| format!("{path}: {why}"))?;
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}

fn write(path: &str, contents: impl AsRef<[u8]>) -> Result {
    std::fs::create_dir_all(PathBuf::from(path).with_file_name(""))?;
    Ok(std::fs::write(path, contents)?)
}

/// Copies a file, or a folder with all that it holds.
fn copy(from: &str, to: &str) -> Result {
    files(from)?
        .iter()
        .try_for_each(|file| write(&format!("{to}{}", &file[from.len()..]), std::fs::read(file)?))
}

fn remove(folder: &str) -> Result {
    Ok(if Path::new(folder).exists() { std::fs::remove_dir_all(folder) } else { Ok(()) }?)
}

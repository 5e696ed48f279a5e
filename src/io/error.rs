//! What went wrong with a file.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// A fault in a file, or in reaching it. It serves for warnings as well as for errors.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, if the fault has one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// The fault in another file that this one names, if that is where the trouble is.
    pub inner: Option<Box<FileError>>,
}

impl FileError {
    /// A fault of the whole file.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.into(), line: None, cause: cause.to_string(), inner: None }
    }

    /// A fault on one line.
    pub fn at(path: &Path, line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    /// The fault at the end of the chain of files.
    pub fn innermost(&self) -> &Self {
        self.inner.as_deref().map_or(self, Self::innermost)
    }
}

/// Text from a file, in which nothing is left that could steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace('\t', " ").replace(char::is_control, "?")
}

/// The start of a word or a line from a file, in backticks, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("`{}`", printable(&text.chars().take(60).collect::<String>()))
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // A name may come from another file.
        write!(f, "{}", printable(&self.path.to_string_lossy()))?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.cause)?;
        self.inner.iter().try_for_each(|inner| write!(f, ": {inner}"))
    }
}

/// The same as `Display`, since this is what a `main` that returns an error prints.
impl fmt::Debug for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

//! The syntax that OBJ and MTL share: a keyword, then values, one statement to a line.

use std::borrow::Cow;
use std::path::Path;

use crate::io::FileError;

/// One statement, with any continuation lines joined.
pub struct Statement<'a> {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    /// How many bytes of the file come before it.
    pub offset: usize,
    text: Cow<'a, str>,
    /// Where its keyword ends.
    split: usize,
}

/// The statements of a file, whichever line endings it has.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // A byte-order mark may stand anywhere if files were joined, and DOS ends a file with Ctrl-Z.
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}' | '\0');
    let mut rest = text;
    let lines = std::iter::from_fn(move || {
        let end =
            rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let (line, ending) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        // A line feed after one or two carriage returns is one ending.
        rest = &ending[match ending.as_bytes() {
            [b'\r', b'\r', b'\n', ..] => 3,
            [b'\r', b'\n', ..] => 2,
            [] => 0,
            _ => 1,
        }..];
        Some(line)
    });
    let mut lines = lines.map(move |line| line.trim_matches(blank)).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty() && !text.starts_with('#'))?;
        let offset = first.as_ptr().addr() - text.as_ptr().addr();
        let mut text = Cow::Borrowed(first);
        let mut last = first;
        while last.ends_with('\\') && !last.contains('#') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            last = lines.next().map_or("", |(next, _)| next);
            joined.push_str(last);
        }
        let split =
            text.char_indices().find(|(_, c)| c.is_whitespace()).map_or(text.len(), |(at, _)| at);
        Some(Statement { line, offset, text, split })
    })
}

impl Statement<'_> {
    fn parts(&self) -> (&str, &str) {
        self.text.split_at(self.split)
    }

    /// The keyword, in lower case.
    #[inline]
    pub fn keyword(&self) -> Cow<'_, str> {
        let keyword = self.parts().0;
        if keyword.bytes().any(|c| c.is_ascii_uppercase()) {
            keyword.to_ascii_lowercase().into()
        } else {
            keyword.into()
        }
    }

    /// The words after the keyword, up to any comment.
    #[inline]
    pub fn values(&self) -> std::str::SplitWhitespace<'_> {
        let rest = self.parts().1;
        rest[..rest.bytes().position(|byte| byte == b'#').unwrap_or(rest.len())].split_whitespace()
    }

    /// All that follows the keyword, as one name. Here `#` starts a comment only before white
    /// space, because `Material #25` is a common name.
    pub fn name(&self) -> &str {
        let rest = self.parts().1;
        let is_comment =
            |&at: &usize| rest[at + 1..].chars().next().is_none_or(char::is_whitespace);
        let end = rest.match_indices('#').map(|(at, _)| at).find(is_comment);
        rest[..end.unwrap_or(rest.len())].trim()
    }
}

/// A finite number, and its canonical spelling. It may have a decimal comma, or a comma after it.
#[inline]
pub fn number(word: &str) -> Option<(f64, Cow<'_, str>)> {
    let tidied = || {
        let word = word.trim_end_matches([',', ';']).replace(',', ".").replace('\u{2212}', "-");
        Some((word.parse().ok()?, word.into()))
    };
    let read = word.parse().ok().map(|value| (value, word.into())).or_else(tidied);
    read.filter(|(value, _): &(f64, _)| value.is_finite())
}

/// Keeps the first fault of each kind, so that a large file gives a short list.
#[derive(Default)]
pub struct Warnings {
    pub list: Vec<FileError>,
}

impl Warnings {
    const MOST: usize = 100;

    pub fn add(&mut self, warning: FileError) {
        self.list.extend((self.list.len() < Self::MOST).then_some(warning));
    }

    /// Whether there is one about this file whose cause starts so.
    pub fn has_from(&self, path: &Path, cause: &str) -> bool {
        self.list.iter().any(|warning| warning.cause.starts_with(cause) && warning.path == path)
    }

    pub fn once(&mut self, path: &Path, line: usize, cause: &str) {
        if !self.has_from(path, cause) {
            self.add(FileError::at(path, line, cause));
        }
    }
}

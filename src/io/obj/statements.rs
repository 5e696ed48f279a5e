//! The syntax that OBJ and MTL share: a keyword, then values, one statement to a line.

use std::borrow::Cow;

/// One statement, with any continuation lines joined.
pub struct Statement<'a> {
    /// The line on which it starts, counted from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

/// The statements of a file, whichever line endings it has.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // A byte-order mark may stand anywhere if files were joined, and DOS ends a file with Ctrl-Z.
    let blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}' | '\0');
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let mut lines = lines.map(move |line| line.trim_matches(blank)).zip(1..);
    std::iter::from_fn(move || {
        let (first, line) = lines.find(|(text, _)| !text.is_empty() && !text.starts_with('#'))?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') && !text.contains('#') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(next, _)| next));
        }
        Some(Statement { line, text })
    })
}

impl Statement<'_> {
    fn parts(&self) -> (&str, &str) {
        self.text.split_once(char::is_whitespace).unwrap_or((&self.text, ""))
    }

    /// The keyword, in lower case.
    pub fn keyword(&self) -> Cow<'_, str> {
        let keyword = self.parts().0;
        if keyword.bytes().any(|c| c.is_ascii_uppercase()) {
            keyword.to_ascii_lowercase().into()
        } else {
            keyword.into()
        }
    }

    /// The words after the keyword, up to any comment.
    pub fn values(&self) -> std::str::SplitWhitespace<'_> {
        self.parts().1.split('#').next().unwrap_or_default().split_whitespace()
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

/// A finite number, which may have a decimal comma, and its canonical spelling.
pub fn number(word: &str) -> Option<(f32, Cow<'_, str>)> {
    let word: Cow<str> =
        if word.contains(',') { word.replace(',', ".").into() } else { word.into() };
    word.parse().ok().filter(|value: &f32| value.is_finite()).map(|value| (value, word))
}

/// A word from the file, short and safe to print.
pub fn quoted(word: &str) -> String {
    let short: String =
        word.chars().take(60).map(|c| if c.is_control() { '?' } else { c }).collect();
    format!("`{short}`")
}

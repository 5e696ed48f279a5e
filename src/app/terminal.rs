//! What commands print: lines of results, and progress bars.

use std::io::{ErrorKind, Write};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::Result;
use crate::engine::Resources;

/// Prints a line. A reader that has gone away, as `head` does, is no error.
pub(super) fn say(line: impl std::fmt::Display) -> Result {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A bar on standard error, if that is a terminal and there is more than one `thing` to wait for.
pub(super) fn progress(thing: &str, count: u32) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!(
        "{{bar:40}} {thing} {{pos}} of {{len}}, {{eta}} left"
    ));
    let bar = if count > 1 { ProgressBar::new(count.into()) } else { ProgressBar::hidden() };
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Runs `read`. If that takes a while, and standard error is a terminal, a bar there shows how far it has got.
pub(super) fn with_progress<T>(resources: &Resources, read: impl FnOnce() -> T) -> T {
    let (reading, finished) = std::sync::mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut bar = None;
            while finished.recv_timeout(Duration::from_millis(200))
                == Err(RecvTimeoutError::Timeout)
            {
                let done = (100.0 * resources.progress.get()) as u64;
                bar.get_or_insert_with(|| progress("reading: per cent", 100)).set_position(done);
            }
        });
        let _reading = reading;
        read()
    })
}

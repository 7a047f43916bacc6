//! The terminal: results on stdout, everything else on stderr, and Ctrl-C.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

use crate::{Error, ErrorKind};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Prints a result. A reader that has gone away, as `head` does, is no error.
pub(super) fn say(text: impl Display) -> Result<(), Error> {
    match writeln!(io::stdout().lock(), "{text}") {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::File, format!("could not print the result: {cause}")))
        }
        _ => Ok(()),
    }
}

pub(super) fn warn(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

/// From now on Ctrl-C only sets [`is_interrupted`], so that work can be finished. A second one ends the process.
pub(super) fn catch_interrupts() {
    // If the host program has a handler already, it stays in charge.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(130);
        }
    });
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// A bar on stderr that counts `unit`s. It is only drawn on a terminal.
pub(super) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Lines up `rows` in columns: the first `words` to the left, and the rest, which are numbers, to the right.
pub(super) fn table(rows: &[Vec<String>], words: usize) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column] - cell.width());
            if column < words { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

//! The terminal: results on stdout, and everything else on stderr.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

use crate::files::Stdout;
use crate::{Error, ErrorKind};

pub(super) fn say(text: impl Display) -> Result<(), Error> {
    writeln!(Stdout, "{text}")
        .map_err(|cause| Error::new(ErrorKind::File, format!("could not print the result: {cause}")))
}

pub(super) fn warn(text: impl Display) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr().lock(), "{text}");
}

pub(super) fn warning(text: impl Display) -> String {
    format!("warning: {text}")
}

/// Prints in one write, since a tick may have thousands of lines.
pub(super) fn warn_above(bar: &ProgressBar, lines: &[String]) {
    if !lines.is_empty() {
        bar.suspend(|| warn(lines.join("\n")));
    }
}

/// Whether the output at `path` needs stdout to itself: it is `-`, or the file that stdout was sent to.
pub(super) fn takes_stdout(path: &Path) -> bool {
    path == "-" || (path.is_file() && Stdout::is_named_by(path))
}

/// Prints a result, on stderr if one of `outputs` takes stdout.
pub(super) fn say_beside<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>, text: impl Display) -> Result<(), Error> {
    if !outputs.into_iter().any(|output| takes_stdout(output)) {
        return say(text);
    }
    warn(text);
    Ok(())
}

/// Combines all the errors into one.
pub(super) fn all_of(results: impl IntoIterator<Item = Result<(), Error>>) -> Result<(), Error> {
    let errors = results.into_iter().filter_map(Result::err);
    errors.reduce(|first, next| first.reworded(|text| format!("{text}\nerror: {next}"))).map_or(Ok(()), Err)
}

/// A bar on stderr that counts `unit`s. It is only drawn on a terminal.
pub(super) fn progress_bar(length: u64, unit: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// The first `words` columns are left-aligned, and the rest right-aligned.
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

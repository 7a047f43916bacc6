//! A line of a user's file, with a mistake underlined.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::words::clipped;

/// Characters of a line that are shown on either side of a mistake.
const MARGIN: usize = 50;

pub(super) struct Excerpt {
    /// Both count from 1.
    pub line: usize,
    pub column: usize,
    pub underlined: String,
}

impl Excerpt {
    pub fn of(text: &str, span: Range<usize>) -> Self {
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end).clamp(start, line_end);
        let (line, column) = (text[..start].matches('\n').count() + 1, text[line_start..start].chars().count() + 1);

        let skipped = (column - 1).saturating_sub(MARGIN);
        let before: String = text[line_start..start].chars().skip(skipped).collect();
        let before = format!("{}{}", if skipped > 0 { "…" } else { "" }, clipped(&before, 4 * MARGIN));
        let (marked, after) = (clipped(&text[start..end], MARGIN), clipped(&text[end..line_end], MARGIN));

        let gutter = line.to_string().len().max(5);
        let marks = " ".repeat(before.width()) + &"^".repeat(marked.width().max(1));
        Self { line, column, underlined: format!("{line:>5} | {before}{marked}{after}\n{:gutter$} | {marks}", "") }
    }
}

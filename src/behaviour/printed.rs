//! What a behaviour prints in one turn. Whatever is left out is owned up to.

use crate::words::clipped;

const MOST_LINES: usize = 500;
const MOST_BYTES: usize = 64 << 10;
/// In characters. A longer line ends in an ellipsis.
const LONGEST_LINE: usize = 1000;

#[derive(Default)]
pub struct Printed {
    lines: Vec<String>,
    bytes: usize,
    left_out: usize,
}

impl Printed {
    pub fn add(&mut self, line: &str) {
        if self.lines.len() < MOST_LINES && self.bytes < MOST_BYTES {
            let line = clipped(line, LONGEST_LINE).into_owned();
            self.bytes += line.len();
            self.lines.push(line);
        } else {
            self.left_out += 1;
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if self.left_out > 0 {
            let limit = format!("{MOST_LINES} lines or {} KB", MOST_BYTES >> 10);
            self.lines.push(format!("… and {} more, past the limit of {limit} at a time", self.left_out));
        }
        self.lines
    }
}

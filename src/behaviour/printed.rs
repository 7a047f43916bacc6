//! What a behaviour prints in one turn. A last line says how many lines were dropped.

use crate::words::clipped;

const MAX_LINES: usize = 500;
const MAX_BYTES: usize = 64 << 10;
/// In characters. A longer line ends in an ellipsis.
const MAX_LINE_LENGTH: usize = 1000;

#[derive(Default)]
pub struct Printed {
    lines: Vec<String>,
    bytes: usize,
    left_out: usize,
}

impl Printed {
    pub fn add(&mut self, line: &str) {
        if self.lines.len() < MAX_LINES && self.bytes < MAX_BYTES {
            let line = clipped(line, MAX_LINE_LENGTH).into_owned();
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
            let limit = format!("{MAX_LINES} lines or {} KB", MAX_BYTES >> 10);
            self.lines.push(format!("… and {} more, past the limit of {limit} at a time", self.left_out));
        }
        self.lines
    }
}

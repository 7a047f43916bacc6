//! Places in a script's files. Luau knows the files only by number, so no message that a script can
//! catch depends on what they are called.

use std::ffi::CStr;

/// A line of one of a script's files.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    /// 0 is the script itself, and the rest are its modules.
    pub file: usize,
    /// From 1.
    pub number: usize,
}

/// What Luau calls a file.
pub fn chunk_of(file: usize) -> String {
    if file == 0 { "script".to_owned() } else { format!("module{file}") }
}

/// The file that Luau calls `chunk`, if it is one of the script's.
pub fn file_of(chunk: &str) -> Option<usize> {
    if chunk == "script" { Some(0) } else { chunk.strip_prefix("module")?.parse().ok() }
}

/// As [`file_of`], for the source in one of Luau's records.
pub(super) fn file_in(source: &CStr) -> Option<usize> {
    file_of(source.to_str().ok()?.strip_prefix('=')?)
}

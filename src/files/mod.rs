//! Reading text as editors save it, and writing files so that a failure loses nothing.
//!
//! A web page has no disk, so there `memory` replaces `disk`, with the same interface.

mod archive;
#[cfg(not(target_family = "wasm"))]
mod disk;
mod failure;
mod held;
#[cfg(target_family = "wasm")]
mod memory;

use std::path::Path;

use crate::{Error, ErrorKind};
pub(crate) use archive::{STARTER_FILE, has_extension, is_zip, through_zip};
#[cfg(not(target_family = "wasm"))]
pub(crate) use disk::*;
pub(crate) use failure::file_error;
#[cfg(target_family = "wasm")]
pub(crate) use memory::*;
#[cfg(target_family = "wasm")]
pub(crate) use {
    archive::unpack,
    held::{HeldFiles, plain_path, with_files},
};

/// The largest scenario, map, script or query file, in bytes.
pub(crate) const MAX_TEXT_BYTES: u64 = 64 << 20;

/// The text of a UTF-8 or UTF-16 file, with `\n` line ends.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    read_text_up_to(path, MAX_TEXT_BYTES)
}

pub(crate) fn read_text_up_to(path: &Path, limit: u64) -> Result<String, Error> {
    decode(&read_bytes(path, limit)?, path)
}

fn decode(bytes: &[u8], path: &Path) -> Result<String, Error> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if let Some(at) =
        text.find(|character| character == '\0' || (malformed && character == char::REPLACEMENT_CHARACTER))
    {
        let line = text[..at].matches('\n').count() + 1;
        return Err(Error::on_line(ErrorKind::File, path, line, "this is not UTF-8 text; save the file as UTF-8"));
    }
    Ok(with_plain_line_ends(&text))
}

pub(crate) fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_in_a_legacy_encoding_is_refused_with_its_line() {
        let error = decode(b"{\n\"caf\xe9\"", Path::new("a.json")).unwrap_err();
        assert!(error.to_string().starts_with("a.json:2: this is not UTF-8"), "{error}");
    }
}

//! What is said of a file that cannot be used.

use std::path::Path;

use crate::{Error, ErrorKind};

/// Names a file and what went wrong with it.
pub(crate) fn file_error(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::in_file(ErrorKind::File, path, cause)
}

pub(super) fn too_large(limit: u64) -> String {
    format!("the file is larger than the limit of {} MB", limit >> 20)
}

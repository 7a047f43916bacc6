use std::path::Path;

use crate::{Error, ErrorKind};

pub(crate) fn file_error(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::in_file(ErrorKind::File, path, cause)
}

pub(super) fn too_large(limit: u64) -> String {
    format!("the file is larger than the limit of {} MB", limit >> 20)
}

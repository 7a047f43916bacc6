//! Outputs that are the process's own stdout or stderr.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static PIPE_IS_BROKEN: AtomicBool = AtomicBool::new(false);

/// Stdout, ignoring a broken pipe, such as `head` leaves.
pub(crate) struct Stdout;

impl Stdout {
    pub fn is_named_by(path: &Path) -> bool {
        path == "-" || is_open_as(path, io::stdout())
    }

    pub fn has_lost_its_reader() -> bool {
        PIPE_IS_BROKEN.load(Relaxed)
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        ignore_broken_pipe(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        ignore_broken_pipe(io::stdout().flush())
    }
}

fn ignore_broken_pipe(written: io::Result<()>) -> io::Result<()> {
    if written.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        PIPE_IS_BROKEN.store(true, Relaxed);
        return Ok(());
    }
    written
}

/// Whether `path` leads to what `stream` writes to, as `/dev/stdout` does.
#[cfg(unix)]
pub(super) fn is_open_as(path: &Path, stream: impl std::os::fd::AsFd) -> bool {
    use std::os::unix::fs::MetadataExt;

    let open = stream.as_fd().try_clone_to_owned().and_then(|stream| std::fs::File::from(stream).metadata());
    matches!((open, path.metadata()), (Ok(open), Ok(named)) if (open.dev(), open.ino()) == (named.dev(), named.ino()))
}

#[cfg(not(unix))]
pub(super) fn is_open_as(_path: &Path, _stream: impl Write) -> bool {
    false
}

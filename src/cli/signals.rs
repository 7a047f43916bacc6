//! Requests to stop: Ctrl-C, a scheduler's SIGTERM, and the SIGHUP of a terminal that has closed.

use std::fmt::Display;
#[cfg(unix)]
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Once, OnceLock};

use super::console::{warn, warning};
use crate::files::remove_pending_files;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stop {
    pub name: &'static str,
    /// 128 plus the signal's number.
    pub status: u8,
}

const CTRL_C: Stop = Stop { name: "Ctrl-C", status: 130 };

static FIRST_STOP: OnceLock<Stop> = OnceLock::new();
static IS_CATCHING: AtomicBool = AtomicBool::new(false);

/// From now on a request to stop only sets [`stop`], so that work can be finished.
/// A signal for which the host program has a handler stays the host's.
pub(super) fn catch_stops() {
    static INSTALL: Once = Once::new();
    IS_CATCHING.store(true, Relaxed);
    INSTALL.call_once(|| {
        if let Err(cause) = install() {
            warn(warning(format_args!("stopping this will lose unfinished files: {cause}")));
        }
    });
}

/// Makes a write past `ulimit -f` fail as on a full disk, where the signal would end the process without a word.
pub(super) fn catch_file_size_limit() {
    #[cfg(unix)]
    if handler_of(libc::SIGXFSZ) == libc::SIG_DFL {
        // If this fails, the signal only does what it would have done.
        let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::new(AtomicBool::new(false)));
    }
}

/// A handler cannot be removed, so from now on it exits as the default action would.
pub(super) fn release_stops() {
    IS_CATCHING.store(false, Relaxed);
}

pub(super) fn stop() -> Option<Stop> {
    FIRST_STOP.get().copied()
}

pub(super) fn is_stopped() -> bool {
    stop().is_some()
}

/// Reports a stop signal, if there was one, and returns whether there was.
pub(super) fn report_stop(how_far: impl Display) -> bool {
    stop().inspect(|stop| warn(format_args!("Stopped by {} {how_far}.", stop.name))).is_some()
}

/// Only a second Ctrl-C forces an exit: `timeout` and a closing terminal send their signals twice.
fn receive(stop: Stop) {
    let is_forced = FIRST_STOP.set(stop).is_err() && stop == CTRL_C;
    if is_forced || !IS_CATCHING.load(Relaxed) {
        for path in remove_pending_files() {
            warn(format_args!("Stopped at once, so {} was not written.", path.display()));
        }
        std::process::exit(stop.status.into());
    }
}

fn catch_ctrl_c() -> std::io::Result<()> {
    match ctrlc::set_handler(|| receive(CTRL_C)) {
        Err(ctrlc::Error::System(cause)) => Err(cause),
        // The host may have set its own with this crate.
        _ => Ok(()),
    }
}

/// Windows keeps every handler in a list, so none is replaced.
#[cfg(not(unix))]
fn install() -> std::io::Result<()> {
    catch_ctrl_c()
}

#[cfg(unix)]
fn install() -> std::io::Result<()> {
    use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM};

    // A script's background jobs start with SIGINT ignored, and `kill -INT` should still stop them.
    if [SIG_DFL, SIG_IGN].contains(&handler_of(SIGINT)) {
        catch_ctrl_c()?;
    }
    // If either of these is ignored, it stays so, since `nohup` depends on that.
    let free = [SIGTERM, SIGHUP].into_iter().filter(|&signal| handler_of(signal) == SIG_DFL);
    let mut signals = signal_hook::iterator::Signals::new(free)?;
    let listen = move || {
        for signal in &mut signals {
            receive(Stop { name: if signal == SIGHUP { "SIGHUP" } else { "SIGTERM" }, status: 128 + signal as u8 });
        }
    };
    std::thread::Builder::new().name("signals".to_owned()).spawn(listen).map(drop)
}

#[cfg(unix)]
#[expect(unsafe_code, reason = "neither crate says whether a signal has a handler")]
fn handler_of(signal: libc::c_int) -> libc::sighandler_t {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the current one.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut current);
        current.sa_sigaction
    }
}

#[cfg(all(test, unix))]
#[expect(unsafe_code, reason = "it plays a host program that sets handlers")]
mod tests {
    use libc::{SIGHUP, SIGINT, SIGTERM};

    use super::*;

    #[test]
    fn a_host_programs_handlers_are_kept() {
        extern "C" fn hosts(_: libc::c_int) {}
        let (hosts, signals) = (hosts as extern "C" fn(_) as libc::sighandler_t, [SIGINT, SIGTERM, SIGHUP]);
        // SAFETY: the handler does nothing, and the usual ones are put back.
        let usual = signals.map(|signal| (signal, unsafe { libc::signal(signal, hosts) }));
        install().unwrap();
        assert_eq!(usual.map(|(signal, usual)| unsafe { libc::signal(signal, usual) }), [hosts; 3]);
    }
}

//! The world, run apart from the window so that a slow tick never holds up the window.
//!
//! The window sends [`Request`]s and takes [`Frame`]s of plain data. It holds no simulation, so
//! watching cannot change a history.

mod console;
mod frame;
mod log;
mod messages;
mod open_world;
mod rate_limiter;
mod restarts;
mod run;
mod runner;
mod selected;
#[cfg(test)]
mod tests;
mod timeline;
mod watched_files;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

pub(super) use console::FaultGroup;
pub(super) use frame::Frame;
pub(super) use messages::{Applied, Contents, Notice, Request};
pub(super) use selected::Selected;
pub(super) use timeline::MEMORY_BOUND;

use super::platform::Worker;
use crate::Error;
use crate::tooling::{Origin, Start};
use frame::Mailbox;
use open_world::OpenWorld;
use runner::Runner;

pub(super) struct Session {
    pub frame: Arc<Frame>,
    notices: Receiver<Notice>,
    asked: u64,
    mailbox: Arc<Mailbox>,
    worker: Worker<Runner>,
}

impl Session {
    /// The world starts paused.
    pub fn start(start: Start, origin: Origin, is_in_a_file: bool) -> Result<Self, Error> {
        let (outbox, notices) = mpsc::channel();
        let mut open = OpenWorld::new(start, origin, is_in_a_file, outbox);
        let (frame, mailbox) = (Arc::new(open.frame()), Arc::<Mailbox>::default());
        let worker = Worker::start(Runner::new(open, Arc::clone(&mailbox)))?;
        Ok(Self { frame, notices, asked: 0, mailbox, worker })
    }

    pub fn ask(&mut self, request: Request) {
        self.asked += u64::from(self.worker.send(request));
    }

    /// Notices wait for the frame that reflects them.
    pub fn next_notice(&self) -> Option<Notice> {
        if self.is_answering() { None } else { self.notices.try_recv().ok() }
    }

    pub fn has_update(&self) -> bool {
        self.mailbox.lock().is_some()
    }

    pub fn refresh(&mut self) -> bool {
        let newest = self.mailbox.lock().take();
        newest.map(|frame| self.frame = Arc::new(frame)).is_some()
    }

    /// Whether the frame is still behind something that was asked for.
    pub fn is_busy(&self) -> bool {
        self.is_answering() || self.frame.seeking.is_some()
    }

    pub fn is_answering(&self) -> bool {
        self.frame.answered < self.asked
    }

    pub fn has_crashed(&self) -> bool {
        self.worker.has_crashed()
    }
}

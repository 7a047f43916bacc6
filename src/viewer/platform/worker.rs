//! Work that goes on for as long as the window is open, kept off the window's thread.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::Error;
use crate::simulation::thread_pool;

/// Work in short slices. It never waits, so it can as well be run between frames as on a thread.
pub(crate) trait Task: Send + 'static {
    type Message: Send;

    fn receive(&mut self, message: Self::Message);

    /// Does one slice, and says how long the next can wait if no message comes.
    fn work(&mut self) -> Duration;
}

/// Runs a [`Task`] until it is dropped.
pub(crate) struct Worker<Work: Task> {
    messages: Sender<Work::Message>,
    thread: JoinHandle<()>,
}

impl<Work: Task> Worker<Work> {
    pub fn start(task: Work) -> Result<Self, Error> {
        let (messages, inbox) = mpsc::channel();
        // A pool of its own, so that the panels' pictures never queue behind a tick.
        let pool = thread_pool(0)?;
        Ok(Self { messages, thread: thread::spawn(move || pool.install(|| run(task, inbox))) })
    }

    /// Says whether the task was still there to take it.
    pub fn send(&self, message: Work::Message) -> bool {
        self.messages.send(message).is_ok()
    }

    pub fn has_crashed(&self) -> bool {
        self.thread.is_finished()
    }
}

fn run<Work: Task>(mut task: Work, inbox: Receiver<Work::Message>) {
    loop {
        match inbox.recv_timeout(task.work()) {
            Ok(first) => [first].into_iter().chain(inbox.try_iter()).for_each(|message| task.receive(message)),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

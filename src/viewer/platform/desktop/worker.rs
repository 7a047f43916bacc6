use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};

use crate::Error;
use crate::experiment::thread_pool;
use crate::viewer::platform::task::Task;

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

    /// Returns false if the task has ended.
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

/// Calls `slice` until it has an outcome, and gives that to `when_done`.
pub(crate) fn in_slices<Made>(
    mut slice: impl FnMut() -> Result<Option<Made>, Error> + Send + 'static,
    when_done: impl FnOnce(Result<Made, Error>) + Send + 'static,
) where
    Made: Send,
{
    thread::spawn(move || {
        let whole = || loop {
            if let Some(made) = slice()? {
                return Ok(made);
            }
        };
        let outcome = catch_unwind(AssertUnwindSafe(|| thread_pool(0)?.install(whole)));
        when_done(outcome.unwrap_or_else(|_| Err(Error::refused("the work stopped on an internal error"))));
    });
}

use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use super::background;
use crate::Error;
use crate::viewer::platform::task::Task;

/// Runs a [`Task`] for as long as the page is open.
pub(crate) struct Worker<Work: Task>(Sender<Work::Message>);

impl<Work: Task> Worker<Work> {
    pub fn start(mut task: Work) -> Result<Self, Error> {
        let (messages, inbox) = mpsc::channel();
        background::add(move || {
            inbox.try_iter().for_each(|message| task.receive(message));
            Some(task.work())
        });
        Ok(Self(messages))
    }

    pub fn send(&self, message: Work::Message) -> bool {
        self.0.send(message).is_ok()
    }

    /// A panic ends the whole program, and the page says so.
    pub fn has_crashed(&self) -> bool {
        false
    }
}

pub(crate) fn in_slices<Made>(
    mut slice: impl FnMut() -> Result<Option<Made>, Error> + 'static,
    when_done: impl FnOnce(Result<Made, Error>) + 'static,
) {
    let mut when_done = Some(when_done);
    background::add(move || {
        let Some(outcome) = slice().transpose() else { return Some(Duration::ZERO) };
        when_done.take()?(outcome);
        None
    });
}

pub(crate) fn spawn(work: impl FnOnce() + 'static) {
    let mut work = Some(work);
    background::add(move || {
        work.take()?();
        None
    });
}

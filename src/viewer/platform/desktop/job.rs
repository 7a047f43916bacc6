//! Work that may be slow, kept off the window's thread.

use std::thread::{self, JoinHandle};

/// At most one piece of work under way.
pub(crate) struct Job<Answer>(Option<JoinHandle<Answer>>);

impl<Answer> Default for Job<Answer> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Answer: Send + 'static> Job<Answer> {
    /// The answer to any earlier work is forgotten.
    pub fn start(&mut self, work: impl FnOnce() -> Answer + Send + 'static) {
        self.0 = Some(thread::spawn(work));
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Whether there is neither work under way nor an answer to take.
    pub fn is_free(&self) -> bool {
        self.0.is_none()
    }

    /// The answer, once.
    pub fn finished(&mut self) -> Option<Answer> {
        self.0.take_if(|thread| thread.is_finished())?.join().ok()
    }
}

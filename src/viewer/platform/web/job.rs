//! Work that may be slow, kept out of the window's frames.

use std::cell::RefCell;
use std::rc::Rc;

use super::background;

/// At most one piece of work under way.
pub(crate) struct Job<Answer>(Option<Rc<RefCell<Option<Answer>>>>);

impl<Answer> Default for Job<Answer> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Answer: Send + 'static> Job<Answer> {
    /// The answer to any earlier work is forgotten.
    pub fn start(&mut self, work: impl FnOnce() -> Answer + Send + 'static) {
        let (place, mut work) = (Rc::downgrade(self.0.insert(Rc::default())), Some(work));
        background::add(move || {
            place.upgrade()?.replace(Some(work.take()?()));
            None
        });
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|place| place.borrow().is_none())
    }

    /// Whether there is neither work under way nor an answer to take.
    pub fn is_free(&self) -> bool {
        self.0.is_none()
    }

    /// The answer, once.
    pub fn finished(&mut self) -> Option<Answer> {
        self.0.take_if(|place| place.borrow().is_some())?.take()
    }
}

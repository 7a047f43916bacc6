use std::sync::{Arc, Mutex, PoisonError};

use super::system::spawn;

/// At most one background task. The task holds a weak reference to the result slot until it returns or panics.
pub(crate) struct Job<Output>(Option<Arc<Mutex<Option<Output>>>>);

impl<Output> Default for Job<Output> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Output: Send + 'static> Job<Output> {
    /// Discards any earlier task's result.
    pub fn start(&mut self, work: impl FnOnce() -> Output + Send + 'static) {
        let slot = Arc::downgrade(self.0.insert(Arc::default()));
        spawn(move || {
            if let Some(slot) = slot.upgrade() {
                *slot.lock().unwrap_or_else(PoisonError::into_inner) = Some(work());
            }
        });
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|slot| Arc::weak_count(slot) > 0)
    }

    /// Whether there is neither a running task nor a result to take.
    pub fn is_free(&self) -> bool {
        self.0.is_none()
    }

    /// Takes the result, which is `None` after a panic.
    pub fn finished(&mut self) -> Option<Output> {
        Arc::get_mut(self.0.as_mut()?)?;
        self.0.take()?.lock().ok()?.take()
    }
}

//! Work that goes on for as long as the window is open.

use std::time::Duration;

/// Work in short slices. It never waits, so it can as well be run between frames as on a thread.
pub(crate) trait Task: Send + 'static {
    type Message: Send;

    fn receive(&mut self, message: Self::Message);

    /// Does one slice, and says how long the next can wait if no message comes.
    fn work(&mut self) -> Duration;
}

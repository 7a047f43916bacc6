use std::time::Duration;

/// Work in short slices. It never waits, so it can as well be run between frames as on a thread.
pub(crate) trait Task: Send + 'static {
    type Message: Send;

    fn receive(&mut self, message: Self::Message);

    /// Does one slice, and returns how long to wait for a message before the next.
    fn work(&mut self) -> Duration;
}

use crate::{Error, Simulation};

/// Opened before the first tick, so that an unwritable file fails early.
pub(crate) trait RunFile {
    /// Called at the start, and after every tick.
    fn record(&mut self, _: &Simulation) -> Result<(), Error> {
        Ok(())
    }

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Error>;
}

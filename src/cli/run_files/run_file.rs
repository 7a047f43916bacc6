use crate::{Error, Simulation};

/// It is opened before the first tick, so that no run is wasted on a file that cannot be written.
pub(crate) trait RunFile {
    /// Called at the start, and after every tick.
    fn record(&mut self, _: &Simulation) -> Result<(), Error> {
        Ok(())
    }

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Error>;
}

//! `--strict`: a script's fault is an error.

use crate::experiment::sweep::Results;
use crate::{Error, ErrorKind, Simulation};

#[derive(clap::Args, Clone, Copy, Debug)]
pub(super) struct Strict {
    /// End with exit status 2 at a script's first fault
    #[arg(long = "strict")]
    pub is_strict: bool,
}

impl Strict {
    /// Call after each tick.
    pub fn check(self, world: &Simulation) -> Result<(), Error> {
        match world.faults().first().filter(|_| self.is_strict) {
            Some(fault) => {
                Err(Error::new(ErrorKind::Script, format!("{fault} (at tick {}, with --strict)", world.tick())))
            }
            None => Ok(()),
        }
    }

    /// Checks runs that were stored without the flag.
    pub fn check_stored(self, results: &Results) -> Result<(), Error> {
        match results.faults().count() + results.errors().count() {
            count if count > 0 && self.is_strict => {
                let cause =
                    format!("scripts failed in {count} of the {} finished runs (with --strict)", results.done());
                Err(Error::new(ErrorKind::Script, cause))
            }
            _ => Ok(()),
        }
    }
}

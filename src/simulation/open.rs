//! Opening what a user names as SCENARIO: a save, a scenario file or a built-in scenario.

use std::path::Path;

use super::{Edit, Simulation};
use crate::Error;
use crate::behaviour::Behaviours;
use crate::scenario::{Problems, Scenario};

impl Simulation {
    /// `settings` are dotted paths and values, as for `--set`.
    pub(crate) fn open(name: &Path, settings: &[(String, String)], behaviours: &Behaviours) -> Result<Self, Error> {
        if !Self::is_save(name) {
            return Self::new(&Scenario::open(name)?.with_all(settings)?, behaviours);
        }
        let mut simulation = Self::load(name, behaviours)?;
        if !settings.is_empty() {
            simulation.apply(&Edit::Set(settings.to_vec()))?;
        }
        Ok(simulation)
    }

    /// As [`Self::open`], for those who only want the terrain and trails: a scenario is not populated.
    pub(crate) fn open_ground(
        name: &Path,
        settings: &[(String, String)],
        behaviours: &Behaviours,
    ) -> Result<Self, Error> {
        if Self::is_save(name) {
            return Self::open(name, settings, behaviours);
        }
        let (scenario, mut problems) = (Scenario::open(name)?.with_all(settings)?, Problems::default());
        let simulation = Self::empty(&scenario, behaviours, &mut problems);
        problems.check(&scenario.source).map(|()| simulation)
    }
}

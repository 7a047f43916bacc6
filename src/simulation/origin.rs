//! Opening what a user names as SCENARIO: a save, a scenario file, a zip of one, or a built-in scenario.

use std::path::{Path, PathBuf};

use super::api::MadeFrom;
use super::setup::Setup;
use super::world::World;
use super::{Edit, Simulation, is_save};
use crate::Error;
use crate::behaviour::Behaviours;
use crate::files::through_zip;
use crate::scenario::{Problems, Scenario, Setting};

/// What a world is opened from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub name: PathBuf,
    pub settings: Vec<Setting>,
}

impl Simulation {
    /// Opens what the command line would: a scenario file, a save, a zip of either, or a built-in scenario's name.
    /// `settings` are paths and values, as for [`Scenario::with_all`].
    ///
    /// # Errors
    /// As for [`Self::new`] and [`Self::load`].
    pub fn open(name: impl AsRef<Path>, settings: &[(String, String)], behaviours: &Behaviours) -> Result<Self, Error> {
        Origin { name: name.as_ref().to_owned(), settings: settings.to_vec() }.open(behaviours)
    }
}

impl Origin {
    pub fn open(&self, behaviours: &Behaviours) -> Result<Simulation, Error> {
        through_zip(&self.name, |name| match is_save(name) {
            true => self.resume(name, behaviours),
            false => Simulation::new(&self.scenario(name)?, behaviours),
        })
    }

    /// As [`Self::open`], for those who only want the terrain and trails: a scenario is not populated.
    pub fn open_unpopulated(&self, behaviours: &Behaviours) -> Result<Simulation, Error> {
        through_zip(&self.name, |name| {
            if is_save(name) {
                return self.resume(name, behaviours);
            }
            let (scenario, mut problems) = (self.scenario(name)?, Problems::default());
            let world = World::empty(Setup::new(scenario.clone(), behaviours, &mut problems));
            problems.check(&scenario.source)?;
            Ok(Simulation::of(world, MadeFrom::Scenario(Box::new(scenario))))
        })
    }

    fn resume(&self, save: &Path, behaviours: &Behaviours) -> Result<Simulation, Error> {
        let mut simulation = Simulation::load(save, behaviours)?;
        if !self.settings.is_empty() {
            simulation.files_mut().reread_scripts(self.settings.iter().map(|(_, value)| value))?;
            simulation.apply(&Edit::set_all(self.settings.clone()))?;
        }
        Ok(simulation)
    }

    fn scenario(&self, name: &Path) -> Result<Scenario, Error> {
        Scenario::open(name)?.with_all(&self.settings)
    }
}

//! Opening what a user names as SCENARIO: a save, a scenario file or a built-in scenario.

use std::path::PathBuf;

use super::api::MadeFrom;
use super::setup::Setup;
use super::world::World;
use super::{Edit, Simulation, is_save};
use crate::Error;
use crate::behaviour::Behaviours;
use crate::scenario::{Problems, Scenario, Setting};

/// What a world is opened from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub name: PathBuf,
    pub settings: Vec<Setting>,
}

impl Origin {
    pub fn open(&self, behaviours: &Behaviours) -> Result<Simulation, Error> {
        if !is_save(&self.name) {
            return Simulation::new(&self.scenario()?, behaviours);
        }
        let mut simulation = Simulation::load(&self.name, behaviours)?;
        if !self.settings.is_empty() {
            simulation.files_mut().reread_scripts(self.settings.iter().map(|(_, value)| value))?;
            simulation.apply(&Edit::set_all(self.settings.clone()))?;
        }
        Ok(simulation)
    }

    /// As [`Self::open`], for those who only want the terrain and trails: a scenario is not populated.
    pub fn open_unpopulated(&self, behaviours: &Behaviours) -> Result<Simulation, Error> {
        if is_save(&self.name) {
            return self.open(behaviours);
        }
        let (scenario, mut problems) = (self.scenario()?, Problems::default());
        let world = World::empty(Setup::new(scenario.clone(), behaviours, &mut problems));
        problems.check(&scenario.source)?;
        Ok(Simulation::of(world, MadeFrom::Scenario(Box::new(scenario))))
    }

    fn scenario(&self) -> Result<Scenario, Error> {
        Scenario::open(&self.name)?.with_all(&self.settings)
    }
}

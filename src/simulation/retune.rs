//! Changing the scenario under a living world: its settings and its scripts.

use std::sync::Arc;

use super::components::Mind;
use super::newcomer::capacity;
use super::{Simulation, behaviours_by_species, heredity, niches};
use crate::Error;
use crate::files::read_text;
use crate::organism::{Animal, Body, Layer, Traits, is_script_name};
use crate::scenario::{Files, Problems, Scenario, Setting};
use crate::words::{quoted, same_key};

/// The keys under which something can still change once a world has begun.
const LIVE_KEYS: [&str; 6] = ["seed", "name", "description", "rules", "species", "events"];

fn is_live(path: &str) -> bool {
    let first = path.split('.').next().unwrap_or(path);
    LIVE_KEYS.into_iter().any(|key| same_key(first, key))
}

fn have_the_same_founders(one: &Scenario, other: &Scenario) -> bool {
    let [one, other] = [one, other].map(|scenario| {
        scenario.species.iter().map(|species| (&species.name, species.kind, species.count, species.area))
    });
    one.eq(other)
}

impl Simulation {
    pub(super) fn set(&mut self, settings: &[Setting]) -> Result<(), Error> {
        let changed = self.scenario.with_all(settings)?;
        let too_late = settings.iter().find(|(path, _)| !is_live(path));
        match too_late.or(settings.last().filter(|_| !have_the_same_founders(&changed, &self.scenario))) {
            Some((path, _)) => Err(Error::refused(format!(
                "{} decides how a world starts, so it cannot be set in one that has begun",
                quoted(path)
            ))),
            None => self.adopt(changed),
        }
    }

    /// Takes over `files`, which hold its own and any that later settings may name.
    pub(crate) fn hold_files(&mut self, files: Files) {
        self.scenario.files = files;
    }

    /// Of `values` that are about to be set, those that name a script beside the save now mean that
    /// file, not the save's own copy.
    pub(crate) fn reread_scripts<'a>(&mut self, values: impl Iterator<Item = &'a String>) -> Result<(), Error> {
        let files = &mut self.scenario.files;
        for name in values.map(|value| value.trim()).filter(|value| is_script_name(value)) {
            if let Some(path) = files.path(name).filter(|path| path.is_file()) {
                files.texts.insert(name.to_owned(), read_text(&path)?.into());
            }
        }
        Ok(())
    }

    pub(super) fn replace_script(&mut self, name: &str, source: &Arc<str>) -> Result<(), Error> {
        let mut scenario = self.scenario.clone();
        scenario.files.texts.insert(name.to_owned(), Arc::clone(source));
        self.adopt(scenario)?;
        self.faults.clear();
        Ok(())
    }

    /// Goes on under a scenario with the same species.
    fn adopt(&mut self, scenario: Scenario) -> Result<(), Error> {
        let mut problems = Problems::default();
        let behaviours = behaviours_by_species(&scenario, &self.registry, &mut problems);
        problems.check(&scenario.source)?;
        let (old, new) = (&self.scenario.species, &scenario.species);
        let refill = |body: &mut Body, traits: &Traits| {
            let capacity = capacity(traits, &new[usize::from(body.species)].numbers);
            (body.energy, body.capacity) = (body.energy * (capacity / body.capacity), capacity);
        };
        for plant in self.store.column_mut::<Body>(Layer::Plants).iter_mut() {
            refill(plant, &Traits::of(&new[usize::from(plant.species)].numbers));
        }
        let (mut bodies, mut animals, mut minds) =
            (self.store.animals_mut::<Body>(), self.store.animals_mut::<Animal>(), self.store.animals_mut::<Mind>());
        for ((body, animal), mind) in bodies.iter_mut().zip(animals.iter_mut()).zip(minds.iter_mut()) {
            let (old, new) = (&old[usize::from(body.species)], &new[usize::from(body.species)]);
            animal.traits = heredity::follow(animal.traits, &old.numbers, &new.numbers);
            refill(body, &animal.traits);
            if old.navigation != new.navigation {
                mind.journey.forget_way();
            }
        }
        drop((bodies, animals, minds));
        (self.behaviours, self.niches, self.scenario) = (behaviours, niches(&scenario), scenario);
        Ok(())
    }
}

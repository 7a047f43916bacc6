//! Changing the scenario under a living world: its settings and its scripts.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::Error;
use crate::navigation::Journey;
use crate::organism::{Carcass, Energy, Identity, Layer, Traits, heredity, is_script_name};
use crate::scenario::spec::EventSpec;
use crate::scenario::{Problems, Scenario, Setting, key_path};
use crate::simulation::setup::Setup;
use crate::simulation::world::World;
use crate::words::{quoted, same_key, unknown};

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

pub(super) fn set(world: &mut World, settings: &[Setting]) -> Result<(), Error> {
    let changed = world.setup.scenario.with_all(settings)?;
    let too_late = settings.iter().find(|(path, _)| !is_live(path));
    match too_late.or(settings.last().filter(|_| !have_the_same_founders(&changed, &world.setup.scenario))) {
        Some((path, _)) => Err(Error::refused(format!(
            "{} decides how a world starts, so it cannot be set in one that has begun",
            quoted(path)
        ))),
        None => {
            check_nothing_new_is_past(&world.setup.scenario, &changed, world.tick).and_then(|()| adopt(world, changed))
        }
    }
}

/// An event that is set for a tick gone by would never happen.
fn check_nothing_new_is_past(before: &Scenario, after: &Scenario, now: u64) -> Result<(), Error> {
    let mut known: VecDeque<_> = before.spec.events.iter().filter(|event| event.tick <= now).collect();
    for (index, event) in after.spec.events.iter().enumerate().filter(|(_, event)| event.tick <= now) {
        let only_a_drought = event.introduce.is_none() && event.add_wall.is_none() && event.remove_wall.is_none();
        let still_acts = only_a_drought && event.drought.is_some_and(|drought| drought.ticks > now + 1 - event.tick);
        // A drought that has begun may be ended, or changed for what is left of it.
        let is_the_same = |&held: &&EventSpec| {
            held.drought.is_some() == event.drought.is_some()
                && *held == EventSpec { drought: held.drought, ..event.clone() }
        };
        match known.iter().position(is_the_same) {
            Some(at) => drop(known.remove(at)),
            None if still_acts => {}
            None => {
                let cause = format!(
                    "tick {} has passed, so this event would never happen; the world is at tick {now}",
                    event.tick
                );
                return Err(after.source.error(key_path!("events", index, "tick"), cause));
            }
        }
    }
    Ok(())
}

pub(super) fn replace_script(world: &mut World, name: &str, source: &Arc<str>) -> Result<(), Error> {
    let mut scenario = world.setup.scenario.clone();
    if !scenario.files.texts.contains_key(name) || !is_script_name(name) {
        let scripts = world.setup.scenario.files.texts.keys().map(String::as_str).filter(|name| is_script_name(name));
        return Err(Error::refused(unknown("script", name, scripts)));
    }
    scenario.replace_script(name, source);
    reload(world, &scenario.files.texts)
}

pub(super) fn reload(world: &mut World, texts: &BTreeMap<String, Arc<str>>) -> Result<(), Error> {
    let mut scenario = world.setup.scenario.clone();
    scenario.files.texts.extend(texts.clone());
    adopt(world, scenario)?;
    world.journal.forget_faults();
    Ok(())
}

/// Goes on under a scenario with the same species.
fn adopt(world: &mut World, scenario: Scenario) -> Result<(), Error> {
    let mut problems = Problems::default();
    let setup = Setup::new(scenario, &world.setup.registry, &mut problems);
    problems.check(&setup.scenario.source)?;
    let living = world.entities.ecs.query_mut::<(&Identity, &mut Energy, Option<(&mut Traits, &mut Journey)>)>();
    for (identity, energy, animal) in living.without::<&Carcass>() {
        let [old, new] = [&world.setup, &setup].map(|setup| &setup.scenario.species[usize::from(identity.species)]);
        let traits = animal.map_or(Traits::of(&new.numbers), |(traits, journey)| {
            if old.navigation != new.navigation {
                journey.forget_way();
            }
            *traits = heredity::follow(*traits, &old.numbers, &new.numbers);
            *traits
        });
        let capacity = traits.capacity(&new.numbers);
        *energy = Energy { amount: energy.amount * (capacity / energy.capacity), capacity };
    }
    world.setup = setup;
    world.lay_trails(Arc::clone(&world.land.trails));
    Layer::ALL.into_iter().for_each(|layer| world.entities.snapshot.outdate(layer));
    world.entities.refresh_snapshot();
    Ok(())
}

//! Changing the scenario under a living world: its settings and its scripts.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::ground::{DirtyAreas, apply_ground_change};
use crate::Error;
use crate::behaviour::Keeping;
use crate::geometry::Rect;
use crate::navigation::Journey;
use crate::organism::{Carcass, Energy, Identity, Layer, Species, Traits, heredity, is_script_name};
use crate::scenario::spec::EventSpec;
use crate::scenario::{Problems, Scenario, Setting, key_path};
use crate::simulation::setup::Setup;
use crate::simulation::world::World;
use crate::words::{quoted, unknown};

/// Whether a world that has begun takes such a setting. A bad value is left for [`set`] to refuse.
pub(crate) fn can_be_set_live(scenario: &Scenario, setting: Setting) -> bool {
    let (scenario, settings) = (&*scenario.without_sources(), [setting]);
    scenario.setting_not_live(scenario.with_all(&settings).as_ref().unwrap_or(scenario), &settings).is_none()
}

pub(super) fn set(world: &mut World, settings: &[Setting]) -> Result<(), Error> {
    let scenario = world.setup.scenario.without_sources().with_all(settings)?;
    let changed = DirtyAreas::new(world).with(set_if_live(world, scenario, settings)?);
    apply_ground_change(world, &changed);
    Ok(())
}

/// Returns the area for which the caller must still call [`apply_ground_change`], which may remove organisms.
pub(crate) fn set_from_script(world: &mut World, settings: &[Setting]) -> Result<Option<Rect>, Error> {
    set_if_live(world, world.setup.scenario.without_sources().with_any_params(settings)?, settings)
}

fn set_if_live(world: &mut World, changed: Scenario, settings: &[Setting]) -> Result<Option<Rect>, Error> {
    let shape = |species: &Species| species.brain.as_ref().map(|brain| Arc::clone(&brain.layers));
    let changes_a_brain = || {
        changed
            .species
            .iter()
            .zip(&*world.setup.scenario.species)
            .any(|(new, old)| new.name == old.name && shape(new) != shape(old))
    };
    match world.setup.scenario.without_sources().setting_not_live(&changed, settings) {
        Some((path, _)) if changes_a_brain() => Err(Error::refused(format!(
            "{} would add, remove or reshape a brain, which cannot be done in a world that has begun",
            quoted(path)
        ))),
        Some((path, _)) => Err(Error::refused(format!(
            "{} decides how a world starts, so it cannot be set in one that has begun",
            quoted(path)
        ))),
        None => check_nothing_new_is_past(&world.setup.scenario, &changed, world.tick)
            .and_then(|()| set_scenario(world, changed)),
    }
}

/// An event that is set for a tick gone by would never happen.
fn check_nothing_new_is_past(before: &Scenario, after: &Scenario, now: u64) -> Result<(), Error> {
    let mut known: VecDeque<_> = before.spec.events.iter().filter(|event| event.tick <= now).collect();
    for (index, event) in after.spec.events.iter().enumerate().filter(|(_, event)| event.tick <= now) {
        let only_a_drought = event.introduce.is_none()
            && event.add_wall.is_none()
            && event.remove_wall.is_none()
            && event.ground.is_none();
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
    set_scenario(world, scenario)?;
    world.journal.forget_faults();
    Ok(())
}

/// The new scenario must have the same species.
fn set_scenario(world: &mut World, scenario: Scenario) -> Result<Option<Rect>, Error> {
    let mut problems = Problems::default();
    let setup = world.setup.changed_to(scenario, &mut problems);
    problems.check(&setup.scenario.source)?;
    let pairs = || setup.scenario.species.iter().zip(&*world.setup.scenario.species);
    let has_new_cost_map =
        pairs().any(|(new, old)| new.by_ground != old.by_ground || new.ground_costs != old.ground_costs);
    setup
        .scenario
        .check_even_ground(world.land.ground.as_deref().filter(|_| has_new_cost_map))
        .map_err(Error::refused)?;
    world.fields.iter_mut().zip(&*setup.scenario.fields).for_each(|(field, rules)| field.follow_rules(rules));
    let bodies = |setup: &Setup| {
        let species = setup.scenario.species.iter();
        species.map(|species| (species.numbers.clone(), species.navigation)).collect::<Vec<_>>()
    };
    if bodies(&setup) != bodies(&world.setup) {
        apply_species_change(world, &setup);
    }
    if !Arc::ptr_eq(&setup.behaviours, &world.setup.behaviours) {
        world.entities.ecs.query_mut::<&mut Keeping>().into_iter().for_each(|keeping| keeping.0 = None);
    }
    world.setup = setup;
    world.lay_trails(Arc::clone(&world.land.trails));
    Ok(has_new_cost_map.then(|| world.land.terrain.bounds()))
}

fn apply_species_change(world: &mut World, setup: &Setup) {
    let living = world.entities.ecs.query_mut::<(&Identity, &mut Energy, Option<&mut Traits>, Option<&mut Journey>)>();
    for (identity, energy, traits, journey) in living.without::<&Carcass>() {
        let [old, new] = [&world.setup, setup].map(|setup| &setup.scenario.species[usize::from(identity.species)]);
        journey.filter(|_| old.navigation != new.navigation).into_iter().for_each(Journey::forget_way);
        let traits = traits.map_or(Traits::of(&new.numbers), |traits| {
            *traits = heredity::rescale(*traits, &old.numbers, &new.numbers);
            *traits
        });
        let capacity = traits.capacity(&new.numbers);
        if new.has_life_cycle() {
            *energy = Energy { amount: energy.amount * (capacity / energy.capacity), capacity };
        }
    }
    Layer::ALL.into_iter().for_each(|layer| world.entities.snapshot.invalidate(layer));
    world.entities.refresh_snapshot();
}

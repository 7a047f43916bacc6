//! One tick, from start to end. Each system's signature says what it reads and what it changes.

use super::birth::{FreeSpace, add_newcomer};
use super::systems::{self, Deferred, GivenIntents};
use super::timing::{Phase, PhaseTimes, Stopwatch};
use super::world::World;
use super::{edit, sunlight, world_script};
use crate::organism::{Layer, Species};
use crate::random::{Purpose, StreamKey};

pub(super) fn run_tick(world: &mut World, given: &GivenIntents) -> PhaseTimes {
    let mut stopwatch = Stopwatch::start();
    world.journal.forget_last_tick();
    world.measures.begin_tick();
    edit::run_timed_events(world);
    world.journal.count_tick();
    if systems::is_time_to_sort(world.tick) {
        systems::sort_rows(&mut world.entities.ecs, &world.entities.snapshot);
    }
    stopwatch.lap(Phase::Grid);

    let (ecs, environment) = (&world.entities.ecs, world.environment());
    let mut requests = systems::decide(ecs.query(), &world.setup.behaviours, given, &environment);
    let (mut steps, held) = systems::steer(ecs.query(), &environment);
    if !held.is_empty() {
        systems::clear_jams(ecs.view(), &mut steps, held, &environment);
    }
    drop(environment);

    let World { setup, land, tick, entities, fields, measures, script: _, journal } = world;
    let (ecs, snapshot, scenario) = (&entities.ecs, &mut entities.snapshot, &setup.scenario);
    let (species, rules, now) = (&*scenario.species, scenario.rules(), *tick);
    let key = |purpose| StreamKey::new(scenario.seed(), now, purpose);
    let mut deferred = Deferred::default();

    requests.reports.extend(systems::enter_measures(requests.tallies, measures));
    systems::report(requests.reports, species, journal);
    if journal.failure.is_some() {
        return stopwatch.laps;
    }
    deferred.insert(requests.first_notes);
    deferred.insert(requests.first_kept);
    deferred.insert(requests.shown);
    deferred.insert(requests.tints);
    deferred.changes.deaths = requests.deaths;
    deferred.links = requests.links;
    stopwatch.lap(Phase::Thinking);

    deferred.killers = systems::resolve_attacks(ecs.view(), snapshot, species, requests.attacks, key(Purpose::Contest));
    systems::share_food(ecs.view(), snapshot, species, requests.bites, key(Purpose::Contest));
    stopwatch.lap(Phase::Contests);

    if !fields.is_empty() {
        systems::forget_takings(ecs.query());
        systems::take_from_fields(ecs.view(), snapshot, fields, requests.takes, &mut deferred);
        systems::feed_and_spread_fields(fields, requests.deposits);
        stopwatch.lap(Phase::Fields);
    }

    systems::spend_and_give(ecs.view(), snapshot, requests.spending, requests.gifts, key(Purpose::Contest));
    systems::settle_right_of_way(ecs.view(), snapshot, &mut steps, key(Purpose::RightOfWay));
    let longest_step = systems::take_steps(ecs.query(), &steps);
    if land.terrain.wraps() {
        systems::wrap_positions(ecs.query(), land.terrain.topology());
    }
    systems::burn_and_age(ecs.query(), species, rules, &mut deferred);
    systems::rot(ecs.query(), species, rules, &mut deferred);
    snapshot.invalidate(Layer::Animals);
    snapshot.invalidate(Layer::Carcasses);
    stopwatch.lap(Phase::Movement);

    if systems::is_plants_turn(now) {
        let weather = sunlight::weather(scenario, now) * scenario.sky(now).growth;
        let weather = |species: &Species, at| [weather, land.fertility_for(species, at)];
        systems::grow_plants(ecs.query(), snapshot, species, rules, weather, key(Purpose::Seeding), &mut deferred);
    }
    stopwatch.lap(Phase::Plants);

    let space = FreeSpace::after_steps(land, snapshot, &steps, longest_step);
    let wanted = systems::request_space(ecs.view(), &space, species, &requests.births, &deferred, key);
    let newborn = systems::grant_space(ecs.view(), snapshot, species, &land.terrain, wanted);
    drop(steps);
    // A child joins the family tree first, since its parent may be among the dead.
    let newborn = Vec::from_iter(newborn.into_iter().map(|child| (entities.take_id(), child)));
    newborn.iter().for_each(|(id, child)| child.enter_in(&mut journal.evolution, *id, now + 1, entities, species));
    deferred.apply(entities, scenario, journal);
    newborn.into_iter().for_each(|(id, child)| _ = add_newcomer(id, child, entities, species, journal));
    stopwatch.lap(Phase::BirthsAndDeaths);

    *tick += 1;
    journal.evolution.review_if_due(*tick, &entities.ecs, scenario);
    entities.refresh_snapshot();
    stopwatch.lap(Phase::Grid);

    world.journal.failure = world_script::take_turn(world, |script, world| script.step(world)).err();
    stopwatch.lap(Phase::WorldScript);
    stopwatch.laps
}

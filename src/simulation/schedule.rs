//! One tick, from start to end. Each system's signature says what it reads and what it changes.

use super::birth::{FreeSpace, deliver};
use super::systems::{self, Deferred};
use super::timing::{Phase, PhaseTimes, Stopwatch};
use super::world::World;
use super::{edit, sunlight};
use crate::organism::Layer;
use crate::random::{Purpose, StreamKey};

pub(super) fn run_tick(world: &mut World) -> PhaseTimes {
    let mut stopwatch = Stopwatch::start();
    world.journal.forget_events();
    edit::run_timed_events(world);
    world.journal.count_tick();
    if systems::is_time_to_tidy(world.tick) {
        systems::tidy(&mut world.entities.ecs, &world.entities.snapshot);
    }
    stopwatch.lap(Phase::Grid);

    let (mut steps, requests) =
        systems::think(world.entities.ecs.query(), &world.setup.behaviours, &world.environment());

    let World { setup, land, tick, entities, journal } = world;
    let (ecs, snapshot, scenario) = (&entities.ecs, &mut entities.snapshot, &setup.scenario);
    let (species, rules, now) = (&*scenario.species, scenario.rules(), *tick);
    let key = |purpose| StreamKey::new(scenario.seed(), now, purpose);
    let mut deferred = Deferred::default();

    systems::pass_nudges(ecs.view(), snapshot, requests.nudges, key(Purpose::RightOfWay));
    systems::report(requests.reports, species, journal);
    if journal.failure.is_some() {
        return stopwatch.laps;
    }
    deferred.insert(requests.first_notes);
    stopwatch.lap(Phase::Thinking);

    systems::land_blows(ecs.view(), snapshot, species, requests.blows, key(Purpose::Contest));
    systems::share_food(ecs.view(), snapshot, species, requests.bites, key(Purpose::Contest));
    stopwatch.lap(Phase::Contests);

    systems::settle_right_of_way(ecs.view(), snapshot, &mut steps, key(Purpose::RightOfWay));
    let longest_step = systems::take_steps(ecs.query(), &steps);
    systems::burn_and_age(ecs.query(), species, rules, &mut deferred);
    systems::rot(ecs.query(), species, rules, &mut deferred);
    snapshot.outdate(Layer::Animals);
    snapshot.outdate(Layer::Carcasses);
    stopwatch.lap(Phase::Movement);

    if systems::is_plants_turn(now) {
        let weather = sunlight::weather(scenario, now);
        systems::grow_plants(ecs.query(), snapshot, species, rules, weather, key(Purpose::Seeding), &mut deferred);
    }
    stopwatch.lap(Phase::Plants);

    let space = FreeSpace::after_steps(&land.terrain, snapshot, &steps, longest_step);
    let bids = systems::bid_for_room(ecs.view(), &space, species, &requests.births, &deferred, key);
    let newborn = systems::grant_room(ecs.view(), snapshot, bids);
    drop(steps);
    deferred.apply(entities, species, journal);
    deliver(newborn, entities, species, journal);
    stopwatch.lap(Phase::BirthsAndDeaths);

    *tick += 1;
    entities.refresh_snapshot();
    stopwatch.lap(Phase::Grid);
    stopwatch.laps
}

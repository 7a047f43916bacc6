//! Each scripted scenario shows its point: it is compared with itself, with that point taken away.

use terrarium::{Cause, Point};

use super::*;

/// The scenario as it is, and with the setting that the manual gives for it.
fn with_and_without(name: &str, seed: u64, ticks: u64) -> [Simulation; 2] {
    let row = include_str!("../../docs/behaviours.md").lines().find(|line| line.starts_with(&format!("| `{name}` |")));
    let (path, value) = row.and_then(|row| row.rsplit('`').nth(1)?.split_once('=')).unwrap();
    let scenario = Scenario::built_in(name).unwrap().with("seed", seed).unwrap();
    let spoilt = scenario.with(path, value).unwrap();
    [scenario, spoilt].map(|scenario| {
        let simulation = after(ticks, Simulation::new(&scenario, &Behaviours::new()).unwrap());
        assert_eq!(simulation.faults(), [""; 0]);
        simulation
    })
}

fn killed(species: &str) -> impl Fn(Simulation) -> u64 {
    move |simulation| simulation.census(species).unwrap().deaths(Cause::Killed)
}

#[test]
fn mice_that_remember_spiders_are_killed_far_less() {
    let [cautious, forgetful] = with_and_without("cautious", 1, 2000).map(killed("mouse"));
    assert!(2 * cautious < forgetful, "{cautious} against {forgetful}");
}

#[test]
fn birds_that_align_fly_as_their_neighbours_do() {
    let [flock, swarm] = with_and_without("flock", 1, 400).map(|simulation| {
        let birds: Vec<(Point, Point)> =
            simulation.organisms().map(|bird| (bird.position(), bird.velocity().unit())).collect();
        let pairs = birds.iter().flat_map(|one| birds.iter().map(move |other| (one, other)));
        let near = pairs.filter(|(one, other)| (0.1..60.0).contains(&one.0.distance(other.0)));
        let agreements: Vec<f64> = near.map(|(one, other)| one.1.dot(other.1)).collect();
        (agreements.len() / birds.len(), agreements.iter().sum::<f64>() / agreements.len() as f64)
    });
    assert!(flock.0 > 6 && flock.1 > 0.6 && swarm.1 < 0.3, "neighbours and agreement: {flock:?} against {swarm:?}");
}

#[test]
fn a_herd_that_calls_loses_far_fewer() {
    let runs = [1, 2].map(|seed| with_and_without("alarm", seed, 700).map(killed("deer")));
    let [calling, silent] = [0, 1].map(|side| runs.iter().map(|run| run[side]).sum::<u64>());
    assert!(2 * calling < silent, "{runs:?}");
}

#[test]
fn a_pack_lives_on_elk_that_kill_lone_hunters() {
    let [pack, loners] = with_and_without("pack", 1, 2500);
    let wolves = [&pack, &loners].map(|simulation| simulation.census("wolf").unwrap().population());
    let kills = [pack, loners].map(killed("elk"));
    assert!(wolves[0] >= 4 && wolves[1] <= 2 && kills[0] > kills[1], "wolves {wolves:?}, kills {kills:?}");
}

#[test]
fn a_slow_spider_catches_beetles_only_while_it_is_hidden() {
    let [hidden, seen] = with_and_without("ambush", 1, 1000).map(killed("beetle"));
    assert!(hidden >= 8 && 4 * seen < hidden, "{hidden} against {seen}");
}

use std::path::Path;

use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::{from_bytes, resumed, saved};
use crate::random::Random;
use crate::{Behaviours, Error, ErrorKind, Scenario, Simulation};

fn small_world() -> Simulation {
    let scenario = Scenario::built_in("migration")
        .unwrap()
        .with("ground", "{ cell: 100, areas: [{ type: 'mud', x: 0, y: 400, width: 350, height: 99 }] }")
        .unwrap()
        .with("species.fern.count", 6)
        .unwrap()
        .with("species.deer.count", 4)
        .unwrap();
    let mut world = Simulation::new(&scenario, &Behaviours::new()).unwrap();
    (0..60).for_each(|_| world.step());
    world
}

fn open(bytes: &[u8]) -> Result<Simulation, Error> {
    from_bytes(bytes, Path::new("test.save"), &Behaviours::new()).map(Simulation::loaded)
}

#[test]
fn a_world_resumed_on_every_tick_matches_one_that_never_stopped() {
    let scenario = Scenario::built_in("drought").unwrap().with("species.rabbit.mutation", 0.1).unwrap();
    let mut steady = Simulation::new(&scenario, &Behaviours::new()).unwrap();
    (0..300).for_each(|_| steady.step());
    let mut stopping = steady.clone();
    for _ in 0..40 {
        stopping = resumed(&stopping);
        steady.step();
        stopping.step();
        assert_eq!(stopping.digest(), steady.digest());
    }
    assert!(stopping.censuses().eq(steady.censuses()));
}

#[test]
fn a_cut_or_changed_save_is_refused_by_name() {
    let (whole, mut random) = (saved(&small_world()), Random::for_test(1));
    for _ in 0..200 {
        let at = random.below(whole.len() - 2);
        let mut changed = whole.clone();
        changed[at] ^= 1 << random.below(4);
        for damaged in [&whole[..at], &changed] {
            assert!(open(damaged).unwrap_err().to_string().starts_with("test.save: "));
        }
    }
}

#[test]
fn a_newer_save_says_so() {
    let error = open(b"{\"terrarium_save\":99}\n{}\n{}").unwrap_err();
    assert!(error.kind() == ErrorKind::TooNew && error.to_string().contains("newer Terrarium"));
}

fn numbers<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(list) => list.iter_mut().for_each(|inner| numbers(inner, found)),
        Value::Object(object) => object.values_mut().for_each(|inner| numbers(inner, found)),
        Value::Number(_) => found.push(value),
        _ => {}
    }
}

#[test]
fn a_save_with_wild_numbers_and_a_right_checksum_is_refused_or_runs() {
    run_with_wild_numbers(&String::from_utf8(saved(&small_world())).unwrap(), 1500);
    run_with_wild_numbers(
        &include_str!("../../../tests/fixtures/v1-model.save").replace(r#","stopped":true"#, ""),
        600,
    );
}

fn run_with_wild_numbers(text: &str, tries: usize) {
    let lines: Vec<&str> = text.lines().collect();
    let wild =
        [json!(0), json!(-1), json!(1e300), json!(-1e300), json!(1e-300), json!(255), json!(60_000), json!(u64::MAX)];
    let (mut random, mut ran) = (Random::for_test(2), 0);
    for _ in 0..tries {
        let mut world: Value = serde_json::from_str(lines[1]).unwrap();
        let mut found = Vec::new();
        numbers(&mut world, &mut found);
        let at = random.below(found.len());
        *found[at] = wild[random.below(wild.len())].clone();
        let world = world.to_string();
        if let Ok(mut opened) =
            open(format!("{}\n{world}\n{{\"checksum\":\"{:016x}\"}}", lines[0], xxh3_64(world.as_bytes())).as_bytes())
        {
            (0..12).for_each(|_| opened.step());
            assert!(opened.measures().values().all(|value| value.is_finite()));
            ran += 1;
        }
    }
    assert!((tries / 5..tries * 14 / 15).contains(&ran), "{ran} ran");
}

//! Every built-in scenario under random edits, beside a twin that is saved and resumed at random.

use rayon::prelude::*;

use super::{assert_snapshot_is_current, assert_sound, resumed};
use crate::random::Random;
use crate::{Behaviours, Edit, Rect, Scenario, Simulation};

const KINDS_OF_EDIT: usize = 6;

fn random_edit(kind: usize, world: &Simulation, random: &mut Random) -> Edit {
    let at = random.point_in(world.terrain().bounds());
    let area = Rect::new(at.x, at.y, random.between(1.0, 90.0), random.between(1.0, 90.0));
    let species = &world.scenario().species[random.below(world.scenario().species.len())].name;
    let someone = world.organisms().nth(random.below(world.organisms().count()));
    match (kind, someone) {
        (0, _) => Edit::add_wall(area),
        (1, _) => {
            let walls = world.terrain().obstacles();
            let middle = walls.get(random.below(walls.len().max(1))).map_or(at, |wall| wall.centre());
            Edit::remove_wall(Rect::around(middle, area.width()))
        }
        (2, Some(someone)) => Edit::remove(someone.id()),
        (3, _) => Edit::set(&format!("species.{species}.radius"), random.between(4.0, 9.0)),
        (4, _) => Edit::paint_area(["water", "mud", "snow", "grass"][random.below(4)], area),
        _ => Edit::place(species, at),
    }
}

/// Big worlds run for fewer ticks, so that each scenario gets about the same work at most.
fn soak(ticks: u64, ticks_between_edits: usize) {
    let changes =
        Scenario::built_in_names().collect::<Vec<_>>().into_par_iter().with_max_len(1).flat_map_iter(|name| {
            let mut changes = Vec::new();
            let mut steady = Simulation::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap();
            let (mut stopping, mut random) = (steady.clone(), Random::for_test(ticks));
            let ticks = ticks.min(ticks * 1000 / steady.organisms().count() as u64);
            for _ in 0..ticks {
                if random.below(ticks_between_edits) == 0 {
                    let (kind, before) = (random.below(KINDS_OF_EDIT), steady.digest());
                    let edit = random_edit(kind, &steady, &mut random);
                    assert_eq!(steady.apply(&edit).is_ok(), stopping.apply(&edit).is_ok(), "{name}: {edit:?}");
                    assert_snapshot_is_current(&steady);
                    changes.push((kind, steady.digest() != before));
                }
                if random.below(2 * ticks_between_edits) == 0 {
                    stopping = resumed(&stopping);
                    assert_eq!(stopping.digest(), steady.digest(), "{name} at tick {}", steady.tick());
                }
                steady.step();
                stopping.step();
                assert_sound(&steady);
                assert_snapshot_is_current(&steady);
            }
            assert_eq!(stopping.digest(), steady.digest(), "{name}");
            assert!(steady.faults().is_empty(), "{name}: {:?}", steady.faults());
            println!("{name} stayed sound for {ticks} ticks");
            changes
        });
    let changes: Vec<(usize, bool)> = changes.collect();
    // Without Luau there are fewer scenarios.
    let enough = Scenario::built_in_names().count() * 2 / 5;
    for kind in 0..KINDS_OF_EDIT {
        let [vain, effective] =
            [false, true].map(|changed| changes.iter().filter(|&&edit| edit == (kind, changed)).count());
        assert!(
            effective >= enough && effective > vain,
            "edits of kind {kind}: {effective} changed a world, {vain} did not"
        );
    }
}

#[test]
fn built_in_scenarios_stay_sound_and_repeatable() {
    soak(200, 15);
}

#[test]
#[ignore = "takes minutes; run with --release"]
fn built_in_scenarios_stay_sound_and_repeatable_for_50_000_ticks() {
    soak(50_000, 150);
}

//! Every built-in scenario under random edits, beside a twin that is saved and resumed at random.

use rayon::prelude::*;

use super::{assert_sound, resumed};
use crate::random::Random;
use crate::simulation::Edit;
use crate::{Behaviours, Rect, Scenario, Simulation};

fn random_edit(world: &Simulation, random: &mut Random) -> Edit {
    let at = random.point_in(world.terrain().bounds());
    let area = Rect::new(at.x, at.y, random.between(1.0, 90.0), random.between(1.0, 90.0));
    let species = random.below(world.scenario().species.len());
    let someone = world.organisms().nth(random.below(world.organisms().count()));
    match (random.below(6), someone) {
        (0, _) => Edit::AddWall(area),
        (1, _) => Edit::RemoveWall(area.padded(60.0)),
        (2, Some(someone)) => Edit::Remove(someone.id()),
        (3, _) => Edit::Set(vec![(
            format!("species.{}.radius", world.scenario().species[species].name),
            random.between(4.0, 9.0).to_string(),
        )]),
        _ => Edit::Place { species: species as u16, at },
    }
}

/// Big worlds run for fewer ticks, so that each scenario gets about the same work at most.
fn soak(ticks: u64, ticks_between_edits: usize) {
    Scenario::built_in_names().collect::<Vec<_>>().into_par_iter().with_max_len(1).for_each(|name| {
        let mut steady = Simulation::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap();
        let (mut stopping, mut random) = (steady.clone(), Random::for_test(ticks));
        let ticks = ticks.min(ticks * 1000 / steady.organisms().count() as u64);
        for _ in 0..ticks {
            if random.below(ticks_between_edits) == 0 {
                let edit = random_edit(&steady, &mut random);
                assert_eq!(steady.apply(&edit).is_ok(), stopping.apply(&edit).is_ok(), "{name}: {edit:?}");
            }
            if random.below(2 * ticks_between_edits) == 0 {
                stopping = resumed(&stopping);
                assert_eq!(stopping.digest(), steady.digest(), "{name} at tick {}", steady.tick());
            }
            steady.step();
            stopping.step();
            assert_sound(&steady);
        }
        assert_eq!(stopping.digest(), steady.digest(), "{name}");
        assert!(steady.faults().is_empty(), "{name}: {:?}", steady.faults());
        println!("{name} stayed sound for {ticks} ticks");
    });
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

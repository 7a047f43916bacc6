use serde_json::json;

use super::{assert_sound, world};
use crate::simulation::Edit;
use crate::{Behaviours, Cause, MoveStatus, Organism, Point, Rect, Scenario, Simulation};

fn meadow() -> Simulation {
    Simulation::new(&Scenario::built_in("meadow").unwrap(), &Behaviours::new()).unwrap()
}

#[test]
fn a_new_wall_removes_plants_and_sets_animals_aside() {
    let mut world = meadow();
    world.apply(&Edit::add_wall(Rect::new(300.0, 0.0, 400.0, 900.0))).unwrap();
    assert_sound(&world);
    assert!(world.census("clover").unwrap().deaths(Cause::Removed) > 50);
    assert_eq!(world.census("rabbit").unwrap().population(), 70);
}

#[test]
fn routes_follow_walls_as_they_come_and_go() {
    let wall = json!({ "x": 200, "y": 0, "width": 10, "height": 200 });
    let mut world = world(&json!({
        "world": { "width": 400, "height": 200 }, "rules": { "life_cycle": false },
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller" } },
        "organisms": [{ "species": "walker", "at": [50, 100], "goal": [350, 100] }],
        "events": [{ "tick": 10, "add_wall": wall }, { "tick": 30, "remove_wall": { "x": 190, "y": 0, "width": 30, "height": 20 } }]
    }));
    let mut status_at = |tick| {
        (world.tick()..tick).for_each(|_| world.step());
        world.organisms().next().unwrap().vitals.feedback.movement
    };
    assert_eq!(
        [9, 10, 30, 250].map(&mut status_at),
        [MoveStatus::UnderWay, MoveStatus::Unreachable, MoveStatus::UnderWay, MoveStatus::Arrived]
    );
}

#[test]
fn living_animals_follow_a_change_to_their_species() {
    let mut world = meadow();
    world.apply(&Edit::set("species.fox.speed", "5")).unwrap();
    let fox = world.organisms().find(|organism| organism.species() == "fox").unwrap();
    assert_eq!(fox.speed(), 5.0);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut world = meadow();
    let before = world.digest();
    let in_a_rock = Edit::place("clover", Point::new(250.0, 180.0));
    for edit in [
        Edit::set("world.width", "99"),
        Edit::set("species.fox.count", "1"),
        Edit::set("species.fox.behaviour", "nobody"),
        in_a_rock,
        Edit::place("unicorn", Point::new(20.0, 20.0)),
        Edit::place("fox", Point::new(f64::NAN, 20.0)),
        Edit::remove_wall(Rect::new(0.0, 0.0, f64::INFINITY, 900.0)),
        Edit::add_wall(Rect::new(1e300, 0.0, 1e300, 9.0)),
        Edit::script("nobody.luau", "return function() end"),
        Edit::add_wall(Rect::default()),
    ] {
        assert!(world.apply(&edit).is_err(), "{edit:?}");
        assert_eq!((world.digest(), world.events()), (before, &[][..]));
    }
}

#[test]
fn an_edited_world_written_as_a_scenario_opens_with_its_walls_and_animals() {
    let mut world = meadow();
    (0..400).for_each(|_| world.step());
    world.apply(&Edit::add_wall(Rect::new(700.0, 700.0, 80.0, 20.0))).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.json");
    world.to_scenario().unwrap().write(&path).unwrap();
    let reopened = Simulation::new(&Scenario::load(&path).unwrap(), &Behaviours::new()).unwrap();
    assert_eq!(reopened.terrain().obstacles(), world.terrain().obstacles());
    for (name, census) in world.censuses() {
        assert_eq!(reopened.census(name).unwrap().population(), census.population(), "{name}");
    }
    for organism in world.organisms() {
        let is_it = |other: Organism| {
            other.species() == organism.species() && other.position().distance(organism.position()) < 30.0
        };
        assert!(reopened.organisms().any(is_it), "{organism:?}");
    }
}

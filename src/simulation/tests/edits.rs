use serde_json::json;

use super::{assert_valid, meadow, world};
use crate::Organism;
use crate::simulation::Edit;
use crate::{Behaviours, Cause, Event, MoveStatus, Point, Rect, Scenario, Simulation};

#[test]
fn a_new_wall_removes_plants_and_sets_animals_aside() {
    let mut world = meadow();
    world.apply(&Edit::add_wall(Rect::new(300.0, 0.0, 400.0, 900.0))).unwrap();
    assert_valid(&world);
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
        world.organisms().next().unwrap().movement()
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
    let in_a_rock = Edit::place("clover", Point::new(1160.0, 580.0));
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
    world.to_scenario().unwrap().0.write(&path).unwrap();
    let reopened = Simulation::new(&Scenario::load(&path).unwrap(), &Behaviours::new()).unwrap();
    let [walls, reopened_walls] = [&world, &reopened].map(|world| world.terrain().obstacles());
    assert!(walls.len() == reopened_walls.len() && walls.iter().all(|wall| reopened_walls.contains(wall)));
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

#[test]
fn a_running_world_written_as_a_scenario_goes_on_at_the_same_pace() {
    let mut world = meadow();
    (0..1500).for_each(|_| world.step());
    let (scenario, left_out) = world.to_scenario().unwrap();
    let mut reopened = Simulation::new(&scenario, &Behaviours::new()).unwrap();
    let ages = |world: &Simulation| {
        let mut ages: Vec<_> = world.organisms().map(|it| it.age()).collect();
        ages.sort_unstable();
        ages
    };
    assert_eq!(ages(&reopened), ages(&world));
    assert!(left_out.iter().all(|what| what.contains("memories")), "{left_out:?}");
    let [as_it_was, as_reopened] = [&mut world, &mut reopened].map(|world| {
        let turnover =
            |world: &Simulation| world.censuses().map(|(_, it)| it.births() + it.total_deaths()).sum::<u64>();
        let before = turnover(world);
        (0..10).for_each(|_| world.step());
        turnover(world) - before
    });
    assert!(as_reopened <= as_it_was + 5, "{as_reopened} births and deaths, against {as_it_was}");
}

#[test]
fn a_scenario_holds_traits_within_their_limits_and_names_the_memories_that_it_leaves_out() {
    let text = r#"{ "world": { "width": 99, "height": 99 },
        "species": { "vole": { "kind": "herbivore", "count": 3 } } }"#;
    let mut world = Simulation::new(&Scenario::from_json(text).unwrap(), &Behaviours::new()).unwrap();
    let voles = world.world.entities.ecs.query_mut::<(&mut crate::organism::Traits, &mut crate::organism::Memory)>();
    let (traits, memory) = voles.into_iter().next().unwrap();
    traits.speed += 1.0;
    memory.0.set("home", 1.0);
    let (scenario, left_out) = world.to_scenario().unwrap();
    assert_eq!(left_out, ["animals' memories (1)"]);
    let speeds = |world: &Simulation| world.organisms().map(|vole| vole.speed()).sum::<f64>();
    assert_eq!(speeds(&Simulation::new(&scenario, &Behaviours::new()).unwrap()), speeds(&world));

    let refusal = |key: &str, value: f64| {
        let changed = scenario.with("organisms.0.traits", serde_json::json!({ key: value }));
        changed.and_then(|it| Simulation::new(&it, &Behaviours::new())).unwrap_err().to_string()
    };
    assert!(refusal("sped", 1.0).contains("did you mean \"speed\""));
    assert!(refusal("radius", 900.0).contains("it can be at most") && refusal("sight", -1.0).contains("at least"));
}

#[test]
fn a_drought_goes_on_in_a_scenario_for_as_long_as_it_had_left() {
    let events = json!([{ "tick": 5, "drought": { "ticks": 20 } }, { "tick": 2, "drought": { "ticks": 9 } }]);
    let mut world = world(&json!({ "world": { "width": 99, "height": 99 }, "events": events }));
    (0..10).for_each(|_| world.step());
    let mut reopened = Simulation::new(&world.to_scenario().unwrap().0, &Behaviours::new()).unwrap();
    for tick in 10..30 {
        assert_eq!([world.weather(), reopened.weather()], [if tick < 24 { 0.0 } else { 1.0 }; 2], "after tick {tick}");
        world.step();
        reopened.step();
    }
}

pub(super) fn warnings(world: &Simulation) -> Vec<&str> {
    world
        .events()
        .iter()
        .filter_map(|event| if let Event::Warning { text } = event { Some(&**text) } else { None })
        .collect()
}

#[test]
fn a_trail_is_never_cut_or_dropped_in_silence() {
    let across = Rect::new(90.0, 0.0, 20.0, 60.0);
    let mut world = world(&json!({
        "world": { "width": 200, "height": 200 },
        "trails": { "nodes": { "den": [20, 20], "ford": [180, 20] }, "links": [{ "from": "den", "to": "ford" }] },
        "events": [{ "tick": 1, "add_wall": { "x": 90, "y": 0, "width": 20, "height": 60 } }]
    }));
    let refusal = |world: &mut Simulation, edit| world.apply(&edit).unwrap_err().to_string();
    assert!(refusal(&mut world, Edit::add_wall(across)).contains(r#"cut the trail from "den" to "ford""#));
    assert!(refusal(&mut world, Edit::add_wall(Rect::new(10.0, 10.0, 20.0, 20.0))).contains(r#"node "den""#));
    world.apply(&Edit::add_wall(Rect::new(40.0, 20.0, 20.0, 20.0))).expect("a wall may touch a trail");
    assert!(refusal(&mut world, Edit::add_wall(Rect::new(40.0, 0.0, 20.0, 20.0))).contains("cut the trail"));

    world.step();
    assert_eq!(warnings(&world), [r#"the new wall cuts the trail from "den" to "ford""#]);
    assert_eq!(world.to_scenario().unwrap().1, ["trail links that a wall cuts (1)"]);
    let mut trails = world.trails_spec().clone();
    trails.nodes.insert("hill".to_owned(), Point::new(20.0, 150.0));
    world.apply(&Edit::trails(trails.clone())).expect("the cut link is no reason to refuse another change");
    trails.nodes.insert("hill".to_owned(), across.centre());
    assert!(refusal(&mut world, Edit::trails(trails)).contains(r#"node "hill" would be in a wall"#));
}

#[test]
fn an_introduction_that_finds_too_little_room_says_so() {
    let mut world = world(&json!({
        "world": { "width": 12, "height": 12 }, "species": { "vole": { "kind": "herbivore" } },
        "events": [{ "tick": 1, "introduce": { "species": "vole", "count": 5 } }]
    }));
    world.step();
    assert_eq!(warnings(&world), [r#"only 1 of the 5 of "vole" found room"#]);
}

#[test]
fn a_new_event_for_a_tick_gone_by_is_refused_with_both_ticks() {
    let introduction = |tick| json!({ "tick": tick, "introduce": { "species": "vole", "count": 1 } });
    let mut world = world(&json!({
        "world": { "width": 99, "height": 99 }, "species": { "vole": { "kind": "herbivore" } }, "events": [introduction(5)]
    }));
    (0..20).for_each(|_| world.step());
    let drought = |ticks| json!([{ "tick": 5, "drought": { "ticks": ticks } }]);
    for events in [json!([introduction(20)]), json!([introduction(5), introduction(5)]), drought(16)] {
        let error = world.apply(&Edit::set("events", events)).unwrap_err().to_string();
        assert!(error.contains("has passed") && error.contains("at tick 20"), "{error}");
    }
    assert!(
        world.apply(&Edit::set("events.0.introduce.count", 2)).unwrap_err().to_string().contains("tick 5 has passed")
    );
    for events in [json!([introduction(21), introduction(5)]), drought(17), drought(3)] {
        world.apply(&Edit::set("events", events)).unwrap();
    }
}

#[test]
fn a_wall_is_kept_off_the_trails_as_they_now_lie() {
    let trails = json!({ "nodes": { "den": [20, 20], "ford": [180, 20] }, "links": [{ "from": "Den", "to": "ford" }] });
    let mut world = world(&json!({ "world": { "width": 200, "height": 200 }, "trails": trails }));
    let [over_the_old, over_the_new] =
        [Rect::new(90.0, 10.0, 9.0, 20.0), Rect::new(10.0, 90.0, 20.0, 9.0)].map(Edit::add_wall);
    assert!(world.apply(&over_the_old).is_err());
    let mut trails = world.trails_spec().clone();
    trails.nodes.insert("ford".to_owned(), Point::new(20.0, 180.0));
    world.apply(&Edit::trails(trails)).unwrap();
    for mut world in [super::resumed(&world), world] {
        assert!(world.apply(&over_the_new).is_err() && world.apply(&over_the_old).is_ok());
    }
}

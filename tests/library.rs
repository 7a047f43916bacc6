//! The library from another crate. None of this needs a default feature.

use std::collections::BTreeSet;
use std::path::Path;

use terrarium::{
    Behaviours, Cause, Edit, ErrorKind, Event, Filter, Id, Intent, Kind, Location, Point, Rect, Scenario, Senses,
    Simulation, Table, Terrain,
};

const WORLD: &str = r#"{
    "world": { "width": 500, "height": 400 },
    "rocks": { "count": 4 },
    "species": {
        "Red_Clover": { "kind": "plant", "count": 80 },
        "vole": { "kind": "herbivore", "count": 12, "behaviour": "gourmet", "mutation": 0.1, "params": { "dish": "red clover" } }
    }
}"#;

/// Eats the species that its params name, and remembers where.
fn gourmet(senses: &Senses, memory: &mut Table) -> Intent {
    let dish = Filter::Species(senses.params().text("dish").unwrap());
    let Some(plant) = senses.visible(dish).find(|plant| plant.energy() > 0.1) else { return Intent::new() };
    let meals = memory.table_mut("meals");
    if senses.can_reach(&plant) && !meals.list().any(|meal| meal.as_point() == Some(plant.position())) {
        meals.push(plant.position());
    }
    let intent = Intent::new().move_after(&plant);
    if senses.can_breed() { intent.breed() } else { intent.eat(&plant) }
}

fn behaviours() -> Behaviours {
    Behaviours::new().with("gourmet", gourmet)
}

fn after(ticks: u32, mut world: Simulation) -> Simulation {
    (0..ticks).for_each(|_| world.step());
    world
}

fn start(scenario: &Scenario) -> Simulation {
    Simulation::new(scenario, &behaviours()).unwrap()
}

#[test]
fn a_behaviour_of_ones_own_runs_saves_and_resumes() {
    let (halfway, folder) = (after(300, start(&Scenario::from_json(WORLD).unwrap())), tempfile::tempdir().unwrap());
    let path = folder.path().join("voles.save");
    halfway.save(&path).unwrap();
    assert!(Simulation::load(&path, &Behaviours::new()).unwrap_err().to_string().contains("gourmet"));

    let resumed = after(300, Simulation::load(&path, &behaviours()).unwrap());
    assert_eq!(resumed.digest(), after(300, halfway).digest());
    assert_eq!(resumed.faults(), [""; 0]);
    let (plants, voles): (Vec<_>, Vec<_>) = resumed.organisms().partition(|organism| organism.kind() == Kind::Plant);
    assert!(voles.iter().any(|vole| vole.memory().table("meals").is_some_and(|meals| meals.list().len() > 1)));
    assert!(voles.iter().any(|vole| vole.speed() != 2.0 && vole.sight() != 90.0), "children should vary");
    assert_eq!((plants[0].speed(), plants[0].memory()), (0.0, Table::new()));
    assert_eq!(resumed.organism(voles[0].id()).unwrap().position(), voles[0].position());
}

#[test]
fn events_alone_keep_a_games_own_list_of_the_living_right() {
    let mut world = start(&Scenario::from_json(WORLD).unwrap());
    let living =
        |world: &Simulation| world.organisms().map(|it| (it.id(), it.species().to_owned())).collect::<BTreeSet<_>>();
    let (mut known, mut seen) = (living(&world), [0; 4]);
    assert_eq!(world.events(), []);
    for tick in 0..400 {
        world.step();
        if tick == 200 {
            let wall = Rect::new(0.0, 0.0, 150.0, 150.0);
            let vole = world.organisms().find(|organism| organism.species() == "vole").unwrap().id();
            let edits = [
                Edit::remove(vole),
                Edit::add_wall(wall),
                Edit::remove_wall(wall),
                Edit::place("red clover", Point::new(9.0, 9.0)),
            ];
            edits.iter().for_each(|edit| world.apply(edit).unwrap());
        }
        for event in world.events().iter().cloned() {
            seen[match event {
                Event::Placed { id, species, .. } if known.insert((id, species.to_string())) => 0,
                Event::Born { id, species, parent, .. } if parent < id && known.insert((id, species.to_string())) => 1,
                Event::Died { id, species, cause, cause_name, .. } if known.remove(&(id, species.to_string())) => {
                    assert_eq!(&*cause_name, cause.name());
                    if cause == Cause::Removed { 2 } else { continue }
                }
                Event::TerrainChanged { area, .. } if area.width() == 150.0 => 3,
                other => panic!("{other:?}"),
            }] += 1;
        }
        assert_eq!(known, living(&world));
    }
    assert!(matches!(seen, [1, (10..), (2..), 2]), "{seen:?}");
}

#[test]
fn an_error_says_what_kind_it_is_and_where() {
    let folder = tempfile::tempdir().unwrap();
    let written = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let slip = written("slip.json", &WORLD.replace("\"count\": 12", "\"cuont\": 12"));
    let error = Scenario::load(&slip).unwrap_err();
    let Location { file, line, column, key, .. } = error.location();
    assert_eq!((error.kind(), file.as_ref()), (ErrorKind::Scenario, Some(&slip)));
    assert_eq!((*line, *column, key.as_deref()), (Some(6), Some(40), Some("species.vole.cuont")));

    let scenario = Scenario::from_json(WORLD).unwrap();
    let errors = [
        (ErrorKind::File, Scenario::load(folder.path().join("absent.json")).unwrap_err()),
        (ErrorKind::File, scenario.with("species.vole.behaviour", "absent.luau").unwrap_err()),
        (ErrorKind::Scenario, scenario.with("species.vole.speed", -1).unwrap_err()),
        (ErrorKind::TooNew, Scenario::from_json(r#"{ "version": 99 }"#).unwrap_err()),
        (
            ErrorKind::Damaged,
            Simulation::load(written("cut.save", "{\"terrarium_save\":1}"), &behaviours()).unwrap_err(),
        ),
        (ErrorKind::Refused, start(&scenario).apply(&Edit::place("vole", Point::ZERO)).unwrap_err()),
    ];
    errors.iter().for_each(|(kind, error)| assert_eq!(error.kind(), *kind, "{error}"));

    let script = written("broken.luau", "return function(me)\n  local = 1\nend");
    let error = Simulation::new(&scenario.with("species.vole.behaviour", script.display()).unwrap(), &behaviours())
        .unwrap_err();
    assert_eq!((error.kind(), error.location().key.as_deref()), (ErrorKind::Script, Some("species.vole.behaviour")));
    if cfg!(feature = "luau") {
        assert_eq!((error.location().file.as_deref(), error.location().line), (Some(Path::new(&script)), Some(2)));
    }
}

#[test]
fn a_behaviours_panic_reaches_the_hosts_own_hook() {
    static HEARD: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some("off my food") => HEARD.store(true, std::sync::atomic::Ordering::Relaxed),
        _ => usual(panic),
    }));
    let sulky = Behaviours::new().with("gourmet", |_: &Senses, _: &mut Table| -> Intent { panic!("off my food") });
    let world = after(1, Simulation::new(&Scenario::from_json(WORLD).unwrap(), &sulky).unwrap());
    assert!(HEARD.load(std::sync::atomic::Ordering::Relaxed));
    assert_eq!(world.faults(), ["gourmet: off my food"]);
    assert_eq!(world.events().iter().filter(|event| matches!(event, Event::Faulted { .. })).count(), 12);
}

#[test]
fn looking_for_an_unknown_species_is_a_fault() {
    let scenario = Scenario::from_json(WORLD).unwrap().with("species.vole.params.dish", "red_clovr").unwrap();
    let world = after(1, start(&scenario));
    assert_eq!(world.faults(), [r#"gourmet: unknown species "red_clovr"; did you mean "Red_Clover"?"#]);
}

#[test]
fn a_name_in_another_spelling_replaces_a_built_in_behaviour() {
    let behaviours = Behaviours::new().with("Grazer", |_: &Senses, _: &mut Table| Intent::fault("mine"));
    let world = after(1, Simulation::new(&Scenario::built_in("meadow").unwrap(), &behaviours).unwrap());
    assert_eq!(world.faults(), ["grazer: mine"]);
}

#[test]
fn a_body_kept_in_single_precision_gets_round_corners() {
    let single = |point: Point| Point::new(f64::from(point.x as f32), f64::from(point.y as f32));
    for (offset, radius) in [0.0, 3000.0, 90_000.0].into_iter().flat_map(|offset| [0.0, 0.2, 5.3].map(|r| (offset, r)))
    {
        let rocks = [[150.1, 150.7], [330.3, 120.9]].map(|[x, y]| Rect::new(offset + x, offset + y, 100.0, 100.0));
        let terrain = Terrain::new(1e5, 1e5, rocks).unwrap();
        let [from, goal] = [[100.0, 200.0], [480.0, 190.0]].map(|[x, y]| Point::new(offset + x, offset + y));
        let by_rule = |at| terrain.waypoint(at, goal, radius).unwrap();
        let by_planner = |at| terrain.shortest_path(at, goal, radius).unwrap()[1];
        for next in [&by_rule as &dyn Fn(Point) -> Point, &by_planner] {
            assert_eq!((0..300).fold(from, |at, _| single(at.towards(next(at), 3.0))), goal, "{offset}, {radius}");
        }
    }
}

#[test]
fn a_point_finds_its_way_but_not_between_obstacles_that_touch() {
    let (from, to) = (Point::new(100.0, 200.0), Point::new(300.0, 200.0));
    let upper = Rect::new(150.0, 0.0, 100.0, 200.0);
    let [shut, open] = [200.0, 150.0]
        .map(|height| Terrain::new(400.0, 400.0, [upper, Rect::new(150.0, 200.0, 100.0, height)]).unwrap());
    for radius in [0.0, 1e-9] {
        assert_eq!(shut.shortest_path(from, to, radius), None);
        assert_eq!(open.shortest_path(from, to, radius).map(|path| path.len()), Some(4));
        assert!(
            !open.can_walk_straight(from, to, radius) && open.can_walk_straight(from, Point::new(9.0, 9.0), radius)
        );
    }
}

#[test]
fn senseless_questions_get_no_answer() {
    let terrain = Terrain::new(400.0, 400.0, [Rect::new(150.0, 150.0, 100.0, 100.0)]).unwrap();
    let (here, nowhere) = (Point::new(20.0, 20.0), Point::new(f64::NAN, f64::INFINITY));
    for (to, radius) in [(here, -1.0), (here, f64::NAN), (here, f64::INFINITY), (here, 500.0), (nowhere, 5.0)] {
        assert_eq!(terrain.nearest_free(to, radius), None);
        assert_eq!(terrain.waypoint(here, to, radius), None);
        assert_eq!(terrain.shortest_path(here, to, radius), None);
        assert!(!terrain.can_walk_straight(here, to, radius));
    }
    assert!(!terrain.can_walk_straight(Point::new(-1e300, 200.0), Point::new(1e300, 200.0), 5.0));
}

/// So many think in more than one round.
#[test]
fn in_a_big_world_each_animal_takes_its_own_step() {
    let east_or_west = |id: Id| Point::new(if id.get().is_multiple_of(2) { 1.0 } else { -1.0 }, 0.0);
    let behaviours =
        Behaviours::new().with("own", move |me: &Senses, _: &mut Table| Intent::new().steer(east_or_west(me.id())));
    let json = r#"{ "world": { "width": 100000, "height": 100000 },
        "species": { "vole": { "kind": "herbivore", "behaviour": "own", "count": 140000 } } }"#;
    let mut world = Simulation::new(&Scenario::from_json(json).unwrap(), &behaviours).unwrap();
    let before: Vec<Point> = world.organisms().map(|vole| vole.position()).collect();
    world.step();
    let went_its_way = world
        .organisms()
        .zip(before)
        .filter(|(vole, from)| (vole.position() - *from).dot(east_or_west(vole.id())) > 0.0);
    assert!(went_its_way.count() > 139_300);
}

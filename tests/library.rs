//! The library from another crate. None of this needs a default feature.

use std::collections::BTreeSet;
use std::path::Path;

use terrarium::{
    Behaviours, Cause, Edit, ErrorKind, Event, Filter, Id, Intent, Kind, Location, Organism, Outcome, Point, Rect,
    Refusal, Scenario, Seen, Senses, Simulation, Table, Terrain, WorldAccess, WorldResult, WorldScript,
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

/// Ids 1 to 4 are a herb, two voles that touch, and a stoat. No animal acts unless it is given an intent.
const PEN: &str = r#"{
    "world": { "width": 200, "height": 100 },
    "obstacles": [{ "x": 150, "y": 0, "width": 10, "height": 40 }, { "x": 140, "y": 20, "width": 40, "height": 10 }],
    "fields": { "Wet_Mud": { "start": 2, "cell": 50 }, "scent": { "cell": 20 } },
    "species": {
        "herb": { "kind": "plant" },
        "stoat": { "kind": "carnivore", "behaviour": "idle", "strength": 1000,
            "genes": { "guile": { "start": [0.25, 0.25] } } },
        "vole": { "kind": "herbivore", "behaviour": "idle" }
    },
    "organisms": [
        { "species": "herb", "at": [20, 80] }, { "species": "vole", "at": [30, 30] },
        { "species": "vole", "at": [41, 30] }, { "species": "stoat", "at": [54, 30] }
    ]
}"#;

fn pen() -> (Simulation, [Id; 4]) {
    let idle = Behaviours::new().with("idle", |_: &Senses, _: &mut Table| Intent::new());
    let world = Simulation::new(&Scenario::from_json(PEN).unwrap(), &idle).unwrap();
    let all = ids(world.organisms()).try_into().unwrap();
    (world, all)
}

fn ids<'a>(organisms: impl Iterator<Item = Organism<'a>>) -> Vec<Id> {
    organisms.map(|it| it.id()).collect()
}

/// The intent that `act` makes of `target`, as `animal` sees it.
fn aimed(world: &Simulation, animal: Id, target: Id, act: fn(Intent, &Seen) -> Intent) -> Intent {
    world.with_senses(animal, |senses| act(Intent::new(), &senses.find(target).unwrap())).unwrap()
}

#[test]
fn an_animal_senses_its_way_and_its_neighbours() {
    let (world, [_, vole, _, stoat]) = pen();
    let sensed = world.with_senses(vole, |senses| {
        let route = senses.route(Point::new(60.0, 70.0)).unwrap();
        assert_eq!([route.length, route.ticks, route.cost], [50.0, 25.0, 25.0]);
        assert_eq!(senses.route(Point::new(f64::NAN, 0.0)), None);
        assert_eq!([-1.0, 1.0].map(|x| senses.ray(Point::new(x, 0.0))), [Some(25.0), None]);
        let survey = senses.survey(Filter::Animal, f64::INFINITY);
        assert_eq!((survey.count, survey.offset, survey.velocity), (2, Point::new(17.5, 0.0), Point::ZERO));
        assert_eq!(senses.survey(Filter::Animal, 11.0).count, 1);
        assert_eq!(senses.find(stoat).map(|it| [it.speed(), it.strength()]), Some([2.35, 1000.0]));
        (senses.heading(), senses.reach(), senses.bite())
    });
    assert_eq!(sensed, Some((world.organism(vole).unwrap().heading(), 3.0, 0.8)));
}

#[test]
fn columns_hold_the_living_in_order_of_id() {
    let (mut world, [herb, vole, other, stoat]) = pen();
    world.step_with([(vole, Intent::new().steer(Point::new(0.0, 1.0)).signal(7))]).unwrap();
    let (all, voles) = (world.columns(None).unwrap(), world.columns(Some("Vole")).unwrap());
    assert_eq!((all.ids(), voles.ids()), (vec![herb, vole, other, stoat], vec![vole, other]));
    for (name, values) in [
        ("species_index", [0.0, 2.0, 2.0, 1.0]),
        ("x", [20.0, 30.0, 41.0, 54.0]),
        ("y", [80.0, 32.0, 30.0, 30.0]),
        ("velocity.y", [0.0, 2.0, 0.0, 0.0]),
        ("radius", [6.0, 5.0, 5.0, 7.0]),
        ("signal", [0.0, 7.0, 0.0, 0.0]),
        ("traits.strength", [0.0, 2.0, 2.0, 1000.0]),
    ] {
        assert_eq!((all.column(name).unwrap(), voles.column(name).unwrap()), (values.into(), values[1..3].into()));
    }
    assert!(matches!(all.column("genes.guile").unwrap()[..], [none, _, _, 0.25] if none.is_nan()));
    assert!(all.names().iter().all(|name| all.column(name).is_ok()));
    assert!(voles.column("genes.guile").is_err() && world.columns(Some("yeti")).is_err());
}

#[test]
fn fields_are_read_by_name_and_row_by_row() {
    let (mut world, [_, vole, ..]) = pen();
    world.step_with([(vole, Intent::new().deposit("scent", 3.0))]).unwrap();
    assert_eq!(Vec::from_iter(world.fields().iter().map(|field| field.name())), ["Wet_Mud", "scent"]);
    assert_eq!(world.field("wet-mud").unwrap().values()[0], 2.0);
    let scent = world.field("scent").unwrap();
    assert_eq!((scent.cell_size(), scent.columns(), scent.values().len()), (20.0, 10, 50));
    assert_eq!((scent.values()[11], scent.values().iter().sum()), (3.0, 3.0));
    assert_eq!(world.field("smell").unwrap_err().kind(), ErrorKind::Refused);
}

#[test]
fn the_killed_become_carcasses_and_are_counted_by_cause() {
    let (mut world, [herb, vole, prey, stoat]) = pen();
    let (attack, chase) = (aimed(&world, stoat, prey, Intent::attack), aimed(&world, stoat, prey, Intent::move_after));
    world.step_with([(stoat, attack.clone())]).unwrap();
    assert_eq!([world.plants().count(), world.animals().count(), world.carcasses().count()], [1, 2, 1]);
    assert_eq!(ids(world.plants().chain(world.animals()).chain(world.carcasses())), [herb, vole, stoat, prey]);
    assert!(world.organism(prey).is_none() && world.with_senses(prey, |_| ()).is_none());
    assert!(world.step_with([(prey, Intent::new())]).is_err());

    // These intents name the living animal, not its carcass.
    world.step_with([(stoat, attack), (vole, chase)]).unwrap();
    let outcomes = [stoat, vole].map(|id| world.organism(id).unwrap().outcome());
    assert_eq!(outcomes, [Outcome::Refused(Refusal::OutOfReach), Outcome::Faulted]);

    world.step_with([(vole, Intent::new().die("fright"))]).unwrap();
    world.try_step().unwrap();
    let voles = world.census("vole").unwrap();
    let causes = [("starved", 0), ("old_age", 0), ("killed", 1), ("removed", 0), ("fright", 1)];
    assert_eq!((Vec::from_iter(voles.by_cause()), voles.organism_ticks()), (causes.into(), 2 + 1 + 1));
}

#[test]
fn an_intent_for_no_animal_or_a_second_for_one_changes_nothing() {
    let (mut world, [herb, vole, gone, _]) = pen();
    world.apply(&Edit::remove(gone)).unwrap();
    let before = world.digest();
    for wrong in [herb, gone, vole] {
        let error = world.step_with([vole, wrong].map(|id| (id, Intent::new()))).unwrap_err();
        assert_eq!((error.kind(), world.digest()), (ErrorKind::Refused, before));
    }
    assert!(world.with_senses(herb, |_| ()).is_none());
}

#[test]
fn an_intent_that_targets_its_own_animal_is_a_fault() {
    let (mut world, [_, vole, other, _]) = pen();
    for act in [Intent::attack, Intent::mate, Intent::move_after] {
        world.step_with([(vole, aimed(&world, other, vole, act))]).unwrap();
        assert_eq!(world.organism(vole).map(|it| (it.outcome(), it.health())), Some((Outcome::Faulted, 1.0)));
    }
}

#[test]
fn a_given_intent_can_be_kept_until_another_is_given() {
    let (mut world, [_, vole, ..]) = pen();
    world.step_with([(vole, Intent::new().steer(Point::new(0.0, 1.0)).keep(9, &[]))]).unwrap();
    world.step();
    world.step_with([(vole, Intent::new())]).unwrap();
    assert_eq!(after(3, world).organism(vole).unwrap().position(), Point::new(30.0, 34.0));
}

#[test]
fn giving_animals_their_own_behaviours_intents_gives_the_same_history() {
    fn forager(senses: &Senses, _: &mut Table) -> Intent {
        match senses.nearest(Filter::Food).filter(|food| food.energy() > 0.1) {
            _ if senses.can_breed() => Intent::new().breed(),
            Some(food) => Intent::new().move_after(&food).eat(&food),
            None => Intent::new().steer(Point::new(senses.random() - 0.5, senses.random() - 0.5)),
        }
    }
    let scenario = Scenario::from_json(WORLD).unwrap();
    let mut own = Simulation::new(&scenario, &Behaviours::new().with("gourmet", forager)).unwrap();
    let unused = Behaviours::new().with("gourmet", |_: &Senses, _: &mut Table| Intent::fault("called"));
    let mut driven = Simulation::new(&scenario, &unused).unwrap();
    for _ in 0..300 {
        let think = |id| (id, driven.with_senses(id, |senses| forager(senses, &mut Table::new())).unwrap());
        driven.step_with(Vec::from_iter(ids(driven.animals()).into_iter().map(think))).unwrap();
        own.step();
        assert_eq!((driven.digest(), driven.events()), (own.digest(), own.events()));
    }
    assert!(own.census("vole").unwrap().births() > 0);
}

#[test]
fn try_step_returns_the_failure_of_the_worlds_script() {
    struct Brittle;
    impl WorldScript for Brittle {
        fn step(&self, world: &mut WorldAccess) -> WorldResult {
            if world.tick() < 2 { Ok(()) } else { Err("snapped".into()) }
        }
    }
    let scenario = Scenario::from_json(WORLD).unwrap().with("script", "brittle").unwrap();
    let mut world = Simulation::new(&scenario, &behaviours().with_world_script("brittle", Brittle)).unwrap();
    world.try_step().unwrap();
    for _ in 0..2 {
        assert!(world.try_step().unwrap_err().to_string().contains("snapped") && world.tick() == 2);
    }
}

#[test]
fn edits_set_several_values_remove_one_obstacle_and_give_a_goal() {
    let (mut world, [herb, vole, ..]) = pen();
    let set = |speed: &str, sight: &str| Edit::set_all([("species.vole.speed", speed), ("species.vole.sight", sight)]);
    world.apply(&set("3", "50")).unwrap();
    assert!(world.apply(&set("4", "-1")).is_err());
    assert_eq!(world.organism(vole).map(|it| (it.speed(), it.sight())), Some((3.0, 50.0)));

    let upright = Edit::remove_obstacle(Rect::new(150.0, 0.0, 10.0, 40.0));
    world.apply(&upright).unwrap();
    assert_eq!(world.terrain().obstacles(), [Rect::new(140.0, 20.0, 40.0, 10.0)]);
    assert!(world.apply(&upright).is_err());

    let goal = Point::new(90.0, 70.0);
    world.apply(&Edit::goal(vole, goal)).unwrap();
    assert!(world.apply(&Edit::goal(herb, goal)).is_err());
    assert!(world.apply(&Edit::goal(vole, Point::new(f64::NAN, 0.0))).is_err());
    assert_eq!(world.organism(vole).unwrap().goal(), Some(goal));
    assert_eq!(world.with_senses(vole, |senses| senses.goal()), Some(Some(goal)));
}

#[test]
fn an_animal_that_a_wall_sets_aside_has_no_waypoint_in_it() {
    let (mut world, [_, vole, ..]) = pen();
    world.apply(&Edit::add_wall(Rect::new(26.0, 26.0, 8.0, 8.0))).unwrap();
    let vole = world.organism(vole).unwrap();
    assert!(vole.position() != Point::new(30.0, 30.0) && vole.waypoint().is_none());
}

#[test]
fn a_field_is_replaced_whole_or_not_at_all() {
    let (mut world, _) = pen();
    let cells = Vec::from_iter((0..50).map(|cell| f64::from(cell % 2 * u8::from(cell > 20))));
    world.apply(&Edit::set_field("scent", &cells)).unwrap();
    for bad in [&cells[1..], &[f64::NAN; 50]] {
        assert!(world.apply(&Edit::set_field("scent", bad)).is_err());
    }
    assert_eq!(world.field("scent").unwrap().values(), cells);
}

#[test]
fn a_world_in_bytes_goes_on_alike_and_a_new_seed_restarts_only_a_scenario() {
    let open = |seed: &str| Simulation::open("meadow", &[("seed".to_owned(), seed.to_owned())], &Behaviours::new());
    let world = after(10, open("3").unwrap());
    let resumed = Simulation::from_bytes(&world.to_bytes().unwrap(), &Behaviours::new()).unwrap();
    assert_eq!(after(10, resumed.clone()).digest(), after(10, world.clone()).digest());
    assert_eq!(world.reseeded(4).unwrap().digest(), open("4").unwrap().digest());
    let other = resumed.reseeded(4).unwrap();
    assert_eq!((other.tick(), other.scenario().seed()), (10, 4));
}

#[test]
fn given_actions_come_back_as_senses_and_one_that_is_not_finite_changes_nothing() {
    let (mut world, [herb, vole, ..]) = pen();
    assert!(world.step_with_actions([(vole, [f32::NAN; 7])], []).is_err());
    assert_eq!(world.tick(), 0);
    world.step_with_actions([(vole, [0.0, 0.0, 0.0, 0.0, 0.0, 0.25, -9.0])], []).unwrap();
    let senses = world.brain_senses(&[vole, herb]);
    assert_eq!((&senses[0].unwrap()[18..], senses[1]), (&[0.25, -1.0][..], None));
}

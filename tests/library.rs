//! The library from another crate. None of this needs a default feature.

use terrarium::{Behaviours, Filter, Intent, Kind, Point, Rect, Scenario, Senses, Simulation, Table, Terrain};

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

use super::*;
use crate::random::Random;
use crate::tooling::{Paint, ScenarioChange, Swath};
use crate::{Kind, Point};

pub(super) const ISLAND: &str = r#"{
  // My island
  "world": { "width": 400, "height": 300 }, "rocks": { "count": 3, "max_size": 40 },
  "ground": { "generate": { "scale": 150, "rivers": 0 } }, "fields": { "hay": {} },
  "species": {
    "clover": { "kind": "plant", "count": 30 }, // food
    "rabbit": { "kind": "herbivore", "count": 8 }
  }
}
"#;

pub(super) fn stroke(path: &[[f64; 2]], radius: f64, paint: Paint) -> Edit {
    Edit::brush(Swath { path: path.iter().map(|&point| point.into()).collect(), radius }, paint)
}

fn places(world: &Simulation, species: &str) -> Vec<Point> {
    world.organisms().filter(|it| it.species() == species).map(|it| it.position()).collect()
}

#[test]
fn any_strokes_outlast_a_restart_and_the_saved_scenario_starts_the_same() {
    for seed in 0..12 {
        let (mut rig, mut random) = (Rig::with(&[("world.json", ISLAND)]), Random::for_test(seed));
        for _ in 0..6 {
            let mut paints = [
                Paint::Ground("water".into()),
                Paint::Ground("sand".into()),
                Paint::Wall,
                Paint::NoWall,
                Paint::Field("hay".into(), 5.0),
                Paint::Scatter("rabbit".into()),
                Paint::Scatter("clover".into()),
                Paint::Clear(None),
            ];
            random.shuffle(&mut paints);
            let path = Vec::from_iter((0..3).map(|_| random.point_in(Rect::new(-20.0, 0.0, 440.0, 200.0)).into()));
            rig.ask(Request::Change("stroke".into(), vec![stroke(&path, 14.0, paints[0].clone())]));
            rig.ask(Request::Skip(7));
        }
        rig.notices.try_iter().for_each(drop);
        let built = rig.open.world().clone();
        rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document));
        assert!(!rig.get(Request::restart()).unsaved);
        let again = rig.open.world();
        for at in (0..500).map(|_| random.point_in(built.terrain().bounds())) {
            let land = |world: &Simulation| (world.ground_at(at).map(str::to_owned), world.terrain().fits(at, 0.0));
            assert_eq!(land(again), land(&built), "seed {seed}, {at:?}");
        }
        assert!(again.measures()["hay.sum"] >= built.measures()["hay.sum"], "a wall wipes only what lay under it then");
        let saved = Simulation::new(&Scenario::load(rig.path("world.json")).unwrap(), &Behaviours::new()).unwrap();
        assert_eq!(saved.digest(), again.digest(), "seed {seed}");
        assert!(["// My island", "// food"].iter().all(|comment| rig.text("world.json").contains(comment)));
    }
}

#[test]
fn the_scattered_start_where_they_were_put_and_cleared_ground_stays_clear() {
    let mut rig = field();
    rig.ask(Request::Seek(40));
    let before = places(rig.open.world(), "rabbit").len();
    rig.edit(stroke(&[[100.0, 150.0]], 100.0, Paint::Clear(Some("clover".into()))));
    rig.edit(stroke(&[[300.0, 50.0], [300.0, 250.0]], 30.0, Paint::Scatter("rabbit".into())));
    let scattered = places(rig.open.world(), "rabbit").split_off(before);
    assert!(scattered.len() > 2 && scattered.iter().all(|at| (at.x - 300.0).abs() < 35.0), "{scattered:?}");

    rig.ask(Request::Seek(90));
    rig.get(Request::restart());
    let (rabbits, clover) = (places(rig.open.world(), "rabbit"), places(rig.open.world(), "clover"));
    assert_eq!(rabbits.len(), 8 + scattered.len());
    assert!(scattered.iter().all(|at| rabbits.iter().any(|now| now.distance(*at) < 20.0)));
    assert!(clover.len() > 10 && clover.iter().all(|at| at.distance(Point::new(100.0, 150.0)) > 85.0));
}

#[test]
fn one_undo_takes_back_a_whole_stroke() {
    let mut rig = field();
    let before = rig.open.world().digest();
    assert!(rig.edit(stroke(&[[20.0, 20.0], [380.0, 280.0]], 8.0, Paint::Wall)).scene.terrain.obstacles().len() > 9);
    rig.get(Request::Undo);
    assert_eq!(rig.open.world().digest(), before);
}

#[test]
fn a_goal_is_walked_to_and_outlasts_a_restart() {
    let mut rig = Rig::with(&[("world.json", &FIELD.replace(": 8", r#": 2, "behaviour": "traveller""#))]);
    rig.edit(stroke(&[[200.0, 150.0]], 400.0, Paint::Clear(Some("clover".into()))));
    let (walker, goal) = (rig.open.frame().scene.animals[0], Point::new(200.0, 150.0));
    rig.edit(Edit::goal(walker.id, goal));
    for _ in 0..2 {
        rig.ask(Request::Seek(200));
        let rabbits = places(rig.open.world(), "rabbit");
        assert!(rabbits.len() == 2 && rabbits.contains(&goal), "{rabbits:?}");
        rig.get(Request::restart());
    }
}

#[test]
fn a_restart_can_be_undone_and_redone() {
    let mut rig = field();
    rig.ask(Request::Seek(30));
    rig.edit(wall());
    let added = rig.get(Request::Restart(ScenarioChange::Remove("clover".into())));
    let state = |frame: Frame| (frame.scene.tick, frame.scenario.species.len(), frame.scene.terrain.obstacles().len());
    assert_eq!(state(added), (0, 1, 1));
    let steps = [Request::Undo, Request::Undo, Request::Redo, Request::Redo].map(|request| state(rig.get(request)));
    assert_eq!(steps, [(30, 2, 1), (30, 2, 0), (30, 2, 1), (0, 1, 1)]);
}

#[test]
fn a_save_that_is_restarted_keeps_what_was_built_before_it() {
    let mut rig = Rig::with(&[("world.json", &FIELD.replace(": 8", ": 0"))]);
    rig.edit(wall());
    rig.edit(Edit::place("rabbit", Point::new(300.0, 200.0)));
    rig.get(Request::Save(rig.path("a.save")));
    rig.get(open(rig.path("a.save")));
    let scene = rig.get(Request::restart()).scene;
    assert_eq!((scene.terrain.obstacles().len(), scene.animals.len(), scene.plants.len()), (1, 1, 30));
}

#[test]
fn a_wall_changes_one_key_of_the_file() {
    let mut rig = Rig::with(&[("world.json", ISLAND)]);
    rig.edit(wall());
    rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document));
    let added = r#"  },
  "obstacles": [{"x": 50, "y": 50, "width": 100, "height": 10}]
}"#;
    assert_eq!(rig.text("world.json"), ISLAND.replace("  }\n}", added));
    assert!(!rig.open.reload_changed_files() && !rig.open.reload_changed_files(), "its own writing is no news");
}

#[test]
fn the_number_at_the_start_is_the_whole_number_after_the_brush_has_listed_some() {
    let mut rig = Rig::with(&[("world.json", &FIELD.replace(": 8", ": 70"))]);
    let at = rig.open.frame().scene.animals[0].position;
    let brushed = rig.edit(stroke(&[at.into()], 20.0, Paint::Clear(Some("rabbit".into()))));
    assert!(brushed.scene.animals.len() < 70);
    assert_eq!(brushed.document.starting_counts()[1] as usize, brushed.scene.animals.len());
    for number in [60, 90] {
        let start_with = ScenarioChange::StartWith { counts: vec![("rabbit".into(), number)], seed: None };
        assert_eq!(rig.get(Request::Restart(start_with)).scene.animals.len(), number as usize);
    }
}

#[test]
fn everyone_where_they_stand_keeps_evolved_traits() {
    let evolving = FIELD.replace(": 8", r#": 8, "mutation": 0.3, "breed_interval": 20"#).replace(": 30", ": 200");
    let mut rig = Rig::with(&[("world.json", &evolving)]);
    rig.ask(Request::Seek(400));
    rig.get(Request::SaveScenario(rig.path("now.json"), Contents::Everyone));
    let speeds = |world: &Simulation| {
        let mut speeds = Vec::from_iter(world.organisms().filter(|it| it.species() == "rabbit").map(|it| it.speed()));
        speeds.sort_by(f64::total_cmp);
        speeds
    };
    let evolved = speeds(rig.open.world());
    assert!(evolved.first() < evolved.last(), "{evolved:?}");
    let again = Simulation::new(&Scenario::load(rig.path("now.json")).unwrap(), &Behaviours::new()).unwrap();
    assert_eq!(speeds(&again), evolved);
}

#[test]
fn a_save_brings_back_its_charts_thinned_and_its_start() {
    let mut rig = field();
    rig.edit(Edit::place("rabbit", Point::new(300.0, 200.0)));
    let census = |frame: Frame| Vec::from_iter(frame.samples().iter().map(|it| (it.tick, it.censuses[0].population())));
    let watched = census(rig.ask(Request::Seek(2000)));
    rig.get(Request::Save(rig.path("a.save")));
    rig.get(Request::restart());
    let restarted = rig.open.world().digest();

    let reopened = census(rig.get(open(rig.path("a.save"))));
    assert!((200..=401).contains(&reopened.len()) && reopened.iter().all(|sample| watched.contains(sample)));
    assert_eq!([reopened.first(), reopened.last()], [watched.first(), watched.last()]);
    rig.get(Request::restart());
    assert_eq!(rig.open.world().digest(), restarted);

    let grown = rig.get(Request::Undo).scene.plants.len();
    let brushed = rig.edit(stroke(&[[200.0, 150.0]], 40.0, Paint::Clear(None))).document.starting_counts()[0];
    assert!(grown > 30 && (20..=30).contains(&brushed), "{brushed} at the start, of {grown}");
}

#[test]
fn a_world_that_is_shared_before_it_has_run_goes_on_as_its_link_does_and_any_other_says_that_it_differs() {
    let share = |rig: &mut Rig| {
        rig.ask(Request::Share);
        let shared = |notice| if let Notice::Shared(scenario, notes) = notice { Some((scenario, notes)) } else { None };
        let (scenario, notes) = rig.notices.try_iter().find_map(shared).unwrap();
        (Simulation::new(&scenario, &Behaviours::new()).unwrap().digest() == rig.open.world().digest(), notes.concat())
    };
    let mut rig = field();
    assert_eq!(share(&mut rig), (true, String::new()));
    rig.edit(stroke(&[[20.0, 20.0], [380.0, 280.0]], 20.0, Paint::Wall));
    assert!(matches!(share(&mut rig), (true, note) if note.contains("has been restarted")));
    rig.ask(Request::Seek(5));
    rig.edit(wall());
    assert!(matches!(share(&mut rig), (false, note) if note.contains("differs")));
}

#[test]
fn an_added_hunter_catches_prey_that_would_outrun_the_usual_one() {
    let mut rig =
        Rig::with(&[("world.json", &FIELD.replace(r#""count": 8"#, r#""count": 12, "speed": 3.5, "health": 300"#))]);
    let owl = new_species("owl", Kind::Carnivore, 2, &rig.open.frame());
    rig.edit(owl);
    rig.get(Request::Seek(1000));
    assert!(rig.open.world().census("rabbit").unwrap().deaths(Cause::Killed) >= 3);
}

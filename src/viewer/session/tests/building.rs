//! What is built outlasts a restart, a save and a crash.

use super::*;
use crate::geometry::Swath;
use crate::random::Random;
use crate::scenario::Remodel;
use crate::simulation::Paint;
use crate::{Kind, Point};

const ISLAND: &str = r#"{
  // My island
  "world": { "width": 400, "height": 300 }, "rocks": { "count": 3, "max_size": 40 },
  "ground": { "generate": { "scale": 150, "rivers": 0 } }, "fields": { "hay": {} },
  "species": {
    "clover": { "kind": "plant", "count": 30 }, // food
    "rabbit": { "kind": "herbivore", "count": 8 }
  }
}
"#;

fn stroke(path: &[[f64; 2]], radius: f64, paint: Paint) -> Edit {
    Edit::brush(Swath { path: path.iter().map(|&point| point.into()).collect(), radius }, paint)
}

fn places(world: &Simulation, species: &str) -> Vec<Point> {
    world.organisms().filter(|it| it.species() == species).map(|it| it.position()).collect()
}

#[test]
fn any_strokes_outlast_a_restart_and_the_saved_scenario_starts_the_same() {
    for seed in 0..12 {
        let (mut desk, mut random) = (Desk::with(&[("world.json", ISLAND)]), Random::for_test(seed));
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
            desk.ask(Request::Change("stroke".into(), vec![stroke(&path, 14.0, paints[0].clone())]));
            desk.ask(Request::Skip(7));
        }
        desk.notices.try_iter().for_each(drop);
        let built = desk.open.world().clone();
        desk.get(Request::SaveScenario(desk.path("world.json"), Contents::Blueprint));
        assert!(!desk.get(Request::restart()).unsaved);
        let again = desk.open.world();
        for at in (0..500).map(|_| random.point_in(built.terrain().bounds())) {
            let land = |world: &Simulation| (world.ground_at(at).map(str::to_owned), world.terrain().fits(at, 0.0));
            assert_eq!(land(again), land(&built), "seed {seed}, {at:?}");
        }
        assert!(again.measures()["hay.sum"] >= built.measures()["hay.sum"], "a wall wipes only what lay under it then");
        let saved = Simulation::new(&Scenario::load(desk.path("world.json")).unwrap(), &Behaviours::new()).unwrap();
        assert_eq!(saved.digest(), again.digest(), "seed {seed}");
        assert!(["// My island", "// food"].iter().all(|comment| desk.text("world.json").contains(comment)));
    }
}

#[test]
fn the_scattered_start_where_they_were_put_and_cleared_ground_stays_clear() {
    let mut desk = field();
    desk.ask(Request::Seek(40));
    let before = places(desk.open.world(), "rabbit").len();
    desk.edit(stroke(&[[100.0, 150.0]], 100.0, Paint::Clear(Some("clover".into()))));
    desk.edit(stroke(&[[300.0, 50.0], [300.0, 250.0]], 30.0, Paint::Scatter("rabbit".into())));
    let scattered = places(desk.open.world(), "rabbit").split_off(before);
    assert!(scattered.len() > 2 && scattered.iter().all(|at| (at.x - 300.0).abs() < 35.0), "{scattered:?}");

    desk.ask(Request::Seek(90));
    desk.get(Request::restart());
    let (rabbits, clover) = (places(desk.open.world(), "rabbit"), places(desk.open.world(), "clover"));
    assert_eq!(rabbits.len(), 8 + scattered.len());
    assert!(scattered.iter().all(|at| rabbits.iter().any(|now| now.distance(*at) < 20.0)));
    assert!(clover.len() > 10 && clover.iter().all(|at| at.distance(Point::new(100.0, 150.0)) > 85.0));
}

#[test]
fn one_undo_takes_back_a_whole_stroke() {
    let mut desk = field();
    let before = desk.open.world().digest();
    assert!(desk.edit(stroke(&[[20.0, 20.0], [380.0, 280.0]], 8.0, Paint::Wall)).scene.terrain.obstacles().len() > 9);
    desk.get(Request::Undo);
    assert_eq!(desk.open.world().digest(), before);
}

#[test]
fn a_goal_is_walked_to_and_outlasts_a_restart() {
    let mut desk = Desk::with(&[("world.json", &FIELD.replace(": 8", r#": 2, "behaviour": "traveller""#))]);
    desk.edit(stroke(&[[200.0, 150.0]], 400.0, Paint::Clear(Some("clover".into()))));
    let (walker, goal) = (desk.open.frame().scene.animals[0], Point::new(200.0, 150.0));
    desk.edit(Edit::goal(walker.id, "rabbit", walker.position, goal));
    for _ in 0..2 {
        desk.ask(Request::Seek(200));
        let rabbits = places(desk.open.world(), "rabbit");
        assert!(rabbits.len() == 2 && rabbits.contains(&goal), "{rabbits:?}");
        desk.get(Request::restart());
    }
}

#[test]
fn a_new_species_and_any_other_restart_can_be_undone_and_redone() {
    let mut desk = field();
    desk.ask(Request::Seek(30));
    desk.edit(wall());
    let added = desk.get(Request::Restart(Remodel::AddSpecies { name: "owl".into(), kind: Kind::Carnivore, count: 2 }));
    let state = |frame: Frame| (frame.scene.tick, frame.scenario.species.len(), frame.scene.terrain.obstacles().len());
    assert_eq!(state(added), (0, 3, 1));
    let steps = [Request::Undo, Request::Undo, Request::Redo, Request::Redo].map(|request| state(desk.get(request)));
    assert_eq!(steps, [(30, 2, 1), (30, 2, 0), (30, 2, 1), (0, 3, 1)]);
}

#[test]
fn a_save_that_is_restarted_keeps_what_was_built_before_it() {
    let mut desk = Desk::with(&[("world.json", &FIELD.replace(": 8", ": 0"))]);
    desk.edit(wall());
    desk.edit(Edit::place("rabbit", Point::new(300.0, 200.0)));
    desk.get(Request::Save(desk.path("a.save")));
    desk.get(Request::Open(Origin { name: desk.path("a.save"), settings: Vec::new() }));
    let scene = desk.get(Request::restart()).scene;
    assert_eq!((scene.terrain.obstacles().len(), scene.animals.len(), scene.plants.len()), (1, 1, 30));
}

#[test]
fn a_wall_changes_one_key_of_the_file() {
    let mut desk = Desk::with(&[("world.json", ISLAND)]);
    desk.edit(wall());
    desk.get(Request::SaveScenario(desk.path("world.json"), Contents::Blueprint));
    let added = r#"  },
  "obstacles": [{"x": 50, "y": 50, "width": 100, "height": 10}]
}"#;
    assert_eq!(desk.text("world.json"), ISLAND.replace("  }\n}", added));
    assert!(!desk.open.follow_files() && !desk.open.follow_files(), "its own writing is no news");
}

#[test]
fn unsaved_work_is_offered_back_only_after_a_crash() {
    let mut desk = field();
    let shelf = Shelf::in_folder(desk.path("shelf"));
    desk.edit(wall());
    desk.get(Request::Drafts([("a.luau".to_owned(), "half a th".to_owned())].into()));
    desk.open.keep_unsaved();
    assert!(shelf.abandoned().is_none(), "its window is still open");
    drop(desk.open);

    let mut next = field();
    let frame = next.ask(Request::Recover(shelf.abandoned().unwrap()));
    assert_eq!((frame.scene.terrain.obstacles().len(), frame.unsaved), (1, true));
    assert!(next.notices.try_iter().any(|notice| format!("{notice:?}").contains("half a th")));
    next.get(Request::Close);
    next.open.keep_unsaved();
    drop(next.open);
    assert!(shelf.abandoned().is_none());
}

#[test]
fn the_first_format_of_unsaved_work_still_opens() {
    let mut desk = field();
    fs::create_dir(desk.path("shelf")).unwrap();
    fs::write(desk.path("shelf/1.json"), include_str!("../../../../tests/fixtures/v1-unsaved.json")).unwrap();
    let frame = desk.get(Request::Recover(Shelf::in_folder(desk.path("shelf")).abandoned().unwrap()));
    assert_eq!((frame.scenario.name(), frame.scene.animals.len(), frame.files.texts.len()), ("Pen", 3, 1));
}

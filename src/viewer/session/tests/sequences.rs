//! Whatever the user does, the document is one that starts, keeps and saves.

use super::building::{ISLAND, stroke};
use super::keeping::reopened;
use super::*;

use crate::random::Random;
use crate::tooling::{Paint, ScenarioChange};

const SEEDS: u64 = 24;
const STEPS: usize = 14;

fn one_of<Item: Clone>(random: &mut Random, items: &[Item]) -> Item {
    let mut items = items.to_vec();
    random.shuffle(&mut items);
    items.swap_remove(0)
}

fn behaviour(prey: &str) -> String {
    format!("return function(me) me.memory.food = '{prey}' me:steer(point(1, me.id % 3 - 1)) end")
}

/// It may well be refused.
fn any_request(random: &mut Random, frame: &Frame, nth: usize) -> Request {
    let names = Vec::from_iter(frame.document.spec.species.keys().cloned().chain(["no one".to_owned()]));
    let (name, new) = (one_of(random, &names), format!("kind {nth}"));
    let [at, to] = [(); 2].map(|()| random.point_in(Rect::new(0.0, 0.0, 400.0, 300.0)));
    let size = one_of(random, &[3.0, 16.0, 40.0, 250.0]);
    let brush = |paint| stroke(&[at.into(), to.into()], size, paint);
    let set = |key: &str, value: f64| Edit::set(&format!("species.{name}.{key}"), value);
    let mut edits = vec![
        brush(Paint::Ground("water".into())),
        brush(Paint::Ground("grass".into())),
        brush(Paint::Wall),
        brush(Paint::NoWall),
        brush(Paint::Field("hay".into(), 5.0)),
        stroke(&[at.into()], 30.0, Paint::Scatter(name.clone())),
        brush(Paint::Clear(one_of(random, &[None, Some(name.clone())]))),
        Edit::add_wall(Rect::around(at, size)),
        Edit::place(&name, at),
        set("radius", size.min(30.0)),
        set("speed", size / 10.0),
        set("pace.water", one_of(random, &[0.0, 0.6])),
    ];
    edits.extend(frame.scene.terrain.obstacles().first().map(|rock| Edit::remove_obstacle(*rock)));
    if !frame.scene.animals.is_empty() {
        let animal = one_of(random, &frame.scene.animals);
        edits.extend([Edit::remove(animal.id), Edit::goal(animal.id, to)]);
    }
    let mut arrivals = vec![new_species(&new, one_of(random, &[Kind::Plant, Kind::Carnivore]), 4, frame)];
    let copies = (0..frame.scenario.species.len()).map(|index| Creature::copy_of(&frame.scenario, index).unwrap());
    arrivals.extend(copies.map(|copy| Edit::release(&copy, 3, (size > 20.0).then_some(Rect::around(at, size)))));
    let arrival = Request::Change("release".into(), vec![one_of(random, &arrivals)]);
    let changes = [
        ScenarioChange::Set(Vec::new()),
        ScenarioChange::StartWith { counts: vec![(name.clone(), size as u32)], seed: Some(nth as u64) },
        ScenarioChange::RenameSpecies { from: name.clone(), to: new, in_mentions: true },
        ScenarioChange::Remove(name.clone()),
    ];
    let script = match frame.document.files.texts.iter().next_back() {
        Some((file, base)) if !nth.is_multiple_of(3) => {
            Request::Apply { name: file.clone(), text: behaviour(&name).into(), base: base.clone() }
        }
        _ => Request::NewScript(Some(name.clone()), behaviour("clover").into()),
    };
    let [edit, other, third] = [(); 3].map(|()| Request::Change("edit".into(), vec![one_of(random, &edits)]));
    let (restart, skip) = (Request::Restart(one_of(random, &changes)), Request::Skip(one_of(random, &[-9, 4, 15])));
    one_of(random, &[edit, other, third, arrival, restart, script, skip, Request::Undo, Request::Redo])
}

#[test]
fn after_any_edits_undos_and_restarts_kept_work_reopens_and_saves_as_the_world_that_restart_gives() {
    for seed in 0..SEEDS {
        let mut random = Random::for_test(seed);
        let mut rig = Rig::with(&[("world.json", one_of(&mut random, &[FIELD, ISLAND]))]);
        let (first, mut frame, mut asked) = (rig.open.world().digest(), rig.open.frame(), Vec::new());
        for nth in 0..STEPS {
            asked.push(any_request(&mut random, &frame, nth));
            frame = rig.ask(asked[nth].clone());
        }
        let case = format!("seed {seed}: {asked:?}");

        rig.keep(&mut rig.autosave(), [("a.luau".to_owned(), String::new())].into());
        let mut next = reopened(&rig.kept()[0]);
        next.ask(Request::SaveScenario(next.path("saved.json"), Contents::Document));
        let saved = Scenario::load(next.path("saved.json")).and_then(|it| Simulation::new(&it, &Behaviours::new()));
        rig.ask(Request::restart());
        let mut worlds = [rig.open.world().clone(), next.open.world().clone(), saved.expect(&case)];
        (0..5).for_each(|_| worlds.iter_mut().for_each(Simulation::step));
        let [restarted, others @ ..] = worlds.map(|world| world.digest());
        assert_eq!(others, [restarted; 2], "{case}");

        while rig.ask(Request::Undo).can_undo {}
        assert!(!rig.ask(Request::Seek(0)).unsaved, "{case}");
        assert_eq!(rig.open.world().digest(), first, "{case}");
    }
}

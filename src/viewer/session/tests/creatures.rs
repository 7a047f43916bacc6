//! Releasing creatures into an open world, and debugging minds.

use super::*;
use crate::tooling::Evaluation;

/// Its name sorts first, so every host's index moves.
fn ants() -> Creature {
    let home = Simulation::new(&Scenario::built_in("origins").unwrap(), &Behaviours::new()).unwrap();
    Creature::of_species(&home, "rabbit").unwrap().renamed("ant").unwrap()
}

#[test]
fn a_release_keeps_the_tick_and_can_be_rewound_undone_saved_and_restarted() {
    let mut rig = field();
    let before = rig.ask(Request::Seek(40));
    let (unreleased, area) = (rig.open.world().digest(), Rect::new(100.0, 100.0, 150.0, 150.0));
    let released = rig.edit(Edit::release(&ants(), 6, Some(area)));
    assert_eq!((released.scene.tick, released.scene.animals.len()), (40, before.scene.animals.len() + 6));
    assert!(rig.open.world().animals().filter(|it| it.species() == "ant").all(|it| area.admits(it.position())));

    let ant = released.scene.animals.last().unwrap().id;
    rig.ask(Request::Select(Some(ant)));
    let (later, digest) = (rig.ask(Request::Seek(80)), rig.open.world().digest());
    let rabbits = |frame: &Frame| Vec::from_iter(frame.samples().iter().map(|sample| sample.value("rabbit")));
    assert_eq!(rabbits(&later)[..10], rabbits(&before)[..10]);
    rig.get(Request::Save(rig.path("both.save")));

    let rewound = rig.ask(Request::Seek(10));
    assert_eq!((rewound.scenario.species.len(), rewound.selected.is_none()), (2, true));
    rig.ask(Request::Seek(80));
    assert_eq!(rig.open.world().digest(), digest);
    rig.get(Request::Undo);
    assert_eq!(rig.open.world().digest(), unreleased);

    let resumed = rig.get(open(rig.path("both.save")));
    assert_eq!((rig.open.world().digest(), &rabbits(&resumed)[..10]), (digest, &rabbits(&before)[..10]));
    assert_eq!(rig.get(Request::restart()).now.value("ant"), Some(6.0));
}

#[test]
fn a_release_with_no_room_or_a_damaged_file_leaves_the_world_as_it_was() {
    let mut rig = Rig::with(&[("world.json", FIELD), ("cut.creature.json", &ants().to_json()[..900])]);
    rig.edit(Edit::add_wall(Rect::new(0.0, 0.0, 100.0, 100.0)));
    let digest = rig.open.world().digest();
    rig.ask(Request::Change("release".into(), vec![Edit::release(&ants(), 5, Some(Rect::new(9.0, 9.0, 50.0, 50.0)))]));
    assert!(rig.told().contains("no free ground there"));
    rig.ask(Request::Receive(rig.path("cut.creature.json")));
    assert!(rig.told().contains("cut.creature.json:"));
    assert_eq!(rig.open.world().digest(), digest);

    rig.ask(Request::Change(
        "Released".into(),
        vec![Edit::release(&ants(), 90, Some(Rect::new(200.0, 9.0, 20.0, 20.0)))],
    ));
    assert!(rig.told().contains("Released, but only"));
}

#[test]
fn the_prompt_runs_as_an_animal_or_as_the_world_and_changes_nothing() {
    let script = "local LIMIT = 7\nreturn function(me)\n\tme.memory.turns = (me.memory.turns or 0) + 1\nend";
    let world = FIELD.replace(r#""count": 8"#, r#""count": 8, "behaviour": "mind.luau""#);
    let mut rig = Rig::with(&[("world.json", &world), ("mind.luau", script)]);
    let (rabbit, digest) = (rig.ask(Request::Seek(3)).scene.animals[0].id, rig.open.world().digest());
    let evaluate = |animal, code: &str| {
        let Evaluation { printed, failure } = rig.open.world().evaluate(animal, code);
        Vec::from_iter(printed.into_iter().chain(failure.map(|cause| format!("failed: {cause}")))).join("|")
    };
    assert_eq!(evaluate(Some(rabbit), "me.memory.turns + LIMIT, me.species"), "10 rabbit");
    assert_eq!(evaluate(Some(rabbit), "me.memory.turns = 0 print(me.memory.turns) me:die('x')"), "0");
    assert_eq!(evaluate(Some(rabbit), "print(1) error('no')"), "1|failed: no");
    assert!(evaluate(Some(rabbit), "while true do end").contains("budget"));
    assert!(evaluate(Some(rabbit), "1 +").starts_with("failed: Expected"));
    let cull = "for _, one in world:organisms('rabbit') do world:remove(one) end print(#world:organisms('rabbit'))";
    assert_eq!([evaluate(None, cull), evaluate(None, "#world:organisms('rabbit')")], ["0", "8"]);
    assert_eq!(rig.open.world().digest(), digest);
}

#[test]
fn the_world_can_be_given_a_script_as_it_runs() {
    let mut rig = field();
    rig.ask(Request::Seek(299));
    rig.get(Request::NewScript(None, crate::tooling::starter_scripts::world_template().into()));
    let frame = rig.get(Request::Seek(301));
    assert!(frame.log.console.lines[""][0].text.starts_with("There are now") && rig.path("world.luau").is_file());
    assert!(rig.get(Request::restart()).log.console.lines[""][0].text.starts_with("The world begins"));
}

#[cfg(feature = "luau")]
#[test]
fn a_species_from_a_script_follows_its_points_and_keeps_its_source_when_another_is_renamed() {
    let script = |points: u32| {
        format!("return {{ diet = 'herbivore', points = {{ speed = {points} }}, think = function() end }}")
    };
    let world = r#"{ "world": { "width": 300, "height": 300 },
        "species": { "clover": { "kind": "plant" }, "hare": { "from": "hare.luau", "count": 1 } } }"#;
    let mut rig = Rig::with(&[("world.json", world), ("hare.luau", &script(100))]);
    rig.rewrite("hare.luau", &script(50));
    assert_eq!(rig.open.world().animals().next().unwrap().speed(), 2.4);

    let rename =
        crate::tooling::ScenarioChange::RenameSpecies { from: "clover".into(), to: "grass".into(), in_mentions: true };
    let renamed = rename.apply_to(rig.open.world().scenario()).unwrap();
    assert_eq!(renamed.written_spec()["species"]["hare"], serde_json::json!({ "from": "hare.luau", "count": 1 }));
}

#[test]
fn a_second_release_has_its_own_script_after_the_first_was_edited_and_renamed() {
    let (sent, edited) = ("return function(me) end", "return function(me) me:steer(1, 0) end");
    let newt = serde_json::json!({ "terrarium_creature": 1, "name": "newt",
        "species": { "kind": "herbivore", "behaviour": "newt.luau" }, "files": { "newt.luau": sent } });
    let newt = Creature::from_json(&newt.to_string()).unwrap();
    let (mut world, first) = Scenario::from_json(FIELD).unwrap().with_creature(&newt, 1).unwrap();
    world.files.texts.insert(world.species[first].behaviour.clone(), edited.into());
    let rename =
        crate::tooling::ScenarioChange::RenameSpecies { from: "newt".into(), to: "mine".into(), in_mentions: true };
    let (world, _) = rename.apply_to(&world).unwrap().with_creature(&newt, 1).unwrap();
    let script = |name: &str| &*world.files.texts[&world.species.iter().find(|it| it.name == name).unwrap().behaviour];
    assert_eq!([script("mine"), script("newt")], [edited, sent]);
}

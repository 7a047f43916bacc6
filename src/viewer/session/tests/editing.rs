use super::*;
use crate::tooling::ScenarioChange;

fn rig_with(script: &str) -> Rig {
    Rig::with(&[("world.json", &FIELD.replace(": 8", r#": 2, "behaviour": "mark.luau""#)), ("mark.luau", script)])
}

fn apply(rig: &mut Rig, name: &str, text: &str, base: &str) -> Applied {
    rig.ask(Request::Apply { name: name.into(), text: text.into(), base: base.into() });
    let outcome = |notice| if let Notice::Script(_, applied) = notice { Some(applied) } else { None };
    rig.notices.try_iter().find_map(outcome).unwrap()
}

#[test]
fn an_applied_script_reaches_the_living_and_its_file_unless_it_is_broken_or_the_file_has_changed() {
    let mut rig = rig_with(&marking("a"));
    assert!(matches!(apply(&mut rig, "mark.luau", &marking("b"), &marking("a")), Applied::Taken(_)));
    assert_eq!((mark_at(&mut rig, 1), rig.text("mark.luau")), ("b".into(), marking("b")));
    assert!(!rig.open.frame().unsaved);

    let broken = apply(&mut rig, "mark.luau", "\nreturn +", &marking("b"));
    assert!(matches!(&broken, Applied::Rejected(error) if error.location().line == Some(2)), "{broken:?}");
    assert_eq!(rig.text("mark.luau"), marking("b"));

    fs::write(rig.path("mark.luau"), "theirs").unwrap();
    let outcome = apply(&mut rig, "mark.luau", &marking("c"), &marking("b"));
    assert!(matches!(&outcome, Applied::Conflict(theirs) if &**theirs == "theirs"), "{outcome:?}");
    assert_eq!((mark_at(&mut rig, 2), rig.text("mark.luau")), ("b".into(), "theirs".into()));
}

#[test]
fn a_new_script_takes_a_free_name_beside_the_scenario() {
    let mut rig = Rig::with(&[("world.json", FIELD), ("rabbit.luau", "mine")]);
    rig.get(Request::NewScript(Some("rabbit".into()), marking("a").into()));
    assert_eq!(["rabbit.luau", "rabbit-2.luau"].map(|name| rig.text(name)), ["mine".into(), marking("a")]);
    rig.rewrite("rabbit-2.luau", &marking("b"));
    rig.get(Request::restart());
    assert_eq!(mark_at(&mut rig, 1), "b");
}

#[test]
fn a_world_with_no_file_holds_its_script_until_it_is_saved_and_then_writes_there() {
    let mut rig = field();
    rig.get(Request::Begin(Box::new(Scenario::from_json(FIELD).unwrap()), "new".into()));
    rig.get(Request::NewScript(Some("rabbit".into()), marking("a").into()));
    apply(&mut rig, "rabbit.luau", &marking("b"), &marking("a"));
    assert!(rig.open.frame().unsaved && !std::path::Path::new("rabbit.luau").exists());

    fs::write(rig.path("rabbit.luau"), "another's").unwrap();
    rig.get(Request::SaveScenario(rig.path("new.json"), Contents::Document));
    apply(&mut rig, "rabbit.luau", &marking("c"), &marking("b"));
    assert_eq!(["rabbit.luau", "rabbit-2.luau"].map(|name| rig.text(name)), ["another's".into(), marking("c")]);
    assert!(!rig.open.frame().unsaved && rig.text("new.json").contains("rabbit-2.luau"));
}

#[test]
fn undo_takes_back_an_applied_script_and_its_file_and_says_so() {
    let mut rig = rig_with(&marking("a"));
    rig.ask(Request::Seek(3));
    apply(&mut rig, "mark.luau", &marking("b"), &marking("a"));
    rig.get(Request::restart());
    for (request, mark, told) in [
        (Request::Undo, "b", "Undid: Restarted"),
        (Request::Undo, "a", "Undid: Applied mark.luau"),
        (Request::Redo, "b", "Redid: Applied mark.luau"),
    ] {
        let frame = rig.ask(request);
        assert!(rig.told().contains(told) && !frame.unsaved, "{told}");
        assert_eq!([&*frame.document.files.texts["mark.luau"], &rig.text("mark.luau")], [&marking(mark); 2]);
        assert_eq!(mark_at(&mut rig, 5), mark);
    }
}

#[test]
fn undo_takes_back_a_new_script_whole() {
    let mut rig = field();
    rig.get(Request::NewScript(Some("rabbit".into()), marking("a").into()));
    apply(&mut rig, "rabbit.luau", &marking("b"), &marking("a"));
    assert_eq!(rig.get(Request::Undo).document.users_of("rabbit.luau"), ["rabbit"]);
    assert_eq!(mark_at(&mut rig, 1), "a");
    let frame = rig.get(Request::Undo);
    assert!(frame.document.files.texts.is_empty() && !frame.scenario.species[1].is_scripted() && !frame.can_undo);
}

#[test]
fn what_another_editor_wrote_outlasts_an_undo_and_a_save() {
    let mut rig = rig_with(&marking("a"));
    rig.rewrite("mark.luau", &marking("theirs"));
    assert!(rig.get(Request::Undo).unsaved);
    assert_eq!(mark_at(&mut rig, 1), "a");
    rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document));
    assert_eq!(["mark.luau", "mark-2.luau"].map(|name| rig.text(name)), ["theirs", "a"].map(marking));
}

#[test]
fn a_rename_reaches_scripts_in_the_same_step_and_their_files_when_it_is_saved() {
    let mut rig = rig_with(&marking("clover"));
    let rename = ScenarioChange::RenameSpecies { from: "clover".into(), to: "kale".into(), in_mentions: true };
    rig.get(Request::Restart(rename));
    assert_eq!((mark_at(&mut rig, 1), rig.text("mark.luau")), ("kale".into(), marking("clover")));
    assert!(!rig.get(Request::Undo).unsaved);
    assert_eq!(mark_at(&mut rig, 1), "clover");
    rig.get(Request::Redo);
    assert!(!rig.get(Request::Save(rig.path("a.save"))).unsaved);
    assert!(!rig.get(Request::SaveScenario(rig.path("world.json"), Contents::Document)).unsaved);
    assert!(rig.text("mark.luau") == marking("kale") && rig.text("world.json").contains("\"mark.luau"));
}

#[test]
fn a_copied_species_has_a_script_of_its_own() {
    let mut rig = rig_with(&marking("a"));
    let copy = Creature::copy_of(&rig.open.frame().scenario, rig.open.frame().scene.animals[0].species).unwrap();
    let frame = rig.edit(Edit::release(&copy.renamed("hare").unwrap(), 1, None));
    let hare = frame.scenario.species.iter().find(|species| species.name == "hare").unwrap();
    apply(&mut rig, &hare.behaviour, &marking("b"), &marking("a"));
    rig.ask(Request::Seek(1));
    let marks = ["rabbit", "hare"].map(|species| {
        let one = rig.open.world().organisms().find(|it| it.species() == species).unwrap();
        one.memory().text("mark").unwrap().to_owned()
    });
    assert_eq!((marks, rig.text("mark.luau")), (["a".into(), "b".into()], marking("a")));
    assert_eq!(
        rig.edit(Edit::set("species.hare.behaviour", "mark.luau")).document.users_of("mark.luau"),
        ["hare", "rabbit"]
    );
}

#[test]
fn a_script_on_trial_restarts_with_the_body_that_it_now_declares() {
    let entrant =
        |speed: u32| format!("return {{ diet = 'herbivore', points = {{ speed = {speed} }}, think = function() end }}");
    let mut rig = Rig::with(&[("world.json", FIELD), ("runner.luau", &entrant(10))]);
    let origin = Origin { name: rig.path("runner.luau"), settings: Vec::new() };
    rig.get(Request::Open(origin.clone()));
    let slow = rig.open.world().digest();
    assert!(!rig.rewrite("runner.luau", &entrant(90)).unsaved);
    rig.get(Request::restart());
    let restarted = rig.open.world().digest();
    rig.get(Request::Open(origin));
    assert!(restarted == rig.open.world().digest() && restarted != slow);
}

#[test]
fn the_console_has_everyones_lines_and_counts_faults_and_the_world_can_pause_at_the_first() {
    let script = "return function(me) print('at', me.tick)\nif me.tick >= 5 then error('oops ' .. me.tick) end end";
    let mut rig = rig_with(script);
    rig.ask(Request::PauseAtFault(true));
    assert_eq!(rig.ask(Request::Seek(20)).scene.tick, 6);
    let console = rig.ask(Request::Seek(20)).log.console;
    let [fault] = &console.faults[..] else { panic!("{:?}", console.faults) };
    assert_eq!((fault.place(), fault.count, fault.cause()), (Some(("mark.luau", 2)), 30, "oops 5"));
    assert_eq!((console.lines["rabbit"].len(), console.lines["rabbit"][2].text.as_str()), (40, "at 1"));

    apply(&mut rig, "mark.luau", &marking("a"), script);
    assert!(rig.open.frame().log.console.faults.is_empty());
}

#[test]
fn the_inspector_is_told_a_scripts_steps_and_a_built_in_behaviours_reason() {
    let dry_run = |mut rig: Rig| {
        let rabbit = rig.open.frame().scene.animals[0].id;
        rig.ask(Request::Select(Some(rabbit))).selected.unwrap().inspection.animal.unwrap()
    };
    let steps = dry_run(rig_with("return function(me) for n = 1, 500 do me.memory.n = n end end")).script_steps;
    assert!(steps.is_some_and(|steps| (500..1100).contains(&steps)), "{steps:?}");
    assert_eq!(dry_run(rig_with("return function(me) while true do end end")).script_steps, Some(100_000));
    let grazing = dry_run(field());
    assert!(grazing.script_steps.is_none() && grazing.reason.starts_with("It is"), "{grazing:?}");
}

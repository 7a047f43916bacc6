//! Scripts from the editor, and what helps to debug them.

use super::*;
use crate::tooling::ScenarioChange;

fn marking(mark: &str) -> String {
    format!("return function(me) me.memory.mark = '{mark}' end")
}

fn desk_with(script: &str) -> Desk {
    Desk::with(&[("world.json", &FIELD.replace(": 8", r#": 2, "behaviour": "mark.luau""#)), ("mark.luau", script)])
}

fn apply(desk: &mut Desk, name: &str, text: &str, base: &str) -> Applied {
    desk.ask(Request::Apply { name: name.into(), text: text.into(), base: base.into() });
    let outcome = |notice| if let Notice::Script(_, applied) = notice { Some(applied) } else { None };
    desk.notices.try_iter().find_map(outcome).unwrap()
}

#[test]
fn an_applied_script_reaches_the_living_and_its_file_unless_it_is_broken_or_the_file_has_changed() {
    let mut desk = desk_with(&marking("a"));
    assert!(matches!(apply(&mut desk, "mark.luau", &marking("b"), &marking("a")), Applied::Taken(_)));
    assert_eq!((mark_at(&mut desk, 1), desk.text("mark.luau")), ("b".into(), marking("b")));
    assert!(!desk.open.frame().unsaved);

    let broken = apply(&mut desk, "mark.luau", "\nreturn +", &marking("b"));
    assert!(matches!(&broken, Applied::Mistake(error) if error.location().line == Some(2)), "{broken:?}");
    assert_eq!(desk.text("mark.luau"), marking("b"));

    fs::write(desk.path("mark.luau"), "theirs").unwrap();
    let outcome = apply(&mut desk, "mark.luau", &marking("c"), &marking("b"));
    assert!(matches!(&outcome, Applied::Conflict(theirs) if &**theirs == "theirs"), "{outcome:?}");
    assert_eq!((mark_at(&mut desk, 2), desk.text("mark.luau")), ("b".into(), "theirs".into()));
}

#[test]
fn a_new_script_takes_a_free_name_beside_the_scenario() {
    let mut desk = Desk::with(&[("world.json", FIELD), ("rabbit.luau", "mine")]);
    desk.get(Request::NewScript("rabbit".into(), marking("a").into()));
    assert_eq!(["rabbit.luau", "rabbit-2.luau"].map(|name| desk.text(name)), ["mine".into(), marking("a")]);
    desk.rewrite("rabbit-2.luau", &marking("b"));
    desk.get(Request::restart());
    assert_eq!(mark_at(&mut desk, 1), "b");
}

#[test]
fn a_world_with_no_file_holds_its_script_until_it_is_saved_and_then_writes_there() {
    let mut desk = field();
    desk.get(Request::Begin(Box::new(Scenario::from_json(FIELD).unwrap()), "new".into()));
    desk.get(Request::NewScript("rabbit".into(), marking("a").into()));
    apply(&mut desk, "rabbit.luau", &marking("b"), &marking("a"));
    assert!(desk.open.frame().unsaved && !std::path::Path::new("rabbit.luau").exists());

    fs::write(desk.path("rabbit.luau"), "another's").unwrap();
    desk.get(Request::SaveScenario(desk.path("new.json"), Contents::Document));
    apply(&mut desk, "rabbit.luau", &marking("c"), &marking("b"));
    assert_eq!(["rabbit.luau", "rabbit-2.luau"].map(|name| desk.text(name)), ["another's".into(), marking("c")]);
    assert!(!desk.open.frame().unsaved && desk.text("new.json").contains("rabbit-2.luau"));
}

#[test]
fn undo_takes_back_an_applied_script_and_its_file_and_says_so() {
    let mut desk = desk_with(&marking("a"));
    desk.ask(Request::Seek(3));
    apply(&mut desk, "mark.luau", &marking("b"), &marking("a"));
    desk.get(Request::restart());
    for (request, mark, told) in [
        (Request::Undo, "b", "Undid: Restarted"),
        (Request::Undo, "a", "Undid: Applied mark.luau"),
        (Request::Redo, "b", "Redid: Applied mark.luau"),
    ] {
        let frame = desk.ask(request);
        assert!(desk.told().contains(told) && !frame.unsaved, "{told}");
        assert_eq!([&*frame.document.files.texts["mark.luau"], &desk.text("mark.luau")], [&marking(mark); 2]);
        assert_eq!(mark_at(&mut desk, 5), mark);
    }
}

#[test]
fn undo_takes_back_a_new_script_whole() {
    let mut desk = field();
    desk.get(Request::NewScript("rabbit".into(), marking("a").into()));
    apply(&mut desk, "rabbit.luau", &marking("b"), &marking("a"));
    assert_eq!(desk.get(Request::Undo).document.users_of("rabbit.luau"), ["rabbit"]);
    assert_eq!(mark_at(&mut desk, 1), "a");
    let frame = desk.get(Request::Undo);
    assert!(frame.document.files.texts.is_empty() && !frame.scenario.species[1].is_scripted() && !frame.can_undo);
}

#[test]
fn what_another_editor_wrote_outlasts_an_undo_and_a_save() {
    let mut desk = desk_with(&marking("a"));
    desk.rewrite("mark.luau", &marking("theirs"));
    assert!(desk.get(Request::Undo).unsaved);
    assert_eq!(mark_at(&mut desk, 1), "a");
    desk.get(Request::SaveScenario(desk.path("world.json"), Contents::Document));
    assert_eq!(["mark.luau", "mark-2.luau"].map(|name| desk.text(name)), ["theirs", "a"].map(marking));
}

#[test]
fn a_rename_reaches_scripts_in_the_same_step_and_their_files_when_it_is_saved() {
    let mut desk = desk_with(&marking("clover"));
    let rename = ScenarioChange::RenameSpecies { from: "clover".into(), to: "kale".into(), in_mentions: true };
    desk.get(Request::Restart(rename));
    assert_eq!((mark_at(&mut desk, 1), desk.text("mark.luau")), ("kale".into(), marking("clover")));
    assert!(!desk.get(Request::Undo).unsaved);
    assert_eq!(mark_at(&mut desk, 1), "clover");
    desk.get(Request::Redo);
    assert!(!desk.get(Request::Save(desk.path("a.save"))).unsaved);
    assert!(!desk.get(Request::SaveScenario(desk.path("world.json"), Contents::Document)).unsaved);
    assert!(desk.text("mark.luau") == marking("kale") && desk.text("world.json").contains("\"mark.luau"));
}

#[test]
fn a_copied_species_has_a_script_of_its_own() {
    let mut desk = desk_with(&marking("a"));
    desk.get(Request::Restart(ScenarioChange::CopySpecies { from: "rabbit".into(), to: "hare".into() }));
    apply(&mut desk, "hare.luau", &marking("b"), &marking("a"));
    desk.ask(Request::Seek(1));
    let marks = ["rabbit", "hare"].map(|species| {
        let one = desk.open.world().organisms().find(|it| it.species() == species).unwrap();
        one.memory().text("mark").unwrap().to_owned()
    });
    assert_eq!((marks, desk.text("mark.luau")), (["a".into(), "b".into()], marking("a")));
    assert_eq!(
        desk.edit(Edit::set("species.hare.behaviour", "mark.luau")).document.users_of("mark.luau"),
        ["hare", "rabbit"]
    );
}

#[test]
fn a_script_on_trial_restarts_with_the_body_that_it_now_declares() {
    let entrant =
        |speed: u32| format!("return {{ diet = 'herbivore', points = {{ speed = {speed} }}, think = function() end }}");
    let mut desk = Desk::with(&[("world.json", FIELD), ("runner.luau", &entrant(10))]);
    let origin = Origin { name: desk.path("runner.luau"), settings: Vec::new() };
    desk.get(Request::Open(origin.clone()));
    let slow = desk.open.world().digest();
    assert!(!desk.rewrite("runner.luau", &entrant(90)).unsaved);
    desk.get(Request::restart());
    let restarted = desk.open.world().digest();
    desk.get(Request::Open(origin));
    assert!(restarted == desk.open.world().digest() && restarted != slow);
}

#[test]
fn the_console_has_everyones_lines_and_counts_faults_and_the_world_can_pause_at_the_first() {
    let script = "return function(me) print('at', me.tick)\nif me.tick >= 5 then error('oops ' .. me.tick) end end";
    let mut desk = desk_with(script);
    desk.ask(Request::PauseAtFault(true));
    assert_eq!(desk.ask(Request::Seek(20)).scene.tick, 6);
    let console = desk.ask(Request::Seek(20)).chronicle.console;
    let [fault] = &console.faults[..] else { panic!("{:?}", console.faults) };
    assert_eq!((fault.place(), fault.count, fault.cause()), (Some(("mark.luau", 2)), 30, "oops 19"));
    assert_eq!((console.lines["rabbit"].len(), console.lines["rabbit"][2].text.as_str()), (40, "at 1"));

    apply(&mut desk, "mark.luau", &marking("a"), script);
    assert!(desk.open.frame().chronicle.console.faults.is_empty());
}

#[test]
fn the_inspector_is_told_a_scripts_steps_and_a_built_in_behaviours_reason() {
    let dry_run = |mut desk: Desk| {
        let rabbit = desk.open.frame().scene.animals[0].id;
        desk.ask(Request::Select(Some(rabbit))).selected.unwrap().inspection.animal.unwrap()
    };
    let steps = dry_run(desk_with("return function(me) for n = 1, 500 do me.memory.n = n end end")).script_steps;
    assert!(steps.is_some_and(|steps| (500..1100).contains(&steps)), "{steps:?}");
    assert_eq!(dry_run(desk_with("return function(me) while true do end end")).script_steps, Some(100_000));
    let grazing = dry_run(field());
    assert!(grazing.script_steps.is_none() && grazing.reason.starts_with("It is"), "{grazing:?}");
}

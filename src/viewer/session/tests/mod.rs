mod building;
mod creatures;
mod data;
mod editing;
mod evolution;
mod keeping;
mod sequences;

use std::fs;
use std::sync::mpsc::{self, Receiver};

use super::*;
use crate::viewer::platform::Task;
use crate::{Behaviours, Cause, Creature, Edit, Kind, Rect, Scenario, Simulation};

const FIELD: &str = r#"{ "world": { "width": 400, "height": 300 }, "species": {
    "clover": { "kind": "plant", "count": 30 }, "rabbit": { "kind": "herbivore", "count": 8 } } }"#;

/// `world.json`, open in a folder of its own.
struct Rig {
    open: OpenWorld,
    notices: Receiver<Notice>,
    folder: tempfile::TempDir,
}

impl Rig {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let origin = Origin { name: folder.path().join("world.json"), settings: Vec::new() };
        let world = origin.open(&Behaviours::new()).unwrap();
        let (outbox, notices) = mpsc::channel();
        Self { open: OpenWorld::new(Start::opened(world, &[]), origin, true, outbox), notices, folder }
    }

    fn ask(&mut self, request: Request) -> Frame {
        self.open.answer(request);
        while self.open.is_seeking() {
            self.open.step();
        }
        self.open.frame()
    }

    fn edit(&mut self, edit: Edit) -> Frame {
        self.get(Request::Change("edit".into(), vec![edit]))
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join(name)
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Asks for something that must not be refused.
    #[track_caller]
    fn get(&mut self, request: Request) -> Frame {
        let frame = self.ask(request);
        let refusal = self.notices.try_iter().find(|notice| matches!(notice, Notice::Refused(_)));
        assert!(refusal.is_none(), "{refusal:?}");
        frame
    }

    fn told(&self) -> String {
        format!("{:?}", Vec::from_iter(self.notices.try_iter()))
    }

    fn rewrite(&mut self, name: &str, text: &str) -> Frame {
        fs::write(self.path(name), text).unwrap();
        // A file is read once it has been seen unchanged.
        self.open.reload_changed_files();
        assert!(self.open.reload_changed_files());
        self.open.frame()
    }
}

fn field() -> Rig {
    Rig::with(&[("world.json", FIELD)])
}

fn open(name: std::path::PathBuf) -> Request {
    Request::Open(Origin { name, settings: Vec::new() })
}

fn marking(mark: &str) -> String {
    format!("return function(me) me.memory.mark = '{mark}' end")
}

fn new_species(name: &str, kind: Kind, count: u32, frame: &Frame) -> Edit {
    let keys = crate::tooling::new_species(kind, &frame.scenario.species);
    Edit::release(&Creature::with_keys(name, keys).unwrap(), count, None)
}

fn wall() -> Edit {
    Edit::add_wall(Rect::new(50.0, 50.0, 100.0, 10.0))
}

#[test]
fn selecting_inspecting_and_rewinding_leave_the_history_alone() {
    let mut rig = field();
    let mut unwatched = rig.open.world().clone();
    for tick in 0..200 {
        let animals = rig.ask(Request::Skip(if tick % 50 == 49 { -20 } else { 2 })).scene.animals;
        let selected = rig.ask(Request::Select(Some(animals[tick % animals.len()].id))).selected;
        assert!(selected.is_some_and(|selected| selected.inspection.animal.is_some()));
    }
    (0..196 * 2 - 4 * 20).for_each(|_| unwatched.step());
    assert_eq!(rig.open.world().digest(), unwatched.digest());
}

#[test]
fn the_selected_animals_death_is_told_until_it_is_rewound() {
    let mut rig = Rig::with(&[("world.json", &FIELD.replace("30 }", "0 }"))]);
    let rabbit = rig.open.frame().scene.animals[0].id;
    rig.ask(Request::Select(Some(rabbit)));
    let frame = rig.ask(Request::Seek(3000));
    let death = frame.selected.unwrap().death.unwrap();
    assert_eq!(death.cause, Cause::Starved);
    assert_eq!(frame.log.notes.last().unwrap().text, "rabbit died out");
    assert!(rig.ask(Request::Seek(death.tick - 1)).selected.unwrap().is_alive);
    assert!(!rig.ask(Request::Skip(1)).selected.unwrap().is_alive);
}

#[test]
fn replaying_adds_nothing_to_the_charts() {
    let mut rig = field();
    let ticks = |frame: Frame| frame.log.recorder.samples().iter().map(|sample| sample.tick).collect::<Vec<_>>();
    let first_time = ticks(rig.ask(Request::Seek(100)));
    rig.ask(Request::Seek(10));
    assert_eq!(ticks(rig.ask(Request::Seek(100))), first_time);
    rig.ask(Request::Seek(10));
    assert_eq!(ticks(rig.edit(wall())), [0, 4, 8]);
}

#[test]
fn edits_count_as_unsaved_until_a_save_holds_them() {
    let mut rig = field();
    let save = Request::Save(rig.path("world.save"));
    assert!(!rig.ask(Request::Seek(20)).unsaved);
    assert!(rig.edit(wall()).unsaved);
    rig.ask(Request::Seek(5));
    assert!(rig.ask(save.clone()).unsaved, "the save is from before the edit");
    rig.ask(Request::Seek(20));
    assert!(rig.ask(Request::Save(rig.path("no/such/folder"))).unsaved);
    assert!(!rig.ask(save).unsaved);
}

#[test]
fn a_restart_keeps_settings_and_drawing_even_from_a_later_tick() {
    let mut rig = field();
    rig.ask(Request::Seek(20));
    rig.edit(wall());
    rig.edit(Edit::set("species.rabbit.speed", "4"));
    rig.ask(Request::Seek(3));
    let frame = rig.ask(Request::restart());
    assert_eq!((frame.scene.tick, frame.scene.terrain.obstacles().len()), (0, 1));
    assert_eq!((frame.scenario.species[1].numbers.speed, frame.unsaved), (4.0, true));
}

#[test]
fn a_scenario_changed_on_disk_reloads_unless_it_is_broken_or_edits_would_be_lost() {
    let mut rig = field();
    rig.ask(Request::Seek(20));
    let broken = rig.rewrite("world.json", &FIELD.replace("width", "widht "));
    assert!(broken.problems[0].contains("did you mean \"width\""), "{:?}", broken.problems);
    assert_eq!(broken.scene.tick, 20);

    let mended = rig.rewrite("world.json", &FIELD.replace(": 8", ": 12"));
    assert_eq!((mended.problems.len(), mended.scene.tick, mended.scene.animals.len()), (0, 0, 12));

    rig.edit(wall());
    assert_eq!(rig.rewrite("world.json", FIELD).scene.animals.len(), 12);
    assert!(matches!(rig.notices.try_iter().last(), Some(Notice::Outdated)));
}

#[test]
fn the_chosen_histogram_outlasts_a_reload_of_the_scenario() {
    let mut rig = field();
    rig.ask(Request::Bin(Some("rabbit.speed".to_owned())));
    let reloaded = rig.rewrite("world.json", &FIELD.replace(": 8", ": 12"));
    assert_eq!(reloaded.scene.animals.len(), 12);
    assert_eq!(Vec::from_iter(reloaded.histograms.keys()), ["rabbit.speed"]);
}

#[test]
fn a_reloaded_script_keeps_the_world_and_memory_and_a_broken_one_is_shown_but_not_run() {
    let world = FIELD.replace(": 8", r#": 1, "behaviour": "count.luau""#);
    let counting = |by: &str| format!("return function(me) me.memory.count = (me.memory.count or 0) + {by} end");
    let mut rig = Rig::with(&[("world.json", &world), ("count.luau", &counting("1"))]);
    let rabbit = rig.open.frame().scene.animals[0].id;
    let count_at = |rig: &mut Rig, tick| {
        rig.ask(Request::Seek(tick));
        rig.open.world().organism(rabbit).unwrap().memory().number("count").unwrap()
    };
    assert_eq!(count_at(&mut rig, 5), 5.0);
    assert!(!rig.rewrite("count.luau", &counting("100")).unsaved);
    assert_eq!(count_at(&mut rig, 6), 105.0);

    let broken = rig.rewrite("count.luau", &counting("+ +  +"));
    assert!(broken.problems[0].contains("count.luau:1"), "{:?}", broken.problems);
    assert_eq!(count_at(&mut rig, 7), 205.0);

    // A new future from before the reload still follows the file as it was last good.
    assert_eq!(count_at(&mut rig, 2), 2.0);
    rig.edit(wall());
    assert_eq!(count_at(&mut rig, 3), 102.0);
}

#[test]
fn a_save_runs_its_own_copy_of_a_script_until_the_file_beside_it_changes() {
    let world = FIELD.replace(": 8", r#": 1, "behaviour": "mark.luau""#);

    let mut rig = Rig::with(&[("world.json", &world), ("mark.luau", &marking("saved"))]);
    let save = rig.path("world.save");
    let rabbit = rig.ask(Request::Save(save.clone())).scene.animals[0].id;
    let next_mark = |rig: &mut Rig| {
        rig.ask(Request::Skip(1));
        rig.open.world().organism(rabbit).unwrap().memory().text("mark").unwrap().to_owned()
    };
    fs::write(rig.path("mark.luau"), marking("overnight")).unwrap();
    rig.ask(open(save));
    assert!(rig.notices.try_iter().any(|notice| format!("{notice:?}").contains("its own copy of mark.luau")));
    assert_eq!(next_mark(&mut rig), "saved");
    rig.rewrite("mark.luau", &marking("the next day"));
    assert_eq!(next_mark(&mut rig), "the next day");
}

/// One rabbit, whose mark is the `word` of `lib.luau`.
fn rig_with_a_module() -> Rig {
    let world = FIELD.replace(": 8", r#": 1, "behaviour": "mark.luau""#);
    Rig::with(&[("world.json", &world), ("mark.luau", &marking_by("lib", "word")), ("lib.luau", &holding("word", "a"))])
}

fn marking_by(module: &str, key: &str) -> String {
    format!("local mark = require('./{module}').{key}:lower() return function(me) me.memory.mark = mark end")
}

fn holding(key: &str, mark: &str) -> String {
    format!("return {{ {key} = '{mark}' }}")
}

fn mark_at(rig: &mut Rig, tick: u64) -> String {
    let rabbit = rig.ask(Request::Seek(tick)).scene.animals[0].id;
    rig.open.world().organism(rabbit).unwrap().memory().text("mark").unwrap().to_owned()
}

#[test]
fn a_module_is_reloaded_also_when_it_is_new_or_works_only_with_a_changed_script() {
    let mut rig = rig_with_a_module();
    assert_eq!(mark_at(&mut rig, 1), "a");
    rig.rewrite("lib.luau", &holding("word", "b"));
    assert_eq!(mark_at(&mut rig, 2), "b");

    assert_eq!(rig.rewrite("lib.luau", &holding("renamed", "c")).problems.len(), 1);
    assert_eq!(rig.rewrite("mark.luau", &marking_by("lib", "renamed")).problems, [""; 0]);
    assert_eq!(mark_at(&mut rig, 3), "c");

    fs::remove_file(rig.path("lib.luau")).unwrap();
    let missing = rig.rewrite("mark.luau", &marking_by("new", "word")).problems;
    assert!(missing.iter().any(|problem| problem.contains("no file \"new.luau\"")), "{missing:?}");
    assert_eq!(rig.rewrite("new.luau", &holding("word", "d")).problems, [""; 0]);
    assert_eq!(mark_at(&mut rig, 4), "d");

    fs::remove_file(rig.path("new.luau")).unwrap();
    assert_eq!([1, 2, 3, 4].map(|tick| mark_at(&mut rig, tick)), ["a", "b", "c", "d"]);
}

#[test]
fn a_scenario_is_saved_with_its_modules_and_leaves_a_different_file_of_that_name_alone() {
    let (mut rig, elsewhere) = (rig_with_a_module(), tempfile::tempdir().unwrap());
    fs::write(elsewhere.path().join("lib.luau"), "mine").unwrap();
    let copy = elsewhere.path().join("copy.json");
    rig.ask(Request::SaveScenario(copy.clone(), Contents::Everyone));
    rig.ask(open(copy));
    assert_eq!(Vec::from_iter(rig.open.world().scenario().files.texts.keys()), ["mark/lib.luau", "mark/mark.luau"]);
    assert_eq!(mark_at(&mut rig, 1), "a");
    assert_eq!(fs::read_to_string(elsewhere.path().join("lib.luau")).unwrap(), "mine");
}

#[test]
fn the_lab_is_given_links_that_spell_their_ends_as_the_nodes_do() {
    let world = r#"{ "world": { "width": 99, "height": 99 },
        "trails": { "nodes": { "Ford": [9, 9], "old_den": [50, 9] }, "links": [{ "from": "ford", "to": "Old Den" }] } }"#;
    let mut rig = Rig::with(&[("world.json", world)]);
    let trails = rig.open.frame().trails;
    assert_eq!([&trails.links[0].from, &trails.links[0].to], ["Ford", "old_den"]);

    assert!(Arc::ptr_eq(&rig.ask(Request::Skip(1)).trails, &trails), "they are respelt only when they change");
    assert!(rig.edit(Edit::trails(Default::default())).trails.links.is_empty());
    assert_eq!(rig.ask(Request::Undo).trails, trails);
}

#[test]
fn a_scenario_that_has_no_room_for_everyone_as_adults_says_so() {
    let world = r#"{ "world": { "width": 20, "height": 10 }, "species": { "vole": { "kind": "herbivore", "radius": 2, "count": 3 } } }"#;
    let mut rig = Rig::with(&[("world.json", world)]);
    rig.edit(Edit::set("species.vole.radius", "4"));
    rig.ask(Request::SaveScenario(rig.path("tight.json"), Contents::Everyone));
    let kept = Scenario::load(rig.path("tight.json")).unwrap().placed.len();
    assert!((1..3).contains(&kept));
    assert!(rig.told().contains(&format!("no room at their full size ({})", 3 - kept)));
}

#[test]
fn a_slice_runs_at_most_one_tick_and_an_edit_waits_for_the_tick_that_was_sought() {
    let (rig, mailbox) = (field(), Arc::<Mailbox>::default());
    let mut runner = Runner::new(rig.open, Arc::clone(&mailbox));
    for request in [Request::Seek(3), Request::Change("wall".into(), vec![wall()]), Request::Skip(1)] {
        runner.receive(request);
    }
    let slices = [(); 5].map(|()| {
        runner.work();
        let frame = mailbox.lock().take()?;
        Some((frame.scene.tick, frame.answered, frame.changes.first().map(|change| change.tick)))
    });
    assert_eq!(slices, [Some((1, 1, None)), Some((2, 1, None)), Some((3, 1, None)), Some((4, 3, Some(3))), None]);
}

#[test]
fn hidden_fields_and_colours_by_a_shown_value_outlast_a_restart_and_a_plain_world_offers_neither() {
    use crate::picture::{Attribute, ViewOptions};

    let plain = field().ask(Request::Seek(5));
    assert!(plain.scene.fields.is_empty() && plain.scene.attributes.is_empty() && plain.histograms.is_empty());

    let world = FIELD.replace(": 8", r#": 8, "behaviour": "odd.luau""#).replacen(
        '{',
        r#"{ "fields": { "scent": { "start": 3 } },"#,
        1,
    );
    let mut rig =
        Rig::with(&[("world.json", &world), ("odd.luau", "return function(me) me:show('odd', me.id % 2 == 1) end")]);
    let (scene, odd) = (rig.ask(Request::Seek(1)).scene, Attribute::Shown("odd".to_owned()));
    assert_eq!(
        (scene.fields[0].value_at(crate::Point::new(399.0, 299.0)), scene.attributes),
        (Some(3.0), vec![odd.clone()])
    );

    rig.ask(Request::View(ViewOptions {
        hidden: ["scent".to_owned()].into(),
        colour_by: Some(odd),
        ..ViewOptions::default()
    }));
    rig.ask(Request::restart());
    let scene = rig.ask(Request::Seek(1)).scene;
    assert!(!scene.fields[0].is_shown());
    let first = scene.animals[0];
    assert!(
        scene
            .animals
            .iter()
            .all(|animal| (animal.colour == first.colour) == (animal.id.get() % 2 == first.id.get() % 2))
    );
}

mod world_script {
    use super::*;

    /// A world with this `step`, whose `setup` doubles a param.
    fn rig(step: &str) -> Rig {
        let keys =
            r#"{ "script": "world.luau", "params": { "rate": 1, "other": 1 }, "charts": { "All": ["age", "rabbit"] },"#;
        Rig::with(&[("world.json", &FIELD.replacen('{', keys, 1)), ("world.luau", &script(step))])
    }

    fn script(step: &str) -> String {
        format!(
            "return {{ setup = function(world) world:set('params.rate', 2 * world.params.rate) end,\n\
             step = function(world) {step} end }}"
        )
    }

    #[test]
    fn a_failure_waits_on_the_tick_before_until_the_file_is_mended() {
        let mut rig = rig("if world.tick == 70 then error('oops') end");
        let failed = rig.ask(Request::Seek(100));
        assert_eq!((failed.scene.tick, failed.span), (69, [0, 69]));
        assert!(
            failed.failure.as_ref().is_some_and(|failure| failure.contains("world.luau:2: oops")),
            "{:?}",
            failed.failure
        );
        assert!(rig.ask(Request::Seek(10)).failure.is_none());
        assert_eq!(rig.ask(Request::Seek(100)).failure, failed.failure);

        assert!(rig.rewrite("world.luau", &script("")).failure.is_none());
        assert_eq!([100, 10, 100].map(|tick| rig.ask(Request::Seek(tick)).scene.tick), [100, 10, 100]);
    }

    #[test]
    fn a_failing_setup_waits_on_its_line_and_starts_once_it_is_mended() {
        let mut rig = rig("");
        rig.rewrite("world.luau", &script("").replace("world:set", "\nworld:sett"));
        rig.ask(Request::restart());
        assert!(rig.told().contains(r#"OpenScript("world.luau", 2)"#));
        let waiting = rig.ask(Request::Seek(9));
        assert_eq!((waiting.scene.tick, waiting.has_failed_setup, waiting.scene.animals.len()), (0, true, 8));
        rig.edit(wall());
        rig.get(Request::SaveScenario(rig.path("copy.json"), Contents::Document));

        let mended = rig.rewrite("world.luau", &script(""));
        assert_eq!((mended.failure, mended.scenario.spec.params["rate"].as_f64()), (None, Some(2.0)));
        assert_eq!((mended.scene.terrain.obstacles().len(), rig.ask(Request::Seek(9)).scene.tick), (1, 9));
        assert!(rig.get(Request::Undo).has_failed_setup);
    }

    #[test]
    fn a_stop_ends_a_seek_and_pauses_play_until_the_world_is_let_go_on() {
        let mut rig = rig("if world.tick == 40 then world:stop() end");
        let seek = |rig: &mut Rig, tick| {
            let frame = rig.ask(Request::Seek(tick));
            (frame.scene.tick, frame.has_stopped)
        };
        assert_eq!([90, 5, 41].map(|tick| seek(&mut rig, tick)), [(40, true), (5, false), (40, true)]);
        rig.edit(Edit::go_on());
        assert_eq!([90, 5, 90].map(|tick| seek(&mut rig, tick)), [(90, false), (5, false), (90, false)]);
        assert!(rig.ask(Request::Undo).has_stopped);

        let mut runner = Runner::new(rig.open, Arc::default());
        runner.receive(Request::Pace(Some(f64::INFINITY)));
        assert!((0..3).any(|_| !runner.work().is_zero()), "it rests");
    }

    #[test]
    fn a_restart_keeps_the_users_settings_and_the_newest_script_but_not_what_the_script_set() {
        let mut rig = rig("world:set('rules.sunlight', 3)");
        rig.ask(Request::Seek(5));
        rig.edit(Edit::set("params.other", 7));
        rig.rewrite("world.luau", &script("world:set('rules.sunlight', 4.0)"));
        for _ in 0..2 {
            let scenario = rig.ask(Request::restart()).scenario;
            let params = ["rate", "other"].map(|name| scenario.spec.params[name].as_f64());
            assert_eq!((params, scenario.rules().sunlight), ([Some(2.0), Some(7.0)], 1.0));
            assert_eq!(rig.ask(Request::Seek(1)).scenario.rules().sunlight, 4.0);
        }
    }

    #[test]
    fn charted_measures_follow_a_rewind_and_a_new_future() {
        let mut rig = rig("world:record('age', world.tick * world.params.other)");
        rig.ask(Request::Seek(40));
        let rewound = rig.ask(Request::Seek(6));
        assert_eq!(["age", "rabbit"].map(|name| rewound.now.value(name)), [Some(6.0), Some(8.0)]);
        rig.edit(Edit::set("params.other", 10));
        let samples = rig.ask(Request::Seek(12)).samples();
        let ages: Vec<_> = samples.iter().map(|sample| sample.measures.get("age")).collect();
        assert_eq!(ages, [None, Some(4.0), Some(80.0), Some(120.0)]);
    }

    #[test]
    fn a_measure_that_is_seldom_recorded_keeps_its_last_value_and_none_from_the_future() {
        let mut rig = rig("if world.tick % 10 == 5 then world:record('age', world.tick) end");
        let mut age = |request| rig.ask(request).now.measures.get("age");
        assert_eq!([40, 3, 13].map(|tick| age(Request::Seek(tick))), [Some(35.0), None, Some(5.0)]);
        rig.edit(Edit::set("params.other", 10));
        assert_eq!(rig.ask(Request::Seek(14)).now.measures.get("age"), Some(5.0));
    }

    #[test]
    fn a_chart_is_saved_as_it_stood_at_the_tick_on_show() {
        use crate::experiment::plot::Chart;

        let mut rig = rig("world:record('=<b>', 2 * world.tick)");
        rig.ask(Request::Seek(40));
        rig.ask(Request::Bin(Some("rabbit.speed".to_owned())));
        let frame = rig.ask(Request::Seek(6));
        let mut saved = |chart: Chart, name: &str| {
            rig.ask(Request::SaveChart(Box::new(chart), 6, rig.path(name)));
            rig.text(name)
        };
        let chart = Chart::of_measures("All", &["=<b>".to_owned()], Some("rabbit"), &frame.samples(), &frame.scenario);
        assert_eq!(saved(chart.clone(), "a.csv"), "tick,rabbit,'=<b>\n0,8,\n4,8,8\n6,8,12\n");
        assert!(saved(chart, "a.SVG").contains("=&lt;b&gt;"));
        let (of, histogram) = &frame.histograms["rabbit.speed"];
        let chart = Chart::of_histogram("Speeds", *of, histogram, &frame.scenario);
        assert_eq!(saved(chart, "b.csv"), "rabbit.speed.from,rabbit.speed.to,rabbit\n2,2,8\n");
    }

    #[test]
    fn the_feed_tells_of_a_named_death_and_counts_a_line_that_keeps_coming() {
        let mut rig = rig(
            "print('at', world.tick) if world.tick == 9 then world:remove(world:organisms('rabbit')[1], 'myxoma') end",
        );
        let rabbit = rig.open.frame().scene.animals[0].id;
        rig.ask(Request::Select(Some(rabbit)));
        let frame = rig.ask(Request::Seek(60));
        let notes: Vec<_> = frame.log.notes.iter().map(|note| note.text.as_str()).collect();
        assert!(notes[0].contains("unknown measure \"age\""), "{notes:?}");
        assert_eq!(notes[4..], [&format!("rabbit {rabbit} died: myxoma"), "\"at …\": 48 more since tick 1"]);
        assert_eq!(&*frame.selected.unwrap().death.unwrap().cause_name, "myxoma");
    }
}

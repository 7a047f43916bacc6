//! `require`

use std::fs;

use tempfile::TempDir;

use super::*;

type Files<'f> = &'f [(&'f str, &'f str)];

/// A mind that remembers what `lib/mark.luau` gives, which is what `lib/word.luau` does.
const MARKING: Files = &[
    ("mind.luau", "local mark = require('./lib/mark')\nreturn function(me) mark(me) end"),
    ("lib/mark.luau", "local word = require('./word')\nreturn function(me) me.memory.mark = word end"),
    ("lib/word.luau", "return 'first'"),
];

fn write(folder: &TempDir, files: Files) {
    for (name, text) in files {
        let path = folder.path().join("w").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// The files, beside `w/world.json`.
fn folder_with(scenario: &Json, files: Files) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(&folder, &[("world.json", &scenario.to_string())]);
    write(&folder, files);
    folder
}

fn open(folder: &TempDir) -> Result<Simulation, Error> {
    Simulation::new(&Scenario::load(folder.path().join("w/world.json"))?, &Behaviours::new())
}

#[track_caller]
fn lone_with(files: Files) -> Simulation {
    open(&folder_with(&lone(), files)).unwrap()
}

#[track_caller]
fn mark(simulation: Simulation) -> String {
    let simulation = after(1, simulation);
    assert_eq!(simulation.faults(), [""; 0]);
    memory(&simulation).text("mark").unwrap().to_owned()
}

#[track_caller]
fn assert_refused(folder: &TempDir, place: &str, cause: &str) {
    let error = open(folder).expect_err(cause).to_string();
    assert!(error.starts_with(place) && error.lines().next().unwrap().contains(cause), "{error}");
}

#[track_caller]
fn said_by(folder: &TempDir, line: &str) -> String {
    let done = terrarium(folder.path()).args(line.split(' ')).assert().success();
    String::from_utf8([&done.get_output().stdout[..], &done.get_output().stderr].concat()).unwrap().replace('\\', "/")
}

#[test]
fn a_module_runs_once_however_it_is_reached() {
    let mind = "local a, b = require('./lib/a'), require './lib/../shared'
        assert(a == b and RUNS == 1 and require('./lib/nothing') == nil)
        local far = require('../far')
        return function(me) me.memory.mark = far .. a.length(point(3, 4)) end";
    let files = [
        ("mind.luau", mind),
        ("lib/a.luau", "return require('../shared')"),
        ("lib/nothing.luau", ""),
        ("shared.luau", "RUNS = (rawget(_G, 'RUNS') or 0) + 1 return { length = function(p) return p:length() end }"),
        ("../far.luau", "\u{feff}return 'far'"),
    ];
    assert_eq!(mark(lone_with(&files)), "far5");
}

#[test]
fn folders_lua_files_and_self_load_as_in_luau_and_a_save_holds_them() {
    let files = [
        (
            "mind.luau",
            "local kit, own = require('./kit'), require('@self/own')
            assert(kit == require('./kit/') and select(2, pcall(require, './kit/part')) == 'part')
            return function(me) me.memory.mark = `{kit} {own}` end",
        ),
        ("mind/own.lua", "return 'own'"),
        ("kit/init.luau", "return `{require('@self/part')} {require('./beside')} {require('@self/deep')}`"),
        ("kit/part.lua", "return 'part'"),
        ("kit/beside.luau", "return 'inside'"),
        ("beside.luau", "return 'beside'"),
        ("kit/deep/init.lua", "return require('./beside')"),
    ];
    let simulation = lone_with(&files);
    assert_eq!(mark(resumed(&simulation)), "part beside inside own");
    assert_eq!(mark(simulation), "part beside inside own");
}

#[test]
fn a_path_that_could_mean_two_files_is_refused() {
    for other in ["lib/word.lua", "lib/word/init.luau"] {
        let folder = folder_with(&lone(), &[MARKING, &[(other, "return 'other'")]].concat());
        assert_refused(&folder, "lib/mark.luau:1:", &format!("could mean \"lib/word.luau\" or \"{other}\""));
    }
}

#[test]
fn an_unknown_name_is_nil_only_at_a_modules_file_level() {
    let module = "local bits, whole = bit or bit32, math.tointeger or math.floor
        assert(not jit and not setfenv and not _G.love and not pcall(require, 'ffi'))
        return { word = tostring(bits.band(whole(13.5), 7)), late = function() return bit end }";
    let with_mind = |mind: &str| {
        folder_with(&lone(), &[("m.lua", module), ("mind.luau", &format!("local m = require('./m')\n{mind}"))])
    };
    assert_eq!(mark(open(&with_mind("return function(me) me.memory.mark = m.word end")).unwrap()), "5");
    let late = after(1, open(&with_mind("return function() m.late() end")).unwrap());
    assert!(late.faults()[0].starts_with("m.lua:3: unknown name \"bit\""), "{:?}", late.faults());
    assert_refused(&with_mind("local wary = ture return print"), "mind.luau:2:", "unknown name \"ture\"");
}

#[test]
fn a_module_may_hold_the_whole_behaviour() {
    let class =
        "local Class = { word = 'own' }\n\nfunction Class:think(it) it.memory.mark = self.word end return Class";
    assert_eq!(mark(lone_with(&[("mind.luau", "return require('./class')"), ("class.luau", class)])), "own");
}

#[test]
fn modules_give_one_history_on_any_threads_and_a_save_holds_them() {
    let spin = "local WAYS = { east = point(1, 0), south = point(0, 1) }
        return function(way) for _, pull in WAYS do way = way / 2 + pull * (math.random() - 0.5) end return way end";
    let mind = "local spin = require('./lib/spin') return function(me) me:steer(spin(me.velocity)) end";
    let folder = folder_with(&herd(), &[("mind.luau", mind), ("lib/spin.luau", spin)]);
    let digest = |line: &str| serde_json::from_str::<Json>(&said_by(&folder, line)).unwrap()["digest"].clone();
    let straight = digest("run w/world.json --ticks 10 --threads 1 --json");
    said_by(&folder, "run w/world.json --ticks 4 --threads 3 --save half.save");
    fs::remove_dir_all(folder.path().join("w")).unwrap();
    assert!(straight.is_string());
    assert_eq!(digest("run half.save --ticks 6 --threads 3 --json"), straight);
}

#[test]
fn the_digest_takes_a_modules_text_but_not_its_place() {
    let digest = lone_with(MARKING).digest();
    assert_ne!(lone_with(&[MARKING, &[("lib/word.luau", "return 'other'")]].concat()).digest(), digest);
    let mut moved = lone();
    moved["species"]["walker"]["behaviour"] = json!("../w/mind.luau");
    assert_eq!(open(&folder_with(&moved, MARKING)).unwrap().digest(), digest);
}

#[test]
fn a_fault_names_the_modules_line_and_its_state_is_sealed() {
    for (body, cause) in [
        ("me:fee()", "me has no method"),
        ("calls += 1", "`calls`, declared at file level"),
        ("M.calls = 1", "cannot change"),
        ("me.memory.it = print", "is a function"),
        ("while true do end", "ran past its budget"),
        ("local _ = me.params.wary + 1", "no param \"wary\""),
        ("require('./m')", "require works only at file level"),
    ] {
        let module = format!("local M, calls = {{}}, 0\nfunction M.act(me) {body} end return M");
        let mind = "local m = require('./lib/m')\nreturn function(me) m.act(me) end";
        let simulation = after(2, lone_with(&[("mind.luau", mind), ("lib/m.luau", &module)]));
        let [fault] = simulation.faults() else { panic!("{body} gave {:?}", simulation.faults()) };
        assert!(fault.starts_with("lib/m.luau:2: ") && fault.contains(cause), "{body} gave {fault}");
    }
    let blaming = [
        ("mind.luau", "local check = require('./check')\n\nreturn function() check() end"),
        ("check.luau", "return function() error('the caller', 2) end"),
    ];
    assert_eq!(after(1, lone_with(&blaming)).faults(), ["mind.luau:3: the caller"]);
}

#[test]
fn a_mistake_at_file_level_is_shown_in_its_module() {
    for (line, cause) in [
        ("local = 1", "Expected identifier"),
        ("local _ = nil + 1", "attempt to perform arithmetic"),
        ("require('./wrod')", "there is no file \"lib/wrod.luau\"; did you mean \"./word\"?"),
        ("require('word')", "did you mean \"./word\"?"),
        ("require('./word.luau')", "did you mean \"./word\"?"),
        ("require('/etc/hosts')", "starts with ./, ../ or @self/"),
        ("require('@kit/word')", "the only alias is @self"),
        ("require('./word.lua')", "did you mean \"./word\"?"),
        ("require('./a\\\\b')", "has / between its folders"),
        ("require('../')", "there is no file \"init.luau\""),
        ("require('../world.json')", "there is no file \"world.json.luau\""),
        ("require('./wo' .. 'rd')", "needs a literal path"),
        ("pcall(require, './wo' .. 'rd')", "needs a literal path"),
        ("local _ = mth.floor(1)", "unknown name \"mth\"; did you mean \"math\"?"),
        ("local _ = os.time()", "scripts have no `os`"),
        ("local _ = math.flor(1)", "did you mean \"floor\"?"),
        ("require(5)", "needs a path in quotes"),
        ("require('./mark')", "in a circle: \"./mark\" -> \"./mark\""),
        ("require('../mind')", "in a circle: \"../mind\" -> \"./lib/mark\" -> \"../mind\""),
    ] {
        let folder = folder_with(&lone(), &[MARKING, &[("lib/mark.luau", &format!("\n{line}"))]].concat());
        assert_refused(&folder, "lib/mark.luau:2:", cause);
    }
}

#[test]
fn a_failed_require_can_be_caught_and_says_nothing_of_the_disk() {
    let mind = "local function try() return select(2, pcall(function() return require('./bad') end)) end
        local _, missing = pcall(function() return require('./bat') end)
        local mark = `{try()}|{try()}|{missing}`
        return function(me) me.memory.mark = mark end";
    assert_eq!(
        mark(lone_with(&[("mind.luau", mind), ("bad.luau", "error('no', 0)")])),
        "no|cannot require \"./bad\": it failed when it was first required|cannot require \"./bat\""
    );
}

#[test]
fn a_script_may_have_a_require_of_its_own() {
    let mind = "local function require(it) return it end
        return function(me) me.memory.mark = require('./none') .. require(me.species) end";
    assert_eq!(mark(lone_with(&[("mind.luau", mind)])), "./nonewalker");
}

#[test]
#[cfg(unix)]
fn a_link_counts_only_if_it_leads_to_a_luau_file() {
    let folder =
        folder_with(&lone(), &[MARKING, &[("notes.txt", "return 'secret'"), ("real.luau", "return 'real'")]].concat());
    let link_to = |target: &str| {
        let link = folder.path().join("w/lib/word.luau");
        fs::remove_file(&link).unwrap();
        std::os::unix::fs::symlink(target, link).unwrap();
    };
    fs::create_dir(folder.path().join("w/folder.luau")).unwrap();
    for target in ["../notes.txt", "../folder.luau"] {
        link_to(target);
        assert_refused(&folder, "lib/mark.luau:1:", "neither a .luau or .lua file nor a link to one");
    }
    link_to("../real.luau");
    assert_eq!(mark(open(&folder).unwrap()), "real");
}

#[test]
fn the_count_depth_and_size_of_modules_are_limited() {
    let many = |count: usize, mind: String, text: &dyn Fn(usize) -> String| {
        let folder = folder_with(&lone(), &[("mind.luau", &(mind + " return function() end"))]);
        (1..=count).for_each(|number| write(&folder, &[(&format!("m{number}.luau"), &text(number))]));
        folder
    };
    let requiring = |number| format!("require('./m{number}')\n");
    let wide = |count, bytes| many(count, (1..=count).map(requiring).collect(), &|_| " ".repeat(bytes));
    let deep = |count| many(count, requiring(1), &|at| if at < count { requiring(at + 1) } else { String::new() });
    assert!([wide(100, 0), deep(32), wide(4, 1_000_000)].iter().all(|folder| open(folder).is_ok()));
    assert_refused(&wide(101, 0), "mind.luau:101:", "at most 100 modules");
    assert_refused(&deep(33), "m32.luau:1:", "at most 32 deep");
    assert_refused(&wide(5, 1_000_000), "mind.luau:5:", "at most 4 MB in all");
    let error = open(&wide(1, 1_100_000)).unwrap_err().to_string();
    assert!(error.contains("m1.luau: the script is longer than the limit of 1 MB"), "{error}");
}

#[test]
fn an_edit_replaces_a_module_and_reads_one_that_is_new() {
    let folder = folder_with(&lone(), &[MARKING, &[("lib/new.luau", "return 'new'")]].concat());
    let mut simulation = open(&folder).unwrap();
    simulation.apply(&terrarium::Edit::script("lib/word.luau", "return require('./new')")).unwrap();
    assert_eq!(mark(simulation), "new");
}

#[test]
fn naming_a_script_on_a_save_takes_up_its_modules_too() {
    let folder = folder_with(&lone(), MARKING);
    said_by(&folder, "run w/world.json --ticks 1 --save w/a.save");
    write(&folder, &[("lib/word.luau", "return 'second'")]);
    for (setting, expected) in [("seed=2", "first"), ("species.walker.behaviour=mind.luau", "second")] {
        said_by(&folder, &format!("run w/a.save --ticks 1 --set {setting} --save w/b.save"));
        assert_eq!(mark(Simulation::load(folder.path().join("w/b.save"), &Behaviours::new()).unwrap()), expected);
    }
}

#[test]
fn a_built_in_scenario_finds_modules_among_the_built_in_files() {
    let folder = folder_with(&lone(), &[("../mine.luau", "return require('./grazer')")]);
    assert!(said_by(&folder, "check meadow --set species.rabbit.behaviour=mine.luau").contains("No script failed"));
}

#[test]
fn a_sweep_is_not_continued_with_another_module() {
    let (folder, sweep) = (folder_with(&lone(), MARKING), "sweep w/world.json --ticks 2 --seeds 2 --out out");
    said_by(&folder, sweep);
    said_by(&folder, sweep);
    write(&folder, &[("lib/word.luau", "return 'second'")]);
    terrarium(folder.path()).args(sweep.split(' ')).assert().code(2);
}

#[test]
fn entrants_keep_their_own_modules_and_each_match_has_copies() {
    let entrant = "require('../common')\nreturn { diet = 'herbivore', think = require('./think') }";
    let files = [
        ("a/ada.luau", entrant),
        ("a/think.luau", "return function(me) end"),
        ("b/ben.luau", entrant),
        ("b/think.luau", "return function(me)\nme:fee() end"),
        ("common.luau", ""),
    ];
    let folder = folder_with(&lone(), &files);
    assert!(said_by(&folder, "check w/b/ben.luau").contains("w/b/think.luau:2: me has no method"));
    let said = said_by(&folder, "tournament w/a w/b --seeds 2 --ticks 2");
    assert!(said.contains("w/b/think.luau:2:") && !said.contains("a/think") && !said.contains("not play"), "{said}");
    fs::remove_dir_all(folder.path().join("w")).unwrap();
    let written = fs::read_dir(folder.path().join("tournament/matches")).unwrap().map(|entry| entry.unwrap().path());
    let (matches, copies): (Vec<_>, Vec<_>) = written.partition(|path| path.is_file());
    assert_eq!([matches.len(), copies.len()], [2, 2]);
    let replayed = after(1, Simulation::new(&Scenario::load(&matches[0]).unwrap(), &Behaviours::new()).unwrap());
    assert_eq!(["ada", "ben"].map(|name| replayed.census(name).unwrap().faults()), [0, 10]);
}

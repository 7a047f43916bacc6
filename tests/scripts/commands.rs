//! Scripts on the command line.

use std::fs;

use tempfile::TempDir;

use super::*;

fn folder_with(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("w")).unwrap();
    fs::write(folder.path().join("w/scenario.json"), lone().to_string()).unwrap();
    fs::write(folder.path().join("w/mind.luau"), script).unwrap();
    folder
}

#[track_caller]
fn assert_says(folder: &TempDir, line: &str, code: i32, words: &str) {
    let done = terrarium(folder.path()).args(line.split(' ')).assert().code(code);
    let said = String::from_utf8([&done.get_output().stdout[..], &done.get_output().stderr].concat()).unwrap();
    assert!(said.contains(words), "{line} said {said}");
}

#[test]
fn check_gives_scripts_a_trial() {
    assert_says(&folder_with(&thinking("me:defend()")), "check w/scenario.json", 0, "No script failed");
    assert_says(&folder_with(&thinking("me:fee()")), "check w/scenario.json", 0, "mind.luau:2: me has no method");
}

#[test]
fn check_takes_a_script_or_an_entrant_alone() {
    let entrant = |speed, body| {
        format!("return {{ diet = 'herbivore', points = {{ speed = {speed} }}, think = function(me) {body} end }}")
    };
    for (script, code, words) in [
        (thinking(""), 0, "compiles"),
        (thinking("local = 1"), 2, "w/mind.luau:2:"),
        (entrant(60, ""), 0, "No script failed"),
        (entrant(60, "me:fee()"), 0, "w/mind.luau:1: me has no method"),
        (format!("local M = {} M.__index = M return M", &entrant(60, "")["return".len()..]), 0, "valid entrant"),
        (entrant(160, ""), 2, "spends 160 points"),
    ] {
        assert_says(&folder_with(&script), "check w/mind.luau", code, words);
    }
}

#[test]
fn a_near_miss_at_a_file_says_what_was_meant() {
    let folder = folder_with(&thinking(""));
    for (line, words) in [
        ("run w --ticks 1", "scenario.json?"),
        ("run w/mind.luau --ticks 1", "this is a script"),
        ("check w/mind.luau --seed 3", "apply to a scenario"),
        ("chek w", "did you mean \"check\""),
        ("check w/scenario.json --set species.walker.behaviour=mind", "did you mean \"mind.luau\""),
        ("check w/scenario.json --set species.walker.behaviour=w/mind.luau", "from the scenario's folder"),
    ] {
        assert_says(&folder, line, 2, words);
    }
}

#[test]
fn a_save_keeps_its_script_unless_it_is_set_to_a_file_beside_it() {
    let folder = folder_with(&thinking("print('old')"));
    assert_says(&folder, "run w/scenario.json --ticks 1 --save w/a.save", 0, "tick 1");
    fs::write(folder.path().join("w/mind.luau"), thinking("print('new')")).unwrap();
    assert_says(&folder, "run w/a.save --ticks 1 --print", 0, ": old");
    assert_says(&folder, "run w/a.save --ticks 1 --print --set species.walker.behaviour=mind.luau", 0, ": new");
    fs::write(folder.path().join("w/mind.luau"), thinking("error('newest')")).unwrap();
    assert_says(
        &folder,
        "sweep w/a.save --vary species.walker.behaviour=mind.luau --seeds 1 --ticks 1 --out s",
        0,
        "newest",
    );
}

#[test]
fn no_output_replaces_a_script_in_use() {
    let folder = folder_with(&thinking(""));
    for line in [
        "run w/scenario.json --ticks 1 --csv",
        "run w/scenario.json --ticks 1 --save",
        "route w/scenario.json --from 9,9 --to 20,20 --svg",
    ] {
        assert_says(&folder, &format!("{line} w/mind.luau"), 2, "already named");
    }
}

#[test]
fn a_new_param_like_an_old_one_is_a_slip_unless_the_script_uses_it() {
    let folder = folder_with(&thinking("print(me.params.wary, me.params.weary)"));
    let mut wary = lone();
    wary["species"]["walker"]["params"] = json!({ "wary": 70 });
    fs::write(folder.path().join("w/scenario.json"), wary.to_string()).unwrap();
    for (param, code, words) in [("warry", 2, "did you mean"), ("war", 2, "did you mean"), ("weary", 0, "is valid")] {
        assert_says(&folder, &format!("check w/scenario.json --set species.walker.params.{param}=5"), code, words);
    }
}

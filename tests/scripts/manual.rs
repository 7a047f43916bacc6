//! docs/behaviours.md does what it says. Its Rust runs as a doctest.

use std::fs;

use tempfile::TempDir;

use super::*;

const MANUAL: &str = include_str!("../../docs/behaviours.md");

fn snippets(language: &str) -> Vec<&'static str> {
    let blocks = MANUAL.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language).filter(|code| code.starts_with(['\r', '\n']))).collect()
}

fn starter_with(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    terrarium(folder.path()).args(["new", "my-world"]).assert().success();
    fs::write(folder.path().join("my-world/mouse.luau"), script).unwrap();
    folder
}

fn world_with(script: &str, ticks: u64) -> Simulation {
    let scenario = Scenario::load(starter_with(script).path().join("my-world/scenario.json")).unwrap();
    after(ticks, Simulation::new(&scenario, &Behaviours::new()).unwrap())
}

#[test]
fn every_script_runs_without_a_fault() {
    assert_eq!(snippets("lua").len(), 5);
    for script in snippets("lua") {
        assert_eq!(world_with(script, 300).faults(), [""; 0], "{script}");
    }
}

#[test]
fn the_tutorials_last_mice_outlive_the_grazers() {
    let simulation = world_with(snippets("lua")[3], 2500);
    let [mice, rabbits] = ["mouse", "rabbit"].map(|species| simulation.census(species).unwrap().population());
    assert!(2 * mice > 3 * rabbits, "{mice} mice, {rabbits} rabbits");
}

#[test]
fn the_fault_is_shown_as_it_is_reported() {
    let misspelt = snippets("lua")[2].trim_start().replace(":flee", ":fee");
    assert_eq!(world_with(&misspelt, 600).faults(), [snippets("text")[0].trim()]);
}

#[test]
fn every_command_runs() {
    let folder = tempfile::tempdir().unwrap();
    for command in snippets("sh").concat().lines().filter_map(|line| line.strip_prefix("terrarium ")) {
        // The length of a run is not under test here, and the window needs a display.
        let command = command.replace("2500", "20");
        let command = if command.starts_with("my-world") { format!("check {command}") } else { command };
        terrarium(folder.path()).args(command.split(' ')).assert().success();
    }
}

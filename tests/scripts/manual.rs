//! docs/behaviours.md does what it says, and the Luau on every page runs. Its Rust runs as a doctest.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::*;

const MANUAL: &str = include_str!("../../docs/behaviours.md");

/// Each fenced block of `text` whose language is one of `languages`.
pub(super) fn snippets<'t>(text: &'t str, languages: &[&str]) -> Vec<&'t str> {
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.filter(|(language, _)| languages.contains(&language.trim())).map(|(_, code)| code).collect()
}

/// The one block in this language under a heading of the manual.
#[track_caller]
fn snippet_under(heading: &str, language: &str) -> &'static str {
    let section = MANUAL.split("\n#").find(|section| section.lines().next().unwrap().trim_end().ends_with(heading));
    let [snippet] = snippets(section.expect(heading), &[language])[..] else { panic!("{heading} needs one snippet") };
    snippet
}

fn starter_with(script: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    terrarium(folder.path()).args(["new", "my-world"]).assert().success();
    fs::write(folder.path().join("my-world/mouse.luau"), script).unwrap();
    folder
}

fn world_of(script: &str) -> Simulation {
    let scenario = Scenario::load(starter_with(script).path().join("my-world/scenario.json")).unwrap();
    Simulation::new(&scenario, &Behaviours::new()).unwrap()
}

#[test]
fn every_script_in_the_docs_runs_without_a_fault() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut pages_with_scripts = Vec::new();
    // These pages' scripts need a scenario of their own, and `tutorial.rs`, `ground.rs`, `tables.rs` and `brains.rs` run them.
    let is_checked = |page: &PathBuf| {
        page.extension() == Some("md".as_ref())
            && !["modelling.md", "ground.md", "data.md", "agents.md", "evolution.md"]
                .iter()
                .any(|it| page.ends_with(it))
    };
    for page in pages.chain([root.join("README.md")]).filter(is_checked) {
        for script in snippets(&fs::read_to_string(&page).unwrap(), &["lua", "luau"]) {
            // An entrant's declarations are shown without its function.
            let script = format!("local function think(me: Me) end {script}");
            assert_eq!(after(300, world_of(&script)).faults(), [""; 0], "{script}");
            if script.contains("diet =") {
                let folder = starter_with(&script);
                let done = terrarium(folder.path()).args(["check", "my-world/mouse.luau"]).assert().success();
                assert!(String::from_utf8_lossy(&done.get_output().stdout).contains("valid entrant"), "{script}");
            }
            pages_with_scripts.push(page.clone());
        }
    }
    for page in ["README.md", "docs/behaviours.md", "docs/tournaments.md"] {
        assert!(pages_with_scripts.contains(&root.join(page)), "no script was found in {page}");
    }
}

#[test]
fn the_tutorials_last_mice_outlive_the_grazers() {
    let simulation = after(2500, world_of(snippet_under("Spend less", "lua")));
    let [mice, rabbits] = ["mouse", "rabbit"].map(|species| simulation.census(species).unwrap().population());
    assert!(2 * mice > 3 * rabbits, "{mice} mice, {rabbits} rabbits");
}

#[test]
fn the_readmes_mice_and_the_editors_first_do_far_better_than_the_starters() {
    let mice = |script| after(2500, world_of(script)).census("mouse").unwrap().population();
    let starters = mice(include_str!("../../assets/starter/mouse.luau"));
    let readme = snippets(include_str!("../../README.md"), &["lua"])[0];
    for own in [readme, include_str!("../../assets/minds/herbivore.luau")].map(mice) {
        assert!(2 * own > 3 * starters, "{own} against {starters}");
    }
}

#[test]
fn the_editors_first_hunters_live_beside_their_prey() {
    let folder = starter_with(include_str!("../../assets/starter/mouse.luau"));
    fs::write(folder.path().join("my-world/fox.luau"), include_str!("../../assets/minds/carnivore.luau")).unwrap();
    let scenario = Scenario::load(folder.path().join("my-world/scenario.json")).unwrap();
    let scenario = scenario.with("species.fox.behaviour", "fox.luau").unwrap();
    let world = after(3000, Simulation::new(&scenario, &Behaviours::new()).unwrap());
    let [foxes, rabbits] = ["fox", "rabbit"].map(|species| world.census(species).unwrap().population());
    assert!(foxes >= 3 && rabbits >= 20 && world.faults().is_empty(), "{foxes} foxes, {rabbits} rabbits");
}

#[test]
fn the_fault_is_shown_as_it_is_reported() {
    let mut world = world_of(&snippet_under("Flee, breed and remember", "lua").replace(":flee", ":fee"));
    while world.faults().is_empty() && world.tick() < 600 {
        world.step();
    }
    assert_eq!(world.faults(), [snippet_under("Faults", "text").trim()]);
}

#[test]
fn every_command_runs() {
    let folder = tempfile::tempdir().unwrap();
    let shell = snippets(MANUAL, &["sh"]).concat();
    let commands: Vec<&str> = shell.lines().filter_map(|line| line.strip_prefix("terrarium ")).collect();
    assert!(commands.iter().any(|command| command.starts_with("run ")), "{commands:?}");
    for command in commands {
        // The length of a run is not under test here, and the window needs a display.
        let command = command.replace("2500", "20");
        let command = if command.starts_with("my-world") { format!("check {command}") } else { command };
        terrarium(folder.path()).args(command.split(' ')).assert().success();
    }
}

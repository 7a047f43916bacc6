//! `terrarium new`

use std::fs;

use super::*;

#[test]
fn the_starter_runs_and_its_mice_breed() {
    let folder = tempfile::tempdir().unwrap();
    let done = terrarium(folder.path()).args(["new", "my world"]).assert().success();
    let stdout = String::from_utf8_lossy(&done.get_output().stdout);
    assert!(stdout.trim_end().ends_with(['\'', '"']), "the command to run needs quotes: {stdout}");
    let scenario = Scenario::load(folder.path().join("my world/scenario.json")).unwrap();
    let simulation = after(600, Simulation::new(&scenario, &Behaviours::new()).unwrap());
    assert_eq!(simulation.faults(), [""; 0]);
    assert!(simulation.census("mouse").unwrap().births() > 5);
}

#[test]
fn the_files_that_editors_are_pointed_to_are_there() {
    let folder = tempfile::tempdir().unwrap();
    terrarium(folder.path()).args(["new", "."]).assert().success();
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("scenario.json").contains(r#""$schema": "scenario.schema.json""#));
    terrarium(folder.path()).arg("schema").assert().stdout(read("scenario.schema.json"));
    let settings: Json = serde_json::from_str(&read(".vscode/settings.json")).unwrap();
    let definitions = read(settings["luau-lsp.types.definitionFiles"]["@terrarium"].as_str().unwrap());
    // Only editors know `declare`.
    let definitions = definitions.replace("declare ", "local ").replace("): Point\n", "): Point end\n");
    start(&lone(), &format!("{definitions}\nreturn function(me: Me) end")).expect("the definitions should be Luau");
}

#[test]
fn nothing_is_written_if_any_file_exists() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mouse.luau"), "mine").unwrap();
    for target in [".", "mouse.luau", "mouse.luau/inner"] {
        let done = terrarium(folder.path()).args(["new", target]).assert().code(2);
        assert!(String::from_utf8_lossy(&done.get_output().stderr).contains("mouse.luau"));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(folder.path().join("mouse.luau")).unwrap(), "mine");
}

#[test]
fn a_copy_of_any_built_in_scenario_starts_as_the_original_does() {
    let folder = tempfile::tempdir().unwrap();
    for name in Scenario::built_in_names().filter(|&name| name != "steppe") {
        terrarium(folder.path()).args(["new", name, "--from", name]).assert().success();
        let path = folder.path().join(name).join("scenario.json");
        assert!(fs::read_to_string(&path).unwrap().contains("$schema"));
        let [copy, original] = [Scenario::load(path), Scenario::built_in(name)]
            .map(|scenario| Simulation::new(&scenario.unwrap(), &Behaviours::new()).unwrap().digest());
        assert_eq!(copy, original, "{name}");
    }
}

//! The tutorial of docs/modelling.md, step by step.

use super::manual::snippets;
use super::*;

const PAGE: &str = include_str!("../../docs/modelling.md");

#[test]
fn the_epidemic_is_built_as_written_and_ends_as_the_page_says() {
    let folder = tempfile::tempdir().unwrap();
    let run = |command: &str| {
        String::from_utf8(
            terrarium(folder.path()).args(command.split(' ')).assert().success().get_output().stdout.clone(),
        )
        .unwrap()
    };
    run("new outbreak");
    let tutorial = PAGE.split("\n## ").find(|section| section.starts_with("Tutorial")).unwrap();
    let steps: Vec<&str> = tutorial.split("\n### ").skip(1).collect();
    for step in &steps {
        for file in snippets(step, &["jsonc", "lua"]) {
            let name = file.lines().next().unwrap()[2..].trim();
            std::fs::write(folder.path().join("outbreak").join(name), file).unwrap();
        }
        assert!(run("check outbreak/scenario.json").contains("No script failed"), "{step}");
    }
    let commands = snippets(steps.last().unwrap(), &["sh"]).concat();
    let outputs: Vec<String> = commands.lines().map(|line| run(line.strip_prefix("terrarium ").unwrap())).collect();
    let infections = outputs[0].lines().find_map(|line| line.strip_prefix("person.infections")).unwrap();
    assert!(
        (200..280).contains(&infections.trim().parse().unwrap()) && outputs[0].contains("its script stopped it"),
        "{}",
        outputs[0]
    );
    let mild: Json = serde_json::from_str(&outputs[1]).unwrap();
    assert!(
        mild["measures"]["person.infections"].as_f64() < Some(50.0) && mild["tick"].as_u64() < Some(10_000),
        "{mild}"
    );
}

#[test]
fn the_model_that_opens_the_page_on_agents_leaves_some_penniless() {
    let opening = include_str!("../../docs/agents.md").split("\n## ").next().unwrap();
    let [scenario, script] = snippets(opening, &["jsonc", "lua"]).try_into().unwrap();
    let scenario = serde_json::from_str(scenario.split_once('\n').unwrap().1).unwrap();
    let world = after(60, start_with(&scenario, &[("world.luau", script)]).unwrap());
    assert_eq!(world.animals().filter_map(|trader| trader.memory().number("coins")).sum::<f64>(), 2500.0);
    assert!((40.0..150.0).contains(&measure(&world, "penniless")), "{:?}", world.measures());
}

//! One scenario and seed give one history: on any number of threads, and in every release.

use std::path::{Path, PathBuf};

use terrarium::{Behaviours, Scenario, Simulation};

fn after(scenario: &Scenario, ticks: u64) -> Simulation {
    let mut world = Simulation::new(scenario, &Behaviours::new()).unwrap();
    (0..ticks).for_each(|_| world.step());
    world
}

#[test]
fn threads_change_nothing_and_the_seed_changes_everything() {
    // Big enough to be split between threads, and to have its rows reordered on the way.
    let settings = [
        ("world.width", 5000),
        ("world.height", 3000),
        ("rocks.count", 100),
        ("species.clover.count", 6000),
        ("species.rabbit.count", 4200),
        ("species.fox.count", 200),
    ];
    let scenario = settings
        .into_iter()
        .try_fold(
            Scenario::built_in("steppe").unwrap().with("species.clover.count", 0).unwrap(),
            |scenario, (path, value)| scenario.with(path, value),
        )
        .unwrap();
    let digest = |scenario: &Scenario, threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| after(scenario, 140).digest())
    };
    let alone = digest(&scenario, 1);
    assert_eq!([digest(&scenario, 2), digest(&scenario, 7)], [alone; 2]);
    assert_ne!(digest(&scenario.with("seed", 2).unwrap(), 2), alone);
}

/// A pure optimisation must leave these alone. A deliberate change of rules updates them, in a commit of its own.
#[test]
fn each_built_in_scenario_has_its_pinned_digest() {
    let pinned = include_str!("fixtures/digests.txt");
    for name in Scenario::built_in_names() {
        let ticks = if name == "steppe" { 12 } else { 500 };
        let line = format!("{name} {ticks} {:016x}", after(&Scenario::built_in(name).unwrap(), ticks).digest());
        assert!(pinned.lines().any(|pin| pin == line), "tests/fixtures/digests.txt lacks the line: {line}");
    }
}

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// Without its checksum, and without the nudges of the first release, which nothing reads.
fn state_in(save: &Path) -> serde_json::Value {
    // A field's `most` is now written as `max`.
    let text = std::fs::read_to_string(save).unwrap().replace(r#""most":"#, r#""max":"#);
    let mut parts = text.lines().nth(1).unwrap().split(r#","nudge":"#);
    let start = parts.next().unwrap().to_owned();
    let text = parts.fold(start, |kept, part| kept + part.split_once(r#""redraws":0"#).unwrap().1);
    let mut state: serde_json::Value = serde_json::from_str(&text).unwrap();
    // Loading gives its scenario the name of the file that it first came from.
    state["scenario"]["name"] = state["name"].clone();
    // And it infers the ancestry that the first release did not keep.
    state.as_object_mut().unwrap().remove("evolution");
    for layer in ["plants", "carcasses", "animals"] {
        let parts = state[layer].as_array_mut().unwrap().iter_mut().flat_map(|row| row.as_array_mut().unwrap());
        parts.filter_map(|part| part.as_object_mut()).for_each(|part| _ = part.remove("founder"));
    }
    state
}

/// The second has scripts, memories, printed lines, nudges and a carcass. The third has fields, genes, measures,
/// a module and a world's script.
#[test]
fn a_version_1_save_is_written_back_as_it_was() {
    let again = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for name in ["v1.save", "v1-scripted.save", "v1-model.save", "v1-ground.save"] {
        Simulation::load(fixture(name), &Behaviours::new()).unwrap().save(&again).unwrap();
        assert!(state_in(&again) == state_in(&fixture(name)), "{name}");
    }
}

#[test]
fn a_save_without_ancestry_gets_a_family_tree_of_all_its_living() {
    let world = Simulation::load(fixture("v1.save"), &Behaviours::new()).unwrap();
    let tree = world.family_tree();
    let labels = Vec::from_iter(tree.split(['(', ')', ',', ';', '\n']).filter_map(|node| node.split(':').next()));
    assert!(world.animals().all(|animal| labels.contains(&&*animal.id().to_string())), "{tree}");
    let child = world.animals().find(|animal| animal.generation() == 1).unwrap();
    assert_eq!(child.parents(), [child.founder()]);
}

#[test]
fn a_save_with_brains_and_lines_opens_whole() {
    let (mut world, again) =
        (Simulation::load(fixture("v1-brains.save"), &Behaviours::new()).unwrap(), tempfile::tempdir().unwrap());
    world.save(again.path().join("again.save")).unwrap();
    let state = |path: PathBuf| {
        serde_json::from_str::<serde_json::Value>(std::fs::read_to_string(path).unwrap().lines().nth(1).unwrap())
            .unwrap()
    };
    let [stored, written] = [fixture("v1-brains.save"), again.path().join("again.save")].map(state);
    assert!(stored["evolution"].to_string().contains("has branched from"));
    assert!(["evolution", "animals"].into_iter().all(|key| stored[key] == written[key]));
    (0..100).for_each(|_| world.step());
    assert!(world.animals().count() > 0 && world.animals().all(|animal| animal.weights().len() == 63));
}

#[test]
fn a_version_1_save_runs_on() {
    let mut world = Simulation::load(fixture("v1.save"), &Behaviours::new()).unwrap();
    assert!(world.tick() == 400 && world.censuses().all(|(_, census)| census.population() > 0));
    let walls = world.terrain().obstacles().len();
    (0..200).for_each(|_| world.step());
    assert_eq!(world.terrain().obstacles().len(), walls + 1, "the event at tick 500 cuts a wall in two");
}

#[test]
fn a_version_1_save_of_a_model_runs_on() {
    let mut world = Simulation::load(fixture("v1-model.save"), &Behaviours::new()).unwrap();
    assert!(world.has_stopped() && world.census("vole").unwrap().named_deaths().eq([("plague", 1)]));
    world.apply(&terrarium::Edit::go_on()).unwrap();
    world.step();
    assert_eq!(["ticks", "vole.turns"].map(|name| world.measures()[name]), [11.0, 48.0]);
}

#[test]
fn the_digest_follows_a_scripts_text_and_not_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let digest = |name: &str, script: &str| {
        std::fs::write(folder.path().join(name), script).unwrap();
        let scenario = Scenario::built_in("meadow").unwrap();
        after(&scenario.with("species.fox.behaviour", folder.path().join(name).display()).unwrap(), 0).digest()
    };
    let idle = digest("a.luau", "return function(me) end");
    assert_eq!(digest("b.luau", "return function(me) end"), idle);
    assert_ne!(digest("a.luau", "return function(me) me:breed() end"), idle);
}

#[test]
fn a_version_1_scenario_opens_and_runs() {
    let world = after(&Scenario::from_json(include_str!("fixtures/v1.json")).unwrap(), 200);
    assert_eq!(world.censuses().filter(|(_, census)| census.population() > 0).count(), 5);
}

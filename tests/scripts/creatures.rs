//! Creature files: keeping, naming in a scenario, and releasing.

use std::fs;

use assert_cmd::Command;
use serde_json::{Value as Json, json};
use terrarium::{Behaviours, Creature, Edit, ErrorKind, Point, Scenario, Simulation};

use super::{after, resumed, start_with};

const FIXTURE: &str = include_str!("../fixtures/v1.creature.json");

fn built_in(name: &str, ticks: u64) -> Simulation {
    after(ticks, Simulation::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap())
}

fn with_guest(guest: Json) -> Json {
    json!({ "world": { "width": 400, "height": 400 }, "species": { "clover": { "kind": "plant", "count": 40 }, "guest": guest } })
}

fn abroad(guest: Json) -> Simulation {
    start_with(&with_guest(guest), &[("newt.creature.json", FIXTURE)]).unwrap()
}

/// Of each of a species, in order of id.
fn inheritance(world: &Simulation, species: &str) -> Vec<(f64, Option<f64>, Vec<f64>)> {
    world.animals().filter(|it| it.species() == species).map(|it| (it.speed(), it.gene("hue"), it.weights())).collect()
}

fn speeds(world: &Simulation, species: &str) -> Vec<f64> {
    inheritance(world, species).into_iter().map(|it| it.0).collect()
}

fn altered(change: impl FnOnce(&mut Json)) -> String {
    let mut json: Json = serde_json::from_str(FIXTURE).unwrap();
    change(&mut json);
    json.to_string()
}

#[test]
fn the_first_format_opens_whole_and_its_individuals_are_placed_in_turn() {
    let mut world = abroad(json!({ "from": "newt.creature.json", "count": 3 }));
    let (first, second) = ((2.5, Some(0.25), vec![0.5, -1.0]), (1.5, Some(0.75), vec![0.0, 2.0]));
    assert_eq!(inheritance(&world, "guest"), [first.clone(), second.clone(), first]);
    world = resumed(&after(5, world));
    assert!((1..40).any(|x| world.apply(&Edit::place("guest", Point::new(10.0 * f64::from(x), 200.0))).is_ok()));
    assert_eq!(inheritance(&world, "guest")[3], second);
    // Its script has a module and a param, and names its own species.
    assert_eq!((world.faults(), world.measures()["guest.gait.mean"]), (&[][..], 1.5));
    assert_eq!(Creature::from_json(&Creature::from_json(FIXTURE).unwrap().to_json()), Creature::from_json(FIXTURE));
}

#[test]
fn keys_beside_from_win_as_settings_do() {
    let guest = json!({ "from": "newt.creature.json", "count": 2 });
    let written =
        abroad(json!({ "from": "newt.creature.json", "count": 2, "speed": 2, "genes": { "hue": { "start": 1 } } }));
    assert_eq!(inheritance(&written, "guest"), [(2.0, Some(1.0), vec![0.5, -1.0]), (2.0, Some(1.0), vec![0.0, 2.0])]);
    let set = abroad(guest).scenario().with("species.guest.speed", 2).unwrap().with("species.guest.genes.hue.start", 1);
    assert_eq!(Simulation::new(&set.unwrap(), &Behaviours::new()).unwrap().digest(), written.digest());
}

#[test]
fn another_file_can_be_set_as_from_and_what_was_written_beside_it_stays() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    put("newt.creature.json", FIXTURE);
    put("hare.luau", "return { diet = 'carnivore', points = { speed = 100 }, think = function() end }");
    put("a.json", &with_guest(json!({ "from": "newt.creature.json", "count": 1, "radius": 4 })).to_string());
    let scenario =
        Scenario::load(folder.path().join("a.json")).unwrap().with("species.guest.from", "hare.luau").unwrap();
    let mut world = Simulation::new(&scenario, &Behaviours::new()).unwrap();
    let guest = world.animals().next().unwrap();
    assert_eq!((guest.kind().name(), guest.speed(), guest.radius(), guest.weights().len()), ("carnivore", 3.8, 4.0, 0));

    // A save does not depend on what the script declares by then.
    world.apply(&Edit::script("hare.luau", "return { diet = 'fish', think = function() end }")).unwrap();
    assert_eq!(resumed(&world).digest(), world.digest());
}

#[test]
fn an_evolved_animal_arrives_as_it_left_among_hosts_who_are_unchanged() {
    let home = built_in("origins", 400);
    let chosen = home.animals().filter(|it| it.species() == "rabbit").last().unwrap();
    let creature = Creature::from_json(&Creature::of_organism(&home, chosen.id()).unwrap().to_json()).unwrap();
    assert!(chosen.generation() > 0);

    for host in ["island", "origins", "ants", "wolves-and-sheep", "moths"] {
        let mut world = built_in(host, 120);
        let state = |world: &Simulation| {
            let hosts = world.organisms().filter(|it| it.species() != "aardvark");
            let mut measures = world.measures();
            measures.retain(|name, _| !name.starts_with("aardvark"));
            (Vec::from_iter(hosts.map(|it| (it.id(), it.species().to_owned(), it.position(), it.energy()))), measures)
        };
        let before = state(&world);
        world.apply(&Edit::release(&creature.renamed("aardvark").unwrap(), 4, None)).unwrap();
        assert!(state(&world) == before && world.tick() == 120, "{host}");
        assert_eq!(inheritance(&world, "aardvark"), vec![(chosen.speed(), None, chosen.weights()); 4], "{host}");
        let [copy, saved, world] = [world.clone(), resumed(&world), world].map(|world| after(60, world).digest());
        assert_eq!([copy, saved], [world; 2], "{host}");
    }
}

#[test]
fn a_guest_eats_and_is_eaten_by_kind_even_where_diets_are_listed() {
    let host = json!({ "world": { "width": 200, "height": 200 }, "fields": { "hay": { "start": 5 } }, "species": {
        "sheep": { "kind": "herbivore", "eats": ["hay"] }, "fox": { "kind": "carnivore", "count": 3, "eats": ["sheep"] } } });
    let mut world = start_with(&host, &[]).unwrap();
    world.apply(&Edit::release(&Creature::of_species(&built_in("meadow", 0), "rabbit").unwrap(), 10, None)).unwrap();
    let hay = world.measures()["hay.sum"];
    let world = after(600, world);
    assert!(world.census("rabbit").unwrap().deaths(terrarium::Cause::Killed) > 0 && world.measures()["hay.sum"] < hay);
}

#[test]
fn a_live_change_scales_those_who_are_placed_later_as_it_does_the_living() {
    let mut world = built_in("meadow", 0);
    world.apply(&Edit::release(&Creature::from_json(FIXTURE).unwrap(), 2, None)).unwrap();
    world.apply(&Edit::set("species.newt.speed", 4)).unwrap();
    assert!((1..40).any(|x| world.apply(&Edit::place("newt", Point::new(20.0 * f64::from(x), 200.0))).is_ok()));
    assert_eq!(speeds(&world, "newt"), [5.0, 3.0, 5.0]);
}

#[test]
fn what_a_script_needs_and_the_world_lacks_is_named() {
    let script =
        "local FOOD = 'hay'\nreturn function(me) me:sense('scent') me:graze(FOOD) me:nearest('newt') me:nearest('kin')
        me:visible(me.params.foe, 2) me:nearest('Rabbit') me:follow_trails('den') end";
    let text = altered(|json| {
        (json["files"]["newt.luau"], json["species"]["params"]["foe"]) = (script.into(), "heron".into())
    });
    let needs = Creature::from_json(&text).unwrap().needs(&Scenario::built_in("meadow").unwrap());
    assert_eq!(needs, ["the field \"hay\"", "the field \"scent\"", "the species \"heron\"", "the trail node \"den\""]);
}

#[test]
fn a_creature_that_is_damaged_too_large_too_new_or_reaches_outside_itself_is_refused_by_name() {
    let requiring =
        |path: &str| altered(|json| json["files"]["newt.luau"] = format!("return require('{path}')").into());
    let cases = [
        (requiring("../secret"), "requires \"../secret\", but it is not among"),
        (requiring("./absent"), "requires \"./absent\""),
        (altered(|json| json["files"]["../up.luau"] = "".into()), "not a plain name"),
        (altered(|json| json["files"]["/etc/a.luau"] = "".into()), "not a plain name"),
        (altered(|json| json["files"]["c:\\a.luau"] = "".into()), "not a plain name"),
        (
            altered(|json| json["species"]["behaviour"] = "scenarios/grazer.luau".into()),
            "not among the creature's files",
        ),
        (altered(|json| json["species"]["sprite"] = "assets/atlas.png".into()), "not among the creature's files"),
        (altered(|json| json["species"]["from"] = "other.creature.json".into()), "belongs to a scenario"),
        (altered(|json| json["files"]["newt.png"] = "AAAA".into()), "cannot be read as a PNG"),
        (altered(|json| json["name"] = "a\u{1b}[2J".into()), "printable"),
        (altered(|json| json["species"]["individuals"][0]["weights"] = json!([1])), "need 2 weights"),
        (altered(|json| json["species"]["individuals"][1]["traits"]["radius"] = 900.into()), "at most 16"),
        (altered(|json| json["species"]["individuals"][1]["genes"]["hue"] = 2.into()), "outside the gene's range"),
        (altered(|json| json["species"]["individuals"] = json!(vec![json!({}); 1001])), "limit of 1000"),
        (altered(|json| json["terrarium_creature"] = 2.into()), "needs a newer Terrarium"),
        (altered(|json| json["description"] = " ".repeat(16 << 20).into()), "at most 16 MB"),
        (with_guest(json!({})).to_string(), "not a creature file"),
    ];
    for (text, cause) in cases {
        let error = Creature::from_json(&text).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
    assert!((0..FIXTURE.trim_end().len()).step_by(7).all(|cut| Creature::from_json(&FIXTURE[..cut]).is_err()));

    let mut world = built_in("meadow", 3);
    let (broken, digest) = (altered(|json| json["files"]["gait.luau"] = "while true do end".into()), world.digest());
    let error = world.apply(&Edit::release(&Creature::from_json(&broken).unwrap(), 2, None)).unwrap_err();
    assert_eq!((error.kind(), world.digest()), (ErrorKind::Script, digest));
}

#[test]
fn a_kept_creature_names_no_folder_of_its_home() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("private/minds")).unwrap();
    let script = folder.path().join("private/minds/vole.luau");
    fs::write(&script, "return require('../shared')").unwrap();
    fs::write(folder.path().join("private/shared.luau"), "return function() end").unwrap();
    let home = start_with(&with_guest(json!({ "kind": "herbivore", "behaviour": script })), &[]).unwrap();
    let json: Json = serde_json::from_str(&Creature::of_species(&home, "guest").unwrap().to_json()).unwrap();
    assert_eq!(Vec::from_iter(json["files"].as_object().unwrap().keys()), ["minds/vole.luau", "shared.luau"]);
}

#[test]
fn the_command_line_keeps_checks_releases_and_ranks_a_creature() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| {
        let done = Command::new(env!("CARGO_BIN_EXE_terrarium"))
            .current_dir(folder.path())
            .args(words.split(' '))
            .output()
            .unwrap();
        (done.status.code().unwrap(), String::from_utf8([done.stdout, done.stderr].concat()).unwrap())
    };
    let says = |words: &str, status: i32, expected: &str| {
        let (ended, said) = run(words);
        assert!(ended == status && said.contains(expected), "{words}: {ended} {said}");
    };
    says("creature origins --species rabbit --out a.creature.json", 0, "with 50 individuals");
    says("creature ants --species ant --name emmet --out b.creature.json", 0, "\"emmet\"");
    says("creature meadow --id 99999 --out c.json", 2, "no living organism 99999");
    says("check b.creature.json", 0, "needs a world with the field");
    says("run meadow --ticks 2 --release b.creature.json=2", 0, "which this world lacks");
    says("run meadow --ticks 2 --release a.creature.json=5 --save m.save", 0, "arrives as \"rabbit 2\"");
    says("run m.save --ticks 2 --release a.creature.json --save m.save", 0, "rabbit 3");
    says("run meadow --ticks 2 --release a.creature.json=5 --save a.creature.json", 2, "already named as an input");
    says("run a.creature.json --ticks 2", 2, "this is a creature");
    says("tournament a.creature.json --seeds 4 --ticks 5", 0, "over the budget");
    says("run tournament/matches/1.json --ticks 1", 0, "wild rabbit");
}

#[test]
fn a_live_change_to_a_guest_is_the_same_whether_or_not_the_world_was_saved() {
    let fresh = abroad(json!({ "from": "newt.creature.json", "count": 2 }));
    let [fresh, saved] = [fresh.clone(), resumed(&fresh)].map(|mut world| {
        world.apply(&Edit::set("species.guest.speed", 4)).unwrap();
        assert!((1..40).any(|x| world.apply(&Edit::place("guest", Point::new(10.0 * f64::from(x), 200.0))).is_ok()));
        assert!(world.apply(&Edit::set("species.guest.from", "newt.creature.json")).is_err());
        (speeds(&world, "guest"), world.digest())
    });
    assert_eq!(fresh, saved);
    assert_eq!(fresh.0[2], fresh.0[0]);
}

#[test]
fn renaming_follows_only_the_strings_that_name_a_species() {
    let script = |own: &str| {
        format!(
            "local OWN = {own} local roles = {{ food = 1 }} return function(me) me:nearest('food') me:nearest('rabbit') \
             return roles['food'], me.species == {own}, {own} ~= me.species, me.species == OWN end"
        )
    };
    let file = json!({
        "terrarium_creature": 1, "name": "food", "files": { "a.luau": script("'food'") },
        "species": { "kind": "herbivore", "behaviour": "a.luau", "params": { "role": "food" } },
    });
    let creature = Creature::from_json(&file.to_string()).unwrap();
    let renamed: Json = serde_json::from_str(&creature.renamed("vole").unwrap().to_json()).unwrap();
    assert_eq!(renamed["files"]["a.luau"], script("\"vole\""));
    assert_eq!(renamed["species"]["params"]["role"], "food");
    assert!(creature.renamed("rabbit").unwrap_err().to_string().contains("for others"));
}

#[test]
fn a_built_in_behaviours_needs_are_named() {
    let deer = Creature::of_species(&built_in("migration", 0), "deer").unwrap();
    assert!(deer.needs(&Scenario::built_in("meadow").unwrap()).contains(&"the trail node \"summer\"".to_owned()));
    assert_eq!(deer.needs(&Scenario::built_in("migration").unwrap()), [""; 0]);
}

fn run_in(folder: &tempfile::TempDir, words: &str) -> String {
    let done = super::terrarium(folder.path()).args(words.split(' ')).assert().success();
    String::from_utf8_lossy(&done.get_output().stdout).into_owned()
}

#[test]
fn a_creature_of_the_water_can_be_tried() {
    let folder = tempfile::tempdir().unwrap();
    for kept in ["island --species duck", "island --species weed", "ducks --species duck"] {
        run_in(&folder, &format!("creature {kept} --out a.creature.json"));
        assert!(run_in(&folder, "check a.creature.json").contains("is valid"));
    }
}

#[test]
fn a_sweep_over_guests_gives_each_run_alone_and_can_be_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    put("a.creature.json", FIXTURE);
    put("b.creature.json", &altered(|it| it["species"]["individuals"][0]["traits"]["speed"] = json!(3)));
    put("c.creature.json", &altered(|it| it["species"]["radius"] = json!(4)));
    put("w.json", &with_guest(json!({ "from": "a.creature.json", "count": 4 })).to_string());
    for (key, values) in [("from", "b.creature.json,a.creature.json,c.creature.json"), ("speed", "1,2")] {
        run_in(&folder, &format!("sweep w.json --vary species.guest.{key}={values} --seeds 1 --ticks 3 --out {key}"));
        run_in(&folder, &format!("sweep {key} --repeat --out {key}-again"));
        let table = |name: &str| fs::read_to_string(folder.path().join(name).join("results.csv")).unwrap();
        assert_eq!(table(key), table(&format!("{key}-again")));
        for (row, value) in table(key).lines().skip(1).zip(values.split(',')) {
            let alone = run_in(&folder, &format!("run w.json --set species.guest.{key}={value} --ticks 3 --json"));
            assert!(row.contains(serde_json::from_str::<Json>(&alone).unwrap()["digest"].as_str().unwrap()), "{row}");
        }
    }
}

//! Scenario files as people write them: an ordinary one runs as a clean one, and a wrong one teaches the fix.

use std::fs;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use terrarium::{Behaviours, Error, Scenario, Simulation};

const CLEAN: &str = r#"{
  "name": "Été 草原",
  "world": { "width": 900, "height": 700 },
  "obstacles": [{ "x": 300, "y": 200, "width": 120.5, "height": 40 }],
  "map": { "file": "地図 1.map", "cell": 10 },
  "species": {
    "clover": { "kind": "plant", "count": 50, "colour": "green" },
    "rabbit": { "kind": "herbivore", "count": 10, "behaviour": "grazer", "eats": ["clover"] }
  },
  "organisms": [{ "species": "rabbit", "at": [60, 60] }],
  "trails": { "nodes": { "den": [250, 220], "ford": [500, 100] }, "links": [{ "from": "den", "to": "ford", "cost": 3 }] },
  "rules": { "life_cycle": true }
}"#;
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n..T\n";

fn open(scenario: &[u8], map: &[u8]) -> Result<Simulation, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my world.json"), scenario).unwrap();
    fs::write(folder.path().join("地図 1.map"), map).unwrap();
    Simulation::new(&Scenario::load(folder.path().join("my world.json"))?, &Behaviours::new())
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn refusal(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from), "{from}");
    open(CLEAN.replace(from, to).as_bytes(), MAP.as_bytes()).unwrap_err().to_string()
}

#[test]
fn ordinary_spellings_give_the_same_world() {
    let clean = open(CLEAN.as_bytes(), MAP.as_bytes()).unwrap().digest();
    for (from, to) in [
        ("{\n  \"name\"", "\u{feff}// mine\n{ /* a */ \"$schema\": \"s.json\",\n  \"name\""),
        ("\n", "\r\n"),
        ("true }", "\"TRUE\", },"),
        ("\"world\"", "World"),
        ("\"herbivore\"", "'Herbivore'"),
        ("life_cycle", "lifeCycle"),
        ("behaviour", "behavior"),
        ("colour", "color"),
        ("grazer", "Grazer"),
        ("[\"clover\"]", "[\"Clover\"]"),
        ("[\"clover\"]", "\"clover\""),
        ("[60, 60]", "{ y: 60, x: 60 }"),
        ("\"count\": 50", "\"count\": 50.0"),
        ("\"count\": 50", "\"count\": \" 5e1 \", \"area\": null"),
    ] {
        assert_eq!(open(CLEAN.replace(from, to).as_bytes(), MAP.as_bytes()).unwrap().digest(), clean, "{to}");
    }
    assert_eq!(open(&utf16(CLEAN), &utf16(MAP)).unwrap().digest(), clean);
}

#[test]
fn a_mistake_is_shown_with_its_file_line_path_excerpt_and_fix() {
    let report = refusal("\"count\": 50", "\"cuont\": 50");
    let expected = [
        r#"my world.json:7:34: species.clover.cuont: unknown key "cuont"; did you mean "count"?"#,
        r#"    7 |     "clover": { "kind": "plant", "cuont": 50, "colour": "green" },"#,
        r#"      |                                  ^^^^^^^"#,
    ];
    assert!(report.ends_with(&expected.join("\n")), "{report}");
}

#[test]
fn each_kind_of_mistake_names_its_place_and_cause() {
    for (from, to, words) in [
        ("\"rabbit\": {", "\"clover\": {", [":8:5: species.clover", "repeated"]),
        ("\"height\": 700", "\"Width\": 700", [":3:", "repeated"]),
        ("grazer", "grazzer", [":8:", "did you mean \"grazer\""]),
        ("grazer", "lost.luau", ["species.rabbit.behaviour", "no such file"]),
        ("[\"clover\"]", "[\"clovre\"]", ["species.rabbit.eats.0", "did you mean \"clover\""]),
        ("120.5", "-4", [":4:", "obstacles.0.width: -4 is too small"]),
        ("120.5", "\"120,5\"", [":4:", "decimal point"]),
        ("\"count\": 50", "\"count\": 50.5", [":7:", "whole number"]),
        ("\"count\": 50", "\"count\": 900000", ["species.clover.count", "cannot fit"]),
        ("\"count\": 50", "\"count\": 3500", ["species.clover.count", "there was room for"]),
        ("\"count\": 50", "\"speed\": 2", ["species.clover.speed", "does not apply to a plant"]),
        ("\"kind\": \"plant\", ", "", ["species.clover", "\"kind\" is missing"]),
        ("[60, 60]", "[320, 220]", [":10:", "organisms.0.at: a body of radius 5 at 320, 220 is in a wall"]),
        ("[60, 60]", "{ x: 60, z: 60 }", [":10:", "a point such as"]),
        ("\"herbivore\"", "\"omnivore\"", [":8:", "\"eats\" lists plants"]),
        ("\"count\": 50", "\"bulk\": 50", [":7:", "radius"]),
        ("\"green\"", "\"light grey\"", [":7:", "#rrggbb"]),
        ("[60, 60]", "[60]", [":10:", "a point such as"]),
        ("\"cost\": 3", "\"cost\": -3", [":11:", "trails.links.0.cost"]),
        ("\"to\": \"ford\"", "\"to\": \"frod\"", ["trails.links.0.to", "did you mean \"ford\""]),
        ("[500, 100]", "[500, 220]", [":11:", "goes through a wall"]),
        ("\"name\"", "\"version\": 2, \"novelty\": 1, \"name\"", [":2:", "newer Terrarium"]),
        ("700 },", "700 }", [":3:", "comma"]),
        (CLEAN, " // nothing\n", ["my world.json", "the file is empty"]),
        ("\"Été 草原\"", &"[".repeat(100_000), [":2:", "nesting"]),
    ] {
        let report = refusal(from, to);
        assert!(words.iter().all(|word| report.contains(word)) && report.len() < 1000, "{report}");
    }
}

#[test]
fn several_mistakes_are_reported_at_once() {
    assert_eq!(refusal("\"count\"", "\"cuont\"").matches("did you mean").count(), 2);
}

#[test]
fn settings_are_read_as_tolerantly_as_files_and_as_strictly() {
    let meadow = Scenario::built_in("Meadow").unwrap();
    let foxes = |scenario: Scenario| {
        Simulation::new(&scenario, &Behaviours::new()).unwrap().census("fox").unwrap().population()
    };
    assert_eq!(foxes(meadow.with("Species.FOX.Count", "\"3.0\"").unwrap()), 3);
    assert_eq!(meadow.with("seed", u64::MAX).unwrap().seed(), u64::MAX);
    assert_eq!(meadow.with("name", "12, [or] so").unwrap().name(), "12, [or] so");
    for (path, value, cause) in [
        ("species.fxo.count", "1", "did you mean \"fox\""),
        ("species.fox.count", "-1", "too small"),
        ("species.fox.count.x", "1", "no keys inside"),
        ("obstacles.99.x", "1", "from 0 to 11"),
        ("map.cell", "4", "either"),
        ("fox.count", "3", "write species.fox.count"),
    ] {
        let report = meadow.with(path, value).unwrap_err().to_string();
        assert!(report.contains(cause), "{report}");
    }
}

#[test]
fn a_new_param_is_taken_only_if_something_reads_it() {
    let migration = Scenario::built_in("migration").unwrap();
    let report = migration.with("species.deer.params.stop", 500).unwrap_err().to_string();
    assert!(report.contains("did you mean \"stops\""), "{report}");
    assert!(migration.with("species.deer.params.mood", 500).is_err());
    assert!(
        migration
            .with("species.deer.behaviour", "traveller")
            .unwrap()
            .with("species.deer.params.shuttle", true)
            .is_ok()
    );
    let set_all = |scenario: &Scenario| scenario.with("species.deer.params", r#"{ "mood": 500 }"#);
    assert!(set_all(&migration).is_err());
    assert!(set_all(&migration.with("species.deer.behaviour", "written_in_rust").unwrap()).is_ok());
}

#[test]
fn mutated_scenarios_and_maps_are_refused_or_run() {
    let splices = ["", "0", "-", "1e308", "9999", "0.0001", "\"", ",", "[", "}", "null", "\n", "é", "\0", "/*", "."];
    let (mut random, mut ran) = (Xoshiro256PlusPlus::seed_from_u64(4), 0);
    for round in 0..1500 {
        let mut files =
            [[CLEAN, include_str!("fixtures/v1.json")][round % 2], MAP].map(|text| text.as_bytes().to_vec());
        let file = &mut files[usize::from(round % 6 == 0)];
        let at = random.random_range(0..file.len() - 3);
        file.splice(at..at + random.random_range(0..3), splices[random.random_range(0..splices.len())].bytes());
        match open(&files[0], &files[1]) {
            Ok(mut world) => {
                (0..3).for_each(|_| world.step());
                ran += 1;
            }
            Err(error) => assert!(error.to_string().contains("my world.json"), "{error}"),
        }
    }
    assert!((100..1400).contains(&ran), "{ran} ran");
}

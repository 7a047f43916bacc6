//! Moving AI maps and their routes, and files that are taken for scenarios.

use serde_json::{Value, json};

use crate::bench::Bench;

fn map(rows: &str) -> String {
    format!("type octile\nheight 2\nwidth 5\nmap\n{rows}\n")
}

#[test]
fn a_bare_map_is_its_terrain_and_a_scen_file_joins_the_centres_of_its_cells() {
    let bench = Bench::new();
    bench.write("depot.map", &map("..E..\n@OTW#"));
    bench.write("depot.scen", "version 1\r\n0\tmy depot.map\t5\t2\t0\t0\t4\t0\t4.0\r\n\r\n");
    let (checked, warned) = bench.exits(0, "check depot.map");
    assert!(checked.contains("80 by 32; obstacles: 1; species: 0") && warned.is_empty(), "{checked}{warned}");
    for (flags, path) in
        [("", json!([[8.0, 8.0], [72.0, 8.0]])), ("--set map.cell=20", json!([[10.0, 10.0], [90.0, 10.0]]))]
    {
        let answer = bench.run(&format!("route depot.map --queries depot.scen --json {flags}"));
        assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["path"], path);
    }
    bench.refuses("route world.json --queries depot.scen", "give its .map as SCENARIO");
    for (route, cause) in [
        ("0 a.map 9 9 0 0 4 0 4", "bad.scen:2: this is for a map of 9 by 9 cells, not 5 by 2"),
        ("0 a.map 5 2 0 0 5 0 5", "bad.scen:2: this route leaves the map"),
        ("0 a.map 5 2 0 0 4 0", "bad.scen:2: expected a bucket"),
    ] {
        bench.write("bad.scen", &format!("version 1\n{route}"));
        bench.refuses("route depot.map --queries bad.scen", cause);
    }
    bench.write("short.map", &map(".....\n..."));
    bench.refuses("check short.map", "error: short.map:6: this row has 3 cells");
}

#[test]
fn every_command_names_an_unknown_mark_once_and_keeps_it_solid() {
    let bench = Bench::new();
    bench.write("odd.map", &map("..Q..\n..Q.?"));
    bench.write("rows.json", r#"{ "map": { "rows": [".....", "..Q.?"] } }"#);
    for command in [
        "check",
        "run --ticks 1",
        "record --ticks 1 --size 16 --out a.png",
        "route --from 8,8 --to 72,8",
        "sweep --vary map.cell=8,16 --seeds 2 --ticks 1 --out out",
    ] {
        let (_, said) = bench.exits(0, &format!("{command} odd.map"));
        assert!(
            said.starts_with("warning: odd.map:5: unknown marks are solid: '?', 'Q';") && said.lines().count() == 1,
            "{said}"
        );
    }
    assert!(bench.run("route odd.map --from 8,8 --to 72,8").starts_with("unreachable"));
    assert!(bench.exits(0, "check rows.json").1.starts_with("warning: map.rows.1: "));
}

/// The first release wrote this save, and took `E` for a wall.
#[test]
fn a_save_keeps_the_walls_that_it_was_made_with() {
    let bench = Bench::new();
    bench.write("old.save", include_str!("../fixtures/v1-walled-e.save"));
    assert!(bench.run("route old.save --seed 2 --from 8,8 --to 72,8").starts_with("unreachable"));
}

#[test]
fn a_picture_or_a_grid_gets_advice_whether_it_is_the_scenario_or_its_map() {
    let bench = Bench::new();
    bench.run("record world.json --ticks 0 --size 16 --out plan.PNG");
    bench.write("grid.csv", "0,1,0\n1,1,0\n");
    bench.write("grid.map", "010\n110\n");
    bench.write("rows.txt", "..#\n#..\n");
    bench.write("a.scen", "version 1\n");
    for (file, advice) in [
        ("plan.PNG", "this is a picture"),
        ("grid.csv", "a grid of 0 and 1"),
        ("grid.map", "a grid of 0 and 1"),
        ("rows.txt", "a first line that says map"),
        ("a.scen", "--queries"),
    ] {
        bench.refuses(&format!("check {file}"), advice);
        bench.refuses(&format!("check world.json --set map.file={file}"), advice);
    }
    bench.write("rows.txt", "map\n..#\n#..\n");
    assert!(bench.run("check rows.txt").contains("48 by 32"));
}

#[test]
fn a_way_too_long_to_print_says_where_to_get_it_whole() {
    let bench = Bench::new();
    let bends = "....\n@@@.\n....\n.@@@\n".repeat(20);
    bench.write("snake.map", &format!("map\n{bends}"));
    assert!(bench.exits(0, "route snake.map --from 8,8 --to 8,1272").1.contains("--json gives all of it"));
}

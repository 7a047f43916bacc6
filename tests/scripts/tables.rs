//! Tables and organisms from CSV files, and the tables that the world's script writes.

use std::fs;
use std::path::Path;

use terrarium::{Edit, Event};

use super::manual::snippets;
use super::*;

const COPY: &str =
    "return { setup = function(world) for _, row in world.tables.input do world:row('copy', row) end end }";

fn with_table(text: &str, script: &str) -> Result<Simulation, Error> {
    let scenario = json!({ "world": { "width": 9, "height": 9 }, "tables": { "input": "in.csv" }, "script": "a.luau" });
    start_with(&scenario, &[("in.csv", text), ("a.luau", script)])
}

fn rows(world: &Simulation) -> Vec<Table> {
    world
        .events()
        .iter()
        .filter_map(|it| if let Event::Row { values, .. } = it { Some(values.clone()) } else { None })
        .collect()
}

fn with_organisms(text: &str) -> Result<Simulation, Error> {
    let species =
        json!({ "deer": { "kind": "herbivore", "genes": { "shy": { "range": [0, 1] } } }, "oak": { "kind": "plant" } });
    start_with(
        &json!({ "world": { "width": 99, "height": 99 }, "species": species, "organisms": "in.csv" }),
        &[("in.csv", text)],
    )
}

/// Stderr of a command that must succeed.
fn call(folder: &Path, line: &str) -> String {
    String::from_utf8(terrarium(folder).args(line.split(' ')).unwrap().stderr).unwrap()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let plain = with_table("item,price,fresh\nhay,1.5,true\n7,,false\noats,2250,\n", COPY).unwrap();
    let [hay, seven, oats] = &rows(&plain)[..] else { panic!() };
    assert_eq!(
        (hay.number("price"), hay.flag("fresh"), seven.text("item"), seven.get("price"), oats.number("price")),
        (Some(1.5), true, Some("7"), None, Some(2250.0))
    );
    for text in [
        "\u{feff}item;price;fresh\r\nhay;1,5;TRUE\r\n;;\r\n7;#N/A;FALSE\r\noats;2.250;\r\n",
        "sep=;\nPrices, in euros;;\n\nitem;price;fresh;;\nhay;1,50;true;;\n7;;false;;\noats;2 250",
        "Prices, by item, in euros\nitem,price,fresh\nhay,\"1,5\",true\n7,,false\noats,2250,\n",
        "Exported\t2024\n item \t price \t fresh\nhay\t1.5\ttrue\n7\t\tfalse\noats\t2,250\t\n",
        "\"\",\"item\",\"price\",\"fresh\"\n\"1\",\"hay\",1.5,TRUE\n\"2\",\"7\",NA,FALSE\n\"3\",\"oats\",2.25e3,NA\n",
    ] {
        assert_eq!(with_table(text, COPY).unwrap().digest(), plain.digest(), "{text}");
    }
    assert_eq!(rows(&with_table("price\n1,5\n2,25\n", COPY).unwrap())[1].number("price"), Some(2.25));
    assert_eq!(rows(&with_table("Counts\nsite,2020,2021\na,1,2\n", COPY).unwrap())[0].number("2021"), Some(2.0));
    let [one, other] = ["a\n1", "a\n2"].map(|text| with_table(text, COPY).unwrap());
    assert!(one.digest() != other.digest() && resumed(&one).digest() == one.digest());
}

#[test]
fn a_mistake_in_a_table_is_named_with_its_line() {
    for (text, cause) in [
        ("", "in.csv:1: the file is empty"),
        ("1,2,3\n4,5,6", "no header"),
        ("item,price\nhay,1,5\noats,2,25", "in.csv:2: \"5\" is in a column that has no heading"),
        ("item;price\n\nhay;1.500", "in.csv:3: under \"price\": \"1.500\" could be 1.5 or 1500"),
        ("item,item\na,b", "in.csv:1: two columns are headed \"item\""),
        ("item,note\na,\"open\nb,c", "in.csv:2: a quotation mark in this row is never closed"),
    ] {
        let error = with_table(text, COPY).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_mistake_in_a_script_says_what_to_do() {
    for (body, cause) in [
        ("w.tables.input[1].Price = 2", "cannot change"),
        ("print(w.tables.input[1].price + 1)", "the table \"input\" spells a column \"Price\""),
        ("w:row('../up', {})", "a table's name must have"),
        ("w:row('a', { 1, 2 })", "values by name"),
        ("w:row('a', { at = point(1, 2) })", "a table as at"),
        ("w:row('a', { x = 0 / 0 })", "must be finite"),
    ] {
        let error =
            with_table("Price\n1", &format!("return {{ setup = function(w) {body} end }}")).unwrap_err().to_string();
        assert!(error.starts_with("a.luau:1: ") && error.contains(cause), "{body}: {error}");
    }
}

#[test]
fn rows_last_for_one_tick_and_are_no_part_of_a_save() {
    let world = after(5, with_table("a\n1", "return { step = function(w) w:row('a', { now = w.tick }) end }").unwrap());
    assert_eq!(Vec::from_iter(rows(&world).iter().map(|row| row.number("now"))), [Some(5.0)]);
    assert_eq!((rows(&resumed(&world)).len(), resumed(&world).digest()), (0, world.digest()));
}

#[test]
fn organisms_from_a_file_are_those_of_the_same_list() {
    let mut world = with_organisms(
        "Collars\nSpecies;X;Y;Age;Memory.herd;genes.shy;Remarks\nDeer;15,5;10;400;north;0,5;lame\noak;60;60",
    )
    .unwrap();
    let deer = json!({ "species": "deer", "at": [15.5, 10], "age": 400, "memory": { "herd": "north" }, "genes": { "shy": 0.5 } });
    let listed = world.scenario().with("organisms", json!([deer, { "species": "oak", "at": [60, 60] }])).unwrap();
    assert_eq!(Simulation::new(&listed, &Behaviours::new()).unwrap().digest(), world.digest());
    world.apply(&Edit::set("species.deer.speed", 1)).unwrap();
    assert_eq!(resumed(&world).digest(), world.digest());
}

#[test]
fn a_mistake_among_the_organisms_is_named_with_its_line() {
    for (text, cause) in [
        ("species,x\ndeer,1", "in.csv:1: there is no column \"y\""),
        ("species,x,y,gene.shy\n", "in.csv:1: unknown column \"gene.shy\""),
        ("species,x,y,X\n", "two columns are headed \"X\""),
        ("species,x,y\n\ndear,9,9", "in.csv:3: unknown species \"dear\"; did you mean \"deer\""),
        ("species,x,y\ndeer,9,", "in.csv:2: under \"y\": there is no value"),
        ("species,x,y\ndeer,east,9", "in.csv:2: under \"x\": expected a number"),
        ("species,x,y,age\ndeer,9,9,1.5", "in.csv:2: under \"age\": expected a whole number"),
        ("species,x,y,genes.shy\ndeer,9,9,7", "in.csv:2: "),
        ("species,x,y,memory.a\noak,50,50,7", "in.csv:2: a plant has no memory"),
        ("species,x,y\ndeer,50,50\ndeer,51,50", "in.csv:3: a body of radius"),
    ] {
        let error = with_organisms(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_manuals_example_runs() {
    let (page, folder) = (include_str!("../../docs/data.md"), tempfile::tempdir().unwrap());
    let texts = snippets(page, &["jsonc", "text", "luau"])
        .into_iter()
        .chain(["ncols 6\nnrows 4\n-9 0 0 0 0 0 1 1 1 1 1 1 2 2 2 2 2 2 3 3 3 3 3 3"]);
    for (name, text) in ["farm.json", "prices.csv", "world.luau", "collars.csv", "dem.asc"].into_iter().zip(texts) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    assert_eq!(call(folder.path(), "run farm.json --ticks 1 --table bills=bills.csv"), "");
    assert_eq!(fs::read_to_string(folder.path().join("bills.csv")).unwrap(), "tick,cost,item\n1,3,hay\n1,4.5,oats\n");
}

#[test]
fn a_run_and_a_sweep_write_every_key_and_shards_give_the_same_files() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, read) = (temporary.path(), |name: &str| fs::read_to_string(temporary.path().join(name)).unwrap());
    let script = r#"return {
        setup = function(w) w:row("log", { b = "=1+1", tick = true }) end,
        step = function(w)
            w:record("x", w.params.a * w.tables.input[1].n)
            w:row("log", { a = if w.params.a == 2 then 'say "hi",\nthen' else nil, Z = -w.params.a })
        end }"#;
    let scenario = json!({ "world": { "width": 9, "height": 9 }, "script": "a.luau", "params": { "a": 2 }, "tables": { "input": "in.csv" } });
    for (name, text) in [("a.luau", script), ("in.csv", "n\n3"), ("a.json", &scenario.to_string())] {
        fs::write(folder.join(name), text).unwrap();
    }
    assert!(
        call(folder, "run a.json --ticks 1 --table log=log.csv --table lug=none.csv").contains("did you mean \"log\"")
    );
    assert_eq!(read("log.csv"), "tick,a,b,row.tick,Z\n0,,'=1+1,true,\n1,\"say \"\"hi\"\",\nthen\",,,-2\n");

    let sweep = "sweep a.json --vary params.a=1,2 --seeds 2 --ticks 1 --out";
    for rest in ["whole", "one --shard 1/2", "two --shard 2/2", "resumed --shard 2/2", "resumed"] {
        call(folder, &format!("{sweep} {rest}"));
    }
    call(folder, "merge one two --out merged");
    fs::remove_file(folder.join("in.csv")).unwrap();
    call(folder, "sweep whole --repeat --out again");
    assert!(read("whole/tables/log.csv").starts_with("run,tick,a,b,row.tick,Z\n1,0,,'=1+1,true,\n1,1,,,,-1\n2,0,"));
    assert_eq!(
        read("whole/summary.csv"),
        "params.a,measure,n,mean,sd\n1,x,2,3,0\n1,stopped_tick,0,,\n2,x,2,6,0\n2,stopped_tick,0,,\n"
    );
    for other in ["merged", "resumed", "again"] {
        for file in ["tables/log.csv", "summary.csv"] {
            assert_eq!(read(&format!("{other}/{file}")), read(&format!("whole/{file}")), "{other}");
        }
    }
}

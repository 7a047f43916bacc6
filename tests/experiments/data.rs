//! A run's measures, events, traces, grids and charts.

use serde_json::{Value, json};

use crate::bench::{Bench, number};

/// Six rabbits that count their turns, and log one event each on the second tick.
pub fn modelled() -> Bench {
    let bench = Bench::new();
    bench.write(
        "mind.luau",
        r#"return function(me)
            me.memory.home = me.memory.home or { 7, "den" }
            me:count("turns", me.params.step):record("=old", me.tick > 1):show("mood", "calm"):deposit("scent", 1)
            if me.tick == 1 then me:log(if me.id % 2 == 0 then "born" else "@met", me:nearest("kin"), 2.5) end
        end"#,
    );
    bench.write(
        "world.luau",
        r#"return {
            setup = function(world) assert(world.params.step ~= 5, "not five") end,
            step = function(world)
                if world.tick == 3 then world:record("seed", world.params.step) end
                if world.tick == 4 and world.params.step == 4 then error("not four") end
                if world.tick == 5 and world.params.step == 3 then
                    world:remove(world:organisms("rabbit")[1], "boredom")
                    world:stop()
                end
            end,
        }"#,
    );
    let rabbit = json!({ "kind": "herbivore", "count": 6, "sight": 500, "behaviour": "mind.luau",
        "genes": { "shade": { "range": [0, 1] } } });
    let model = json!({ "world": { "width": 90, "height": 60 }, "params": { "step": 1, "other": 0 }, "script": "world.luau",
        "fields": { "scent": { "cell": 30 } }, "species": { "rabbit": rabbit, "clover": { "kind": "plant", "count": 2 } } });
    bench.write("model.json", &model.to_string());
    bench
}

#[test]
fn the_event_log_agrees_with_the_counts_on_any_number_of_threads() {
    let bench = Bench::new();
    let run = "run world.json --set species.fox.start_energy=0.3 --ticks 900 --json";
    let summary: Value =
        serde_json::from_str(&bench.run(&format!("{run} --events a.csv --measures m.csv --threads 1"))).unwrap();
    bench.run(&format!("{run} --events b.csv --measures n.csv --threads 3"));
    assert!(bench.read("a.csv") == bench.read("b.csv") && bench.read("m.csv") == bench.read("n.csv"));
    let rows = bench.rows("a.csv");
    for (species, counts) in summary["species"].as_object().unwrap() {
        let count = |event: &str, detail: &str| {
            rows.iter()
                .filter(|row| [&row["event"], &row["detail"], &row["species"]] == [event, detail, species])
                .count()
        };
        assert_eq!(counts["births"], count("born", ""));
        counts["deaths"].as_object().unwrap().iter().for_each(|(cause, died)| assert_eq!(*died, count("died", cause)));
    }
    let kills: Vec<_> = rows.iter().filter(|row| row["species"] == "rabbit" && row["detail"] == "killed").collect();
    assert!(!kills.is_empty() && kills.iter().all(|row| row["other_species"] == "fox" && row["other_id"] != row["id"]));
}

#[test]
fn measures_traces_and_grids_hold_what_the_scripts_did() {
    let bench = modelled();
    let fields = "age,genes.shade,memory.home.2,memory.home,shown.mood,memory.away,x";
    let files =
        format!("--measures m.csv --events e.csv --grid scent=g.csv --trace t.jsonl --only Rabbit --fields {fields}");
    let (_, said) = bench.exits(0, &format!("run model.json --ticks 5 --every 2 {files}"));
    assert_eq!(said, "warning: no organism in the trace had \"memory.away\", so it is null throughout\n");

    let course = |name: &str| -> Vec<_> {
        let rows = bench.rows("m.csv").into_iter().filter(|row| row["measure"] == name);
        rows.map(|row| (number(&row, "tick"), number(&row, "value"))).collect()
    };
    assert_eq!(course("rabbit.turns"), [(0.0, 0.0), (2.0, 12.0), (4.0, 24.0)]);
    assert_eq!(course("scent.sum"), [(0.0, 0.0), (2.0, 12.0), (4.0, 24.0)]);

    let logged = bench.rows("e.csv");
    let kinds: std::collections::BTreeSet<_> = logged.iter().map(|row| (&*row["event"], &*row["detail"])).collect();
    assert_eq!(kinds, [("'@met", ""), ("logged", "born")].into());
    assert!(
        logged.len() == 6
            && logged.iter().all(|row| [&row["tick"], &row["amount"], &row["other_species"]] == ["2", "2.5", "rabbit"])
    );

    let frames: Vec<Value> = bench.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(json!(frames.iter().map(|frame| &frame["tick"]).collect::<Vec<_>>()), json!([0, 2, 4]));
    let (first, all) = (&frames[2]["organisms"][0], frames[2]["organisms"].as_array().unwrap());
    assert_eq!(
        json!([all.len(), first["memory.home.2"], first["memory.home"], first["shown.mood"]]),
        json!([6, "den", [7.0, "den"], "calm"])
    );
    let shade = all.iter().map(|rabbit| rabbit["genes.shade"].as_f64().unwrap()).sum::<f64>() / 6.0;
    assert!((shade - course("rabbit.shade.mean")[2].1).abs() < 1e-12);

    let mut cells = [[0; 3]; 2];
    all.iter()
        .for_each(|it| cells[it["y"].as_f64().unwrap() as usize / 30][it["x"].as_f64().unwrap() as usize / 30] += 5);
    assert_eq!(bench.read("g.csv"), cells.map(|row| row.map(|cell| cell.to_string()).join(",") + "\n").concat());
}

#[test]
fn a_resumed_run_goes_on_with_the_same_rows() {
    let bench = modelled();
    bench.run("run model.json --ticks 8 --every 3 --measures whole.csv");
    bench.run("run model.json --ticks 4 --every 3 --measures first.csv --save half.save");
    bench.run("run half.save --ticks 4 --every 3 --measures second.csv");
    assert_eq!([bench.rows("first.csv"), bench.rows("second.csv")].concat(), bench.rows("whole.csv"));
}

#[test]
fn a_misspelt_name_is_refused_before_anything_is_written() {
    let bench = modelled();
    for (flags, meant) in [
        ("--plot out.svg --chart rabbit.turn", "rabbit.turns"),
        ("--plot out.svg --chart rabbit,scent", "scent.sum"),
        ("--trace out.svg --only rabit", "rabbit"),
        ("--trace out.svg --fields enrgy", "energy"),
        ("--trace out.svg --fields memry.home", "memory.home"),
        ("--trace out.svg --fields genes.shad", "shade"),
        ("--grid sent=out.svg", "scent"),
        (r#"--set charts={"A":{"histogram":"rabbit.shad"}}"#, "rabbit.shade"),
    ] {
        bench.refuses(&format!("run model.json --ticks 1 {flags}"), &format!("did you mean \"{meant}\"?"));
        assert!(!bench.path("out.svg").exists());
    }
    for flags in ["--trace t --fields memory.hom", r#"--set charts={"A":["rabbit.turn"]}"#] {
        assert!(bench.exits(0, &format!("run model.json --ticks 0 {flags}")).1.contains("did you mean"), "{flags}");
    }
}

#[test]
fn a_plot_draws_the_chosen_charts_or_else_the_scenarios() {
    let bench = modelled();
    let charts = r#"--set charts={"Own":{"measures":["seed"],"against":"scent.sum"}}"#;
    let labels = |flags: &str| {
        bench.run(&format!("run model.json --ticks 5 --plot p.svg {charts} {flags}"));
        let svg = bench.read("p.svg");
        ["Own", "scent.sum", "rabbit.=old.mean", "rabbit.shade"].map(|label| svg.lines().any(|line| line == label))
    };
    assert_eq!(labels(""), [true, true, false, false]);
    assert_eq!(labels("--chart rabbit.=old.mean,rabbit --chart rabbit.shade"), [false, false, true, true]);
    assert_eq!(labels("--chart own"), labels(""));
}

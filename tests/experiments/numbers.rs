//! Zeros, gaps and faults in what runs and sweeps report.

use serde_json::json;

use crate::bench::Bench;

/// One vole with this turn, and a world's script with this step.
fn scripted(turn: &str, step: &str) -> Bench {
    let bench = Bench::new();
    bench.write("mind.luau", &format!("return function(me) {turn} end"));
    bench.write("world.luau", &format!("return {{ step = function(world) {step} end }}"));
    let vole = json!({ "kind": "herbivore", "count": 1, "behaviour": "mind.luau" });
    let model = json!({ "world": { "width": 90, "height": 60 }, "params": { "from": 0 }, "script": "world.luau",
        "species": { "vole": vole } });
    bench.write("model.json", &model.to_string());
    bench
}

const BY_LUCK: &str = r#"if me.tick == 1 and math.random() < 0.5 then me:count("hits", 4):record("size", 3) end"#;

#[test]
fn a_count_that_never_fires_is_0_and_a_mean_over_no_one_shows_its_n() {
    let bench = scripted(BY_LUCK, "");
    let sweep = "sweep model.json --seeds 8 --ticks 2 --series 1 --chart vole.hits,vole.size.mean --out out";
    let printed = bench.run(sweep);
    let hits = bench.column("out/results.csv", "vole.hits");
    let lucky = hits.iter().filter(|&hits| hits == "4").count();
    assert!((1..8).contains(&lucky) && hits.iter().filter(|&hits| hits == "0").count() == 8 - lucky, "{hits:?}");
    let [sums, means] = ["vole.size.sum", "vole.size.mean"].map(|name| bench.column("out/results.csv", name));
    for ((hits, sum), mean) in hits.iter().zip(sums).zip(means) {
        assert_eq!([sum, mean], if hits == "4" { ["3", "3"] } else { ["0", ""] });
    }
    assert!(printed.contains(&format!("{} ± ", lucky as f64 / 2.0)), "{printed}");
    assert_eq!(
        Vec::from_iter(printed.match_indices("(n=").map(|(at, _)| &printed[at..][..5])),
        [format!("(n={lucky})")]
    );
    assert!(bench.column("out/series.csv", "vole.hits").iter().all(|hits| hits == "0" || hits == "4"));
    for plot in ["out/plot.svg", "out/series.svg"] {
        let svg = bench.read(plot);
        assert_eq!(Vec::from_iter(svg.lines().filter(|line| line.starts_with("n = "))), [format!("n = {lucky}")]);
    }
}

#[test]
fn a_charted_count_is_0_even_if_no_run_takes_it() {
    let bench = scripted(BY_LUCK, "");
    bench.run("sweep model.json --seeds 2 --ticks 1 --chart vole.hits --out out");
    assert_eq!(bench.column("out/results.csv", "vole.hits"), ["0", "0"]);
}

#[test]
fn a_runs_measures_have_the_zeros_from_before_a_count_first_fired() {
    let bench = scripted(r#"if me.tick == 4 then me:count("hits") end"#, "");
    bench.run("run model.json --ticks 6 --every 2 --measures measures.csv");
    let rows = bench.rows("measures.csv").into_iter().filter(|row| row["measure"] == "vole.hits");
    assert_eq!(
        Vec::from_iter(rows.map(|row| format!("{}:{}", row["tick"], row["value"]))),
        ["0:0", "2:0", "4:0", "6:1"]
    );
}

#[test]
fn a_sweep_from_a_save_has_what_was_recorded_before_it() {
    let bench = scripted("", r#"if world.tick == 3 then world:record("peak", 7) end"#);
    for ticks in [3, 5] {
        bench.run(&format!("run model.json --ticks {ticks} --save half.save"));
        bench.run(&format!("sweep half.save --seeds 1 --ticks 2 --series 1 --chart peak --out from-{ticks}"));
        assert_eq!(bench.column(&format!("from-{ticks}/results.csv"), "peak"), ["7"]);
        assert_eq!(bench.column(&format!("from-{ticks}/series.csv"), "peak"), ["7"; 3]);
    }
}

const FAULTY: &str = r#"if me.params.from > 0 and me.tick >= me.params.from then error("oops") end"#;

#[test]
fn faults_are_in_the_printed_table_and_on_the_plots() {
    let bench = scripted(FAULTY, "");
    let printed = bench.run("sweep model.json --vary params.from=0,2 --seeds 2 --ticks 5 --series --out out");
    let rows = printed.lines().skip_while(|line| !line.starts_with("params.from")).take(3);
    assert_eq!(Vec::from_iter(rows.filter_map(|row| row.split_whitespace().last())), ["faults", "0", "6"]);
    for text in [printed, bench.read("out/plot.svg"), bench.read("out/series.svg")] {
        assert!(text.replace('\n', " ").contains("faults in 2 of 4 runs"), "{text}");
    }
    bench.run("run model.json --set params.from=2 --ticks 5 --plot run.svg");
    assert!(bench.read("run.svg").contains("faults, 3 in all"));
}

#[test]
fn with_strict_the_first_fault_ends_any_command() {
    let bench = scripted(FAULTY, "");
    bench.run("sweep model.json --seeds 1 --ticks 5 --strict --out sound");
    for command in ["run", "record --out a.png", "sweep --seeds 1 --out a"] {
        bench.refuses(&format!("{command} model.json --set params.from=2 --ticks 5 --strict"), "oops (at tick 3,");
    }
    bench.refuses("check model.json --set params.from=2 --strict", "oops");
    let lenient = "sweep model.json --set params.from=2 --seeds 1 --ticks 5 --out b";
    bench.run(lenient);
    for command in [lenient, "merge b"] {
        bench.refuses(&format!("{command} --strict"), "scripts failed in 1 of the 1");
    }
    bench.write("entrants/a.luau", "return { diet = 'herbivore', think = function() error('oops') end }");
    bench.write("entrants/b.luau", "return { diet = 'herbivore', think = function() end }");
    bench.refuses("tournament entrants --ticks 2 --strict --out league", "oops");
}

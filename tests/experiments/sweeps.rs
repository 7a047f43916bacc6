use std::fs;
use std::process::Stdio;

use crate::bench::{Bench, SWEEP, number};

#[test]
fn every_combination_runs_on_every_seed_and_can_be_repeated_alone() {
    let bench = Bench::new();
    let fixed = "world.json --set species.clover.count=15 --ticks 60";
    let varied = r#"--vary species.fox.speed=2..2.5:0.5 --vary species.fox.eats=["rabbit","clover"],[]"#;
    bench.run(&format!("sweep {fixed} {varied} --seed 7 --seeds 2 --out out"));
    let mut keys = Vec::new();
    for row in bench.rows("out/results.csv") {
        let (speed, eats, seed) = (&row["species.fox.speed"], &row["species.fox.eats"], &row["seed"]);
        let alone = format!("{fixed} --set species.fox.speed={speed} --set species.fox.eats={eats} --seed {seed}");
        assert_eq!(row["digest"], bench.digest(&alone));
        keys.push(format!("{speed} {} {seed}", eats.len()));
    }
    assert_eq!(keys, ["2 19 7", "2 19 8", "2 2 7", "2 2 8", "2.5 19 7", "2.5 19 8", "2.5 2 7", "2.5 2 8"]);
}

#[test]
fn the_printed_command_repeats_the_first_run() {
    let bench = Bench::new();
    let printed = bench.run(&format!("{SWEEP} --out out"));
    let arguments = printed.lines().find_map(|line| line.split_once("terrarium run ")).unwrap().1;
    assert_eq!(bench.digest(arguments), bench.rows("out/results.csv")[0]["digest"]);
}

#[test]
fn a_sweep_may_start_from_a_save() {
    let bench = Bench::new();
    bench.run("run world.json --ticks 20 --save half.save");
    bench.run("sweep half.save --vary rules.sunlight=0,2 --seeds 2 --ticks 30 --out out");
    let last = &bench.rows("out/results.csv")[3];
    assert_eq!(last["tick"], "50");
    assert_eq!(last["digest"], bench.digest("half.save --set rules.sunlight=2 --seed 2 --ticks 30"));
}

#[test]
fn means_extinctions_and_series_agree_with_the_counts_of_a_single_run() {
    let bench = Bench::new();
    let starving = "world.json --set species.fox.metabolism=5 --ticks 95";
    bench.run(&format!("sweep {starving} --seeds 1 --series 10 --out out"));
    bench.run(&format!("run {starving} --csv counts.csv"));
    let (result, counts) = (&bench.rows("out/results.csv")[0], bench.rows("counts.csv"));
    let foxes: Vec<f64> =
        counts.iter().filter(|row| row["species"] == "fox").map(|row| number(row, "population")).collect();
    assert_eq!(number(result, "fox_extinct_tick"), foxes.iter().position(|&count| count == 0.0).unwrap() as f64);
    assert!((number(result, "fox_mean") - foxes.iter().sum::<f64>() / 96.0).abs() < 1e-4);
    assert_eq!((&*result["fox_final"], &*result["clover_extinct_tick"]), ("0", ""));
    assert_eq!(result["rabbit_final_speed"], counts.last().unwrap()["mean_speed"]);

    let series = bench.rows("out/series.csv");
    let sampled: Vec<_> = counts.iter().filter(|row| row["tick"].ends_with('0') || row["tick"] == "95").collect();
    assert_eq!(series.len(), sampled.len());
    for (sample, count) in series.iter().zip(sampled) {
        for column in ["tick", "species", "population", "mean_sight"] {
            assert_eq!(sample[column], count[column]);
        }
    }
}

#[test]
fn a_bad_sweep_is_refused_before_anything_is_written() {
    let bench = Bench::new();
    let cases = [
        ("--vary species.fox.count=1,2,many", "species.fox.count=many"),
        ("--vary species.fix.count=1", "did you mean \"fox\""),
        ("--vary species.rabbit.count=1,200 --vary species.rabbit.radius=1,15", "in run 7,"),
        ("--vary species.fox.behaviour=hunter,huntr", "unknown behaviour"),
        ("--vary species.fox.count=1 --vary species.fox.COUNT=2", "a later --vary"),
        ("--vary species.fox.count=1 --set species.fox.count=2", "also given to --set"),
        ("--vary seed=1,2", "--seeds"),
        ("--vary world.width=300..2000 --vary world.height=300..2000", "limit of 1000000 runs"),
        ("--vary species.fox.count=1,-1 --shard 1/4", "species.fox.count=-1"),
        ("--shard 0/2", "from 1 to N"),
        ("--shard 3/2", "from 1 to N"),
    ];
    for (arguments, cause) in cases {
        bench.refuses(&format!("sweep world.json {arguments} --seeds 2 --ticks 10 --out out"), cause);
        assert!(!bench.path("out").exists(), "{arguments}");
    }
}

#[test]
fn a_second_start_does_only_the_runs_that_are_missing_or_damaged() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --out out"));
    let whole = bench.rows("out/results.csv");
    fs::remove_file(bench.path("out/runs/2.json")).unwrap();
    bench.write("out/runs/3.json", &bench.read("out/runs/3.json")[..40]);
    bench.write("out/runs/4.json", &bench.read("out/runs/5.json"));
    bench.alter_run("out/runs/1.json", &whole[0]["digest"], "kept");
    assert!(bench.exits(0, &format!("{SWEEP} --out out")).1.contains("3 of 6"));
    let again = bench.rows("out/results.csv");
    assert_eq!((&*again[0]["digest"], &again[1..]), ("kept", &whole[1..]));
}

#[test]
fn a_sweep_killed_again_and_again_ends_as_one_left_alone() {
    let bench = Bench::new();
    let sweep = "sweep world.json --vary species.fox.count=0..3 --seeds 6 --ticks 100 --series";
    bench.run(&format!("{sweep} --out calm --threads 1"));
    for awaited in ["", "sweep.json", "runs/1.json", "runs/9.json", "runs/24.json", "results.csv"] {
        let mut child = bench.command(&format!("{sweep} --out killed")).stdout(Stdio::null()).spawn().unwrap();
        while !bench.path("killed").join(awaited).exists() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        child.kill().unwrap();
        child.wait().unwrap();
    }
    bench.run(&format!("{sweep} --out killed"));
    for file in ["results.csv", "plot.svg", "series.csv", "series.svg"] {
        assert!(bench.read(&format!("killed/{file}")) == bench.read(&format!("calm/{file}")), "{file}");
    }
}

#[test]
fn a_folder_that_holds_a_different_sweep_is_refused_and_left_alone() {
    let bench = Bench::new();
    let sweep = format!("{SWEEP} --out out");
    bench.run(&sweep);
    let before = bench.read("out/results.csv");
    bench.refuses(&sweep.replace("--ticks 60", "--ticks 61"), "it has --ticks 60");
    bench.refuses(&sweep.replace("--seeds 2", "--seeds 3"), "it has --seeds 2");
    bench.refuses(&sweep.replace("0..2", "0..3"), "--vary differs");
    bench.refuses(&format!("{sweep} --seed 5"), "it has --seed 1");
    bench.refuses(&format!("{sweep} --series"), "no --series");
    bench.refuses(&format!("{sweep} --set rules.sunlight=2"), "--set differs");
    bench.write("world.json", &format!("// A comment changes nothing.\n{}", bench.read("world.json")));
    bench.run(&sweep.replace("0..2", "0,1,2"));
    bench.write("world.json", &bench.read("world.json").replace("300", "301"));
    bench.refuses(&sweep, "scenario differs");
    assert_eq!(bench.read("out/results.csv"), before);
}

#[test]
fn of_two_different_sweeps_started_at_once_one_gets_the_folder() {
    let bench = Bench::new();
    for attempt in 0..10 {
        let start = |count| {
            let line = format!("sweep world.json --vary species.fox.count={count} --seeds 1 --ticks 1 --out {attempt}");
            bench.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
        };
        let exits = [0, 1].map(start).map(|mut child| child.wait().unwrap().code().unwrap());
        let winner = number(&bench.rows(&format!("{attempt}/results.csv"))[0], "fox_final");
        assert_eq!(exits, if winner == 0.0 { [0, 2] } else { [2, 0] });
    }
}

#[test]
fn a_changed_file_that_only_a_varied_value_names_makes_a_different_sweep() {
    let bench = Bench::new();
    let map = |row: &str| format!("type octile\nheight 1\nwidth 2\nmap\n{row}\n");
    bench.write("a.map", &map(".."));
    bench.write("b.map", &map(".@"));
    bench.write("mapped.json", r#"{ "map": { "file": "a.map" } }"#);
    let sweep = "sweep mapped.json --vary map.file=a.map,b.map --seeds 1 --ticks 1 --out out";
    bench.run(sweep);
    bench.write("b.map", &map("@."));
    bench.refuses(sweep, "\"b.map\" differs");
}

#[test]
#[cfg(feature = "luau")]
fn a_script_that_was_missing_at_first_makes_a_different_sweep() {
    let bench = Bench::new();
    bench.write("rain.luau", "return { step = function(world) local _ = 'later.luau' end }");
    bench.write("scripted.json", r#"{ "world": { "width": 99, "height": 99 }, "script": "rain.luau" }"#);
    let sweep = "sweep scripted.json --vary rules.sunlight=1,2 --seeds 1 --ticks 1 --out out";
    bench.run(sweep);
    bench.write("later.luau", "return function(me) end");
    bench.refuses(sweep, "\"later.luau\" differs");
}

#[test]
fn results_that_no_sweep_wrote_are_not_replaced() {
    let bench = Bench::new();
    bench.write("out/results.csv", "mine");
    bench.refuses(&format!("{SWEEP} --out out"), "would replace its results.csv");
    assert_eq!(bench.read("out/results.csv"), "mine");
}

#[test]
fn another_releases_sweep_is_read_but_not_added_to() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --shard 1/3 --out out"));
    bench.write("out/sweep.json", &bench.read("out/sweep.json").replace(env!("CARGO_PKG_VERSION"), "0.0.1"));
    bench.run(&format!("{SWEEP} --shard 1/3 --out out"));
    bench.refuses(&format!("{SWEEP} --shard 3/3 --out out"), "Terrarium 0.0.1 began this sweep");
}

#[test]
fn a_warning_is_shown_once_with_a_run_that_met_it() {
    let bench = Bench::new();
    let crowd = r#"--set events=[{"tick":2,"introduce":{"species":"fox","count":5000}}]"#;
    let (_, said) = bench.exits(0, &format!("sweep world.json {crowd} --seeds 3 --ticks 2 --threads 1 --out out"));
    assert!(said.starts_with("warning: run 1, tick 2: ") && said.lines().count() == 1, "{said}");
}

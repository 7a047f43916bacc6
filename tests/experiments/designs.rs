//! Sweeps of models: measures, designs, samples, failures and repeating.

use std::fs;
use std::path::Path;

use crate::bench::{Bench, number};
use crate::data::modelled;

const DESIGNED: &str = "sweep model.json --design design.csv --seeds 2 --ticks 6 --series 2 --chart rabbit.turns,seed";
const FILES: [&str; 5] = ["results.csv", "plot.svg", "series.csv", "series.svg", "sweep.txt"];

fn designed() -> Bench {
    let bench = modelled();
    bench.write("design.csv", "\u{feff}My trial;\r\nparams.step;params.other\r\n0,5;1\r\n3;1\r\n4;2\r\n5;2\r\n;\r\n");
    bench
}

#[test]
fn each_listed_run_is_a_row_however_it_ends() {
    let bench = designed();
    let (_, said) = bench.exits(0, &format!("{DESIGNED} --out out"));
    assert!(said.contains("failed: world.luau:5: not four"), "{said}");
    let by_combination = |name| bench.column("out/results.csv", name).into_iter().step_by(2).collect::<Vec<_>>();
    assert_eq!(by_combination("params.step"), ["0.5", "3", "4", "5"]);
    assert_eq!(by_combination("tick"), ["6", "5", "4", "0"]);
    assert_eq!(by_combination("stopped_tick"), ["", "5", "", ""]);
    assert_eq!(by_combination("error"), ["", "", "world.luau:5: not four", "world.luau:2: not five"]);
    assert_eq!(by_combination("rabbit.turns"), ["18", "90", "", ""]);
    assert_eq!(by_combination("measure.seed"), ["0.5", "3", "", ""]);
    assert_eq!(by_combination("rabbit_deaths_boredom"), ["0", "1", "", ""]);
    let alone = bench.digest("model.json --set params.step=3 --set params.other=1 --seed 2 --ticks 6");
    assert_eq!(bench.rows("out/results.csv")[3]["digest"], alone);

    let series = bench.rows("out/series.csv").into_iter().filter(|row| row["run"] == "3" && row["species"] == "rabbit");
    let series: Vec<_> =
        series.map(|row| format!("{}/{}/{}", row["tick"], row["rabbit.turns"], row["measure.seed"])).collect();
    assert_eq!(series, ["0/0/", "2/36/", "4/72/3", "5/90/3"]);
    assert!(bench.read("out/plot.svg").contains("4 of 8 runs failed"));
    bench.refuses("sweep model.json --set params.step=4 --seeds 2 --ticks 6 --out all", "every run failed");
}

#[test]
fn shards_of_a_design_or_a_sample_merge_into_one_machines_files() {
    let bench = designed();
    let sampled = "sweep model.json --vary params.step=0..2 --vary species.rabbit.count=1..4 --sample 8 --seeds 1 --ticks 4 --series";
    for (name, sweep) in [("a", DESIGNED), ("b", sampled)] {
        bench.run(&format!("{sweep} --out {name}"));
        (1..=3).for_each(|shard| drop(bench.run(&format!("{sweep} --shard {shard}/3 --out {name}{shard}"))));
        bench.run(&format!("merge {name}3 {name}1 {name}2 --out merged-{name}"));
        for file in FILES {
            assert!(bench.read(&format!("{name}/{file}")) == bench.read(&format!("merged-{name}/{file}")), "{file}");
        }
        assert!(bench.exits(0, &format!("{sweep} --out {name}")).1.starts_with("Already done: 8 of 8"));
    }
    let mut quarters: Vec<_> =
        bench.rows("b/results.csv").iter().map(|row| (4.0 * number(row, "params.step")) as u8).collect();
    quarters.sort_unstable();
    assert_eq!(quarters, [0, 1, 2, 3, 4, 5, 6, 7]);
    bench.write("design.csv", "params.step,params.other\n1,1");
    bench.refuses(&format!("{DESIGNED} --out a"), "--design, --sample or --vary differs");
}

#[test]
fn a_design_is_crossed_with_what_is_varied_and_any_measure_can_be_charted_afterwards() {
    let bench = modelled();
    bench.write("design.csv", "params.step,params.other\n1,7\n2,8\n");
    bench.run(
        "sweep model.json --design design.csv --vary species.rabbit.count=1,3 --seeds 1 --ticks 2 --series 2 --out out",
    );
    assert_eq!(bench.column("out/results.csv", "params.other"), ["7", "7", "8", "8"]);
    assert_eq!(bench.column("out/results.csv", "rabbit.turns"), ["2", "6", "4", "12"]);
    bench.refuses("merge out --chart scent.sun", "did you mean \"scent.sum\"");
    bench.run("merge out --chart scent.sum");
    assert_eq!(bench.column("out/series.csv", "scent.sum").pop().unwrap(), "6");
    let named_once = bench.read("out/series.csv");
    bench.run("merge out --chart scent.sum,Scent.Sum --chart scent.sum");
    assert_eq!(bench.read("out/series.csv"), named_once);
}

#[test]
fn a_designs_notes_are_carried_and_its_seeds_are_used() {
    let bench = modelled();
    bench.write("design.csv", "id,params.step,Seed,Remarks,run\n007,1,40,\"dry, 1.500\",a\nb,1,7,,b\nc,2,40,wet,c\n");
    let (printed, said) = bench.exits(0, "sweep model.json --design design.csv --ticks 2 --out out");
    assert!(said.contains("set nothing") && said.contains("\"Remarks\""), "{said}");
    assert!(printed.contains("of 2 seeds") && printed.contains("(n=1)"), "{printed}");
    let column = |name| bench.column("out/results.csv", name);
    assert_eq!([column("seed"), column("id")], [["40", "7", "40"], ["007", "b", "c"]]);
    assert_eq!([column("Remarks"), column("note.run")], [["dry, 1.500", "", "wet"], ["a", "b", "c"]]);
    assert_eq!(column("digest")[1], bench.digest("model.json --set params.step=1 --seed 7 --ticks 2"));
    bench.run("sweep out --repeat --out again");
    assert_eq!(bench.read("again/results.csv"), bench.read("out/results.csv"));
}

#[test]
fn a_slip_is_refused_before_any_run() {
    let bench = modelled();
    for (design, flags, cause) in [
        ("params.stepp\n1", "", "did you mean \"step\""),
        (
            "species.rabit.count\n1",
            "",
            "design.csv:1: the column \"species.rabit.count\": unknown name \"rabit\"; did you",
        ),
        ("params.step\n1\nmany", "", "design.csv:3: under \"params.step\": expected a number"),
        ("params.step,params.STEP\n1,2", "", "a later column"),
        ("seed\n1", "--seed 2", "leave out --seed"),
        ("params.step (days)\n1", "", "unknown param \"step (days)\""),
        ("params.step params.other\n2 300", "", "separated by spaces"),
        ("params.step,params.unheard_of\n1,2", "", "neither the scenario nor a script"),
        ("params.step\tparams.other\n1.500\t2.000", "", "could be 1.5 or 1500"),
        ("params.step\n1", "--chart rabbit.turn", "did you mean \"rabbit.turns\""),
    ] {
        bench.write("design.csv", design);
        bench.refuses(&format!("sweep model.json --design design.csv {flags} --seeds 1 --ticks 1 --out out"), cause);
        assert!(!bench.path("out").exists(), "{design}");
    }
}

#[test]
fn a_sweep_is_repeated_from_its_folder_alone() {
    let bench = designed();
    bench.run(&format!("{DESIGNED} --seed 9 --out out"));
    bench.run("run model.json --ticks 2 --save half.save");
    bench.run("sweep half.save --vary params.step=1,2 --seeds 2 --ticks 2 --out part");
    bench.run("merge part --out saved");
    for input in ["model.json", "design.csv", "mind.luau", "world.luau", "half.save"] {
        fs::remove_file(bench.path(input)).unwrap();
    }
    let record = bench.read("out/sweep.txt");
    let facts =
        [env!("CARGO_PKG_VERSION"), "model.json --set seed=9 --design design.csv", "mind.luau (", "seeds 9 to 10"];
    assert!(facts.iter().all(|fact| record.contains(fact)), "{record}");
    assert!(bench.run("sweep out --repeat --out again").contains("8 of 8 runs have the same digest"));
    FILES
        .iter()
        .for_each(|file| assert!(bench.read(&format!("out/{file}")) == bench.read(&format!("again/{file}")), "{file}"));
    assert!(bench.run("sweep saved --repeat --out resaved").contains("4 of 4 runs have the same digest"));
    bench.write("out/sweep.json", &bench.read("out/sweep.json").replace("not four", "not 4"));
    bench.refuses("sweep out --repeat --out altered", "no true copy of \"world.luau\"");
}

#[test]
fn catches_follow_hollings_disc_equation() {
    let (bench, example) = (Bench::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/holling/scenario.json"));
    let sweep = "sweep --vary species.disc.count=100,600 --seeds 2 --ticks 3000 --out out";
    assert!(bench.command(sweep).arg(example).output().unwrap().status.success());
    // The ticks that each disc takes are those of the search, which go as one over the density, and of the handling.
    let found = |rows: &[crate::bench::Row]| rows.iter().map(|row| number(row, "forager.found")).sum::<f64>();
    let ticks: Vec<f64> = bench.rows("out/results.csv").chunks(2).map(|rows| 6000.0 / found(rows)).collect();
    let handling = (6.0 * ticks[1] - ticks[0]) / 5.0;
    assert!((16.0..24.0).contains(&handling) && ticks[0] > 2.0 * ticks[1], "{ticks:?}");
}

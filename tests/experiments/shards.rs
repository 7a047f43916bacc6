use std::fs;
use std::path::Path;
use std::process::Stdio;

use crate::bench::{Bench, SWEEP};

const FILES: [&str; 4] = ["results.csv", "plot.svg", "series.csv", "series.svg"];

fn files(bench: &Bench, folder: &str) -> [String; 4] {
    FILES.map(|file| bench.read(&format!("{folder}/{file}")))
}

#[test]
fn merged_shards_are_the_very_files_of_one_machine() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --series --out one"));
    for (shard, runs) in [(1, 2), (2, 2), (3, 1), (4, 1)] {
        bench.run(&format!("{SWEEP} --series --shard {shard}/4 --out part{shard}"));
        assert_eq!(bench.rows(&format!("part{shard}/results.csv")).len(), runs);
    }
    bench.run("merge part3 part1 part4 part2 part1 --out merged");
    assert!(files(&bench, "merged") == files(&bench, "one"));
}

#[test]
fn shards_may_share_a_folder_at_the_same_time_and_outnumber_the_runs() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --series --out one"));
    let start = |shard| {
        bench.command(&format!("{SWEEP} --series --shard {shard}/8 --out shared")).stdout(Stdio::null()).spawn()
    };
    for child in (1..=8).map(start).collect::<Vec<_>>() {
        assert!(child.unwrap().wait().unwrap().success());
    }
    assert!(files(&bench, "shared") == files(&bench, "one"));
    bench.run("merge shared");
    assert!(files(&bench, "shared") == files(&bench, "one"));
}

#[test]
fn a_merge_names_the_shards_that_are_absent_or_unfinished() {
    let bench = Bench::new();
    for shard in [1, 2, 4] {
        bench.run(&format!("{SWEEP} --shard {shard}/4 --out part{shard}"));
    }
    fs::remove_file(bench.path("part2/runs/6.json")).unwrap();
    bench.refuses("merge part1 part2 part3 part4 --out merged", "--shard 2/4, 3/4\nmissing runs: 3, 6");
    assert!(!bench.path("merged").exists());
}

#[test]
fn a_merge_refuses_other_sweeps_and_runs_that_disagree() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --out a"));
    bench.run(&format!("{SWEEP} --seed 9 --out other"));
    bench.refuses("merge a other --out merged", "different sweep");
    bench.refuses("merge a --out other", "different sweep");
    bench.refuses("merge nowhere", "not a folder that `terrarium sweep` wrote");
    bench.run("merge a --out b");
    bench.alter_run("b/runs/1.json", &bench.rows("b/results.csv")[0]["digest"], "0");
    bench.refuses("merge a b --out merged", "run 1 has another digest");
    bench.write("b/sweep.json", r#"{ "terrarium_sweep": 4 }"#);
    bench.refuses("merge b", "needs a newer Terrarium");
}

#[test]
fn a_run_file_with_a_changed_digit_is_named_and_done_again() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --out out"));
    let whole = bench.read("out/results.csv");
    bench.write("out/runs/3.json", &bench.read("out/runs/3.json").replace("\"tick\":60", "\"tick\":61"));
    for (status, command) in [(2, "merge out".to_owned()), (0, format!("{SWEEP} --out out"))] {
        let (_, said) = bench.exits(status, &command);
        assert_eq!(said.matches("3.json: this file is damaged: its checksum does not match").count(), 1, "{said}");
        assert_eq!(bench.read("out/results.csv"), whole);
    }
    bench.run("merge out");
}

#[cfg(unix)]
#[test]
fn a_slurm_array_may_count_from_0_or_1_and_repeat_some_tasks() {
    let bench = Bench::new();
    bench.write("sweep.sbatch", include_str!("../../examples/slurm/sweep.sbatch"));
    let shards = |tasks: &[u32], exported: &str| {
        let (least, most) = (tasks[0], tasks[tasks.len() - 1]);
        let printed = tasks.iter().map(|task| {
            let slurm = format!("SLURM_ARRAY_TASK_ID={task} SLURM_ARRAY_TASK_MIN={least} SLURM_ARRAY_TASK_MAX={most}");
            let output = bench.shell(&format!("{slurm} {exported} TERRARIUM=echo sh sweep.sbatch")).output().unwrap();
            String::from_utf8(output.stdout).unwrap().split(' ').nth(2).unwrap().to_owned()
        });
        printed.collect::<Vec<_>>()
    };
    assert_eq!(shards(&[0, 1, 2, 3], ""), ["4/4", "1/4", "2/4", "3/4"]);
    assert_eq!(shards(&[1, 2, 3], ""), ["1/3", "2/3", "3/3"]);
    assert_eq!(shards(&[0, 2], "SHARDS=4"), ["4/4", "2/4"]);
}

/// Nothing is simulated here, so the fixtures hold whatever later releases do to a run. Never make them again.
#[test]
fn a_folder_of_each_version_still_gives_every_column_in_its_place() {
    ["sweep-v1", "sweep-v2", "sweep-v3"].into_iter().for_each(check_fixture);
}

fn check_fixture(name: &str) {
    let (bench, fixture) = (Bench::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name));
    assert!(bench.command("merge --out merged").arg(&fixture).output().unwrap().status.success());
    for table in ["results.csv", "series.csv"] {
        let heading = fs::read_to_string(fixture.join(table)).unwrap();
        assert!(bench.read(&format!("merged/{table}")).starts_with(heading.lines().next().unwrap()));
        let (stored, merged) =
            (bench.rows(fixture.join(table).to_str().unwrap()), bench.rows(&format!("merged/{table}")));
        assert!(!stored.is_empty() && stored.len() == merged.len());
        for (stored, merged) in stored.iter().zip(merged) {
            stored.iter().for_each(|(column, value)| assert_eq!(merged.get(column), Some(value), "{column}"));
        }
    }
}

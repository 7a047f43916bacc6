//! Where output goes, and what is kept when it cannot.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::bench::{Bench, ENDLESS, SWEEP};

#[test]
fn a_dash_is_stdout_which_then_holds_that_file_alone() {
    let bench = Bench::new();
    for (command, file) in [
        ("run world.json --ticks 3 --csv", "a.csv"),
        ("run world.json --ticks 3 --trace", "a.jsonl"),
        ("run world.json --ticks 3 --plot", "a.svg"),
        ("run world.json --ticks 3 --json --save", "a.save"),
        ("record world.json --ticks 3 --size 32 --out", "a.png"),
        ("route world.json --from 9,9 --to 99,99 --svg", "way.svg"),
    ] {
        let said = bench.run(&format!("{command} {file}"));
        let piped = bench.command(&format!("{command} -")).output().unwrap();
        assert!(piped.stdout == fs::read(bench.path(file)).unwrap(), "{command}");
        assert_eq!(String::from_utf8(piped.stderr).unwrap(), said.replace(file, "-"));
    }
    bench.refuses("run world.json --ticks 1 --csv - --trace -", "stdout is already named");
    bench.refuses(&format!("{SWEEP} --out -"), "cannot be stdout");
    bench.refuses("merge a --out -", "cannot be stdout");
    if cfg!(feature = "luau") {
        bench.refuses("tournament . --out -", "cannot be stdout");
        bench.refuses("new -", "cannot be stdout");
    }
    assert!(!bench.path("-").exists());
}

#[cfg(unix)]
#[test]
fn a_log_that_the_shell_opened_grows() {
    let bench = Bench::new();
    let summary = bench.run("run world.json --ticks 1 --json --csv a.csv");
    for (output, after) in
        [("/dev/stdout >>", &*summary), ("- >>", &summary), ("/dev/stderr 2>>", ""), ("/dev/fd/3 3>>", "")]
    {
        bench.write("log", "earlier\n");
        let script = format!("\"$TERRARIUM\" run world.json --ticks 1 --json --csv {output} log");
        assert!(bench.shell(&script).output().unwrap().status.success());
        assert_eq!(bench.read("log"), format!("earlier\n{}{after}", bench.read("a.csv")), "{output}");
    }
}

#[test]
fn a_reader_that_leaves_ends_the_run_quietly_unless_a_file_is_still_wanted() {
    let bench = Bench::new();
    for flags in [format!("{ENDLESS} --csv -"), "--ticks 400 --trace - --save end.save".to_owned()] {
        let mut command = bench.command(&format!("run world.json {flags}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert!(ended.status.success() && (ended.stderr.is_empty() || flags.contains("--save")), "{ended:?}");
    }
    assert_eq!(bench.digest("end.save --ticks 0"), bench.digest("world.json --ticks 400"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_costs_only_its_own_files_and_each_is_named() {
    let bench = Bench::new();
    let (_, said) = bench.exits(2, &format!("run world.json {ENDLESS} --trace /dev/full --csv a.csv --save a.save"));
    let tick = &bench.rows("a.csv").pop().unwrap()["tick"];
    assert!(said.contains("/dev/full: could not be written") && said.contains(&format!("at tick {tick},")), "{said}");
    assert_eq!(bench.digest("a.save --ticks 0"), bench.digest(&format!("world.json --ticks {tick}")));
    let (_, said) = bench.exits(2, "run world.json --ticks 0 --csv /dev/full --save /dev/full");
    assert_eq!(said.matches("could not be written").count(), 2, "{said}");
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_is_reported_as_a_full_disk_is() {
    let bench = Bench::new();
    bench.write("a.csv", "old");
    let script = format!("ulimit -f 4; \"$TERRARIUM\" run world.json {ENDLESS} --csv a.csv");
    let ended = bench.shell(&script).output().unwrap();
    let said = String::from_utf8_lossy(&ended.stderr);
    assert!(ended.status.code() == Some(2) && said.contains("a.csv: could not be written"), "{said}");
    assert_eq!(bench.read("a.csv"), "old");
}

#[cfg(all(target_os = "linux", feature = "luau"))]
#[test]
fn a_tournament_that_cannot_print_still_writes_its_tables() {
    let bench = Bench::new();
    bench.write("ada.luau", include_str!("../../examples/entrants/sprinter.luau"));
    let ended = bench.shell("\"$TERRARIUM\" tournament ada.luau --seeds 2 --ticks 1 > /dev/full").output().unwrap();
    assert_eq!((ended.status.code(), bench.rows("tournament/matches.csv").len()), (Some(2), 2));
}

#[test]
fn a_read_only_file_is_refused_before_the_first_tick() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --shard 1/2 --out out"));
    bench.write("a.png", "mine");
    let mut cases = vec![
        (format!("run world.json {ENDLESS} --save a.png"), "a.png"),
        (format!("record world.json {ENDLESS} --out a.png"), "a.png"),
        (format!("{SWEEP} --out out"), "out/results.csv"),
    ];
    if cfg!(feature = "luau") {
        bench.write("ada.luau", include_str!("../../examples/entrants/sprinter.luau"));
        bench.run("tournament ada.luau --seeds 2 --ticks 1");
        cases.push((format!("tournament ada.luau {ENDLESS}"), "tournament/matches.csv"));
    }
    for (command, file) in cases {
        let (before, mut permissions) = (bench.read(file), bench.path(file).metadata().unwrap().permissions());
        permissions.set_readonly(true);
        fs::set_permissions(bench.path(file), permissions).unwrap();
        bench.refuses(&command, "the file is read-only");
        assert_eq!(bench.read(file), before);
    }
    assert!(!bench.path("out/runs/2.json").exists());
}

#[test]
fn excel_gets_a_byte_order_mark_and_digests_as_text_in_every_table() {
    let bench = Bench::new();
    let write_tables = |flag: &str| {
        bench.run(&format!("run world.json --ticks 1 --csv a.csv {flag}"));
        bench.run(&format!("{SWEEP} --series --out out {flag}"));
        bench.run(&format!("merge out --out merged {flag}"));
        let mut tables = vec!["a.csv", "out/results.csv", "out/series.csv", "merged/results.csv"];
        if cfg!(feature = "luau") {
            bench.write("ada.luau", include_str!("../../examples/entrants/sprinter.luau"));
            bench.run(&format!("tournament ada.luau --seeds 2 --ticks 1 {flag}"));
            tables.extend(["tournament/leaderboard.csv", "tournament/matches.csv"]);
        }
        tables
            .into_iter()
            .map(|table| (bench.read(table).starts_with('\u{feff}'), bench.rows(table)))
            .collect::<Vec<_>>()
    };
    for ((is_marked, excel), (is_plain_marked, plain)) in write_tables("--excel").into_iter().zip(write_tables("")) {
        assert!(is_marked && !is_plain_marked && excel.len() == plain.len());
        for (column, value) in plain[0].iter().filter(|(column, _)| *column != "watch") {
            assert_eq!(excel[0][column], if column == "digest" { format!("=\"{value}\"") } else { value.clone() });
        }
    }
}

#[test]
fn a_legend_counts_the_species_that_it_leaves_out() {
    let bench = Bench::new();
    let species: Vec<String> = (0..43).map(|number| format!("s{number}: {{ kind: 'plant' }}")).collect();
    bench.write("many.json", &format!("{{ world: {{ width: 9, height: 9 }}, species: {{ {} }} }}", species.join(",")));
    assert!(bench.run("run many.json --ticks 1 --plot -").contains("and 3 more"));
}

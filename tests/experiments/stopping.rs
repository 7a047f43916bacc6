//! Signals keep the work so far.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGKILL, SIGTERM};

use crate::bench::{Bench, ENDLESS};

const STOPS: [(i32, &str); 3] = [(SIGINT, "Ctrl-C"), (SIGTERM, "SIGTERM"), (SIGHUP, "SIGHUP")];

/// Returns once `is_ready`. `on_hangup` is set here, since the tests may themselves be under `nohup`.
fn start(mut command: Command, on_hangup: libc::sighandler_t, is_ready: impl Fn() -> bool) -> Child {
    // SAFETY: `signal` may be called between fork and exec.
    unsafe {
        command.pre_exec(move || {
            libc::signal(SIGHUP, on_hangup);
            Ok(())
        });
    }
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
        pause();
    }
    child
}

fn pause() {
    std::thread::sleep(std::time::Duration::from_millis(2));
}

fn send(child: &Child, signal: i32) {
    // SAFETY: it takes only numbers.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
}

/// Its stderr.
fn stop(child: Child, (signal, name): (i32, &str)) -> String {
    send(&child, signal);
    let ended = child.wait_with_output().unwrap();
    let said = String::from_utf8(ended.stderr).unwrap();
    assert!(ended.status.code() == Some(128 + signal) && said.contains(&format!("Stopped by {name}")), "{said}");
    said
}

fn files(bench: &Bench) -> Vec<String> {
    let entries = bench.path("").read_dir().unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Drafts appear once signals are being caught.
fn start_drafting(bench: &Bench, line: &str, on_hangup: libc::sighandler_t) -> Child {
    start(bench.command(line), on_hangup, || files(bench).iter().any(|name| name.ends_with(".unfinished")))
}

#[test]
fn a_stopped_run_writes_what_was_asked_for() {
    for signal in STOPS {
        let bench = Bench::new();
        let said = stop(
            start_drafting(&bench, &format!("run world.json {ENDLESS} --csv a.csv --save a.save"), SIG_DFL),
            signal,
        );
        assert_eq!(files(&bench), ["a.csv", "a.save", "world.json"]);
        let tick = &bench.rows("a.csv").pop().unwrap()["tick"];
        assert!(said.contains(&format!("at tick {tick}.")), "{said}");
        assert_eq!(bench.digest("a.save --ticks 0"), bench.digest(&format!("world.json --ticks {tick}")));
    }
}

#[test]
fn a_stopped_film_ends_on_the_tick_that_it_reached() {
    let bench = Bench::new();
    stop(start_drafting(&bench, &format!("record world.json {ENDLESS} --size 32 --out a.gif"), SIG_DFL), STOPS[1]);
    let film = gif::Decoder::new(std::fs::File::open(bench.path("a.gif")).unwrap()).unwrap();
    assert_eq!(film.into_iter().map(Result::unwrap).count(), 2);
}

#[test]
fn a_stopped_sweep_resumes() {
    let (bench, sweep) =
        (Bench::new(), "sweep world.json --seeds 100000 --ticks 20 --threads 1 --shard 1/50 --out out");
    let mut done = 0;
    for signal in STOPS {
        let next = bench.path(&format!("out/runs/{}.json", 50 * done + 1));
        let said = stop(start(bench.command(sweep), SIG_DFL, || next.exists()), signal);
        assert!(done == 0 || said.contains(&format!("Already done: {done} of")), "{said}");
        done = bench.rows("out/results.csv").len();
        assert!(said.contains(&format!("holds {done} of")), "{said}");
    }
}

#[cfg(feature = "luau")]
#[test]
fn a_tournament_stopped_too_soon_says_that_it_wrote_no_table() {
    let bench = Bench::new();
    bench.write("ada.luau", include_str!("../../examples/entrants/sprinter.luau"));
    let command = bench.command(&format!("tournament ada.luau {ENDLESS}"));
    let said = stop(start(command, SIG_DFL, || bench.path("tournament/matches").exists()), STOPS[2]);
    assert!(said.contains("no table was written"), "{said}");
}

#[test]
fn under_nohup_a_hangup_stops_nothing_and_sigterm_is_still_caught() {
    let bench = Bench::new();
    let child = start_drafting(&bench, &format!("run world.json {ENDLESS} --save a.save"), SIG_IGN);
    send(&child, SIGHUP);
    stop(child, STOPS[1]);
}

#[test]
fn a_second_ctrl_c_names_the_files_that_it_gives_up_and_leaves_no_draft() {
    let bench = Bench::new();
    bench.write("a.csv", "old");
    // Opening a pipe that no one reads waits for ever, so the first Ctrl-C cannot end the run.
    assert!(bench.shell("mkfifo pipe").status().unwrap().success());
    let mut child = start_drafting(&bench, "run world.json --ticks 1 --csv a.csv --trace pipe", SIG_DFL);
    while child.try_wait().unwrap().is_none() {
        send(&child, SIGINT);
        pause();
    }
    let ended = child.wait_with_output().unwrap();
    assert!(String::from_utf8(ended.stderr).unwrap().contains("a.csv was not written"));
    assert_eq!((ended.status.code(), &*bench.read("a.csv")), (Some(130), "old"));
    assert_eq!(files(&bench), ["a.csv", "pipe", "world.json"]);
}

#[test]
fn a_kill_leaves_the_old_file_and_a_draft_named_after_it() {
    let bench = Bench::new();
    bench.write("a.csv", "old");
    let mut child = start_drafting(&bench, &format!("run world.json {ENDLESS} --csv a.csv"), SIG_DFL);
    send(&child, SIGKILL);
    child.wait().unwrap();
    assert!(bench.read("a.csv") == "old" && files(&bench)[1].starts_with("a.csv."));
}

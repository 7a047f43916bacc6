//! The program from outside: `run`, `route` and `check`.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

/// An empty folder to run the program in.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(self, name: &str, text: impl ToString) -> Self {
        fs::write(self.0.path().join(name), text.to_string()).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn call(&self, line: &str) -> Output {
        assert_cmd::cargo::cargo_bin_cmd!("terrarium")
            .current_dir(self.0.path())
            .args(line.split(' '))
            .output()
            .unwrap()
    }

    fn lines(&self, line: &str) -> Vec<Value> {
        let done = self.call(&format!("{line} --json"));
        assert!(done.status.success(), "{done:?}");
        String::from_utf8(done.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn refusal(&self, line: &str) -> String {
        let done = self.call(line);
        assert_eq!(done.status.code(), Some(2), "{done:?}");
        String::from_utf8(done.stderr).unwrap()
    }
}

fn rock() -> Folder {
    let scenario = json!({
        "world": { "width": 400, "height": 400 },
        "obstacles": [{ "x": 150, "y": 150, "width": 100, "height": 100 }],
        "species": { "=1+1, \"<b>\"": { "kind": "plant", "count": 2 } },
        "trails": { "nodes": { "a<b": [10, 10], "c": [40, 50] }, "links": [{ "from": "a<b", "to": "c", "one_way": true }] }
    });
    Folder::new().with("rock.json", scenario)
}

#[test]
fn a_run_in_two_halves_prints_what_one_run_does() {
    let folder = Folder::new();
    folder.lines("run meadow --ticks 131 --seed 5 --threads 1 --save half.save");
    let resumed = folder.lines("run half.save --ticks 169 --threads 3 --save half.save");
    assert_eq!(resumed, folder.lines("run meadow --ticks 300 --seed 5"));
    assert_eq!((&resumed[0]["tick"], &resumed[0]["species"]["fox"]["deaths"]["killed"]), (&json!(300), &json!(0)));
}

#[test]
fn the_csv_and_trace_have_the_start_and_each_tick_and_keep_names_as_text() {
    let folder = rock().with("counts.csv", "old");
    folder.lines("run rock.json --ticks 2 --csv counts.csv --trace trace.jsonl");
    let (csv, trace) = (folder.read("counts.csv"), folder.read("trace.jsonl"));
    assert!(csv.starts_with("tick,species,population,births,deaths,"));
    assert!(csv.lines().nth(3).unwrap().starts_with("2,\"'=1+1, \"\"<b>\"\"\",2,0,0,"), "{csv}");
    let frames: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((frames.len(), &frames[2]["tick"], &frames[2]["organisms"][1]["radius"]), (3, &json!(2), &json!(6.0)));
}

#[test]
fn a_bad_output_is_refused_before_an_endless_run() {
    let folder = rock();
    for (flags, cause) in [
        ("--save nowhere/a.save", "no folder nowhere"),
        ("--csv .", "a folder"),
        ("--csv a --trace a", "already named"),
        ("--excel", "--csv"),
        ("--save rock.json", "already named"),
    ] {
        assert!(folder.refusal(&format!("run rock.json --ticks 99999999999 {flags}")).contains(cause), "{flags}");
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 1);
}

#[test]
fn a_missing_scenario_suggests_a_built_in_one() {
    assert!(Folder::new().refusal("check medow").contains("did you mean the built-in scenario \"meadow\""));
}

#[test]
fn a_route_goes_by_the_corners_and_says_when_an_end_moved() {
    let folder = rock().with("queries.jsonl", "\u{feff}{\"From\": [100, 300], \"to\": [\"230\", 60],}\r\n\r\n// off the map\r\n{\"from\": [50, 50], \"to\": [-9, 50]}");
    let answers = folder.lines("route rock.json --queries queries.jsonl --navigation Corners");
    assert_eq!(answers[0]["path"], json!([[100.0, 300.0], [145.0, 145.0], [230.0, 60.0]]));
    assert_eq!((&answers[1]["path"][1], &answers[1]["adjusted"]), (&json!([5.0, 50.0]), &json!(true)));
    assert_eq!(folder.lines("route rock.json --from 50,200 --to 350,200 --navigation straight")[0]["status"], "stuck");
    assert!(
        folder
            .with("bad.jsonl", "{\"from\": [1, 1], \"to\": [2, 2]}\n{\"form\": [1, 1]}")
            .refusal("route rock.json --queries bad.jsonl")
            .contains("bad.jsonl:2:2")
    );
}

#[test]
fn trails_go_one_way_and_their_names_stay_text_in_the_picture() {
    let folder = rock();
    assert_eq!(
        folder.lines("route rock.json --trails --from a<b --to c --svg way.svg"),
        [json!({ "status": "arrived", "cost": 50.0, "nodes": ["a<b", "c"] })]
    );
    assert!(folder.refusal("route rock.json --from a<b --to c").contains("add --trails"));
    assert!(folder.read("way.svg").contains(">a&lt;b</text>"));
    assert_eq!(folder.lines("route rock.json --trails --from c --to a<b")[0]["status"], "unreachable");
}

#[test]
fn a_save_opens_after_an_editor_gave_it_a_byte_order_mark() {
    let folder = Folder::new();
    let saved = folder.lines("run meadow --ticks 2 --save a.save");
    let marked = format!("\u{feff}{}", folder.read("a.save").replace('\n', "\r\n"));
    for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        fs::write(folder.0.path().join("a.save"), bytes).unwrap();
        assert_eq!(folder.lines("run a.save --ticks 0"), saved);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn tab_offers_the_built_in_scenarios_beside_files() {
    let folder = Folder::new().with("my world.json", "");
    let script = |shell| String::from_utf8(folder.call(&format!("completions {shell}")).stdout).unwrap();
    let tab = r#"COMP_WORDS=(terrarium run m) COMP_CWORD=2
        $(complete -p terrarium | grep -o '_terrarium[a-z_]*') terrarium m run; printf '%s,' "${COMPREPLY[@]}""#;
    let mut bash = std::process::Command::new("bash");
    let offered = bash.current_dir(folder.0.path()).args(["-c", &(script("bash") + tab)]).output().unwrap().stdout;
    assert_eq!(String::from_utf8(offered).unwrap(), "meadow,maze,migration,moths,my world.json,");
    assert!(script("zsh").contains(":{compadd meadow drought ") && script("fish").contains("-a 'meadow drought "));
    assert!(script("zsh").contains("case $line[1] in"), "the command is the first word");
}

#[cfg(unix)]
#[test]
fn ctrl_c_finishes_the_tick_and_writes_what_was_asked_for() {
    use std::process::{Command, Stdio};

    let folder = Folder::new();
    let arguments = "run meadow --ticks 100000000 --save stopped.save --json".split(' ');
    let running = Command::new(env!("CARGO_BIN_EXE_terrarium"))
        .current_dir(folder.0.path())
        .args(arguments)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    // The save's draft appears once Ctrl-C is being caught.
    let mut waits = (0..6000).map(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    waits.find(|()| fs::read_dir(folder.0.path()).unwrap().count() > 0);
    Command::new("sh").args(["-c", &format!("kill -INT {}", running.id())]).status().unwrap();
    let stopped = running.wait_with_output().unwrap();
    assert_eq!(stopped.status.code(), Some(130));
    assert_eq!(folder.lines("run stopped.save --ticks 0"), [serde_json::from_slice::<Value>(&stopped.stdout).unwrap()]);
}

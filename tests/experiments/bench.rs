//! A folder to run the program in.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

pub type Row = BTreeMap<String, String>;

const SMALL_WORLD: &str = r#"{
    "world": { "width": 300, "height": 240 },
    "rocks": { "count": 2 },
    "species": {
        "clover": { "kind": "plant", "count": 20 },
        "rabbit": { "kind": "herbivore", "count": 6, "mutation": 0.05 },
        "fox": { "kind": "carnivore", "count": 1 }
    }
}"#;

/// Six runs, lacking only `--out`.
pub const SWEEP: &str = "sweep world.json --vary species.fox.count=0..2 --seeds 2 --ticks 60";

pub const ENDLESS: &str = "--ticks 99999999999";

pub struct Bench(TempDir);

impl Bench {
    /// It holds a small `world.json`.
    pub fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        bench.write("world.json", SMALL_WORLD);
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn rows(&self, name: &str) -> Vec<Row> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    #[cfg(feature = "luau")]
    pub fn column(&self, file: &str, name: &str) -> Vec<String> {
        self.rows(file).into_iter().map(|row| row[name].clone()).collect()
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_terrarium"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// A shell script, which finds the program as `$TERRARIUM`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).env("TERRARIUM", env!("CARGO_BIN_EXE_terrarium")).current_dir(self.0.path());
        command
    }

    /// Replaces text in a run's file, and takes away its checksum, as the first release had none.
    pub fn alter_run(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name).replacen(from, to, 1);
        self.write(name, &text.split_once(",\"checksum\"").map_or(text.clone(), |(start, _)| format!("{start}}}")));
    }

    /// Stdout and stderr of a command that must exit with `code`.
    pub fn exits(&self, code: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "{line}\n{stderr}");
        (stdout, stderr)
    }

    pub fn run(&self, line: &str) -> String {
        self.exits(0, line).0
    }

    pub fn refuses(&self, line: &str, cause: &str) {
        let (_, stderr) = self.exits(2, line);
        assert!(stderr.contains(cause), "{line}\n{stderr}");
    }

    /// The digest that `terrarium run` ends on.
    pub fn digest(&self, arguments: &str) -> String {
        let summary: serde_json::Value = serde_json::from_str(&self.run(&format!("run {arguments} --json"))).unwrap();
        summary["digest"].as_str().unwrap().to_owned()
    }
}

pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

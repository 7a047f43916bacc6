//! `terrarium record`, checked by decoding what it writes.
#![cfg(feature = "cli")]

use std::fs::{self, File};
use std::io::BufReader;

use assert_cmd::assert::Assert;
use tempfile::TempDir;

/// A magenta sheep that walks from 50, 50 to 150, 50, and a rock at the bottom right.
const WORLD: &str = r##"{
    "world": { "width": 200, "height": 100 },
    "obstacles": [{ "x": 170, "y": 70, "width": 24, "height": 24 }],
    "species": { "sheep": { "kind": "herbivore", "speed": 2, "colour": "#f0f", "behaviour": "traveller" } },
    "organisms": [{ "species": "sheep", "at": [50, 50], "goal": [150, 50] }],
    "rules": { "life_cycle": false }
}"##;

fn record(arguments: &str) -> (TempDir, Assert) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("world.json"), WORLD).unwrap();
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_terrarium"));
    command.current_dir(folder.path()).env_remove("DISPLAY").args(["record", "world.json"]).args(arguments.split(' '));
    (folder, command.assert())
}

fn thing(pixel: &[u8]) -> &'static str {
    match [0, 1, 2].map(|channel| i32::from(pixel[channel])) {
        [red, green, blue] if red.min(blue) > green + 100 => "sheep",
        [red, green, blue] if green > red.max(blue) + 10 => "grass",
        [red, _, blue] if red > 120 && (red - blue).abs() < 20 => "rock",
        _ => "something else",
    }
}

/// The size of the PNG recorded with `arguments`, and what it shows at `places`.
fn png(arguments: &str, places: &[[u32; 2]]) -> ([u32; 2], Vec<&'static str>) {
    let (folder, run) = record(&format!("--out a.png {arguments}"));
    run.success();
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(folder.path().join("a.png")).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    (
        [frame.width, frame.height],
        places.iter().map(|[x, y]| thing(&bytes[3 * (y * frame.width + x) as usize..])).collect(),
    )
}

#[test]
fn a_png_shows_the_last_tick() {
    let places = [[100, 100], [300, 100], [364, 160]];
    assert_eq!(png("--ticks 0 --size 400", &places), ([400, 200], vec!["sheep", "grass", "rock"]));
    assert_eq!(png("--ticks 60 --size 400", &places).1, ["grass", "sheep", "rock"]);
}

#[test]
fn an_area_fills_the_picture() {
    assert_eq!(
        png("--ticks 0 --size 100 --area 40,30,20,40", &[[25, 50], [25, 5]]),
        ([50, 100], vec!["sheep", "grass"])
    );
}

#[test]
fn a_gif_shows_the_run_from_start_to_end_in_at_most_300_frames() {
    let (folder, run) = record("--ticks 1000 --size 200 --out a.GIF");
    run.success();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(File::open(folder.path().join("a.GIF")).unwrap()).unwrap();
    let mut screen = vec![[0; 4]; 200 * 100];
    let seen = frames.into_iter().map(|frame| {
        let frame = frame.unwrap();
        screen
            .iter_mut()
            .zip(frame.buffer.as_chunks::<4>().0)
            .filter(|(_, new)| new[3] > 0)
            .for_each(|(old, new)| *old = *new);
        [50, 150].map(|x| thing(&screen[50 * 200 + x]))
    });
    let seen: Vec<_> = seen.collect();
    assert_eq!((seen[0], seen[seen.len() - 1], seen.len()), (["sheep", "grass"], ["grass", "sheep"], 251));
}

#[test]
fn bad_requests_are_refused_before_the_run_and_leave_no_file() {
    for (arguments, cause) in [
        ("--out a.jpg", "must end in .png or .gif"),
        ("--out nowhere/a.png", "there is no folder"),
        ("--out a.png --area 1,2,3", "a width and a height"),
        ("--out a.png --area 900,0,10,10", "outside the world"),
        ("--out a.png --size 100000", "from 16 to 8192"),
    ] {
        let (folder, run) = record(&format!("--ticks 99999999999 {arguments}"));
        let error = String::from_utf8_lossy(&run.code(2).get_output().stderr).into_owned();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

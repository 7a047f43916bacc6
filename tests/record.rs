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
    record_from(&[("world.json", WORLD)], arguments)
}

fn record_from(files: &[(&str, &str)], arguments: &str) -> (TempDir, Assert) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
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
        ("--out a.png --hide scent", "--hide: unknown field \"scent\""),
        ("--out a.png --size 100000", "from 16 to 8192"),
    ] {
        let (folder, run) = record(&format!("--ticks 99999999999 {arguments}"));
        let error = String::from_utf8_lossy(&run.code(2).get_output().stderr).into_owned();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[cfg(feature = "luau")]
mod models {
    use super::*;

    /// A blue field, and a sheep at 50, 50 that on its tenth tick turns red, and draws in yellow, cyan and white.
    const FILES: [(&str, &str); 2] = [
        (
            "world.json",
            r##"{ "world": { "width": 200, "height": 100 }, "rules": { "life_cycle": false },
            "fields": { "water": { "start": 2, "most": 2, "colour": "#00f" } },
            "species": { "sheep": { "kind": "herbivore", "colour": "#f0f", "behaviour": "artist.luau",
                "genes": { "wool": { "start": 1, "range": [0, 1] } } } },
            "organisms": [{ "species": "sheep", "at": [50, 50] }] }"##,
        ),
        (
            "artist.luau",
            r##"return function(me)
                me.memory.turns = (me.memory.turns or 0) + 1
                if me.memory.turns < 10 then return end
                me:tint("#f00")
                me:draw_line(point(100, -1e6), point(100, 1e6), "#ff0")
                me:draw_circle(point(150, 50), 20, "#0ff")
                me:draw_text(point(50, 15), "Привет", "#fff")
            end"##,
        ),
    ];

    /// The last frame, 400 by 200, of a GIF.
    fn last_frame(arguments: &str) -> Vec<[u8; 4]> {
        let (folder, run) = record_from(&FILES, &format!("--size 400 --out a.gif {arguments}"));
        run.success().stderr("");
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut screen = vec![[0; 4]; 400 * 200];
        for frame in options.read_info(File::open(folder.path().join("a.gif")).unwrap()).unwrap() {
            let frame = frame.unwrap();
            let pixels = screen.iter_mut().zip(frame.buffer.as_chunks::<4>().0);
            pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| *old = *new);
        }
        screen
    }

    /// Which of red, green and blue are bright.
    fn hue(screen: &[[u8; 4]], [x, y]: [usize; 2]) -> String {
        "rgb".chars().zip(screen[400 * y + x]).filter(|&(_, level)| level > 160).map(|(name, _)| name).collect()
    }

    #[test]
    fn fields_tints_and_drawings_are_shown_even_in_colours_that_the_first_frame_lacks() {
        let (before, after) = (last_frame("--ticks 0"), last_frame("--ticks 12"));
        let places = [[300, 100], [100, 104], [200, 100], [340, 100]];
        assert_eq!(places.map(|place| hue(&before, place)), ["b", "rb", "b", "b"]);
        assert_eq!(places.map(|place| hue(&after, place)), ["b", "r", "rg", "gb"]);
        let ink = |screen: &[[u8; 4]]| (80..120).filter(|&x| (24..36).any(|y| hue(screen, [x, y]) == "rgb")).count();
        assert!(ink(&before) == 0 && ink(&after) > 15, "{}", ink(&after));
    }

    #[test]
    fn flags_hide_a_field_or_the_legend_and_colour_by_a_gene() {
        let legend = [10, 190];
        assert_eq!(["", " --no-legend"].map(|flag| hue(&last_frame(&format!("--ticks 0{flag}")), legend)), ["", "b"]);
        let screen = last_frame("--ticks 12 --hide Water --colour-by wool");
        assert_eq!((thing(&screen[400 * 100 + 300]), hue(&screen, [100, 104]).as_str()), ("grass", "rg"));

        for name in ["line", "founder", "speed"] {
            let (_, run) = record_from(&FILES, &format!("--ticks 1 --size 20 --out a.png --colour-by {name}"));
            assert_eq!(String::from_utf8_lossy(&run.success().get_output().stderr), "");
        }
        let (_, run) = record_from(&FILES, "--ticks 1 --size 20 --out a.png --colour-by wol");
        let said = String::from_utf8_lossy(&run.success().get_output().stderr).into_owned();
        assert!(said.contains("did you mean \"wool\""), "{said}");
    }
}

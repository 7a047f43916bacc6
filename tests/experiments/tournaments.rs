use std::path::Path;

use crate::bench::{Bench, Row, number};

const SPRINTER: &str = include_str!("../../examples/entrants/sprinter.luau");
const BRIEF: &str = "--seeds 2 --ticks 20";

fn herbivore(body: &str) -> String {
    format!("return {{ diet = 'herbivore', points = {{}}, think = function(me)\n{body}\nend }}")
}

fn row<'a>(rows: &'a [Row], entrant: &str) -> &'a Row {
    rows.iter().find(|row| row["entrant"] == entrant).unwrap_or_else(|| panic!("no {entrant} in {rows:?}"))
}

#[test]
fn identical_entrants_tie_and_a_worse_one_ranks_below_them() {
    let bench = Bench::new();
    bench.write("class/ada.luau", SPRINTER);
    bench.write("class/zoe.luau", SPRINTER);
    bench.write("class/idle.luau", &herbivore(""));
    let printed = bench.run("tournament class --seeds 8 --ticks 700");
    let board = bench.rows("tournament/leaderboard.csv");
    let [ada, zoe, idle] = ["ada", "zoe", "idle"].map(|name| row(&board, name));
    assert_eq!([&ada["rank"], &zoe["rank"], &idle["rank"]], ["1", "1", "3"], "{printed}");
    assert!(number(ada, "low") < number(zoe, "high") && number(zoe, "low") < number(ada, "high"));
    assert_eq!(printed.matches("\n1= ").count(), 2);

    let matches = bench.rows("tournament/matches.csv");
    let total: f64 = matches.iter().filter(|row| row["entrant"] == "ada").map(|row| number(row, "score")).sum();
    assert!((total / 8.0 - number(ada, "score")).abs() < 1e-3);
}

#[test]
fn the_example_entrants_play_without_faults_and_rank_within_their_diets() {
    let (bench, examples) = (Bench::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/entrants"));
    assert!(bench.command("tournament --seeds 2 --ticks 300").arg(examples).output().unwrap().status.success());
    let board = bench.rows("tournament/leaderboard.csv");
    assert_eq!(board.iter().map(|row| &row["diet"]).collect::<Vec<_>>(), ["herbivore", "herbivore", "carnivore"]);
    assert_eq!(row(&board, "stalker")["rank"], "1");
    assert!(board.iter().all(|row| row["faults"] == "0"));
}

#[test]
fn each_species_in_a_match_has_its_own_colour_and_the_plot_uses_it() {
    let bench = Bench::new();
    for name in ["a", "b", "c", "d", "e"] {
        bench.write(&format!("class/{name}.luau"), &herbivore("").replace("points = {}", "colour = '#e03c31'"));
    }
    bench.run("tournament class --seeds 2 --ticks 1");
    let first = std::fs::read_dir(bench.path("tournament/matches")).unwrap().map(|file| file.unwrap().path());
    let first = first.filter(|path| path.extension().is_some_and(|ending| ending == "json")).min().unwrap();
    assert!(bench.command("run --ticks 1 --plot run.svg").arg(&first).output().unwrap().status.success());
    let scenario: serde_json::Value = serde_json::from_str(&std::fs::read_to_string(first).unwrap()).unwrap();
    let species = scenario["species"].as_object().unwrap();
    let colours = std::collections::BTreeSet::from_iter(species.values().map(|it| it["colour"].as_str().unwrap()));
    assert!(colours.len() == species.len() && species["a"]["colour"] == "#e03c31", "{colours:?}");
    let svg = bench.read("run.svg").to_lowercase();
    assert!(colours.iter().all(|colour| svg.contains(&format!("stroke=\"{colour}\""))), "{colours:?}");
}

#[test]
fn broken_entrants_are_reported_and_the_rest_play_on() {
    let bench = Bench::new();
    bench.write("class/good.luau", SPRINTER);
    bench.write("class/clumsy one.luau", &herbivore("error('tick ' .. me.tick)"));
    bench.write("class/typo.luau", &herbivore("if then"));
    bench.write("class/endless.luau", "while true do end");
    bench.write("class/bare.luau", "return function(me) end");
    bench.write("class/greedy.luau", &SPRINTER.replace("speed = 60", "speed = 99"));
    bench.write("class/notes.txt", "Not an entrant.");
    bench.write("class/terrarium.d.luau", "Nor is this.");
    let (stdout, stderr) = bench.exits(0, &format!("tournament class {BRIEF}"));
    assert!(stdout.contains("Could not play: bare, endless, greedy, typo\n"), "{stdout}");
    assert_eq!(stderr.matches("clumsy one.luau:2: ").count(), 1, "{stderr}");
    let board = bench.rows("tournament/leaderboard.csv");
    assert_eq!((&*row(&board, "good")["faults"], &*row(&board, "good")["matches"]), ("0", "2"));
    assert!(number(row(&board, "clumsy one"), "faults") > 300.0);
    for (entrant, cause) in [("typo", "typo.luau:2"), ("bare", "no diet"), ("greedy", "139 points")] {
        assert!(row(&board, entrant)["error"].contains(cause) && stderr.contains(cause), "{stderr}");
    }
    bench.refuses("tournament class/typo.luau", "no entrant can play");
    bench.refuses("tournament class/nobody.luau", "no such file");
    bench.refuses("tournament .", "no entrants");
}

#[test]
fn the_command_to_watch_a_match_repeats_it_whatever_entrants_are_called_or_later_become() {
    let bench = Bench::new();
    let files = ["a/=1+1 $(x); 'y'", "a/Clover", "a/same", "b/same", "a/é", "a/ü"].map(|name| format!("{name}.luau"));
    for (index, file) in files.iter().enumerate() {
        bench.write(file, &SPRINTER.replace("1.2", &format!("1.{index}")));
    }
    let printed = bench.run(&format!("tournament a b {BRIEF} --seed 40"));
    let matches = bench.rows("tournament/matches.csv");
    let names: Vec<&String> = matches[..6].iter().map(|row| &row["entrant"]).collect();
    assert_eq!(names, ["'=1+1 $(x); 'y'", "Clover 2", "a/same", "é", "ü", "b/same"]);

    bench.write("b/same.luau", &herbivore(""));
    bench.run(&format!("tournament a b {BRIEF}"));
    assert!(matches.iter().any(|row| printed.contains(&row["watch"])));
    for row in [&matches[0], &matches[6]] {
        let arguments = row["watch"].strip_prefix("terrarium ").unwrap();
        assert!(arguments.chars().all(|mark| mark.is_ascii_alphanumeric() || r" -./\".contains(mark)), "{arguments}");
        assert_eq!(bench.digest(&format!("{arguments} --ticks 20")), row["digest"]);
    }
}

#[test]
fn the_leaderboard_is_the_same_on_any_threads_and_in_any_order_of_entry() {
    let bench = Bench::new();
    bench.write("a.luau", SPRINTER);
    bench.write("b.luau", SPRINTER);
    bench.run(&format!("tournament a.luau b.luau {BRIEF} --threads 1 --out one"));
    bench.run(&format!("tournament b.luau a.luau {BRIEF} --threads 3 --out three"));
    assert_eq!(bench.read("one/leaderboard.csv"), bench.read("three/leaderboard.csv"));
    assert_eq!(bench.read("one/matches.csv").replace("one", "three"), bench.read("three/matches.csv"));
}

#[test]
fn a_tournament_replaces_no_file_of_the_users() {
    let bench = Bench::new();
    bench.write("class/ada.luau", SPRINTER);
    bench.write("class/matches/1.json", "mine");
    bench.run(&format!("tournament class {BRIEF} --out class"));
    assert_eq!((&*bench.read("class/ada.luau"), &*bench.read("class/matches/1.json")), (SPRINTER, "mine"));
    bench.write("class/leaderboard.csv", "name,grade\n");
    bench.refuses(&format!("tournament class {BRIEF} --out class"), "choose another --out");
    assert_eq!(bench.read("class/leaderboard.csv"), "name,grade\n");
}

#[test]
fn a_script_that_notepad_named_plays_too() {
    let bench = Bench::new();
    bench.write("class/cat.Luau.TXT", &herbivore(""));
    assert!(bench.run("check class/cat.Luau.TXT").contains("a valid entrant"));
    bench.run("tournament class --seeds 2 --ticks 5");
    assert_eq!(row(&bench.rows("tournament/leaderboard.csv"), "cat")["matches"], "2");
}

#[test]
fn which_build_wins_a_pair_depends_on_the_condition() {
    let (bench, builds) = (Bench::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/builds"));
    let mut command = bench.command("tournament --pairs --seeds 12 --ticks 3000");
    assert!(
        command.args(["thrifty.luau", "runner.luau"].map(|name| builds.join(name))).output().unwrap().status.success()
    );
    let pairs = bench.rows("tournament/pairs.csv");
    let leads = |condition: &str| {
        let row = pairs.iter().find(|row| row["condition"] == condition && row["entrant"] == "thrifty").unwrap();
        number(row, "score") > number(row, "rival_score")
    };
    assert_eq!(["lean", "dangerous"].map(leads), [true, false], "{pairs:?}");
    assert!(bench.read("tournament/matches/1.json").contains(r#""scoreboard": ["runner", "thrifty"]"#));

    let mut command = bench.command("tournament --seeds 2 --ticks 5");
    command.args(["thrifty.luau", "fighter.luau"].map(|name| builds.join(name)));
    assert!(command.output().unwrap().status.success());
    assert!(!bench.path("tournament/pairs.csv").exists());
}

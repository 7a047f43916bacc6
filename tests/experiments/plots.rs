use crate::bench::{Bench, SWEEP};

fn has_label(svg: &str, label: &str) -> bool {
    svg.lines().any(|line| line == label)
}

#[test]
fn a_run_draws_a_line_of_bounded_length_for_each_species() {
    let bench = Bench::new();
    bench.run("run world.json --ticks 5000 --set rules.life_cycle=false --plot run.svg");
    let svg = bench.read("run.svg");
    assert!(["clover", "rabbit", "fox", "5000"].iter().all(|label| has_label(&svg, label)));
    // A pale line is drawn twice, for its outline.
    let lines =
        std::collections::BTreeSet::from_iter(svg.lines().filter_map(|line| Some(line.split_once(" points=")?.1)));
    assert_eq!(lines.iter().filter(|points| (800..=1601).contains(&points.matches(',').count())).count(), 3);
    bench.refuses("run world.json --ticks 1 --plot run.png", "should end in .svg");
    bench.refuses("run world.json --ticks 1 --plot run.svg --csv run.svg", "already named");
}

#[test]
fn a_plot_has_the_maps_colours_the_controls_values_and_numbers_beside_a_level_line() {
    let bench = Bench::new();
    bench.write(
        "level.json",
        r##"{ "world": { "width": 300, "height": 200 }, "params": { "rate": 1 }, "rules": { "life_cycle": false },
            "species": { "rabbit": { "kind": "herbivore", "count": 7, "colour": "#f0e6d6" } },
            "fields": { "salt": { "cell": 100, "start": 2000000 } },
            "controls": [{ "path": "params.rate", "label": "Rate", "min": 0, "max": 1 }],
            "charts": { "Rabbits": ["rabbit"], "Salt": ["salt.sum"] } }"##,
    );
    bench.run("run level.json --set params.rate=0.25 --ticks 3 --plot run.svg");
    let svg = bench.read("run.svg");
    assert!(["6", "10M"].iter().all(|label| has_label(&svg, label)), "{svg}");
    assert!(svg.contains("Seed 1, at tick 3. Rate = 0.25."), "{svg}");
    assert!(svg.lines().any(|line| line.starts_with("<polyline") && line.contains("stroke=\"#F0E6D6\"")), "{svg}");
}

#[test]
fn a_sweep_shades_the_spread_across_seeds() {
    let bench = Bench::new();
    bench.run(&format!("{SWEEP} --out out"));
    let svg = bench.read("out/plot.svg");
    assert!(
        ["rabbit: mean population", "rabbit: final speed", "species.fox.count"].map(|label| has_label(&svg, label))
            == [true; 3]
    );
    assert_eq!(svg.matches("<polygon").count(), 3 + 5, "a band for each species and each of the rabbit's traits");
}

#[test]
fn plots_with_next_to_nothing_in_them_are_still_drawn() {
    let bench = Bench::new();
    bench.write("empty.json", r#"{ "world": { "width": 50, "height": 50 } }"#);
    bench.run("run empty.json --ticks 3 --plot empty.svg");
    bench.run("run world.json --ticks 0 --plot instant.svg");
    bench.run("sweep empty.json --seeds 1 --ticks 0 --series --out a");
    bench.run("sweep world.json --vary species.rabbit.count=0,0.0 --seeds 1 --ticks 0 --series --out b");
    for file in ["empty.svg", "instant.svg", "a/plot.svg", "a/series.svg", "b/plot.svg", "b/series.svg"] {
        let svg = bench.read(file);
        assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN"), "{file}");
    }
}

#[test]
fn names_stay_plain_text_in_tables_and_plots() {
    let bench = Bench::new();
    bench.write("world.json", &bench.read("world.json").replace("rabbit", "=<b>&"));
    bench.run("sweep world.json --vary name=@SUM(1),<script>\u{1}\u{ffff},-2 --seeds 1 --ticks 2 --series --out out");
    bench.run("run world.json --ticks 2 --plot out/run.svg");
    let results = bench.rows("out/results.csv");
    assert_eq!((&*results[0]["name"], &*results[2]["name"]), ("'@SUM(1)", "-2"));
    assert!(results[0].contains_key("'=<b>&_final"));
    assert_eq!(bench.rows("out/series.csv")[0]["species"], "'=<b>&");
    for svg in ["plot", "series", "run"].map(|name| bench.read(&format!("out/{name}.svg"))) {
        assert!(svg.contains("=&lt;b&gt;&amp;"));
        assert!(!svg.contains("<b>") && !svg.contains("<script") && !svg.contains(['\u{1}', '\u{ffff}']));
    }
}

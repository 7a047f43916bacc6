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
    let lengths = svg.lines().filter(|line| line.starts_with("<polyline")).map(|line| line.matches(',').count());
    assert_eq!(lengths.filter(|points| (800..=1601).contains(points)).count(), 3);
    bench.refuses("run world.json --ticks 1 --plot run.png", "should end in .svg");
    bench.refuses("run world.json --ticks 1 --plot run.svg --csv run.svg", "already named");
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

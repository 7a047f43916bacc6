use crate::bench::{Bench, Row};

/// The foxes may eat every rabbit on an unlucky seed, which then has no speed.
fn median_speed(rows: &[Row]) -> f64 {
    let mut speeds: Vec<f64> = rows.iter().filter_map(|row| row["rabbit_final_speed"].parse().ok()).collect();
    assert!(speeds.len() + 1 >= rows.len(), "rabbits survived on only {} seeds", speeds.len());
    speeds.sort_by(f64::total_cmp);
    speeds[speeds.len() / 2]
}

#[test]
fn rabbits_evolve_far_more_speed_among_foxes_than_without_them() {
    let bench = Bench::new();
    bench.run("sweep evolution --vary species.fox.count=0,12 --seeds 6 --ticks 6000 --out out");
    let rows = bench.rows("out/results.csv");
    let (control, hunted) = (median_speed(&rows[..6]), median_speed(&rows[6..]));
    assert!(hunted > 1.3 * control, "speed is {hunted} among foxes and {control} without");
}

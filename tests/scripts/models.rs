//! Each model of the library gives its known result. Most are made smaller, so as to be quick.

use terrarium::{Edit, Point};

use super::*;

fn model(name: &str, settings: &[(&str, f64)]) -> Simulation {
    let scenario = settings
        .iter()
        .try_fold(Scenario::built_in(name).unwrap(), |scenario, (path, value)| scenario.with(path, value));
    Simulation::new(&scenario.unwrap(), &Behaviours::new()).unwrap()
}

/// What `read` gives after each of `samples` stretches of `ticks` ticks.
fn series<Read>(world: &mut Simulation, samples: usize, ticks: u64, read: impl Fn(&Simulation) -> Read) -> Vec<Read> {
    let mut sample = || {
        (0..ticks).for_each(|_| world.step());
        assert_eq!((world.faults(), world.failure()), (&[][..], None));
        read(world)
    };
    (0..samples).map(|_| sample()).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn ants_lay_a_trail_and_take_the_nearest_food_first() {
    let [(left, world), (left_without_scent, _)] = [1.0, 0.0].map(|scent| {
        let mut world = model("ants", &[("params.scent", scent)]);
        (series(&mut world, 1, 800, |world| ["near", "middle", "far"].map(|pile| measure(world, pile)))[0], world)
    });
    assert!(left[0] < left[1] && left[1] < left[2], "{left:?}");
    assert!(370.0 - left[0] > 2.0 * (370.0 - left_without_scent[0]), "{left:?} against {left_without_scent:?}");
    // Across the way from the nest to the near pile, and across open ground on the other side.
    let [trail, open] = [(520.0, 290.0), (450.0, 150.0)].map(|(x, top)| {
        (0..10)
            .filter_map(|cell| world.sense("scent", Point::new(x, top + 6.0 * f64::from(cell))).unwrap())
            .fold(0.0, f64::max)
    });
    assert!(trail > 2.0 && trail > 20.0 * open, "{trail} against {open}");
}

/// How many caught it before it died out.
fn infections(settings: &[(&str, f64)]) -> f64 {
    let mut world = model("epidemic", settings);
    series(&mut world, 1, 5000, |world| assert!(world.has_stopped()));
    world.measures().get("person.infections").copied().unwrap_or(0.0)
}

#[test]
fn an_epidemics_final_size_follows_r0() {
    // The roots of 1 - z = 0.99 exp(-R0 z).
    for (r0, expected) in [(0.0, 0.0), (2.0, 0.80), (4.0, 0.98), (8.0, 1.0)] {
        let share = infections(&[("params.r0", r0), ("params.sick_for", 150.0)]) / 495.0;
        assert!((share - expected).abs() < 0.08, "R0 {r0}: {share}");
    }
}

#[test]
fn vaccinating_well_past_the_threshold_keeps_outbreaks_small_at_any_r0() {
    for r0 in [0.5, 1.0, 2.5, 8.0] {
        // Each case causes half of one more, so the first five lead to five more on average.
        let settings = [("params.r0", r0), ("params.vaccinated", 1.0 - 0.5 / r0), ("params.sick_for", 30.0)];
        let sizes =
            Vec::from_iter((1..=6).map(|seed| infections(&[&settings[..], &[("seed", f64::from(seed))]].concat())));
        assert!((1.0..15.0).contains(&mean(&sizes)), "R0 {r0}: {sizes:?}");
    }
}

#[test]
fn the_share_of_hawks_heads_for_value_over_cost_at_each_corner_of_the_controls() {
    // Each starts far from where it should end. Where V equals C, the last doves go ever more slowly.
    for (value, cost, hawks, margin) in [
        (1.0, 12.0, 60.0, 0.1),
        (1.0, 1.0, 50.0, 0.3),
        (3.0, 12.0, 70.0, 0.15),
        (6.0, 12.0, 15.0, 0.15),
        (6.0, 1.0, 15.0, 0.1),
    ] {
        let small = [("world.width", 450.0), ("world.height", 300.0), ("params.flock", 100.0)];
        let start = [("species.hawk.count", hawks), ("species.dove.count", 100.0 - hawks)];
        let controls = [("params.value", value), ("params.cost", cost)];
        let mut world = model("hawks-and-doves", &[&small[..], &start, &controls].concat());
        let shares = series(&mut world, 30, if value == 1.0 { 120 } else { 70 }, |world| measure(world, "hawks"));
        assert!((mean(&shares[15..]) - f64::min(1.0, value / cost)).abs() < margin, "V {value}, C {cost}: {shares:?}");
    }
}

#[test]
fn the_moths_shade_follows_the_bark_and_returns() {
    let mut world = model("moths", &[("params.era", 2500.0), ("fields.soot.start", 0.7)]);
    let first = measure(&world, "moth.shade.mean");
    let shades = series(&mut world, 2, 2500, |world| measure(world, "moth.shade.mean"));
    assert!(first < 0.2 && shades[0] > 0.75 && shades[1] < 0.3, "from {first} to {shades:?}");
}

#[test]
fn wolves_and_sheep_go_on_cycling_with_the_wolves_behind() {
    let count = |world: &Simulation, species| world.census(species).unwrap().population() as f64;
    let counts =
        series(&mut model("wolves-and-sheep", &[]), 50, 100, |world| [count(world, "sheep"), count(world, "wolf")]);
    // The last sample before each fall from above `high` to below half of that.
    let crashes = |species: usize, high: f64| {
        let mut last_high = None;
        let crash = |(at, count): (usize, &[f64; 2])| match count[species] {
            count if count > high => last_high.replace(at).and(None),
            count => last_high.take_if(|_| count < high / 2.0),
        };
        counts.iter().enumerate().filter_map(crash).collect::<Vec<_>>()
    };
    let (sheep, wolves) = (crashes(0, 250.0), crashes(1, 100.0));
    assert!(wolves.len() >= 2 && sheep.len() >= 3 && counts.iter().flatten().all(|&count| count > 0.0), "{counts:?}");
    assert!(
        sheep.iter().zip(&wolves).all(|(sheep, wolves)| (2..10).contains(&wolves.saturating_sub(*sheep))),
        "{sheep:?} {wolves:?}"
    );
}

#[test]
fn termites_gather_the_chips_into_a_few_piles_and_lose_none() {
    let mut world = model("termites", &[]);
    let chips = measure(&world, "chips.sum");
    let scattered = series(&mut world, 1, 1, |world| measure(world, "piles"))[0];
    let gathered = series(&mut world, 1, 3000, |world| measure(world, "piles"))[0];
    assert!(scattered > 120.0 && gathered < 25.0, "from {scattered} to {gathered}");
    let carried: f64 = world.organisms().filter_map(|termite| termite.memory().number("load")).sum();
    // A termite learns only on the next tick what it took.
    assert!((0.0..8.0).contains(&(chips - measure(&world, "chips.sum") - carried + 1e-9)));
}

#[test]
fn the_butterflies_corridors_narrow_as_steps_uphill_become_likelier() {
    let flights = [0.1, 0.3, 0.6, 1.0].map(|q| {
        let mut world = model("butterflies", &[("params.q", q), ("species.butterfly.count", 50.0)]);
        series(&mut world, 1, 300, |world| ["width", "arrived"].map(|name| measure(world, name)))[0]
    });
    assert!(flights.windows(2).all(|pair| pair[0][0] > 1.3 * pair[1][0]), "{flights:?}");
    // With no random steps, all take the steepest way, which is about one cell wide.
    assert!(flights[3][0] < 2.0 && flights[3][1] == 1.0 && flights[0][1] < 0.5, "{flights:?}");
}

#[test]
fn ducks_match_the_patches_inputs_and_follow_a_change() {
    let mut world = model("ducks", &[]);
    for (east, expected) in [(1.0, 2.0 / 3.0), (6.0, 0.25)] {
        world.apply(&Edit::set("params.east", east)).unwrap();
        let shares = series(&mut world, 20, 100, |world| measure(world, "duck.west.mean"));
        assert!((mean(&shares[10..]) - expected).abs() < 0.05, "{shares:?}");
    }
}

#[test]
fn a_mild_preference_sorts_the_town() {
    let alike = |wanted: f64, ticks| {
        let mut world = model("segregation", &[("params.wanted", wanted)]);
        series(&mut world, 1, ticks, |world| {
            measure(world, "blue.alike.mean").midpoint(measure(world, "orange.alike.mean"))
        })[0]
    };
    let (indifferent, mild) = (alike(0.0, 50), alike(0.35, 500));
    assert!((indifferent - 0.5).abs() < 0.05 && mild > 0.72, "{indifferent} against {mild}");
}

#[test]
fn a_flocks_order_collapses_as_the_noise_rises() {
    let [calm, middling, wild] = [0.5, 2.5, 5.5].map(|noise| {
        let small =
            [("world.width", 40.0), ("world.height", 40.0), ("species.bird.count", 150.0), ("params.noise", noise)];
        mean(&series(&mut model("vicsek", &small), 40, 10, |world| measure(world, "order"))[20..])
    });
    assert!(calm > 0.9 && (0.4..0.8).contains(&middling) && wild < 0.15, "{calm}, {middling}, {wild}");
}

#[test]
fn equal_rules_give_unequal_wealth_with_one_person_to_a_cell() {
    let mut world = model("sugarscape", &[]);
    let first = measure(&world, "gini");
    let ginis = series(&mut world, 40, 5, |world| {
        let cells = world.animals().map(|person| [person.position().x as u8, person.position().y as u8]);
        assert_eq!(std::collections::BTreeSet::from_iter(cells).len(), world.animals().count());
        measure(world, "gini")
    });
    // Wealth that is even between 5 and 25 has a coefficient of 0.23. Epstein and Axtell's settles near 0.5.
    assert!((0.2..0.27).contains(&first) && (0.42..0.55).contains(&mean(&ginis[25..])), "from {first} to {ginis:?}");
    assert!(measure(&world, "richest") > 4.0 * measure(&world, "median"));
}

#[test]
fn a_fire_crosses_the_map_from_a_density_near_the_percolation_threshold() {
    let crossings = [0.55, 0.593, 0.64].map(|density| {
        let crosses = |&seed: &u32| {
            let settings =
                [("world.width", 50.0), ("world.height", 50.0), ("params.density", density), ("seed", seed.into())];
            series(&mut model("forest-fire", &settings), 1, 1000, |world| measure(world, "crossed"))[0] == 1.0
        };
        (1..=20).filter(crosses).count()
    });
    // At the threshold, half of all square maps are crossed.
    assert!(crossings[0] <= 3 && (5..=15).contains(&crossings[1]) && crossings[2] >= 17, "{crossings:?}");
}

#[test]
fn each_model_is_copied_whole_and_its_charts_draw_what_it_measures() {
    let library = include_str!("../../docs/modelling.md").split("\n## ").nth(1).unwrap();
    let names: Vec<&str> = library.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(names.len(), 12);
    for name in names {
        let folder = tempfile::tempdir().unwrap();
        terrarium(folder.path()).args(["new", "copy", "--from", name]).assert().success();
        let path = folder.path().join("copy/scenario.json");
        let copy = after(3, Simulation::new(&Scenario::load(&path).unwrap(), &Behaviours::new()).unwrap());
        assert_eq!(copy.digest(), after(3, model(name, &[])).digest(), "{name}");
        let text = std::fs::read_to_string(path).unwrap();
        let json: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let json: Json = serde_json::from_str(&json).unwrap();
        assert!(json["controls"][0].is_object(), "{name}");
        for drawn in json["charts"].as_object().unwrap().values().filter_map(Json::as_array).flatten() {
            let drawn = drawn.as_str().unwrap();
            assert!(copy.measures().contains_key(drawn) || copy.census(drawn).is_some(), "{name}: {drawn}");
        }
    }
}

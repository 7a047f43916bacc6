use terrarium::Terrain;

use super::*;

fn land(seed: u64, keys: Value) -> Value {
    json!({ "seed": seed, "world": { "width": 1400, "height": 900 }, "ground": { "generate": keys },
        "species": { "clover": { "kind": "plant", "count": 200 }, "rabbit": { "kind": "herbivore", "count": 60 } } })
}

fn share(world: &Simulation, names: &[&str]) -> f64 {
    let points = (0..140 * 90).map(|at| Point::new(f64::from(at % 140), f64::from(at / 140)) * 10.0);
    points.filter(|&at| names.contains(&world.ground_at(at).unwrap())).count() as f64 / (140.0 * 90.0)
}

#[test]
fn its_numbers_are_shares_of_the_land() {
    let world = run(&land(1, json!({ "rivers": 0, "lakes": 0.2, "woods": 0.3, "rock": 0.1, "snow": 0.05 })), 0);
    for (names, wanted) in [(&["water", "shallows"][..], 0.2), (&["forest"], 0.3), (&["rock"], 0.1), (&["snow"], 0.05)]
    {
        assert!((wanted - share(&world, names)).abs() < 0.15 * wanted, "{names:?}: {}", share(&world, names));
    }
    let island = run(&land(1, json!({ "sea": 0.5, "rivers": 0, "lakes": 0 })), 0);
    assert!((share(&island, &["water", "shallows"]) - 0.5).abs() < 0.02);
    assert_eq!([[0.0, 0.0], [1400.0, 450.0]].map(|at| island.ground_at(at.into())), [Some("water"); 2]);
}

#[test]
fn only_its_fords_let_a_walker_over_a_river() {
    let can_cross =
        |terrain: &Terrain| terrain.shortest_path(Point::new(20.0, 450.0), Point::new(1380.0, 450.0), 9.0).is_some();
    for seed in 1..=12 {
        let [with, without] = [1, 0].map(|fords| run(&land(seed, json!({ "fords": fords, "lakes": 0, "rock": 0 })), 0));
        assert!(
            can_cross(with.terrain_for("rabbit").unwrap()) && !can_cross(without.terrain_for("rabbit").unwrap()),
            "{seed}"
        );
    }
}

#[test]
fn no_one_starts_or_ends_up_where_it_cannot_stand() {
    for seed in 1..=6 {
        let mut scenario = land(seed, json!({ "lakes": 0.3, "rivers": 2 }));
        scenario["organisms"] = (1..14).map(|x| json!({ "species": "rabbit", "at": [100 * x, 450] })).collect();
        let mut world = run(&scenario, 0);
        assert_eq!(world.census("rabbit").unwrap().population(), 73);
        for _ in 0..300 {
            assert_all_can_stand(&world);
            world.step();
        }
    }
}

#[test]
fn a_seed_of_its_own_keeps_the_land_as_the_worlds_seed_varies() {
    let map = |seed, keys| letters(&run(&land(seed, keys), 0), 20.0);
    assert_eq!(map(1, json!({ "seed": 2 })), map(2, json!({})));
    assert_ne!(map(1, json!({})), map(2, json!({})));
}

#[test]
fn odd_numbers_and_shapes_still_make_a_world() {
    for (width, height) in [(1.0, 1.0), (1e6, 1.0), (3.0, 5000.0)] {
        for keys in [
            json!({ "sea": 1, "rivers": 100, "fords": 100 }),
            json!({ "scale": 1, "lakes": 1 }),
            json!({ "scale": 1e6, "rock": 1 }),
        ] {
            let world =
                run(&json!({ "world": { "width": width, "height": height }, "ground": { "generate": keys } }), 1);
            assert!(world.ground_at(Point::new(width, height)).is_some());
        }
    }
}

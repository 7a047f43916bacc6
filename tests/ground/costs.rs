//! Ground that a species dislikes.

use terrarium::Edit;

use super::*;

/// The walker's straight line crosses 40 units of road, whose end is 50 to one side.
fn by_a_road(cost: Value) -> Value {
    let mut scenario = lone(json!({ "types": { "road": {} }, "areas": [area("road", [180.0, 0.0, 40.0, 150.0])] }));
    scenario["species"]["walker"]["cost"] = cost;
    scenario
}

fn is_on_the_road(at: &Point) -> bool {
    (at.x - 200.0).abs() < 19.0 && at.y < 149.0
}

#[test]
fn it_goes_round_at_full_speed_if_that_costs_less() {
    let round = (2.0 * 130_f64.hypot(50.0) + 40.0) / 2.0;
    for mode in ["auto", "shortest"] {
        for cost in [json!({ "road": 20 }), json!({ "Road": 1e6 }), json!({ "road": 1, "other": 0.05 })] {
            let mut scenario = by_a_road(cost);
            scenario["species"]["walker"]["navigation"] = json!(mode);
            let path = walk(&scenario);
            assert!(!path.iter().any(is_on_the_road), "{scenario}");
            assert!((round..1.05 * round).contains(&(path.len() as f64 - 1.0)), "{} in {scenario}", path.len());
            assert!((path[0].distance(path[1]) - 2.0).abs() < 1e-9);
        }
    }
    // The detour adds 19 units, and this crossing only 8.
    assert_eq!(walk(&by_a_road(json!({ "road": 1.2 }))).len() - 1, 150);
    assert_eq!(walk(&by_a_road(json!({ "other": 50 }))).len() - 1, 150);
}

#[test]
fn a_low_cost_makes_up_for_a_slow_pace() {
    let mut scenario = by_a_road(json!({ "road": 0.25 }));
    scenario["ground"]["types"]["road"]["pace"] = json!(0.25);
    assert_eq!(walk(&scenario).len() - 1, 130 + 80);
}

#[test]
fn time_stays_time_and_each_species_has_its_own_costs() {
    let mut scenario = by_a_road(json!({ "road": 20 }));
    scenario["ground"]["types"]["road"]["pace"] = json!(0.5);
    scenario["species"]["bold"] = json!({ "kind": "herbivore" });
    let (world, line) = (run(&scenario, 0), [Point::new(50.0, 100.0), Point::new(350.0, 100.0)]);
    let [shy, bold] = ["walker", "bold"].map(|species| world.terrain_for(species).unwrap());
    let found = [shy.travel_time(&line), shy.travel_cost(&line), bold.travel_cost(&line)];
    assert_eq!(found.map(f64::round), [340.0, 1860.0, 340.0]);
    assert!(shy.travel_cost(&shy.quickest_path(line[0], line[1], 5.0).unwrap()) < 335.0);
}

#[test]
fn a_cost_set_on_the_way_is_followed_saved_and_in_the_digest() {
    let mut world = run(&by_a_road(json!({})), 10);
    let digest = world.digest();
    assert_eq!(run(&by_a_road(json!({ "other": 1 })), 10).digest(), digest);
    world.apply(&Edit::set("species.walker.cost.road", 20)).unwrap();
    assert_ne!(world.digest(), digest);
    let mut again = resumed(&world);
    for _ in 0..170 {
        world.step();
        again.step();
        assert!(!is_on_the_road(&world.organisms().next().unwrap().position()));
    }
    assert_eq!(world.organisms().next().unwrap().position(), Point::new(350.0, 100.0));
    assert_eq!(world.digest(), again.digest());
}

#[test]
fn an_opening_is_taken_however_low_the_costs_are() {
    let mut scenario = lone(Value::Null);
    scenario["species"]["walker"]["cost"] = json!({ "other": 0.01 });
    let wall = json!({ "x": 190, "y": 0, "width": 20, "height": 180 });
    (scenario["obstacles"], scenario["events"]) = (json!([wall]), json!([{ "tick": 3, "remove_wall": wall }]));
    assert!(walk(&scenario).len() < 155);
}

#[test]
fn a_mistake_is_named() {
    for (cost, cause) in [
        (json!({ "raod": 2 }), "species.walker.cost.raod: unknown type of ground \"raod\"; did you mean \"road\""),
        (json!({ "road": 0 }), "the minimum is 0.001"),
        (json!({ "road": 1e7 }), "the maximum is"),
    ] {
        let said = refusal(&by_a_road(cost));
        assert!(said.contains(cause), "{said}");
    }
}

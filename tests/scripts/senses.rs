//! Routes, rays, surveys and headings.

use terrarium::Point;

use super::*;

const NEAR: &str = "local function near(a, b) assert(math.abs(a - b) < 1e-6, `{a} is not {b}`) end ";

#[track_caller]
fn assert_holds(scenario: &Json, body: &str) {
    run(scenario, &format!("{NEAR}{body}"), 1);
}

/// For the walker's centre, the wall covers 125 to 155 across and 55 to 145 down.
fn by_a_wall() -> Json {
    let mut scenario = lone();
    scenario["obstacles"] = json!([{ "x": 130, "y": 60, "width": 20, "height": 80 }]);
    scenario
}

fn strip(kind: &str, x: f64, height: f64) -> Json {
    json!({ "areas": [{ "type": kind, "x": x, "y": 0, "width": 40, "height": height }] })
}

#[test]
fn a_ray_ends_at_a_wall_barred_ground_or_the_edge_within_sight() {
    let mut scenario = by_a_wall();
    assert_holds(
        &scenario,
        "near(me:ray(1, 0), 75) near(me:ray(1e300, 0), 75) near(me:ray(point(1e-300, 0)), 75)
        near(me:ray(-1, 0), 45) near(me:ray(0, 1), 95) near(me:ray(-3, 4), 75) near(me:ray(12, 5), 75 * 13 / 12)
        assert(me:ray(1, -0.9) == nil)",
    );
    scenario["species"]["walker"]["sight"] = json!(75);
    assert_holds(&scenario, "near(me:ray(1, 0), 75) assert(me:ray(12, 5) == nil and me:ray(0, 1) == nil)");
    scenario["ground"] = strip("water", 80.0, 200.0);
    assert_holds(&scenario, "near(me:ray(1, 0), 25)");
    scenario["species"]["walker"]["pace"] = json!({ "water": 0.5 });
    assert_holds(&scenario, "near(me:ray(1, 0), 75)");
    assert_fault("me:ray(me.velocity)", "ray needs a direction");
    assert_fault("me:ray(0 / 0, 1)", "ray needs finite numbers");
}

#[test]
fn a_ray_runs_along_what_the_body_touches() {
    let mut scenario = by_a_wall();
    scenario["organisms"][0]["at"] = json!([125, 100]);
    assert_holds(&scenario, "near(me:ray(1, 1), 0) near(me:ray(point(1, 0):rotate(math.pi / 2)), 95)");
    scenario["organisms"][0]["at"] = json!([50, 195]);
    assert_holds(&scenario, "near(me:ray(1, 1), 0) near(me:ray(point(1, 0):rotate(math.pi)), 45)");
}

#[test]
fn a_route_is_what_geometry_gives() {
    assert_holds(
        &by_a_wall(),
        "local round = me:route(350, 100)
        near(round.length, point(75, 45):length() + 30 + point(195, 45):length())
        near(round.ticks, round.length / 2) near(round.cost, round.ticks)
        near(me:route(me).length, 0) near(me:route(131, 100).length, 75) near(me:route(-1e300, 100).length, 45)",
    );
    let mut scenario = lone();
    scenario["ground"] = strip("mud", 180.0, 200.0);
    scenario["species"]["walker"]["cost"] = json!({ "mud": 3 });
    assert_holds(
        &scenario,
        "local way = me:route(350, 100) near(way.length, 300) near(way.ticks, 180) near(way.cost, 280)",
    );
    scenario["ground"] = strip("water", 180.0, 200.0);
    assert_holds(&scenario, "assert(me:route(350, 100) == nil and me:route(100, 100))");
    scenario["species"]["walker"]["speed"] = json!(0);
    assert_holds(&scenario, "assert(me:route(100, 100) == nil)");
    assert_fault("me:route(0 / 0, 1)", "route needs finite numbers");
}

#[test]
fn a_route_foretells_the_walk_in_each_mode() {
    let mut scenario = by_a_wall();
    scenario["ground"] = strip("sand", 220.0, 170.0);
    scenario["species"]["walker"]["cost"] = json!({ "sand": 20 });
    let body = "me.memory.route = me.memory.route or me:route(350, 90) me:move_to(350, 90)";
    for mode in ["auto", "shortest", "corners"] {
        scenario["species"]["walker"]["navigation"] = json!(mode);
        let (mut world, mut length) = (run(&scenario, body, 0), 0.0);
        while walker(&world).position() != Point::new(350.0, 90.0) && world.tick() < 400 {
            world.step();
            length += walker(&world).velocity().length();
        }
        let foretold = |key| memory(&world).table("route").unwrap().number(key).unwrap();
        for (walked, key) in [(length, "length"), (world.tick() as f64, "ticks")] {
            assert!((walked / foretold(key) - 1.0).abs() < 0.03, "{mode}: {walked}, not a {key} of {}", foretold(key));
        }
        assert_eq!(foretold("cost") > 2.0 * foretold("ticks"), mode == "corners");
    }
    scenario["species"]["walker"]["navigation"] = json!("straight");
    assert_holds(&scenario, "assert(me:route(350, 100) == nil) near(me:route(80, 140).length, 50)");
}

#[test]
fn a_route_across_a_huge_world_fits_in_a_turn_but_endless_ones_do_not() {
    let mut scenario = by_a_wall();
    (scenario["world"], scenario["species"]["walker"]["speed"]) = (json!({ "width": 1e6, "height": 1e6 }), json!(0.01));
    assert_holds(&scenario, "assert(math.abs(me:route(900050, 100).ticks / 9e7 - 1) < 1e-4)");
    assert_fault("for _ = 1, 6000 do me:route(60, 100) end", "budget");
}

#[test]
fn routes_and_their_charges_give_one_history_whatever_is_cached() {
    let mut scenario = herd();
    (scenario["rocks"], scenario["ground"]) = (json!({ "count": 30 }), json!({ "cell": 40, "generate": {} }));
    (scenario["rules"]["script_budget"], scenario["species"]["walker"]["count"]) = (json!(3000), json!(300));
    scenario["organisms"] = json!([]);
    let body = "for _ = 1, 3 do me.memory.route = me:route(1000, 1000) end me:move_to(1000, 1000)";
    let faults = one_history(&scenario, &thinking(body), 2).census("walker").unwrap().faults();
    assert!((20..580).contains(&faults), "{faults}");
}

#[test]
fn a_survey_sums_up_what_is_visible() {
    let mut scenario = herd();
    (scenario["world"], scenario["rocks"]) = (json!({ "width": 900, "height": 900 }), json!({ "count": 25 }));
    scenario["species"]["walker"]["camouflage"] = json!(0.3);
    scenario["species"]["clover"] = json!({ "kind": "plant", "count": 100 });
    let body = "for _, case in { { 'kin', 45 }, { 'any' }, { 'food', 102 }, { 'threat', math.huge }, { 'kin', 0 } } do
            local count, offset, velocity = me:survey(case[1], case[2])
            local all = me:visible(case[1], function(other) return other.distance <= (case[2] or math.huge) end)
            assert(count == #all)
            for _, other in all do
                offset -= (other.position - me.position) / count
                velocity -= other.velocity / count
            end
            near(offset:length() + velocity:length(), 0)
            me:count('seen', count)
        end
        me:steer(me.heading + select(3, me:survey('kin')))";
    let world = one_history(&scenario, &thinking(&format!("{NEAR}{body}")), 4);
    assert_eq!(world.faults(), [""; 0]);
    assert!(measure(&world, "walker.seen") > 20_000.0);
    assert_fault("me:survey('kin', -1)", "survey needs a distance from 0 up, not -1");
}

#[test]
fn a_heading_outlasts_a_rest_and_a_save() {
    let body = "if me.tick == 1 then me:steer(3, -4) end me.memory.heading = me.heading";
    let sensed = |world: &Simulation| memory(world).get("heading").unwrap().as_point().unwrap();
    let unmoved = run(&lone(), body, 1);
    assert_eq!([sensed(&unmoved), walker(&resumed(&unmoved)).heading()], [walker(&unmoved).heading(); 2]);
    for ticks in [2, 5] {
        let before = run(&lone(), body, ticks);
        assert_eq!(resumed(&before).digest(), before.digest());
        let world = after(1, resumed(&before));
        assert!(sensed(&world).distance(Point::new(0.6, -0.8)) < 1e-9 && walker(&world).velocity() == Point::ZERO);
        assert_eq!(walker(&world).heading(), sensed(&world));
    }
}

#[test]
fn first_headings_point_every_way_and_follow_the_seed() {
    let headings = |seed: u64| {
        let mut scenario = herd();
        scenario["seed"] = json!(seed);
        Vec::from_iter(run(&scenario, "", 0).organisms().map(|it| it.heading()))
    };
    let first = headings(1);
    assert!(first.iter().all(|heading| (heading.length() - 1.0).abs() < 1e-12));
    assert!(first.iter().copied().sum::<Point>().length() < 70.0 && first[0] != headings(2)[0]);
}

#[test]
fn it_knows_its_reach_and_bite_and_others_speed_and_strength() {
    let mut scenario = lone();
    scenario["species"]["clover"] = json!({ "kind": "plant" });
    scenario["species"]["fox"] = json!({ "kind": "carnivore", "speed": 3.5, "strength": 17 });
    scenario["organisms"] = json!([{ "species": "walker", "at": [50, 100] }, { "species": "fox", "at": [90, 100] },
        { "species": "clover", "at": [50, 60] }]);
    assert_holds(
        &scenario,
        "local fox, plant = me:nearest('fox'), me:nearest('plant')
        assert(me.reach == 3 and me.bite == 0.8 and fox.speed == 3.5 and fox.strength == 17)
        assert(plant.speed == 0 and plant.strength == 0)",
    );
}

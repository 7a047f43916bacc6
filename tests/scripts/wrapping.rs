//! A world whose opposite edges are joined.

use terrarium::{Edit, Filter, Point, Rect};

use super::*;

fn torus(mut scenario: Json) -> Json {
    scenario["world"]["wrap"] = json!(true);
    scenario
}

fn shorter(offset: Point, size: Point) -> Point {
    let along = |offset: f64, side: f64| offset - side * (offset / side).round();
    Point::new(along(offset.x, size.x), along(offset.y, size.y))
}

#[test]
fn each_is_seen_once_by_the_shorter_way_however_far_sight_reaches() {
    for sight in [3.0, 12.0, 26.0, 500.0] {
        let mut scenario = torus(agents(&[]));
        scenario["world"]["width"] = json!(50);
        scenario["species"]["a"] = json!({ "kind": "agent", "count": 60, "sight": sight, "behaviour": "mind.luau" });
        let world = run(&scenario, "me:steer(me.heading)", 3);
        for one in world.animals() {
            let offsets =
                world.animals().map(|other| shorter(other.position() - one.position(), Point::new(50.0, 20.0)));
            let mut expected = Vec::from_iter(offsets.filter(|it| (1e-9..=sight + 0.5).contains(&it.length())));
            expected.sort_by(|a, b| a.length().total_cmp(&b.length()));
            world.with_senses(one.id(), |senses| {
                let seen = Vec::from_iter(senses.visible(Filter::Kin).map(|other| other.position() - one.position()));
                assert!(seen.len() == expected.len() && seen.iter().zip(&expected).all(|(a, &b)| a.distance(b) < 1e-9));
                assert_eq!(senses.nearest(Filter::Any).map(|it| it.position() - one.position()), seen.first().copied());
                let survey = senses.survey(Filter::Kin, f64::INFINITY);
                assert!((survey.offset * survey.count as f64).distance(expected.iter().copied().sum()) < 1e-6);
            });
        }
    }
}

#[test]
fn on_a_lattice_one_that_is_half_a_world_away_is_seen_once() {
    let places = Vec::from_iter((0..16).map(|at| [f64::from(at % 4) * 5.0, f64::from(at / 4) * 5.0]));
    let mut scenario = torus(agents(&places));
    scenario["species"]["a"] = json!({ "kind": "agent", "sight": 99, "behaviour": "mind.luau" });
    run(&scenario, "assert(#me:visible('kin') == 15 and me:survey('kin') == 15)", 1);
}

#[test]
fn walks_cross_the_edge_and_the_corner_rule_goes_round_what_is_beyond_it() {
    let mut scenario = torus(in_a_row(lone(), &[30.0]));
    scenario["species"]["tree"] = json!({ "kind": "plant", "radius": 20 });
    scenario["organisms"].as_array_mut().unwrap().push(json!({ "species": "tree", "at": [-10, 105] }));
    let body = "if me.tick == 0 then me.memory.length = me:route(340, 100).length end me:move_to(340 + 800, 100)";
    let first = run(&scenario, body, 1);
    assert_eq!(
        (walker(&first).waypoint(), memory(&first).number("length")),
        (Some(Point::new(15.0, 80.0)), Some(90.0))
    );
    let mut world = first;
    for _ in 0..56 {
        world = after(1, resumed(&world));
        assert!((0.0..400.0).contains(&walker(&world).position().x) && walker(&world).velocity().length() < 2.000001);
    }
    assert_eq!(walker(&world).position(), Point::new(340.0, 100.0));
}

#[test]
fn an_ecology_lives_across_the_edges_and_no_bodies_overlap() {
    for (width, height, speed) in [(160.0, 120.0, 2.0), (300.0, 24.0, 30.0)] {
        let scenario = json!({
            "world": { "width": width, "height": height, "wrap": true },
            "species": {
                "clover": { "kind": "plant", "count": 8, "radius": 3, "breed_interval": 40, "shade": 20 },
                "rabbit": { "kind": "herbivore", "count": 14, "radius": 3, "speed": speed, "hunger": false, "maturity": 30, "breed_interval": 60, "mutation": 0.1 },
                "fox": { "kind": "carnivore", "count": 1, "radius": 4, "speed": speed + 1.0, "hunger": false, "start_energy": 0.2 },
                "ox": { "kind": "herbivore", "count": 6, "radius": 4, "behaviour": "mind.luau" },
            },
        });
        let (mut world, size) =
            (start(&scenario, &thinking("me:move_to(0, me.tick // 100 * 50)")).unwrap(), Point::new(width, height));
        let (mut twin, mut straddled) = (resumed(&world), 0);
        for tick in 0..400 {
            (world, twin) = (after(1, world), after(1, if tick % 50 == 0 { resumed(&twin) } else { twin }));
            let all = Vec::from_iter(world.organisms());
            for (at, one) in all.iter().enumerate() {
                assert!((0.0..width).contains(&one.position().x) && (0.0..height).contains(&one.position().y));
                straddled += usize::from(one.position().x < one.radius());
                for other in &all[..at] {
                    let gap = shorter(one.position() - other.position(), size);
                    assert!(
                        gap.x.abs().max(gap.y.abs()) > one.radius() + other.radius() - 1e-6,
                        "{tick}: {one:?} {other:?}"
                    );
                }
            }
        }
        assert!(
            straddled > 50
                && world.census("rabbit").unwrap().births() > 5
                && world.census("clover").unwrap().births() > 0
        );
        assert_eq!((world.digest(), world.faults()), (twin.digest(), &[][..]));
    }
}

#[test]
fn reach_and_fields_cross_the_edges() {
    let mut scenario = torus(in_a_row(costless(), &[4.0, 392.0]));
    scenario["fields"] = json!({ "scent": { "cell": 10, "diffuse": 0.8 } });
    let mind = r#"if me.id == 1 then me:give(me:nearest("kin"), 5) me.memory.beyond = me:sense("scent", -5, 5) end
        me.memory.uphill = me:gradient("scent")"#;
    let world = run_world(scenario, ["world:deposit('scent', 405, -195, 80)", ""], mind, 1);
    assert_eq!(walker(&world).energy(), 0.45);
    let scent = world.field("scent").unwrap();
    assert_eq!(
        [[-1, -1], [39, 0], [1, 19], [0, 0], [2, 0]].map(|[x, y]| scent.cell(x, y).round()),
        [8.0, 8.0, 8.0, 16.0, 0.0]
    );
    assert!((measure(&after(50, world), "scent.sum") - 80.0).abs() < 1e-9);
}

#[test]
fn walls_and_uneven_ground_are_refused_wherever_they_come_from() {
    let wall = json!({ "x": 0, "y": 0, "width": 5, "height": 5 });
    let water = json!({ "type": "water", "x": 0, "y": 0, "width": 5, "height": 5 });
    for (key, value) in [
        ("obstacles", json!([wall])),
        ("rocks", json!({ "count": 1 })),
        ("ground", json!({ "areas": [water] })),
        ("events", json!([{ "tick": 5, "add_wall": wall }])),
        ("events", json!([{ "tick": 5, "ground": water }])),
    ] {
        let mut scenario = torus(lone());
        scenario[key] = value;
        assert!(
            start(&scenario, &thinking("")).unwrap_err().to_string().contains("a world that wraps has no "),
            "{key}"
        );
    }
    assert!(
        failure_of(torus(lone()), "world:paint('sand', 5, 5)").contains("a world that wraps has no ground of uneven")
    );
    let (mut world, area) = (run(&torus(lone()), "", 1), Rect::new(0.0, 0.0, 5.0, 5.0));
    world.apply(&Edit::paint_area("dirt", area)).unwrap();
    for edit in [Edit::add_wall(area), Edit::paint_area("water", area), Edit::set("species.walker.cost.dirt", 2)] {
        let digest = world.digest();
        assert!(world.apply(&edit).unwrap_err().to_string().contains("a world that wraps has no "), "{edit:?}");
        assert_eq!(world.digest(), digest);
    }
}

#[test]
fn each_of_a_fields_places_is_in_its_own_cell_though_the_last_is_cut_short() {
    let mut scenario = agents(&[]);
    scenario["world"] = json!({ "width": 64, "height": 25, "wrap": true });
    scenario["fields"] = json!({ "f": { "cell": 10 } });
    let world = run_world(scenario, ["for _, at in world:cells('f') do world:deposit('f', at, 1) end", ""], "", 0);
    assert_eq!(world.field("f").unwrap().values(), [1.0; 21]);
}

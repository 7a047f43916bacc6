//! Plain agents, and the world's script acting on them.

use terrarium::{Edit, Event, Kind, Point, Rect, WorldAccess, WorldResult, WorldScript};

use super::*;

#[test]
fn an_agent_has_no_hunger_health_ageing_or_breeding() {
    let mut scenario = agents(&[[5.0, 5.0], [5.0, 5.0]]);
    scenario["species"]["a"]["behaviour"] = json!("mind.luau");
    scenario["species"]["fox"] = json!({ "kind": "carnivore", "radius": 1, "behaviour": "mind.luau", "hunger": false });
    scenario["organisms"].as_array_mut().unwrap().push(json!({ "species": "fox", "at": [6, 5] }));
    let mind = r#"me.memory.refusal = me.refusal
        if me.kind == "agent" then me:breed():record("energy", 2) else me:attack(me:nearest("agent")) end"#;
    let world = run_world(scenario, ["", ""], mind, 3000);
    let all = Vec::from_iter(world.animals());
    let refusals = Vec::from_iter(all.iter().map(|one| one.memory().text("refusal").map(str::to_owned).unwrap()));
    assert_eq!(refusals, ["no_life_cycle", "no_life_cycle", "not_an_animal"]);
    assert_eq!(
        (all[0].kind(), all[0].age(), all[0].health(), all[1].position()),
        (Kind::Agent, 0, 1.0, Point::new(5.0, 5.0))
    );
    assert_eq!(measure(&world, "a.energy.sum"), 4.0);
}

#[test]
fn keys_and_calls_that_need_a_life_cycle_are_refused() {
    let refusal = |key: &str, value: Json| {
        let mut scenario = agents(&[]);
        scenario["species"]["fox"] = json!({ "kind": "carnivore" });
        scenario["species"][if key == "eats" { "fox" } else { "a" }][key] = value;
        start(&scenario, "").unwrap_err().to_string()
    };
    assert!(refusal("lifespan", json!(10)).contains("does not apply to an agent"));
    assert!(refusal("eats", json!(["a"])).contains("is an agent, which cannot be eaten"));
    assert!(failure_of(agents(&[[1.0, 1.0]]), "world:feed(1, 5)").contains("world.luau:2: an agent has no energy"));
    let mut world = start(&agents(&[[1.0, 1.0]]), "").unwrap();
    assert!(
        world
            .apply(&Edit::set("species.a.behaviour", "grazer"))
            .unwrap_err()
            .to_string()
            .contains("how a world starts")
    );
    world.apply(&Edit::set("species.a.radius", 1)).unwrap();
    assert_eq!(resumed(&after(2, world)).animals().next().unwrap().position(), Point::new(1.0, 1.0));
}

#[test]
fn an_agent_with_no_behaviour_is_seen_and_is_an_obstacle_only_if_solid() {
    for solid in [false, true] {
        let mut scenario = lone();
        scenario["species"]["post"] =
            json!({ "kind": "agent", "radius": 10, "solid": solid, "genes": { "g": { "start": 3 } } });
        scenario["organisms"].as_array_mut().unwrap().push(json!({ "species": "post", "at": [100, 101] }));
        let mind = r#"local post = me:nearest("animal")
            assert(post == me:nearest("post") and post.is_animal and post.genes.g == 3 and post.shown.sign == "stop")
            me.memory.swerve = math.max(me.memory.swerve or 0, math.abs(me.y - 100))
            me:move_to(150, 100)"#;
        let world = run_world(scenario, ["world:show(2, 'sign', 'stop')", ""], mind, 70);
        assert_eq!(
            (walker(&world).position().x, memory(&world).number("swerve")),
            (150.0, Some(if solid { 14.0 } else { 0.0 }))
        );
    }
}

#[test]
fn memories_can_be_written_and_show_at_once() {
    let step = r#"local one, other = unpack(world:organisms())
        one.memory.coins = (one.memory.coins or 0) + 1
        world:find(1).memory.seen = { at = other.position, coins = one.memory.coins }
        other.memory = { list = { one.memory.seen.coins } }
        table.insert(other.memory.list, 7)
        world:show(one, "coins", one.memory.coins)
        world:tint(other, "red")
        world:log("paid", one, one.shown.coins)"#;
    let world = run_world(agents(&[[1.0, 1.0], [2.0, 3.0]]), ["", step], "", 4);
    let all = Vec::from_iter(world.animals());
    assert_eq!(all[0].memory().table("seen").and_then(|seen| seen.point("at")), Some(Point::new(2.0, 3.0)));
    assert_eq!(all[1].memory().table("list"), Some(&Table::from_iter([4, 7])));
    assert_eq!((all[0].shown().number("coins"), all[1].colour()), (Some(4.0), [0xd9, 0x45, 0x3d]));
    assert!(
        matches!(world.events(), [Event::WorldLogged { name, amount: Some(4.0), id: Some(_), .. }] if &**name == "paid")
    );

    for (body, cause) in [
        ("world:find(1).memory.f = print", "organism 1's memory.f is a function"),
        ("world:find(1).memory.text = string.rep('x', 70000)", "over its limit of 65536 bytes"),
        ("world:find(1).x = 3", "act through methods such as world:move"),
        ("for i = 1, 17 do world:show(1, `v{i}`, i) end", "past the limit of 16 values"),
        ("world:near(1, 1, -1)", "near needs a distance from 0 up"),
        ("world:shuffled('b')", "unknown species \"b\""),
    ] {
        let failure = failure_of(agents(&[[1.0, 1.0]]), body);
        assert!(failure.contains(cause), "{failure}");
    }
}

#[test]
fn a_move_needs_room_and_ends_a_walk_in_progress() {
    let mut scenario = in_a_row(lone(), &[50.0, 70.0]);
    scenario["obstacles"] = json!([{ "x": 200, "y": 0, "width": 20, "height": 150 }]);
    let step = r#"if world.tick ~= 3 then return end
        local one, other = unpack(world:organisms())
        local place = other.position
        assert(not world:move(one, place + point(9, 0)) and not world:move(one, 210, 50) and not world:move(one, 2, 2))
        assert(world:move(other, 300, 50) and world:move(one, place) and one.x == place.x)
        assert(not world:move(one, 305, 55) and not world:spawn("walker", 305, 55))
        assert(world:move(other, 301, 50))
        world:remove(one)
        assert(not world:move(one, 20, 20) and world:spawn("walker", place))"#;
    let world = run_world(scenario, ["", step], "if me.id == 2 then me:move_to(390, 50) end", 50);
    assert_eq!(walker(&world).position(), Point::new(390.0, 50.0));
}

#[test]
fn shuffled_gives_every_order_and_near_breaks_ties_at_random() {
    let step = r#"local order = ""
        for _, one in world:shuffled("a") do order ..= one.id end
        world.memory[order] = true
        world.memory[`first {world:near(5, 5, 1)[1].id}`] = true
        local count = 0
        for _ in world.memory do count += 1 end
        world:record("outcomes", count)"#;
    let world = run_world(agents(&[[4.0, 5.0], [6.0, 5.0], [5.0, 6.0]]), ["", step], "", 60);
    assert_eq!(measure(&world, "outcomes"), 6.0 + 3.0);
}

/// Moves, adds and removes at random, and compares every search with a look at everyone.
struct Restless;

impl WorldScript for Restless {
    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        for id in world.shuffled(None)? {
            let mut place = || Point::new((world.random() * 50.0).floor() - 5.0, world.random() * 30.0 - 5.0);
            let (to, at, corner) = (place(), place(), place());
            let species = [None, Some("a"), Some("b"), Some("c")][id.get() as usize % 4];
            match (world.random() * 10.0) as u32 {
                0 => world.remove(id, "culled")?,
                1 | 2 => _ = world.spawn(species.unwrap_or("a"), to, Default::default())?,
                3 => world.set("species.a.sight", id.get())?,
                _ => _ = world.move_organism(id, to)?,
            }
            let distance = [0.0, 0.3, 2.0, 7.0, f64::INFINITY][(world.random() * 5.0) as usize];
            let living = world.organisms();
            let wanted = || living.iter().filter(|one| species.is_none_or(|species| species == one.species()));
            let away = |id| world.offset(at, world.find(id).unwrap().position()).length();
            let mut near = world.near(at, distance, species)?;
            assert!(near.is_sorted_by_key(|&id| away(id)));
            near.sort();
            assert_eq!(near, Vec::from_iter(wanted().map(Organism::id).filter(|&id| away(id) <= distance)));

            let area = Rect::new(at.x, at.y, (corner.x - at.x).abs(), (corner.y - at.y).abs());
            let is_within = |one: &&Organism| {
                let along = |offset: f64, side: f64| if world.wraps() { offset.rem_euclid(side) } else { offset };
                let Point { x, y, .. } = one.position() - area.min;
                (0.0..=area.width()).contains(&along(x, 40.0)) && (0.0..=area.height()).contains(&along(y, 20.0))
            };
            assert_eq!(world.within(area, species)?, Vec::from_iter(wanted().filter(is_within).map(Organism::id)));
            assert_eq!(world.count_within(area, species)?, wanted().filter(is_within).count());
            assert!(living.iter().all(|one| world.locate(one.id()) == Some((one.position(), one.species()))));
            let solid = Vec::from_iter(living.iter().filter(|one| one.species() != "a"));
            for (one, other) in
                solid.iter().enumerate().flat_map(|(at, one)| solid[..at].iter().map(move |it| (one, it)))
            {
                let gap = world.offset(one.position(), other.position());
                assert!(gap.x.abs().max(gap.y.abs()) > one.radius() + other.radius() - 1e-6);
            }
        }
        Ok(())
    }
}

#[test]
fn searches_agree_with_a_look_at_everyone_after_any_change() {
    for wrap in [false, true] {
        let scenario = json!({
            "world": { "width": 40, "height": 20, "wrap": wrap },
            "script": "restless",
            "species": {
                "a": { "kind": "agent", "count": 30 },
                "b": { "kind": "agent", "count": 10, "radius": 1.5, "solid": true },
                "c": { "kind": "herbivore", "count": 15, "radius": 0.5 },
            },
        });
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        let world =
            after(8, Simulation::new(&scenario, &Behaviours::new().with_world_script("restless", Restless)).unwrap());
        assert_eq!(world.failure(), None);
        assert!(world.organisms().count() > 30);
    }
}

#[test]
fn sight_is_right_in_a_pile_and_beside_it() {
    let mut random = (0..).map(|index: u32| (f64::from(index) * 0.754_877_666).powi(2).fract());
    let mut place = |index| [(); 2].map(|()| 19.4 + random.next().unwrap() * if index % 8 == 0 { -18.0 } else { 0.1 });
    let places = Vec::from_iter((0..160).map(|index| if index % 8 == 1 { [19.45; 2] } else { place(index) }));
    for wrap in [false, true] {
        let mut scenario = agents(&places);
        scenario["world"]["wrap"] = json!(wrap);
        scenario["species"]["a"] = json!({ "kind": "agent", "radius": 0.5, "sight": 30, "behaviour": "mind.luau" });
        let mind = r#"local all = me:visible("kin")
            assert(#all == 159 and me:survey("kin", 30) == 159 and all[1] == me:nearest("kin"))
            local close = 1
            for index = 2, #all do
                assert(all[index - 1].distance <= all[index].distance)
                close += if all[index].distance <= all[3].distance + 1e-9 then 1 else 0
            end
            assert(me:survey("kin", all[3].distance + 1e-9) == close)"#;
        run_world(scenario, ["", ""], mind, 1);
    }
}

#[test]
fn each_search_breaks_its_ties_afresh() {
    let step = "local firsts = {}
        for _ = 1, 50 do firsts[world:near(5, 5, 2)[1].id] = true end
        assert(firsts[1] and firsts[2] and firsts[3])";
    run_world(agents(&[[4.0, 5.0], [6.0, 5.0], [5.0, 4.0]]), ["", step], "", 1);
}

#[test]
fn listing_a_rare_species_is_charged_by_its_own_number() {
    let mut scenario = agents(&[[4.0, 5.0]]);
    scenario["species"]["many"] = json!({ "kind": "agent", "count": 20_000 });
    scenario["world"] = json!({ "width": 500, "height": 500 });
    let step = "for _ = 1, 30000 do assert(#world:organisms('a') == 1) end";
    assert_eq!(after(1, with_world(scenario, ["", step], "").unwrap()).failure(), None);
}

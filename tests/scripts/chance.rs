//! The `random` library.

use terrarium::{Intent, Senses, WorldAccess, WorldResult, WorldScript};

use super::*;

#[test]
fn normal_draws_have_their_mean_spread_and_tails() {
    remembered(
        "local sum, squares, far = 0, 0, 0
        for _ = 1, 10000 do
            local off = random.normal(10, 2) - 10
            sum += off squares += off * off far += if math.abs(off) > 3.92 then 1 else 0
        end
        assert(math.abs(sum / 10000) < 0.08 and math.abs(squares / 10000 - 4) < 0.2 and math.abs(far - 500) < 90)
        assert(random.normal(7, 0) == 7 and math.abs(random.normal()) < 6)",
    );
}

#[test]
fn every_order_is_as_likely_and_choices_follow_their_weights() {
    remembered(
        "local orders, kinds = {}, 0
        for _ = 1, 1800 do
            local list = { 'a', 'b', 'c' }
            assert(random.shuffle(list) == list)
            local order = table.concat(list)
            orders[order] = (orders[order] or 0) + 1
        end
        for _, count in orders do kinds += 1 assert(math.abs(count - 300) < 60) end
        assert(kinds == 6 and #random.shuffle({}) == 0)",
    );
    remembered(
        "local places, weights, plain, weighted = { 1, 2, 3, 4 }, { 0, 1, 3, 0 }, { 0, 0, 0, 0 }, { 0, 0, 0, 0 }
        for _ = 1, 4000 do
            plain[random.choice(places)] += 1
            weighted[random.choice(places, weights)] += 1
        end
        for place in places do
            assert(math.abs(plain[place] - 1000) < 110 and math.abs(weighted[place] - 1000 * weights[place]) < 110)
        end
        assert(weighted[1] + weighted[4] == 0)",
    );
}

#[test]
fn a_list_in_memory_stays_shuffled_and_gives_one_history() {
    let body = "if not me.memory.list then
            me.memory.list = {}
            for at = 1, 100 do me.memory.list[at] = at end
        else
            assert(me.memory.list[1] == me.memory.first)
        end
        me.memory.first = random.shuffle(me.memory.list)[1]
        me:steer(me.heading:rotate(random.normal())):at_speed(random.choice({ 0, 2 }))";
    assert_eq!(one_history(&herd(), &thinking(body), 4).faults(), [""; 0]);
}

#[test]
fn rust_and_luau_draw_alike_for_an_animal_and_for_the_world() {
    struct Drawer;
    impl WorldScript for Drawer {
        fn step(&self, world: &mut WorldAccess) -> WorldResult {
            let mut list = [1.0, 2.0, 3.0, 4.0, 5.0];
            world.random_shuffle(&mut list);
            let mean = *world.random_choice(&list, Some(&[1.0, 2.0, 0.0, 1.0, 1.0]))?;
            let drawn = world.random_normal(mean, list[0])? + world.random();
            Ok(world.record("drawn", drawn)?)
        }
    }
    let drawer = |senses: &Senses, _: &mut Table| {
        let mut list = [1.0, 2.0, 3.0, 4.0, 5.0];
        senses.random_shuffle(&mut list);
        let mean = *senses.random_choice(&list, Some(&[1.0, 2.0, 0.0, 1.0, 1.0])).unwrap();
        Intent::new().record("drawn", senses.random_normal(mean, list[0]) + senses.random())
    };
    let draw = "function(it)
        local list = random.shuffle({ 1, 2, 3, 4, 5 })
        it:record('drawn', random.normal(random.choice(list, { 1, 2, 0, 1, 1 }), list[1]) + math.random())
    end";
    let mut scenario = lone();
    scenario["script"] = json!("world.luau");
    let files = [("mind.luau", &*format!("return {draw}")), ("world.luau", &format!("return {{ step = {draw} }}"))];
    let in_luau = after(2, start_with(&scenario, &files).unwrap());
    (scenario["script"], scenario["species"]["walker"]["behaviour"]) = (json!("drawer"), json!("drawer"));
    let behaviours = Behaviours::new().with("drawer", drawer).with_world_script("drawer", Drawer);
    let in_rust = after(2, Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), &behaviours).unwrap());
    for name in ["drawn", "walker.drawn.sum"] {
        assert_eq!(measure(&in_luau, name), measure(&in_rust, name));
    }
}

#[test]
fn a_scripts_own_random_still_works() {
    let mind = thinking("me.memory.drawn = random(3)");
    for top in ["local random = math.abs", "random = math.abs", "function random(n) return n end", "require('./own')"] {
        let files = [("mind.luau", &*format!("{top}\n{mind}")), ("own.luau", "random = math.abs return true")];
        assert_eq!(memory(&after(1, start_with(&lone(), &files).unwrap())).number("drawn"), Some(3.0), "{top}");
    }
}

#[test]
fn mistakes_are_named_and_long_lists_are_paid_for() {
    for (body, cause) in [
        ("random.choice({})", "random.choice needs a list with something in it"),
        ("random.choice(3)", "random.choice needs a table, not a number"),
        ("random.choice({ 1, 2 }, { 1 })", "as many weights as entries, not 1 for 2"),
        ("random.choice({ 1, 2 }, { 2, -1 })", "finite weights from 0 up, not -1"),
        ("random.choice({ 1, 2 }, { 1, 0 / 0 })", "finite weights from 0 up, not NaN"),
        ("random.choice({ 1, 2 }, { 0, 0 })", "a finite sum above 0, not 0"),
        ("random.choice({ 1, 2 }, { 1, true })", "a number as weight 2"),
        ("random.normal(0, -1)", "a deviation from 0 up"),
        ("random.shuffle(table.freeze({ 1, 2 }))", "table.clone(list)"),
        ("random.shufle({})", "did you mean \"shuffle\""),
        ("local list = table.create(30000, 1) for _ = 1, 4 do random.shuffle(list) end", "budget"),
        ("local list = table.create(30000, 1) for _ = 1, 4 do random.choice(list, list) end", "budget"),
    ] {
        assert_fault(body, cause);
    }
    let error = start(&lone(), "local drawn = random.normal() return print").unwrap_err().to_string();
    assert!(error.contains("random.normal is seeded anew for each turn"), "{error}");
}

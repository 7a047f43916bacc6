//! Intents that last, and memory that is left alone.

use serde_json::{Value as Json, json};
use terrarium::{Edit, Point, Simulation};

use super::*;

/// The ticks on which the walker thought, in the first `ticks`. On tick 0 it runs `body`, and later it rests for good.
fn thoughts(scenario: &Json, body: &str, ticks: u64) -> (Vec<u64>, Simulation) {
    let note = "me.memory[#(me.memory) + 1] = me.tick";
    let world = run(scenario, &format!("{note} if me.tick == 0 then {body} else me:keep(1e6) end"), ticks);
    let thought =
        |tick: &terrarium::Value| if let &terrarium::Value::Number(tick) = tick { tick as u64 } else { u64::MAX };
    (memory(&world).list().map(thought).collect(), world)
}

fn with(mut scenario: Json, name: &str, species: Json, organism: Json) -> Json {
    scenario["species"][name] = species;
    scenario["organisms"].as_array_mut().unwrap().push(organism);
    scenario
}

#[test]
fn a_kept_move_goes_on_until_its_ticks_pass_or_it_arrives() {
    let (ticks, world) = thoughts(&lone(), "me:steer(1, 0):at_speed(1):signal(3):keep(7)", 20);
    assert_eq!((ticks, walker(&world).position()), (vec![0, 7], Point::new(57.0, 100.0)));
    let (ticks, world) = thoughts(&lone(), "me:move_to(60, 100):at_speed(1):keep(500)", 20);
    assert_eq!((ticks, walker(&world).position()), (vec![0, 10], Point::new(60.0, 100.0)));
    assert_eq!(thoughts(&lone(), "me:keep(1)", 5).0, [0, 1]);
}

#[test]
fn it_thinks_again_on_seeing_what_it_named_and_nothing_else() {
    let mut scenario =
        with(lone(), "tree", json!({ "kind": "plant", "radius": 5 }), json!({ "species": "tree", "at": [105, 100] }));
    scenario["species"]["walker"]["sight"] = 30.into();
    assert_eq!(thoughts(&scenario, "me:steer(1, 0):at_speed(1):keep(30, 'kin', 'tree')", 40).0, [0, 20]);
    assert_eq!(thoughts(&scenario, "me:steer(1, 0):at_speed(1):keep(30, 'kin')", 40).0, [0, 30]);
    assert_fault("me:keep(5, 'tre')", "tre");
}

#[test]
fn it_walks_up_to_its_food_and_eats_until_it_is_refused() {
    let bush = json!({ "kind": "plant", "energy": 10_000, "start_energy": 1, "breed_interval": 1e6 });
    let scenario = with(costless(), "bush", bush, json!({ "species": "bush", "at": [90, 100] }));
    let (ticks, world) =
        thoughts(&scenario, "local food = me:nearest('food') me:move_after(food):eat(food):keep(900)", 800);
    assert!(matches!(ticks[..], [0, 20..800]) && walker(&world).energy() == 1.0, "{ticks:?}");
}

#[test]
fn a_blow_a_lost_target_or_a_new_script_ends_it() {
    let mut scenario = in_a_row(costless(), &[50.0, 60.5]);
    scenario["species"]["walker"]["strength"] = 1.into();
    let script = "me.memory.turns = (me.memory.turns or 0) + 1
        if me.id == 1 then me:move_after(me:nearest('kin') or error('gone')):at_speed(0):keep(99)
        elseif me.tick == 4 then me:attack(me:nearest('kin')) end";
    let mut world = run(&scenario, script, 10);
    assert_eq!(memory(&world).number("turns"), Some(2.0));
    world.apply(&Edit::script("mind.luau", &thinking(&format!("{script} -- changed")))).unwrap();
    let mut world = after(5, world);
    assert_eq!(memory(&world).number("turns"), Some(3.0));
    world.apply(&Edit::remove(world.organisms().last().unwrap().id())).unwrap();
    assert!(after(1, world).faults()[0].contains("gone"));
}

#[test]
fn kept_intents_give_one_history_on_any_threads_and_across_a_save() {
    let body = "local other = me:nearest('kin')
        if other and math.random() < 0.5 then me:move_after(other):keep(9) else me:steer(math.random() - 0.5, 0.3):keep(13, 'plant') end
        me:count('thoughts')";
    let world = one_history(&herd(), &thinking(body), 40);
    assert!(world.faults().is_empty() && world.organisms().any(|it| it.velocity() != Point::ZERO));
}

#[test]
fn a_stored_save_with_kept_intents_goes_on_without_thinking() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1-kept.save");
    let world = after(3, Simulation::load(path, &terrarium::Behaviours::new()).unwrap());
    let walkers = Vec::from_iter(world.organisms().filter(|it| it.species() == "walker"));
    assert_eq!(Vec::from_iter(walkers.iter().map(|it| it.memory().number("turns"))), [Some(1.0); 6]);
    assert_eq!(walkers.iter().filter(|it| it.velocity() != Point::ZERO).count(), 5);
}

#[test]
fn memory_that_is_held_back_behaves_as_if_it_were_all_there() {
    let body = "local mind = me.memory
        if me.tick == 0 then mind.a, mind.b, mind.c, mind.d = table.create(99, 1), table.create(99, 2), table.create(99, 3), table.create(99, 4) end
        if me.tick == 1 then mind.a[5] += 6 end
        if me.tick == 2 then mind.b = nil mind.gone = mind.b == nil end
        if me.tick == 3 then mind.c = #mind.d end
        if me.tick == 4 then mind.e = mind.d mind.d = nil end
        if me.tick == 5 then mind.e = nil error('undone') end
        if me.tick == 6 then mind.f = table.create(3990, 0) end
        if me.tick == 8 then me.memory = { old = mind.a[5] } end";
    for ticks in 1..10 {
        let [held_back, whole] = ["", "next(me.memory)"]
            .map(|peek| after(ticks, start(&lone(), &thinking(&format!("{body} {peek}"))).unwrap()));
        assert_eq!((memory(&held_back), held_back.faults()), (memory(&whole), whole.faults()), "tick {ticks}");
        assert_eq!(held_back.faults().len(), usize::from(ticks > 5) + usize::from(ticks > 6));
    }
}

#[test]
fn no_way_of_looking_at_memory_misses_a_large_table() {
    for look in [
        "local keys = '' for key in mind do keys ..= key end assert(keys == '__indexbigsmall')",
        "local keys = 0 for _ in pairs(mind) do keys += 1 end assert(keys == 3)",
        "assert(next(mind, '__index') == 'big')",
        "assert(#rawget(mind, 'big') == 99)",
        "rawset(mind, 'big', nil) assert(mind.big == nil)",
        "assert(#rawget(table.clone(mind), 'big') == 99)",
        "table.clear(mind) assert(mind.big == nil)",
        "assert(#table.freeze(mind).big == 99)",
        "assert(getmetatable(mind) == nil)",
        "assert(#setmetatable(mind, {}).big == 99) setmetatable(mind, nil)",
        "assert(setmetatable({}, mind)[99] == 2)",
        "assert(table.foreach(mind, function(key) return key == 'big' or nil end))",
        "it.memory = {} it.memory = mind assert(#mind.big == 99)",
        "it.memory = { old = mind }",
        "it:breed_with(mind)",
    ] {
        let turn = format!(
            "function(it)
                local mind = it['mem' .. 'ory']
                if not mind.small then mind.big, mind.__index, mind.small = table.create(99, 1), table.create(99, 2), 1 return end
                {look}
            end"
        );
        assert_eq!(after(2, start(&lone(), &format!("return {turn}")).unwrap()).faults(), [""; 0], "{look}");
        if !look.starts_with("it:") {
            let scenario = json!({ "world": { "width": 99, "height": 99 }, "script": "mind.luau" });
            let world = after(2, start(&scenario, &format!("return {{ step = {turn} }}")).unwrap());
            assert_eq!(world.failure(), None, "{look}");
        }
    }
}

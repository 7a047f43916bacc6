//! The world's own script.

use terrarium::{Cause, Edit, ErrorKind, Event};

use super::*;

fn with_script(mut scenario: Json, script: &str, mind: &str) -> Result<Simulation, Error> {
    scenario["script"] = json!("world.luau");
    scenario["fields"] = json!({ "scent": {} });
    start_with(
        &scenario,
        &[
            ("world.luau", script),
            ("mind.luau", &thinking(mind)),
            ("twice.luau", "return 2"),
            ("spare.luau", &thinking("me:count('spare')")),
        ],
    )
}

/// A script whose `step` has this body, from line 2.
fn stepping(body: &str) -> String {
    format!("return {{ step = function(world)\n{body}\nend }}")
}

/// Runs a `step` that must not fail.
#[track_caller]
fn stepped(scenario: Json, body: &str, ticks: u64) -> Simulation {
    let simulation = after(ticks, with_script(scenario, &stepping(body), "").unwrap());
    assert_eq!(simulation.failure(), None);
    simulation
}

#[test]
fn setup_runs_once_and_step_sees_all_that_its_tick_did() {
    let script = r#"local World, twice = {}, require("./twice")
        function World:setup(world) world.memory.log = `{world.tick}:{#world:organisms()}` end
        function World:step(world)
            local one = world:organisms("walker")[1]
            world.memory.log ..= ` {world.tick * twice}:{one.x},{one.shown.tick},{one.memory.tick},{world:sense("scent", 51, 101)}`
            print(world.memory.log)
        end
        return World"#;
    let mind = "me.memory.tick = me.tick me:steer(1, 0):show('tick', me.tick):deposit('scent', 1)";
    let simulation = after(1, resumed(&after(1, with_script(lone(), script, mind).unwrap())));
    assert!(matches!(simulation.events(), [Event::WorldPrinted { line, .. }] if line == "0:1 2:52,0,0,1 4:54,1,1,2"));
}

#[test]
fn each_calls_effect_shows_at_once() {
    let mut scenario = costless();
    (scenario["params"], scenario["species"]["walker"]["genes"]) = (json!({ "rate": 1 }), json!({ "size": {} }));
    let body = r#"local first, here = world:organisms()[1], point(50, 100)
        assert(world:spawn("walker", here) == nil and world:spawn("walker", point(-9, 9)) == nil)
        world:remove(first, "culled") world:remove(first)
        assert(first.x == 50 and world:find(1) == nil and #world:organisms() == 0 and world:population("walker") == 0)
        local id = world:spawn("walker", here)
        assert(id == 2 and world:spawn("walker", here) == nil)
        world:set("species.walker.speed", 3) world:set("params", { rate = 2, list = { 5, 6 } })
        assert(world:find(id).speed == 3 and world.params.rate == 2 and world.params.list[2] == 6)
        world:remove(id)
        local new = world:find(world:spawn("walker", here, { age = 7, memory = { a = 1 }, genes = { size = 4 } }))
        assert(new.age == 7 and new.memory.a == 1 and new.genes.size == 4 and new.radius < 5)
        world:feed(new, 1000) assert(new.energy == 1)
        world:feed(new, -25) assert(new.energy == 0.75)
        world:deposit("scent", new, 5) world:deposit("scent", here, -2) world:deposit("scent", point(-1, 0), 9)
        world:record("here", world:sense("scent", here))"#;
    let simulation = stepped(scenario, body, 1);
    let census = simulation.census("walker").unwrap();
    assert_eq!([census.placed(), census.deaths(Cause::Named), census.deaths(Cause::Removed)], [3, 1, 1]);
    assert_eq!(["here", "scent.sum", "walker.energy.sum"].map(|name| measure(&simulation, name)), [3.0, 3.0, 75.0]);
    assert_eq!(resumed(&simulation).digest(), simulation.digest());
}

#[test]
fn every_member_is_what_the_type_file_says() {
    let (checks, members) = super::interface::checks_of_members(&["World", "Organism"]);
    let body = format!("local World, Organism = world, world:find(1) {checks} world:record('checked', checked)");
    assert_eq!(measure(&stepped(lone(), &body, 1), "checked"), members);
}

#[test]
fn it_can_visit_and_set_every_cell() {
    let mut scenario = lone();
    scenario["world"] = json!({ "width": 392, "height": 200 });
    scenario["obstacles"] = json!([{ "x": 0, "y": 0, "width": 20, "height": 200 }]);
    let body =
        "for _, cell in world:cells('scent') do world:put('scent', cell, world:cell_size('scent') * world.tick) end";
    assert_eq!(measure(&stepped(scenario, body, 2), "scent.sum"), 38.0 * 20.0 * 20.0);
}

#[test]
fn a_script_that_it_may_set_is_held_from_the_start() {
    let body = "if world.tick == 2 then world:set('species.walker.behaviour', 'spare.luau') end";
    assert_eq!(measure(&after(4, resumed(&stepped(lone(), body, 1))), "walker.spare"), 3.0);
}

#[test]
fn a_param_that_is_set_keeps_its_type_and_reaches_the_animals() {
    let mut scenario = lone();
    scenario["params"] = json!({ "word": "a", "rate": 1 });
    let script = stepping("world:set('params.word', '12') world:set('params.Rate', world.tick + 0.5)");
    let simulation = after(2, with_script(scenario, &script, "me.memory = table.clone(me.params)").unwrap());
    assert_eq!((memory(&simulation).text("word"), memory(&simulation).number("rate")), (Some("12"), Some(1.5)));
    assert_eq!(resumed(&simulation).digest(), simulation.digest());
}

#[test]
fn commands_take_a_world_that_stops_or_fails() {
    let folder = tempfile::tempdir().unwrap();
    let mut scenario = lone();
    (scenario["script"], scenario["params"]) = (json!("world.luau"), json!({ "fails_at": 99 }));
    let body = "assert(world.tick ~= world.params.fails_at, 'boom') if math.random() < 0.1 then world:stop() end";
    for (name, text) in
        [("w.json", scenario.to_string()), ("world.luau", stepping(body)), ("mind.luau", thinking("me:breed()"))]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let says = |command: &str, status, expected: &str| {
        let done = terrarium(folder.path()).args(command.split(' ')).assert().code(status).get_output().clone();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(said.contains(expected), "{command} said {said}");
    };
    says("check w.json", 0, "\"walker\" asks for an action that needs the life cycle");
    says("check world.luau", 0, "compiles as a world's script");
    says("sweep w.json --seeds 4 --ticks 90 --series 2 --out stops", 0, "stopped 4 of 4 runs");
    says("sweep w.json --vary params.fails_at=1 --seeds 1 --ticks 9 --out fails", 2, "world.luau:2: boom");
    says("run w.json --ticks 9 --set params.fails_at=1 --csv -", 2, "\n1,walker,1,");
}

#[test]
fn a_stopped_world_stays_so_across_a_save_until_it_is_edited() {
    let mut simulation = after(9, resumed(&stepped(lone(), "if world.tick == 3 then world:stop() end", 9)));
    assert!(simulation.has_stopped() && simulation.tick() == 3);
    simulation.apply(&Edit::go_on()).unwrap();
    assert_eq!(after(2, simulation).tick(), 5);
}

#[test]
fn a_reloaded_script_keeps_its_memory() {
    let count =
        |by: u32| stepping(&format!("world.memory.n = (world.memory.n or 0) + {by} world:record('n', world.memory.n)"));
    let mut simulation = after(2, with_script(lone(), &count(1), "").unwrap());
    assert!(simulation.apply(&Edit::script("world.luau", "return 5")).is_err());
    simulation.apply(&Edit::script("world.luau", &count(10))).unwrap();
    assert_eq!(measure(&after(1, simulation), "n"), 12.0);
}

#[test]
fn a_meddled_world_has_one_history_across_threads_saves_and_copies() {
    let body = r#"local all = world:organisms()
        world:remove(all[math.random(#all)])
        world:spawn("walker", point(2000 * math.random(), 2000 * math.random()))
        world:set("species.walker.radius", 4 + math.random())
        world.memory.sum = (world.memory.sum or 0) + all[#all].x"#;
    let on = |threads, ticks, simulation| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| after(ticks, simulation))
    };
    let half = on(1, 10, with_script(herd(), &stepping(body), "me:move_to(900, 900)").unwrap());
    let ends = [on(3, 10, resumed(&half)), on(2, 10, half.clone()), on(1, 10, half)];
    assert!(ends.iter().all(|end| end.tick() == 20 && end.failure().is_none() && end.digest() == ends[0].digest()));
}

#[test]
fn a_failure_ends_the_run_with_its_line() {
    for (body, line, expected) in [
        ("world:spawn('yeti', point(1, 1))", 2, "unknown species \"yeti\""),
        ("world:spawn('walker', 1)", 2, "spawn needs x and y, or a point"),
        ("world:spawn('walker', point(9, 9), { memroy = {} })", 2, "did you mean \"memory\""),
        ("world:spawn('walker', point(9, 9), { genes = { a = 1 } })", 2, "unknown gene \"a\""),
        ("world:set('species.walker.count', 5)", 2, "decides how a world starts"),
        ("world:set('species.walker.sped', 5)", 2, "did you mean \"speed\""),
        ("world:set('map', { file = 'world.json' })", 2, "\"world.json\" has not been read"),
        ("world:set('species.walker.behaviour', 'spare' .. '.luau')", 2, "names whole"),
        ("world:record('walker.a', 1)", 2, "cannot be called"),
        ("for i = 1, 1001 do world:record('m' .. i, 1) end", 2, "limit of 1000"),
        ("while true do world:draw_circle(point(1, 1), 1) end", 2, "limit of 100000"),
        ("world:near(1, 3)", 2, "world:find(id)"),
        ("world:organisms()[1].x = 1", 2, "cannot be set"),
        ("world:set('scent', point(1, 1), 1)", 2, "use put"),
        ("world:put('scent', point(1, 1), -1)", 2, "put was given -1"),
        ("world:feed(nil, 1)", 2, "an organism or its id"),
        ("print(world.params.rate + 1)", 2, "the world has no param \"rate\""),
        ("world:stopp()", 2, "did you mean \"stop\""),
        ("while true do pcall(error) end", 2, "past its budget"),
        ("world.memory.pet = world:organisms()[1]", 1, "world.memory.pet is an organism"),
    ] {
        let mut simulation = after(3, with_script(lone(), &stepping(body), "").unwrap());
        let failure = simulation.failure().unwrap_or_else(|| panic!("{body} did not fail"));
        assert!(
            failure.to_string().starts_with(&format!("world.luau:{line}: ")) && failure.to_string().contains(expected),
            "{failure}"
        );
        assert_eq!((failure.kind(), failure.location().line, simulation.tick()), (ErrorKind::Script, Some(line), 1));
        assert!(simulation.apply(&Edit::go_on()).is_err());
    }
}

#[test]
fn a_script_that_could_not_work_is_refused_at_the_start() {
    for (script, expected) in [
        ("return function(world) end", "returning a table"),
        ("return { step = 5 }", "step must be a function"),
        ("return { setup = function() end, stpe = function() end }", "did you mean \"step\""),
        ("return { go = function() end }", "the choices are setup, step"),
        (
            "local n = 0\nreturn { setup = function() n += 1 end }",
            "world.luau:2: `n`, declared at file level, would not be saved",
        ),
    ] {
        let error = with_script(lone(), script, "").unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(after(2, with_script(lone(), "return {}", "").unwrap()).tick(), 2);
}

#[test]
fn an_argument_may_call_the_world_as_it_is_read() {
    let body = "world:deposit('scent', point(setmetatable({}, { __index = function() return world:spawn('walker', point(9, 9)) or 9 end })), 1)";
    assert_eq!(measure(&stepped(lone(), body, 1), "scent.sum"), 1.0);
}

#[test]
fn lists_and_searches_agree_through_spawns_removals_and_a_setting() {
    let mut scenario = lone();
    scenario["species"]["walker"]["count"] = json!(9);
    scenario["species"]["moss"] = json!({ "kind": "plant", "count": 10 });
    scenario["species"]["reed"] = json!({ "kind": "plant", "count": 10 });
    let body = r#"
        local new = {}
        for x = 10, 390, 20 do
            if #new < 2 then new[#new + 1] = world:spawn(if #new == 0 then "walker" else "reed", point(x, 10)) end
        end
        assert(new[1] == 31 and new[2] == 32)
        world:remove(7)
        -- This takes the snapshot again, with the spawned and the removed in it.
        world:set("species.walker.speed", 3)
        local expected = { [""] = "", walker = "", moss = "", reed = "" }
        for id = 1, 40 do
            local found = world:find(id)
            assert((found ~= nil) == (id ~= 7 and id <= 32))
            if found then
                expected[""] ..= `{id} `
                expected[found.species] ..= `{id} `
            end
        end
        for species, ids in expected do
            local listed = ""
            for _, it in world:organisms(if species == "" then nil else species) do listed ..= `{it.id} ` end
            assert(listed == ids, species)
        end"#;
    assert_eq!(stepped(scenario, body, 1).organisms().count(), 31);
}

//! Points have arithmetic, and are still plain tables.

use super::*;

const IS: &str = "local function is(a, x, y) assert(a.x == x and a.y == y, `{a.x}, {a.y} is not {x}, {y}`) end ";

/// Runs a body of assertions for two ticks, beside a plant at 80, 140.
#[track_caller]
fn assert_holds(body: &str) {
    let mut scenario = lone();
    scenario["species"]["clover"] = json!({ "kind": "plant" });
    scenario["species"]["walker"]["params"] = json!({ "home": { "x": 3, "y": 4 }, "pair": [1, 2] });
    scenario["organisms"] =
        json!([{ "species": "walker", "at": [50, 100], "goal": [60, 100] }, { "species": "clover", "at": [80, 140] }]);
    scenario["trails"] = json!({ "nodes": { "well": [30, 40] }, "links": [] });
    let simulation = run(&scenario, &format!("{IS}{body}\nme.memory.turns = (me.memory.turns or 0) + 1"), 2);
    assert_eq!(memory(&simulation).number("turns"), Some(2.0));
}

#[test]
fn each_operation_is_exact_and_leaves_its_operands_alone() {
    assert_holds(
        "local a, b = point(3, 4), point(0.1, -2)
        is(a + b, 3 + 0.1, 2) is(a - b, 3 - 0.1, 6) is(-a, -3, -4)
        is(a * 0.1, 3 * 0.1, 4 * 0.1) is(2 * a, 6, 8) is(a / 10, 3 / 10, 4 / 10)
        is(a:unit(), 3 / 5, 4 / 5) is(point(0, 0):unit(), 0, 0) is(a, 3, 4)
        assert(a:length() == 5 and a:dot(b) == 3 * 0.1 - 8 and a:distance(point(6, 8)) == 5)
        a += b a *= 2 is(a, (3 + 0.1) * 2, 4)",
    );
}

#[test]
fn angles_run_from_x_towards_y() {
    assert_holds(
        "assert(point(0, 3):angle() == math.pi / 2 and point(1, -1):angle() == -math.pi / 4)
        assert((-point(1, 0)):angle() == math.pi and (-point(0, 0)):angle() == 0)
        is(point(2, 0):rotate(0.3), 2 * math.cos(0.3), 2 * math.sin(0.3))
        assert(point(3, 4):rotate(math.pi / 2):distance(-4, 3) < 1e-12)",
    );
    assert_fault("point(1, 0):rotate()", "rotate needs a number, not nil");
}

#[test]
fn every_point_that_the_engine_gives_has_them() {
    assert_holds(
        "local plant = me:nearest('plant')
        is(-me.position, -50, -100) is(me.velocity * 2, 0, 0) is(me.world_size / 2, 200, 100) is(-me.goal, -60, -100)
        is(-plant.position, -80, -140) is(-plant.velocity, 0, 0)
        assert(me.trails:position('well'):length() == 50 and me.params.home:length() == 5)
        assert(table.isfrozen(me.params.home))
        if me.tick == 1 then
            is(me.memory.way * 2, 2, 4) is(-me.memory.list[1], -50, -100) assert(me.memory.marked:length() == 5)
        end
        me.memory.way, me.memory.list, me.memory.marked = point(1, 2), { me.position }, point(3, 4)
        me.memory.marked.tick = me.tick",
    );
}

#[test]
fn the_other_operand_is_anything_with_an_x_and_a_y() {
    assert_holds(
        "local a, plant = point(1, 1), me:nearest('plant')
        is(a + { x = 1, y = 2 }, 2, 3) is({ x = 1, y = 2 } - a, 0, 1) is(a + me.params.pair, 2, 3)
        is(a + vector.create(1, 2, 3), 2, 3) is(a + setmetatable({}, { __index = { x = 1, y = 2 } }), 2, 3)
        is(plant - me.position, 30, 40) is(plant.position - me, 30, 40) is(point(plant), 80, 140)
        assert(me.position:distance(plant) == 50 and a:dot{ 2, 3 } == 5)",
    );
}

#[test]
fn a_point_made_at_file_level_is_sealed_and_one_in_memory_gives_one_history() {
    let script = "local WIND = (point(3, 4) * 2):unit()
        return function(me)
            me.memory.way = ((me.memory.way or WIND) + point(math.random() - 0.5, math.random() - 0.5)):unit()
            me:steer(me.memory.way)
        end";
    assert_eq!(one_history(&herd(), script, 10).faults(), [""; 0]);
    assert!(fault_of("local WIND = point(1, 0)\nreturn function() WIND.x = 2 end").contains("cannot change"));
}

#[test]
fn a_point_is_a_plain_table() {
    assert_holds(
        "local p, keys = me.position, ''
        for key in p do keys ..= key end
        assert(keys == 'xy' and #p == 0 and tostring(p) == 'table' and p ~= me.position and getmetatable(p) == nil)
        p.length = 7 assert(p.length == 7 and rawget(me.position, 'length') == nil)
        me.memory.copy = table.clone(p) table.freeze(me.position)
        local Class = { __index = { kind = 'own' } }
        assert(setmetatable(p, Class).kind == 'own' and getmetatable(p) == Class and me.position.kind == nil)",
    );
    for own in ["local function point()", "function point()"] {
        let script = format!("{own} return 7 end\n{}", thinking("me.memory.own = point(1, 2)"));
        assert_eq!(memory(&after(1, start(&lone(), &script).unwrap())).number("own"), Some(7.0));
    }
    assert_fault("me.memory.own = setmetatable(me.position, {})", "has a metatable");
}

#[test]
fn a_points_methods_are_there_however_they_are_spelt() {
    assert_holds(
        "local a = point(3, 4)
        assert(a.length(a) == 5 and a['dis' .. 'tance'](a, a) == 0 and select(2, pcall(a.dot, a, a)) == 25)",
    );
}

#[test]
fn two_numbers_are_a_point_in_every_call() {
    let animal =
        "me:draw_line(<1, 2>, <3, 4>, 'red'):draw_circle(<1, 2>, 3, 'red'):draw_text(<1, 2>, 7):move_to(<9, 9>)
        me:record('sum', me.position:distance(<53, 104>) + me.position:dot(<1, 2>) + me:sense('f', <55, 95>))";
    let world = "return { setup = function(world)
        world:put('f', <55, 95>, 3) world:deposit('f', <55, 95>, 4)
        world:paint('mud', <200, 50>) world:paint('ash', <300, 50>, 20) world:paint_area('sand', <0, 0>, <30, 40>)
        world:spawn('walker', <200, 150>, { age = 7 }) world:spawn('walker', <300, 150>)
        world:draw_line(<1, 2>, point(3, 4), 'red') world:draw_circle(<1, 2>, 3) world:draw_text(<1, 2>, 'a', 'red')
    end }";
    let mut scenario = lone();
    (scenario["script"], scenario["fields"]) = (json!("world.luau"), json!({ "f": {} }));
    let [by_numbers, by_points] = [["", ""], ["point(", ")"]].map(|[open, close]| {
        let [animal, world] = [animal, world].map(|text| text.replace('<', open).replace('>', close));
        let mind = thinking(&format!("if me.id == 1 then {animal} end"));
        let it = after(1, start_with(&scenario, &[("mind.luau", &mind), ("world.luau", &world)]).unwrap());
        let ground = [[200.0, 50.0], [312.0, 50.0], [25.0, 35.0]].map(|at| it.ground_at(at.into()));
        assert_eq!(ground, [Some("mud"), Some("ash"), Some("sand")]);
        assert_eq!(measure(&it, "walker.sum.sum"), 5.0 + 250.0 + 7.0);
        Vec::from_iter(it.organisms().map(|organism| (organism.position(), organism.age())))
    });
    assert!(by_numbers.len() == 3 && by_numbers == by_points);
}

#[test]
fn a_scripts_own_class_keeps_its_operators_on_either_side_of_a_point() {
    assert_holds(
        "local function own(a, b) return if a.x then 'right' else 'left' end
        local it = setmetatable({}, { __add = own, __sub = own, __mul = own, __div = own, __metatable = false })
        local p = me.position
        assert(p + it == 'right' and p - it == 'right' and p * it == 'right' and p / it == 'right')
        assert(it + p == 'left')",
    );
}

#[test]
fn a_memory_that_has_an_x_and_a_y_is_no_point() {
    assert_holds("assert(me.memory.length == nil) me.memory.x, me.memory.y = me.position:length(), 1");
}

#[test]
fn a_wrong_operand_is_a_fault_that_says_what_was_wanted() {
    for (expression, expected) in [
        ("me.position + 1", "a point's + needs a point, not a number"),
        ("me.goal - me.position", "a point's - needs a point, not nil"),
        ("me.position + { x = 1 }", "not a table without numbers as x and y"),
        ("me.position + newproxy()", "needs a point, not `me` or other userdata"),
        ("me.position * me.position", "use a:dot(b)"),
        ("true * me.position", "a point's * needs a number, not a boolean"),
        ("1 / me.position", "a point's / needs a number after it, not a table"),
        ("me.position:distance()", "distance needs a point, not nil"),
        ("point(1)", "point needs x and y, not one number"),
        ("point(1, nil)", "point needs a number, not nil"),
        ("{ x = 1, y = 1 } * 2", "as `point(x, y)` makes"),
        ("me - me", "work on its position"),
        ("me:move_to(me.position / 0)", "finite numbers"),
    ] {
        assert_fault(&format!("local _ = {expression}"), expected);
    }
}

#[test]
fn each_operation_is_two_steps() {
    let mut scenario = lone();
    scenario["rules"]["script_budget"] = json!(1000);
    for operation in ["a = a + a", "a = -a", "a = a:unit()", "a = point(1, 2)"] {
        let faults = [490, 510].map(|count| {
            let script = thinking(&format!("local a = me.position {}", format!("{operation} ").repeat(count)));
            after(1, start(&scenario, &script).unwrap()).faults().len()
        });
        assert_eq!(faults, [0, 1], "{operation}");
    }
}

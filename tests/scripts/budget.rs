//! A turn pays for the work that it does, in steps and in memory.

use super::*;

#[test]
fn a_spent_budget_cannot_be_caught() {
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "pcall(function() while true do end end) me:move_to(0, 0)",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
    ] {
        assert_fault(body, "budget of 100000 steps");
    }
    assert_fault("local function deeper() return deeper() + 1 end deeper()", "stack overflow");
}

#[test]
fn the_budget_runs_out_at_the_same_step_whatever_ran_before() {
    // Some stay within it and some do not. These built-ins have fast paths that depend on the machine's past.
    let body = "for turn = 1, 30 + me.id % 60 do
            local text = tostring(turn + me.tick) .. string.char(65 + turn) .. string.sub('abcdef', turn % 5)
            local count = select('#', table.unpack(table.create(turn % 40, text)))
        end
        me:steer(math.random() - 0.5, math.random() - 0.5)";
    let mut scenario = herd();
    scenario["rules"]["script_budget"] = json!(1500);
    let faults = one_history(&scenario, &thinking(body), 4).census("walker").unwrap().faults();
    assert!((200..2200).contains(&faults), "{faults}");
}

#[test]
fn slow_built_ins_are_paid_for() {
    let (list, text) = ("local list = table.create(30000, 1)", "local text = string.rep('a', 500000)");
    for body in [
        "table.move({}, 1, 2e8, 2)".to_owned(),
        "table.move({}, '1', '200000000', 2)".to_owned(),
        format!("{list} for _ = 1, 9 do table.find(list, 2) end"),
        format!("{list} for _ = 1, 9 do table.sort(list) end"),
        format!("{list} for _ = 1, 20 do table.insert(list, 1, 2) end"),
        format!("{list} for _ = 1, 20 do table.remove(list, 1) end"),
        format!("{list} for _ = 1, 20 do next(list) end"),
        format!("{text} string.find(text, string.rep('a', 100000) .. 'b', 1, true)"),
        format!("{text} text:match('%bab')"),
        format!("{text} for _ = 1, 9 do text:find('b') end"),
        format!("{text} for _ = 1, 9 do text:find('.*') end"),
        format!("{text} for _ = 1, 9 do utf8.len(text) end"),
        format!("{list} for _ = 1, 1000 do next(list, 30000) end"),
        "local bytes = buffer.create(500000) for _ = 1, 9 do buffer.fill(bytes, 0, 1) end".to_owned(),
        "local bytes = buffer.create(500000) for _ = 1, 9 do buffer.copy(bytes, 0, bytes) end".to_owned(),
        format!("{text} for _ = 1, 9 do text:upper() end"),
        "string.find(string.rep('a', 60), string.rep('a*', 30) .. 'b')".to_owned(),
    ] {
        assert_fault(&body, "budget");
    }
}

#[test]
fn a_turn_that_needs_too_much_memory_fails_even_if_the_error_is_caught() {
    assert_fault("local text = string.rep('x', 1e9)", "16 MB of working memory");
    assert_fault("pcall(string.rep, 'x', 1e9) me:defend()", "16 MB of working memory");
}

#[test]
fn one_animals_garbage_does_not_fail_another() {
    // Of five walkers, one overruns, and the rest need more than a first try is given.
    let body = "me.memory.draw, me.memory.turns = math.random(), (me.memory.turns or 0) + 1
        local text = 'x'
        for _ = 1, if me.id == 2 then 30 else GROWTH do text ..= text end
        local copy = text .. 'y'";
    let mut scenario = lone();
    scenario["species"]["walker"]["count"] = json!(4);
    let heavy = one_history(&scenario, &thinking(&body.replace("GROWTH", "22")), 2);
    let light = after(2, start(&scenario, &thinking(&body.replace("GROWTH", "2"))).unwrap());
    assert_eq!(heavy.census("walker").unwrap().faults(), 2);
    // The second try began from the same memory and the same random numbers.
    assert_eq!(memory(&heavy).number("turns"), Some(2.0));
    assert_eq!(memory(&heavy), memory(&light));
}

#[test]
fn weak_tables_do_not_show_when_the_collector_runs() {
    let body = "local weak = setmetatable({ {} }, { __mode = 'v' })
        for _ = 1, 30000 do local garbage = {} end
        assert(weak[1])";
    run(&lone(), body, 3);
}

#[test]
fn a_built_in_pays_for_what_it_did_and_not_for_its_worst_case() {
    let top = "local MAP, LIST = string.rep('.', 16000) .. 'X(a(b))', table.create(1000, 1)";
    for body in [
        "assert(MAP:find('X', 1, true) == 16001 and MAP:find('X') and not MAP:find('Y'))",
        "for at = 1, 2000 do assert(MAP:find('.', at, true) == at and MAP:match('^%p', at)) end",
        "assert(MAP:match('%b()') == '(a(b))' and #MAP:split('X') == 2 and #MAP:gsub('X', '') == 16006)",
        "for word in MAP:gmatch('%a') do assert(#word == 1) end",
        "for at = 1, 1000 do assert(table.find(LIST, 1) == 1 and table.find(LIST, 1, at) == at) end",
        "for at = 1, 999 do assert(table.concat(LIST, '', at, at + 1) == '11') end",
        "local list = {} for _ = 1, 3000 do pcall(table.insert, list, 1) end",
        "local count = 0 for _ in next, LIST do count += 1 end assert(count == 1000)",
    ] {
        let simulation = after(1, start(&lone(), &format!("{top}\n{}", thinking(body))).unwrap());
        assert_eq!(simulation.faults(), [""; 0], "{body}");
    }
}

#[test]
fn a_long_loop_with_next_is_in_order_and_sees_removals_and_growth() {
    let body = "local set, seen = {}, {}
        for number = 1001, 2500 do set['k' .. number] = number end
        local key, number = next(set)
        while key do
            table.insert(seen, number)
            set['k' .. number + 1] = nil
            if number == 1001 then set.k1002x = 0 elseif number == 2401 then set.last = 7 end
            key, number = next(set, key)
        end
        assert(#seen == 752 and table.remove(seen, 2) == 0 and table.remove(seen) == 7)
        for place, number in seen do assert(number == 999 + 2 * place) end";
    run(&lone(), body, 2);
}

/// Unwatched, each walker's turn would take many minutes.
#[test]
fn slow_work_that_no_step_counts_is_stopped_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let body = "local digits = '0' for _ = 1, 21 do digits ..= digits end
        for _ = 1, 90000 do local sum = digits + 1 + digits + digits + digits + digits + digits + digits end";
    std::fs::write(folder.path().join("mind.luau"), thinking(body)).unwrap();
    std::fs::write(folder.path().join("world.json"), herd().to_string()).unwrap();
    let done = terrarium(folder.path())
        .args(["run", "world.json", "--ticks", "9", "--csv", "a.csv", "--save", "a.save"])
        .assert()
        .code(2);
    let stderr = String::from_utf8_lossy(&done.get_output().stderr);
    assert!(stderr.contains("mind.luau:3:9: the script took more than 4 seconds"), "{stderr}");
    assert!(stderr.contains("a.save: could not be written") && !folder.path().join("a.save").exists(), "{stderr}");
    let counts = std::fs::read_to_string(folder.path().join("a.csv")).unwrap();
    assert!(counts.lines().last().unwrap().starts_with("0,"), "the ticks before the failure are kept: {counts}");
}

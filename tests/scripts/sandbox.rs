//! A script reaches nothing outside its turn, and nothing outside its turn reaches it.

use super::*;

#[test]
fn what_would_break_repeatability_is_withheld_with_its_reason() {
    for (names, reason) in [
        ("os", "the clock"),
        ("io dofile", "a file could change"),
        ("loadstring", "code made while it runs"),
        ("getfenv setfenv", "a turn could change the globals"),
        ("collectgarbage gcinfo", "the memory in use depends"),
        ("math.randomseed", "math.random is seeded already"),
    ] {
        for name in names.split(' ') {
            assert_fault(&format!("local reached = {name}"), &format!("scripts have no `{name}`: {reason}"));
        }
    }
    assert_fault("local reached = _G.os", "scripts have no `os`");
}

#[test]
fn what_a_turn_would_leave_behind_is_refused_with_a_pointer_to_memory() {
    for (top, body) in [
        ("local calls = 0", "calls += 1"),
        ("local one, other = 1, 2", "one, other = other, one"),
        ("local word = ''", "word ..= 'x' == 'y' and 'a' or 'b'"),
        ("local flag", "flag = 'x' == 'y'"),
        ("local function helper() end", "function helper() end"),
        ("local last", "last = me.x"),
        ("local seen = {}", "seen[me.id] = true"),
        ("local deep = { inner = { list = {} } }", "table.insert(deep.inner.list, 1)"),
        ("local proxy = setmetatable({}, { count = 0 })", "getmetatable(proxy).count += 1"),
        ("total = 0", "total += 1"),
        ("local bytes = buffer.create(1)", "buffer.writeu8(bytes, 0, 1)"),
        ("local bytes = { buffer.create(1) }", "buffer.copy(bytes[1], 0, buffer.fromstring('a'))"),
        ("local proxy = newproxy(true)", "getmetatable(proxy).mark = 1"),
        ("", "_G.fresh = 1"),
        ("", "fresh = 1"),
        ("", "math.pi = 3"),
        ("", "getmetatable('').mark = 1"),
        ("", "me.params.mark = 1"),
    ] {
        let fault = fault_of(&format!("{top}\nreturn function(me)\n\t{body}\nend"));
        assert!(fault.starts_with("mind.luau:3: ") && fault.contains("me.memory"), "{body} gave {fault}");
    }
    for iterator in ["string.gmatch('abc', '.')", "pairs({ a = 1 })"] {
        let fault = fault_of(&format!("local step = {iterator}\nreturn function(me) step() end"));
        assert!(fault.contains("me.memory"), "{fault}");
    }
}

#[test]
fn a_failed_turn_leaves_no_change_to_a_file_level_local() {
    let script = "local mark = 0
        return function(me)
            if me.tick == 0 then mark = 1 error('gives up') end
            me.memory.mark = mark
        end";
    assert_eq!(memory(&after(2, start(&lone(), script).unwrap())).number("mark"), Some(0.0));
}

#[test]
fn helpers_constants_and_classes_work_at_file_level() {
    let script = "local SQUARES, NOT_A_NUMBER = {}, 0 / 0
        for number = 1, 10 do SQUARES[number] = number * number end
        OFFSET = 100
        local Counter = {}
        Counter.__index = Counter
        function Counter.new() return setmetatable({ count = 0 }, Counter) end
        function Counter:add(more) self.count += more end
        function sum(list) local counter = Counter.new() for _, number in list do counter:add(number) end return counter.count end
        local function odd() return NOT_A_NUMBER end
        return { name = 'Adder', think = function(me) odd() me.memory.sum = sum(SQUARES) + OFFSET end }";
    assert_eq!(memory(&after(2, start(&lone(), script).unwrap())).number("sum"), Some(485.0));
}

#[test]
fn every_kind_of_loop_takes_keys_in_one_order() {
    let fill =
        "local mixed = { pear = 1, [true] = 1, [10] = 1, apple = 1, [2] = 1, [-0.5] = 1, fig = 1 } local keys = ''";
    for over in ["mixed", "pairs(mixed)", "next, mixed", "(function() do end return mixed end)() -- do\n"] {
        let body = format!("{fill} for key in {over} do keys ..= `{{key}} ` end me.memory.keys = keys");
        assert_eq!(remembered(&body).text("keys"), Some("-0.5 2 10 apple fig pear true "), "{over}");
    }
}

#[test]
fn loops_still_allow_removal_custom_iterators_and_the_words_in_strings() {
    let body = "local set, count = { a = 1, b = 1, c = 1 }, 0
        for key in set do set.b, set[key] = nil, nil count += 1 end
        for _ in setmetatable({}, { __iter = function() return ipairs({ 1, 2, 3 }) end }) do count += 10 end
        me.memory.text = `for a in b do {count} {next(set)}` .. [[ in ]]";
    assert_eq!(remembered(body).text("text"), Some("for a in b do 32 nil in "));
}

#[test]
fn an_iterator_written_in_a_loops_header_may_hold_any_block() {
    for statement in [
        "do end",
        "if n > 0 then do end elseif n < 0 then if n then end else if n then else end end do end",
        "local _ = if if n then n else n then if n then 1 else 2 elseif n then 3 else if n then 4 else 5 do end",
        "local _ = `{if n then 1 else 2}` .. if n then function() do end end ~= n and '' else '' do end",
        "for _ in function() do end end do end while n > 9 do end repeat do end until if n then n else n do end",
        "local _: Box<number> if n then end do end",
        "local _: Box<number> if n then if n then else end else end do end",
        "local _ = n :: Box<Box<number>> if n then else end do end",
        "local _ = n > if n then 1 else 2 do end",
    ] {
        let body = format!(
            "local n = 0
            for key in function() {statement} n += 1 return if n < 3 then n else nil end do me.memory.last = key end
            for key in {{ b = 1, c = 1, a = 1 }} do me.memory.keys = (me.memory.keys or '') .. key end"
        );
        let memory = remembered(&body);
        assert_eq!((memory.number("last"), memory.text("keys")), (Some(2.0), Some("abc")), "{statement}");
    }
}

#[test]
fn only_loop_headers_have_a_limit_on_ifs_that_follow_a_type() {
    let statements = |count| "do local _: Box<number> if me then else end end\n".repeat(count);
    let in_header = |count| format!("for _ in function() {} end do end", statements(count));
    run(&lone(), &format!("{} for _ in {{}} do {} end", in_header(20), statements(30)), 1);
    let error = start(&lone(), &thinking(&in_header(21))).unwrap_err().to_string();
    assert!(error.contains("mind.luau:22:") && error.contains("`> if` over 20 times"), "{error}");
}

#[test]
fn loops_are_ordered_beside_luaus_newest_syntax_and_in_the_longest_script() {
    let newest = "const LIMIT = 1e_1 @[deprecated] local function same<T>(it: T): T return it end
        type function Same(it) for _ in {} do end return it end
        local text = `\\z\n\n {same<<number>>(LIMIT)}`";
    let longest = "type Pair = { [number]: 'é' | 'for' } -- in\n".repeat(23_000);
    for top in [newest, &longest] {
        let body = "for key in { f = 1, e = 1, d = 1, c = 1, b = 1, a = 1 } do table.insert(me.memory, key) end";
        let memory = memory(&after(1, start(&lone(), &format!("{top}\n{}", thinking(body))).unwrap()));
        assert_eq!(memory, ["a", "b", "c", "d", "e", "f"].into_iter().collect());
    }
}

#[test]
fn a_memory_that_churns_gives_one_history() {
    let body = "me.memory.seen = me.memory.seen or {}
        local seen, turn, place = me.memory.seen, 0, 0
        seen['k' .. math.random(12)], seen['k' .. math.random(12)] = math.random(), nil
        for _, value in seen do place += 1 turn += place * value end
        for _, other in me:visible('kin') do turn += other.distance end
        me:steer(math.cos(turn), math.sin(turn))";
    let simulation = one_history(&herd(), &thinking(body), 20);
    assert_eq!(simulation.faults(), [""; 0]);
    assert!(memory(&simulation).table("seen").is_some_and(|seen| seen.named().count() > 1));
}

#[test]
fn no_address_shows() {
    let body = "me.memory.text = tostring({}) .. ` {print} ` .. string.format('%* %s', {}, tostring(me))";
    assert_eq!(remembered(body).text("text"), Some("table function table walker 1"));
    let body = "me.memory.text = `{buffer.create(1)} {coroutine.create(print)} {newproxy(true)}`";
    assert_eq!(remembered(body).text("text"), Some("buffer thread userdata"));
    assert_fault("for key in { [{}] = 1, [{}] = 2 } do end", "keys are numbers, text or booleans");
    assert_fault("next({ [print] = 1 })", "keys are numbers, text or booleans");
}

#[test]
fn memory_keeps_mixed_tables_and_exact_numbers() {
    let body =
        "if me.tick == 0 then me.memory = { 1, 2, x = 3, [7] = { deep = { false, 'é' } }, sum = 0.1 + 0.2 } return end
        local memory = me.memory
        assert(#memory == 2 and memory.x == 3 and memory[7].deep[1] == false and memory[7].deep[2] == 'é')
        assert(memory.sum == 0.1 + 0.2)
        memory[7].deep[1], memory.x = me.tick == 2, 3";
    let memory = memory(&run(&lone(), body, 3));
    let Some(terrarium::Value::Table(seventh)) = memory.list().nth(2) else { panic!("{memory:?}") };
    assert_eq!(seventh.table("deep").unwrap().list().next(), Some(&true.into()));
}

#[test]
fn memory_that_could_not_be_saved_is_a_fault_that_names_the_place_and_changes_nothing() {
    for (body, expected) in [
        ("me.memory.odd = { 1, 0 / 0 }", "me.memory.odd[2] is NaN"),
        ("me.memory.loop = me.memory", "me.memory.loop is a table that holds itself"),
        ("me.memory.call = print", "me.memory.call is a function"),
        ("me.memory.self = me", "me.memory.self is `me`"),
        ("me.memory[0.5] = 1", "has the key 0.5"),
        ("me.memory.bytes = '\\xff'", "not UTF-8"),
        ("me.memory.object = setmetatable({}, {})", "has a metatable"),
        ("me.memory.long = string.rep('x', 70000)", "over its limit of 65536 bytes"),
        ("for _ = 1, 20 do me.memory = { me.memory } end", "more than 16 tables deep"),
    ] {
        let script = thinking(&format!("me.memory.tick = me.tick if me.tick > 0 then {body} end"));
        let simulation = after(2, start(&lone(), &script).unwrap());
        assert!(simulation.faults()[0].contains(expected), "{:?}", simulation.faults());
        assert_eq!(memory(&simulation).number("tick"), Some(0.0));
    }
}

#[test]
fn a_byte_order_mark_and_windows_line_ends_are_read() {
    let script = "\u{feff}return function(me)\r\n\tme.memory.word = 'café'\r\nend\r\n";
    assert_eq!(memory(&after(1, start(&lone(), script).unwrap())).text("word"), Some("café"));
}

#[test]
fn maths_is_libms_to_the_last_digit() {
    type Function = fn(f64) -> f64;
    let functions: [(&str, Function); 13] = [
        ("math.sin(x)", libm::sin),
        ("math.cos(x)", libm::cos),
        ("math.tan(x)", libm::tan),
        ("math.asin(x)", libm::asin),
        ("math.acos(x)", libm::acos),
        ("math.sinh(x)", libm::sinh),
        ("math.tanh(x)", libm::tanh),
        ("math.exp(x)", libm::exp),
        ("math.log(x)", libm::log),
        ("math.atan2(x, 0.3)", |x| libm::atan2(x, 0.3)),
        ("math.pow(x, 1.7)", |x| libm::pow(x, 1.7)),
        ("x ^ 1.7", |x| libm::pow(x, 1.7)),
        ("77 ^ x", |x| libm::pow(77.0, x)),
    ];
    for (call, expected) in functions {
        let memory = remembered(&format!("for at = 1, 999 do local x = at / 1000 me.memory[at] = {call} end"));
        let expected: Vec<terrarium::Value> = (1..1000).map(|at| expected(f64::from(at) / 1000.0).into()).collect();
        assert!(memory.list().eq(&expected), "{call}");
    }
}

/// A program that links the library keeps its own `pow`, and Luau does not call that.
#[test]
#[cfg(target_os = "linux")]
fn powers_do_not_go_through_the_programs_pow() {
    thread_local!(static CALLS: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
    #[unsafe(no_mangle)]
    extern "C" fn pow(base: f64, exponent: f64) -> f64 {
        CALLS.set(CALLS.get() + 1);
        libm::pow(base, exponent)
    }
    let memory = remembered("me.memory = { 1.1 ^ 77.7, me.x ^ 1.7, 1.7 ^ me.x, '1.7' ^ me.x }");
    let expected = [(1.1, 77.7), (50.0, 1.7), (1.7, 50.0), (1.7, 50.0)].map(|(a, b)| libm::pow(a, b).into());
    assert!(memory.list().eq(&expected));
    assert_eq!(CALLS.get(), 0);
    assert_eq!((std::hint::black_box(1.1_f64).powf(77.7), CALLS.get()), (libm::pow(1.1, 77.7), 1));
}

#[test]
fn recursion_through_built_ins_is_a_fault_on_the_smallest_usual_stack() {
    let mut pair = lone();
    pair["organisms"] = json!([{ "species": "walker", "at": [50, 100] }, { "species": "walker", "at": [90, 100] }]);
    let recurse = move || {
        for call in [
            "me:nearest('any', deeper)",
            "me:visible('any', deeper)",
            "string.gsub('a', 'a', deeper)",
            "coroutine.wrap(deeper)()",
            "table.sort({ 1, 2 }, deeper)",
            "string.format('%*', setmetatable({}, { __tostring = deeper }))",
        ] {
            let script = thinking(&format!("local function deeper() return ({call}) end deeper()"));
            let faults = after(1, start(&pair, &script).unwrap()).faults().join("");
            assert!(faults.contains("stack overflow"), "{call}: {faults}");
        }
        for (opening, closing) in [("(", ")"), ("{", "}"), ("function() return", " end"), ("-", "")] {
            // Each is closed, so that only its depth can be what is wrong.
            let nested = |depth| {
                let script = format!("local deep = {}1{}", format!("{opening} ").repeat(depth), closing.repeat(depth));
                start(&pair, &format!("{script} return function(me) end"))
            };
            nested(100).unwrap();
            assert!(nested(5000).unwrap_err().to_string().contains("recursion"), "{opening}");
        }
    };
    // Windows gives its main thread this much.
    std::thread::Builder::new().stack_size(1 << 20).spawn(recurse).unwrap().join().unwrap();
}

/// This fails if Luau's C++ was compiled to fuse operations: see `build.rs`.
#[test]
fn arithmetic_rounds_after_each_operation() {
    let body = "for _ = 1, 200 do
        local a, b, t = 1000 * math.random(), 0.1 + math.random(), math.random()
        assert(a % b == a - math.floor(a / b) * b and math.lerp(a, b, t) == a + (b - a) * t)
    end";
    run(&lone(), body, 1);
}

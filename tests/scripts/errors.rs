//! A mistake teaches its fix, and costs no more than a turn.

use super::*;

fn refusal(script: &str) -> String {
    start(&lone(), script).unwrap_err().to_string()
}

#[test]
fn a_syntax_error_shows_its_line_underlined() {
    let error = refusal("return function(me)\n    local = 1\nend\n");
    assert!(error.contains("mind.luau:2:11: Expected identifier"), "{error}");
    assert!(error.contains("    2 |     local = 1\n      |           ^"), "{error}");
    assert!(refusal("return function(me)\n    me:defend()\n").contains("mind.luau:2:"));
}

#[test]
fn a_syntax_error_late_in_a_long_line_has_its_real_column() {
    let start = "local e = 1 print('é = ', (1 + 2)) ".repeat(20);
    for (before, rest) in
        [("local ", "= 1"), ("print(1 + ", ")"), ("x = { 1 ", "2 }"), ("x = ", "\"open"), ("x = 1 ", "$")]
    {
        let error = refusal(&format!("-- first\n{start}{before}{rest} {start}\n"));
        let column = start.chars().count() + before.len() + 1;
        assert!(error.contains(&format!("mind.luau:2:{column}: ")), "{column}: {error}");
        let [.., excerpt, marks] = Vec::from_iter(error.lines())[..] else { panic!("{error}") };
        let shown: String = excerpt.chars().take(marks.find('^').unwrap()).collect();
        assert!(shown.ends_with(before), "{error}");
    }
}

#[test]
fn a_top_level_that_fails_or_returns_no_function_is_bad_input() {
    for (script, expected) in [
        ("", "must end by returning a function"),
        ("return { thinks = function(me) end }", "as `think`"),
        ("\nlocal size = nil + 1", "mind.luau:2:1: attempt to perform arithmetic"),
        ("while true do end", "mind.luau:1:1: the script ran past its budget"),
        ("local luck = math.random()", "only inside a function"),
        ("local step = coroutine.wrap(print) return function(me) step() end", "a coroutine made at file level"),
        ("me:move_to(1, 2)", "the argument of the script's function"),
        (&format!("return {}1", "(".repeat(5000)), "recursion"),
        (&"-- long\n".repeat(200_000), "limit of 1 MB"),
    ] {
        assert!(refusal(script).contains(expected), "{}", refusal(script));
    }
}

#[test]
fn a_slip_suggests_the_right_word() {
    assert_fault("me:mvoe_to(1, 2)", "did you mean \"move_to\"?");
    assert_fault("me:moveTo(1, 2)", "did you mean \"move_to\"?");
    assert_fault("print(me.enrgy)", "did you mean \"energy\"?");
    assert_fault("me.move_to(1, 2)", "write a colon");
    assert_fault("me:energy()", "write a dot");
    assert_fault("me:nearest('walkr')", "did you mean \"walker\"?");
    assert_fault("me:visible('threats')", "did you mean \"threat\"?");
    assert_fault("me.trails:node()", "did you mean \"nodes\"?");
    assert_fault("print(math.sqr(2))", "did you mean \"sqrt\"?");
    assert_fault("pritn(1)", "did you mean \"print\"?");
    assert_fault("me.speed = 3", "me.memory");
    assert_fault("me:breed({})", "breed_with");
    assert_fault("me:visible('any', 2, print)", "in that order");
    assert_fault("me:steer(1.5)", "needs x and y, or a point, not one number");
}

#[test]
fn a_missing_param_is_named() {
    let mut wary = lone();
    wary["species"]["walker"]["params"] = json!({ "wary": 70 });
    let world =
        after(1, start(&wary, &thinking("print((me.params.bold or me.params.wary) < me.params.warry)")).unwrap());
    assert!(world.faults()[0].ends_with(r#"no param "warry"; did you mean "wary"?"#), "{:?}", world.faults());
}

#[test]
fn a_slip_on_an_organism_suggests_the_right_field() {
    let mut pair = lone();
    pair["organisms"] = json!([{ "species": "walker", "at": [50, 100] }, { "species": "walker", "at": [90, 100] }]);
    let fault = |body| after(1, start(&pair, &thinking(body)).unwrap()).faults()[0].clone();
    assert!(fault("print(me:nearest().distanse)").contains("did you mean \"distance\"?"));
    assert!(fault("me.memory.friend = me:nearest()").contains("keep its id"));
}

#[test]
fn a_bad_argument_says_what_was_wanted() {
    assert_fault("me:move_to(0 / 0, 1)", "move_to needs finite numbers, not NaN");
    assert_fault("me:steer({ x = 1, y = math.huge })", "steer needs finite numbers, not inf");
    assert_fault("me:at_speed(1 / 0)", "finite");
    assert_fault("me:move_to(me.goal)", "needs x and y, or a point, not nil");
    assert_fault("me:eat(me:nearest('food'))", "eat needs an organism in sight, not nil");
    assert_fault("me:signal(300)", "from 0 to 255, not 300");
    assert_fault("me:follow_trails('den')", "unknown trail node \"den\"");
    assert_fault("me:breed_with({ f = print })", "the child's memory.f is a function");
    assert_fault("me.memory = 1", "needs a table");
    assert_fault("math.random(0)", "no whole number");
    assert_fault("for _ in pairs(nil) do end", "only a table can be looped over, not nil");
    assert_fault("error({ code = 4 })", "error was called with {code = 4}");
    assert_fault("error(setmetatable({}, { __tostring = function() return 'a sore foot' end }))", "with a sore foot");
    assert_fault("error(setmetatable({}, { __tostring = function() while true do end end }))", "not text");
}

#[test]
fn a_fault_names_the_line_inside_a_helper() {
    let fault = fault_of("local function half(of)\n\treturn of.size / 2\nend\nreturn function(me) half(nil) end");
    assert_eq!(fault, "mind.luau:2: attempt to index nil with 'size'");
}

#[test]
fn a_fault_names_the_line_that_is_at_fault() {
    let top = "local state, depth, letters = nil, 0, ('abc'):gmatch('.')
        state = 'idle'
        local function need(it) if not it then error('it is needed', 2) end end
        local function check(it) need(it) end";
    for (body, expected) in [
        ("if me.tick < 0 then state = 'flee' end\nstate = 'hunt' -- here\nme:defend()", "`state`, declared"),
        ("depth += 1\ndepth -= 1\nfor turn = 1, 500 do\nif turn == 321 then depth = 1 end -- here\nend", "`depth`"),
        ("me:defend()\nletters() -- here\nme:defend()", "an iterator made"),
        ("me:defend()\nneed(me.goal) -- here\nme:defend()", "it is needed"),
        ("me.memory.a = 1\nme.memory.b = string.rep('x', 70000) -- here\nme.memory.c = 1", "over its limit"),
        ("for at = 1, 5000 do\nlocal twice = 2 * at\nme.memory[at] = twice -- here\nend", "over its limit"),
        ("local list = {}\nme.memory.list = list\nlist[1] = 0 / 0 -- here\nme.memory.n = 1", "list[1] is NaN"),
        ("me.memory.f = print\nme.memory.f = nil\nme.memory.g = print -- here", "memory.g is a function"),
        ("coroutine.wrap(function()\nme.memory.f = print -- here\nend)()\nme:defend()", "memory.f is a function"),
        ("local _, problem = pcall(function()\nerror('first') -- here\nend)\nerror(problem)", ": first"),
        ("coroutine.wrap(function()\nlocal size = me.goal.x -- here\nend)()", "attempt to index nil"),
        ("me:defend()\nlocal text = string.rep('x', 1e9) -- here\nme:defend()", "working memory"),
    ] {
        let script = format!("{top}\n{}", thinking(body));
        let line = 1 + script.lines().position(|line| line.ends_with("-- here")).unwrap();
        let fault = fault_of(&script);
        assert!(fault.starts_with(&format!("mind.luau:{line}: ")) && fault.contains(expected), "{body} gave {fault}");
    }
    assert!(refusal(&format!("{top}\nneed(nil)")).contains("mind.luau:5:1: it is needed"));
    assert_eq!(fault_of(&format!("{top}\n{}", thinking("check(nil)"))), "mind.luau:4: it is needed");
}

#[test]
fn a_turn_that_is_played_again_to_find_its_line_prints_once() {
    let folder = tempfile::tempdir().unwrap();
    let body = "print('before')\nme.memory.call = print\nme:defend()\nprint('after')";
    std::fs::write(folder.path().join("mind.luau"), thinking(body)).unwrap();
    std::fs::write(folder.path().join("world.json"), lone().to_string()).unwrap();
    let done = terrarium(folder.path()).args(["run", "world.json", "--ticks", "1", "--print"]).assert().success();
    let stderr = String::from_utf8_lossy(&done.get_output().stderr);
    assert_eq!([": before", ": after", "mind.luau:3:"].map(|words| stderr.matches(words).count()), [1; 3], "{stderr}");
}

#[test]
fn a_fault_costs_one_animal_one_turn() {
    let mut pair = lone();
    pair["organisms"] = json!([{ "species": "walker", "at": [50, 50] }, { "species": "walker", "at": [50, 150] }]);
    let body = "me:steer(1, 0) me.memory[me.outcome] = true assert(me.y > 100 or me.tick ~= 3)";
    let simulation = after(10, start(&pair, &thinking(body)).unwrap());
    let mut walked: Vec<(f64, bool)> =
        simulation.organisms().map(|walker| (walker.position().x, walker.memory().flag("faulted"))).collect();
    walked.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert_eq!(walked, [(68.0, true), (70.0, false)]);
}

#[test]
fn the_command_line_reports_a_fault_once_and_shows_every_printed_line() {
    let folder = tempfile::tempdir().unwrap();
    let body = "for line = 1, 50 do print(line, { 'a', at = { me.x } }) end\nerror(`tick {me.tick}`)";
    std::fs::write(folder.path().join("mind.luau"), thinking(body)).unwrap();
    std::fs::write(folder.path().join("world.json"), lone().to_string()).unwrap();
    let done = terrarium(folder.path()).args(["run", "world.json", "--ticks", "3", "--print"]).assert().success();
    let stderr = String::from_utf8_lossy(&done.get_output().stderr);
    assert_eq!(stderr.matches("mind.luau:3: tick").count(), 1, "{stderr}");
    assert_eq!(stderr.matches("walker 1: ").count(), 3 * 50, "{stderr}");
    assert!(stderr.contains("walker 1: 4 {a, at = {50}}"), "{stderr}");
}

//! Ordinary Luau runs.

use super::*;

/// Each is the body of a function, and asserts its own results.
const IDIOMS: &[&str] = &[
    "local Animal = {} Animal.__index = Animal
    function Animal.new(name) return setmetatable({ name = name }, Animal) end
    function Animal:speak() return `{self.name} speaks` end
    local Dog = setmetatable({}, { __index = Animal }) Dog.__index = Dog
    function Dog:speak() return Animal.speak(self) .. '!' end
    assert(setmetatable(Animal.new('Rex'), Dog):speak() == 'Rex speaks!')",
    "local Sum = { __add = function(a, b) return a.n + b.n end, __eq = function() return true end,
        __len = function() return 7 end, __call = function(_, n) return n end, __concat = function() return 'c' end }
    local a, b = setmetatable({ n = 1 }, Sum), setmetatable({ n = 2 }, Sum)
    assert(a + b == 3 and a == b and #a == 7 and a(4) == 4 and a .. b == 'c')",
    "local bag = setmetatable({ items = { b = 2, a = 1 } }, { __iter = function(self) return next, self.items end })
    local keys = '' for key in bag do keys ..= key end assert(keys == 'ab')",
    "local function up_to(most) return function(_, at) return if at < most then at + 1 else nil end, nil, 0 end
    local sum = 0 for at in up_to(4) do if at == 2 then continue end sum += at end assert(sum == 8)",
    "local function kin() return coroutine.wrap(function()
        for key in { b = 1, a = 1 } do coroutine.yield(key .. me.id .. tostring(#me:visible('kin'))) end
    end) end
    local all = '' for word in kin() do all ..= word end assert(all == 'a10b10')",
    "local task = coroutine.create(function(a) local ok, b = pcall(coroutine.yield, a + 1) error({ b = b }) end)
    assert(select(2, coroutine.resume(task, 1)) == 2 and select(2, coroutine.resume(task, 5)).b == 5)
    assert(coroutine.status(task) == 'dead')",
    "local ok, problem = pcall(error, { code = 4 }) assert(not ok and problem.code == 4)
    assert(select(2, pcall(error, 'bare', 0)) == 'bare')
    local _, trace = xpcall(function() error('deep') end, debug.traceback) assert(trace:find('deep'))
    assert(debug.info(1, 'l') == 5)",
    "assert(utf8.len('né☃') == 3 and utf8.char(9731) == '☃' and utf8.offset('né☃', 3) == 4)
    local sum = 0 for _, code in utf8.codes('aé') do sum += code end assert(sum == 97 + utf8.codepoint('é'))",
    "local bytes = buffer.create(16) buffer.writef64(bytes, 0, 0.1) buffer.writestring(bytes, 8, 'ab')
    buffer.fill(bytes, 10, 99, 1) assert(buffer.readf64(bytes, 0) == 0.1 and buffer.readstring(bytes, 8, 3) == 'abc')",
    "assert(('%5.1f|%-3s|%q|%x'):format(1.25, 'a', 'b', 255) == '  1.2|a  |\"b\"|ff')
    assert(('a b'):gsub('%w', { a = 1 }) == '1 b' and select(2, ('k=v'):match('(.)=(.)')) == 'v')
    assert(string.unpack('<i2', string.pack('<i2', -3)) == -3 and ('a,b'):split()[2] == 'b')",
    "local list = table.move({ 3, 1, 2 }, 1, 3, 1, {}) table.sort(list, function(a, b) return a > b end)
    assert(table.concat(table.freeze(table.clone(list))) == '321' and table.pack(nil, nil).n == 2)
    assert(table.maxn({ [9] = 1, a = 1 }) == 9 and table.foreachi(list, function(_, it) return it end) == 3)
    assert(table.foreach({ z = 1, b = 1, m = 1 }, function(key) return key end) == 'b')",
    "assert(_G.math == math and rawget(_G, 'missing') == nil and _VERSION == 'Luau')
    local proxy = newproxy(true) getmetatable(proxy).__index = { size = 2 } assert(proxy.size == 2)",
    "assert(7 // 2 == 3 and bit32.band(6, 3) == 2 and math.clamp(5, 0, 1) == 1 and math.round(0.5) == 1)
    assert(vector.magnitude(vector.create(3, 4, 0)) == 5 and tonumber('ff', 16) == 255)",
];

#[test]
fn the_language_and_its_libraries_work_in_a_turn() {
    for body in IDIOMS {
        assert_eq!(after(2, start(&lone(), &thinking(body)).unwrap()).faults(), [""; 0], "{body}");
    }
}

#[test]
fn buffers_and_coroutines_give_one_history() {
    let script = "local TURNS = buffer.fromstring('terrarium')
        return function(me)
            local bytes = buffer.create(1)
            local draw = coroutine.wrap(function() while true do coroutine.yield(math.random(0, 8)) end end)
            buffer.copy(bytes, 0, TURNS, draw(), 1)
            me:steer(math.cos(buffer.readu8(bytes, 0)), math.sin(draw()))
        end";
    assert_eq!(one_history(&herd(), script, 4).faults(), [""; 0]);
}

#[test]
fn a_class_or_an_instance_can_be_the_script() {
    let class = "local Class = { mark = 7 }\nClass.__index = Class\n";
    for rest in [
        "function Class.think(me) me.memory.mark = Class.mark end return Class",
        "function Class.think(this, it) it.memory.mark = this.mark end return Class",
        "local function f() end function Class:other() end Class.think = function(a, b) b.memory.mark = a.mark end return Class",
        "function Class:think(me) me.memory.mark = self.mark end return Class",
        "function Class.think(self, me) me.memory.mark = self.own end return setmetatable({ own = 7 }, Class)",
        "function Class:think(me) me.memory.mark = self.mark end return { think = function(me) Class:think(me) end }",
    ] {
        let simulation = after(1, start(&lone(), &format!("{class}{rest}")).unwrap());
        assert_eq!(memory(&simulation).number("mark"), Some(7.0), "{rest}: {:?}", simulation.faults());
    }
}

#[test]
fn a_method_is_a_value() {
    let body = "assert(me.move_to == me.move_to and #me.trails.nodes(me.trails) == 0)
        assert(not pcall(me.steer, me, 'north') and pcall(me.move_to, me, 60, 100))
        me['at_speed'](me, 1)";
    assert_eq!(walker(&run(&lone(), body, 3)).position().x, 53.0);
}

#[test]
fn print_works_at_file_level_and_shows_any_tables_fields() {
    let folder = tempfile::tempdir().unwrap();
    let body = "print(setmetatable({ legs = 4 }, { __index = error, __metatable = false }))
        print(setmetatable({ legs = 4 }, { __tostring = function() return 'a dog' end }), { 1, [me] = 2 })
        print(table.create(21, 0))";
    std::fs::write(folder.path().join("mind.luau"), format!("print('loaded') {}", thinking(body))).unwrap();
    std::fs::write(folder.path().join("world.json"), lone().to_string()).unwrap();
    let done = terrarium(folder.path()).args(["run", "world.json", "--ticks", "1", "--print"]).assert().success();
    let stderr = String::from_utf8_lossy(&done.get_output().stderr);
    for line in [": {legs = 4}", ": a dog {1, ...}", &format!(": {{{}...}}", "0, ".repeat(20))] {
        assert!(stderr.contains(line), "{stderr}");
    }
    assert_eq!(stderr.matches("mind.luau: loaded").count(), 1, "{stderr}");
}

#[test]
fn printed_lines_come_in_the_order_of_ids_and_say_what_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let body = "print(string.rep('é', 1001)) for line = 1, if me.id == 7 then 600 else 0 do print(line) end";
    std::fs::write(folder.path().join("mind.luau"), thinking(body)).unwrap();
    std::fs::write(folder.path().join("world.json"), herd().to_string()).unwrap();
    let done = terrarium(folder.path()).args(["run", "world.json", "--ticks", "1", "--print"]).assert().success();
    let stderr = String::from_utf8_lossy(&done.get_output().stderr);
    let long = stderr.lines().filter(|line| line.ends_with(&format!(": {}…", "é".repeat(1000))));
    let ids: Vec<u64> = long.map(|line| line.split([' ', ':']).nth(3).unwrap().parse().unwrap()).collect();
    assert!(ids.len() > 256 && ids.iter().copied().eq(1..=ids.len() as u64), "{ids:?}");
    assert!(stderr.contains("walker 7: 499\ntick 1, walker 7: … and 101 more, past the limit"), "{stderr}");
}

// One scenario and seed give one history, in a browser and out of it.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { fragment, isWebKit, native, nativeRun, pen, scratch, setUp, writeWorld } from "./harness.mjs";

const folder = new URL("../../scenarios/", import.meta.url);

test("every built-in scenario gives the native digest", async (context) => {
  const { server, visit } = await setUp(context);
  const names = fs.readdirSync(folder).flatMap((name) => name.match(/^(.*)\.json$/)?.[1] ?? []);
  assert(names.length > 20);
  // WebKit takes several seconds to compile the program for each.
  for (const name of names.filter((_, at) => !isWebKit || at % 4 === 1)) {
    const ticks = name === "steppe" ? 20 : 400;
    const tab = await visit(`index.html?scenario=${name}&seed=7&until=${ticks}`, { width: 480, height: 320 });
    assert.deepEqual(await tab.paused(), nativeRun(name, "--seed", 7, "--ticks", ticks), name);
    await tab.page.close();
  }
  assert.deepEqual(server.asked.filter((path) => !/^\/class\/7b\/(index\.html|terrarium-\w+\.wasm)/.test(path)), []);
});

test("Luau's arithmetic, text and errors are the native program's", async (context) => {
  const world = pen(`
    local function deep(level: number): number return 1 + deep(level + 1) end
    local function nested(): string return (string.gsub("a", "a", nested)) end
    return function(me: Me)
      local x, y = math.random() * 100, math.random() * 8 - 4
      local list = { x, y, x % y, x // y, x ^ y, 1.1 ^ 77.7, math.noise(x, y), math.fmod(x, y), math.ldexp(x, 3) }
      table.sort(list)
      me.memory.numbers = list
      me.memory.text = string.format("%.17g %5.2f %e %d %x %s", x, y, x, x, 2 ^ 40, y) .. tonumber("0.1e" .. me.tick)
      me.memory.casts = { bit32.band(x * 1e12, 0xffff), bit32.bor(-x), #string.rep("a", y), string.byte("abc", 1e30) }
      me.memory.caught = select(2, pcall(error, { x }))[1] + #select(2, pcall(function() return me.nonsense end))
      local mishap = me.tick % 10
      if mishap == 1 then error("on purpose") end
      if mishap == 2 then while true do end end
      if mishap == 3 then deep(0) end
      if mishap == 4 then nested() end
      if mishap == 5 then local _ = table.create(3e7, 0) end
      if mishap == 6 then coroutine.wrap(error)("inside") end
    end`);
  const { visit } = await setUp(context);
  const [file] = writeWorld("sums", world);
  assert.equal(JSON.parse(native("run", file, "--ticks", 100, "--json")).species.mouse.faults, 5 * 60);
  assert.deepEqual(await (await visit(`?until=100${fragment(...world)}`)).paused(), nativeRun(file, "--ticks", 100));
});

test("a script's error is caught while WebKit still interprets the program", async (context) => {
  const thresholds = ["JSC_thresholdForBBQOptimizeAfterWarmUp", "JSC_thresholdForBBQOptimizeSoon"];
  for (const name of thresholds) process.env[name] = "100000000";
  const { visit } = await setUp(context);
  for (const name of thresholds) delete process.env[name];
  const world = pen("return function(me) me.memory.failed = not pcall(error) end");
  const tab = await visit(`?until=1${fragment(...world)}`, { width: 480, height: 320 });
  assert.equal((await tab.paused()).tick, "1");
});

test("a save passes both ways", async (context) => {
  const { visit } = await setUp(context);
  const tab = await visit("?scenario=epidemic&until=50");
  await tab.paused();
  await tab.drawn();
  await tab.press("Control+s", "Enter");
  assert.deepEqual(nativeRun(await tab.downloaded("epidemic.save"), "--ticks", 30), nativeRun("epidemic", "--ticks", 80));

  native("run", "ants", "--ticks", 1000, "--save", "ants.save");
  await tab.pick(`${scratch}/ants.save`);
  await tab.playing();
  await tab.press(" ");
  const standing = await tab.paused();
  assert(Number(standing.tick) >= 1000);
  assert.deepEqual(standing, nativeRun("ants", "--ticks", standing.tick));
});

// Editing, files, and work that outlasts the page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import { fragment, isChromium, nativeRun, pen, scratch, setUp, write, writeWorld } from "./harness.mjs";

const IDLE = "return function(me) end";
const EAST = "return function(me) me:steer(point(1, 0)) end -- é";

async function rewriteScript(tab, text) {
  await tab.press("s", "Control+a");
  await tab.type(text);
}

test("a script is edited and applied, and a reload keeps it and what was typed since", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await rewriteScript(tab, EAST);
  await tab.press("Control+Enter", "Escape", ".", ".");
  const [east] = writeWorld("east", pen(EAST));
  assert.deepEqual(await tab.paused(({ tick }) => tick === "2"), nativeRun(east, "--ticks", 2));

  await rewriteScript(tab, "half a thought");
  await tab.keeps("half a thought");
  await tab.page.reload();
  await tab.drawn();
  await tab.press("Control+End");
  await tab.type(", finished");
  await tab.keeps("half a thought, finished");
  await tab.press("Escape", " ");
  const standing = await tab.paused();
  assert.deepEqual(standing, nativeRun(east, "--ticks", standing.tick));
});

test("the editor copies to and pastes from the system's clipboard", async (context) => {
  const { visit } = await setUp(context, { pages: { "/other": "<!doctype html><meta charset=utf-8><textarea></textarea>" } });
  const tab = await (await visit(`?until=0${fragment(...pen(EAST))}`)).drawn();
  await tab.press("s", "Control+a", "Control+c");
  const other = await visit("../../other");
  await other.page.click("textarea");
  await other.press("Control+v");
  assert.equal(await other.page.$eval("textarea", (field) => field.value), EAST);
  await other.type(" 兎");
  await other.press("Control+a", "Control+c");
  await tab.page.bringToFront();
  await tab.press("Control+a", "Control+v");
  await tab.keeps(`"${EAST} 兎"`);
});

test("a scenario opens with its scripts, and saves as a zip that opens here and natively", async (context) => {
  const { visit } = await setUp(context);
  const [scenario, files] = pen('local way = require("./way") return function(me) me:steer(way) end');
  const paths = writeWorld("given", [scenario, { ...files, "way.luau": "return point(0, 1)" }]);
  const tab = await (await visit("?until=0")).drawn();
  const opens = async (...given) => {
    await tab.pick(...given);
    await tab.playing();
    await tab.press(" ");
    const standing = await tab.paused();
    assert.deepEqual(standing, nativeRun(paths[0], "--ticks", standing.tick));
  };
  await opens(...paths.toReversed());
  await tab.press("Control+e", "Enter");
  const zip = await tab.downloaded("pen.zip");
  execFileSync("python3", ["-m", "zipfile", "-e", zip, `${scratch}/unzipped`]);
  assert.deepEqual(nativeRun("unzipped/pen.json", "--ticks", 9), nativeRun(paths[0], "--ticks", 9));
  await opens(zip);
});

test("a zip is named after the scenario, whatever the ending of that", async (context) => {
  const { visit } = await setUp(context);
  const [scenario, files] = pen(IDLE);
  scenario.species.vole = { kind: "herbivore", count: 1, behaviour: "vole.luau" };
  const tab = await (await visit(`?until=0${fragment(scenario, { ...files, "vole.luau": EAST })}`)).drawn();
  await tab.press("Control+e");
  await tab.type("mine.txt");
  await tab.press("Enter");
  execFileSync("python3", ["-m", "zipfile", "-e", await tab.downloaded("mine.zip"), `${scratch}/mine`]);
  assert.deepEqual(fs.readdirSync(`${scratch}/mine`).sort(), ["mine.txt", "mouse.luau", "vole.luau"]);
});

test("a zip opens when it is picked after another file, which replaces its namesake", async (context) => {
  const { visit } = await setUp(context);
  const [file, script] = writeWorld("newer", pen(EAST));
  execFileSync("python3", ["-m", "zipfile", "-c", `${scratch}/older.zip`, ...writeWorld("older", pen(IDLE))]);
  const tab = await (await visit("?until=0")).drawn();
  await tab.pick(script, `${scratch}/older.zip`);
  await tab.playing();
  await tab.press(" ");
  const standing = await tab.paused();
  assert.deepEqual(standing, nativeRun(file, "--ticks", standing.tick));
});

test("a folder that is dropped opens", { skip: !isChromium }, async (context) => {
  const { visit } = await setUp(context);
  const [scenario] = pen("");
  scenario.species.mouse.behaviour = "minds/mouse.luau";
  const [file] = write({ "drop/scenario.json": scenario, "drop/other.json": {}, "drop/minds/mouse.luau": EAST });
  write({ "drop/backup.zip": "left packed, so never read" });
  const tab = await (await visit("?until=0")).drawn();
  const [session, data] = [await tab.page.createCDPSession(), { items: [], files: [`${scratch}/drop`], dragOperationsMask: 1 }];
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
  await tab.playing();
  await tab.press(" ");
  const standing = await tab.paused();
  assert.deepEqual(standing, nativeRun(file, "--ticks", standing.tick));
});

test("a screenshot and a film come as downloads", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(EAST))}`)).drawn();
  await tab.press("p", "Control+g", "Enter");
  const [picture, film] = [await tab.downloaded("pen-0.png"), await tab.downloaded("pen.gif")].map((it) => fs.readFileSync(it));
  assert.deepEqual([picture.readUInt32BE(16), picture.length > 50_000], [1100, true]);
  assert.deepEqual([film.toString("latin1", 0, 6), film.at(-1)], ["GIF89a", 0x3b]);
});

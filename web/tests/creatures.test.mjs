// Creatures: by link and by file, and in the collection.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";
import zlib from "node:zlib";

import { Tab, eventually, launch, nativeRun, setUp } from "./harness.mjs";

const FIXTURE = new URL("../../tests/fixtures/v1.creature.json", import.meta.url).pathname;
const NEWT = JSON.parse(fs.readFileSync(FIXTURE, "utf8"));
// As in src/viewer/theme.rs.
const BUTTON = [48, 58, 53];
const FOCUS = [255, 214, 92];
const MARKUP = `</script><img src=x onerror="alert(1)">`;

const link = (creature) => `#creature=${zlib.deflateSync(JSON.stringify(creature)).toString("base64url")}`;

/** The names in the collection. */
const kept = (tab) =>
  tab.page.evaluate(async () => {
    if (!(await indexedDB.databases()).some(({ name }) => name === "terrarium-creatures")) return [];
    const database = await resultOf(indexedDB.open("terrarium-creatures"));
    const all = await resultOf(database.transaction("creatures").objectStore("creatures").getAll());
    database.close();
    return all.map(({ text }) => JSON.parse(text).name);
  });

const keptSoon = (tab) => eventually("a kept creature", () => kept(tab).then((names) => names.length > 0 && names));

/** The last button but one of the card that asks where to release. */
async function anywhere(tab) {
  await tab.settle();
  return (await tab.shapes(BUTTON)).filter(({ top, right }) => top > 60 && top < 200 && right < 700).at(-2);
}

test("a creature's link opens in a fresh profile, where choosing to release it keeps it, and its name stays text", async (context) => {
  const { visit } = await setUp(context);
  const sender = await (await visit(`?until=0${link({ ...NEWT, name: MARKUP })}`)).drawn();
  await sender.press("Tab", "Tab", "Tab", "Enter");
  await sender.shown("creature-link");
  assert.equal(await sender.text("send-heading"), `Send ${MARKUP}`);
  assert.deepEqual(await kept(sender), []);

  const friend = await launch();
  context.after(() => friend.close());
  const address = await sender.page.$eval("#creature-link", (field) => field.value);
  const tab = await (await Tab.open(friend, address.replace("#", "?until=0#"))).drawn();
  await tab.press("Enter");
  assert.deepEqual(await keptSoon(tab), [MARKUP]);
});

test("a kept creature is there at the next visit, and is released as on the command line", async (context) => {
  const { visit } = await setUp(context);
  const first = await (await visit(`?until=0${link(NEWT)}`)).drawn();
  await first.press("Enter");
  assert.deepEqual(await keptSoon(first), ["newt"]);

  const tab = await (await visit("?scenario=island&until=0")).drawn();
  const before = await tab.paused();
  await tab.press("q");
  await eventually("the creature's tile to take the focus", async () => (await tab.shapes(FOCUS)).length > 0);
  await tab.press("Enter", "Enter");
  await tab.click(...(await eventually("the button that releases it anywhere", () => anywhere(tab))).middle);
  const after = await tab.paused(({ digest }) => digest !== before.digest);
  assert.deepEqual(after, nativeRun("island", "--release", `${FIXTURE}=10`, "--ticks", 0));
});

test("a creature that is damaged or reaches outside itself leaves the world and the collection as they were", async (context) => {
  const { visit } = await setUp(context);
  const reaching = { ...NEWT, files: { ...NEWT.files, "gait.luau": "return require('../grazer')" } };
  for (const address of [link(NEWT).slice(0, -9), link(reaching)]) {
    const tab = await (await visit(`?until=3${address}`)).drawn();
    await tab.press("Enter");
    assert.deepEqual([await tab.paused(), await kept(tab)], [nativeRun("meadow", "--ticks", 3), []]);
  }
});

// Work that outlasts the page, and the list that it is found in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import test from "node:test";

import { eventually, fragment, isChromium, nativeRun, pen, scratch, setUp } from "./harness.mjs";

const IDLE = "return function(me) end";
const EAST = "return function(me) me:steer(point(1, 0)) end";
/** As in src/viewer/theme.rs. */
const [CARD, BUTTON] = [[28, 35, 32, 240], [48, 58, 53]];

async function rewriteScript(tab, text) {
  await tab.press("s", "Control+a");
  await tab.type(text);
  await tab.keeps(text);
}

const listed = (tab) => tab.page.evaluate(async () => ((await workStore.list()) ?? [{}]).map(({ status, holder }) => `${status} ${holder}`));
const lists = (tab, ...wanted) => eventually(`a list of ${wanted}`, async () => String(await listed(tab)) === String(wanted));

async function openList(tab) {
  await tab.press("Control+k");
  await listed(tab);
  await tab.settle();
}

/** The three buttons of the card that offers work back, from the left. */
function offer(tab) {
  const holds = (card, { middle: [x, y] }) => x > card.left && x < card.right && y > card.top && y < card.bottom;
  return eventually("the offer", async () => {
    await tab.settle();
    const [cards, buttons] = [await tab.shapes(CARD), await tab.shapes(BUTTON)];
    return cards.map((card) => buttons.filter((button) => holds(card, button))).find((inside) => inside.length === 3);
  });
}

/** Puts work in the store as the first release with a page did. */
function store(tab, place, work) {
  return tab.page.evaluate(async (stored) => {
    const database = await resultOf(indexedDB.open("terrarium"));
    await resultOf(database.transaction("work", "readwrite").objectStore("work").put(stored));
    database.close();
  }, { place, work, isUnsaved: true, time: Date.now() });
}

test("work that is left is offered however the user comes back, and a link replaces none", async (context) => {
  const { visit } = await setUp(context);
  const link = `?until=0${fragment(...pen(IDLE))}`;
  let tab = await (await visit(link)).drawn();
  await rewriteScript(tab, "-- mine");
  for (const [nth, address] of [link, "?scenario=meadow&until=0", ""].entries()) {
    const next = await visit("../../blank");
    await tab.page.close();
    tab = await (await visit(address)).drawn();
    await next.page.close();
    await tab.click(...(await offer(tab))[0].middle);
    await lists(tab, "unsaved this");
    await tab.press("Control+End");
    await tab.type(String(nth));
    await tab.keeps(`-- mine${"012".slice(0, nth + 1)}`);
  }
  // In the same tab, as when a link is pasted into the address bar.
  await tab.reloadedBy((hash) => void (location.hash = hash), fragment(...pen(EAST)));
  await rewriteScript(await tab.drawn(), "-- theirs");
  await lists(tab, "unsaved this", "unsaved nobody");
});

test("saved work stays in the list, from which it can be downloaded and thrown away", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await rewriteScript(tab, EAST);
  await tab.press("Control+e", "Enter");
  fs.renameSync(await tab.downloaded("pen.zip"), `${scratch}/first.zip`);
  await lists(tab, "saved nobody");
  await tab.press("Escape");
  await rewriteScript(tab, "-- given up");
  await lists(tab, "unsaved this", "saved nobody");

  await tab.press("Escape", "g", "Enter", "Shift+Tab", "Enter");
  await lists(tab, "saved nobody");
  assert.match(await tab.page.evaluate(() => location.search + location.hash), /^\?scenario=[a-z-]+$/);
  await openList(tab);
  await tab.press("Tab", "Enter");
  await tab.type("again");
  await tab.press("Enter");
  assert.deepEqual(nativeRun(await tab.downloaded("again.zip"), "--ticks", 9), nativeRun("first.zip", "--ticks", 9));
  await openList(tab);
  await tab.press("Tab", "Tab", "Enter", "Shift+Tab", "Enter");
  await lists(tab);
});

test("a draft with a mistake is left out of a link, which says so, and out of a save, and is kept", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await rewriteScript(tab, "return +");
  await tab.press("Control+e", "Enter");
  execFileSync("python3", ["-m", "zipfile", "-e", await tab.downloaded("pen.zip"), `${scratch}/drafted`]);
  assert.equal(fs.readFileSync(`${scratch}/drafted/mouse.luau`, "utf8"), IDLE);
  await tab.press("Escape");
  await tab.link();
  assert.match(await tab.text("share-note"), /mouse.luau have a mistake, so they are left out/);
  await lists(tab, "unsaved this", "saved nobody");
  await tab.keeps("return +");
});

test("a reload opens work whose setup fails, and leaves work that cannot be read in the list", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit("?until=0")).drawn();
  const first = JSON.parse(fs.readFileSync(new URL("../../tests/fixtures/v1-unsaved.json", import.meta.url)));
  first.scenario.script = "world.luau";
  first.files["world.luau"] = "return { setup = function(world) world:sapwn() end }";
  first.drafts = {};
  const reloadWith = async (work) => {
    await store(tab, await tab.page.evaluate(() => history.state.place), work);
    await tab.reloadedBy(() => location.reload());
    await tab.drawn();
  };
  await reloadWith(JSON.stringify(first));
  assert.equal((await tab.paused()).tick, "0");
  await tab.press("Control+a");
  await tab.type("return { step = function() end }");
  await tab.press("Control+Enter");
  await tab.playing();

  await reloadWith(JSON.stringify({ ...first, terrarium_recovery: 99 }));
  await lists(tab, "unsaved nobody");
});

test("when the site's data is cleared, the page says so and keeps its work again", { skip: !isChromium }, async (context) => {
  const { visit, server } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await tab.page.evaluate(() => void (navigator.storage.persist = async () => (window.hasAskedToPersist = true)));
  await rewriteScript(tab, "-- mine");
  assert(await tab.page.evaluate(() => window.hasAskedToPersist));
  const session = await tab.page.createCDPSession();
  await session.send("Storage.clearDataForOrigin", { origin: new URL(server.address).origin, storageTypes: "all" });
  await tab.shown("notice");
  // A write that is under way may fail first.
  assert.match(await tab.text("notice-text"), /has cleared this site's kept work|cannot keep your work/);
  await lists(tab, "unsaved this");
});

// Links, the single file and the embedded frame, from friends and from strangers.

import assert from "node:assert/strict";
import crypto from "node:crypto";
import test from "node:test";
import { pathToFileURL } from "node:url";
import zlib from "node:zlib";

import { Tab, eventually, fragment, launch, nativeRun, pen, setUp, writeWorld } from "./harness.mjs";

const MARKUP = `</script></title><img src=x onerror="alert(1)">`;

test("a link opens in a fresh profile, with its scripts and its seed", async (context) => {
  const { server, visit } = await setUp(context);
  const link = await (await (await visit("?scenario=ants&seed=12")).drawn()).link();
  assert(link.startsWith(`${server.address}#world=`));
  const friend = await launch();
  context.after(() => friend.close());
  const tab = await Tab.open(friend, link.replace("#", "?until=60#"));
  assert.deepEqual(await tab.paused(), nativeRun("ants", "--seed", 12, "--ticks", 60));
});

test("a world too large for a link comes as one file, which runs with the server stopped and keeps text as text", async (context) => {
  const { server, browser, visit } = await setUp(context);
  const noise = crypto.createHash("shake256", { outputLength: 20_000 }).digest("base64");
  const world = pen(`-- ${MARKUP} ${noise}\nreturn function(me) me:steer(point(1, 1)) end`, { name: MARKUP, description: MARKUP });
  const tab = await (await visit(fragment(...world))).drawn();
  assert.equal(await tab.link(), "");
  assert.deepEqual([await tab.isShown("too-long"), await tab.text("share-heading")], [true, `Share ${MARKUP}`]);
  await tab.page.click("#download-page");
  const file = await tab.downloaded("script-title-img-src-x-onerror-alert-1.html");
  server.stop();

  const offline = await Tab.open(browser, `${pathToFileURL(file)}?until=20`);
  assert.deepEqual(await offline.paused(), nativeRun(writeWorld("offline", world)[0], "--ticks", 20));
  assert.equal(await offline.page.title(), MARKUP);
  for (const { page } of [tab, offline]) assert.equal(await page.$$eval("img, script", (all) => all.length), 5);
  await offline.drawn();
  await offline.link();
  assert.match(await offline.page.evaluate(() => SITE), /^http:\/\/127\.0\.0\.1:\d+\/class\/7b\/$/);
});

test("a bad link or address gets a message that names the cause", async (context) => {
  const { visit } = await setUp(context);
  const cases = [
    [fragment(...pen("return print")).slice(0, -9), /damaged, or was cut short/],
    [`#world=${zlib.deflateSync(Buffer.alloc(100 << 20, " ")).toString("base64url")}`, /more than the limit of 16 MB/],
    [fragment({ [MARKUP]: 1 }), /<\/script><\/title><img/],
    [fragment(...pen("return +")), /mouse\.luau:1/],
    [fragment(...pen(`return ${"(".repeat(5000)}`)), /mouse\.luau:1/],
    [fragment(...pen(`type T = ${"{".repeat(5000)}`)), /mouse\.luau:1/],
    [fragment(pen("")[0]), /mouse\.luau" is not among/],
    [fragment({ species: { clover: { kind: "plant", count: 9e6 } } }), /limit of 500000 organisms in a browser/],
    ["?scenario=medow", /meadow/],
    ["?until=soon", /until must be a whole number/],
    ["?seed=x", /seed/],
  ];
  for (const [address, cause] of cases) {
    const tab = await visit(address);
    assert.match(await tab.failure(), new RegExp(`^This world cannot be opened: .*${cause.source}`, "s"));
    assert.equal(await tab.page.$$eval("img", (all) => all.length), 1);
    await tab.page.close();
  }
});

test("an embedded world plays, cannot be edited, and keeps nothing", async (context) => {
  const pages = {};
  const { visit } = await setUp(context, { pages });
  const teacher = await (await visit("?scenario=moths")).drawn();
  await teacher.link();
  pages["/lesson"] = `<!doctype html>${await teacher.text("embed")}`;
  const lesson = await visit("../../lesson");
  await eventually("the first picture", () => lesson.page.evaluate(() => frames[0].document.getElementById("cover")?.hidden));
  await lesson.press("x");
  await lesson.click(30, 300);
  await lesson.press(" ", "w");
  await lesson.click(300, 300);
  const { tick, digest } = await eventually("a pause", () => lesson.page.evaluate(() => frames[0].document.body.dataset.tick && { ...frames[0].document.body.dataset }));
  assert.deepEqual({ tick, digest }, nativeRun("moths", "--ticks", tick));
  assert.deepEqual(await teacher.kept(), []);
});

test("the copied frame fits a phone, and a damaged one does not lead to the editor", async (context) => {
  const pages = {};
  const { visit } = await setUp(context, { pages });
  const teacher = await (await visit("?scenario=moths&until=0")).drawn();
  await teacher.link();
  const damaged = (await teacher.text("embed")).replace(/(#world=[\w-]{40})[\w-]+/, "$1");
  pages["/lesson"] = `<!doctype html><div style="width: 344px">${damaged}</div>`;
  const { page } = await visit("../../lesson");
  assert.equal(await page.$eval("iframe", (frame) => frame.offsetWidth), 344);
  await eventually("the cause", () => page.evaluate(() => /damaged/.test(frames[0].document.getElementById("cause")?.textContent)));
  assert.deepEqual(await page.evaluate(() => [...frames[0].document.querySelectorAll("a, button")].filter((way) => way.checkVisibility())), []);
});

// Touch screens, display scales, browsers that lack something, and failures of the browser or the program.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { Tab, eventually, fragment, isChromium, nativeRun, pen, setUp } from "./harness.mjs";

const TABLET = { width: 1024, height: 768, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

test("fingers tap, pinch and pan", async (context) => {
  const { visit } = await setUp(context);
  const empty = { world: { width: 3000, height: 3000 }, species: { mouse: { kind: "herbivore" } } };
  const tab = await (await visit(`?until=0${fragment(empty)}`, TABLET)).drawn();
  // Where a tap drops a rock shows what is under the finger.
  const under = async (x, y) => {
    await tab.press("w");
    await tab.tap([x, y]);
    await tab.keeps('"obstacles":[{');
    const [rock] = JSON.parse((await tab.kept())[0]).scenario.obstacles;
    await tab.press("Control+z", "v");
    await eventually("the rock to go", async () => (await tab.kept()).length === 0);
    return rock.x + rock.width / 2;
  };
  const near = (found, wanted) => assert(Math.abs(found - wanted) < 12, `${found} is not near ${wanted}`);

  const [left, middle] = [await under(250, 400), await under(350, 400)];
  await tab.touch([[300, 400], [400, 400]], [[275, 400], [425, 400]], [[250, 400], [450, 400]]);
  near(await under(350, 400), middle);
  near(await under(150, 400), left);
  await tab.touch([[150, 400]], [[250, 400]], [[450, 400]]);
  near(await under(450, 400), left);
});

test("it draws in the screen's own pixels", { skip: !isChromium }, async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen("return print"))}`, { width: 800, height: 600, deviceScaleFactor: 1.5 })).drawn();
  await tab.press("p");
  const picture = fs.readFileSync(await tab.downloaded("pen-0.png"));
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1200, 900]);
});

test("a browser without WebGL, or without exceptions in WebAssembly, is told so", { skip: !isChromium }, async (context) => {
  const { server, browser, visit } = await setUp(context, { switches: ["--disable-gpu", "--disable-software-rasterizer"] });
  assert.match(await (await visit()).failure(), /^Terrarium needs WebGL/);
  const old = await Tab.open(browser);
  await old.page.evaluateOnNewDocument(() => delete WebAssembly.Exception);
  await old.page.goto(server.address);
  assert.match(await old.failure(), /^Terrarium needs exceptions in WebAssembly: .*Safari has it from version 16\.4/);
});

test("a WebGL context that is lost is replaced, and the run goes on", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit("?scenario=ants&until=30")).drawn();
  await tab.paused();
  await tab.settle();
  const [before, after] = await tab.page.evaluate(async () => {
    // A canvas can be read only just after it is drawn. New frames are held back, so both pictures are of one.
    const [canvas, { show }, tell] = [() => document.querySelector("canvas"), renderer, sendToProgram];
    const held = [];
    renderer.show = (frame) => held.push(frame);
    sendToProgram = () => {};
    renderer.sendScreenshot();
    sendToProgram = tell;
    const before = canvas().toDataURL();
    canvas().getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
    const after = await new Promise((done) => new MutationObserver(() => done(canvas().toDataURL())).observe(part("window"), { childList: true }));
    renderer.show = show;
    held.forEach((frame) => renderer.show(frame));
    return [before, after];
  });
  assert(before.length > 100_000, "the picture is blank");
  assert(before === after, "the picture has changed");
  await tab.press(".");
  assert.deepEqual(await tab.paused(({ tick }) => tick === "31"), nativeRun("ants", "--ticks", 31));
});

test("a panic stops the page with its own message", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit("?until=0")).drawn();
  await tab.page.evaluate(() => sendToProgram({ kind: "nonsense" }));
  assert.match(await tab.failure(), /^Terrarium has stopped: The cause was: the page is built with the program/);
});

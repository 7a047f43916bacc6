// Touch screens, display scales, and browsers that lack something.

import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { Tab, eventually, fragment, isFirefox, pen, setUp } from "./harness.mjs";

const TABLET = { width: 1024, height: 768, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

test("fingers tap, pinch and pan", { skip: isFirefox }, async (context) => {
  const { visit } = await setUp(context);
  const empty = { world: { width: 3000, height: 3000 }, species: { mouse: { kind: "herbivore" } } };
  const tab = await (await visit(`?until=0${fragment(empty)}`, TABLET)).drawn();
  const session = await tab.page.createCDPSession();
  const touch = async (...moments) => {
    for (const [at, places] of [...moments, []].entries()) {
      const type = places.length === 0 ? "touchEnd" : at === 0 ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
      await tab.settle();
    }
  };
  // Where a tap drops a rock shows what is under the finger.
  const under = async (x, y) => {
    await tab.press("w");
    await touch([[x, y]]);
    await tab.keeps('"obstacles":[{');
    const [rock] = JSON.parse((await tab.kept())[0]).scenario.obstacles;
    await tab.press("Control+z", "v");
    await eventually("the rock to go", async () => (await tab.kept()).length === 0);
    return rock.x + rock.width / 2;
  };
  const near = (found, wanted) => assert(Math.abs(found - wanted) < 12, `${found} is not near ${wanted}`);

  const [left, middle] = [await under(250, 400), await under(350, 400)];
  await touch([[300, 400], [400, 400]], [[275, 400], [425, 400]], [[250, 400], [450, 400]]);
  near(await under(350, 400), middle);
  near(await under(150, 400), left);
  await touch([[150, 400]], [[250, 400]], [[450, 400]]);
  near(await under(450, 400), left);
});

test("it draws in the screen's own pixels", { skip: isFirefox }, async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen("return print"))}`, { width: 800, height: 600, deviceScaleFactor: 1.5 })).drawn();
  await tab.press("p");
  const picture = fs.readFileSync(await tab.downloaded("pen-0.png"));
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [1200, 900]);
});

test("a browser without WebGL, or without exceptions in WebAssembly, is told so", { skip: isFirefox }, async (context) => {
  const { server, browser, visit } = await setUp(context, { switches: ["--disable-gpu", "--disable-software-rasterizer"] });
  assert.match(await (await visit()).failure(), /^Terrarium needs WebGL/);
  const old = await Tab.open(browser);
  await old.page.evaluateOnNewDocument(() => delete WebAssembly.Exception);
  await old.page.goto(server.address);
  assert.match(await old.failure(), /^Terrarium needs exceptions in WebAssembly/);
});

// A touch screen that is 360 points wide.

import assert from "node:assert/strict";
import test from "node:test";

import { eventually, fragment, pen, setUp } from "./harness.mjs";

const PHONE = { width: 360, height: 640, hasTouch: true, isMobile: true };
/** As in src/viewer/theme.rs. */
const [PANEL, CARD, WELL, BUTTON] = [[30, 37, 34], [28, 35, 32, 240], [21, 27, 25], [48, 58, 53]];
const CURSOR = [192, 222, 255];
const IDLE = "return function(me) end";
const PACE = { params: { pace: 0 }, controls: [{ path: "params.pace", min: 0, max: 10, step: 5 }] };

const rail = async (tab) => (await tab.shapes(BUTTON)).find(({ width, height }) => width > 90 && height > 3 && height < 10);
const isInside = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;
const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
const area = (boxes) => boxes.reduce((sum, { width, height }) => sum + width * height, 0);

/** Waits for at least `count` cards, all over the world and clear of each other, that hide at most this `share` of it. */
async function cardsFit(tab, what, count, share) {
  const cards = await eventually(`${count} cards for ${what}`, async () => {
    await tab.settle();
    const cards = await tab.shapes(CARD);
    return cards.length >= count && cards;
  });
  const [above, below] = (await tab.shapes(PANEL)).filter(({ width }) => width > 350).sort((a, b) => a.top - b.top);
  const world = { left: 0, right: PHONE.width, top: above.bottom, bottom: below.top };
  const found = `${what}: ${JSON.stringify({ world, cards })}`;
  assert(cards.every((card) => isInside(card, world)), `a card is off the world, for ${found}`);
  assert(cards.every((a) => cards.every((b) => a === b || !overlap(a, b))), `cards overlap, for ${found}`);
  assert(area(cards) <= share * PHONE.width * (world.bottom - world.top), `cards hide too much, for ${found}`);
  return cards;
}

test("every card stays on the screen, and the usual ones leave most of the world in view", async (context) => {
  const { visit } = await setUp(context);
  const open = async (rest) => {
    const tab = await (await visit(rest, PHONE)).drawn();
    await tab.paused();
    return tab;
  };
  for (const [name, count] of [["meadow", 1], ["ants", 2], ["savanna", 1], ["evolution", 1]]) {
    const tab = await open(`?scenario=${name}&until=5`);
    await cardsFit(tab, name, count, 0.34);
    await tab.page.close();
  }

  const long = (word, at) => `${word}_with_a_very_long_name_${at}`;
  const many = (count, word, value) => Object.fromEntries(Array.from({ length: count }, (_, at) => [long(word, at), value]));
  const [scenario, files] = pen(`return function(me) error("${"a long excuse ".repeat(20)}") end`, { script: "world.luau", fields: many(4, "field", {}) });
  Object.assign(scenario.species, many(9, "plant", { kind: "plant", count: 1 }));
  const worlds = { "the ending": "world:stop()", "a failed tick": `error("${"no good ".repeat(30)}")` };
  for (const [what, step] of Object.entries(worlds)) {
    const tab = await open(`?until=5${fragment(scenario, { ...files, "world.luau": `return { step = function(world) ${step} end }` })}`);
    await cardsFit(tab, what, 3, 1);
    await tab.press("+", "+", "+", "w");
    await cardsFit(tab, `${what} and the minimap`, 4, 1);
    await tab.page.close();
  }

  const tab = await open(`?until=0${fragment(...pen(IDLE))}`);
  for (const tool of "dweuaxy") {
    await tab.press(tool);
    await cardsFit(tab, `the hint for ${tool}`, 2, 0.34);
  }
  await tab.press("Control+g", "Enter");
  await cardsFit(tab, "a recording", 3, 0.5);
});

test("every dialog stays on the screen", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`, PHONE)).drawn();
  const panels = (await tab.shapes(PANEL)).length;
  for (const key of ["?", "Control+b", "Control+s", "Control+e", "Control+g", "Control+k", "q", "Control+u", "g"]) {
    await tab.press(key);
    // A dialog has its colour once it has faded in.
    const shapes = await eventually(`the dialog of ${key}`, async () => {
      await tab.settle();
      const shapes = await tab.shapes(PANEL);
      return shapes.length > panels && shapes;
    });
    assert(shapes.every((it) => isInside(it, { left: 0, top: 0, right: 360, bottom: 640 })), `${key}: ${JSON.stringify(shapes.at(-1))}`);
    await tab.press("Escape");
  }
});

test("the buttons that step through the corner rule hold still under the finger", async (context) => {
  const { visit } = await setUp(context);
  const [scenario, files] = pen("return function(me) me:move_to(point(280, 100)) end", { obstacles: [{ x: 120, y: 60, width: 40, height: 80 }] });
  Object.assign(scenario, { organisms: [{ species: "mouse", at: [30, 100] }] }).species.mouse.count = 0;
  const tab = await (await visit(`?until=2${fragment(scenario, files)}`, PHONE)).drawn();
  await tab.paused();
  await tab.press("n");
  const look = async () => {
    const card = (await cardsFit(tab, "a caption", 2, 0.6)).sort((a, b) => a.top - b.top).at(-1);
    return { card, buttons: (await tab.shapes(BUTTON)).filter((button) => isInside(button, card)) };
  };
  const first = await eventually("the invitation", () => look().then((seen) => seen.buttons.length === 2 && seen));
  for (const button of [1, 1, 1, 1, 0]) {
    await tab.tap(first.buttons[button].middle);
    const { card, buttons } = await look();
    assert(card.height > first.card.height, "there are no words");
    assert.deepEqual(buttons, first.buttons);
  }
});

test("a finger steps back and on, and moves a slider by its rail", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=5${fragment(...pen(IDLE, PACE))}`, PHONE)).drawn();
  await tab.paused();
  await tab.settle();
  const [, , back, on] = (await tab.shapes(BUTTON)).filter(({ top }) => top > 595);
  await tab.tap(back.middle);
  await tab.paused(({ tick }) => tick === "4");
  await tab.tap(on.middle);
  await tab.paused(({ tick }) => tick === "5");

  await tab.tap((await rail(tab)).middle);
  await tab.keeps('"pace":5');
});

test("a swipe scrolls from a slider, a chart or the editor, and changes nothing", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(`${"-- a line\n".repeat(80)}${IDLE}`, PACE))}`, PHONE)).drawn();
  const standing = await tab.paused();
  await tab.settle();
  const scrolls = async (what, [x, y], by, look) => {
    const before = (await look()).top;
    await tab.touch([[x, y]], [[x, y + by]], [[x, y + by + Math.sign(by)]]);
    await eventually(`a swipe on ${what}`, async () => Math.abs((await look()).top - before - by) < 4);
  };
  const chart = async () => (await tab.shapes(WELL)).find(({ height }) => height > 40);
  await scrolls("a slider", (await rail(tab)).middle, -30, chart);
  await scrolls("a chart", (await chart()).middle, -30, chart);

  await tab.press("s", "Control+Home", "ArrowDown", "ArrowDown", "ArrowDown");
  const cursor = async () => (await tab.shapes(CURSOR)).find(({ width, height }) => width < 4 && height > 8);
  await scrolls("the editor", [200, 400], -20, cursor);
  assert.deepEqual(await tab.paused(), standing);
});

test("the editor stays above a keyboard that lies over the page", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`, PHONE)).drawn();
  const editor = async () => (await tab.shapes(WELL)).find(({ width, height }) => width > 280 && height > 100);
  await tab.press("s");
  await tab.tap((await editor()).middle);
  assert.equal(await tab.page.$eval("#keyboard", (field) => field.inputMode), "text");
  await tab.page.evaluate(() => {
    Object.defineProperty(visualViewport, "height", { value: 330 });
    visualViewport.dispatchEvent(new Event("resize"));
  });
  await eventually("the editor to move up", async () => (await editor())?.bottom <= 330);
  await tab.type(" -- in view");
  await tab.keeps("-- in view");
});

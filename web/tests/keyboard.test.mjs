// Whatever is typed reaches the window, and is kept.

import assert from "node:assert/strict";
import test from "node:test";

import { eventually, fragment, isWebKit, pen, setUp } from "./harness.mjs";

const IDLE = "return function(me) end";

test("keys work after a click on anything in Share", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  const parts = ["#link", "#copy-link", "#embed", "#copy-embed", "#share p", "#share-heading"];
  for (const [at, selector] of parts.entries()) {
    await tab.link();
    await tab.page.click(selector);
    await (at % 2 ? tab.page.click("#share form button") : tab.press("Escape"));
    await eventually("the keyboard", () => tab.page.evaluate(() => document.activeElement.id === "keyboard"));
    await tab.type(".");
    await tab.paused(({ tick }) => tick === `${at + 1}`);
  }
  await tab.press("s");
  await tab.type("-- after sharing");
  await tab.keeps("-- after sharing");
});

test("an Enter that ends a composition does nothing more", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await tab.press("s", "Control+a");
  // In Safari's order.
  await tab.page.$eval("#keyboard", (field) => {
    field.value = "-- 兎";
    field.dispatchEvent(new CompositionEvent("compositionend", { data: field.value }));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter", keyCode: 229 }));
  });
  await tab.type("!");
  await tab.keeps("-- 兎!");
});

test("Open and Copy are allowed, or else offer a button that is", async (context) => {
  const { visit } = await setUp(context);
  const tab = await (await visit(`?until=0${fragment(...pen(IDLE))}`)).drawn();
  await tab.press("s", "Control+a");
  await tab.page.evaluate(() => {
    const [picker, showPicker, execCommand] = [part("picker"), part("picker").showPicker, document.execCommand];
    Object.assign(window, { allowed: [], isRefusing: false });
    picker.showPicker = () => allowed.push((showPicker.call(isRefusing ? null : picker), "o"));
    document.execCommand = (name) => !isRefusing && execCommand.call(document, name) && allowed.push("c");
  });
  const wasAllowed = (key) => tab.page.evaluate((key) => allowed.splice(0).includes(key), key);
  for (const key of "co") {
    // On a busy machine, the browser's leave can run out before the window has answered.
    await eventually(`Control+${key}`, () => tab.press(`Control+${key}`).then(() => wasAllowed(key)));
    await tab.page.evaluate(() => void (isRefusing = true));
    await tab.press(`Control+${key}`);
    await tab.page.evaluate(() => void (isRefusing = false));
    await tab.page.click("#consent");
    assert.deepEqual([await wasAllowed(key), await tab.isShown("notice")], [true, false]);
  }
});

test("a runaway script can be stopped and mended, and what was typed meanwhile is kept", async (context) => {
  const { visit } = await setUp(context);
  const [scenario, files] = pen("return function(me) while true do end end", { rules: { script_budget: 10_000_000 } });
  Object.assign(scenario, { world: { width: 3000, height: 3000 } }).species.mouse.count = 5000;
  const tab = await (await visit(fragment(scenario, files))).drawn();
  await tab.shown("busy");
  await tab.strike("s", "Control+a");
  await tab.page.keyboard.type("return function(me)");
  await (isWebKit ? tab.strike("Control+.") : tab.page.click("#stop"));
  await tab.shown("again");
  await tab.reloadedBy(() => document.getElementById("again").click());
  await tab.drawn();
  await tab.press("Control+End");
  await tab.type(" end");
  await tab.keeps(`"${IDLE}"`);
  await tab.press("Control+Enter", "Escape", ".");
  await tab.paused(({ tick }) => tick === "1");
});

// A built site on a local server, real browsers to visit it, and the native program to compare it with.
//
// SITE is the site's folder, TERRARIUM the native program, and BROWSER `chromium`, `firefox-esr` or
// `WebKitWebDriver`, or a path to one of them.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import zlib from "node:zlib";

import puppeteer from "puppeteer-core";

import { launchWebKit } from "./webkit.mjs";

export { sleep };

const { SITE, TERRARIUM, BROWSER = "chromium" } = process.env;
if (!SITE || !TERRARIUM) throw new Error("set SITE to a folder that web/build wrote, and TERRARIUM to the native program");

const isFirefox = /firefox/i.test(BROWSER);
export const isWebKit = /webkit/i.test(BROWSER);
export const isChromium = !isFirefox && !isWebKit;
export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "terrarium-web-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** The bytes that a visitor downloads from a server that compresses. */
export function gzippedSize() {
  const sizes = fs.readdirSync(SITE).map((name) => zlib.gzipSync(fs.readFileSync(path.join(SITE, name))).length);
  return sizes.reduce((a, b) => a + b);
}

export const native = (...words) => execFileSync(path.resolve(TERRARIUM), words.map(String), { cwd: scratch, encoding: "utf8", stdio: "pipe" });

export function nativeRun(...words) {
  const { tick, digest } = JSON.parse(native("run", ...words, "--json"));
  return { tick: String(tick), digest };
}

/** Writes these under the scratch folder, and gives their paths. */
export function write(files) {
  return Object.entries(files).map(([name, content]) => {
    const place = path.join(scratch, name);
    fs.mkdirSync(path.dirname(place), { recursive: true });
    fs.writeFileSync(place, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return place;
  });
}

/** The fragment of a link, made as docs/web.md says. */
export function fragment(scenario, files = {}) {
  return `#world=${zlib.deflateSync(JSON.stringify({ terrarium_link: 1, scenario, files })).toString("base64url")}`;
}

/** Under a sub-path, and with no headers at all. `pages` are served beside it. */
export async function serve(pages = {}) {
  const asked = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const file = path.join(SITE, pathname.replace("/class/7b/", "") || "index.html");
    asked.push(request.url);
    if (pathname in pages) response.end(pages[pathname]);
    else if (pathname.startsWith("/class/7b/") && fs.existsSync(file)) fs.createReadStream(file).pipe(response);
    else response.writeHead(404).end();
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/class/7b/`, asked, stop };
}

/** A browser with a new profile. */
export async function launch(switches = []) {
  const downloads = fs.mkdtempSync(path.join(scratch, "downloads-"));
  const places = process.env.PATH.split(path.delimiter).map((folder) => path.resolve(folder, BROWSER));
  const executablePath = places.find(fs.existsSync);
  if (!executablePath) throw new Error(`${BROWSER} is not on the PATH; install it, or set BROWSER`);
  if (isWebKit) return Object.assign(await launchWebKit(executablePath, downloads), { downloads });
  const firefox = {
    browser: "firefox",
    // Firefox has no WebGL without a display.
    headless: false,
    extraPrefsFirefox: { "browser.download.dir": downloads, "browser.download.folderList": 2, "browser.download.alwaysOpenPanel": false, "webgl.force-enabled": true },
  };
  const chromium = {
    downloadBehavior: { policy: "allow", downloadPath: downloads },
    args: ["--enable-unsafe-swiftshader", "--disable-quic", "--disable-component-update", ...switches],
  };
  if (process.getuid?.() === 0) chromium.args.push("--no-sandbox");
  const browser = await puppeteer.launch({ executablePath, ...(isFirefox ? firefox : chromium) });
  return Object.assign(browser, { downloads });
}

export async function eventually(what, look) {
  for (const end = Date.now() + 240_000; Date.now() < end; await sleep(isWebKit ? 250 : 50)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** A server and a browser for one test. `visit` opens what follows the site's address in a new tab. */
export async function setUp(test, { pages, switches } = {}) {
  const [server, browser] = await Promise.all([serve(pages), launch(switches)]);
  test.after(() => Promise.all([browser.close(), server.stop()]));
  return { server, browser, visit: (rest = "", viewport) => Tab.open(browser, server.address + rest, viewport) };
}

/** A few mice that run `script`, as a scenario and its files. */
export function pen(script, more = {}) {
  const species = { mouse: { kind: "herbivore", count: 5, behaviour: "mouse.luau" } };
  return [{ name: "Pen", world: { width: 300, height: 200 }, species, ...more }, { "mouse.luau": script }];
}

export function writeWorld(folder, [scenario, files]) {
  const all = Object.entries({ "pen.json": scenario, ...files });
  return write(Object.fromEntries(all.map(([name, content]) => [`${folder}/${name}`, content])));
}

/** Runs in the page. The shapes of one colour in the last frame, where they would be if nothing cut them off. */
function shapesOf([red, green, blue, alpha = 255]) {
  const [{ calls, payload }, shapes] = [renderer.frame, []];
  const view = new DataView(payload.buffer);
  const wanted = new DataView(Uint8Array.of(red, green, blue, alpha).buffer).getUint32(0);
  for (const { vertices, indices, scale } of calls) {
    let last = [];
    for (let at = indices[0]; at < indices[1]; at += 12) {
      const corners = [0, 4, 8].map((offset) => vertices[0] + VERTEX_SIZE * view.getUint32(at + offset, true));
      if (!corners.every((corner) => view.getUint32(corner + 16) === wanted)) continue;
      if (!corners.some((corner) => last.includes(corner))) shapes.push([]);
      const place = (corner) => [0, 4].map((offset) => (view.getFloat32(corner + offset, true) * scale) / devicePixelRatio);
      shapes.at(-1).push(...(last = corners).map(place));
    }
  }
  return shapes.map((places) => {
    const ends = (axis) => [Math.min, Math.max].map((end) => Math.round(end(...places.map((place) => place[axis]))));
    const [[left, right], [top, bottom]] = [ends(0), ends(1)];
    return { left, top, right, bottom, width: right - left, height: bottom - top, middle: [(left + right) / 2, (top + bottom) / 2] };
  });
}

/** Runs in the page, for browsers whose drivers have no fingers. */
function sendFingers(type, places) {
  part("window").setPointerCapture = () => {};
  places.forEach(([clientX, clientY], pointerId) =>
    part("window").dispatchEvent(new PointerEvent(type, { pointerType: "touch", pointerId, clientX, clientY })));
}

/** One tab, as a user drives it. */
export class Tab {
  static async open(browser, address, viewport = { width: 1100, height: 700 }) {
    const tab = Object.assign(new Tab(), { browser, page: await browser.newPage(), opensPaused: /until=0\b/.test(address) });
    await tab.page.setViewport(viewport);
    if (address) await tab.page.goto(address);
    return tab;
  }

  isShown(id) {
    const look = () => this.page.evaluate((id) => document.getElementById(id).checkVisibility(), id);
    // WebKit's driver now and then loses an answer, and this question is safe to repeat.
    return look().catch((error) => (error.message.includes("Could not parse script result") ? look() : Promise.reject(error)));
  }

  shown = (id) => eventually(`#${id}`, () => this.isShown(id));
  text = (id) => this.page.$eval(`#${id}`, (part) => part.value ?? part.textContent);

  async #unlessFailed(what, look) {
    return eventually(what, async () => {
      if (await this.isShown("cause")) throw new Error(await this.text("cause"));
      return look();
    });
  }

  async drawn() {
    await this.#unlessFailed("the first picture", async () => !(await this.isShown("cover")));
    // The page hears of that pause a moment later, and until then would seem to be playing.
    if (this.opensPaused) await this.paused();
    this.opensPaused = false;
    return this;
  }

  /** Its tick and digest, once it is paused and they pass `test`. */
  paused(test = () => true) {
    return this.#unlessFailed("a pause", async () => {
      const { tick, digest } = await this.page.evaluate(() => ({ ...document.body.dataset }));
      return tick !== undefined && test({ tick, digest }) && { tick, digest };
    });
  }

  playing = () => eventually("play", () => this.page.evaluate(() => !document.body.dataset.tick));

  /** Runs `action` in the page, and waits for the page that takes its place. */
  async reloadedBy(action, argument) {
    const origin = () => this.page.evaluate(() => document.readyState === "complete" && performance.timeOrigin).catch(() => false);
    const before = await origin();
    await this.page.evaluate(action, argument);
    await eventually("a reload", async () => ![false, before].includes(await origin()));
  }

  async failure() {
    await this.shown("cause");
    return `${await this.text("heading")}: ${await this.text("cause")}`;
  }

  /** Waits for the window to take all the input so far, and for a few rounds of answers from its session. */
  async settle() {
    await this.page.evaluate(async () => {
      // A lesson's page has the window in a frame, and another page has none.
      const page = document.querySelector("iframe")?.contentWindow ?? window;
      const isRunning = () => page.sendToWorker && page.document.getElementById("cause").hidden;
      for (let round = 0; isRunning() && round < 4; round++) {
        const { port1, port2 } = new MessageChannel();
        page.sendToWorker({ kind: "flush" }, [port2]);
        await new Promise((done) => (port1.onmessage = done));
      }
    });
  }

  /** Each is a key, or keys joined by `+`. */
  async press(...chords) {
    for (const chord of chords) await this.strike(chord).then(() => this.settle());
  }

  /** The same, without waiting for the window. */
  async strike(...chords) {
    for (const keys of chords.map((chord) => chord.split(/\+(?=.)/))) {
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  async type(text) {
    await this.page.keyboard.type(text);
    await this.settle();
  }

  async click(x, y) {
    await this.page.mouse.click(x, y);
    await this.settle();
  }

  /** Each moment has the place of every finger. They lift after the last. */
  async touch(...moments) {
    const session = isChromium && (await this.page.createCDPSession());
    const send = async (type, pointerType, places) => {
      const touchPoints = type === "touchEnd" ? [] : places.map(([x, y], id) => ({ x, y, id }));
      await (session ? session.send("Input.dispatchTouchEvent", { type, touchPoints }) : this.page.evaluate(sendFingers, pointerType, places));
      await this.settle();
    };
    await send("touchStart", "pointerdown", moments[0]);
    for (const places of moments.slice(1)) await send("touchMove", "pointermove", places);
    await send("touchEnd", "pointerup", moments.at(-1));
  }

  tap = (place) => this.touch([place]);

  /** The window is one canvas, so its parts are found by their colours. */
  shapes = (colour) => this.page.evaluate(shapesOf, colour);

  async pick(...paths) {
    await (await this.page.$("#picker")).uploadFile(...paths);
  }

  async downloaded(name) {
    const file = path.join(this.browser.downloads, name);
    await eventually(name, async () => {
      await this.page.saveDownloads?.();
      return fs.existsSync(file) && fs.statSync(file).size > 0 && !fs.existsSync(`${file}.part`);
    });
    return file;
  }

  /** All that the browser keeps, as the program wrote it. */
  kept() {
    return this.page.evaluate(async () => {
      const database = await resultOf(indexedDB.open("terrarium"));
      return (await resultOf(database.transaction("work").objectStore("work").getAll())).map(({ work }) => work);
    });
  }

  keeps = (text) => eventually(`${text} to be kept`, async () => (await this.kept()).some((work) => work.includes(text)));

  async link() {
    await this.press("h");
    await this.shown("share");
    return this.text("link");
  }
}

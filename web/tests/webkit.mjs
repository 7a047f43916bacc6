// WebKitGTK through WebDriver, behind the part of Puppeteer's interface that the tests use. It needs a display.

import { spawn } from "node:child_process";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const KEYS = {
  Backspace: "\uE003", Tab: "\uE004", Enter: "\uE006", "\n": "\uE006", Shift: "\uE008", Control: "\uE009", Escape: "\uE00C",
  End: "\uE010", Home: "\uE011", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015",
};

async function freePort() {
  const server = net.createServer();
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address();
  await new Promise((closed) => server.close(closed));
  return port;
}

export async function launchWebKit(executable, downloads) {
  const port = await freePort();
  const env = {
    ...process.env,
    // With no graphics card, the other way of showing a page takes half the time.
    WEBKIT_DISABLE_DMABUF_RENDERER: "1",
    // Compiling in the background can overwrite a running function's variables: see "WebKit on Linux" in docs/web.md.
    JSC_useConcurrentJIT: "0",
  };
  const driver = spawn(executable, [`--port=${port}`], { stdio: "ignore", env });
  const ask = async (method, route, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${route}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${route}: ${value.error}: ${value.message}`);
    return value;
  };
  while (driver.exitCode === null && !(await ask("GET", "/status").catch(() => false))) await sleep(50);
  const capabilities = { alwaysMatch: { timeouts: { script: 240_000 } } };
  const { sessionId } = await ask("POST", "/session", { capabilities }).catch((cause) => (driver.kill(), Promise.reject(cause)));
  const send = (method, route, body) => ask(method, `/session/${sessionId}${route}`, body);

  // WebDriver has one current window, so commands for several must take turns.
  const first = await send("GET", "/window");
  let [current, last] = [first, Promise.resolve()];
  const inWindow = (handle) => (method, route, body) =>
    (last = last.catch(() => {}).then(async () => {
      if (current !== handle) await send("POST", "/window", { handle: (current = handle) });
      return send(method, route, body);
    }));
  return {
    async newPage() {
      const { handle } = await inWindow(first)("POST", "/window/new", { type: "window" });
      return new Page(inWindow(handle), downloads);
    },
    close: () => send("DELETE", "").finally(() => driver.kill()),
  };
}

/** WebKitGTK's browser asks where to put each download, in a dialog that WebDriver cannot answer. */
function catchDownloads() {
  window.caught ??= [];
  HTMLAnchorElement.prototype.click = function () {
    window.caught.push([this.download, this.href]);
  };
}

class Page {
  constructor(send, downloads) {
    Object.assign(this, { send, downloads });
    const act = (type, actions) => send("POST", "/actions", { actions: [{ type, id: type, actions }] });
    const key = (type, name) => ({ type, value: KEYS[name] ?? name });
    this.keyboard = {
      down: (name) => act("key", [key("keyDown", name)]),
      up: (name) => act("key", [key("keyUp", name)]),
      type: (text) => act("key", [...text].flatMap((letter) => [key("keyDown", letter), key("keyUp", letter)])),
    };
    const move = (x, y) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 });
    const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
    this.mouse = { click: (x, y) => act("pointer", [move(x, y), down, up]) };
  }

  async goto(url) {
    await this.send("POST", "/url", { url });
    // The browser's toolbar keeps its window wider than a phone.
    const narrow = (width) => innerWidth > width && void (document.body.style.cssText = `width: ${width}px; contain: layout`);
    await this.evaluate(narrow, this.width);
  }

  reload = () => this.send("POST", "/refresh", {});
  close = () => this.send("DELETE", "/window");
  bringToFront = () => this.title();
  title = () => this.send("GET", "/title");
  click = (selector) => this.#onElement(selector, "click", {});
  $ = (selector) => ({ uploadFile: (...paths) => this.#onElement(selector, "value", { text: paths.join("\n") }) });
  $eval = (selector, look) => this.evaluate(`(selector) => (${look})(document.querySelector(selector))`, selector);
  $$eval = (selector, look) => this.evaluate(`(selector) => (${look})([...document.querySelectorAll(selector)])`, selector);

  async #onElement(selector, command, body) {
    const [id] = Object.values(await this.send("POST", "/element", { using: "css selector", value: selector }));
    await this.send("POST", `/element/${id}/${command}`, body);
  }

  async evaluate(action, ...values) {
    const script = `(${catchDownloads})();
      const [values, done] = arguments;
      (async () => ({ value: await (${action})(...values) }))().catch((error) => ({ error: String(error) })).then(JSON.stringify).then(done);`;
    const { value, error } = JSON.parse(await this.send("POST", "/execute/async", { script, args: [values] }));
    if (error) throw new Error(error);
    return value;
  }

  async setViewport({ width, height }) {
    this.width = width;
    const [across, down] = await this.evaluate(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.send("POST", "/window/rect", { width: width + across, height: height + down });
  }

  /** Writes out what the page has offered as downloads. */
  async saveDownloads() {
    const read = async ([name, address]) => [name, new Uint8Array(await (await fetch(address)).arrayBuffer()).toBase64()];
    for (const [name, bytes] of await this.evaluate(`() => Promise.all(window.caught.splice(0).map(${read}))`)) {
      fs.writeFileSync(path.join(this.downloads, name), bytes, "base64");
    }
  }
}

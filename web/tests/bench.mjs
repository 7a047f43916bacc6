// The site's size, the time to its first picture, and its speed beside the native program's on one thread.

import fs from "node:fs";

import { Tab, fragment, gzippedSize, launch, native, serve, write } from "./harness.mjs";

const RUNS = 3;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** That of benches/peers: about 10,000 animals. */
function ecology(behaviours = []) {
  const side = Math.sqrt(10_000 * 6300);
  const species = {
    clover: { kind: "plant", count: 25_000 },
    rabbit: { kind: "herbivore", count: 6000, start_energy: 0.6, behaviour: behaviours[0] },
    fox: { kind: "carnivore", count: 900, behaviour: behaviours[1] },
  };
  return { world: { width: side, height: side }, rocks: { count: 400 }, species };
}

/** In a new profile, so that nothing is cached: seconds to the first picture, and to a pause if there is one. */
async function visit(address) {
  const browser = await launch();
  const tab = await Tab.open(browser);
  const started = performance.now();
  await tab.page.goto(address);
  await tab.drawn();
  const drawn = (performance.now() - started) / 1000;
  if (address.includes("until")) await tab.paused();
  const paused = (performance.now() - started) / 1000;
  await browser.close();
  return { drawn, paused };
}

async function speed(server, label, scenario, files, ticks) {
  const [file] = write({ "ecology.json": scenario, ...files });
  const ratios = [];
  for (let run = 0; run < RUNS; run++) {
    const timed = async (count) => {
      const started = performance.now();
      native("run", file, "--ticks", count, "--threads", 1, "--json");
      const here = (performance.now() - started) / 1000;
      return [here, (await visit(`${server.address}?until=${count}${fragment(scenario, files)}`)).paused];
    };
    const [[nativeStart, pageStart], [nativeWhole, pageWhole]] = [await timed(0), await timed(ticks)];
    ratios.push((nativeWhole - nativeStart) / (pageWhole - pageStart));
  }
  console.log(`${label}, over native on one thread: ${median(ratios).toFixed(2)} (${ratios.map((it) => it.toFixed(2)).join(", ")})`);
}

console.log(`The site, gzipped: ${(gzippedSize() / 1e6).toFixed(2)} MB`);

const server = await serve();
const firsts = [];
for (let run = 0; run < 5; run++) firsts.push((await visit(server.address)).drawn);
console.log(`The meadow's first picture: ${median(firsts).toFixed(2)} s (${firsts.map((it) => it.toFixed(2)).join(", ")})`);

const scripts = ["grazer.luau", "hunter.luau"];
const texts = scripts.map((name) => [name, fs.readFileSync(new URL(`../../scenarios/${name}`, import.meta.url), "utf8")]);
await speed(server, "The ecology", ecology(), {}, 500);
await speed(server, "The same in Luau", ecology(scripts), Object.fromEntries(texts), 200);
server.stop();

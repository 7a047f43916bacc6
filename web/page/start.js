// Reads the address, loads the program, and does what it asks of the page.

const NEWER_BROWSER = "A current Chrome, Edge or Firefox has it.";

/** @returns {Address} */
function readAddress() {
  const query = new URLSearchParams(location.search);
  return {
    world: new URLSearchParams(location.hash.slice(1)).get("world") ?? (part("world").textContent || null),
    scenario: query.get("scenario"),
    seed: query.get("seed"),
    until: query.get("until"),
    isEmbedded: query.has("embed"),
    isWary: history.state?.isWary === true,
  };
}

function whatIsMissing() {
  if (typeof WebAssembly === "undefined") return "WebAssembly";
  if (!("Exception" in WebAssembly)) return "exceptions in WebAssembly";
  return "transferControlToOffscreen" in part("window") ? null : "WebGL in a worker";
}

async function fetchModule() {
  const { address = "", site } = part("module").dataset;
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status} for ${address}`);
  /** @type {HTMLProgressElement} */
  const progress = part("progress");
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(bytes, next) {
      progress.value += bytes.length;
      next.enqueue(bytes);
    },
  });
  // Only a downloaded file names its site, and holds the module compressed.
  const bytes = site ? response.body.pipeThrough(new DecompressionStream("gzip")) : response.body;
  const whole = await new Response(bytes.pipeThrough(counter)).blob();
  progress.removeAttribute("value");
  return whole;
}

/** @returns {Size} */
function windowSize() {
  const [{ width, height }, scale] = [part("window").getBoundingClientRect(), devicePixelRatio];
  return { width: Math.max(Math.round(width * scale), 1), height: Math.max(Math.round(height * scale), 1), scale };
}

function followSize() {
  const resize = () => tellWorker({ kind: "resize", size: windowSize() });
  // Moving to another screen changes the scale alone.
  const followScale = () => {
    resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followScale, { once: true });
  };
  new ResizeObserver(resize).observe(part("window"));
  followScale();
}

/**
 * @param {FromWorker} letter
 * @param {Blob} module
 */
function hear(letter, module) {
  const standing = document.body.dataset;
  switch (letter.kind) {
    case "drawn":
      return void (part("cover").hidden = true);
    case "alive":
      return noteLife();
    case "noGraphics":
      return stopWorker("Terrarium needs WebGL", "It is missing or switched off here. Try turning on graphics acceleration in the browser's settings.");
    case "failed":
      return stopWorker("This world cannot be opened", letter.cause, ["meadow"]);
    case "crashed":
      return stopWorker("Terrarium has stopped", letter.cause, ["again", "meadow"]);
    case "paused":
      return void Object.assign(standing, { tick: letter.tick, digest: letter.digest });
    case "playing":
      return ["tick", "digest"].forEach((name) => delete standing[name]);
    case "typing":
      return setTyping(letter.isTyping);
    case "cursor":
      return void (part("window").style.cursor = letter.cursor);
    case "copy":
      return void (copyText(letter.text) || showNotice("The browser would not let this be copied."));
    case "fullScreen":
      return void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.());
    case "chooseFiles":
      return part("picker").click();
    case "download":
      return download(letter.name, letter.parcel);
    case "share":
      return showSharing(letter, module);
    case "keep":
      return shelf.keep({ work: new TextDecoder().decode(letter.parcel), isUnsaved: letter.isUnsaved });
    case "forget":
    case "takeOver":
    case "throwAway":
      return shelf[letter.kind]();
  }
}

async function start() {
  const [address, missing] = [readAddress(), whatIsMissing()];
  if (missing) return showFailure(`Terrarium needs ${missing}`, `This browser lacks that. ${NEWER_BROWSER}`);
  // Without storage all else works, and the shelf says so once there is something to lose.
  const kept = address.isEmbedded ? undefined : shelf.open().catch(() => undefined);
  const bytes = await fetchModule();
  const module = await WebAssembly.compile(await bytes.arrayBuffer());
  const { own, left } = (await kept) ?? {};
  // Whoever follows a link is not asked about other work.
  const isBare = !own && address.world === null && address.scenario === null;

  startWorker((letter) => hear(letter, bytes));
  const canvas = /** @type {HTMLCanvasElement} */ (part("window")).transferControlToOffscreen();
  Object.assign(address, { own, left: isBare ? left : undefined });
  tellWorker({ kind: "start", module, canvas, size: windowSize(), address }, [canvas]);
  followSize();
  listenForKeys(address.isEmbedded);
  listenForPointers(address.isEmbedded);
  if (!address.isEmbedded) return listenForFiles();
  const tellIfSeen = (/** @type {IntersectionObserverEntry[]} */ seen) =>
    seen.forEach(({ isIntersecting }) => tellWorker({ kind: "seen", isSeen: isIntersecting }));
  new IntersectionObserver(tellIfSeen).observe(part("window"));
}

part("stop").onclick = () => stopWorker("The world was stopped", "Its tick, or its setting up, did not end.", ["again", "meadow"]);
part("again").onclick = () => {
  history.replaceState({ ...history.state, isWary: true }, "");
  location.reload();
};
// Another link to this page differs only in its fragment, for which a browser does not load it again.
window.onhashchange = () => location.reload();
start().catch((cause) => showFailure("Terrarium could not be loaded", `${cause}. Reload the page to try again.`));

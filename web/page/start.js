// Reads the address, loads the program, and does what it asks of the page.

const NEWER_BROWSER = "Safari has it from version 16.4, as iOS and iPadOS do, and so has a current Chrome, Edge or Firefox.";
/** A module with nothing but a type for a function that takes a vector. */
const SIMD_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 1, 123, 0]);

/** @returns {Address} */
function readAddress() {
  const query = new URLSearchParams(location.search);
  return {
    world: new URLSearchParams(location.hash.slice(1)).get("world") ?? (part("world").textContent || null),
    creature: new URLSearchParams(location.hash.slice(1)).get("creature"),
    scenario: query.get("scenario"),
    seed: query.get("seed"),
    until: query.get("until"),
    isEmbedded: query.has("embed"),
    startsPaused: history.state?.isWary === true,
  };
}

function whatIsMissing() {
  if (typeof WebAssembly === "undefined") return "WebAssembly";
  if (!("Exception" in WebAssembly)) return "exceptions in WebAssembly";
  if (!WebAssembly.validate(SIMD_MODULE)) return "SIMD in WebAssembly";
  return typeof OffscreenCanvas === "undefined" ? "OffscreenCanvas" : null;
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
  return new Response(bytes.pipeThrough(counter)).blob();
}

/**
 * @param {FromWorker} message
 * @param {Blob} module
 */
function handleMessage(message, module) {
  const { dataset } = document.body;
  switch (message.kind) {
    case "frame":
      if (!renderer.frame) part("cover").hidden = true;
      return renderer.show(message);
    case "screenshot":
      return renderer.sendScreenshot();
    case "alive":
      return resetWatchdog();
    case "stopped":
      return onStopped();
    case "failed":
      return stopWorker("This world cannot be opened", message.cause, ["meadow"]);
    case "crashed":
      return stopWorker("Terrarium has stopped", message.cause, ["again", "meadow"]);
    case "paused":
      return void Object.assign(dataset, { tick: message.tick, digest: message.digest });
    case "playing":
      return ["tick", "digest"].forEach((name) => delete dataset[name]);
    case "typing":
      return setTyping(message.isTyping);
    case "cursor":
      return void (part("window").style.cursor = message.cursor);
    case "copy":
      return withConsent("Copy", () => copyText(message.text));
    case "fullScreen":
      return void (document.fullscreenElement ? document.exitFullscreen() : document.body.requestFullscreen?.());
    case "chooseFiles":
      return withConsent("Choose files", showPicker);
    case "download":
      return download(message.name, message.payload);
    case "share":
      return showSharing(message, module);
    case "shareCreature":
      return showCreatureLink(message);
    case "listCreatures":
      return void changeCreatures(null);
    case "keepCreature":
      return void keepCreature({ id: message.id, text: new TextDecoder().decode(message.payload) }, message.replacing);
    case "throwAwayCreature":
      return void changeCreatures((store) => store.delete(message.id));
    case "opened":
      return history.replaceState(history.state, "", location.pathname + (message.scenario ? `?scenario=${message.scenario}` : ""));
    case "keep":
      return workStore.keep(new TextDecoder().decode(message.payload), message.status);
    case "forget":
      return workStore.forget();
    case "moveOn":
      return workStore.moveOn(message.id, new TextDecoder().decode(message.payload));
    case "throwAway":
      return workStore.throwAway(message.id);
    case "listKept":
      return void workStore.list().then((items = []) => sendToProgram({ kind: "kept", items }));
  }
}

async function start() {
  const [address, missing] = [readAddress(), whatIsMissing()];
  if (missing) return showFailure(`Terrarium needs ${missing}`, `This browser lacks that. ${NEWER_BROWSER}`);
  if (!renderer.open()) {
    return showFailure("Terrarium needs WebGL", "It is missing or switched off here. Try turning on graphics acceleration in the browser's settings.");
  }
  const own = address.isEmbedded ? undefined : workStore.open();
  const bytes = await fetchModule();
  const module = await WebAssembly.compile(await bytes.arrayBuffer());
  address.own = await own;

  startWorker((message) => handleMessage(message, bytes));
  sendToWorker({ kind: "start", module, size: windowSize(), address, stopSignal: STOP_SIGNAL });
  followSize();
  listenForKeys(address.isEmbedded);
  listenForPointers(address.isEmbedded);
  if (!address.isEmbedded) return listenForFiles();
  const reportVisibility = (/** @type {IntersectionObserverEntry[]} */ seen) =>
    seen.forEach(({ isIntersecting }) => sendToWorker({ kind: "seen", isVisible: isIntersecting }));
  new IntersectionObserver(reportVisibility).observe(part("window"));
}

part("stop").onclick = askToStop;
part("again").onclick = () => {
  history.replaceState({ ...history.state, isWary: true }, "");
  location.reload();
};
// Another link to this page differs only in its fragment, for which a browser does not load it again.
window.onhashchange = () => location.reload();
start().catch((cause) => showFailure("Terrarium could not be loaded", `${cause}. Reload the page to try again.`));

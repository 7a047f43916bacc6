// What the module calls.

/** @type {Program} */
let program;
/** @type {Uint8Array[]} */
const inbox = [];

/**
 * @param {ToProgram | Address} message
 * @param {ArrayBuffer[]} payloads
 */
function sendToProgram(message, payloads = []) {
  inbox.push(new TextEncoder().encode(JSON.stringify(message)), ...payloads.map((payload) => new Uint8Array(payload)));
}

/** @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytesAt = (start, length) => new Uint8Array(program.memory.buffer, start, length);
/** @type {(start: number, length: number) => string} */
const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));

/** @type {(code: number, side: number, em: number, baseline: number, ink: number) => number} */
function drawLetter(code, side, em, baseline, ink) {
  const [pen, text] = [new OffscreenCanvas(side, side).getContext("2d"), String.fromCodePoint(code)];
  if (!pen) return 0;
  pen.font = `${em}px sans-serif`;
  pen.fillText(text, 0, baseline);
  const { data } = pen.getImageData(0, 0, side, side);
  // Of a coloured emoji, only the darker parts are ink.
  const isInk = (/** @type {number} */ at) => data[at + 3] > 127 && data[at] + data[at + 1] + data[at + 2] < 520;
  bytesAt(ink, side * side).forEach((_, pixel, all) => (all[pixel] = Number(isInk(4 * pixel))));
  return Math.round(pen.measureText(text).width);
}

/** @type {WebAssembly.ModuleImports} */
const PAGE_IMPORTS = {
  draw_letter: drawLetter,
  milliseconds: () => performance.now(),
  suspend: WebAssembly.Suspending ? new WebAssembly.Suspending(() => schedule.yieldTurn().then(() => stopping.check())) : () => stopping.check(),
  /** @type {(place: number, length: number) => void} */
  fill_at_random: (place, length) => void crypto.getRandomValues(bytesAt(place, length)),
  waiting: () => inbox[0]?.length ?? -1,
  /** @param {number} place */
  take: (place) => new Uint8Array(program.memory.buffer).set(inbox.shift() ?? [], place),
  /** @type {(text: number, textLength: number, payload: number, payloadLength: number) => void} */
  send(text, textLength, payload, payloadLength) {
    /** @type {FromProgram} */
    const message = { ...JSON.parse(textAt(text, textLength)), payload: bytesAt(payload, payloadLength).slice() };
    if (message.kind === "pacing") return void (schedule.pacing = message);
    // An interrupted tick must not produce any output, nor end the program before it has kept what was typed.
    if (stopping.isAsked && ["download", "paused", "panicked"].includes(message.kind)) return;
    if (message.kind === "panicked") return crash(message.cause);
    schedule.isShowing ||= message.kind === "frame";
    sendToPage(message, [message.payload.buffer]);
  },
};

/** Luau reads the clock as it starts, and makes no use of it that a script can see. */
const WASI_IMPORTS = {
  /** @type {(clock: number, precision: bigint, place: number) => number} */
  clock_time_get(_clock, _precision, place) {
    new DataView(program.memory.buffer).setBigUint64(place, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  },
};

/**
 * Libraries bring in calls that Terrarium never makes, such as those for C's files.
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports
 */
function withStubs(module, imports) {
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= () => {
      throw new Error(`${group}.${name} is not provided`);
    };
  }
  return imports;
}

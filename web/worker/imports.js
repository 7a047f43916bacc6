// What the module calls.

/** @type {Program} */
let program;
/** @type {Uint8Array[]} */
const inbox = [];

/**
 * @param {ToProgram | Address} letter
 * @param {ArrayBuffer[]} parcels
 */
function tellProgram(letter, parcels = []) {
  inbox.push(new TextEncoder().encode(JSON.stringify(letter)), ...parcels.map((parcel) => new Uint8Array(parcel)));
}

/** @type {(start: number, length: number) => Uint8Array<ArrayBuffer>} */
const bytesAt = (start, length) => new Uint8Array(program.memory.buffer, start, length);
/** @type {(start: number, length: number) => string} */
const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));

/** @type {(letter: number, side: number, em: number, baseline: number, ink: number) => number} */
function drawLetter(letter, side, em, baseline, ink) {
  const [pen, text] = [new OffscreenCanvas(side, side).getContext("2d"), String.fromCodePoint(letter)];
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
  suspend: WebAssembly.Suspending ? new WebAssembly.Suspending(() => schedule.giveTurn().then(() => stopping.check())) : () => stopping.check(),
  /** @type {(place: number, length: number) => void} */
  fill_at_random: (place, length) => void crypto.getRandomValues(bytesAt(place, length)),
  waiting: () => inbox[0]?.length ?? -1,
  /** @param {number} place */
  take: (place) => new Uint8Array(program.memory.buffer).set(inbox.shift() ?? [], place),
  /** @type {(text: number, textLength: number, parcel: number, parcelLength: number) => void} */
  send(text, textLength, parcel, parcelLength) {
    /** @type {FromProgram} */
    const letter = { ...JSON.parse(textAt(text, textLength)), parcel: bytesAt(parcel, parcelLength).slice() };
    if (letter.kind === "rest") return void (schedule.rest = letter);
    // Nothing that is made from half a tick leaves the worker.
    if (stopping.isAsked && ["download", "paused"].includes(letter.kind)) return;
    schedule.isShowing ||= letter.kind === "frame";
    tellPage(letter, [letter.parcel.buffer]);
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
function withTheUnused(module, imports) {
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    (imports[group] ??= {})[name] ??= () => {
      throw new Error(`${group}.${name} is not provided`);
    };
  }
  return imports;
}

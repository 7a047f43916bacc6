// Starts the program, and hands it what the page sends.

/** @param {ToWorker & { kind: "start" }} start */
async function open({ module, size, address, stopSignal }) {
  const imports = withTheUnused(module, { page: PAGE_IMPORTS, wasi_snapshot_preview1: WASI_IMPORTS });
  // The page's later letters wait in the inbox behind these.
  tellProgram(address);
  tellProgram(size);
  const instance = await WebAssembly.instantiate(module, imports);
  program = /** @type {Program & WebAssembly.Exports} */ (instance.exports);
  stopping.watch(stopSignal);
  program.prepare_luau();
  program.main();
  schedule.start(program).catch(crash);
}

/** @param {ToWorker} letter */
async function take(letter) {
  switch (letter.kind) {
    case "start":
      return open(letter);
    case "letter":
      tellProgram(letter.letter, letter.parcels);
      return schedule.stir();
    case "flush":
      return schedule.flush();
    case "shown":
      return schedule.noteShown();
    case "seen":
      schedule.isSeen = letter.isSeen;
      return schedule.stir();
    case "stop":
      return stopping.finish();
  }
}

/** @param {unknown} cause */
function crash(cause) {
  // Rust traps when it is refused memory, and throws when it panics.
  const guess = cause instanceof WebAssembly.RuntimeError ? "The world has probably outgrown the browser's memory. " : "";
  tellPage({ kind: "crashed", cause: `${guess}The cause was: ${cause}` });
  close();
}

/** @param {MessageEvent<ToWorker>} event A port that comes with it is told once the letter has been acted on. */
onmessage = ({ data, ports }) => take(data).then(() => ports[0]?.postMessage(null), crash);

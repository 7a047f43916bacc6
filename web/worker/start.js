// Starts the program, and hands it what the page sends.

/** @param {ToWorker & { kind: "start" }} start */
async function open({ module, size, address, stopSignal }) {
  const imports = withStubs(module, { page: PAGE_IMPORTS, wasi_snapshot_preview1: WASI_IMPORTS });
  // The page's later messages wait in the inbox behind these.
  sendToProgram(address);
  sendToProgram(size);
  const instance = await WebAssembly.instantiate(module, imports);
  program = /** @type {Program & WebAssembly.Exports} */ (instance.exports);
  stopping.watch(stopSignal);
  program.prepare_luau();
  program.main();
  schedule.start(program).catch(crash);
}

/** @param {ToWorker} message */
async function take(message) {
  switch (message.kind) {
    case "start":
      return open(message);
    case "message":
      sendToProgram(message.message, message.payloads);
      return schedule.requestFrame();
    case "flush":
      return schedule.flush();
    case "shown":
      return schedule.onShown();
    case "seen":
      schedule.isVisible = message.isVisible;
      return schedule.requestFrame();
    case "stop":
      return stopping.finish();
  }
}

/** @param {unknown} cause */
function crash(cause) {
  // Rust traps when it is refused memory.
  const guess = cause instanceof WebAssembly.RuntimeError ? "The world has probably outgrown the browser's memory. " : "";
  sendToPage({ kind: "crashed", cause: `${guess}The cause was: ${cause}` });
  close();
}

/** @param {MessageEvent<ToWorker>} event A port that comes with it gets a reply once the message is handled. */
onmessage = ({ data, ports }) => take(data).then(() => ports[0]?.postMessage(null), crash);

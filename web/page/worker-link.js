// The link to the worker. The program runs there, so that nothing it does can freeze the tab.

/** The Stop button appears after so many milliseconds with no heartbeat. */
const WATCHDOG_TIMEOUT = 4000;
/** A worker that has not answered Stop after so long is ended all the same. */
const LONGEST_STOP = 20_000;
/** Revoked when Stop is pressed. `worker/stopping.js` says why. */
const STOP_SIGNAL = URL.createObjectURL(new Blob(["go on"]));

/** @type {Worker | undefined} */
let worker;
/** @type {number | undefined} */
let watchdog;
let isStopping = false;

/**
 * @param {ToWorker} message
 * @param {Transferable[]} transfer
 */
function sendToWorker(message, transfer = []) {
  worker?.postMessage(message, transfer);
}

/**
 * @param {ToProgram} message
 * @param {ArrayBuffer[]} payloads
 */
function sendToProgram(message, payloads = []) {
  sendToWorker({ kind: "message", message, payloads }, payloads);
}

/**
 * Has the program act on its input at once. Safari allows the file picker, the clipboard, full screen and its keyboard
 * only during the user's gesture, and extends that to what a worker sends while it handles a message.
 */
function flush() {
  sendToWorker({ kind: "flush" });
}

/** @param {(message: FromWorker) => void} handleMessage */
function startWorker(handleMessage) {
  worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
  worker.onmessage = (event) => handleMessage(event.data);
  worker.onerror = (event) => handleMessage({ kind: "crashed", cause: event.message ?? "the worker could not start" });
  resetWatchdog();
}

function resetWatchdog() {
  if (isStopping) return;
  clearTimeout(watchdog);
  part("busy").hidden = true;
  watchdog = setTimeout(() => (part("busy").hidden = false), WATCHDOG_TIMEOUT);
}

/** Lets the program autosave any pending input first, unless it has not drawn a frame yet. */
function askToStop() {
  if (!renderer.frame) return onStopped();
  isStopping = true;
  URL.revokeObjectURL(STOP_SIGNAL);
  sendToWorker({ kind: "stop" });
  showFailure("Stopping…", "What you have typed is being kept.");
  clearTimeout(watchdog);
  watchdog = setTimeout(onStopped, LONGEST_STOP);
}

function onStopped() {
  stopWorker("The world was stopped", "Its tick, or its setting up, did not end.", ["again", "meadow"]);
}

/** @type {typeof showFailure} */
function stopWorker(heading, cause, ways) {
  clearTimeout(watchdog);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  showFailure(heading, cause, ways);
}

// The line to the worker. The program runs there, so that nothing it does can freeze the tab.

/** After so many milliseconds in one piece of work, the user is offered a way out. */
const PATIENCE = 4000;
/** A worker that has not answered Stop after so long is ended all the same. */
const LONGEST_STOP = 20_000;
/** Revoked when Stop is pressed. `worker/stopping.js` says why. */
const STOP_SIGNAL = URL.createObjectURL(new Blob(["go on"]));

/** @type {Worker | undefined} */
let worker;
/** @type {number | undefined} */
let patience;
let isStopping = false;

/**
 * @param {ToWorker} letter
 * @param {Transferable[]} moved
 */
function tellWorker(letter, moved = []) {
  worker?.postMessage(letter, moved);
}

/**
 * @param {ToProgram} letter
 * @param {ArrayBuffer[]} parcels
 */
function tellProgram(letter, parcels = []) {
  tellWorker({ kind: "letter", letter, parcels }, parcels);
}

/**
 * Has the program act on its input at once. Safari allows the file picker, the clipboard, full screen and its keyboard
 * only during the user's gesture, and lends that to what a worker sends while it handles a message.
 */
function flush() {
  tellWorker({ kind: "flush" });
}

/** @param {(letter: FromWorker) => void} hear */
function startWorker(hear) {
  worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => hear({ kind: "crashed", cause: event.message ?? "the worker could not start" });
  noteLife();
}

function noteLife() {
  if (isStopping) return;
  clearTimeout(patience);
  part("busy").hidden = true;
  patience = setTimeout(() => (part("busy").hidden = false), PATIENCE);
}

/** The program first takes and keeps what has been typed, unless it has yet to show anything to type in. */
function askToStop() {
  if (!renderer.frame) return noteStopped();
  isStopping = true;
  URL.revokeObjectURL(STOP_SIGNAL);
  tellWorker({ kind: "stop" });
  showFailure("Stopping…", "What you have typed is being kept.");
  clearTimeout(patience);
  patience = setTimeout(noteStopped, LONGEST_STOP);
}

function noteStopped() {
  stopWorker("The world was stopped", "Its tick, or its setting up, did not end.", ["again", "meadow"]);
}

/** @type {typeof showFailure} */
function stopWorker(heading, cause, ways) {
  clearTimeout(patience);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  showFailure(heading, cause, ways);
}

// The line to the worker. The program runs there, so that nothing it does can freeze the tab.

/** After so many milliseconds in one piece of work, the user is offered a way out. */
const PATIENCE = 4000;

/** @type {Worker | undefined} */
let worker;
/** @type {number | undefined} */
let patience;

/**
 * @param {ToWorker} letter
 * @param {Transferable[]} moved
 */
function tellWorker(letter, moved = []) {
  worker?.postMessage(letter, moved);
}

/** @param {(letter: FromWorker) => void} hear */
function startWorker(hear) {
  worker = new Worker(URL.createObjectURL(new Blob([part("worker").textContent], { type: "text/javascript" })));
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => hear({ kind: "crashed", cause: event.message ?? "the worker could not start" });
  noteLife();
}

function noteLife() {
  clearTimeout(patience);
  part("busy").hidden = true;
  patience = setTimeout(() => (part("busy").hidden = false), PATIENCE);
}

/** @type {typeof showFailure} */
function stopWorker(heading, cause, ways) {
  clearTimeout(patience);
  if (worker) worker.onmessage = null;
  worker?.terminate();
  worker = undefined;
  showFailure(heading, cause, ways);
}

// The Stop button. Before the worker ends, the tick is abandoned, so that the program can take and keep what was
// typed meanwhile.

/** In milliseconds: between polls of the signal, and until the next autosave is due. */
const [SIGNAL_POLL, SETTLING] = [1000, 500];

/** @param {string} address */
function isReadable(address) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

class Stopping {
  isAsked = false;
  /** @type {string | undefined} */
  #signal;
  #nextPoll = 0;

  /**
   * A worker that cannot suspend WebAssembly gets no message in the middle of a tick, and shared memory needs special
   * headers. It can still see that the page has revoked a blob's address.
   * @param {string} signal
   */
  watch(signal) {
    if (!WebAssembly.Suspending && isReadable(signal)) this.#signal = signal;
  }

  /** Unwinds the work that calls it, once Stop has been pressed. */
  check() {
    if (performance.now() < this.#nextPoll) return;
    if (this.#signal && !this.isAsked) {
      this.isAsked = !isReadable(this.#signal);
      this.#nextPoll = performance.now() + SIGNAL_POLL;
    }
    if (this.isAsked) throw new Error("the world was stopped");
  }

  /** @type {(cause: unknown) => number} Errors are expected once a tick has been interrupted. */
  ignoreIfStopped = (cause) => {
    if (!this.isAsked) throw cause;
    return 0;
  };

  async finish() {
    [this.isAsked, this.#nextPoll] = [true, 0];
    await schedule.working;
    schedule.flush();
    await new Sleep().for(SETTLING);
    schedule.flush();
    sendToPage({ kind: "stopped" });
  }
}

const stopping = new Stopping();

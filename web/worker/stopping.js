// The Stop button. Before the worker ends, the tick is abandoned, so that the program can take and keep what was
// typed meanwhile.

/** In milliseconds: between looks at the signal, and for the window to be due to keep its work again. */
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
  #nextLook = 0;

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
    if (performance.now() < this.#nextLook) return;
    if (this.#signal && !this.isAsked) {
      this.isAsked = !isReadable(this.#signal);
      this.#nextLook = performance.now() + SIGNAL_POLL;
    }
    if (this.isAsked) throw new Error("the world was stopped");
  }

  /** @type {(cause: unknown) => number} A world that is left in the middle of a tick may fail in any way. */
  excuse = (cause) => {
    if (!this.isAsked) throw cause;
    return 0;
  };

  async finish() {
    [this.isAsked, this.#nextLook] = [true, 0];
    await schedule.working;
    schedule.flush();
    await new Sleep().for(SETTLING);
    schedule.flush();
    tellPage({ kind: "stopped" });
  }
}

const stopping = new Stopping();

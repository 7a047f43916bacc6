// Shares the worker's one thread between the window's frames and the world's work.

/** In milliseconds, as all times here are. */
const HEARTBEAT = 500;
const LONGEST_WAIT = 1500;

/**
 * @param {FromWorker} message
 * @param {Transferable[]} transfer
 */
function sendToPage(message, transfer = []) {
  postMessage(message, transfer);
}

/** A wait that can be ended early. */
class Sleep {
  wake = () => {};

  /**
   * @param {number} time
   * @returns {Promise<void>}
   */
  for(time) {
    return new Promise((resume) => {
      const timer = setTimeout(resume, Math.ceil(time));
      this.wake = () => {
        clearTimeout(timer);
        resume();
      };
    });
  }
}

class Schedule {
  /** What the program last asked for. */
  pacing = { time: 0, share: 1, isPending: false };
  /** A page may embed many worlds, so one that is off screen pauses. */
  isVisible = true;
  /** Whether the page has yet to draw the last frame. It sets the pace, and draws nothing in a hidden tab. */
  isShowing = false;
  /** Settles when the world's work has been stopped. */
  working = Promise.resolve();
  /** @type {Program | undefined} */
  #program;
  #wantsFrame = true;
  #isBehind = false;
  #lastFrame = 0;
  /** How long that frame took, until the page had drawn it. */
  #cost = 0;
  #turns = new MessageChannel();
  #frameSleep = new Sleep();
  #workSleep = new Sleep();

  /** @param {Program} program */
  start(program) {
    this.#program = program;
    // The first frames only find out how large things are, and the first tick may be a long one.
    this.flush();
    this.flush();
    this.working = this.#work();
    return Promise.all([this.#draw(), this.working]);
  }

  requestFrame() {
    this.#wantsFrame = true;
    this.#frameSleep.wake();
  }

  onShown() {
    [this.isShowing, this.#cost] = [false, performance.now() - this.#lastFrame];
    this.#frameSleep.wake();
  }

  /** Runs frames until all the input has had its effect. */
  flush() {
    [this.#wantsFrame, this.#lastFrame] = [false, performance.now()];
    do this.#program?.terrarium_frame();
    while (this.pacing.isPending);
    // The frame may have sent the world a request.
    this.#workSleep.wake();
  }

  /** Lets frames and messages through. A timer would wait 4 ms. */
  async yieldTurn() {
    this.#isBehind = true;
    if (this.#untilFrame() <= 0) this.#frameSleep.wake();
    await new Promise((resume) => {
      this.#turns.port1.onmessage = resume;
      this.#turns.port2.postMessage(null);
    });
  }

  /** @returns {Promise<number>} How long the next burst can wait. */
  async burst() {
    return (WebAssembly.promising?.(program.terrarium_work) ?? program.terrarium_work)();
  }

  #untilFrame() {
    // A hidden tab still has a frame now and then, so that the program can autosave.
    if (this.isShowing) return this.#lastFrame + LONGEST_WAIT - performance.now();
    if (!(this.isVisible || this.#wantsFrame)) return LONGEST_WAIT;
    const wait = Math.max(this.pacing.time, this.#isBehind ? Math.min(this.#cost / this.pacing.share, LONGEST_WAIT) : 0);
    return this.#wantsFrame ? 0 : this.#lastFrame + wait - performance.now();
  }

  async #draw() {
    for (;;) {
      await this.#frameSleep.for(this.#untilFrame());
      if (this.#untilFrame() <= 0) this.flush();
    }
  }

  async #work() {
    for (let lastBeat = -Infinity; !stopping.isAsked; ) {
      if (performance.now() > lastBeat + HEARTBEAT) {
        lastBeat = performance.now();
        sendToPage({ kind: "alive" });
      }
      const wait = this.isVisible ? await this.burst().catch(stopping.ignoreIfStopped) : HEARTBEAT;
      this.#isBehind = wait === 0;
      await (this.#isBehind ? this.yieldTurn() : this.#workSleep.for(wait));
    }
  }
}

const schedule = new Schedule();

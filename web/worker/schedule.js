// Shares the worker's one thread between the window's frames and the world's work.

/** In milliseconds, as all times here are. */
const HEARTBEAT = 500;
const LONGEST_WAIT = 1500;

/** @param {FromWorker} letter */
function tellPage(letter) {
  postMessage(letter);
}

class Schedule {
  /** How long the window needs no frame after each, unless there is input. */
  rest = 0;
  /** The share of the time that frames may take while the world is behind. */
  share = 1;
  /** A lesson's page may hold many worlds, so one that is out of sight waits. */
  isSeen = true;
  #isStirred = true;
  #isBehind = false;
  #lastFrame = 0;
  /** What the world has lost since then, to the frame itself and to waiting for the graphics card. */
  #lost = 0;
  #turns = new MessageChannel();
  #wake = () => {};
  /** @type {(() => void)[]} */
  #afterFrame = [];

  stir() {
    this.#isStirred = true;
  }

  /** @param {() => void} action */
  afterNextFrame(action) {
    this.#afterFrame.push(action);
    this.stir();
  }

  /** Lets frames and messages through. A timer would wait 4 ms. */
  async giveTurn() {
    const start = performance.now();
    this.#isBehind = true;
    await new Promise((resume) => {
      this.#turns.port1.onmessage = resume;
      this.#turns.port2.postMessage(null);
    });
    this.#lost += performance.now() - start;
  }

  /** @param {Program} program */
  async draw(program) {
    for (;;) {
      const wait = Math.max(this.rest, this.#isBehind ? Math.min(this.#lost / this.share, LONGEST_WAIT) : 0);
      if (this.#isStirred || (this.isSeen && performance.now() >= this.#lastFrame + wait)) {
        [this.#isStirred, this.#lastFrame, this.#lost] = [false, performance.now(), 0];
        program.frame();
        this.#afterFrame.splice(0).forEach((action) => action());
        this.#wake();
      }
      await new Promise(requestAnimationFrame);
    }
  }

  /** @param {Program} program */
  async work(program) {
    const burst = WebAssembly.promising?.(program.terrarium_work) ?? program.terrarium_work;
    for (let lastBeat = -Infinity; ; ) {
      if (performance.now() > lastBeat + HEARTBEAT) {
        lastBeat = performance.now();
        tellPage({ kind: "alive" });
      }
      const wait = this.isSeen ? await burst() : HEARTBEAT;
      await (wait === 0 ? this.giveTurn() : this.#sleep(wait));
    }
  }

  /**
   * A frame ends it early, since it may have asked for something.
   * @param {number} time
   * @returns {Promise<void>}
   */
  #sleep(time) {
    this.#isBehind = false;
    return new Promise((resume) => {
      const timer = setTimeout(resume, Math.ceil(time));
      this.#wake = () => {
        clearTimeout(timer);
        resume();
      };
    });
  }
}

const schedule = new Schedule();

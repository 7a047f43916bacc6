// Shares the worker's one thread between the window's frames and the world's work.

/** While the world is behind, it works this many times as long as a frame took before the next is drawn. */
const WORK_TO_A_FRAME = 6;
/** In milliseconds, as all times here are. */
const HEARTBEAT = 500;

/** @param {FromWorker} letter */
function tellPage(letter) {
  postMessage(letter);
}

const turns = new MessageChannel();

/**
 * Lets frames and messages through. A timer would wait 4 ms.
 * @returns {Promise<void>}
 */
function giveTurn() {
  return new Promise((resume) => {
    turns.port1.onmessage = () => resume();
    turns.port2.postMessage(null);
  });
}

class Schedule {
  /** How long the window needs no frame after each, unless there is input. */
  rest = 0;
  /** A lesson's page may hold many worlds, so one that is out of sight waits. */
  isSeen = true;
  #isStirred = true;
  #isBehind = false;
  #lastFrame = { start: 0, end: 0 };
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

  /** @param {Program} program */
  async draw(program) {
    for (;;) {
      const [start, last] = [performance.now(), this.#lastFrame];
      const wait = Math.max(this.rest, this.#isBehind ? (1 + WORK_TO_A_FRAME) * (last.end - last.start) : 0);
      if (this.#isStirred || (this.isSeen && start >= last.start + Math.min(wait, 1000))) {
        this.#isStirred = false;
        program.frame();
        this.#lastFrame = { start, end: performance.now() };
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
      this.#isBehind = wait === 0;
      await (this.#isBehind ? giveTurn() : this.#sleep(wait));
    }
  }

  /**
   * A frame ends it early, since it may have asked for something.
   * @param {number} time
   * @returns {Promise<void>}
   */
  #sleep(time) {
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

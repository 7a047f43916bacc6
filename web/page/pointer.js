// The mouse, the wheel and fingers. One finger is the left button, or scrolls a panel. Two are the middle one, which pans, and they zoom.

const [LEFT, MIDDLE] = [0, 1];
/** A finger presses only once it has moved this many points, or lifted, since a second may yet join it. */
const FINGER_SLACK = 8;

/** @typedef {{ x: number, y: number }} Place In the screen's own pixels. */

/** @type {(event: MouseEvent) => Place} */
const placeOf = ({ clientX, clientY }) => {
  const { left, top } = part("window").getBoundingClientRect();
  return { x: (clientX - left) * devicePixelRatio, y: (clientY - top) * devicePixelRatio };
};
/** @type {(a: Place, b: Place) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Place} place
 * @param {number} button
 * @param {boolean} isDown
 */
function setButton(place, button, isDown) {
  tellProgram({ kind: "move", ...place });
  tellProgram({ kind: "button", ...place, button, isDown });
}

/** @param {number} factor */
function zoom(factor) {
  tellProgram({ kind: "zoom", factor });
}

class Fingers {
  /** @type {Map<number, Place>} */
  #down = new Map();
  /** @type {"waiting" | "dragging" | "pinching" | "over"} */
  #gesture = "over";

  /** @param {PointerEvent} event */
  press(event) {
    this.#down.set(event.pointerId, placeOf(event));
    if (this.#down.size === 1) {
      this.#gesture = "waiting";
      return tellProgram({ kind: "move", ...placeOf(event) });
    }
    tellProgram({ kind: "breakOff", ...placeOf(event) });
    this.#gesture = "pinching";
    setButton(this.#pinch().middle, MIDDLE, true);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.#down.get(event.pointerId), placeOf(event)];
    if (!from) return;
    if (this.#gesture === "pinching") {
      const before = this.#pinch();
      this.#down.set(event.pointerId, to);
      tellProgram({ kind: "move", ...this.#pinch().middle });
      return zoom(this.#pinch().span / before.span);
    }
    if (this.#gesture === "waiting" && distance(from, to) > FINGER_SLACK * devicePixelRatio) {
      this.#gesture = "dragging";
      if (Math.abs(to.y - from.y) > Math.abs(to.x - from.x)) tellProgram({ kind: "swipe", ...from });
      else setButton(from, LEFT, true);
    }
    if (this.#gesture === "dragging") tellProgram({ kind: "move", ...to });
  }

  /** @param {PointerEvent} event */
  lift(event) {
    const [from, isLifted] = [this.#down.get(event.pointerId), event.type === "pointerup"];
    if (!from) return;
    if (isLifted && this.#gesture === "waiting") [true, false].forEach((isDown) => setButton(from, LEFT, isDown));
    else if (isLifted && this.#gesture === "dragging") setButton(placeOf(event), LEFT, false);
    else tellProgram({ kind: "breakOff", ...placeOf(event) });
    this.#down.delete(event.pointerId);
    this.#gesture = "over";
    tellProgram({ kind: "leave" });
  }

  #pinch() {
    const [a, b] = this.#down.values();
    return { middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 }, span: Math.max(distance(a, b), 1) };
  }
}

/** @param {boolean} isEmbedded */
function listenForPointers(isEmbedded) {
  const [canvas, fingers] = [part("window"), new Fingers()];
  /** @type {(event: PointerEvent) => boolean} */
  const isFinger = (event) => event.pointerType === "touch";
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    tellProgram({ kind: "pointer", isFinger: isFinger(event) });
    if (isFinger(event)) fingers.press(event);
    else setButton(placeOf(event), event.button, true);
  };
  canvas.onpointermove = (event) => {
    if (isFinger(event)) fingers.move(event);
    else tellProgram({ kind: "move", ...placeOf(event) });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (isFinger(event)) {
      fingers.lift(event);
    } else {
      if (event.type === "pointerup") setButton(placeOf(event), event.button, false);
      // With two buttons held, only the last to be let go is reported.
      tellProgram({ kind: "breakOff", ...placeOf(event) });
    }
    flush();
  };
  canvas.onpointerleave = () => tellProgram({ kind: "leave" });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    // A lesson's page scrolls past a world until that has been clicked.
    if (isEmbedded && !document.hasFocus()) return;
    event.preventDefault();
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (event.ctrlKey) zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100));
    else tellProgram({ kind: "wheel", x: event.deltaX, y: event.deltaY });
  };
}

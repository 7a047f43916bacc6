// The mouse, the wheel and touch. One finger acts as the left button, or scrolls a panel. Two pan, as the middle
// button does, and pinch to zoom.

const [LEFT, MIDDLE] = [0, 1];
/** A finger presses only once it has moved this many points, or lifted, since a second may yet join it. */
const FINGER_SLACK = 8;

/** @typedef {{ x: number, y: number }} Position In the screen's own pixels. */

/** @type {(event: MouseEvent) => Position} */
const positionOf = ({ clientX, clientY }) => {
  const { left, top } = part("window").getBoundingClientRect();
  return { x: (clientX - left) * devicePixelRatio, y: (clientY - top) * devicePixelRatio };
};
/** @type {(a: Position, b: Position) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Position} position
 * @param {number} button
 * @param {boolean} isDown
 */
function setButton(position, button, isDown) {
  sendToProgram({ kind: "move", ...position });
  sendToProgram({ kind: "button", ...position, button, isDown });
}

/** @param {number} factor */
function zoom(factor) {
  sendToProgram({ kind: "zoom", factor });
}

class Fingers {
  /** @type {Map<number, Position>} */
  #down = new Map();
  /** @type {"waiting" | "dragging" | "pinching" | "over"} */
  #gesture = "over";

  /** @param {PointerEvent} event */
  press(event) {
    this.#down.set(event.pointerId, positionOf(event));
    if (this.#down.size === 1) {
      this.#gesture = "waiting";
      return sendToProgram({ kind: "move", ...positionOf(event) });
    }
    sendToProgram({ kind: "cancel", ...positionOf(event) });
    this.#gesture = "pinching";
    setButton(this.#pinch().middle, MIDDLE, true);
  }

  /** @param {PointerEvent} event */
  move(event) {
    const [from, to] = [this.#down.get(event.pointerId), positionOf(event)];
    if (!from) return;
    if (this.#gesture === "pinching") {
      const before = this.#pinch();
      this.#down.set(event.pointerId, to);
      sendToProgram({ kind: "move", ...this.#pinch().middle });
      return zoom(this.#pinch().span / before.span);
    }
    if (this.#gesture === "waiting" && distance(from, to) > FINGER_SLACK * devicePixelRatio) {
      this.#gesture = "dragging";
      if (Math.abs(to.y - from.y) > Math.abs(to.x - from.x)) sendToProgram({ kind: "swipe", ...from });
      else setButton(from, LEFT, true);
    }
    if (this.#gesture === "dragging") sendToProgram({ kind: "move", ...to });
  }

  /** @param {PointerEvent} event */
  lift(event) {
    const [from, isLifted] = [this.#down.get(event.pointerId), event.type === "pointerup"];
    if (!from) return;
    if (isLifted && this.#gesture === "waiting") [true, false].forEach((isDown) => setButton(from, LEFT, isDown));
    else if (isLifted && this.#gesture === "dragging") setButton(positionOf(event), LEFT, false);
    else sendToProgram({ kind: "cancel", ...positionOf(event) });
    this.#down.delete(event.pointerId);
    this.#gesture = "over";
    sendToProgram({ kind: "leave" });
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
    sendToProgram({ kind: "pointer", isFinger: isFinger(event) });
    if (isFinger(event)) fingers.press(event);
    else setButton(positionOf(event), event.button, true);
  };
  canvas.onpointermove = (event) => {
    if (isFinger(event)) fingers.move(event);
    else sendToProgram({ kind: "move", ...positionOf(event) });
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (isFinger(event)) {
      fingers.lift(event);
    } else {
      if (event.type === "pointerup") setButton(positionOf(event), event.button, false);
      // With two buttons held, only the last to be let go is reported.
      sendToProgram({ kind: "cancel", ...positionOf(event) });
    }
    flush();
  };
  canvas.onpointerleave = () => sendToProgram({ kind: "leave" });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    // A host page scrolls past a world until that has been clicked.
    if (isEmbedded && !document.hasFocus()) return;
    event.preventDefault();
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (event.ctrlKey) zoom(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 100));
    else sendToProgram({ kind: "wheel", x: event.deltaX, y: event.deltaY });
  };
}

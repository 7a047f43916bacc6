// The size of the window: the part of the screen that a touch screen's keyboard leaves free.

/** @returns {ToProgram} */
function windowSize() {
  const [{ width, height }, scale] = [part("window").getBoundingClientRect(), devicePixelRatio];
  return { kind: "resize", width: Math.max(Math.round(width * scale), 1), height: Math.max(Math.round(height * scale), 1), scale };
}

function followSize() {
  const resize = () => sendToProgram(windowSize());
  // Moving to another screen changes the scale alone.
  const followScale = () => {
    resize();
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", followScale, { once: true });
  };
  new ResizeObserver(resize).observe(part("window"));
  followScale();

  // Safari lays its keyboard over the page. A page that is magnified keeps its size.
  const visible = /** @type {VisualViewport} */ (visualViewport);
  visible.onresize = visible.onscroll = () => {
    const [top, height] = visible.scale > 1.01 ? ["", ""] : [`${visible.offsetTop}px`, `${visible.height}px`];
    Object.assign(part("window").style, { top, height });
  };
}

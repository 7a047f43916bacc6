// Starts the program, and hands it what the page sends.

/** Miniquad's numbers for the left, middle and right buttons, and for one that it does not know. */
const BUTTONS = [0, 2, 1];
const UNKNOWN_BUTTON = 9;
const [SHIFT, COMMAND, ALT] = [1, 2, 4];
/** The program takes whole hundredths of a point. */
const WHEEL_SCALE = 100;

/**
 * @param {Input} input
 * @param {Miniquad} miniquad
 */
function passOn(input, miniquad) {
  switch (input.kind) {
    case "move":
      return program.mouse_move(input.x, input.y);
    case "button":
      return program[input.isDown ? "mouse_down" : "mouse_up"](input.x, input.y, BUTTONS[input.button]);
    case "breakOff":
      return program.mouse_up(input.x, input.y, UNKNOWN_BUTTON);
    case "leave":
      // A tap counts only if the pointer is still there when its frame is drawn.
      return schedule.afterNextFrame(() => program.mouse_move(-100, -100));
    case "wheel":
      return program.mouse_wheel(-input.x * WHEEL_SCALE, -input.y * WHEEL_SCALE);
    case "key": {
      const held = (input.shift ? SHIFT : 0) | (input.command ? COMMAND : 0) | (input.alt ? ALT : 0);
      const key = miniquad.keyCode(input.code) ?? 0;
      return input.isDown ? program.key_down(key, held, input.repeat) : program.key_up(key, held);
    }
    case "text":
      return [...input.text].forEach((letter) => program.key_press(letter.codePointAt(0) ?? 0));
    case "paste": {
      const bytes = new TextEncoder().encode(input.text);
      const place = program.allocate_vec_u8(bytes.length);
      bytesAt(place, bytes.length).set(bytes);
      program.on_clipboard_paste(place, bytes.length);
      const key = miniquad.keyCode("KeyV") ?? 0;
      program.key_down(key, COMMAND, false);
      return program.key_up(key, 0);
    }
    case "blur":
      return program.focus(false);
  }
}

/**
 * @param {ToWorker & { kind: "start" }} start
 * @returns {Promise<((letter: ToWorker) => void) | null>} What takes later letters, if the window opened.
 */
async function open({ module, canvas, size, address }) {
  Object.assign(canvas, { width: size.width, height: size.height });
  // A screenshot needs the alpha channel. Over the canvas's black background, it changes no colour.
  const graphics = canvas.getContext("webgl", { alpha: true, antialias: false });
  if (!graphics) {
    tellPage({ kind: "noGraphics" });
    return null;
  }
  canvas.addEventListener("webglcontextlost", () => crash("the browser took back its graphics"));
  // Firefox gives a worker the context only once.
  const element = { focus: () => {}, getContext: () => graphics };
  const miniquad = loadMiniquad({ querySelector: () => element }, console.warn);
  let isOpen = false;
  const env = { ...miniquad.imports, ...windowImports(canvas, () => (isOpen = true)) };
  const imports = withTheUnused(module, { env, page: PAGE_IMPORTS, wasi_snapshot_preview1: WASI_IMPORTS });
  const instance = await WebAssembly.instantiate(module, imports);
  program = /** @type {Program & WebAssembly.Exports} */ (instance.exports);
  miniquad.attach(program);
  tellProgram(address);
  tellProgram({ kind: "scale", scale: size.scale });
  program.prepare_luau();
  program.main();
  if (!isOpen) return null;

  // The first frame only finds out how large things are.
  schedule.afterNextFrame(() => schedule.afterNextFrame(() => tellPage({ kind: "drawn" })));
  schedule.draw(program).catch(crash);
  schedule.work(program).catch(crash);
  return (letter) => {
    schedule.stir();
    if (letter.kind === "resize") {
      const { width, height, scale } = letter.size;
      Object.assign(canvas, { width, height });
      program.resize(width, height);
      tellProgram({ kind: "scale", scale });
    } else if (letter.kind === "seen") {
      schedule.isSeen = letter.isSeen;
    } else if (letter.kind === "letter") {
      tellProgram(letter.letter, letter.parcels);
    } else if (letter.kind !== "start") {
      passOn(letter, miniquad);
    }
  };
}

/** @param {unknown} cause */
function crash(cause) {
  // Rust traps when it is refused memory, and throws when it panics.
  const guess = cause instanceof WebAssembly.RuntimeError ? "The world has probably outgrown the browser's memory. " : "";
  tellPage({ kind: "crashed", cause: `${guess}The cause was: ${cause}` });
  close();
}

/** @type {ReturnType<typeof open> | undefined} */
let opened;

/** @param {MessageEvent<ToWorker>} event */
onmessage = ({ data: letter }) => {
  if (letter.kind === "start") opened = open(letter);
  opened?.then((take) => take?.(letter)).catch(crash);
};

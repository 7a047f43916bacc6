// Keys, text and the clipboard. An unseen text field has the keyboard, so that dead keys, input methods and a
// touch screen's keyboard all work.

/** The letters that, with Ctrl or Cmd, are the window's and not the browser's. */
const OWN_SHORTCUTS = "abcefgosxyz";

/** @type {HTMLTextAreaElement} */
const keyboard = part("keyboard");

function takeKeyboard() {
  keyboard.focus({ preventScroll: true });
}

/** @param {boolean} isTyping */
function setTyping(isTyping) {
  keyboard.inputMode = isTyping ? "text" : "none";
  // A touch screen looks at that only when the field takes the keyboard.
  if (document.activeElement === keyboard && matchMedia("(pointer: coarse)").matches) {
    keyboard.blur();
    takeKeyboard();
  }
}

/**
 * A shortcut goes by its letter, or by its place where the layout has no Latin ones.
 * @param {KeyboardEvent} event
 */
function codeOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (key === "Meta") return "ControlLeft";
  return /^(Arrow.*|Backspace|Delete|End|Enter|Escape|Home|Page.*|Tab)$/.test(key) ? key : code;
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isEmbedded
 */
function onKey(event, isEmbedded) {
  const [code, command] = [codeOf(event), (event.ctrlKey || event.metaKey) && !event.altKey];
  const letter = code.startsWith("Key") ? code.slice(3).toLowerCase() : null;
  const isTheBrowsers = /^F\d+$/.test(code) || (command && letter !== null && !OWN_SHORTCUTS.includes(letter));
  // In a frame, Tab must lead on to the rest of the lesson.
  if (event.isComposing || isTheBrowsers || (isEmbedded && code === "Tab")) return;
  const { repeat, shiftKey: shift, altKey: alt } = event;
  tellWorker({ kind: "key", code, isDown: event.type === "keydown", repeat, shift, command, alt });
  if ((command && letter !== null) || code === event.key) event.preventDefault();
}

function sendText() {
  tellWorker({ kind: "text", text: keyboard.value });
  keyboard.value = "";
}

/** @param {boolean} isEmbedded */
function listenForKeys(isEmbedded) {
  keyboard.onkeydown = keyboard.onkeyup = (event) => onKey(event, isEmbedded);
  keyboard.oninput = (event) => {
    if (!(event instanceof InputEvent && event.isComposing)) sendText();
  };
  keyboard.addEventListener("compositionend", sendText);
  keyboard.onpaste = (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain");
    if (text) tellWorker({ kind: "paste", text });
  };
  keyboard.onblur = () => tellWorker({ kind: "blur" });
  part("share").onclose = takeKeyboard;
  if (!isEmbedded) takeKeyboard();
}

// Keys, text and the clipboard. A hidden text field has the focus, so that dead keys, input methods and a
// touch screen's keyboard all work.

/** The letters that, with Ctrl or Cmd, are the window's and not the browser's. */
const OWN_SHORTCUTS = "abcefgkosuxyz";

/** The `keyCode` of a key that an input method has taken. */
const COMPOSING = 229;

/** @type {HTMLTextAreaElement} */
const keyboard = part("keyboard");

function takeKeyboard() {
  // After a click in a dialog, the field can have the focus but not the caret, and then no text reaches it.
  keyboard.blur();
  keyboard.focus({ preventScroll: true });
}

/** @param {boolean} isTyping */
function setTyping(isTyping) {
  keyboard.inputMode = isTyping ? "text" : "none";
  // A touch screen reads `inputMode` only when the field gains focus.
  if (document.activeElement === keyboard && matchMedia("(pointer: coarse)").matches) takeKeyboard();
}

/**
 * Identifies a key by its letter, or by its physical position if the layout has no Latin letters.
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
  // Safari ends a composition before it reports the key that ended it.
  const isComposing = event.isComposing || event.keyCode === COMPOSING;
  // In a frame, Tab must lead on to the rest of the host page.
  if (isComposing || isTheBrowsers || (isEmbedded && code === "Tab")) return;
  const [{ repeat, shiftKey: shift, altKey: alt }, isDown] = [event, event.type === "keydown"];
  // Tab never leaves the canvas, so the page's own buttons need shortcuts.
  if (isDown && command && event.key === "." && !part("busy").hidden) return askToStop();
  if (isDown && code === "Escape") closeNotice();
  sendToProgram({ kind: "key", code, isDown, repeat, shift, command, alt });
  if (isDown && !repeat && (command || code === "Enter")) flush();
  if ((command && letter !== null) || code === event.key) event.preventDefault();
}

function sendText() {
  sendToProgram({ kind: "text", text: keyboard.value });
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
    if (text) sendToProgram({ kind: "paste", text });
  };
  keyboard.onblur = () => sendToProgram({ kind: "blur" });
  for (const dialog of document.querySelectorAll("dialog")) {
    // Its `close` event comes a frame later, and a key that was pressed meanwhile would be lost.
    dialog.onsubmit = dialog.oncancel = (/** @type {Event} */ event) => {
      event.preventDefault();
      dialog.close();
      takeKeyboard();
    };
    dialog.onclose = takeKeyboard;
  }
  for (const id of ["window", "busy", "notice"]) {
    part(id).onmousedown = (event) => {
      event.preventDefault();
      if (document.activeElement !== keyboard) takeKeyboard();
    };
  }
  if (!isEmbedded) takeKeyboard();
}

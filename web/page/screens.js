// What the page shows in place of the window, or over it. Text from a world is never set as HTML.

/** The document as it was served, which is the template for the one-file download. */
const PRISTINE = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));

/**
 * @template {HTMLElement} [Kind=HTMLElement]
 * @param {string} id
 * @param {ParentNode} within
 */
function part(id, within = document) {
  return /** @type {Kind} */ (within.querySelector(`#${id}`));
}

/**
 * @param {string} heading
 * @param {string} cause
 * @param {("again" | "meadow")[]} ways What the user is offered.
 */
function showFailure(heading, cause, ways = []) {
  part("heading").textContent = heading;
  part("cause").textContent = cause;
  part("cause").classList.toggle("excerpt", cause.includes("\n"));
  for (const id of ["cover", "cause", "ways"]) part(id).hidden = false;
  // An embedded frame must not turn into the whole editor.
  const isEmbedded = new URLSearchParams(location.search).has("embed");
  const offered = ways.filter((way) => !(isEmbedded && way === "meadow"));
  for (const id of ["progress", "busy", "again", "meadow"]) part(id).hidden = !offered.some((way) => way === id);
  // The hidden text field would otherwise capture Tab.
  part("keyboard").hidden = true;
}

/** @param {string} text */
function showNotice(text) {
  part("notice-text").textContent = text;
  part("notice").hidden = false;
  part("consent").hidden = true;
}

/**
 * A browser allows some things only just after a click or a key, and a slow tick can outlast that.
 * @param {string} label For a button that tries again.
 * @param {() => boolean} action Says whether it was allowed.
 */
function withConsent(label, action) {
  if (action()) return;
  showNotice("The browser needs one more click for this.");
  const onclick = () => (action() ? closeNotice() : showNotice("The browser does not allow this."));
  Object.assign(part("consent"), { hidden: false, textContent: label, onclick });
}

function closeNotice() {
  part("notice").hidden = true;
}

part("dismiss").onclick = closeNotice;

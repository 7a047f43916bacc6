// What the page shows in place of the window, or over it. Whatever a world says is only ever set as text.

/** As it was served, for a download to start from. */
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
  for (const id of ["progress", "busy", "again", "meadow"]) part(id).hidden = !ways.some((way) => way === id);
}

/** @param {string} text */
function showNotice(text) {
  part("notice-text").textContent = text;
  part("notice").hidden = false;
}

part("dismiss").onclick = () => (part("notice").hidden = true);

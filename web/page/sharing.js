// Shares a world as a link, an iframe or one HTML file that holds the whole program, and a creature as a link.

/** In characters. Browsers take more, but mail and chat programs cut long links. */
const LONGEST_LINK = 16_000;

/** A file that has been downloaded links to the site that it came from, and not to a place on someone's disk. */
const SITE = part("module").dataset.site ?? location.origin + location.pathname;

/**
 * Uses `execCommand`, since `navigator.clipboard` is unavailable on plain HTTP and in an iframe.
 * @param {string} text
 */
function copyText(text) {
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  // Safari copies only where something is selected, unless this event is cancelled.
  document.addEventListener("beforecopy", (event) => event.preventDefault(), { once: true });
  const isCopied = document.execCommand("copy");
  document.oncopy = null;
  return isCopied;
}

/**
 * @param {string} title
 * @param {string} world
 * @param {Blob} module
 */
async function asOneFile(title, world, module) {
  const zipped = await new Response(module.stream().pipeThrough(new CompressionStream("gzip"))).blob();
  const reader = new FileReader();
  reader.readAsDataURL(zipped);
  await new Promise((done) => (reader.onload = done));
  const page = /** @type {HTMLElement} */ (PRISTINE.cloneNode(true));
  Object.assign(part("module", page).dataset, { address: reader.result, site: SITE });
  part("world", page).textContent = world;
  for (const heading of page.querySelectorAll("title, h1")) heading.textContent = title;
  return `<!doctype html>\n${page.outerHTML}\n`;
}

/**
 * @param {{ title: string, world: string, name: string, note: string }} message
 * @param {Blob} module
 */
function showSharing({ title, world, name, note }, module) {
  const [link, frame] = [`${SITE}#world=${world}`, document.createElement("iframe")];
  Object.assign(frame, { src: `${SITE}?embed#world=${world}`, title, width: 900, height: 560, allow: "fullscreen" });
  frame.setAttribute("style", "max-width: 100%; border: 0");
  part("share-heading").textContent = `Share ${title}`;
  Object.assign(part("share-note"), { textContent: note, hidden: !note });
  part("links").hidden = link.length > LONGEST_LINK;
  part("too-long").hidden = !part("links").hidden;
  offerToCopy("link", part("links").hidden ? "" : link);
  offerToCopy("embed", part("links").hidden ? "" : frame.outerHTML);
  part("download-page").onclick = async () => download(name, await asOneFile(title, world, module));
  /** @type {HTMLDialogElement} */ (part("share")).showModal();
}

/** @param {{ title: string, creature: string, note: string }} message */
function showCreatureLink({ title, creature, note }) {
  const link = `${SITE}#creature=${creature}`;
  const isTooLong = link.length > LONGEST_LINK;
  part("send-heading").textContent = `Send ${title}`;
  const text = isTooLong ? "This creature is too large for a link. Save it as a file, and send that." : note;
  Object.assign(part("send-note"), { textContent: text, hidden: !text });
  part("send-row").hidden = isTooLong;
  offerToCopy("creature-link", isTooLong ? "" : link);
  /** @type {HTMLDialogElement} */ (part("send")).showModal();
}

/**
 * Fills the field of this id, beside which is a button that copies it.
 * @param {string} id
 * @param {string} text
 */
function offerToCopy(id, text) {
  /** @type {[HTMLInputElement, HTMLElement]} */
  const [field, button] = [part(id), part(`copy-${id}`)];
  field.value = text;
  field.onfocus = () => field.select();
  button.textContent = "Copy";
  button.onclick = () => (copyText(text) ? (button.textContent = "Copied") : field.focus());
}

// Files that are picked or dropped, and downloads.

const MAX_FILES = 1000;
const MAX_MEGABYTES = 256;

/** @typedef {{ path: string, file: File }} Given */

/**
 * @param {string} name
 * @param {BlobPart} content
 */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {AsyncIterable<Given> | Given[]} given */
async function sendFiles(given) {
  try {
    /** @type {Given[]} */
    const all = [];
    let bytes = 0;
    for await (const one of given) {
      bytes += one.file.size;
      if (all.push(one) > MAX_FILES) throw new Error(`there are more than the limit of ${MAX_FILES} files`);
      if (bytes > MAX_MEGABYTES << 20) throw new Error(`it is larger than the limit of ${MAX_MEGABYTES} MB`);
    }
    const payloads = await Promise.all(all.map(({ file }) => file.arrayBuffer()));
    sendToProgram({ kind: "files", paths: all.map(({ path }) => path) }, payloads);
  } catch (cause) {
    showNotice(`That cannot be opened: ${cause instanceof Error ? cause.message : cause}.`);
  }
}

/**
 * @param {(FileSystemEntry | File)[]} entries
 * @returns {AsyncGenerator<Given>}
 */
async function* filesIn(entries) {
  for (const entry of entries) {
    if (entry instanceof File) {
      yield { path: entry.name, file: entry };
    } else if (entry.isFile) {
      /** @type {File} */
      const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
      yield { path: entry.fullPath, file };
    } else if (!entry.name.startsWith(".")) {
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((done, fail) => reader.readEntries(done, fail));
      for (let batch = await next(); batch.length > 0; batch = await next()) yield* filesIn(batch);
    }
  }
}

/** Says whether the browser allowed it. */
function showPicker() {
  try {
    /** @type {HTMLInputElement} */ (part("picker")).showPicker();
    return true;
  } catch {
    return false;
  }
}

function listenForFiles() {
  /** @type {HTMLInputElement} */
  const picker = part("picker");
  picker.onchange = () => {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    if (files.length > 0) sendFiles(filesIn(files));
  };
  window.ondragover = (event) => event.preventDefault();
  window.ondrop = (event) => {
    event.preventDefault();
    const entries = [...(event.dataTransfer?.items ?? [])].flatMap((it) => it.webkitGetAsEntry() ?? it.getAsFile() ?? []);
    if (entries.length > 0) sendFiles(filesIn(entries));
  };
}

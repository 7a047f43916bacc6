// Work kept in the browser. Each visit has a place of its own, so a link or another tab never replaces any.
// The history entry names the place, so that a reload finds it, and a lock tells others that it is in use.

/** @typedef {KeptWork & { place: string, time: number }} Shelved */

/** Work that has been saved is needed only for a reload, and is cleared after so many milliseconds. */
const SAVED_WORK_LASTS = 7 * 24 * 3600 * 1000;

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Holds the place for as long as the page is open, unless another does. Plain HTTP has no locks.
 * @param {string} place
 * @returns {Promise<boolean>}
 */
async function claim(place) {
  if (!navigator.locks) return true;
  return new Promise((resolve) => {
    // After a reload, the page before may take a moment to let go.
    const hold = () => new Promise(() => resolve(true));
    navigator.locks.request(place, { signal: AbortSignal.timeout(500) }, hold).catch(() => resolve(false));
  });
}

/** @returns {Promise<(string | undefined)[]>} */
async function placesInUse() {
  return (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
}

class Shelf {
  /** @type {IDBDatabase | undefined} */
  #database;
  #place = `terrarium-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
  /** @type {Shelved | undefined} */
  #left;
  #hasWarned = false;

  /** @returns {Promise<{ own?: KeptWork, left?: KeptWork }>} This tab's work, and the newest that was left unsaved. */
  async open() {
    const opening = indexedDB.open("terrarium", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work", { keyPath: "place" });
    this.#database = await resultOf(opening);
    /** @type {Shelved[]} */
    const all = await resultOf(this.#database.transaction("work").objectStore("work").getAll());
    const own = all.find((kept) => kept.place === history.state?.place);
    // A tab that has been duplicated goes on with a copy.
    if (own && (await claim(own.place))) this.#place = own.place;
    else await claim(this.#place);
    history.replaceState({ place: this.#place }, "");
    if (own) this.keep(own);

    const inUse = await placesInUse();
    const idle = all.filter((kept) => kept !== own && !inUse.includes(kept.place)).sort((a, b) => b.time - a.time);
    const stale = idle.filter((kept) => !kept.isUnsaved && kept.time < Date.now() - SAVED_WORK_LASTS);
    stale.forEach((kept) => this.#change((store) => store.delete(kept.place)));
    this.#left = idle.find((kept) => kept.isUnsaved);
    return { own, left: this.#left };
  }

  /** @param {KeptWork} kept */
  keep({ work, isUnsaved }) {
    if (!this.#database && isUnsaved) this.#warn("it allows this page no storage");
    this.#change((store) => store.put({ work, isUnsaved, place: this.#place, time: Date.now() }));
  }

  forget() {
    this.#change((store) => store.delete(this.#place));
  }

  takeOver() {
    const left = this.#left;
    if (!left) return;
    this.#change((store) => {
      store.put({ ...left, place: this.#place });
      store.delete(left.place);
    });
  }

  throwAway() {
    const left = this.#left;
    if (left) this.#change((store) => store.delete(left.place));
  }

  /** @param {(store: IDBObjectStore) => void} change */
  #change(change) {
    const transaction = this.#database?.transaction("work", "readwrite");
    if (!transaction) return;
    transaction.onabort = () => this.#warn(transaction.error?.message || "its storage is full");
    change(transaction.objectStore("work"));
    transaction.commit();
  }

  /** @param {string} cause */
  #warn(cause) {
    if (!this.#hasWarned) showNotice(`This browser cannot keep your work (${cause}), so save it before you leave.`);
    this.#hasWarned = true;
  }
}

const shelf = new Shelf();

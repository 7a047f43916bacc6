// Work kept in the browser. Each opened world has its own key (`place`), so a link or another tab never overwrites
// one. The history entry names the place, so that a reload finds it, and a lock tells other tabs that it is in use.

/** @typedef {{ place: string, work: string, time: number, isUnsaved: boolean, isUnchanged?: boolean }} StoredWork */

/** A world that was opened and not changed is needed only for a reload, and is cleared after so many milliseconds. */
const UNCHANGED_WORK_LASTS = 7 * 24 * 3600 * 1000;
/** A browser refuses to open the store again while it is still clearing it. */
const CLEARING_LASTS = 2000;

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
 * Locks a place. Returns the function that unlocks it, or null if another tab has it. Plain HTTP has no locks.
 * @param {string} place
 * @returns {Promise<(() => void) | null>}
 */
async function claim(place) {
  if (!navigator.locks) return () => {};
  return new Promise((resolve) => {
    const hold = () => new Promise((release) => resolve(() => release(null)));
    // After a reload, the previous page may take a moment to release its lock.
    navigator.locks.request(place, { signal: AbortSignal.timeout(500) }, hold).catch(() => resolve(null));
  });
}

/** @type {(stored: StoredWork) => SaveStatus} */
const statusOf = ({ isUnsaved, isUnchanged }) => (isUnsaved ? "unsaved" : isUnchanged ? "unchanged" : "saved");

class WorkStore {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #place = "";
  #release = () => {};
  /** @type {StoredWork | undefined} What this tab last kept in its place. */
  #own;
  /** @type {Promise<unknown>} Tasks are done in the order that they were asked for. */
  #queue = Promise.resolve();
  #hasWarned = false;
  #hasAskedToPersist = false;

  /** @returns {Promise<OwnWork | undefined>} What this tab had before it was reloaded. */
  open() {
    return this.#enqueue(async () => {
      const place = history.state?.place;
      // A tab that has been duplicated goes on with a copy.
      await this.#take(place);
      const all = await this.#all().catch(async () => {
        // The place may hold work, which must not be replaced unread.
        await this.#take(null);
        return [];
      });
      const own = all.find((stored) => stored.place === place);
      const isStale = (/** @type {StoredWork} */ it) => it.isUnchanged && it.time < Date.now() - UNCHANGED_WORK_LASTS;
      for (const stale of all.filter(isStale)) await this.#change((store) => store.delete(stale.place));
      if (own) await this.#put(own);
      return own && { work: own.work, status: statusOf(own) };
    });
  }

  /** @type {(work: string, status: SaveStatus) => void} */
  keep(work, status) {
    const stored = { work, time: Date.now(), isUnsaved: status === "unsaved", isUnchanged: status === "unchanged" };
    // Otherwise a browser that is short of room may clear it.
    if (stored.isUnsaved && !this.#hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#hasAskedToPersist ||= stored.isUnsaved;
    // A reload keeps the same work again, which leaves its time alone.
    this.#enqueue(() => this.#put(this.#own?.work === work && statusOf(this.#own) === status ? this.#own : stored));
  }

  forget() {
    this.#enqueue(() => this.#clear());
  }

  /**
   * Leaves this tab's work in the list.
   * @param {string | null} place The one to go on in, or null for a new one.
   * @param {string} work What that held when it was listed. Another tab may have changed it since.
   */
  moveOn(place, work) {
    this.#enqueue(async () => {
      if (this.#own?.isUnchanged) await this.#clear();
      const all = place === null ? [] : await this.#all().catch(() => []);
      await this.#take(all.find((stored) => stored.place === place && stored.work === work)?.place);
    });
  }

  /** @param {string} place */
  throwAway(place) {
    this.#enqueue(() => this.#change((store) => store.delete(place)));
  }

  /** @returns {Promise<KeptItem[] | undefined>} Newest first. */
  list() {
    return this.#enqueue(async () => {
      const inUse = (await navigator.locks?.query())?.held?.map((lock) => lock.name) ?? [];
      const listed = (await this.#all()).filter((stored) => !stored.isUnchanged).sort((a, b) => b.time - a.time);
      return listed.map((stored) => ({
        id: stored.place,
        work: stored.work,
        age: Math.max(Date.now() - stored.time, 0),
        status: statusOf(stored),
        holder: stored.place === this.#place ? "this" : inUse.includes(stored.place) ? "another" : "nobody",
      }));
    });
  }

  /**
   * Without storage all else works, so a failure is reported only once there is something to lose.
   * @template Result
   * @param {() => Promise<Result>} task
   */
  #enqueue(task) {
    const done = this.#queue.then(task).catch((cause) => void this.#warn(cause));
    this.#queue = done;
    return done;
  }

  /** @param {string | null | undefined} wanted */
  async #take(wanted) {
    this.#release();
    const release = wanted ? await claim(wanted) : null;
    this.#place = (release && wanted) || `terrarium-${crypto.getRandomValues(new Uint32Array(4)).join("-")}`;
    this.#own = undefined;
    history.replaceState({ place: this.#place }, "");
    this.#release = release ?? (await claim(this.#place)) ?? (() => {});
  }

  /** @param {Omit<StoredWork, "place">} stored */
  #put(stored) {
    const own = (this.#own = { ...stored, place: this.#place });
    return this.#change((store) => store.put(own));
  }

  #clear() {
    this.#own = undefined;
    return this.#change((store) => store.delete(this.#place));
  }

  /** @returns {Promise<StoredWork[]>} */
  async #all() {
    return resultOf((await this.#connect()).transaction("work").objectStore("work").getAll());
  }

  /** @param {(store: IDBObjectStore) => void} change */
  async #change(change) {
    const transaction = (await this.#connect()).transaction("work", "readwrite");
    transaction.onabort = () => this.#warn(transaction.error);
    change(transaction.objectStore("work"));
    transaction.commit();
  }

  #connect() {
    const connect = async () => {
      const opening = indexedDB.open("terrarium", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("work", { keyPath: "place" });
      const database = await resultOf(opening);
      database.onclose = database.onversionchange = () => {
        database.close();
        this.#onCleared();
      };
      return database;
    };
    return (this.#database ??= connect().catch((cause) => {
      this.#database = undefined;
      throw cause;
    }));
  }

  #onCleared() {
    this.#database = undefined;
    showNotice("The browser has cleared this site's kept work. What is open here is kept again, but save it to be sure.");
    setTimeout(() => this.#enqueue(async () => this.#own && this.#put(this.#own)), CLEARING_LASTS);
  }

  /** @param {unknown} cause */
  #warn(cause) {
    if (this.#hasWarned || !this.#own?.isUnsaved) return;
    const why = (cause instanceof Error && cause.message) || "its storage is full";
    showNotice(`This browser cannot keep your work (${why}), so save it before you leave.`);
    this.#hasWarned = true;
  }
}

const workStore = new WorkStore();

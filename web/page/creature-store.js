// The collection of creatures. It has a database of its own, so that an older tab never holds up its creation.

/** @typedef {StoredCreature & { time: number }} DatedCreature */

/**
 * Makes a change in one transaction, and then sends the program the whole collection, newest first.
 * @param {((store: IDBObjectStore) => void) | null} change
 */
async function changeCreatures(change) {
  /** @type {IDBDatabase | undefined} */
  let database;
  try {
    const opening = indexedDB.open("terrarium-creatures", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("creatures", { keyPath: "id" });
    database = await resultOf(opening);
    const transaction = database.transaction("creatures", change ? "readwrite" : "readonly");
    change?.(transaction.objectStore("creatures"));
    /** @type {IDBRequest<DatedCreature[]>} */
    const listing = transaction.objectStore("creatures").getAll();
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const items = listing.result.sort((a, b) => b.time - a.time).map(({ id, text }) => ({ id, text }));
    sendToProgram({ kind: "creatures", items });
  } catch (cause) {
    const why = (cause instanceof Error && cause.message) || "its storage is full";
    if (change) showNotice(`This browser cannot change your creatures (${why}). Save a creature as a file to keep it.`);
  } finally {
    database?.close();
  }
}

/**
 * @param {StoredCreature} creature
 * @param {string | null} replacing
 */
function keepCreature(creature, replacing) {
  // Otherwise a browser that is short of room may clear it.
  navigator.storage?.persist?.().catch(() => {});
  return changeCreatures((store) => {
    store.put({ ...creature, time: Date.now() });
    if (replacing !== null) store.delete(replacing);
  });
}

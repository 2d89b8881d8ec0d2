// Keeps the player's files in IndexedDB, for one tab at a time.
//
// Each save stores a new revision beside the files, and goes ahead only if the stored one is the
// last that this tab saw. So a tab that another has overtaken cannot write, even if it was asleep
// and missed the news.

/** @typedef {Map<string, Uint8Array>} Files */
/** @typedef {Map<string, Uint8Array | undefined>} Changes A file that has gone has no bytes. */
/** @typedef {"safe" | "at_risk" | "nearly_full" | "full" | "refused"} Keeping */

/** Sites that share a host share its storage, so each is named after its own folder. */
export const NAME = `jotto ${new URL(".", location.href).pathname}`;
const VERSION = 1;
const FILES = "files";
const REVISION = "revision";
const LEAST_ROOM_BYTES = 2_000_000;

export class OvertakenError extends Error {}

export class Store {
  /**
   * Every file, saved or not, so that a new worker can carry on from them.
   * @type {Files}
   */
  files = new Map();
  /** @type {Changes} */
  #unsaved = new Map();
  /** @type {number | undefined} */
  #revision;
  #channel = new BroadcastChannel(NAME);
  #hasRead = false;
  /** @type {Keeping} */
  #risk = "safe";

  /** @param {() => void} overtaken Called when another tab takes the files. */
  constructor(overtaken) {
    this.#channel.addEventListener("message", overtaken);
  }

  /** Takes the files from any other tab, and reads them. */
  async open() {
    try {
      await transact("readonly", (files, revision) => {
        const asking = revision.get(REVISION);
        asking.addEventListener("success", () => (this.#revision = asking.result));
        const reading = files.openCursor();
        reading.addEventListener("success", () => {
          const cursor = reading.result;
          if (cursor) this.files.set(String(cursor.key), cursor.value);
          cursor?.continue();
        });
      });
      this.#hasRead = true;
    } catch {
      // The game goes on without saving, and `save` says so.
    }
    this.#channel.postMessage("taken");
    this.#assessRisk();
  }

  /**
   * Saves some changes, with any that could not be saved before. Resolves to how safe they are.
   * @param {Changes} changes
   * @returns {Promise<Keeping>}
   */
  async save(changes) {
    for (const [name, bytes] of changes) {
      this.#unsaved.set(name, bytes);
      if (bytes) this.files.set(name, bytes);
      else this.files.delete(name);
    }
    if (!this.#unsaved.size) return this.#risk;
    try {
      await this.#write();
    } catch (error) {
      // Files that could not be read at the start are no other tab's doing, but are left alone too.
      if (error instanceof OvertakenError && this.#hasRead) throw error;
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "full" : "refused";
    }
    this.#unsaved.clear();
    this.#assessRisk();
    return this.#risk;
  }

  /** Asks the browser not to clear the files. Some browsers ask the player in turn. */
  async askToKeep() {
    await navigator.storage?.persist?.().catch(() => false);
    await this.#assessRisk();
  }

  async #write() {
    const next = Math.random();
    let isOvertaken = false;
    await transact("readwrite", (files, revision) => {
      const asking = revision.get(REVISION);
      asking.addEventListener("success", () => {
        // With no revision, the browser may have cleared everything while this tab was open.
        const isEmpty = asking.result === undefined;
        isOvertaken = !isEmpty && asking.result !== this.#revision;
        if (isOvertaken) return;
        revision.put(next, REVISION);
        for (const [name, bytes] of isEmpty ? this.files : this.#unsaved) {
          if (bytes) files.put(bytes, name);
          else files.delete(name);
        }
      });
    });
    if (isOvertaken) throw new OvertakenError();
    this.#revision = next;
  }

  async #assessRisk() {
    try {
      const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
      if (quota - usage < LEAST_ROOM_BYTES) this.#risk = "nearly_full";
      else this.#risk = (await navigator.storage.persisted()) ? "safe" : "at_risk";
    } catch {
      this.#risk = "at_risk";
    }
  }
}

/**
 * Runs one transaction, and resolves once it is on the disk.
 * Each has a connection of its own, since Safari drops those of a tab in the background.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore, revision: IDBObjectStore) => void} work
 */
async function transact(mode, work) {
  const database = await connect();
  try {
    await new Promise((resolve, reject) => {
      const transaction = database.transaction([FILES, REVISION], mode, { durability: "strict" });
      transaction.addEventListener("complete", resolve);
      transaction.addEventListener("abort", () => reject(transaction.error));
      work(transaction.objectStore(FILES), transaction.objectStore(REVISION));
    });
  } finally {
    database.close();
  }
}

/** @returns {Promise<IDBDatabase>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(NAME, VERSION);
    opening.addEventListener("upgradeneeded", () => {
      opening.result.createObjectStore(FILES);
      opening.result.createObjectStore(REVISION);
    });
    opening.addEventListener("success", () => resolve(opening.result));
    opening.addEventListener("error", () => reject(opening.error));
  });
}
